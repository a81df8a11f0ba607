"""A page's objects, with the line that each record was written on."""

from typing import NamedTuple

from ikkan.document.page import Page
from ikkan.document.records.model import Record, Tree


class Listing(NamedTuple):
    page: str
    trees: list[Tree]
    lines: dict[int, tuple[str, int]]
    """By where a record's name starts."""

    def line(self, record: Record) -> tuple[str, int]:
        """The file too, which may be one that the page includes."""
        return self.lines[record.fields[0].start]


def listing(page: Page, trees: list[Tree]) -> Listing:
    names = (record.fields[0] for tree in trees for _, record in tree.walk())
    return Listing(page.name, trees, {name.start: _line(page, name.start, name.end) for name in names})


def _line(page: Page, start: int, end: int) -> tuple[str, int]:
    element = page.flow.element_at(max(start, 0))
    if page.flow.span(element)[0] == start:
        return page.line(element)
    location = page.locate(start, end)
    return location.file, location.line
