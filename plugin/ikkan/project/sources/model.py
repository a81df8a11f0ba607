"""The pages of a workspace: which files they are, how each is read, and where it is published."""

import posixpath
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import astuple
from functools import cached_property
from typing import TYPE_CHECKING

from ikkan.document.generated import generated_lines, says_generated
from ikkan.errors import UnreadableError
from ikkan.project.sources.attributes import Attributes
from ikkan.project.sources.guessing import guess_layout
from ikkan.project.sources.layout import Layout, below, common_folder, holds, joined
from ikkan.project.sources.names import is_never_a_page, is_writing
from ikkan.project.sources.options import Options, front_matter
from ikkan.project.sources.urls import MOVABLE, url_of
from ikkan.text.endings import SOURCE_ENDINGS
from ikkan.text.globs import covered
from ikkan.workspace.files import Workspace

if TYPE_CHECKING:
    from ikkan.settings.model import Settings

_ON_GITHUB = Layout("github", "", endings=())


class Sources:
    """Get it from `find_sources`. Every `name` is a name in the workspace, and answers are worked out on demand."""

    def __init__(
        self,
        workspace: Workspace,
        settings: "Settings",
        root: str,
        layouts: Sequence[Layout],
        own: Sequence[Layout],
        problems: Sequence[UnreadableError] = (),
    ) -> None:
        self.workspace = workspace
        self.settings = settings
        self.root = root
        """The project's folder."""
        self.layouts = sorted(layouts, key=lambda layout: -len(layout.folder))
        """Of every site that was found, the innermost first."""
        self.own = own
        """Those that make up the project's site. With none, that is all the writing below `root`."""
        self.problems = problems
        """The configuration files that could not be read."""
        homes = [layout.home for layout in own if layout.generator == "docusaurus"]
        self.folder = common_folder([*(layout.folder for layout in own), *homes]) if own else root
        """The site's pages are named by their path below this."""
        self._attributes = Attributes(workspace)
        self.guessed: dict[str, Layout] = {}
        """How the folders that no configuration names are read."""
        self._fronts: dict[str, Options] = {}
        self._wholly_generated: dict[str, bool] = {}
        self._generated_lines: dict[str, list[range]] = {}

    def is_page(self, name: str) -> bool:
        """Whether someone wrote it for readers: a page of a site, a part of one, or a README or the like outside."""
        layout = self._configured(name)
        if layout and layout.generator != "jekyll" and layout.publishes(name):
            is_written = not is_never_a_page(below(name, layout.folder))
        else:
            inner = below(name, self.root) if holds(self.root, name) else name
            is_written = name.lower().endswith(SOURCE_ENDINGS) and is_writing(inner)
        return (
            is_written
            and not any(holds(each.output, name) for each in self.layouts if not holds(each.output, each.folder))
            and not (holds(self.folder, name) and covered(below(name, self.folder), self.settings.exclude))
            and not (layout is None and self._attributes.has(name, "vendored"))
        )

    @cached_property
    def pages(self) -> list[str]:
        """All that `is_page` accepts, sorted. A link to another of them is left out, unless a site publishes it."""
        endings = tuple({*SOURCE_ENDINGS, *(ending for layout in self.layouts for ending in layout.endings)})
        names = {*self.workspace.names, *(name for each in self.layouts for name in self.workspace.below(each.folder))}
        pages = {name for name in names if name.lower().endswith(endings) and self.is_page(name)}
        return sorted(name for name in pages if self._configured(name) or self.workspace.original(name) not in pages)

    @cached_property
    def site_pages(self) -> list[str]:
        """Those of the project's own site."""
        return list(filter(self.is_own, self.pages))

    def is_own(self, name: str) -> bool:
        """Whether it is a page of the project's own site, or was one."""
        layout = self._configured(name)
        is_shown = layout in self.own and layout.publishes(name) if layout and self.own else not self.own
        return is_shown and holds(self.folder, name) and self.is_page(name)

    def layout(self, name: str) -> Layout:
        """Its `generator` says how the file is read, and its `home` which site it belongs to."""
        if layout := self._configured(name):
            return layout
        start = self.root if holds(self.root, name) else ""
        step, is_deeper, _ = below(name, start).partition("/")
        # The files at the top of a repository are written for its host, unless they are all that it has.
        if not is_deeper and not start and (self.layouts or self._has_folders):
            return _ON_GITHUB
        folder = joined(start, step) if is_deeper and not start else start
        if folder not in self.guessed:
            names = [each for each in self._writing(self.workspace.below(folder)) if not self._configured(each)]
            self.guessed[folder] = guess_layout(self.workspace, folder, names)
        return self.guessed[folder] if holds(self.guessed[folder].folder, name) else _ON_GITHUB

    def url(self, name: str) -> str | None:
        """Below its site's root. None for a file that no generator publishes."""
        layout = self.layout(name)
        if layout.generator == "github" or not layout.publishes(name):
            return None
        return url_of(layout, name, self.front_matter(name) if layout.generator in MOVABLE else {})

    def front_matter(self, name: str) -> Options:
        if name not in self._fronts:
            self._fronts[name] = front_matter(self._text(name))
        return self._fronts[name]

    def stands_after(self, name: str) -> bool:
        """Takes note that a page's text has changed. False if that changes how its folder is read."""
        self._fronts.pop(name, None)
        layout, guessed, self.guessed = self.layout(name), self.guessed, {}
        stands, self.guessed = astuple(self.layout(name)) == astuple(layout), guessed
        return stands

    def file(self, name: str) -> str:
        """As findings name it: from the project's folder."""
        return below(name, self.root)

    def name_of(self, file: str) -> str:
        """The reverse of `file`."""
        return joined(self.root, file)

    def is_marked_generated(self, name: str) -> bool:
        return self._attributes.has(name, "generated")

    def is_generated(self, name: str, line: int | None = None) -> bool:
        """Whether a program writes the whole file or, with `line`, that line of it. Any file may be asked about."""
        is_prose = name.lower().endswith(SOURCE_ENDINGS)
        if name not in self._wholly_generated:
            is_marked = self.is_marked_generated(name)
            self._wholly_generated[name] = is_marked or says_generated(self._text(name), is_prose=is_prose)
        if self._wholly_generated[name] or line is None:
            return self._wholly_generated[name]
        if name not in self._generated_lines:
            self._generated_lines[name] = generated_lines(self._text(name))
        return any(line in lines for lines in self._generated_lines[name])

    def _configured(self, name: str) -> Layout | None:
        return next((layout for layout in self.layouts if holds(layout.folder, name)), None)

    def _writing(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if name.lower().endswith(SOURCE_ENDINGS) and self.is_page(name)]

    @cached_property
    def _has_folders(self) -> bool:
        return any(posixpath.dirname(name) and self._writing([name]) for name in self.workspace.names)

    def _text(self, name: str) -> str:
        with suppress(UnreadableError):  # reported when the page is read
            return self.workspace.text(name)
        return ""
