"""A page's values that are each about something: a column beside a column of names, a field under each heading."""

import re
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from ikkan.discovery.repeats.examples import Example
from ikkan.discovery.repeats.lists import Column, name_in
from ikkan.discovery.repeats.searched import Place, Searched, by_place
from ikkan.discovery.weights import Suggest
from ikkan.text.fold import fold

STATED_DEFAULT = r"(?:[Dd]efault(?: value)?(?:s to| is|:)|(?:既定|デフォルト)値?[は:]) ?([^\s)で。]+)"
LEADING_NAME = r"^[\w.-]+"

_STATED_DEFAULT = re.compile(STATED_DEFAULT)
_LABELLED = re.compile(r"([^\W\d_][\w ]{0,24}): (\S+(?: \S+){0,3})")
_DECORATION = re.compile(r""" ?\(.*\)|[,'"`]|[.。]$""")
_NAME = re.compile(r"\S+(?: \S+){0,3}")

_Found = tuple[Place, tuple[str, str]]


class Keyed(NamedTuple):
    place: Place
    """Its `lead` is the header of the keys' column, or the tag of their headings. Without one, each names its own."""
    values: dict[str, str]
    """A long one is only a checksum, after a NUL."""


def keyed_values(page: Searched, tables: list[list[Column]]) -> Iterator[Keyed]:
    for place, pairs in by_place(chain(_in_tables(tables), _in_fields(page), _in_text(page))):
        yield from _keyed(place, pairs)


def example_values(examples: Iterable[Example]) -> Iterator[Keyed]:
    for place, values in examples:
        yield from _keyed(place, values.items())


def _keyed(place: Place, pairs: Iterable[tuple[str, str]]) -> Iterator[Keyed]:
    values = {name_in(name): _plain(value) for name, value in pairs if name and value}
    if len(values) >= Suggest.LEAST_ITEMS:
        yield Keyed(place, values)


def _plain(value: str) -> str:
    text = _DECORATION.sub("", value).casefold()
    return text if len(text) <= Suggest.LONGEST_VALUE else f"\0{zlib.crc32(text.encode('utf-8', 'replace'))}"


def _in_tables(tables: list[list[Column]]) -> Iterator[_Found]:
    for columns in tables:
        key, names = next(filter(_names_rows, columns), (None, []))
        for place, cells in columns if key else ():
            if key and place != key and not place.name.isdecimal():
                place = place._replace(lead=key.name)
                yield from ((place, (name.text, cell.text)) for name, cell in zip(names, cells, strict=True))


def _names_rows(column: Column) -> bool:
    place, cells = column
    names = {
        name for cell in cells if _NAME.fullmatch(name := name_in(cell.text)) and not name.replace(",", "").isdecimal()
    }
    return len(names) >= Suggest.NEARLY_ALL * len(cells) and not place.name.isdecimal()


def _in_fields(page: Searched) -> Iterator[_Found]:
    for label in page.document.labels:
        if len(label.values) == 1 and 0 < len(label.text) <= Suggest.LONGEST_NAME:
            section = page.document.section_at((span := label.values[0].span)[0])
            if page.names[section]:
                value = fold(page.flow.text[slice(*span)])
                yield Place("field", name=label.text, lead=f"h{section.level}"), (section.title, value)


def _in_text(page: Searched) -> Iterator[_Found]:
    """A line such as `Type: int`, or a default in a sentence."""
    for block in page.of_kind("paragraph", "item"):
        if default := _STATED_DEFAULT.search(block.text):
            kind, label, value = "default", "Default", default[1]
        elif line := _LABELLED.fullmatch(block.text):
            kind, label, value = "line", line[1], line[2]
        else:
            continue
        if block.kind == "item" and default and default.start() and (name := re.match(LEADING_NAME, block.text)):
            yield Place(kind, name=label), (name[0], value)
        elif page.names[block.section]:
            yield Place(kind, name=label, lead=f"h{block.section.level}"), (block.section.title, value)
