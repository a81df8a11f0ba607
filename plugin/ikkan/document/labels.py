"""Labelled values: a definition under its term, a row after its header, and text after a bold `Label:`."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from ikkan.document.elements import Element
from ikkan.document.flow import BLOCKS, HEADINGS, Flow
from ikkan.document.tables import Tables, is_data_table
from ikkan.text.fold import CLOSE, EDGE, LINE, OPEN, fold
from ikkan.text.lazy import lazy_pattern
from ikkan.text.traced import Span

_BOLD = ("strong", "b")
_COLON = lazy_pattern(f"[ \t\xa0{CLOSE}]*[:：]")
_LINE_END = lazy_pattern(f"[{EDGE}{LINE}]")
_TRAILING = f" \t\n,;|、，{OPEN}"
_SEPARATOR = r"(?<=\S)\s+[-–—·•・/／｜]$"


class Value(NamedTuple):
    span: Span
    element: Element | None = None
    """None for a stretch of a paragraph."""
    row: Element | None = None


class Label(NamedTuple):
    text: str
    """Folded, and without its colon."""
    element: Element
    values: list[Value]


def read_labels(flow: Flow, tables: Tables, find: Callable[..., Iterable[Element]]) -> list[Label]:
    """Those in a part of the page, in document order. `find` gives that part's elements with some tags."""
    found = [*_definitions(flow, find("dt")), *_rows(flow, tables, find("tr")), *_bold_labels(flow, find(*_BOLD))]
    return sorted(found, key=lambda label: flow.span(label.element))


def _label(flow: Flow, element: Element) -> str:
    return flow.folded(element).rstrip(": ")


def _definitions(flow: Flow, terms: Iterable[Element]) -> Iterator[Label]:
    for term in terms:
        values: list[Value] = []
        for sibling in term.itersiblings("dt", "dd"):
            if sibling.tag == "dd":
                values.append(Value(flow.span(sibling), sibling))
            elif values:  # several terms in a row share what follows
                break
        yield Label(_label(flow, term), term, values)


def _rows(flow: Flow, tables: Tables, rows: Iterable[Element]) -> Iterator[Label]:
    """Markdown can't mark a row's header, so the first cell is taken for it."""
    for row in rows:
        if (grid := tables.grid_of(row)) is None or not is_data_table(grid.table) or row in grid.head:
            continue
        cells = list(dict.fromkeys(cell for cell in grid.cells.get(row, ()) if cell is not None))
        for index, header in enumerate(cells[:-1]):
            if index == 0 or header.tag == "th":
                values = takewhile(lambda cell: cell.tag == "td", cells[index + 1 :])
                yield Label(_label(flow, header), header, [Value(flow.span(cell), cell, row) for cell in values])


def _bold_labels(flow: Flow, bolds: Iterable[Element]) -> Iterator[Label]:
    labels = [(bold, start) for bold in bolds if (start := _value_start(flow, bold)) is not None]
    for index, (bold, start) in enumerate(labels):
        block = next(bold.iterancestors(*BLOCKS), flow.root)
        if block.tag in ("dt", "th", *HEADINGS) or block not in flow:
            continue
        block_end = flow.span(block)[1]
        limit = min(block_end, flow.span(labels[index + 1][0])[0] - 1) if index + 1 < len(labels) else block_end
        line_end = _LINE_END.search(flow.text, start, limit)
        end = line_end.start() if line_end else limit
        if not fold(flow.text[start:end]):
            end = limit  # the value is on the next line, or is a list within the same item
        if fold(flow.text[start:end]):
            end = start + _value_length(flow.text[start:end], _opens_bracket(flow, bold), is_last=end == block_end)
            yield Label(_label(flow, bold), bold, [Value((start, end))])
        elif limit == block_end and block.tag == "p":
            yield Label(_label(flow, bold), bold, _next_block(flow, block))


def _opens_bracket(flow: Flow, bold: Element) -> bool:
    return flow.text.endswith(("(", "（"), 0, flow.span(bold)[0] - 1)


def _value_length(text: str, is_bracketed: bool, *, is_last: bool) -> int:
    """Without what parts it from the next label, or closes a bracket around the field: (**Default:** 3)."""
    depth = 0
    for bracket in re.finditer("[()（）]", text) if is_bracketed else ():
        depth += 1 if bracket[0] in "(（" else -1
        if depth < 0:
            return bracket.start()
    return len(text if is_last else re.sub(_SEPARATOR, "", text.rstrip(_TRAILING)))


def _value_start(flow: Flow, bold: Element) -> int | None:
    """Where the value starts, if this bold text is a label: its colon may stand within it or just after."""
    end = flow.span(bold)[1]
    if flow.folded(bold).endswith(":"):
        return end + 1
    colon = _COLON.match(flow.text, end)
    return colon.end() if colon else None


def _next_block(flow: Flow, paragraph: Element) -> list[Value]:
    """A label on a line of its own names the block below, unless that starts something new."""
    following = next(paragraph.itersiblings("*"), None)
    if following is None or following.tag in HEADINGS:
        return []
    first = next(following.iterchildren("*"), None)
    if first is not None and first.tag in _BOLD and not (following.text or "").strip() and _value_start(flow, first):
        return []
    return [Value(flow.span(following), following)]
