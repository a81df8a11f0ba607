"""What a warm host keeps from one check to the next: parsed pages, and what selections gave on them."""

from collections.abc import Iterator, Mapping, Set
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ikkan.constraints.model import Context
from ikkan.document.page import Page
from ikkan.document.site import Site
from ikkan.document.source import SplicedSource
from ikkan.errors import UnreadableError
from ikkan.project.model import Project
from ikkan.readers.pages import MarkdownPage
from ikkan.readers.sources import SourcePage
from ikkan.selection.model import Selection
from ikkan.selection.narrowing import LearnedFields
from ikkan.selection.selecting import Selected, select
from ikkan.workspace.inputs import Inputs, note_input, recording


class KeptPages:
    """A page that hasn't changed stays the same object, with its tree, its source map and any index of it."""

    def __init__(self) -> None:
        self._kept: dict[tuple[str, str], tuple[Page, Set[Path]]] = {}
        self._settings: object = None

    def forget(self, changed: Set[Path]) -> None:
        self._kept = {key: kept for key, kept in self._kept.items() if changed.isdisjoint(kept[1])}

    def merged(self, site: Site, project: Project, *, thorough: bool) -> Site:
        """`thorough` compares the sources too, which a changed setting or generator may have moved."""
        rules = project.settings
        settings = rules.content_rules, rules.japanese, repr(rules.sections.get("remotes"))  # what an index depends on
        former, self._kept = self._kept if settings == self._settings else {}, {}
        groups = {"pages": site.pages, "files": site.files, "remote": site.remote}
        for group, pages in groups.items():
            for name, page in pages.items():
                kept = former.get((group, name))
                if kept is None or not _same(kept[0], page):
                    kept = page, _source_files(page, project)
                elif thorough and isinstance(page, MarkdownPage):
                    files = _source_files(page, project)
                    kept = kept[0] if _pieces(kept[0]) == _pieces(page) else page, files
                self._kept[group, name] = kept
                for file in kept[1]:
                    note_input(file)
        pages, outside, remote = ({name: self._kept[group, name][0] for name in groups[group]} for group in groups)
        self._settings = settings
        return replace(site, pages=pages, files=outside, remote=remote)


def _same(kept: Page, new: Page) -> bool:
    """Given that none of its files has changed."""
    if type(kept) is not type(new) or (kept.file, kept.url, kept.is_marked_generated) != (
        new.file,
        new.url,
        new.is_marked_generated,
    ):
        return False
    return getattr(kept, "html", None) == getattr(new, "html", None)


def _pieces(page: Page) -> object:
    with suppress(UnreadableError):
        if isinstance(page, MarkdownPage) and isinstance(source := page.source, SplicedSource):
            return [(piece.source.file, piece.source.text, piece.start, piece.end) for piece in source.pieces]
    return None


def _source_files(page: Page, project: Project) -> set[Path]:
    if "://" in page.file:
        from ikkan.store.database import archive_file

        return {archive_file(project.root)}
    read = Inputs()
    with recording(read), suppress(UnreadableError):
        note_input(project.root / page.file)
        if isinstance(page, MarkdownPage):
            _ = page.source  # which looks for its includes
        elif isinstance(page, SourcePage):
            _ = page.tree
    return read.files


class KeptSelections:
    """A selection is run again only if its page changed, or one that a link on it leads to."""

    def __init__(self) -> None:
        self._former: dict[object, tuple[Selected, _Asked, _Asked]] = {}
        self._current: dict[object, tuple[Selected, _Asked, _Asked]] = {}
        self._layout: object = None
        self._written: dict[int, str] = {}

    def prepare(self, context: Context) -> Context:
        """For one check. What the check before it didn't use is dropped."""
        site = context.site
        layout = site.names, site.urls, site.site_url, site.folder, getattr(context.learned, "version", None)
        # Between sources, any page's label or alias may change where a link leads.
        self._former, self._current = self._current if layout == self._layout and not site.routes else {}, {}
        self._layout, self._written = layout, {}
        return replace(context, select=self._select)

    def _select(
        self, selection: Selection, page: Page, site: Site, titled: frozenset[str], learned: LearnedFields | None
    ) -> Selected:
        if id(selection) not in self._written:
            self._written[id(selection)] = repr(selection)  # the settings are read anew for each check
        key = self._written[id(selection)], page, titled
        kept = self._former.get(key)
        if kept is None or not (kept[1].would_get(site.pages) and kept[2].would_get(site.files)):
            pages, files = _Asked(site.pages), _Asked(site.files)
            selected = select(selection, page, replace(site, pages=pages, files=files), titled, learned)
            kept = selected, pages.closed(), files.closed()
        self._current[key] = kept
        return kept[0]


class _Asked(Mapping[str, Page]):
    """Pages by name, noting which were asked for."""

    def __init__(self, pages: Mapping[str, Page]) -> None:
        self._pages = pages
        self._answers: dict[str, Page | None] = {}

    def __getitem__(self, name: str) -> Page:
        self._answers[name] = self._pages.get(name)
        return self._pages[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._pages)

    def __len__(self) -> int:
        return len(self._pages)

    def closed(self) -> "_Asked":
        self._pages = {}  # or each result would keep a whole former site alive
        return self

    def would_get(self, pages: Mapping[str, Page]) -> bool:
        return all(pages.get(name) is answer for name, answer in self._answers.items())
