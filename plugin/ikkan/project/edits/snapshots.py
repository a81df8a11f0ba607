"""A workspace as `diff` sees it: which files can be left behind, and which only cause that."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from pathlib import Path

from ikkan.discovery.diff.edit import Snapshot
from ikkan.discovery.diff.files import DATA, File, PageFile, PlainFile
from ikkan.discovery.diff.quiet import is_record, tells_of_an_upgrade
from ikkan.discovery.repeats.left_out import left_out
from ikkan.discovery.repeats.translations import layouts
from ikkan.document.addresses import target
from ikkan.document.site import Site
from ikkan.document.source import Source
from ikkan.project.html_or_sources import html_pages, is_html_site
from ikkan.project.sources.finding import find_sources
from ikkan.project.sources.layout import below, holds
from ikkan.project.sources.model import Sources
from ikkan.project.sources.names import is_customary, is_sample, is_writing
from ikkan.project.sources.site import every_page, source_page
from ikkan.settings.model import Settings
from ikkan.settings.sections.translations import SECTION as TRANSLATIONS
from ikkan.text.decoding import decode
from ikkan.text.endings import HTML_ENDINGS, SOURCE_ENDINGS
from ikkan.text.globs import covered
from ikkan.text.lazy import lazy_pattern
from ikkan.workspace.files import Buffers, Workspace

_NOT_BY_HAND = lazy_pattern(
    r"(?i)(?:[-.]lock(?:\.\w+)?|\.sum|\.min\.\w+|\.map|\.svg|\.snap|\.po|\.csv|\.ipynb|\.txt(?<!requirements\.txt))$"
    r"|(?:^|/)ikkan[^/]*$|(?:^|/)constraints/"
)
_TEST = lazy_pattern(r"(?i)(?:^|/)(?:test_[^/]*|[^/]*[._](?:test|spec)\.\w+|conftest\.py)$|(?:^|/)spec/")
_DEEPEST_DATA = 3
"""Deeper data files are seldom what a manual restates, and a large repository has thousands."""
_LARGEST_PLAIN_FILE = 2**20


class _Asked(Buffers):
    """Notes the files that are looked for."""

    asked: frozenset[str] = frozenset()

    def __contains__(self, name: str) -> bool:
        self.asked |= {name}
        return name in self._saved

    def reader(self, name: str, file: str) -> Callable[[], bytes]:
        return self._saved.reader(name, file)


class Version:
    """One state of the repository. `root` is the project's folder in it, and `folder` that on the disk."""

    def __init__(self, workspace: Workspace, settings: Settings, root: str, folder: Path) -> None:
        self.workspace = workspace
        self.settings = settings
        self.root = root
        self._folder = folder
        self._included = _Asked(workspace, {})

    @cached_property
    def sources(self) -> Sources:
        return find_sources(self.workspace, self.settings, self.root)

    @cached_property
    def site(self) -> Site:
        return every_page(self.sources)

    @cached_property
    def pages(self) -> frozenset[str]:
        """HTML counts where it is the site, and not where it is built from the other pages."""
        sources = self.sources
        written = [name for name in sources.pages if self._is_in_reach(name)]
        html = [name for name in html_pages(sources) if not covered(self.file(name), self.settings.exclude)]
        return frozenset((*written, *(html if html and is_html_site(sources, self._folder) else ())))

    @cached_property
    def searched(self) -> list[str]:
        """The pages that speak of the present, and the data files that pages restate."""
        past = left_out(self.pages)
        pages = (name for name in self.pages if not is_record(name) and (name not in past or tells_of_an_upgrade(name)))
        data = (name for name in self.workspace.names if DATA.search(name) and self._is_in_reach(name))
        near = (
            name
            for name in data
            if below(name, self.root).count("/") < _DEEPEST_DATA and is_code(name) and not is_sample(name)
        )
        return sorted((*pages, *near))

    @cached_property
    def originals(self) -> dict[str, tuple[str, str]]:
        found = layouts(map(self.file, self.pages))
        stated = self.settings.section(TRANSLATIONS).original
        return dict(
            (original, (layout.original_language, name))
            if layout.language == stated
            else (name, (layout.language, original))
            for layout in found
            for original, name in layout.pairs
        )

    def keep_names_of(self, other: "Version") -> None:
        """For a version with the same files: what follows from their names is not worked out again."""
        self.pages, self.searched, self.originals = other.pages, other.searched, other.originals
        self.sources.guessed = other.sources.guessed

    def stands_after(self, name: str) -> bool:
        """Takes note that a file's text has changed. False if the other files that are open may have with it."""
        vars(self).pop("site", None)
        return name in self.pages and name not in self._included.asked and self.sources.stands_after(name)

    def file(self, name: str) -> str:
        return below(name, self.root)

    def open(self, name: str) -> File:
        if name in self.pages:
            read = partial(self._source, name, None)
            return PageFile(self.file(name), read, lambda: source_page(self.sources, name, None, self._included))
        return PlainFile(self.file(name), partial(self._source, name, _LARGEST_PLAIN_FILE), is_sample=is_sample(name))

    def snapshot(self, files: Iterable[File]) -> Snapshot:
        return Snapshot(
            {file.name: file for file in files},
            lambda file, href: target(self.site, file.page, href),
            self.originals,
            lambda file: self.sources.name_of(file) in self.workspace,
        )

    def _source(self, name: str, largest: int | None) -> Source:
        data, file = self.workspace.read(name), self.file(name)
        is_plain = largest is None or (len(data) <= largest and b"\0" not in data[:8000])
        return Source(file, decode(data, file, markup=name.lower().endswith(HTML_ENDINGS)) if is_plain else "")

    def _is_in_reach(self, name: str) -> bool:
        """The project's own, or at the top of the repository."""
        return holds(self.root, name) or "/" not in name or self.sources.is_own(name)


def is_code(name: str) -> bool:
    """Code or data that people write, and that is no test."""
    shown = re.sub(r"(^|/)\.(?=env)", r"\1", name)
    is_prose = name.lower().endswith((*SOURCE_ENDINGS, *HTML_ENDINGS)) or (is_customary(name) and "." not in name)
    return is_writing(shown) and not is_prose and not _NOT_BY_HAND.search(name) and not _TEST.search(name)
