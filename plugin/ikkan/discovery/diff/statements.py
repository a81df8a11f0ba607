"""The unit that an edit changes: a block of prose, a row, or a line of code or data."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from ikkan.document.document import Document
from ikkan.document.elements import Element
from ikkan.document.model import Block, Tab
from ikkan.errors import UnreadableError
from ikkan.findings import Location
from ikkan.text.fold import fold
from ikkan.text.lazy import lazy_pattern
from ikkan.text.tokens import Token, tokens
from ikkan.text.traced import Span
from ikkan.text.words import Tokeniser

if TYPE_CHECKING:
    from ikkan.discovery.diff.files import File

words_of = Tokeniser("bigrams").words

_ASSIGNED = lazy_pattern(r"""(?:- |export |ENV |ARG )?["']?(-{0,2}[^\W\d][\w.\-/\[\]]*)["']? ?(?::=|[:=])""")
_LABELLED = lazy_pattern(r"(.{1,60}?) ?(?::(?: |$)|[(=]|\[(?!\w*\]\.)| [-–—] |$)")


class Address(NamedTuple):
    """A link's target, a picture's source, or the full name of what a mention abbreviates."""

    label: str
    href: str
    element: Element

    @property
    def is_name(self) -> bool:
        return self.element.tag == "code"


class Statement:
    """`kind` is its block's, or else `line` in a data file, `field` in front matter, or `link` for one with no text."""

    def __init__(self, file: "File", kind: str, text: str, span: Span, block: Block | None = None) -> None:
        self.file = file
        self.kind = kind
        self.text = text
        self.span = span
        self.block = block
        self.index = 0
        self.addresses: tuple[Address, ...] = ()
        self.location: Location | None = None
        """Only for a field, which is no part of the page's text."""

    def __repr__(self) -> str:
        return f"Statement({self.file.name}, {self.text!r})"

    @property
    def content(self) -> tuple[str, ...]:
        """Equal for two statements that a reader can't tell apart."""
        return (self.text, *(address.href for address in self.addresses)) if self.addresses else (self.text,)

    @property
    def is_code(self) -> bool:
        return self.kind in ("code", "line")

    @property
    def is_title(self) -> bool:
        """Whether it may be what its page is called."""
        if self.kind == "field":
            return self.key == "title"
        return self.kind == "heading" and self.block is not None and self.block.section.index == 1

    @cached_property
    def tokens(self) -> list[Token]:
        return tokens(self.text)

    @cached_property
    def texts(self) -> list[str]:
        """Of its tokens."""
        return [token.text for token in self.tokens]

    @cached_property
    def words(self) -> list[str]:
        return words_of(self.text)

    @property
    def wording(self) -> tuple[str, ...]:
        """Equal whatever the punctuation, or a prompt before a line of code."""
        return tuple(self.texts)

    @property
    def section(self) -> int:
        """Its section's place among the page's."""
        return self.block.section.index if self.block else 0

    @property
    def headings(self) -> tuple[str, ...]:
        """The titles above it, outermost first; a heading's own is last."""
        return self.file.paths[self.block.section.index] if self.block else ()

    @property
    def tab(self) -> Tab | None:
        return self.file.page.document.tab(self.block) if self.block else None

    @cached_property
    def cells(self) -> list[str]:
        is_row = self.block is not None and self.kind == "row"
        return [cell.text for cell in self.file.page.document.cells(self.block)] if self.block and is_row else []

    @cached_property
    def key(self) -> str:
        """What it describes or sets: a row's name, the name before a colon, or a short text whole."""
        if self.is_code:
            return found[1] if (found := _ASSIGNED.match(self.text)) else ""
        return found[1] if (found := _LABELLED.match(self.opening)) else ""

    @cached_property
    def opening(self) -> str:
        """Its text or, for a row, that of the cell that names it."""
        if self.cells and self.block and self.block.group is not None:
            return "".join(self.cells[self.file.naming_column(self.block.group) :][:1])
        return self.text

    def is_set_as_code(self, token: str) -> bool:
        mentions = self.file.mentions.get(self.block, ()) if self.block else ()
        return self.is_code or any(token in mention for mention in mentions)

    def neighbours(self, reach: int) -> list["Statement"]:
        """Those on both sides of it."""
        statements, index = self.file.statements, self.index
        return [*statements[max(0, index - reach) : index], *statements[index + 1 : index + 1 + reach]]


def page_statements(file: "File", document: Document) -> Iterator[Statement]:
    with suppress(UnreadableError):  # generators show the page all the same
        for setting in document.page.front_matter:
            statement = Statement(file, "field", fold(setting.value), (0, 0))
            statement.key, statement.location = ".".join(setting.path), setting.location
            yield statement
    addresses = _addresses(document)
    for address in addresses.pop(None, ()):
        statement = Statement(file, "link", address.label, document.flow.span(address.element))
        statement.addresses = (address,)
        yield statement
    for block in document.blocks:
        if block.kind == "code":
            yield from (Statement(file, "code", line.text, line.span, block) for line in document.lines(block))
        else:
            statement = Statement(file, block.kind, block.text, block.span, block)
            statement.addresses = tuple(addresses.get(block, ()))
            yield statement


def _addresses(document: Document) -> dict[Block | None, list[Address]]:
    found: dict[Block | None, list[Address]] = {}
    for link in document.links:
        found.setdefault(link.block, []).append(Address(link.label, link.href, link.element))
    for mention in document.page.root.iterfind(".//code[@title]"):  # a reference that shows the end of a name
        address = Address(document.flow.folded(mention), mention.get("title", ""), mention)
        found.setdefault(document.block_at(document.flow.span(mention)[0]), []).append(address)
    for picture in document.page.root.iter("img"):
        block = document.block_at(document.flow.span(picture)[0])
        found.setdefault(block, []).append(Address(picture.get("alt", ""), picture.get("src", ""), picture))
    return found
