"""The links in a snapshot's content, resolved to its pages."""

import posixpath
import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote, urldefrag, urljoin

from ikkan.history.periods import Snapshot
from ikkan.history.timeline import Content, Life, Version
from ikkan.text.globs import normal_name

_ELSEWHERE = re.compile(r"(?i)[a-z][a-z0-9+.-]*:|//")
_ENDING = re.compile(r"(?i)(?:(?:^|/)(?:_?index|README))?\.(?:mdx?|rst|markdown|mdown|mkdn?|[sx]?html?)$")


class Links(NamedTuple):
    """Each page's distinct targets, itself left out."""

    pages: dict[Life, set[Life]]
    other: dict[Life, set[str]]
    """Other sites, files and missing pages."""


def links_of(snapshot: Snapshot, read: Callable[[Version], Content]) -> Links:
    by_address = {_address(version.name): life for life, version in snapshot.pages.items()}
    links = Links({}, {})
    for life, version in snapshot.pages.items():
        pages, other = links.pages[life], links.other[life] = set[Life](), set[str]()
        for readings in _targets(version.name, read(version).links):
            target = next((by_address[address] for address in readings if address in by_address), None)
            if target is None:
                other.add(readings[0])
            elif target is not life:
                pages.add(target)
    return links


def _address(name: str) -> str:
    """One spelling for guide/index.md, guide/index.html and guide/."""
    return _ENDING.sub("", normal_name(unquote(name))).rstrip("/")


@lru_cache(maxsize=1 << 14)
def _targets(name: str, links: tuple[str, ...]) -> list[tuple[str, ...]]:
    return [readings for link in dict.fromkeys(links) if (readings := _readings(name, link))]


def _readings(name: str, link: str) -> tuple[str, ...]:
    """The addresses that a link may mean, likeliest first."""
    if "://" in name or _ELSEWHERE.match(link):
        try:
            return (_address(urldefrag(urljoin(name, link)).url),)
        except ValueError:
            return (link,)
    path = link.partition("#")[0].partition("?")[0]
    if not path:
        return ()
    if path.startswith("/"):
        # The site may be published below the root of its host.
        parts = _address(path[1:]).split("/")
        return tuple("/".join(parts[depth:]) for depth in range(min(3, len(parts))))
    # In Markdown, a link that names no source file is relative to the page's URL, which is a folder.
    folders = [posixpath.dirname(name), _address(name)][:: 1 if _ENDING.search(path) else -1]
    if name.lower().endswith(("html", "htm")):
        folders = [posixpath.dirname(name)]
    return tuple(_address(posixpath.normpath(f"/{folder}/{path}").lstrip("/")) for folder in folders)
