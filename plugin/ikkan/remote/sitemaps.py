"""The pages that a site's sitemaps list, and which of the sitemaps could not be read."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from lxml import etree

from ikkan.remote.http import Appetite, Failure, TooLarge, unpacked
from ikkan.remote.web import Web
from ikkan.text.urls import host_of, normal_url

_MOST_SITEMAPS = 200
_PROTOCOL = Appetite(53_000_000, set_by="a sitemap may have 50 MiB")


class Entries(NamedTuple):
    pages: list[str]
    sitemaps: list[str]
    is_whole: bool


def sitemap_entries(data: bytes, url: str) -> Entries:
    """Of XML, or of a text with one URL to a line. Anything else, such as a page that says "not found", has none."""

    def urls(written: Iterable[str | None]) -> list[str]:
        return [link for each in written if each and (link := normal_url(each, url))]

    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    if data.startswith((b"http://", b"https://")):
        return Entries(urls(data.decode(errors="replace").split()), [], True)
    parser = etree.XMLParser(resolve_entities=False, no_network=True, recover=True)
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError:
        root = None
    if root is None:
        return Entries([], [], True)
    pages, sitemaps = (urls(each.text for each in root.iterfind(f"{{*}}{tag}/{{*}}loc")) for tag in ("url", "sitemap"))
    return Entries(pages, sitemaps, not (pages or sitemaps) or not parser.error_log.filter_from_fatals())


class Sitemaps:
    """Those of one host."""

    def __init__(self, web: Web, host: str) -> None:
        self._web, self._host = web, host
        self.pages: dict[str, None] = {}
        self.unread: dict[str, Failure] = {}

    async def read(self, sitemaps: Iterable[str], guess: str = "") -> None:
        """With those that they name. `guess` is one that nobody said exists: most sites have none."""
        waiting, seen = deque(sitemaps), set[str]()
        while waiting:
            if (url := waiting.popleft()) in seen:
                continue
            if len(seen) == _MOST_SITEMAPS:
                more = len(set(waiting) - seen - {url})
                self.unread[url] = Failure(f"only {_MOST_SITEMAPS} sitemaps are read, which leaves it and {more} more")
                return
            seen.add(url)
            try:
                entries = sitemap_entries(await self._body(url, is_guess=url == guess), url)
            except Failure as failure:
                self.unread[url] = failure
                continue
            self.pages |= dict.fromkeys(page for page in entries.pages if host_of(page) == self._host)
            waiting += entries.sitemaps
            if not entries.is_whole:
                self.unread[url] = Failure("its XML is damaged or cut short")

    async def _body(self, url: str, *, is_guess: bool) -> bytes:
        if host_of(url) != self._host:
            raise Failure("it is on another host")
        try:
            answer = await self._web.get(url, _PROTOCOL)
            if not answer.is_page:
                raise Failure(answer.phrase, lasting=answer.status < 500)
        except Failure as failure:
            if is_guess and failure.lasting and not isinstance(failure, TooLarge):
                return b""
            raise
        body = unpacked(answer.body, _PROTOCOL.max_bytes) if answer.body[:2] == b"\x1f\x8b" else answer.body
        if len(body) > _PROTOCOL.max_bytes:
            raise TooLarge(_PROTOCOL)
        return body
