"""Two places that list the same names, or one that lists some of another's."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from functools import partial
from typing import NamedTuple

import numpy as np

from ikkan.discovery.repeats.index import NameList
from ikkan.discovery.repeats.rarity import elements_with, pages_with
from ikkan.discovery.repeats.searched import Place
from ikkan.discovery.suggest.candidates import Candidate, Draft, Trial, saturated
from ikkan.discovery.suggest.corpus import Corpus, describe, stem
from ikkan.discovery.suggest.selectors import best_pair, lasting, readings
from ikkan.discovery.suggest.writing import sides, slug, so_many
from ikkan.discovery.weights import Suggest
from ikkan.document.page import Page
from ikkan.inclusion.elements import Elements
from ikkan.inclusion.runs import join_pages

_ROLES = {
    **dict.fromkeys(("headings", "terms"), "reference"),
    **dict.fromkeys(("example", "variables"), "example"),
    **dict.fromkeys(("sentence", "headers"), "in passing"),
}


class _List(NamedTuple):
    page: Page
    about: NameList
    size: int
    rarity: float
    """The mean of its names' weights, which fall with the number of pages that list them."""
    role: str
    """`reference`, `file`, `example`, `in passing`, or else `overview`."""

    @property
    def place(self) -> Place:
        return self.about.place

    @property
    def identity(self) -> str:
        place = self.place
        return f"{self.page.name} {place.kind} {place.section} {place.name} {place.nth if place.nth > 1 else ''}"


def find(corpus: Corpus) -> Iterator[Candidate]:
    pairs = list(_contained(corpus))
    alike = defaultdict(list)
    for inner, outer, shared in pairs:
        if shared == inner.size == outer.size and inner.page is not outer.page:
            alike[inner.identity, outer.place].append(outer.page)
    for inner, outer, shared in pairs:
        worth = _worth(inner, outer, shared) * _closeness(inner, outer, shared)
        parallel = alike.get((inner.identity, outer.place), []) if shared == outer.size else []
        telling = min(inner.about.telling, 2 * outer.about.telling)
        evidence = shared * telling * min(1, inner.rarity * max(1, len(parallel)) ** 0.5)
        # Two copies of a table have several columns alike, and the best stands for all.
        are_tables = inner.place.kind == outer.place.kind == "column"
        places = (f"{each.page.name} {each.place.section}" if are_tables else each.identity for each in (inner, outer))
        score, draft = worth * saturated(evidence, Suggest.HALF_ITEMS), partial(_draft, inner, outer, shared, parallel)
        yield Candidate("set", tuple(places), score, (inner.page, outer.page), draft, parallel)


def _contained(corpus: Corpus) -> Iterator[tuple[_List, _List, int]]:
    pages = corpus.originals
    names = Elements.of_pages([corpus.indexes[page].names for page in pages])
    if not len(names):
        return
    counts, sizes = pages_with(names), names.sizes
    rarity = np.add.reduceat(np.maximum(counts - 1, 1) ** -0.5, names.start) / sizes
    in_lists = elements_with(names)
    is_rare = (counts <= Suggest.TEMPLATE) & (in_lists <= Suggest.MOST_LISTS)
    kept = np.flatnonzero(2 * np.add.reduceat(is_rare, names.start, dtype=np.int64) > sizes)
    about = [(page, each) for page in pages for each in corpus.indexes[page].lists]
    found = [_List(*about[n], int(sizes[n]), float(rarity[n]), _role(corpus, *about[n])) for n in kept.tolist()]
    pairs = join_pages(names.select(kept), ratio=Suggest.MOST, same_page=True, spread=corpus.spread)
    for one, other, shared in zip(*(column.tolist() for column in pairs), strict=True):
        inner, outer = found[one], found[other]
        if shared >= Suggest.LEAST_ITEMS and inner.size <= outer.size and corpus.may_pair(inner.page, outer.page):
            yield inner, outer, shared


def _role(corpus: Corpus, page: Page, listed: NameList) -> str:
    return "file" if page in corpus.data_files else _ROLES.get(listed.place.kind, "overview")


