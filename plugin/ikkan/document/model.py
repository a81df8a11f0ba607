"""What a page is made of. Every part is a span of the page's text, and so has a range in its source."""

from bisect import bisect_left
from dataclasses import dataclass
from itertools import takewhile
from typing import TYPE_CHECKING, Literal, NamedTuple

from ikkan.document.elements import Element
from ikkan.findings import Location
from ikkan.text.traced import Span

if TYPE_CHECKING:
    from ikkan.document.page import Page

_FOOTNOTES = frozenset(("footnote", "footnotes"))

BlockKind = Literal["heading", "paragraph", "item", "term", "row", "code", "label"]


class Piece(NamedTuple):
    """A row's cell, or a line of code."""

    text: str
    """Folded."""
    span: Span


class Tab(NamedTuple):
    """One of several ways to show one example."""

    group: Element
    """The same for all the tabs of the example."""
    label: str


@dataclass(eq=False, slots=True)
class Block:
    """Text that a reader sees as one: no block holds another.

    An `item` is the first text of a list's item, and what follows it there is paragraphs. A `label` names a tab,
    a box or a figure.
    """

    kind: BlockKind
    text: str
    """Folded. A row's cells, and a code block's lines, are joined by spaces."""
    span: Span
    element: Element
    """The innermost block element around the text; for a row, its `tr`."""
    section: "Section"
    index: int
    """Its place among the document's blocks."""
    group: Element | None = None
    """The list or table of an item, term or row."""


@dataclass(eq=False, slots=True)
class Section:
    """A heading and what stands under it. The document itself is the section of level 0, which has no heading.

    It reaches its blocks and children through the page: a cycle of references would keep a released page's tree alive.
    """

    page: "Page"
    index: int
    """Its place among the document's sections."""
    level: int = 0
    element: Element | None = None
    """Its heading's."""
    title: str = ""
    """Folded."""
    parent: "Section | None" = None

    @property
    def heading(self) -> Block | None:
        """None also for a heading with no text."""
        document = self.page.document
        return document.block_at(document.section_starts[self.index]) if self.title else None

    @property
    def blocks(self) -> list[Block]:
        """Without its heading. Subsections have their own."""
        blocks = self.page.document.blocks
        first, stop = (bisect_left(blocks, self.index + n, key=lambda block: block.section.index) for n in (0, 1))
        return [block for block in blocks[first:stop] if block.kind != "heading"]

    @property
    def descendants(self) -> list["Section"]:
        sections = self.page.document.sections
        following = map(sections.__getitem__, range(self.index + 1, len(sections)))
        return list(takewhile(lambda section: section.level > self.level, following))

    @property
    def children(self) -> list["Section"]:
        return [each for each in self.descendants if each.parent and each.parent.index == self.index]

    @property
    def headings(self) -> tuple[Element, ...]:
        """Those that lead to it, outermost first and its own last."""
        return (*self.parent.headings, self.element) if self.parent and self.element is not None else ()

    @property
    def path(self) -> tuple[str, ...]:
        """The titles of its `headings`."""
        return (*self.parent.path, self.title) if self.parent else ()

    @property
    def typed_path(self) -> tuple[str, ...]:
        return tuple(map(self.page.flow.typed, self.headings))

    @property
    def span(self) -> Span:
        """What follows its heading, up to the next of the same or a higher level."""
        flow, starts = self.page.flow, self.page.document.section_starts
        if self.element is None:
            return flow.span(flow.root)
        start, following = flow.span(self.element)[1] + 1, self.index + len(self.descendants) + 1
        # Footnotes are gathered at the end, and are no part of the section that happens to come last.
        last = next(flow.root.iterchildren("*", reversed=True), flow.root)
        has_footnotes = self.level > 1 and not _FOOTNOTES.isdisjoint((last.get("class") or "").split())
        end = flow.span(last)[0] - 1 if has_footnotes else flow.span(flow.root)[1]
        return start, max(start, starts[following] - 1 if following < len(starts) else end)


class Link(NamedTuple):
    label: str
    """Folded. Empty for a link around an image."""
    href: str
    """As the page has it. `addresses.target` says where it leads."""
    span: Span
    element: Element
    block: Block | None
    """None if no text stands with it."""


class Mention(NamedTuple):
    """A name that running text sets as code."""

    text: str
    span: Span
    block: Block


class Setting(NamedTuple):
    """A field of a page's front matter."""

    path: tuple[str, ...]
    """The keys that lead to it. An item of a list has its index, from 0."""
    value: str
    """As typed."""
    location: Location
