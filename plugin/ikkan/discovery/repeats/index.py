"""All that suggestions need to know of a page without opening it again. It is plain data, and small."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from ikkan.discovery.repeats.data_files import defined_names
from ikkan.discovery.repeats.enumerations import enumerations
from ikkan.discovery.repeats.examples import code_blocks, example_keys, listed_commands, listed_flags
from ikkan.discovery.repeats.item_sets import (
    LEAST_ITEMS,
    Group,
    bare,
    groups,
    informal_terms,
    name_in,
    roster,
    sublists,
    tables,
)
from ikkan.discovery.repeats.keyed import Keyed, keyed_values
from ikkan.discovery.repeats.listings import Listing, listings
from ikkan.discovery.repeats.mentions import Mentions, definitions, mentions
from ikkan.discovery.repeats.outline import Outline, Place
from ikkan.discovery.repeats.passages import Passages, passages
from ikkan.document.page import Page
from ikkan.document.source import Source
from ikkan.document.words import hashes
from ikkan.inclusion.elements import Elements
from ikkan.readers.files import TextPage
from ikkan.text.words import Tokeniser

_PLAIN_WORD = re.compile(r"[A-Za-z][a-z]*")
_FORMS = ("list", "sublist", "column", "terms", "headings")
_LEAST_FORMS = 4
_RARE_NUMBER = re.compile(r"(?!19|20)\d{4,5}(?<!00)|\d{4}-\d\d-\d\d")
"""Such as a port, or a date."""
_CODES = re.compile(r"(?i)\b(?:exit|return|error|status) (?:code|status)|^ (?:code|status)$|終了(?:コード|ステータス)")
_NO_NAME = re.compile(r"(?i)[\W\d_]*|.|yes|no|true|false|none|n/a")

_Named = tuple[Group, dict[str, str]]  # with its items by name


class ItemSet(NamedTuple):
    place: Place
    rows: int
    """Its items, repeats included."""
    telling: float
    """From 0 to 1: how unlikely its items are to meet by chance."""
    length: float
    """Its items' mean length."""


@dataclass(frozen=True, slots=True)
class PageIndex:
    title: str
    sections: tuple[str, ...]
    """What `section` calls each."""
    sets: list[ItemSet]
    items: Elements
    """The hashes of each set's names."""
    keyed: list[Keyed]
    listings: list[Listing]
    mentions: Mentions
    definitions: dict[tuple[str, str], frozenset[str]]
    passages: Passages


def index_page(page: Page, tokeniser: Tokeniser) -> PageIndex:
    outline = Outline(page.root)
    page_tables, blocks = tables(page, outline), code_blocks(outline)
    found = [*groups(outline, page_tables), *enumerations(outline)]
    headings = [(str(each.heading.tag), each.title) for each in outline.current if each.heading is not None]
    return PageIndex(
        outline.title,
        tuple(section.name for section in outline.sections),
        *_item_sets(
            [
                *found,
                *chain.from_iterable(map(bare, found)),
                *roster(outline),
                *sublists(outline),
                *informal_terms(outline),
                *example_keys(blocks),
                *listed_flags(blocks),
                *listed_commands(blocks),
            ]
        ),
        keyed_values(outline, page_tables, blocks),
        list(listings(found)),
        mentions(page, outline),
        definitions(found, headings),
        passages(page, outline, tokeniser),
    )


def index_data_file(page: Page, tokeniser: Tokeniser) -> PageIndex:
    """Only the names that it defines: the rest of it is no documentation."""
    sets, items = _item_sets(list(defined_names(page)))
    return replace(index_page(TextPage(Source(page.name, ""), ""), tokeniser), sets=sets, items=items)


def _item_sets(found: Sequence[Group]) -> tuple[list[ItemSet], Elements]:
    names: list[str] = []
    sets, sizes = [], []
    for group, distinct in _without_forms([_named(group) for group in found if len(group.texts) >= LEAST_ITEMS]):
        # A column of few values in many rows holds attributes, and names nothing.
        if len(distinct) >= max(LEAST_ITEMS, 0.6 * len(group.texts)):
            telling = sum(_telling(name, text, group.place) for name, text in distinct.items()) / len(distinct)
            sets.append(ItemSet(group.place, len(group.texts), telling, sum(map(len, distinct)) / len(distinct)))
            names += distinct
            sizes.append(len(distinct))
    stop = np.cumsum(sizes, dtype=np.int64)
    return sets, Elements.of_page(hashes(names) if names else [], stop - np.array(sizes, np.int64), stop)


def _named(group: Group) -> _Named:
    return group, {name: text for text in group.texts if (name := name_in(text))}


def _without_forms(found: list[_Named]) -> Iterator[_Named]:
    """Labels that section after section repeats, such as Type, Default and Since, are a form that each fills in.

    So is a column of labels with colons, as at the top of a proposal.
    """
    sections = defaultdict(set)
    for group, names in found:
        for name in names if group.place.section and group.place.kind in _FORMS else ():
            sections[group.place.kind, name].add(group.place.section)
    labels = {label for label, having in sections.items() if len(having) >= _LEAST_FORMS}
    for group, names in found:
        repeated = sum((group.place.kind, name) in labels for name in names) if labels and group.place.section else 0
        has_colons = group.place.kind == "column" and all(text.endswith(":") for text in group.texts)
        if 2 * repeated <= len(names) and not has_colons:
            yield group, names


def _telling(name: str, text: str, place: Place) -> float:
    if _RARE_NUMBER.fullmatch(name) or (name.isdecimal() and _CODES.search(f"{place.section} {place.name}")):
        return 0.6
    if _NO_NAME.fullmatch(name) and not (place.kind == "names" and "." in name):
        return 0.1
    if name.count(" ") > 3 and place.kind == "column":
        return 0.3  # a description, beside the column that names the rows
    is_code = place.lead == "code" or place.kind in ("spans", "choices", "example", "commands", "data", "variables")
    return 0.6 if not is_code and _PLAIN_WORD.fullmatch(text[: len(name)]) else 1.0
