"""Which text constraints already tie to which, so that nothing is suggested twice."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from ikkan.constraints.checking import Outcome
from ikkan.constraints.outcome import Comparison
from ikkan.constraints.sides import is_paired
from ikkan.discovery.suggest.candidates import matches
from ikkan.discovery.weights import Suggest
from ikkan.selection.model import Item, Selection

_GRAIN = 4  # characters
_BY_COMPARISON = {"passages": ["passage"], "records": ["text", "value"]}
_IMPLIED = {"text": ("passage",), "passage": ("value",)}
"""Not the other way round: a list's constraint notices an added item, and one on passages doesn't."""


class End(NamedTuple):
    """Some of a page's text. A link's target and its label are different aspects of the same text."""

    file: str
    aspect: str
    grains: range


Tie = tuple[End, End]


def ties(outcome: Outcome) -> list[Tie]:
    constraint = outcome.constraint
    if constraint.forbidden:
        return []
    if is_paired(constraint):  # between so many pages, what is compared tells one constraint from another
        kind = f"paired {constraint.every.take} {constraint.every.count} {_kinds(outcome)}"
        pages = [(each.every.pages[0].page, each.other.pages[0].page) for each in outcome.comparisons]
        return [(End(one.file, kind, range(1)), End(other.file, kind, range(1))) for one, other in pages]
    if constraint.compare == "records":  # a match shows only its record's name, and stands for all its cells
        sides = [(each.every.items, _in_matched_rows(each)) for each in outcome.comparisons]
        pairs = [pair for one, other in sides if one and other for pair in zip_longest(one, other, fillvalue=other[0])]
    else:
        pairs = [
            (match.item, match.closest) for match in matches(outcome) if match.closest and (match.found or match.close)
        ]
    aspects = _BY_COMPARISON.get(constraint.compare) or [_aspect(constraint.every, constraint.other)]
    return list({(_end(item, aspect), _end(other, aspect)): None for item, other in pairs for aspect in aspects})


def _in_matched_rows(comparison: Comparison) -> list[Item]:
    """The other side may be a page with many tables."""
    found = (match.closest for match in comparison.forward if match.closest and match.closest.page.is_open)
    rows = {item.page.flow.around(item.region.start, "tr") for item in found}
    return [item for item in comparison.other.items if item.region.row is None or item.region.row in rows]


def _kinds(outcome: Outcome) -> str:
    """What is counted; or flags, numbers, or else the kind of element."""
    if outcome.constraint.every.count:
        return "sections" if re.search(r"\bh[1-6]\b", outcome.constraint.every.select or "") else "items"
    item = next((item for each in outcome.comparisons for item in each.every.items), None)
    if item is None or outcome.constraint.every.take != "text":
        return ""
    if outcome.constraint.every.rewriting.match:
        return "flags" if item.value.startswith("--") else "numbers" if item.value[0].isdigit() else "other"
    return str(item.page.flow.element_at(item.region.start).tag)


def _aspect(*sides: Selection) -> str:
    if any(side.count for side in sides):
        return "count"
    if any(side.rewriting.match and not all(glob.is_literal for glob in side.page) for side in sides):
        return "mention"
    if any(side.take in ("target", "address") or side.take[0] == "@" for side in sides):
        return "link"
    return "value" if any(side.key for side in sides) else "text"


def _end(item: Item, aspect: str) -> End:
    """A mention is told by what it says, which spares tracing it through its page's whole text."""
    if aspect == "mention":
        name = zlib.crc32(item.value.encode("utf-8", "surrogatepass"))
        return End(item.page.file, aspect, range(name, name + 1))
    element = item.region.element  # none for a section, or on a large site
    start, end = item.span if element is None or element is item.page.root else (item.region.start, item.region.end)
    last = end if aspect in ("text", "passage", "value") else start
    return End(item.page.file, aspect, range(start // _GRAIN, last // _GRAIN + 1))


class Claims:
    def __init__(self) -> None:
        self._tied: dict[tuple[str, str], dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
        self._looked_up: set[End] = set()

    def add(self, new: Iterable[Tie]) -> None:
        for end, file in {(end, other.file) for tie in new for end, other in (tie, tie[::-1])}:
            for aspect in (end.aspect, *_IMPLIED.get(end.aspect, ())):
                self._tied[end.file, aspect][file].update(end.grains)

    def cover(self, wanted: list[Tie]) -> bool:
        """Whether most of these ends are tied already: to each other's pages, or both to a third."""
        covered, partners_of = 0, cache(self._partners)
        for end, other in wanted:
            partners, others = partners_of(end), partners_of(other)
            covered += (other.file in partners and end.file in others) or bool(
                partners & others - {end.file, other.file}
            )
        return covered >= Suggest.REDUNDANT * len(wanted)

    def add_lookup(self, new: Iterable[Tie]) -> None:
        """The ties of a constraint that looks items up in a longer list."""
        self._looked_up.update(end for end, _ in new)

    def are_looked_up(self, wanted: list[Tie]) -> bool:
        """A second list to find them in would add little."""
        return self._looked_up.issuperset(end for end, _ in wanted)

    def _partners(self, end: End) -> set[str]:
        tied = self._tied.get((end.file, end.aspect), {})
        return {file for file, grains in tied.items() if 2 * len(grains.intersection(end.grains)) >= len(end.grains)}
