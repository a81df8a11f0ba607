"""`<!-- ikkan: ignore NAME -->`, and the stretch of source that it silences."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ikkan.document.page import Page
from ikkan.document.source import Source, SplicedSource
from ikkan.findings import Location
from ikkan.readers.pages import HtmlPage, XmlPage

_COMMENT = re.compile(r"<!--\s*ikkan:\s*ignore\b((?:(?!-->|<!--).){0,2000})-->", re.DOTALL)
_REASON = re.compile(r"\s--?\s|[:(#]")


class IgnoreComment(NamedTuple):
    names: tuple[str, ...]
    location: Location
    stretches: tuple[tuple[Location, Location], ...]
    """From where to where: one for each file that the block takes text from."""

    def silences(self, rule: str, place: Location) -> bool:
        return rule in self.names and any(start <= place <= end for start, end in self.stretches)


def ignore_comments(page: Page) -> list[IgnoreComment]:
    source = page.source
    found = {comment.start(): comment for comment in _COMMENT.finditer(source.text)}
    if not found:
        return []
    from ikkan.readers.ignored_blocks import markdown_extents, markup_extents

    extents = markup_extents if isinstance(page, HtmlPage | XmlPage) else markdown_extents
    return [
        IgnoreComment(
            tuple(_REASON.split(found[comment][1])[0].replace(",", " ").split()),
            source.location(*found[comment].span()),
            tuple(_stretches(source, *extent)),
        )
        for comment, extent in extents(source, {start: comment.end() for start, comment in found.items()}).items()
    ]


def _stretches(source: Source, start: int, end: int) -> Iterator[tuple[Location, Location]]:
    offset = 0
    lengths = [piece.end - piece.start + 1 for piece in source.pieces] if isinstance(source, SplicedSource) else [end]
    for length in lengths:
        first, last = max(start, offset), min(end, offset + length) - 1
        if first <= last:
            yield source.location(first, first), source.location(last, last)
        offset += length
