"""What a page is made of. Every part is a span of the page's text, and so has a range in its source."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ikkan.document.elements import Element
from ikkan.text.traced import Span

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
    """A heading and what stands under it. The document itself is the section of level 0, which has no heading."""

    level: int = 0
    heading: Block | None = None
    parent: "Section | None" = None
    children: list["Section"] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    """Without its heading. Subsections have their own."""

    @property
    def title(self) -> str:
        return self.heading.text if self.heading else ""

    @property
    def path(self) -> tuple[str, ...]:
        """The titles that lead to it, outermost first and its own last."""
        return (*self.parent.path, self.title) if self.parent else ()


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
