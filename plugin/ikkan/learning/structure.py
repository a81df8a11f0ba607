"""From labelled values to object trees: the rarer a label, the higher it stands."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from ikkan.document.flow import HEADINGS
from ikkan.document.page import Page
from ikkan.document.records.model import Field, Record, Tree

_RARER = 0.8
"""A label that only a few records lack is not a level above the others."""


class Found(NamedTuple):
    field: Field
    line: int


class Grammar(NamedTuple):
    """What the examples show of the labels."""

    order: Sequence[str]
    """As they follow each other on the page."""
    naming: Sequence[str]
    """As the examples list them. A record's first field names it."""
    heading: frozenset[str] = frozenset()
    """Those known to stand over several records, whatever one page's counts are."""
    joined: frozenset[str] = frozenset()
    """Those that share a line with the label before them."""
    repeated: frozenset[str] = frozenset()
    """Those that one record may have several times."""
    usual: frozenset[str] = frozenset()
    """Those that every example has."""


@dataclass
class _Node:
    level: int
    values: list[Found] = field(default_factory=list)
    children: list["_Node"] = field(default_factory=list)


def levels(counts: Counter[str], grammar: Grammar) -> dict[str, int]:
    """A label starts a new level if it is commoner than those before it. A rarer one is a field that some lack."""
    found: dict[str, int] = {}
    level, peers = 0, list[str]()
    for label in grammar.order:
        most = max((counts[peer] for peer in peers), default=0)
        is_commoner = 0 < most <= _RARER * counts[label] and label not in grammar.joined | grammar.repeated
        is_below = (
            bool(peers) and peers[-1] in grammar.heading and not (label in grammar.joined and label in grammar.heading)
        )
        if is_commoner or is_below:
            level, peers = level + 1, []
        found[label] = level
        peers.append(label)
    return found


def records(values: Sequence[Found], grammar: Grammar) -> list[Record]:
    """`values` are in document order. A heading with no record under it is left out."""
    level_of = levels(Counter(value.field.label for value in values), grammar)
    stack = [_Node(-1)]
    for value in values:
        level = level_of[value.field.label]
        if stack[-1].level != level or not _continues(stack[-1].values, value, grammar):
            while stack[-1].level >= level:
                stack.pop()
            stack[-1].children.append(node := _Node(level))
            stack.append(node)
        stack[-1].values.append(value)
    return _records(stack[0], level_of, grammar)


def trees(page: Page, found: Sequence[Record]) -> list[Tree]:
    """One for the records under each heading."""

    def headings(record: Record) -> tuple[str, ...]:
        start = min(each.start for each in record.fields)
        # A heading that is itself a value is in the record, and not above it.
        return page.document.section_at(start).typed_path[: None if page.flow.around(start, *HEADINGS) is None else -1]

    return [Tree("learned", above, tuple(group)) for above, group in groupby(found, headings)]


def _continues(record: list[Found], value: Found, grammar: Grammar) -> bool:
    last, label = record[-1], value.field.label
    if label in grammar.joined and value.line != last.line:
        return False
    if label == last.field.label:
        return label in grammar.repeated
    return all(each.field.label != label for each in record) and (
        value.line == last.line or grammar.order.index(label) > grammar.order.index(last.field.label)
    )


def _records(node: _Node, level_of: dict[str, int], grammar: Grammar) -> list[Record]:
    deepest = [label for label, level in level_of.items() if level == max(level_of.values())]
    found = []
    for child in node.children:
        below = _records(child, level_of, grammar)
        if below or child.values[0].field.label in deepest:
            fields = sorted((value.field for value in child.values), key=lambda each: grammar.naming.index(each.label))
            found.append(Record(tuple(fields), tuple(below)))
    # A lone value before or after a list of fuller records is more likely its introduction than one of them.
    least = min(2, len(grammar.usual.intersection(deepest)))
    full = [index for index, record in enumerate(found) if record.children or len(record.fields) >= least]
    return found[full[0] : full[-1] + 1] if full else []
