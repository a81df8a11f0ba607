"""What an item is about."""

from bisect import bisect_right
from collections.abc import Container, Mapping
from functools import cached_property
from itertools import product

from ikkan.document import css
from ikkan.document.addresses import address, target
from ikkan.document.elements import Element
from ikkan.document.flow import HEADINGS
from ikkan.document.model import Section
from ikkan.document.page import Page
from ikkan.document.site import Site
from ikkan.document.tables import Grid
from ikkan.selection.cells import cell_at
from ikkan.selection.fields import labelled
from ikkan.selection.model import Item, KeyPart, Region
from ikkan.selection.narrowing import LearnedFields
from ikkan.selection.rewriting import rewrite, unreplaced
from ikkan.selection.taking import Piece, attribute, links_in
from ikkan.text.fold import as_typed, without_full_stop
from ikkan.text.traced import Traced

KEY_TAKES = ("target", "address", "name", "text", "cell")

Key = tuple[tuple[str, ...], tuple[str, ...]]
"""Its parts as they are compared, and as they were typed."""


class Keys:
    """One selection's keys on one page."""

    def __init__(
        self,
        parts: tuple[KeyPart, ...],
        page: Page,
        site: Site,
        titled: Container[str],
        learned: LearnedFields | None,
    ) -> None:
        self._parts, self._page, self._site, self._titled = parts, page, site, titled
        self._learned = learned
        self._fields: dict[tuple[str, ...], list[Region]] = {}
        self._addresses: dict[tuple[Section, Element | None], str] = {}
        self._headings: dict[str, tuple[set[Element], list[Element]]] = {}

    def of(self, item: Item, piece: Piece, groups: Mapping[str, Traced]) -> list[Key]:
        """None if a part is lacking; several if `split` or `match` cut a part."""
        choices = [self._values(part, item, piece, groups) for part in self._parts]
        return [(tuple(value for value, _ in key), tuple(typed for _, typed in key)) for key in product(*choices)]

    def _values(self, part: KeyPart, item: Item, piece: Piece, groups: Mapping[str, Traced]) -> list[tuple[str, str]]:
        if part.take == "cell":
            return self._cell(item)
        values = {}
        sources = (
            self._sources(part, item, piece)
            if not part.group
            else [groups[part.group].text]
            if part.group in groups
            else []
        )
        for source in sources:
            text = self._page.flow.traced(source.start, source.end) if isinstance(source, Region) else Traced(source)
            for cut, _ in rewrite(text, part.rewriting)[0]:
                if isinstance(source, Region):
                    values[without_full_stop(cut.text)] = as_typed(self._page.flow.text[slice(*cut.span())])
                else:
                    values[cut.text] = unreplaced(text, cut, part.rewriting) if part.rewriting.replace else cut.text
        return [(value, typed or value) for value, typed in values.items() if value]

    def _cell(self, item: Item) -> list[tuple[str, str]]:
        """Compared by its place, which a translation keeps, and shown by the names of its row and column."""
        cell = cell_at(self._page, item.span[0])
        if cell is None or cell.grid not in self._tables:
            return []
        place = f"table {self._tables[cell.grid]}, row {cell.row + 1}, column {cell.column + 1}"
        return [(place, " / ".join(filter(None, (cell.row_name, cell.header))) or place)]

    @cached_property
    def _tables(self) -> dict[Grid, int]:
        return {grid: number for number, grid in enumerate(self._page.document.tables, 1)}

    def _sources(self, part: KeyPart, item: Item, piece: Piece) -> list[Region | str]:
        page, region = self._page, piece.region
        # An item cut from a section or a page is keyed by its own place.
        is_cut = item.text is not None and (region.element is None or len(region.element) > 0)
        position = item.span[0] if is_cut else region.start
        if part.column:
            row = region.row if region.row is not None else page.flow.around(position, "tr")
            cells = page.document.tables.in_row(row, part.column) if row is not None else []
            return [Region.of(page, cell) for cell in cells[:1]]
        if part.field and piece.member:
            return [member] if (member := next(filter(None, map(piece.member, part.field)), None)) else []
        if part.field:
            return list(self._field(part.field, position))
        if part.heading:
            heading = self._heading_above(part.heading, position)
            return [] if heading is None else [Region.of(page, heading)]
        if part.take == "target":
            link = self._link(region, position)
            return [] if link is None else [target(self._site, page, link.get("href") or "", self._titled)]
        if part.take == "address":
            whole = region.element if region.element is not page.root or not is_cut else None
            if (place := (page.document.section_at(position), whole)) not in self._addresses:
                self._addresses[place] = address(page, position, whole)
            return [self._addresses[place]]
        if part.take == "text":
            return [region]
        value = piece.name if part.take == "name" else attribute(region, (part.take or "@")[1:])
        return [value] if value else []

    def _field(self, names: tuple[str, ...], position: int) -> list[Region]:
        """That field of a learned record; or else the last one up to the item within its section, or the next."""
        page, flow = self._page, self._page.flow
        if self._learned and (spans := [span for name in names for span in self._learned(page, name, position)]):
            return [Region(page, *span) for span in spans]
        if names not in self._fields:
            self._fields[names] = labelled(names, Region.of(page, page.root))
        values, section = self._fields[names], page.document.section_at(position)
        following = bisect_right(values, position, key=lambda value: value.start)
        around = values[max(0, following - 1) : following + 1]
        near = [value for value in around if page.document.section_at(value.start) is section]
        # Of the two, the one in the same paragraph, list item or table as the item belongs to its record.
        holders = {element: depth for depth, element in enumerate(_outwards(flow.element_at(position)))}

        def distance(value: Region) -> int:
            return min(holders.get(element, len(holders)) for element in _outwards(flow.element_at(value.start)))

        return sorted(near, key=distance)[:1]

    def _link(self, region: Region, position: int) -> Element | None:
        """The link around the item, or the first in its element. A cell with none takes the first in its row."""
        around = self._page.flow.around(position, "a")
        links = [around] if around is not None and around.get("href") is not None else links_in(region)
        if not links and region.row is not None and region.element is not None and region.element.tag == "td":
            links = links_in(Region.of(self._page, region.row))
        return links[0] if links else None

    def _heading_above(self, selector: str, position: int) -> Element | None:
        """A heading counts while its section lasts. Any other element, such as `dt`, until the next one."""
        flow = self._page.flow
        if selector not in self._headings:
            found = css.select(selector, self._page.root, xml=self._page.is_xml)
            self._headings[selector] = set(found), [each for each in found if each.tag not in HEADINGS]
        chosen, others = self._headings[selector]
        following = bisect_right(others, position, key=lambda other: flow.span(other)[0])
        candidates = [heading for heading in self._page.document.section_at(position).headings if heading in chosen]
        candidates += others[max(0, following - 1) : following]
        return max(candidates, key=flow.span, default=None)


def _outwards(element: Element) -> list[Element]:
    return [element, *element.iterancestors()]
