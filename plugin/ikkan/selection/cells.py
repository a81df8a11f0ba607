"""Which cell of which table a place is in."""

from typing import NamedTuple

from ikkan.document.page import Page
from ikkan.document.tables import Grid


class Cell(NamedTuple):
    grid: Grid
    row: int
    column: int
    """Both from 0."""
    row_name: str
    """The text of the row's first cell."""
    header: str


def cell_at(page: Page, position: int) -> Cell | None:
    flow = page.flow
    cell, row = flow.around(position, "td", "th"), flow.around(position, "tr")
    grid = None if row is None else page.document.tables.grid_of(row)
    if grid is None or row is None or cell not in grid.cells.get(row, ()):
        return None
    column = grid.cells[row].index(cell)
    names = grid.cell(row, 0), grid.cell(grid.head[-1], column) if grid.head else None
    row_name, header = ("" if each is None else flow.typed(each) for each in names)
    return Cell(grid, grid.numbers[row], column, row_name, header)
