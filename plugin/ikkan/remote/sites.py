"""Collecting a whole site, by its sitemaps and its links."""

import re
import time
from collections import deque
from collections.abc import Iterable
from urllib.parse import urljoin, urlsplit

from ikkan.errors import UnreadableError
from ikkan.history.schedule import SHORTEST_DAYS
from ikkan.history.timeline import DAY
from ikkan.project.stored_copies import is_page, site_copies
from ikkan.readers.served import kind_of, served_text
from ikkan.remote.crawling import links_in
from ikkan.remote.http import Failure, Postponed
from ikkan.remote.pages import Collector, Outcome
from ikkan.remote.sitemaps import Sitemaps
from ikkan.settings.sections.remotes import Remote, folder_of
from ikkan.store.archive import Copy
from ikkan.text.urls import host_of, normal_url

_SPARE_DEAD_ENDS = 50
_NO_PAGE = re.compile(
    r"(?i)/(?:_static|_sources|_images|_downloads|cdn-cgi)/"
    r"|\.(?:png|jpe?g|gif|svg|webp|ico|css|pdf|epub|zip|gz|tgz|bz2|xz|whl|exe|dmg|mp[34]|webm|woff2?|xml|txt|ipynb)$"
)


class Crawl:
    """Pages that are not due are walked in the archive, so a run that was cut short goes on where it stopped."""

    def __init__(self, remote: Remote, collector: Collector) -> None:
        self._remote, self._collector, self._archive = remote, collector, collector.archive
        self._landing = remote.start
        self._queue: deque[str] = deque()
        self._queued: set[str] = set()
        self._pages: set[str] = set()
        self._warnings: list[str] = []

    async def run(self) -> list[str]:
        """Returns its warnings."""
        cut = await self._collect()
        return [*self._warnings, *cut]

    async def _collect(self) -> list[str]:
        remote, dead_ends = self._remote, 0
        if not remote.is_sitemap:
            await self._collector.visit(remote.start)
            self._landing = self._archive.destination(remote.start)
            self._add([remote.start])
        # Pages that are stored come first, so that a site over its limit keeps the same ones.
        self._add(copy.url for copy in site_copies(remote, self._archive))
        self._add(filter(self._holds, await self._listed()))
        while self._queue:
            url = self._queue.popleft()
            if _key(self._archive.destination(url)) in self._pages:
                continue
            if len(self._pages) >= remote.max_pages:
                return [f"{remote.url} was cut off at {remote.max_pages:,} pages; raise `max_pages`, or use `exclude`"]
            if dead_ends >= remote.max_pages + _SPARE_DEAD_ENDS:
                return [f"{remote.url} was cut off after {dead_ends:,} links that gave no page; the next run goes on"]
            dead_ends += not await self._take(url) and url in self._collector.asked
        is_waiting = host_of(remote.start) in map(host_of, self._collector.postponed)
        if not self._pages and not is_waiting and remote.start not in self._collector.outcomes:
            self._fail(remote.start, f"it lists no page that could be fetched below {folder_of(remote.start)}")
        return []

    def _holds(self, url: str) -> bool:
        return self._remote.holds(url, self._landing)

    def _add(self, urls: Iterable[str]) -> None:
        for url in urls:
            if (key := _key(url)) not in self._queued:
                self._queued.add(key)
                self._queue.append(url)

    async def _take(self, url: str) -> bool:
        """Whether it gave the site another page."""
        await self._collector.visit(url, self._holds)
        copy = self._archive.copy(self._archive.destination(url))
        if copy is None or copy.gone or not is_page(copy.url, copy.content_type) or _key(copy.url) in self._pages:
            return False
        self._pages.add(_key(copy.url))
        if not self._remote.is_sitemap:
            self._add(link for link in self._links(copy) if _key(link) not in self._queued and self._may_follow(link))
        return True

    def _links(self, copy: Copy) -> list[str]:
        if kind_of(copy.url, copy.content_type) != "html":
            return []
        try:
            text = served_text(self._archive.body(copy.checksum), copy.url, copy.content_type, copy.url)
            return links_in(text, copy.url)
        except UnreadableError:
            return []  # the commands that read the page name it

    def _may_follow(self, link: str) -> bool:
        """Queries are searches, sort orders and calendars, unless the site's own first page has one."""
        parts = urlsplit(link)
        return self._holds(link) and not _NO_PAGE.search(parts.path) and (not parts.query or "?" in self._landing)

    async def _listed(self) -> list[str]:
        """The sitemaps are read at most once a day, once they have all been read whole."""
        start = self._remote.start
        read, pages = self._archive.listing(start) or (0, [])
        if not self._collector.everything and 0 <= time.time() - read < SHORTEST_DAYS * DAY:
            return pages
        sitemaps = Sitemaps(self._collector.web, host_of(self._landing))
        try:
            await self._read(sitemaps)
        except Failure:
            return pages  # robots.txt gave no answer, which each page will say
        for url, failure in sitemaps.unread.items():
            if isinstance(failure, Postponed):
                self._collector.postpone(url, failure)
            elif self._remote.is_sitemap:
                self._fail(url, failure.reason)
            else:
                self._warnings.append(f"pages may be missing, as the sitemap {url} was not read: {failure.reason}")
        # A page is not dropped because its sitemap is down.
        pages = list(sitemaps.pages | dict.fromkeys(pages if sitemaps.unread else ()))
        self._archive.set_listing(start, 0 if sitemaps.unread else time.time(), pages)
        return pages

    async def _read(self, sitemaps: Sitemaps) -> None:
        """The one in the site's own folder if there is one; otherwise those of the whole host."""
        landing = self._landing
        if self._remote.is_sitemap:
            await sitemaps.read([landing])
            return
        own, usual = f"{folder_of(landing)}sitemap.xml", urljoin(landing, "/sitemap.xml")
        named = [url for each in await self._collector.web.sitemaps(landing) if (url := normal_url(each, landing))]
        await sitemaps.read([own], guess="" if own in named else own)
        if not sitemaps.pages:
            await sitemaps.read([url for url in named or [usual] if url != own], guess="" if named else usual)

    def _fail(self, url: str, reason: str) -> None:
        self._collector.outcomes[url] = Outcome(url, "failed", reason)


def _key(url: str) -> str:
    """The same for the usual spellings of one page."""
    return re.sub(r"/index\.html?$", "/", url.partition("://")[2])
