"""Two places that list the same items, or one that lists some of another's."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from ikkan.discovery.repeats.index import ItemSet
from ikkan.discovery.repeats.item_sets import LEAST_ITEMS
from ikkan.discovery.repeats.outline import Place
from ikkan.discovery.repeats.passages import pages_with
from ikkan.discovery.suggest.candidates import Candidate, Draft, Trial, saturated
from ikkan.discovery.suggest.corpus import Corpus, describe, stem
from ikkan.discovery.suggest.finders import records
from ikkan.discovery.suggest.parallel import in_each
from ikkan.discovery.suggest.selectors import BOLD_TERMS, best_pair, lasting, readings
from ikkan.discovery.suggest.writing import sides, slug, so_many
from ikkan.document.page import Page
from ikkan.inclusion.elements import Elements
from ikkan.inclusion.runs import join_pages

_RATIO = 0.7
_MOST_PAGES = 12
"""Items on more pages than this are the site's template."""
_MOST_SETS = 60
"""Items in more sets than this fill cells, as a register's bits do. Their pairs would grow with the square."""
_DEFINING = ("headings", "terms")
_IN_FILES = ("data", "variables")
_IN_PASSING = ("names", "headers")
_CHANCE = 0.15
_PROSE = 80
"""Items of this mean length are passages."""


class _Set(NamedTuple):
    page: Page
    about: ItemSet
    size: int
    rarity: float
    """The mean of its items' weights, which fall with the number of pages that list them."""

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
        if inner.size > outer.size or not (worth := _worth(inner, outer, shared) * _closeness(inner, outer, shared)):
            continue
        parallel = alike.get((inner.identity, outer.place), []) if shared == outer.size else []
        # Numbers may be codes on one side, and only count the rows on the other.
        telling = (
            inner.about.telling if outer.about.telling > _CHANCE or inner.place.kind == "names" else outer.about.telling
        )
        evidence = shared * telling * min(1, inner.rarity * max(1, len(parallel)) ** 0.5)
        draft = partial(_draft, inner, outer, shared, parallel)
        are_tables = inner.place.kind == outer.place.kind == "column"
        # Two copies of a table have several columns alike, and the best stands for all.
        places = tuple(
            f"{each.page.name} {each.place.section}" if are_tables else each.identity for each in (inner, outer)
        )
        candidate = Candidate("set", places, worth * saturated(evidence, 3), (inner.page, outer.page), draft, parallel)
        yield candidate
        if are_tables and inner.page is not outer.page:
            yield records.instead_of(candidate, inner.place, outer.place)


def _contained(corpus: Corpus) -> Iterator[tuple[_Set, _Set, int]]:
    pages = corpus.originals
    items = Elements.of_pages([corpus.indexes[page].items for page in pages])
    if not len(items):
        return
    counts, sizes = pages_with(items), items.sizes
    rarity = np.add.reduceat(np.maximum(counts - 1, 1) ** -0.5, items.start) / sizes
    is_rare = (counts <= _MOST_PAGES) & (pages_with(replace(items, page=np.arange(len(items)))) <= _MOST_SETS)
    kept = np.flatnonzero(2 * np.add.reduceat(is_rare, items.start, dtype=np.int64) > sizes)
    about = [(page, each) for page in pages for each in corpus.indexes[page].sets]
    found = [_Set(*about[index], int(sizes[index]), float(rarity[index])) for index in kept.tolist()]
    pairs = join_pages(items.select(kept), ratio=_RATIO, same_page=True, spread=corpus.spread)
    for inner, outer, shared in zip(*(column.tolist() for column in pairs), strict=True):
        if shared >= LEAST_ITEMS and corpus.may_pair(found[inner].page, found[outer].page):
            yield found[inner], found[outer], shared


def _worth(inner: _Set, outer: _Set, shared: int) -> float:
    """How likely it is that places of these kinds are meant to agree."""
    one, other = inner.place, outer.place
    kinds = {one.kind, other.kind}
    is_equal = shared == outer.size
    if other.kind == "example" or (inner.page is outer.page and _may_overlap(one, other)):
        return 0
    if not kinds.isdisjoint(_IN_FILES):
        return 0 if kinds <= set(_IN_FILES) else 1.0
    if not kinds.isdisjoint(_IN_PASSING):
        # A sentence may name any few, and tables share their headers. Only the whole of a reference tells.
        return 0.8 if is_equal and shared == inner.size and kinds & {*_DEFINING, "column", "list"} else 0
    if one.kind == "example":
        return 0.7 if other.kind in (*_DEFINING, "column") or other.lead == "code" else 0
    if "headings" in kinds and any(place.kind == "list" and place.lead == "a" for place in (one, other)):
        return 0  # a table of contents
    if kinds <= set(_DEFINING):
        # Pages that are built alike share their headings, and may part at any time. So may a heading and its own term.
        return 0.6 if is_equal and inner.page is not outer.page and ("terms" in kinds or one.lead == "code") else 0.25
    if other.kind in _DEFINING or (one.kind in _DEFINING and _is_near(shared, inner.size + outer.size - 2 * shared)):
        return 1.0
    if one.kind in _DEFINING:
        return 0.8 if other.kind == "column" and inner.page is outer.page else 0.5
    return (0.9 if is_equal else 0.7) * (0.7 if inner.page is outer.page and len(kinds) == 1 else 1)


