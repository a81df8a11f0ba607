"""The one model of a page, whatever format it was written in."""

from bisect import bisect_right
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from ikkan.document.blocks import read_blocks
from ikkan.document.elements import Element
from ikkan.document.flow import level
from ikkan.document.labels import Label, Value, read_labels
from ikkan.document.model import Block, Link, Mention, Piece, Section, Tab
from ikkan.document.records.model import Field, Record, Tree
from ikkan.document.tables import Tables
from ikkan.errors import UnreadableError
from ikkan.findings import Location
from ikkan.text.fold import CLOSE, EDGE, LINE, OPEN, as_typed, fold
from ikkan.text.lazy import lazy_pattern

if TYPE_CHECKING:
    from ikkan.document.page import Page

_CODE_LINE = lazy_pattern(f"[^\\s{OPEN}{CLOSE}][^{EDGE}{LINE}]*")

Part = Block | Piece | Link | Mention | Record | Field | Value


class Document:
    """Get it as `page.document`. Everything is worked out when first asked for."""

    def __init__(self, page: "Page") -> None:
        self.page = page
        self.flow = page.flow
        self.tables = Tables(self.flow)

    @cached_property
    def sections(self) -> list[Section]:
        """In document order, after the root. They need only the headings, so they cost far less than the blocks."""
        sections = [Section(self.page, 0)]
        for heading in self.flow.headings:
            parent, depth = sections[-1], level(heading)
            while parent.parent and parent.level >= depth:
                parent = parent.parent
            sections.append(Section(self.page, len(sections), depth, heading, self.flow.folded(heading), parent))
        return sections

    @cached_property
    def title(self) -> str:
        """Folded: the `title` of the front matter, or else the first heading of level 1. Empty if there is neither."""
        with suppress(UnreadableError):  # generators take the heading then, too
            for setting in self.page.front_matter:
                if setting.path == ("title",) and setting.value.strip():
                    return fold(setting.value)
        return next((self.flow.folded(heading) for heading in self.flow.headings if heading.tag == "h1"), "")

    @cached_property
    def section_starts(self) -> list[int]:
        return [0, *(self.flow.span(heading)[0] for heading in self.flow.headings)]

    def section_at(self, position: int) -> Section:
        """The innermost around a position in the page's text. A heading is in its own."""
        return self.sections[bisect_right(self.section_starts, position) - 1]

    @cached_property
    def blocks(self) -> list[Block]:
        return read_blocks(self.flow, self.section_at)

    @cached_property
    def labels(self) -> list[Label]:
        """Every labelled value, in document order: what the `field` of a selection chooses from."""
        return read_labels(self.flow, self.tables, self.page.root.iter)

    @cached_property
    def trees(self) -> list[Tree]:
        """The records of each table, list and run of sections, in document order. They are plain data."""
        from ikkan.document.records.reading import read_trees  # few constraints need it

        return [] if self.page.is_xml else read_trees(self)

    @property
    def records(self) -> list[Record]:
        """Those of all the trees, each followed by the records that it holds."""
        return [record for tree in self.trees for _, record in tree.walk()]

    @property
    def root(self) -> Section:
        return self.sections[0]

    def location(self, part: Part) -> Location:
        """Where a part was written, from its first character to its last."""
        return self.page.locate(*part.span, part.href if isinstance(part, Link) else "")

    def typed(self, part: Part) -> str:
        """Its text as the author typed it, for a message."""
        return as_typed(self.flow.text[part.span[0] : part.span[1]])

    def block_at(self, position: int) -> Block | None:
        """The block around a position in the page's text."""
        index = bisect_right(self._block_starts, position) - 1
        return self.blocks[index] if index >= 0 and position <= self.blocks[index].span[1] else None

    @cached_property
    def _block_starts(self) -> list[int]:
        return [block.span[0] for block in self.blocks]

    def cells(self, row: Block) -> list[Piece]:
        """As they are written, empty ones too. A table's grid resolves their spans."""
        spans = (self.flow.span(cell) for cell in row.element.iterchildren("td", "th"))
        return [Piece(fold(self.flow.text[start:end]), (start, end)) for start, end in spans]

    def lines(self, code: Block) -> list[Piece]:
        """Without the blank ones, and without their indentation."""
        return [Piece(fold(line[0]), line.span()) for line in _CODE_LINE.finditer(self.flow.text, *code.span)]

    def tab(self, block: Block) -> Tab | None:
        """The innermost tab that shows a block."""
        return next(filter(None, map(self.tabs.get, block.element.iterancestors("div"))), None) if self.tabs else None

    @cached_property
    def links(self) -> list[Link]:
        found = ((element, self.flow.span(element)) for element in self.page.root.iter("a") if element.get("href"))
        return [
            Link(self.flow.folded(element), element.get("href", ""), span, element, self.block_at(span[0]))
            for element, span in found
        ]

    @cached_property
    def mentions(self) -> list[Mention]:
        found = ((element, self.flow.span(element)) for element in self.page.root.iter("code", "tt"))
        return [
            Mention(self.flow.folded(element), span, block)
            for element, span in found
            if (block := self.block_at(span[0])) and block.kind != "code"
        ]

    @cached_property
    def tabs(self) -> dict[Element, Tab]:
        """By their panels. Readers mark tabs up as Material for MkDocs does, in either of its styles."""
        tabs: dict[Element, Tab] = {}
        for group in self.page.root.xpath(".//div[contains(@class, 'tabbed-set')]"):
            labels = group.xpath("label | div[@class='tabbed-labels']/label")
            panels = group.xpath("div/div[@class='tabbed-block']") or group.xpath("div[@class='tabbed-content']")
            tabs |= {panel: Tab(group, self.flow.folded(label)) for panel, label in zip(panels, labels, strict=False)}
        return tabs
