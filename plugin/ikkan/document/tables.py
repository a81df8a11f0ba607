"""Tables as grids, with their spans resolved."""

import re
from collections.abc import Iterable, Iterator

from lxml import etree

from ikkan.document.elements import Element
from ikkan.document.flow import Flow
from ikkan.text.names import named

_WIDEST_SPAN = 1000  # HTML's own limit
_HAS_SPANS = etree.XPath("boolean(tr/*/@colspan | tr/*/@rowspan)")
_CODE_LAYOUTS = frozenset(("highlighttable", "codehilitetable", "lntable", "rouge-table"))


def is_data_table(table: Element) -> bool:
    """Not one that only lays out a code block beside its line numbers."""
    return _CODE_LAYOUTS.isdisjoint((table.get("class") or "").split())


class Grid:
    """`cells[row]` has the cell at each column of a row; a spanning cell stands in every place that it covers."""

    def __init__(self, flow: Flow, table: Element) -> None:
        self.table = table
        self._flow = flow
        rows: list[Element] = table.xpath("tr | thead/tr | tbody/tr | tfoot/tr")
        self.cells = _resolve_spans(rows)
        self.numbers = {row: number for number, row in enumerate(rows)}
        self.head = _header_rows(rows)
        """Empty if the table marks no row as its header."""
        self.body = [row for row in rows[len(self.head) :] if _is_data(row)]

    def headers(self) -> list[tuple[str, tuple[int, Element]]]:
        """Each header's text, column and cell. With no marked header, the first row stands in."""
        cells = [pair for row in self.head or self.body[:1] for pair in enumerate(self.cells[row])]
        return [(self._flow.folded(cell), (index, cell)) for index, cell in cells if cell is not None]

    def columns(self, names: Iterable[str]) -> list[tuple[int, Element | None]]:
        """The index of each of these columns that exists, and its header. A number that heads none counts from 1."""
        headers = self.headers()
        found: dict[int, Element | None] = {}
        for name in names:
            if matching := named(name, headers):
                found |= dict(matching)
            elif name.isdecimal() and 0 < int(name) <= max(map(len, self.cells.values()), default=0):
                found[int(name) - 1] = self.cell(self.head[-1], int(name) - 1) if self.head else None
        return sorted(found.items(), key=lambda pair: pair[0])

    def cell(self, row: Element, column: int) -> Element | None:
        cells = self.cells.get(row, [])
        return cells[column] if column < len(cells) else None

    def is_banner(self, row: Element) -> bool:
        """One cell across the whole table is the title of a group of rows."""
        cells = self.cells[row]
        return len(cells) > 1 and all(cell is cells[0] for cell in cells)


class Tables:
    """One page's grids, each built once."""

    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self._grids: dict[Element, Grid] = {}
        self._columns: dict[tuple[Element, tuple[str, ...]], list[tuple[int, Element | None]]] = {}

    def __iter__(self) -> Iterator[Grid]:
        return map(self.grid, filter(is_data_table, self._flow.root.iter("table")))

    def grid(self, table: Element) -> Grid:
        if table not in self._grids:
            self._grids[table] = Grid(self._flow, table)
        return self._grids[table]

    def grid_of(self, row: Element) -> Grid | None:
        table = next(row.iterancestors("table"), None)
        return self.grid(table) if table is not None and table in self._flow else None

    def in_row(self, row: Element, names: tuple[str, ...]) -> list[Element]:
        """A row's cells in the named columns."""
        if (grid := self.grid_of(row)) is None or row in grid.head:
            return []
        if (grid.table, names) not in self._columns:
            self._columns[grid.table, names] = grid.columns(names)
        cells = (grid.cell(row, index) for index, _ in self._columns[grid.table, names])
        return list(dict.fromkeys(cell for cell in cells if cell is not None))


def _own_cells(row: Element) -> list[Element]:
    return list(row.iterchildren("td", "th"))


def _group(row: Element) -> Element:
    return next(row.iterancestors())


def _header_rows(rows: list[Element]) -> list[Element]:
    if marked := [row for row in rows if _group(row).tag == "thead"]:
        return marked
    head = []
    for row in rows:
        cells = _own_cells(row)
        if cells and not cells[0].text and not len(cells[0]):
            cells = cells[1:]  # the empty corner above a column of row headers
        if not cells or any(cell.tag != "th" for cell in cells):
            break
        head.append(row)
    return head


def _is_data(row: Element) -> bool:
    """Not a header repeated further down, nor a row of totals."""
    return _group(row).tag not in ("thead", "tfoot") and any(cell.tag == "td" for cell in _own_cells(row))


def _span(cell: Element, attribute: str) -> int:
    written = cell.get(attribute)
    digits = written and re.match(r"\s*(\d{1,6})", written)
    return int(digits[1]) if digits else 1


def _resolve_spans(rows: list[Element]) -> dict[Element, list[Element | None]]:
    if not any(map(_HAS_SPANS, set(map(_group, rows)))):
        return {row: [*_own_cells(row)] for row in rows}
    places: list[dict[int, Element]] = [{} for _ in rows]
    for number, row in enumerate(rows):
        column = 0
        for cell in _own_cells(row):
            while column in places[number]:
                column += 1
            width = min(_span(cell, "colspan"), _WIDEST_SPAN) or 1
            for below in range(number, min(len(rows), number + (_span(cell, "rowspan") or len(rows)))):
                if _group(rows[below]) is not _group(row):
                    break
                places[below] |= dict.fromkeys(range(column, column + width), cell)
            column += width
    return {
        row: [cells.get(index) for index in range(max(cells, default=-1) + 1)]
        for row, cells in zip(rows, places, strict=True)
    }
