"""The repository's README and manifests, which count wherever the site lies."""

from pathlib import Path

from ikkan.project.model import Project
from ikkan.project.sources.names import may_be_home
from ikkan.text.endings import SOURCE_ENDINGS
from ikkan.workspace.disk import relative


def folders_around(project: Project) -> list[str]:
    """From the site's own up to the top of the repository, each named from the project's folder."""
    homes = [project.mkdocs_config.parent] if project.mkdocs_config else []
    if not project.mkdocs_config and not project.html_folder:
        homes = [project.path(layout.home) for layout in project.sources.own]
    top = project.checkout.top
    # An example's site, or a copy in an ignored folder, is not what the repository's README speaks of.
    if project.root == top or not _is_part_of_repository(project):
        top = project.root
    ways_up = (folder for home in (*homes, project.root) for folder in (home, *home.parents))
    names = (relative(folder, project.root) for folder in ways_up if folder.is_relative_to(top))
    return ["" if name == "." else name for name in dict.fromkeys(names)]


def readmes(project: Project) -> list[str]:
    """With the guides to contributing, as findings name them."""
    named = (path for folder in folders_around(project) for path in (project.root / folder).glob("*"))
    return sorted(relative(path, project.root) for path in named if _is_readme(path))


def _is_readme(path: Path) -> bool:
    return path.name.lower().startswith(("readme", "contributing")) and path.suffix.lower() in SOURCE_ENDINGS


def _is_part_of_repository(project: Project) -> bool:
    return may_be_home(project.checkout.name(project.root)) and not project.checkout.is_ignored(project.root)
