"""The inline markup of a statement: what a part of its text stands within, and where that is written."""

import posixpath
import re
from itertools import groupby, takewhile

from ikkan.discovery.diff.files import File, PageFile
from ikkan.discovery.diff.statements import Statement
from ikkan.document.elements import Element
from ikkan.document.flow import BLOCKS
from ikkan.repair.forms import Run
from ikkan.repair.sheets import Sheet, UncertainError
from ikkan.text.fold import as_typed
from ikkan.text.traced import Span, Traced


class Marks:
    """Spans are of the statement's text. Code, data and front matter have no markup."""

    def __init__(self, statement: Statement) -> None:
        self.statement = statement
        self._is_marked = isinstance(statement.file, PageFile) and statement.kind not in ("code", "field", "link")
        if statement.kind in ("field", "link"):
            self._written = statement.text
            self._traced = Traced(statement.text)
        else:
            self._written = statement.file.source.text if statement.kind == "line" else statement.file.page.flow.text
            self._traced = Traced(self._written[slice(*statement.span)], statement.span[0]).folded()

    def around(self, index: int) -> tuple[Element, ...]:
        """Those around one character, innermost first."""
        if not (self._is_marked and 0 <= index < len(self.statement.text)):
            return ()
        start, end = self._traced.span(index, index + 1)
        flow = self.statement.file.page.flow
        # A space may stand for several, on both sides of a mark.
        element, other = flow.element_at(start), flow.element_at(max(start, end - 1))
        inline = takewhile(lambda each: each.tag not in BLOCKS, (element, *element.iterancestors()))
        return tuple(each for each in inline if each is other or each in other.iterancestors())

    def within(self, start: int, end: int) -> list[Element]:
        """Those whose whole text lies in a span."""
        outside = {*self.around(start - 1), *self.around(end)}
        inside = dict.fromkeys(element for index in range(start, end) for element in self.around(index))
        return [element for element in inside if element not in outside]

    def tags(self, start: int, end: int) -> set[tuple[object, ...]]:
        """Each combination that a span has."""
        return {tuple(element.tag for element in self.around(index)) for index in range(start, end)}

    def typed(self, start: int, end: int) -> str:
        """With the spaces at its ends."""
        text = self.statement.text[start:end]
        if not text.strip():
            return text
        typed = as_typed(self._written[slice(*self._traced.span(start, end))])
        return " " * text.startswith(" ") + typed + " " * text.endswith(" ")

    def runs(self, start: int, end: int, destination: File) -> list[Run]:
        """With the markup that lies wholly within the span, for another place."""
        own, runs = set(self.within(start, end)), []
        for around, group in groupby(range(start, end), self.around):
            indexes = list(group)
            marks = tuple((str(each.tag), self._address(each, destination)) for each in around if each in own)
            runs.append(Run(self.typed(indexes[0], indexes[-1] + 1), marks))
        if sum(len(run.marks) for run in runs) != len(own):
            raise UncertainError  # markup within markup
        return runs

    def _address(self, element: Element, destination: File) -> str:
        """A relative one leads elsewhere from another folder."""
        href, own = element.get("href", ""), self.statement.file.name
        is_beside = posixpath.dirname(own) == posixpath.dirname(destination.name) and "." in href.partition("#")[0][1:]
        if href and not (re.match(r"https?:|mailto:|/", href) or is_beside or own == destination.name):
            raise UncertainError
        return href

    def extent(self, element: Element, sheet: Sheet) -> Span:
        """With its markup."""
        page = self.statement.file.page
        start, end = sheet.span(page.extent(element))
        if sheet.syntax != "html":
            return start, end
        inside = page.flow.span(element)[0]
        opening, closing = sheet.span(page.locate(inside, inside))[0], f"</{element.tag!s}>"
        if (found := sheet.text.lower().find(closing, end)) < 0:
            raise UncertainError
        return opening, found + len(closing)
