"""Fetching one page if it is due, and keeping it if it changed."""

import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from ikkan.errors import UnreadableError
from ikkan.history.schedule import Schedule, Visit
from ikkan.history.timeline import DAY
from ikkan.project.model import Project
from ikkan.project.stored_copies import is_page, rules_for
from ikkan.readers.served import kind_of, served_page, served_text
from ikkan.remote.crawling import essence
from ikkan.remote.http import Answer, Appetite, Failure, Postponed
from ikkan.remote.web import Web
from ikkan.settings.sections.fetch import SECTION
from ikkan.store.archive import Archive, ArchiveWriter, Copy, Miss, Version

Status = Literal["new", "changed", "unchanged", "not-due", "gone", "skipped", "failed"]

_DEAD_END_DAYS = 7
_GONE = (404, 410)


@dataclass(frozen=True)
class Outcome:
    url: str
    status: Status
    reason: str = ""


def schedule_of(archive: Archive) -> Schedule:
    visits = defaultdict(list)
    for version, is_new, cosmetic in archive.sightings():
        if version.checksum:
            visits[version.url].append(Visit(version.time, is_new and not cosmetic))
    return Schedule(visits)


class Collector:
    """One run. What is due is decided by the visits before it."""

    def __init__(
        self, project: Project, archive: ArchiveWriter, web: Web, everything: bool, on_page: Callable[[str], None]
    ) -> None:
        self.archive, self.web, self.everything = archive, web, everything
        self.max_bytes = project.settings.section(SECTION).max_bytes
        self.outcomes: dict[str, Outcome] = {}
        self.asked: set[str] = set()
        self.postponed: set[str] = set()
        self._project, self._on_page = project, on_page
        self._schedule = schedule_of(archive)
        self._visited: dict[str, Status] = {}

    async def visit(self, url: str, within: Callable[[str], bool] | None = None) -> Outcome:
        """`within` is for a page that a crawl came upon: it must stay in the site, and may be a dead end."""
        if url not in self.outcomes:
            self._on_page(url)
            self.outcomes[url] = self._put_off(url, crawled=within is not None) or await self._fetch(url, within)
        return self.outcomes[url]

    def postpone(self, url: str, pause: Postponed) -> Outcome:
        self.postponed.add(url)
        self.outcomes[url] = Outcome(url, "not-due", pause.reason)
        return self.outcomes[url]

    def _put_off(self, url: str, *, crawled: bool) -> Outcome | None:
        if self.everything:
            return None
        if miss := self.archive.miss(url):
            is_fresh = 0 <= time.time() - miss.time < _DEAD_END_DAYS * DAY
            return Outcome(url, "not-due", miss.reason) if crawled and miss.lasting and is_fresh else None
        copy = self.archive.copy(self.archive.destination(url))
        if copy is None or copy.gone or self._schedule.is_due(copy.url, time.time()):
            return None
        return Outcome(url, "not-due")

    async def _fetch(self, url: str, within: Callable[[str], bool] | None) -> Outcome:
        self.asked.add(url)
        appetite = Appetite(self.max_bytes, wants=is_page) if within else Appetite(self.max_bytes)
        try:
            answer = await self.web.get(url, appetite, partial(self._conditions, within))
            with self.archive.together():
                if answer.status in _GONE:
                    return self._note_gone(url, answer, crawled=within is not None)
                status = self._visited[answer.url] = self._visited.get(answer.url) or self._keep(answer)
                if answer.url != url:
                    self.archive.add_redirect(url, self._now(url), answer.url)
            return Outcome(url, status)
        except Postponed as pause:
            self.asked.discard(url)
            return self.postpone(url, pause)
        except Failure as failure:
            self.archive.set_miss(url, Miss(self._now(url), failure.reason, failure.lasting))
            return Outcome(url, "skipped" if within and failure.lasting else "failed", failure.reason)

    def _conditions(self, within: Callable[[str], bool] | None, url: str) -> dict[str, str]:
        if within and not within(url):
            raise Failure(f"it leads out of the site, to {url}", lasting=True)
        copy = self.archive.copy(url)
        etag, last_modified = self.archive.validators(copy) if copy else (None, None)
        return {key: value for key, value in (("If-None-Match", etag), ("If-Modified-Since", last_modified)) if value}

    def _note_gone(self, url: str, answer: Answer, *, crawled: bool) -> Outcome:
        copy, now = self.archive.copy(answer.url), self._now(answer.url)
        self.archive.add_absence(answer.url, now)
        self.archive.set_miss(url, Miss(now, answer.phrase, True))
        return Outcome(url, ("gone" if copy and not copy.gone else "skipped") if crawled else "failed", answer.phrase)

    def _keep(self, answer: Answer) -> Status:
        url, old = answer.url, self.archive.copy(answer.url)
        validators = answer.verbatim("etag"), answer.verbatim("last-modified")
        if answer.status == 304 and old and any(known := self.archive.validators(old)):
            change, validators = None, (validators[0] or known[0], validators[1] or known[1])
        elif answer.is_page:
            change = self._change(old, answer)
        else:
            raise Failure(answer.phrase, lasting=400 <= answer.status < 500 and answer.status != 408)
        if old and change is None:
            checksum, content_type = old.checksum, old.content_type
        else:
            checksum, content_type = self.archive.add_body(answer.body), answer.content_type
        self.archive.add_visit(Version(url, self._now(url), checksum, content_type), cosmetic=change == "markup")
        self.archive.set_validators(url, checksum, *validators)
        return "new" if old is None or old.gone else "changed" if change else "unchanged"

    def _change(self, old: Copy | None, answer: Answer) -> Literal["markup", "content"] | None:
        url, new = answer.url, (answer.body, answer.content_type)
        try:
            text = served_text(answer.body, url, answer.content_type, url)
        except UnreadableError as error:
            raise Failure(error.reason, lasting=True) from None
        if not text.strip():
            raise Failure("the answer was empty", lasting=old is None)
        if old is None:
            return "content"
        if (former := (self.archive.body(old.checksum), old.content_type)) == new:
            return None
        try:
            if kind_of(url, old.content_type) == kind_of(url, answer.content_type) == "html":
                if essence(text, url) == essence(served_text(former[0], url, former[1], url), url):
                    return None
                return "markup" if self._words(url, *former) == self._words(url, *new) else "content"
        except UnreadableError:
            pass
        return "content"

    def _words(self, url: str, body: bytes, content_type: str) -> str:
        page = served_page(url, url, content_type, lambda: body, rules_for(url, self._project, self.archive))
        return page.flow.folded(page.root)

    def _now(self, url: str) -> float:
        """After the page's last visit even if the clock was set back, so that the last fetched is the latest."""
        return round(max(time.time(), self.archive.last_visit(url) + 0.001), 6)
