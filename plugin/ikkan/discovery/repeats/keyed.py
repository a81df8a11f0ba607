"""A page's short values that are each about something: a column beside a column of names, a field under headings."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from ikkan.discovery.repeats.examples import CodeBlock, example_values
from ikkan.discovery.repeats.item_sets import LEAST_ITEMS, Column, name_in
from ikkan.discovery.repeats.outline import Outline, Place, Section, leading, raw_text, text_of
from ikkan.document.elements import Element
from ikkan.text.fold import fold

_LONGEST_VALUE = 40
_MOST_FIELDS = 8
_BOLD = ("strong", "b")
_LABELLED = re.compile(r"([^\W\d_][\w ]{0,24}): ?(\S.*)")
_DEFAULT = r"(?:[Dd]efault(?:s to| is|:)|(?:既定|デフォルト)値?[は:]) ?"
"""What introduces a default within a sentence."""
STATED_DEFAULT = rf"{_DEFAULT}([^\s)で。]+)"
LEADING_NAME = r"^[\w.-]+"
_STATED_DEFAULT = re.compile(STATED_DEFAULT)
_BEFORE_A_DEFAULT = re.compile(f"{_DEFAULT}$")
_DECORATION = re.compile(r""" ?\(.*\)|[,'"`]|[.。]$""")
_NAME = re.compile(r"[^\d\s]\S*(?: \S+){0,3}")


class Keyed(NamedTuple):
    place: Place
    key: str
    """The header of the key's column, or the tag of its headings. Empty where an item starts with its key."""
    values: dict[str, str]


def keyed_values(outline: Outline, tables: list[list[Column]], blocks: list[CodeBlock]) -> list[Keyed]:
    found: dict[tuple[Place, str], dict[str, str]] = defaultdict(dict)
    for place, key, name, value in (*_in_tables(tables), *_in_fields(outline), *_in_lists(outline), *_in_code(blocks)):
        if name and value:
            found[place, key][name_in(name)] = _DECORATION.sub("", value).casefold()
    return [
        Keyed(place, key, values)
        for (place, key), values in found.items()
        if len(values) >= LEAST_ITEMS and 4 * sum(len(v) > _LONGEST_VALUE for v in values.values()) <= len(values)
    ]


def _in_tables(tables: list[list[Column]]) -> Iterator[tuple[Place, str, str, str]]:
    """All of a page's tables with the same two headers count as one."""
    for columns in tables:
        key = max(columns, key=_names_rows)
        if not _names_rows(key) or key.place.name.isdecimal():
            continue
        for column in columns:
            if column is not key and not column.place.name.isdecimal():
                place = Place("column", name=column.place.name)
                yield from ((place, key.place.name, *row) for row in zip(key.texts, column.texts, strict=True))


def _names_rows(column: Column) -> bool:
    names = {text for text in column.texts if _NAME.fullmatch(name_in(text))}
    return len(names) >= 0.8 * len(column.texts)


def _in_fields(outline: Outline) -> Iterator[tuple[Place, str, str, str]]:
    for section in outline.current:
        if section.heading is not None and section.name:
            for place, value in _fields(section):
                yield place, str(section.heading.tag), section.title, value


def _in_lists(outline: Outline) -> Iterator[tuple[Place, str, str, str]]:
    """Items that start with a name in code, and go on to give its default."""
    for each in (each for section in outline.current for each in section.parts["ul"] if len(each) >= LEAST_ITEMS):
        for item in each if (lead := leading(each[0])) is not None and lead.tag == "code" else ():
            if (found := _STATED_DEFAULT.search(text := text_of(item))) and (name := re.match(LEADING_NAME, text)):
                yield Place("sentence", name="Default", lead="li"), "", name[0], found[1]


def _in_code(blocks: list[CodeBlock]) -> Iterator[tuple[Place, str, str, str]]:
    return ((place, "", *setting) for place, values in example_values(blocks) for setting in values.items())


def _fields(section: Section) -> Iterator[tuple[Place, str]]:
    pairs = [(term, term.getnext()) for term in section.parts["dt"] if len(term) < 2]
    rows = (row for table in section.parts["table"][:2] for row in islice(table.iter("tr"), _MOST_FIELDS))
    pairs += [(row[0], row[1]) for row in rows if len(row) == 2]
    for label, value in pairs:
        if value is not None and value.tag in ("dd", "td") and len(value) < 4:
            yield Place("field", name=text_of(label).rstrip(": ")), text_of(value)
    items = (item for each in section.parts["ul"] if len(each) <= _MOST_FIELDS for item in each.iterchildren("li"))
    for block in (*section.parts["p"][:_MOST_FIELDS], *items):
        start = (block.text or "").strip()[:28]
        if not start and len(block) and block[0].tag in _BOLD:
            yield from _bold_labels(block)
        elif (":" in start or "：" in start) and (found := _LABELLED.fullmatch(text_of(block))):
            yield Place("line", name=found[1].strip(), lead=str(block.tag)), found[2]
        elif len(block) and block[-1].tag == "code" and _BEFORE_A_DEFAULT.search(_before_the_last(block)):
            yield Place("sentence", name="Default", lead=str(block.tag)), text_of(block[-1])


def _before_the_last(block: Element) -> str:
    return ((block[-2].tail if len(block) > 1 else block.text) or "")[-20:]


def _bold_labels(block: Element) -> Iterator[tuple[Place, str]]:
    for label in block.iterchildren(*_BOLD):
        value = takewhile(lambda each: each.tag not in (*_BOLD, "br"), label.itersiblings("*"))
        text = "".join(raw_text(each) + (each.tail or "") for each in (label, *value))
        if found := _LABELLED.fullmatch(fold(text).rstrip(",;| ")):
            yield Place("field", name=found[1].strip()), found[2]
