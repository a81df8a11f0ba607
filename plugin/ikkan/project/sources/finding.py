"""Deciding which sites a workspace has, and which of them are the project's."""

from dataclasses import replace
from typing import TYPE_CHECKING

from ikkan.errors import IkkanError, UnreadableError
from ikkan.project.sources.guessing import guess_layout
from ikkan.project.sources.layout import Layout, below, holds, joined
from ikkan.project.sources.model import Sources
from ikkan.project.sources.names import may_be_home
from ikkan.project.sources.recognising import configs_in, recognise
from ikkan.text.endings import SOURCE_ENDINGS
from ikkan.workspace.files import Workspace

if TYPE_CHECKING:
    from ikkan.settings.model import Settings, SourceFolder


def find_sources(workspace: Workspace, settings: "Settings", root: str = "") -> Sources:
    """`root` is the project's folder in the workspace, which the paths in its settings start from."""
    named = [joined(root, each.folder) for each in settings.sources]
    layouts, problems = _recognised(workspace, [root, *named])
    if not named:
        return Sources(workspace, settings, root, layouts, _own(layouts, root), problems)
    own = [
        layout
        for folder, wanted in zip(named, settings.sources, strict=True)
        for layout in _chosen(workspace, layouts, folder, wanted)
    ]
    others = [layout for layout in layouts if not any(holds(each.folder, layout.folder) for each in own)]
    return Sources(workspace, settings, root, [*own, *others], own)


def _recognised(workspace: Workspace, asked_for: list[str]) -> tuple[list[Layout], list[UnreadableError]]:
    """A site among the examples or the tests counts only for someone who is in it, or names it."""
    layouts: list[Layout] = []
    problems = []
    for home, path in configs_in(workspace):
        start = max((folder for folder in asked_for if holds(folder, home)), key=len, default="")
        is_shown = home not in asked_for and any(_shows(layout, home) for layout in layouts)
        if is_shown or not may_be_home(below(home, start)) or any(layout.home == home for layout in layouts):
            continue
        try:
            found = recognise(workspace, home, path)
        except UnreadableError as error:
            problems += [error] * (holds(asked_for[0], home) and not path.startswith("config."))
        else:
            layouts += [layout for layout in found if all(layout.folder != other.folder for other in layouts)]
    # _config.yml at the top often only gives the README a theme.
    hosts = [each for each in layouts if each.generator == "jekyll" and not _has_posts(workspace, each)]
    idle = [each for each in hosts if any(other is not each and holds(each.folder, other.folder) for other in layouts)]
    return [layout for layout in layouts if layout not in idle], problems


def _shows(layout: Layout, home: str) -> bool:
    """Whether a configuration there is among a site's pages, as an example, or in its build."""
    is_among_pages = layout.folder != "" and layout.generator != "jekyll" and holds(layout.folder, home)
    return is_among_pages or (layout.output != "" and holds(layout.output, home))


def _has_posts(workspace: Workspace, layout: Layout) -> bool:
    return any(workspace.below(joined(layout.folder, folder)) for folder in ("_posts", "_layouts"))


def _own(layouts: list[Layout], root: str) -> list[Layout]:
    """MkDocs builds one site, whatever else lies below its folder."""
    built = [layout for layout in layouts if layout.home == root and layout.generator == "mkdocs"]
    return built or [layout for layout in layouts if holds(root, layout.home)]


def _chosen(workspace: Workspace, layouts: list[Layout], folder: str, wanted: "SourceFolder") -> list[Layout]:
    known = [each for each in layouts if each.home == folder] or [each for each in layouts if each.folder == folder]
    if known and wanted.generator in (None, known[0].generator):
        return known
    names = [name for name in workspace.below(folder) if name.lower().endswith(SOURCE_ENDINGS)]
    if not names:
        raise IkkanError(
            f"{wanted.place}: {wanted.folder} has no Markdown, MDX or reStructuredText that git doesn't ignore",
            "correct `sources`; for a folder of HTML, set `site`",
        )
    return [replace(guess_layout(workspace, folder, names, wanted.generator), folder=folder, home=folder)]
