"""From changes in what a statement says to the edits of its source."""

import html
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product
from typing import NamedTuple
from urllib.parse import unquote

from ikkan.discovery.diff.statements import Address, Statement
from ikkan.document.source import Piece
from ikkan.findings import TextEdit
from ikkan.readers.markdown.front_matter import body_of
from ikkan.readers.tree import aligned
from ikkan.repair.differences import differences
from ikkan.repair.forms import Run, in_shape, quoted_cells, spellings
from ikkan.repair.marks import Marks
from ikkan.repair.scalars import in_data
from ikkan.repair.sheets import Look, Sheet, Sheets, Splice, UncertainError, reads_as, spliced
from ikkan.text.fold import fold
from ikkan.text.lazy import lazy_pattern
from ikkan.text.traced import Span

_ADDRESS = lazy_pattern(r"""(?is)<[^<>]*?\s(?:href|src)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
_MOST_ATTEMPTS = 12


class Change(NamedTuple):
    """Of a span of a statement's text."""

    start: int
    end: int
    runs: Sequence[Run]
    remarks: bool = False
    """Whether the markup within the span goes with it. If not, the new text stands in that markup."""

    @classmethod
    def to(cls, span: Span, text: str) -> "Change":
        return cls(*span, [Run(text)])

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


def rewritten(
    sheets: Sheets, statement: Statement, changes: Sequence[Change], addresses: Mapping[Address, str] = {}
) -> tuple[TextEdit, ...]:
    """`addresses` gives some of its links another target. Raises UncertainError."""
    sheet = sheets(statement.file.locate(statement).file)
    if statement.kind == "field":
        return _in_front_matter(sheet, statement, changes)
    writer = _Writer(sheet, statement)
    if data_format := sheet.data_format:
        return sheet.edits(in_data(sheet.text, data_format, [Splice(*writer.span(one), one.text) for one in changes]))
    return sheet.edits(writer.splices(changes, addresses))


def _in_front_matter(sheet: Sheet, field: Statement, changes: Sequence[Change]) -> tuple[TextEdit, ...]:
    start, end = sheet.span(field.file.locate(field))
    if not (offsets := aligned(field.text, Piece(sheet.source, start, end))):
        raise UncertainError
    # The first line stays, as a comment, so that the offsets do.
    head = "#" + sheet.text[1 : body_of(sheet.source.whole()).start].rpartition("\n")[0]
    splices = []
    for change in changes:
        last = offsets[change.end - 1] + 1 if change.end else offsets[0]
        splices.append(Splice(offsets[change.start] if change.start < change.end else last, last, change.text))
    return sheet.edits(in_data(head, "toml" if sheet.text.startswith("+") else "yaml", splices))


class _Writer:
    def __init__(self, sheet: Sheet, statement: Statement) -> None:
        self._sheet, self._statement, self._marks = sheet, statement, Marks(statement)

    def splices(self, changes: Sequence[Change], addresses: Mapping[Address, str]) -> list[Splice]:
        sheet = self._sheet
        changes = [part for change in changes for part in self._narrowed(change)]
        spans = [self.span(change) for change in changes]
        choices = [
            [Splice(*span, each) for each in spellings(change.runs, sheet.syntax, sheet.text[slice(*span)])]
            for change, span in zip(changes, spans, strict=True)
        ]
        for address, href in addresses.items():
            start, end = written = self._written(address)
            # An address that is its own label changes with the text.
            if not any(a < end and start < b for a, b in spans):
                choices.append([self._retargeted(written, address.href, href)])
        for attempt in self._attempts(choices):
            if (look := sheet.look(attempt)) and self._is_meant(look, changes, addresses):
                return attempt
        raise UncertainError

    def _attempts(self, choices: list[list[Splice]]) -> Iterator[list[Splice]]:
        alike = (tuple(some[min(level, len(some) - 1)] for some in choices) for level in range(3))
        for chosen in dict.fromkeys((*alike, *islice(product(*choices), _MOST_ATTEMPTS))):
            yield in_shape(self._sheet, list(dict.fromkeys(chosen)), self._statement.kind)
        if self._sheet.syntax == "csv" and choices:
            yield quoted_cells(self._sheet, [some[0] for some in choices])

    def _narrowed(self, change: Change) -> list[Change]:
        """Word by word, where markup or the end of a line stands within the old text and is to stay."""
        old = self._statement.text[change.start : change.end]
        if change.remarks or not old.strip() or not change.text:
            return [change]
        written = self._sheet.text[slice(*self.span(change))]
        if "\n" not in written and fold(written) == old.strip():
            return [change]
        parts = differences(old, change.text)
        return [Change.to((change.start + a, change.start + b), change.text[slice(*new)]) for (a, b), new in parts]

    def span(self, change: Change) -> Span:
        """In the source."""
        text, source = self._statement.text, self._sheet.text
        old = text[change.start : change.end]
        if not old.strip():
            start = self._point(change)
            return start, start + (len(source[start:]) - len(source[start:].lstrip()) if old else 0)
        first, last = change.start + old.startswith(" "), change.end - old.endswith(" ")
        start, end = self._located(first, last)
        for element in self._marks.within(change.start, change.end) if change.remarks else ():
            extent = self._marks.extent(element, self._sheet)
            start, end = min(start, extent[0]), max(end, extent[1])
        if old.startswith(" "):
            start = len(source[:start].rstrip())
        if old.endswith(" "):
            end = len(source) - len(source[end:].lstrip())
        return start, end

    def _point(self, change: Change) -> int:
        """Where an insertion goes: after the character before it, or before the one that follows."""
        text, at, marks = self._statement.text, change.start, self._marks
        is_after = at > 0 and text[at - 1] != " "
        beside, other = (at - 1, at) if is_after else (at, at - 1)
        ends = [self._located(beside, beside + 1)[is_after]]
        if change.remarks:
            left = (each for each in marks.around(beside) if each not in marks.around(other))
            ends += [marks.extent(each, self._sheet)[is_after] for each in left]
        return max(ends) if is_after else min(ends)

    def _located(self, start: int, end: int) -> Span:
        sheet, statement = self._sheet, self._statement
        first, last = sheet.span(statement.file.locate(statement, start, end))
        # HTML's map knows a character reference by its start.
        reference = re.compile(r"&#?\w+;").match(sheet.text, last - 1) if sheet.syntax == "html" else None
        is_escaped = sheet.text[first - 1 : first] == "\\" and statement.text[start - 1 : start] != "\\"
        return first - is_escaped, reference.end() if reference else last

    def _written(self, address: Address) -> Span:
        page, sheet = self._statement.file.page, self._sheet
        if address.is_name:  # the role around the end of the name, which is all that shows
            start, end = sheet.span(page.location(address.element))
            return sheet.text.rfind("`", 0, start) + 1, max(end, sheet.text.find("`", end))
        if sheet.syntax != "html":
            return sheet.span(page.target_location(address.element))
        opening = page.flow.span(address.element)[0]
        if not (found := _ADDRESS.match(sheet.text, sheet.span(page.locate(opening, opening))[0])):
            raise UncertainError
        return found.span(found.lastindex or 0)

    def _retargeted(self, written: Span, old: str, new: str) -> Splice:
        text = self._sheet.text[slice(*written)]
        for spelt in (html.escape, str, unquote) if self._sheet.syntax == "html" else (str, unquote, html.escape):
            if (start := text.rfind(spelt(old))) >= 0:
                start += written[0]
                is_readable = not new.isascii() or (unquote(new).isprintable() and not text.isascii())
                typed = unquote(new).replace(" ", "%20") if is_readable else spelt(new)
                return Splice(start, start + len(spelt(old)), typed)
        # The scheme of a mail address or a label is the reader's.
        scheme, colon, rest = old.partition(":")
        if colon and new.startswith(f"{scheme}:"):
            return self._retargeted(written, rest, new.partition(":")[2])
        raise UncertainError

    def _is_meant(self, look: Look, changes: Sequence[Change], addresses: Mapping[Address, str]) -> bool:
        before, old = self._sheet.before, self._statement.text
        new = spliced(old, ((each.start, each.end, each.text) for each in changes))
        if look.blocks != before.blocks or look.malformed > before.malformed:
            return False
        if not (reads_as(before.text, look.text, old, new) if changes else look.text == before.text):
            return False
        came = [tag for change in changes for run in change.runs for tag, _ in run.marks]
        went = [str(each.tag) for one in changes if one.remarks for each in self._marks.within(one.start, one.end)]
        if len(look.inlines) != len(before.inlines) + len(came) - len(went):
            return False
        wanted = {unquote(href) for address, href in addresses.items() if not address.is_name}
        added = {unquote(href) for change in changes for run in change.runs for _, href in run.marks}
        known = {unquote(href) for href, _ in before.links} | wanted | added
        hrefs = {unquote(href): label for href, label in look.links}
        return (
            bool(came or went or look.inlines == before.inlines)
            and wanted <= hrefs.keys()
            and all(href in known or (label and href.endswith(label)) for href, label in hrefs.items())
        )
