"""A page's sections, and the lists, tables and code blocks that each holds itself."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from lxml import etree

from ikkan.discovery.repeats.left_out import GENERATED_CLASSES, is_log_title
from ikkan.document.addresses import anchors
from ikkan.document.elements import Element
from ikkan.document.flow import HEADINGS, level
from ikkan.text.fold import fold

_PARTS = ("ul", "ol", "table", "dt", "pre", "p", "summary")
_CONTAINERS = ("div", "section", "nav", "dl", "aside")
_NUMBERED = re.compile(r"(?:\w+ )?(?:[A-Z]\.)?\d+(?:\.\d+)*[.:)] |\d+(?:\.\d+)+ ")
_SERIAL_ID = re.compile(r"(?:s-)?id[\d.-]+|_\d+")
_COPIED_BY_JAVADOC = etree.XPath("descendant::div/span[@class='descfrm-type-label']/../..")


class Place(NamedTuple):
    """Where some items stand on a page, in terms that a selection can be written from."""

    kind: str
    section: str = ""
    """What `section` calls it. Empty for the whole page."""
    name: str = ""
    """The column's header, the field's label, the headings' tag or the data's path."""
    nth: int = 0
    """Which of the section's lists or code blocks it is, from 1."""
    lead: str = ""
    """CSS for the element that starts each item and names it. For a code block, its first name."""


@dataclass(eq=False)
class Section:
    heading: Element | None = None
    title: str = ""
    name: str = ""
    parent: "Section | None" = None
    is_old: bool = False
    parts: dict[str, list[Element]] = field(default_factory=lambda: defaultdict(list))
    """By tag. Subsections have their own."""


class Outline:
    def __init__(self, root: Element) -> None:
        self.sections = [Section()]
        """In document order. The first is what stands before any heading."""
        self.skipped: set[Element] = set()
        """The elements that a generator wrote."""
        self.generated: list[Element] = []
        """The outermost of them."""
        for copied in _COPIED_BY_JAVADOC(root) if root.find("*/section[@class='details']") is not None else ():
            self.skipped.update(copied.iter())
        for element in root.iter(*HEADINGS, *_PARTS, *_CONTAINERS):
            if element not in self.skipped:
                self._add(element, str(element.tag))
        self._name_sections()

    @property
    def title(self) -> str:
        return self.sections[1].title if len(self.sections) > 1 else ""

    @property
    def current(self) -> list[Section]:
        """Without a changelog that stands within the page."""
        return [section for section in self.sections if not section.is_old]

    def _add(self, element: Element, tag: str) -> None:
        if (classes := element.get("class")) and not GENERATED_CLASSES.isdisjoint(classes.split()):
            self.skipped.update(element.iter())
            self.generated.append(element)
        elif tag in _PARTS:
            self.sections[-1].parts[tag].append(element)
        elif tag in HEADINGS:
            parent = self.sections[-1]
            while parent.parent and parent.heading is not None and level(parent.heading) >= level(element):
                parent = parent.parent
            title = text_of(element)
            is_old = parent.is_old or (len(self.sections) > 1 and is_log_title(title))
            self.sections.append(Section(element, title, parent=parent, is_old=is_old))

    def _name_sections(self) -> None:
        """The section of the page's title is the page."""
        titles = Counter(section.title for section in self.sections)
        outermost = [section for section in self.sections if section.parent is self.sections[0]]
        for section in self.sections:
            if section.heading is not None and outermost != [section]:
                section.name = _name(section, section.heading, titles[section.title] > 1)


def _name(section: Section, heading: Element, is_repeated: bool) -> str:
    """Its text, unless that is repeated or holds a number that shifts. An id that was numbered apart shifts too."""
    if section.title and not is_repeated and not _NUMBERED.match(section.title):
        return section.title
    ids = [name for name in anchors(heading) if not _SERIAL_ID.fullmatch(name)]
    title = _letters(section.title)
    chosen = [name for name in ids if not is_repeated or _letters(name) not in (title, f"s{title}")]
    if not chosen and is_repeated and section.parent and section.parent.name:
        return section.parent.name
    return f"#{(chosen or ids)[0]}" if ids else section.title


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text)).casefold()


def raw_text(element: Element) -> str:
    if not len(element):
        return element.text or ""
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False)


def text_of(element: Element) -> str:
    """Close enough to what a selection takes to find candidates by, and much quicker."""
    return fold(raw_text(element))


def leading(element: Element) -> Element | None:
    """The inline element that an item starts with."""
    while len(element) and not (element.text or "").strip():
        element = element[0]
        if element.tag != "p":
            return element
    return None
