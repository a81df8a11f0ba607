"""Telling that a table is transposed from another that has its rows as columns."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import islice

from ikkan.document.records.model import Field, Record, Tree
from ikkan.text.attributes import is_usual
from ikkan.text.values import plain

_COMMONPLACE = 40


def oriented(pages: Sequence[Sequence[Tree]]) -> list[list[Tree]]:
    """Each page's trees, with one of each such pair turned: that with fewer records, or else the later."""
    trees = [tree for page in pages for tree in page]
    tables = {number: tree for number, tree in enumerate(trees) if _can_turn(tree)}
    labels = {number: {plain(field.label) for field in tree.records[0].fields[1:]} for number, tree in tables.items()}
    names = {number: {plain(record.name) for record in tree.records} for number, tree in tables.items()}
    labelled = defaultdict(list)
    for number, some in labels.items():
        for label in some:
            labelled[label].append(number)

    def is_transposed(number: int) -> bool:
        holders = (labelled.get(name, ()) for name in names[number])
        shared = Counter(other for some in holders if len(some) <= _COMMONPLACE for other in some)
        mirrors = (other for other, count in shared.items() if count > 1 and len(names[other] & labels[number]) > 1)
        return any(precedence(other) > precedence(number) for other in mirrors)

    def precedence(number: int) -> tuple[int, int, int]:
        return sum(map(is_usual, labels[number])), len(names[number]), -number

    upright = (_turned(tree) if index in tables and is_transposed(index) else tree for index, tree in enumerate(trees))
    return [list(islice(upright, len(page))) for page in pages]


def _can_turn(tree: Tree) -> bool:
    return tree.structure == "table" and len(tree.records) > 1 and not any(record.children for record in tree.records)


def _turned(tree: Tree) -> Tree:
    """A new record's name points to its first value, as a tree doesn't keep the places of its labels."""
    columns: dict[str, list[Field]] = defaultdict(list)
    for record in tree.records:
        for field in record.fields[1:]:
            columns[field.label].append(field._replace(label=record.name))
    corner = tree.records[0].fields[0].label
    records = (Record((cells[0]._replace(label=corner, value=name), *cells)) for name, cells in columns.items())
    return tree._replace(records=tuple(records))
