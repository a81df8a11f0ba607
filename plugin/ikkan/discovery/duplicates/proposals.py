"""The near-duplicates that a `compare: records` constraint could keep in step."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ikkan.discovery.duplicates.conflicts import same_things
from ikkan.discovery.duplicates.copies import Copy, Link, find_links
from ikkan.discovery.duplicates.index import PageIndex
from ikkan.discovery.weights import Records
from ikkan.document.records.model import Structure, Tree


class Side(NamedTuple):
    page: str
    headings: tuple[str, ...]
    structure: Structure
    start: int
    end: int
    """The span of its first record's name."""


class Proposal(NamedTuple):
    every: Side
    other: Side
    both_ways: bool
    """Whether the two have the same records."""
    records: int
    agreeing: int
    """How many of the records would pass today."""


def record_proposals(trees: Mapping[str, Sequence[Tree]]) -> list[Proposal]:
    """From each page's trees, by its name. The best come first."""
    pages = [PageIndex.of_trees(name, list(found)) for name, found in trees.items()]
    links = find_links(pages, lambda *_: True, set(), map)
    found = filter(None, map(_proposal, links))
    return sorted(found, key=lambda each: (-each.agreeing, each.records, each))


def _proposal(link: Link) -> Proposal | None:
    """Reworded descriptions would fail the constraint, so only close copies are proposed."""
    small, large = sorted((link.one, link.other), key=lambda copy: len(copy.entries))
    rows = [link.matching.cells(pair) for pair in same_things(link)]
    agreeing = sum(bool(cells) and all(cell.is_same() for cell in cells) for cells in rows)
    records = len(small.entries)
    if len(rows) < Records.SEVERAL or agreeing < min(Records.COMPLETE * records, records - 1):
        return None
    return Proposal(_side(small), _side(large), len(rows) == len(large.entries), records, agreeing)


def _side(copy: Copy) -> Side:
    return Side(copy.page.name, copy.tree.headings, copy.tree.structure, copy.spot.start, copy.spot.end)
