"""The fragment that leads to a place on its page: that of the heading above it."""

from bisect import bisect_right
from copy import copy
from functools import cache

from ikkan.document.addresses import address
from ikkan.document.page import Page
from ikkan.errors import UnreadableError
from ikkan.findings import Location


class Anchors:
    """It keeps no tree, so a large site is never parsed all at once."""

    def __init__(self) -> None:
        self._headings = cache(_headings)

    def at(self, page: Page, location: Location) -> str:
        """By its span or, for a place that another reader found in the page's source, by its line."""
        if location.span is None and (location.file != page.file or location.excerpt is None):
            return ""
        starts, fragments = self._headings(page, by_line=location.span is None)
        return fragments[bisect_right(starts, location.span[0] if location.span else location.line)]


def _headings(page: Page, *, by_line: bool) -> tuple[list[int], list[str]]:
    """Where each starts; and the fragments, with an empty one for what precedes them all."""
    page, found = page if page.is_open else copy(page), []
    try:
        for heading in page.flow.headings:
            start = page.flow.span(heading)[0]
            file, position = page.line(heading) if by_line else (page.file, start)
            if file == page.file:
                found.append((position, address(page, start).removeprefix(page.name).removeprefix("#")))
    except UnreadableError:  # the analyses name it
        found = []
    found.sort()
    return [start for start, _ in found], ["", *(fragment for _, fragment in found)]
