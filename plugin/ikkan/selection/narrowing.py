"""The steps that narrow a page down to elements."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence

from ikkan.document import css
from ikkan.document.addresses import anchors
from ikkan.document.elements import Element
from ikkan.document.flow import HEADINGS
from ikkan.document.page import Page
from ikkan.document.tables import Grid, is_data_table
from ikkan.selection import xpaths
from ikkan.selection.fields import labelled, labels_in
from ikkan.selection.model import Region, RowTest, Selection
from ikkan.text.fold import fold
from ikkan.text.globs import normal_name
from ikkan.text.names import named_any, named_heading
from ikkan.text.traced import Span

LearnedFields = Callable[[Page, str, int | None], Sequence[Span]]
"""The spans that extraction by example gave an attribute: all on the page, or those of the record at a position."""

Step = Callable[[list[Region]], list[Region]]


class Narrowing:
    """One selection's steps on one page. Each works within what the last one left."""

    def __init__(self, selection: Selection, page: Page, learned: LearnedFields | None) -> None:
        self._selection, self._page, self._tables, self._learned = selection, page, page.document.tables, learned

    def steps(self) -> list[tuple[str, Step]]:
        steps = {"section": self._section, "tab": self._tab, "column": self._column, "field": self._field}
        steps |= {"where": self._where, "select": self._select, "xpath": self._xpath, "nth": self._nth}
        return [(name, step) for name, step in steps.items() if getattr(self._selection, name)]

    def names_on_offer(self, step: str, regions: list[Region]) -> list[str]:
        """What a step that found nothing could have been given instead."""
        flow = self._page.flow
        if step == "section":
            texts = [flow.typed(heading) for heading in flow.headings]
            if self._selection.section[0].startswith("#"):
                texts += [f"#{anchor}" for heading in flow.headings for anchor in anchors(heading)]
            return texts
        if step == "tab":
            return [tab.label for tab in self._page.document.tabs.values()]
        if step == "field":
            return [label.text for region in regions for label in labels_in(region)]
        return [flow.typed(cell) for grid in self._grids_at(regions) for _, (_, cell) in grid.headers()]

    def has_column(self, names: tuple[str, ...], regions: list[Region]) -> bool:
        return any(grid.columns(names) for grid in self._grids_at(regions))

    def cells_of(self, names: tuple[str, ...], regions: list[Region]) -> list[str]:
        """The texts in a column."""
        rows = (row for grid in self._grids_at(regions) for row in grid.body)
        return [self._page.flow.typed(cell) for row in rows for cell in self._tables.in_row(row, names)]

    def _grids_at(self, regions: list[Region]) -> list[Grid]:
        """The tables within these regions, and those around them."""
        rows = (row for region in regions if (row := self._row(region)) is not None)
        return list(dict.fromkeys([*self._grids(regions), *filter(None, map(self._tables.grid_of, rows))]))

    def _section(self, regions: list[Region]) -> list[Region]:
        flow = self._page.flow
        texts = [(flow.folded(heading), heading) for heading in flow.headings]
        names = self._selection.section
        chosen = {heading for name in names for heading in self._by_id(name) or named_heading(name, texts)}
        return [
            Region(self._page, *each.span, label=each.element)
            for each in self._page.document.sections
            if each.element in chosen
        ]

    def _by_id(self, name: str) -> list[Element]:
        if not name.startswith("#"):
            return []
        return [heading for heading in self._page.flow.headings if normal_name(name[1:]) in anchors(heading)]

    def _tab(self, regions: list[Region]) -> list[Region]:
        tabs = self._page.document.tabs
        panels = [(tabs[panel].label, panel) for region in regions for panel in region.find("div") if panel in tabs]
        return _distinct(Region.of(self._page, panel) for panel in named_any(self._selection.tab, panels))

    def _grids(self, regions: list[Region]) -> list[Grid]:
        tables = dict.fromkeys(table for region in regions for table in region.find("table"))
        return [self._tables.grid(table) for table in tables if is_data_table(table)]

    def _column(self, regions: list[Region]) -> list[Region]:
        cells = []
        for grid in self._grids(regions):
            columns = grid.columns(self._selection.column)
            headers = {header for _, header in columns}
            rows = [row for row in grid.body if headers.isdisjoint(grid.cells[row]) or None in headers]
            found = [
                Region.of(self._page, cell, header, row)
                for row in rows
                for index, header in columns
                if (cell := grid.cell(row, index)) is not None and not grid.is_banner(row)
            ]
            # A column with no rows yet still exists.
            cells += found or [Region.nothing_at(self._page, header) for header in headers if header is not None]
        return _distinct(cells)

    def _field(self, regions: list[Region]) -> list[Region]:
        values = []
        for region in regions:
            values += labelled(self._selection.field, region)
            if self._learned:
                spans = (span for name in self._selection.field for span in self._learned(self._page, name, None))
                values += [
                    Region(self._page, *span) for span in spans if region.start <= span[0] and span[1] <= region.end
                ]
        return _distinct(values)

    def _row(self, region: Region) -> Element | None:
        return region.row if region.row is not None else self._page.flow.around(region.start, "tr")

    def _where(self, regions: list[Region]) -> list[Region]:
        cells: list[Region] = []
        for region in regions:
            cells += [region] if self._row(region) is not None else self._body_cells(region)
        return _distinct(cell for cell in cells if all(self._passes(cell, test) for test in self._selection.where))

    def _body_cells(self, region: Region) -> Iterator[Region]:
        for grid in self._grids([region]):
            for row in grid.body:
                yield from (Region.of(self._page, cell, row=row) for cell in grid.cells[row] if cell is not None)

    def _passes(self, region: Region, test: RowTest) -> bool:
        row = self._row(region)
        cells = self._tables.in_row(row, test.column) if row is not None else []
        page = self._page
        return any(
            test.match.occurs_in(page.flow.folded(cell) or fold(Region.of(page, cell).emoji())) for cell in cells
        )

    def _select(self, regions: list[Region]) -> list[Region]:
        page, selector = self._page, self._selection.select or ""
        if ":scope" in selector:
            return self._by_context(regions, lambda context: css.select(selector, context, xml=page.is_xml))
        # Matched in the whole document, as in a browser: `table a` finds the links in a cell.
        matches = css.select(selector, page.root.getroottree().getroot(), xml=page.is_xml)
        found = [Region.of(page, element) for element in matches if element in page.flow]
        if regions[0].element is page.root:
            return found
        starts = [match.start for match in found]
        return _distinct(
            Region(page, match.start, match.end, match.element, region.label, region.row)
            for region in regions
            for match in found[bisect_left(starts, region.start) : bisect_right(starts, region.end)]
            if match.end <= region.end
        )

    def _xpath(self, regions: list[Region]) -> list[Region]:
        return _distinct(found for region in regions for found in xpaths.evaluate(self._selection.xpath or "", region))

    def _by_context(self, regions: list[Region], find: Callable[[Element], list[Element]]) -> list[Region]:
        return _distinct(found for region in regions for found in xpaths.in_context(region, find))

    def _nth(self, regions: list[Region]) -> list[Region]:
        nth = self._selection.nth or 1
        return regions[nth - 1 : nth]


def _distinct(regions: Iterable[Region]) -> list[Region]:
    """In document order, each once."""
    unique = {(region.start, -region.end, region.row, region.value): region for region in regions}
    return sorted(unique.values(), key=lambda region: (region.start, -region.end))


def is_section(region: Region) -> bool:
    return region.element is None and region.label is not None and region.label.tag in HEADINGS
