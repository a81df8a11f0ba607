"""Labelled values: a definition under its term, a row after its header, and text after a bold `Label:`."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, takewhile
from typing import NamedTuple

from ikkan.document.blocks import is_data_table
from ikkan.document.elements import Element
from ikkan.document.flow import BLOCKS, HEADINGS
from ikkan.document.page import Page
from ikkan.selection.model import Region
from ikkan.selection.names import named_any
from ikkan.selection.tables import Tables
from ikkan.text.fold import CLOSE, EDGE, LINE, OPEN, fold

_BOLD = ("strong", "b")
_COLON = re.compile(f"[ \t\xa0{CLOSE}]*[:：]")
_LINE_END = re.compile(f"[{EDGE}{LINE}]")
_TRAILING = f" \t\n,;|、，{OPEN}"
_SEPARATOR = r"(?<=\S)\s+[-–—·•・/／｜]$"


class Field(NamedTuple):
    label: str
    """Folded, and without its colon."""
    element: Element
    values: list[Region]


def fields(region: Region, tables: Tables) -> list[Field]:
    """Every labelled value in a region, in document order."""
    page = region.page
    found = [*_definitions(region), *_rows(region, tables), *_bold_labels(region)]
    return sorted(found, key=lambda field: page.flow.span(field.element))


def labelled(names: Iterable[str], region: Region, tables: Tables) -> list[Region]:
    """The values with these labels. Case is settled section by section: one's `Default` can't hide another's."""
    page, values = region.page, []
    wanted = [name.rstrip(":： ") for name in names]
    for _, group in groupby(
        fields(region, tables), lambda f: page.flow.headings_above(page.flow.span(f.element)[0])[:1]
    ):
        for field in named_any(wanted, [(field.label, field) for field in group]):
            values += field.values or [Region.nothing_at(page, field.element)]
    return sorted(values, key=lambda value: value.start)


def _label(page: Page, element: Element) -> str:
    return page.flow.folded(element).rstrip(": ")


def _definitions(region: Region) -> Iterator[Field]:
    for term in region.find("dt"):
        values: list[Region] = []
        for sibling in term.itersiblings("dt", "dd"):
            if sibling.tag == "dd":
                values.append(Region.of(region.page, sibling, term))
            elif values:  # several terms in a row share what follows
                break
        yield Field(_label(region.page, term), term, values)


def _rows(region: Region, tables: Tables) -> Iterator[Field]:
    """Markdown can't mark a row's header, so the first cell is taken for it."""
    for row in region.find("tr"):
        if (grid := tables.grid_of(row)) is None or not is_data_table(grid.table) or row in grid.head:
            continue
        cells = list(dict.fromkeys(cell for cell in grid.cells.get(row, ()) if cell is not None))
        for index, header in enumerate(cells[:-1]):
            if index == 0 or header.tag == "th":
                values = takewhile(lambda cell: cell.tag == "td", cells[index + 1 :])
                yield Field(
                    _label(region.page, header), header, [Region.of(region.page, cell, header, row) for cell in values]
                )


def _bold_labels(region: Region) -> Iterator[Field]:
    page, flow = region.page, region.page.flow
    labels = [(bold, start) for bold in region.find(*_BOLD) if (start := _value_start(page, bold)) is not None]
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
            end = start + _value_length(flow.text[start:end], _opens_bracket(page, bold), is_last=end == block_end)
            yield Field(_label(page, bold), bold, [Region(page, start, end, label=bold)])
        elif limit == block_end and block.tag == "p":
            yield Field(_label(page, bold), bold, _next_block(region, block, bold))


def _opens_bracket(page: Page, bold: Element) -> bool:
    return page.flow.text.endswith(("(", "（"), 0, page.flow.span(bold)[0] - 1)


def _value_length(text: str, is_bracketed: bool, *, is_last: bool) -> int:
    """Without what parts it from the next label, or closes a bracket around the field: (**Default:** 3)."""
    depth = 0
    for bracket in re.finditer("[()（）]", text) if is_bracketed else ():
        depth += 1 if bracket[0] in "(（" else -1
        if depth < 0:
            return bracket.start()
    return len(text if is_last else re.sub(_SEPARATOR, "", text.rstrip(_TRAILING)))


def _value_start(page: Page, bold: Element) -> int | None:
    """Where the value starts, if this bold text is a label: its colon may stand within it or just after."""
    end = page.flow.span(bold)[1]
    if page.flow.folded(bold).endswith(":"):
        return end + 1
    colon = _COLON.match(page.flow.text, end)
    return colon.end() if colon else None


def _next_block(region: Region, paragraph: Element, label: Element) -> list[Region]:
    """A label on a line of its own names the block below, unless that starts something new."""
    following = next(paragraph.itersiblings("*"), None)
    if following is None or following.tag in HEADINGS:
        return []
    first = next(following.iterchildren("*"), None)
    if (
        first is not None
        and first.tag in _BOLD
        and not (following.text or "").strip()
        and _value_start(region.page, first)
    ):
        return []
    return [Region.of(region.page, following, label)]
