"""The part of a document in which repeats are sought, and the places in it that a selection can name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

from ikkan.discovery.repeats.left_out import GENERATED_CLASSES, is_log_title
from ikkan.document.addresses import anchors
from ikkan.document.document import Document
from ikkan.document.elements import Element
from ikkan.document.model import Block, BlockKind, Section

_NUMBERED = re.compile(r"(?:\w+ )?(?:[A-Z]\.)?\d+(?:\.\d+)*[.:)] |\d+(?:\.\d+)+ ")
_SERIAL_ID = re.compile(r"(?:s-)?id[\d.-]+|_\d+")

Member = TypeVar("Member")


class Place(NamedTuple):
    """Where some items stand on a page, in terms that a selection can be written from."""

    kind: str
    section: str = ""
    """What `section` calls it. Empty for the whole page."""
    name: str = ""
    """The column's header, the field's label, the elements' tag or the data's path."""
    nth: int = 0
    """Which of the section's lists or code blocks it is, from 1."""
    lead: str = ""
    """CSS for the element that starts each item and names it, or the word that the items follow."""


class Searched:
    """Without a changelog that stands within the page, and without what a generator derives from other text."""

    def __init__(self, document: Document) -> None:
        self.document, self.flow = document, document.flow
        old: set[Section] = set()
        for section in document.sections[2:]:
            if section.parent in old or is_log_title(section.title):
                old.add(section)
        derived = {element for holder in _derived(document.page.root) for element in holder.iter()}
        self.blocks = [block for block in document.blocks if block.section not in old and block.element not in derived]

    @property
    def title(self) -> str:
        return next((section.title for section in self.document.sections[1:2]), "")

    def of_kind(self, *kinds: BlockKind) -> list[Block]:
        return [block for block in self.blocks if block.kind in kinds]

    @cached_property
    def names(self) -> dict[Section, str]:
        """What `section` calls each. The section of the page's title is the page, and has no name."""
        root, *sections = self.document.sections
        titles, outermost = Counter(section.title for section in sections), root.children
        names = {root: ""}
        for section in sections:
            above = names[section.parent or root]
            names[section] = "" if outermost == [section] else _name(section, titles[section.title] > 1, above)
        return names


def by_place(found: Iterable[tuple[Place, Member]]) -> Iterator[tuple[Place, Sequence[Member]]]:
    """What each place has; and, where several sections have such a place, what the whole page has."""
    own, whole = (defaultdict[Place, list[Member]](list) for _ in range(2))
    for place, member in found:
        own[place].append(member)
        whole[place._replace(section="", nth=0)].append(member)
    for place, members in own.items():
        page = place._replace(section="", nth=0)
        if len(members) < len(whole[page]):
            yield from [(place, members)] if place != page else []
        elif place.kind != "column" or place.name.isdecimal():
            yield place, whole.pop(page)
    yield from ((place, members) for place, members in whole.items() if not place.name.isdecimal())


def _derived(root: Element) -> Iterator[Element]:
    holders = root.iter("div", "section", "nav", "dl", "aside", "table", "ul")
    yield from (each for each in holders if not GENERATED_CLASSES.isdisjoint((each.get("class") or "").split()))
    if root.find("*/section[@class='details']") is not None:  # Javadoc copies the description of an inherited method
        yield from root.xpath("descendant::div/span[@class='descfrm-type-label']/../..")


def _name(section: Section, is_repeated: bool, above: str) -> str:
    """Its text, unless that is repeated or holds a number that shifts. An id that was numbered apart shifts too."""
    if section.element is None or (section.title and not is_repeated and not _NUMBERED.match(section.title)):
        return section.title
    ids = [name for name in anchors(section.element) if not _SERIAL_ID.fullmatch(name)]
    title = _letters(section.title)
    chosen = [name for name in ids if not is_repeated or _letters(name) not in (title, f"s{title}")]
    if not chosen and is_repeated and above:
        return above
    return f"#{(chosen or ids)[0]}" if ids else section.title


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text)).casefold()