def _may_overlap(one: Place, other: Place) -> bool:
    if one.kind == other.kind:
        return one.kind in _DEFINING or not (one.section and other.section) or one.section == other.section
    return not {"spans", "choices", "names"}.isdisjoint((one.kind, other.kind)) and one.section == other.section


def _closeness(inner: _Set, outer: _Set, shared: int) -> float:
    missing, spare = inner.size - shared, outer.size - shared
    if inner.place.kind == "example":
        return 1.0 if not missing else 0.45
    if not missing and not spare:
        return 1.0
    if _is_near(shared, max(missing, spare)):
        return 0.78
    return (0.6 + 0.3 * shared / outer.size) * (1 if not missing else 0.7 if _is_near(shared, 2 * missing) else 0)


def _is_near(shared: int, differing: int) -> bool:
    return differing <= max(1, min(shared // 5, 3), shared // 10)


def _draft(inner: _Set, outer: _Set, expected: int, parallel: Sequence[Page], trial: Trial) -> Draft | None:
    best = best_pair(readings(trial, inner.page, inner.place), readings(trial, outer.page, outer.place))
    if best is None:
        return None
    one, other, ignores_case = best
    shared, missing, spare = one.values & other.values, one.values - other.values, other.values - one.values
    is_example = inner.place.kind == "example"
    both_ways = not is_example and _is_near(len(shared), max(len(missing), len(spare))) and _belong(spare, shared)
    if spare and inner.place.kind == "column" and inner.about.rows > inner.size:
        both_ways = False  # a column that repeats its values refers to things, and need not have them all
    is_near = both_ways or not missing or _is_near(len(shared), len(missing) * (1 if is_example else 2))
    if len(shared) < max(LEAST_ITEMS, _RATIO * expected) or not is_near:
        return None
    holds = not missing and not (both_ways and spare)
    is_prose = sum(map(len, shared)) > _PROSE * len(shared)
    constraint = sides(
        trial.corpus.source(inner.page) | lasting(trial, inner.page, inner.place, one, must_all_be_found=True),
        trial.corpus.source(outer.page) | lasting(trial, outer.page, outer.place, other, must_all_be_found=both_ways),
        both_ways=both_ways,
        ignore_case=ignores_case,
        severity="warning" if is_prose or BOLD_TERMS in (one.steps.get("xpath"), other.steps.get("xpath")) else None,
        why="Both places list the same things." if both_ways else "Each of these is listed in the other place.",
    )
    constraint, more = in_each(trial, constraint, outer.page, parallel if holds else ())
    rarely = ", and few other pages list them" if inner.rarity > 0.7 else ""
    reason = (
        f"{so_many(len(shared), len(one.values), 'item')} of {describe(inner.place, inner.page)} are among the "
        f"{len(other.values)} of {describe(outer.place, outer.page)}{more}{rarely}"
    )
    container = stem(outer.page) if inner.page is not outer.page else _apart(outer.place, inner.place)
    name = f"{slug(stem(inner.page), _topic(inner.place))}-in-{slug(container)}"
    return Draft(name, constraint, reason, min(1, len(shared) / expected))


def _belong(spare: Set[str], shared: Set[str]) -> bool:
    """Not if one is of another shape than all the rest, as "See also" is among options."""
    shapes = set(map(_shape, shared))
    return all(_shape(value) in shapes for value in spare) or len(shapes) > 1


def _shape(value: str) -> tuple[bool, bool]:
    return " " in value, value.istitle() or value == value.capitalize() != value.lower()


def _apart(place: Place, other: Place) -> str:
    """What tells a place from another on its page."""
    return _topic(place) if _topic(place) != _topic(other) else place.kind


def _topic(place: Place) -> str:
    if place.kind == "example":
        return f"{place.name.rpartition('.')[2]} example keys"
    if place.kind == "data":
        return place.name.rpartition(".")[2]
    if place.kind == "sublist":
        return place.name
    return place.section or (place.name if place.kind == "column" else place.kind)
