"""When pages were last updated: by git, else by their own word, else by their files."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path

from ikkan.discovery.duplicates.threshold import Update
from ikkan.document.dates import front_matter_date, stated_date
from ikkan.document.page import Page
from ikkan.document.site import Site
from ikkan.errors import UnreadableError
from ikkan.project.model import Project
from ikkan.project.past.git_history import FileHistory, file_history
from ikkan.readers.pages import HtmlPage, XmlPage
from ikkan.workspace.git import NoHistoryError

_ONE_COPY = 600
"""Files written within this many seconds of each other were copied, unpacked or built together."""


def last_updates(project: Project, site: Site, pages: Sequence[Page]) -> dict[str, Update]:
    """By the page's name. A page is left out if nothing tells its age."""
    if not pages:
        return {}
    with ExitStack() as stack:
        past = None
        with suppress(NoHistoryError):
            files = [page.file for page in pages if page.name in site.pages]
            past = stack.enter_context(file_history(project.root, files, project.settings.content_rules))
        dates = _Dates(project.root, site, past)
        return {page.name: update for page in pages if (update := dates.of(page))}


class _Dates:
    def __init__(self, root: Path, site: Site, past: FileHistory | None) -> None:
        self._root, self._site, self._past = root, site, past

    def of(self, page: Page) -> Update | None:
        if page.name not in self._site.pages:
            return _own_date(page)
        if self._past is None:
            return _own_date(page) or self._file_time(page)
        time, state = self._past.last_update(page.file)
        if time is not None:
            return Update(time, "git")
        if state == "unknown":
            return _own_date(page)  # a shallow clone gives every file the time of the checkout
        # Built HTML is in no commit either, and is no fresh edit.
        if not isinstance(page, HtmlPage | XmlPage) or self._past.versions(page.file):
            return Update(written, "working tree") if (written := _written(self._root / page.file)) else None
        return _own_date(page) or self._file_time(page)

    def _file_time(self, page: Page) -> Update | None:
        """Not if most of the site has that same time."""
        if (time := _written(self._root / page.file)) is None:
            return None
        alike = bisect_right(self._times, time + _ONE_COPY) - bisect_left(self._times, time - _ONE_COPY)
        return Update(time, "file") if 2 * alike <= len(self._times) else None

    @cached_property
    def _times(self) -> list[int]:
        return sorted(filter(None, (_written(self._root / page.file) for page in self._site.pages.values())))


def _own_date(page: Page) -> Update | None:
    try:
        text = page.source.text
    except UnreadableError:
        return None
    if time := front_matter_date(text):
        return Update(time, "front matter")
    return Update(time, "page") if (time := stated_date(text)) else None


def _written(path: Path) -> int | None:
    try:
        return int(path.stat().st_mtime)
    except OSError:
        return None
