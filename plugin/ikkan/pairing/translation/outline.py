"""A page as it is compared with its translation: plain data, which outlives the page's tree."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote

from ikkan.document.addresses import anchors
from ikkan.document.document import Document
from ikkan.document.elements import Element
from ikkan.document.model import Block
from ikkan.document.page import Page
from ikkan.errors import UnreadableError
from ikkan.findings import Location
from ikkan.selection.code import language
from ikkan.text.fold import fold
from ikkan.text.languages import without_language
from ikkan.text.scripts import breadth, foreign_letters
from ikkan.text.tokens import token_texts
from ikkan.text.traced import Span, Traced

# Latin words, numbers, symbols, and the punctuation that a translation tends to keep.
_MARK = re.compile(r"[a-z][a-z\d_]+|\d+|[\u2190-\u2bff\U0001f000-\U0001faff(?!%]|:$|\.\.\.")
_SAMPLE = 2000
_LEAST_PROSE = 40
_SHOWN_ATTRIBUTES = ("title", "label", "text", "description", "alt")


class Target(NamedTuple):
    """A link or, with no address, any stretch of the page's text."""

    href: str
    span: Span


@dataclass(eq=False)
class Unit:
    """A block, or a `cell`; or what shows no text of its own: a `card`, a `picture`, a `field` of the front matter."""

    kind: str
    text: str
    span: Span
    depth: int = 0
    """How many lists are around it."""
    mentions: list[str] = field(default_factory=list)
    links: list[Target] = field(default_factory=list)
    styles: list[str] = field(default_factory=list)
    cells: list["Unit"] = field(default_factory=list)
    code: Traced | None = None
    language: str = ""
    place: Location | None = None
    """Of a field, which is no part of the page's text."""

    @cached_property
    def size(self) -> float:
        return breadth(self.text)

    @cached_property
    def tokens(self) -> list[str]:
        return token_texts(self.text)

    @cached_property
    def marks(self) -> frozenset[str]:
        """What its translation may well have too."""
        targets = (without_language(unquote(link.href).partition("#")[0]) for link in self.links)
        return frozenset((*_MARK.findall(self.text.lower()), *targets, *self.styles))


@dataclass(eq=False)
class Part:
    """A section without its subsections. The first is the top of the page, and has the page's title."""

    title: str
    level: int
    anchor: str = ""
    units: list[Unit] = field(default_factory=list)
    """With its heading."""

    @cached_property
    def size(self) -> float:
        return sum(unit.size for unit in self.units)

    @cached_property
    def marks(self) -> frozenset[str]:
        """Those of its heading count once more, as a heading's."""
        own = (f"#{mark}" for mark in (*self.units[0].marks, f"#{self.anchor}"))
        return frozenset(own).union(*(unit.marks for unit in self.units))

    @cached_property
    def text(self) -> str:
        return "\n".join(" ".join((unit.text, *(link.href for link in unit.links))) for unit in self.units)


@dataclass(eq=False)
class Outline:
    page: Page
    parts: list[Part]

    @property
    def units(self) -> list[Unit]:
        return [unit for part in self.parts for unit in part.units]

    @cached_property
    def prose(self) -> str:
        return " ".join(unit.text for unit in self.units if unit.kind != "code")

    @cached_property
    def written(self) -> frozenset[str]:
        """The tokens of its source."""
        return frozenset(token_texts(self.page.source.text))

    @cached_property
    def is_latin(self) -> bool:
        return breadth(foreign_letters(sample := self.prose[:_SAMPLE])) <= 0.15 * len(sample)

    def is_copy_of(self, other: "Outline") -> bool:
        """Whether the original stands in for a translation. A page of only names and code has nothing to translate."""
        return len(self.prose) >= _LEAST_PROSE and self.prose == other.prose

    def locate(self, unit: Unit | None, within: Span | Target | None = None) -> Location:
        """A unit, a stretch of its text or one of its links. With no unit, the top of the page."""
        page = self.page
        if unit is None or unit.place:
            return replace(unit.place if unit and unit.place else Location(page.file), page=page.name)
        if isinstance(within, Target):
            return replace(page.locate(*within.span, within.href), compared=within.href)
        if unit.kind in ("card", "picture"):
            return replace(page.extent(page.flow.element_at(unit.span[0])), page=page.name)
        if within is None:
            return page.locate(*unit.span)
        return page.locate(*page.flow.traced(*unit.span).folded().span(*within))


