"""Adding an entry to a list and taking one out, where that needs no word of our own."""

import re
from collections.abc import Mapping, Sequence

from ikkan.discovery.diff.statements import Address, Statement
from ikkan.findings import TextEdit, edited
from ikkan.repair.marks import Marks
from ikkan.repair.rewriting import Change, rewritten
from ikkan.repair.scalars import scalars
from ikkan.repair.sheets import Sheet, Sheets, Splice, UncertainError
from ikkan.text.lazy import lazy_pattern

_NUMBERED = lazy_pattern(r"([ \t>]*)(\d+)(?=[.)] )")
_ENTRIES = ("item", "row", "line")


def added(
    sheets: Sheets, model: Statement, changes: Sequence[Change], addresses: Mapping[Address, str] = {}, *, first: bool
) -> tuple[TextEdit, ...]:
    """A copy of the entry `model`, with these changes, after it or else `first`."""
    if model.kind not in _ENTRIES:
        raise UncertainError
    sheet = sheets(model.file.name)
    start, end = _lines(sheet, model)
    changed = edited(sheet.text, rewritten(sheets, model, changes, addresses)) or ""
    lines = changed[start : len(changed) - len(sheet.text) + end]
    if not changed.startswith(sheet.text[:start]) or not changed.endswith(sheet.text[end:]):
        raise UncertainError  # its link is defined elsewhere
    if (number := _NUMBERED.match(lines)) and number[2] != "1" and not first:
        lines = f"{number[1]}{int(number[2]) + 1}{lines[number.end() :]}"
    own = sheet.file_of(changed).statements[model.index]
    gap = "\n\n" if model.kind == "item" and _is_loose(sheet, model) else "\n"
    splice = Splice(start, start, lines + gap) if first else Splice(end, end, gap + lines)
    expected = _contents(model.file.statements)
    expected.insert(model.index + (not first), (own.kind, own.content))
    return _checked(sheet, model, splice, expected)


def removed(sheets: Sheets, entry: Statement) -> tuple[TextEdit, ...]:
    sheet = sheets(entry.file.name)
    if entry.kind not in (*_ENTRIES, "paragraph", "code") or entry.text.endswith(("\\", ":")):
        raise UncertainError
    start, end = _lines(sheet, entry)
    if entry.is_code and sheet.text[:start].rstrip().endswith("\\"):
        raise UncertainError  # the line above would run on into the one below
    if sheet.text.startswith("\n\n", max(0, start - 2)) and sheet.text[end : end + 2] in ("\n\n", "\n", ""):
        start -= 1
    splice = Splice(start - 1, end, "") if end == len(sheet.text) and start else Splice(start, end + 1, "")
    expected = _contents(entry.file.statements)
    del expected[entry.index]
    return _checked(sheet, entry, splice, expected)


def _lines(sheet: Sheet, entry: Statement) -> tuple[int, int]:
    """Those that the entry has to itself. One that holds more is no entry to copy or to drop."""
    start, end = sheet.span(entry.file.locate(entry))
    if entry.block and entry.kind in ("item", "row"):
        element = entry.block.element
        holder = element if element.tag in ("li", "tr") else element.getparent()
        if holder is None or entry.file.page.flow.folded(holder) != entry.text:
            raise UncertainError
        if sheet.syntax == "html":
            start, end = Marks(entry).extent(holder, sheet)
        else:
            start, end = sheet.span(entry.file.page.extent(holder))
    elif entry.kind == "line":
        following = entry.file.statements[entry.index + 1 :][:1]
        if any(_indent(sheet, each.span[0]) > _indent(sheet, start) for each in following):
            raise UncertainError
    return sheet.lines(start, end)


def _indent(sheet: Sheet, start: int) -> int:
    return start - sheet.lines(start, start)[0]


def _is_loose(sheet: Sheet, item: Statement) -> bool:
    """Whether its list has blank lines between the items."""
    group = item.block.group if item.block else None
    items = [each for each in item.file.statements if each.block and each.block.group is group][:2]
    start = sheet.lines(*sheet.span(item.file.locate(items[-1])))[0]
    return len(items) > 1 and re.search(r"\n[ \t]*\n$", sheet.text[max(0, start - 40) : start]) is not None


def _contents(statements: Sequence[Statement]) -> list[tuple[str, tuple[str, ...]]]:
    return [(each.kind, each.content) for each in statements]


def _checked(sheet: Sheet, entry: Statement, splice: Splice, expected: object) -> tuple[TextEdit, ...]:
    text, look = sheet.after([splice]), sheet.look([splice])
    data_format = sheet.data_format
    is_broken = data_format and scalars(text, data_format) is None and scalars(sheet.text, data_format) is not None
    if is_broken or look is None or look.malformed > sheet.before.malformed:
        raise UncertainError
    holders = ("ul", "ol", "table", "pre", "div", "blockquote")
    if any(look.blocks.count(tag) != sheet.before.blocks.count(tag) for tag in holders):
        raise UncertainError
    if _contents(sheet.file_of(text).statements) != expected:
        raise UncertainError
    return sheet.edits([splice])
