"""Candidates, and trying them with the real checker."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ikkan.constraints.checking import Outcome, check_constraint
from ikkan.constraints.matching import match_all
from ikkan.constraints.model import Constraint, Match
from ikkan.constraints.sides import pages_of, pair_up
from ikkan.discovery.suggest.corpus import Corpus
from ikkan.discovery.suggest.model import Steps
from ikkan.discovery.suggest.writing import constraint_yaml, more_pages
from ikkan.document.model import Block
from ikkan.document.page import Page
from ikkan.document.site import Site
from ikkan.selection.model import Item, Selection
from ikkan.selection.narrowing import LearnedFields
from ikkan.selection.selecting import Selected, items_of, select


@dataclass(frozen=True, slots=True)
class Draft:
    """A candidate, written out."""

    name: str
    constraint: Steps
    reason: str
    fit: float = 1.0
    """What share of the candidate's score is left, now that its pages have been read."""
    nearby: Sequence[Block] = ()
    """Near-copies that it doesn't tie, two by two. Their past tells of the two places too."""


@dataclass(frozen=True)
class Candidate:
    kind: str
    places: tuple[str, ...]
    """What tells it from others of its kind, in any order."""
    score: float
    about: tuple[Page, ...]
    """The pages that it is mainly about."""
    draft: Callable[["Trial"], Draft | None]
    reads: Sequence[Page] = ()
    """The other pages that can bear on whether it holds."""
    formerly: tuple[str, ...] = ()
    """The IDs of the suggestions that it replaces. Rejecting one of them has rejected it."""
    has_past: bool = True
    """Whether the history can speak for it: not where text differs already, or edits can't be told to one side."""

    @cached_property
    def id(self) -> str:
        return candidate_id(self.kind, self.places)


def candidate_id(kind: str, places: Iterable[str]) -> str:
    text = "\0".join([kind, *sorted(places)])
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:8]


class Trial:
    """Runs selections and constraints on a few of the site's pages. Each selection runs once."""

    def __init__(self, corpus: Corpus, pages: Iterable[Page]) -> None:
        self.corpus = corpus
        own = {page.name: page for page in pages if corpus.is_own(page)}
        site = replace(corpus.site, pages=dict(sorted(own.items())))
        self._context = replace(corpus.context, site=site, select=self._select)
        self._selected: dict[tuple[str, Page, frozenset[str]], Selected] = {}

    def check(self, constraint: Steps, name: str = "trial") -> Outcome:
        return check_constraint(self.corpus.parse(constraint_yaml(name, constraint)), self._context)

    def compare(self, constraint: Steps) -> tuple[int, int]:
        """The `tally` of a constraint on unpaired pages, without the cost of wording and locating its findings."""
        parsed, site = self.corpus.parse(constraint_yaml("trial", constraint)), self._context.site
        # `every` may read the whole site, which is in vain if the other side is empty.
        other = self._items(parsed.other, pages_of(parsed.other, site).get((), []))
        every = other and self._items(parsed.every, pages_of(parsed.every, site).get((), []))
        return self._compare(parsed, every, other) if every else (0, 0)

    def compare_pairs(self, constraint: Steps) -> list[tuple[int, int]]:
        """The same for paired pages: a `tally` for each pair that has any item."""
        parsed, site = self.corpus.parse(constraint_yaml("trial", constraint)), self._context.site
        pairings = pair_up(pages_of(parsed.every, site), pages_of(parsed.other, site))[0]
        tallies = (
            self._compare(parsed, self._items(parsed.every, every), self._items(parsed.other, other))
            for every, other in pairings
        )
        return [each for each in tallies if any(each)]

    def _compare(self, constraint: Constraint, every: list[Item], other: list[Item]) -> tuple[int, int]:
        backward = match_all(other, every, constraint, self._context) if constraint.both_ways else []
        return _tally(match_all(every, other, constraint, self._context), backward)

    def items(self, page: Page, side: Steps) -> list[Item]:
        """None, if the selection would pass over something that it can't read."""
        return self._items(self.corpus.parse(constraint_yaml("trial", {"every": side, "in": side})).every, [page])

    def in_each(self, constraint: Steps, first: Page, others: Iterable[Page]) -> tuple[Steps, str]:
        """With `in` widened to those of the other pages on which it holds too, and words that say so."""

        def on(pages: str | list[str]) -> Steps:
            return {"every": constraint["every"], "in": constraint["in"] | {"page": pages}}

        names = {page.name for page in others if self.corpus.is_own(page) and self.corpus.is_own(first)}
        more = [name for name in sorted(names - {first.name}) if holds(self.compare(constraint | on(name)))]
        widened = on(sorted([first.name, *more]))
        return (widened | {"in_each": True} | constraint | widened if more else constraint), more_pages(len(more))

    def _items(self, selection: Selection, pages: Sequence[Page]) -> list[Item]:
        context = self._context
        selected = [self._select(selection, page, context.site, frozenset(), context.learned) for page in pages]
        return [] if any(each.bad_blocks for each in selected) else items_of(selection, selected)

    def _select(
        self, selection: Selection, page: Page, site: Site, titled: frozenset[str], learned: LearnedFields | None
    ) -> Selected:
        key = repr(replace(selection, page=(), file=(), url=(), exclude=(), places={})), page, titled
        if key not in self._selected:
            self._selected[key] = select(selection, page, site, titled, learned)
        return self._selected[key]


def matches(outcome: Outcome) -> list[Match]:
    return [match for each in outcome.comparisons for match in (*each.forward, *each.backward)]


def is_sound(outcome: Outcome) -> bool:
    """Whether both sides selected something, and all of it could be read."""
    return all(finding.kind in ("missing", "differs") for finding in outcome.findings)


def tally(outcome: Outcome) -> tuple[int, int]:
    """How many different items of `every` were found, and how many of either side were not."""
    each = [_tally(each.forward, each.backward) for each in outcome.comparisons] if is_sound(outcome) else []
    return sum(found for found, _ in each), sum(missing for _, missing in each)


def _tally(forward: list[Match], backward: list[Match]) -> tuple[int, int]:
    found = {(match.item.key, match.item.value) for match in forward if match.found}
    return len(found), len({(match.item.key, match.item.value) for match in forward + backward if not match.found})


def holds(counts: tuple[int, int]) -> bool:
    found, missing = counts
    return found > 0 and not missing


def saturated(evidence: float, half: float) -> float:
    """From 0 to 1, and a half at `half`."""
    return evidence / (evidence + half)