def outline_of(page: Page) -> Outline:
    document = page.document
    units = {block: _unit(document, block) for block in document.blocks}
    _add_inline(document, units)
    for unit in units.values():
        # An example may be set as a paragraph of code.
        if unit.kind == "paragraph" and unit.mentions[:1] == [unit.text]:
            unit.code = document.flow.traced(*unit.span)
    ordered = sorted((*units.values(), *_without_text(document)), key=lambda unit: unit.span[0])
    sections = document.sections[1:]
    # A title may be a heading in one language, and front matter in the other.
    if sections and sections[0].level == 1:
        sections = sections[1:]
    headed = [(section, section.element) for section in sections if section.title and section.element is not None]
    parts = [Part(document.title, 0, units=list(_fields(page)))]
    parts += [Part(section.title, section.level, "".join(anchors(heading)[:1])) for section, heading in headed]
    starts = [document.section_starts[section.index] for section, _ in headed]
    for unit in ordered:
        parts[bisect_right(starts, unit.span[0])].units.append(unit)
    return Outline(page, [part for part in parts if part.units or not part.level])


def _unit(document: Document, block: Block) -> Unit:
    unit = Unit(block.kind, block.text, block.span, sum(1 for _ in block.element.iterancestors("ul", "ol", "dl")))
    if block.kind == "row":
        unit.cells = [Unit("cell", cell.text, cell.span) for cell in document.cells(block)]
    elif block.kind == "code":
        unit.code, unit.language = document.flow.traced(*block.span), language(document.page, block.element)
    return unit


def _add_inline(document: Document, units: dict[Block, Unit]) -> None:
    def holders(block: Block | None, position: int) -> list[Unit]:
        cells = units[block].cells if block else []
        return [units[block], *(cell for cell in cells if cell.span[0] <= position <= cell.span[1])] if block else []

    for mention in document.mentions:
        for unit in holders(mention.block, mention.span[0]) if mention.text else ():
            unit.mentions.append(mention.text)
    for link in document.links:
        for unit in holders(link.block, link.span[0]):
            unit.links.append(Target(link.href, link.span))
    for element in document.page.root.iter("strong", "em", "abbr"):
        if block := document.block_at(document.flow.span(element)[0]):
            units[block].styles.append(f"<{element.tag!s}>{len(units[block].styles)}")


def _without_text(document: Document) -> Iterator[Unit]:
    """A component's title and description are shown to readers, though they are written as attributes."""
    # A picture that leads to a place on its own page is a button.
    for element in document.page.root.xpath(
        ".//img[not(ancestor::a[starts-with(@href, '#')])] | .//*[@data-component]"
    ):
        span = document.flow.span(element)
        href, text = element.get("href") or element.get("src"), _shown(element)
        if (href or text) and not document.block_at(span[0]):
            links = [Target(href, (span[0], span[0]))] if href else []
            yield Unit("picture" if element.tag == "img" else "card", text, (span[0], span[0]), links=links)


def _shown(element: Element) -> str:
    return fold(": ".join(filter(None, map(element.get, _SHOWN_ATTRIBUTES))))


def _fields(page: Page) -> Iterator[Unit]:
    """Those that are prose. The rest, such as a slug or a date, is each language's own."""
    with suppress(UnreadableError):  # the page is shown without it
        for setting in page.front_matter:
            text = fold(setting.value)
            is_sentence = text.count(" ") > 3 or (breadth(text) > 30 and not text.isascii())
            if is_sentence or setting.path[-1] in _SHOWN_ATTRIBUTES:
                yield Unit("field", text, (0, 0), styles=[f"<{key}>" for key in setting.path], place=setting.location)
