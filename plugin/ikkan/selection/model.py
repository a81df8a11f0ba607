"""A selection as the settings state it, and the items that it yields."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ikkan.document.elements import Element
from ikkan.document.page import Page
from ikkan.findings import Location
from ikkan.text.fold import as_typed
from ikkan.text.globs import Glob
from ikkan.text.patterns import Pattern
from ikkan.text.traced import Span, Traced


class Rewriting(NamedTuple):
    """The steps on text, which a selection and a key each have their own of."""

    replace: tuple[tuple[Pattern, str], ...] = ()
    split: Pattern | None = None
    match: Pattern | None = None
    values: tuple[str, ...] = ()
    """Kinds of value."""


NO_REWRITING = Rewriting()


class KeyPart(NamedTuple):
    """Exactly one of `column`, `field`, `heading`, `group` and `take` is set."""

    column: tuple[str, ...] = ()
    field: tuple[str, ...] = ()
    heading: str | None = None
    group: str | None = None
    take: str | None = None
    rewriting: Rewriting = NO_REWRITING


class RowTest(NamedTuple):
    column: tuple[str, ...]
    match: Pattern


@dataclass(frozen=True)
class Selection:
    page: tuple[Glob, ...] = ()
    file: tuple[Glob, ...] = ()
    url: tuple[str, ...] = ()
    command: tuple[str, ...] = ()
    exclude: tuple[Glob, ...] = ()
    head: bool = False
    section: tuple[str, ...] = ()
    tab: tuple[str, ...] = ()
    column: tuple[str, ...] = ()
    field: tuple[str, ...] = ()
    where: tuple[RowTest, ...] = ()
    select: str | None = None
    xpath: str | None = None
    nth: int | None = None
    path: tuple[tuple[str, ...], ...] = ()
    """Each path's parts. A quoted part keeps its opening quote, which tells a key `*` from the wildcard."""
    take: str = "text"
    rewriting: Rewriting = NO_REWRITING
    count: bool = False
    key: tuple[KeyPart, ...] = ()
    ignore_case: bool = False
    places: Mapping[str, Location] = dataclasses.field(default_factory=dict)
    """Where each step stands in the settings."""


class Region(NamedTuple):
    """What a narrowing step leaves: an element, or a stretch of the page such as a section."""

    page: Page
    start: int
    end: int
    element: Element | None = None
    label: Element | None = None
    """The heading, header or label that it was found by."""
    row: Element | None = None
    """For a cell, the row that it was found in: a cell that spans rows is found in each."""
    value: str | None = None
    """What an XPath gave, if that was a string and no element."""

    @classmethod
    def of(cls, page: Page, element: Element, label: Element | None = None, row: Element | None = None) -> "Region":
        return cls(page, *page.flow.span(element), element, label, row)

    @classmethod
    def nothing_at(cls, page: Page, label: Element) -> "Region":
        """Shows that a column or a field exists, though it holds nothing."""
        end = page.flow.span(label)[1]
        return cls(page, end, end, label=label)

    def find(self, *tags: str) -> list[Element]:
        """The elements in it with these tags, its own included."""
        if self.element is not None:
            return list(self.element.iter(*tags))
        return [element for element in self.page.flow.within(self.start, self.end) if element.tag in tags]

    def text(self) -> Traced:
        return self.page.flow.traced(self.start, self.end)

    def emoji(self) -> str:
        """Those that the site draws as images. They stand for an element with no text, such as a tick in a table."""
        images = [image for image in self.find("img") if "moji" in (image.get("class") or "")]
        return "".join(image.get("alt") or "" for image in images)


@dataclass(eq=False)
class Item:
    """One string that a selection yields."""

    value: str
    """As it is compared."""
    region: Region
    text: Traced | None = None
    """Its way back to the page's text, unless it was made up: a link's target, a count."""
    made_up: str | None = None
    """How to quote it, if that isn't by the page's text."""
    key: tuple[str, ...] = ()
    typed_key: tuple[str, ...] = dataclasses.field(default=(), repr=False)
    unreplaced: str = dataclasses.field(default="", repr=False)

    @property
    def page(self) -> Page:
        return self.region.page

    @cached_property
    def span(self) -> Span:
        return self.text.span() if self.text else (self.region.start, self.region.end)

    @cached_property
    def typed(self) -> str:
        """As its author typed it."""
        return self.made_up or as_typed(self.page.flow.text[slice(*self.span)]) or self.value

    @property
    def shown(self) -> str:
        """As a message quotes it: as the page has it, whatever `replace` took away."""
        return self.unreplaced or self.typed

    @cached_property
    def location(self) -> Location:
        location = self.page.locate(*self.span, self.shown if self.made_up else "")
        return dataclasses.replace(location, compared=self.value) if self.made_up else location

    @property
    def occurrence(self) -> tuple[object, ...]:
        """Equal for the same text, reached through elements that overlap."""
        return self.page.name, self.span, self.value, self.key