def _worth(inner: _List, outer: _List, shared: int) -> float:
    """How likely it is that places in these roles are meant to agree."""
    one, other = inner.place, outer.place
    if inner.page is outer.page and _may_overlap(one, other):
        return 0
    if "in passing" in (inner.role, outer.role) and not inner.size == outer.size == shared:
        return 0  # a sentence may name any few, and tables share their headers
    if "headings" in (one.kind, other.kind) and "a" in (one.lead, other.lead) and inner.page is outer.page:
        return Suggest.CONTENTS
    is_whole = _are_whole(shared, inner.size + outer.size - 2 * shared)
    whole, part = Suggest.ROLES[inner.role].get(outer.role, (0, 0))
    is_prose = "reference" in (inner.role, outer.role) and one.kind == other.kind == "headings" and not one.lead
    # Two sections of one page that have the same kind of list are about two things. A sentence only quotes.
    is_twin = inner.page is outer.page and (one.kind, one.name) == (other.kind, other.name) and one.kind != "spans"
    return (whole if is_whole else part) * (Suggest.ALIKE_OUTLINES if is_prose else Suggest.TWINS if is_twin else 1)


def _may_overlap(one: Place, other: Place) -> bool:
    if one.kind == other.kind:
        return one.kind in _ROLES or not (one.section and other.section) or one.section == other.section
    return {one.kind, other.kind} == {"list", "sublist"} or (
        not {"spans", "sentence"}.isdisjoint((one.kind, other.kind)) and one.section == other.section
    )


def _closeness(inner: _List, outer: _List, shared: int) -> float:
    missing, spare = inner.size - shared, outer.size - shared
    if inner.role == "example" or not _are_whole(shared, missing + spare):
        return 1 if not missing else Suggest.PART_THAT_FAILS * Suggest.is_near(shared, 2 * missing)
    return min(Suggest.ALMOST, shared / (shared + missing + spare)) if missing or spare else 1


def _are_whole(shared: int, differing: int) -> bool:
    """Whether the two lists are meant to be equal. A renamed entry differs on both sides."""
    return differing <= min(2, shared - 2) or shared >= Suggest.MOST * (shared + differing)


def _draft(inner: _List, outer: _List, expected: int, parallel: Sequence[Page], trial: Trial) -> Draft | None:
    best = best_pair(readings(trial, inner.page, inner.place), readings(trial, outer.page, outer.place))
    if best is None:
        return None
    one, other, ignores_case = best
    shared, missing, spare = one.values & other.values, one.values - other.values, other.values - one.values
    both_ways = _are_whole(len(shared), len(missing | spare)) and _belong(spare, shared)
    # A column that repeats its values refers to things, and need not have them all.
    if inner.role == "example" or (spare and inner.place.kind == "column" and inner.about.rows > inner.size):
        both_ways = False
    if outer.place.name == "**" and spare:  # the paths of a file include those of its groups, which have no value
        both_ways = False
    is_near = both_ways or Suggest.is_near(len(shared), len(missing) * (1 if inner.role == "example" else 2))
    if "in passing" in (inner.role, outer.role) and (missing or spare):
        return None
    if len(shared) < max(Suggest.LEAST_ITEMS, Suggest.MOST * expected) or not is_near:
        return None
    is_prose = sum(map(len, shared)) > 2 * Suggest.LONGEST_VALUE * len(shared)
    constraint = sides(
        trial.corpus.source(inner.page) | lasting(inner.place, one),
        trial.corpus.source(outer.page) | (lasting(outer.place, other) if both_ways else other.steps),
        both_ways=both_ways,
        ignore_case=ignores_case,
        severity="warning" if is_prose or "strong" in (inner.place.name, outer.place.name) else None,
        why="Both places list the same things." if both_ways else "Each of these is listed in the other place.",
    )
    constraint, more = trial.in_each(constraint, outer.page, () if missing or spare else parallel)
    reason = (
        f"{so_many(len(shared), len(one.values), 'item')} of {describe(inner.place, inner.page)} are among the "
        f"{len(other.values)} of {describe(outer.place, outer.page)}{more}"
    )
    apart = _topic(outer.place) if _topic(outer.place) != _topic(inner.place) else outer.place.kind
    container = apart if inner.page is outer.page else stem(outer.page)
    name = f"{slug(stem(inner.page), _topic(inner.place))}-in-{slug(container)}"
    return Draft(name, constraint, reason, min(1, len(shared) / expected))


def _belong(spare: Set[str], shared: Set[str]) -> bool:
    """Not if one is of another shape than all the rest, as "See also" is among options."""
    shapes = set(map(_shape, shared))
    return all(_shape(value) in shapes for value in spare) or len(shapes) > 1


def _shape(value: str) -> tuple[bool, bool]:
    return " " in value, value.istitle() or value == value.capitalize() != value.lower()


def _topic(place: Place) -> str:
    if place.kind in ("example", "data", "members"):
        return f"{place.name.rstrip('.*').rpartition('.')[2]} {'example keys' * (place.kind == 'example')}"
    return (
        place.name
        if place.kind == "sublist"
        else place.section or (place.name if place.kind == "column" else place.kind)
    )
