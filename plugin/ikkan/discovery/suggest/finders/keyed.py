"""Two places that give the same values for the same things, such as defaults in an overview and in its details."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

from ikkan.discovery.repeats.keyed import LEADING_NAME, STATED_DEFAULT, Keyed
from ikkan.discovery.repeats.searched import Place
from ikkan.discovery.suggest.candidates import Candidate, Draft, Trial, saturated
from ikkan.discovery.suggest.corpus import Corpus, describe, stem
from ikkan.discovery.suggest.model import Steps
from ikkan.discovery.suggest.selectors import NAME_FORMS, rewritten, selections
from ikkan.discovery.suggest.writing import literal, sides, slug, so_many, steps
from ikkan.discovery.weights import Suggest
from ikkan.document.page import Page
from ikkan.document.words import word_lists
from ikkan.inclusion.runs import join_pages
from ikkan.selection.model import Item
from ikkan.text.attributes import DEFAULT, INCIDENTAL, attribute, is_usual


class _Side(NamedTuple):
    page: Page
    keyed: Keyed

    @property
    def place(self) -> Place:
        return self.keyed.place

    @property
    def attribute(self) -> str:
        return DEFAULT if self.place.kind in ("usage", "data") else attribute(self.place.name)

    @property
    def has_prose(self) -> bool:
        return any(value.startswith("\0") for value in self.keyed.values.values())


_Pair = tuple[_Side, _Side]


def find(corpus: Corpus) -> Iterator[Candidate]:
    tables: dict[tuple[object, ...], list[_Pair]] = defaultdict(list)
    parallel = defaultdict(list)
    for inner, outer in _agreeing(corpus):
        if inner.place.kind == outer.place.kind == "column":
            tables[tuple((side.page, side.place.section, side.place.lead) for side in (inner, outer))].append(
                (inner, outer)
            )
            parallel[inner.page, inner.place, outer.place].append(outer.page)
        else:
            tables[inner.page, inner.place, outer.page, outer.place].append((inner, outer))
    for pairs in tables.values():
        inner, outer = pairs[0]
        others = parallel[inner.page, inner.place, outer.place]
        score = saturated(sum(_evidence(*pair) for pair in pairs), Suggest.HALF_VALUES)
        if len(pairs) > 1:
            places = tuple(f"{side.page.name} {side.place.section}" for side in (inner, outer))
            yield Candidate("records", places, score, (inner.page, outer.page), partial(_rows, pairs, others), others)
        # Between parallel pages, a column of no usual kind is most often one of examples.
        elif is_usual(inner.attribute) or not corpus.are_parallel(inner.page, outer.page):
            places = tuple(f"{side.page.name} {side.place.name} {side.place.lead}" for side in (inner, outer))
            yield Candidate("keyed", places, score, (inner.page, outer.page), partial(_values, inner, outer))


def _agreeing(corpus: Corpus) -> Iterator[_Pair]:
    found = [_Side(page, keyed) for page in corpus.originals for keyed in corpus.indexes[page].keyed]
    places = Counter(pair for side in found for pair in side.keyed.values.items())
    found = [side for side in found if any(1 < places[pair] <= Suggest.TEMPLATE for pair in side.keyed.values.items())]
    pairs = word_lists([[f"{key}\0{value}" for key, value in side.keyed.values.items()] for side in found])
    joined = join_pages(pairs, ratio=Suggest.KEYED_RATIO, spread=corpus.spread)
    for one, other in zip(joined.inner.tolist(), joined.outer.tolist(), strict=True):
        inner, outer = found[one], found[other]
        is_itself = inner.page is outer.page and inner.place.kind == outer.place.kind
        if _precedence(inner) <= _precedence(outer) and not is_itself and corpus.may_pair(inner.page, outer.page):
            yield from [(inner, outer)] if _evidence(inner, outer) else []


def _precedence(side: _Side) -> tuple[bool, int, bool]:
    """An example or an overview is checked against the details."""
    return side.place.kind != "example", len(side.keyed.values), side.place.kind != "column"


def _evidence(inner: _Side, outer: _Side) -> float:
    one, other = inner.keyed.values, outer.keyed.values
    keys = one.keys() & other.keys()
    agreed = Counter(one[key] for key in keys if key != one[key] == other[key])
    if len(keys) < Suggest.LEAST_ITEMS or not Suggest.is_near(agreed.total(), len(keys) - agreed.total()):
        return 0
    if "example" in (inner.place.kind, outer.place.kind):
        # An example is free to differ from the defaults, unless it repeats them all.
        return len(agreed) * (agreed.total() == len(one) and outer.attribute == DEFAULT and outer.place.kind != "data")
    if inner.attribute in INCIDENTAL or (inner.attribute != outer.attribute and len(agreed) < Suggest.LEAST_ITEMS):
        return 0
    # A value that most keys have says little.
    evidence = sum(count**0.5 for count in agreed.values()) - (len(agreed) < Suggest.LEAST_ITEMS)
    return float(evidence * len(keys) / len(one) * (1 if inner.attribute == DEFAULT else Suggest.OTHER_ATTRIBUTE))


def _rows(pairs: list[_Pair], parallel: list[Page], trial: Trial) -> Draft | None:
    """One constraint for all the columns that two tables share."""
    inner, outer = pairs[0]
    every, other = (
        trial.corpus.source(columns[0].page)
        | steps(section=columns[0].place.section)
        | {"column": list(dict.fromkeys([columns[0].place.lead, *(each.place.name for each in columns)]))}
        for columns in zip(*pairs, strict=True)
    )
    has_prose = any(side.has_prose for side, _ in pairs)
    both_ways = Suggest.is_near(len(inner.keyed.values), len(outer.keyed.values.keys() - inner.keyed.values.keys()))
    options = {"compare": "records", "both_ways": both_ways, "severity": "warning" if has_prose else None}
    constraint = sides(every, other, **options, why="These tables are copies.")
    found, differing = trial.compare(constraint)
    if not found or not Suggest.is_near(found, differing // (1 + both_ways)):
        return None
    constraint, more = trial.in_each(constraint, outer.page, [] if differing else parallel)
    rows = f"{found} rows" if differing else so_many(found, found, "row")
    reason = f"{rows} of a table in {inner.page.name} stand, cell by cell, in a table in {outer.page.name}{more}"
    name = slug(stem(inner.page), inner.place.section, "table-as-in", stem(outer.page))
    return Draft(name, constraint, reason, Suggest.ALMOST if differing else 1)


def _values(inner: _Side, outer: _Side, trial: Trial) -> Draft | None:
    chosen = [_selection(side.place) for side in (inner, outer)]
    keys = [_keys(trial.items(side.page, each)) for side, each in zip((inner, outer), chosen, strict=True)]
    (form, ours), (other_form, theirs) = max(
        product(*keys), key=lambda pair: len(_folded(pair[0][1]) & _folded(pair[1][1]))
    )
    if ignore_case := len(_folded(ours) & _folded(theirs)) > len(ours & theirs):
        ours, theirs = _folded(ours), _folded(theirs)
    every, other = (
        trial.corpus.source(side.page) | each | {"key": each["key"] | rewriting}
        for side, each, rewriting in zip((inner, outer), chosen, (form, other_form), strict=True)
    )
    # Naming the keys that the other side lacks means that losing one more is noticed.
    lacking = [{"key": key} for key in sorted(ours - theirs)]
    passed = {"except": lacking} if len(lacking) <= Suggest.MOST_EXCEPTIONS else {"only_shared_keys": True}
    options = {"both_ways": ours == theirs and inner.place.kind != "example", "ignore_case": ignore_case}
    severity = "warning" if inner.has_prose and inner.attribute != DEFAULT else None
    constraint = sides(
        every, other, compare="values", **options, **passed, severity=severity, why="Both places give this value."
    )
    found, differing = trial.compare(constraint | {"only_shared_keys": True, "both_ways": False})
    if found < 2 or not Suggest.is_near(found, differing):
        return None
    reason = (
        f"{so_many(found, found + differing, 'value')} of {describe(inner.place, inner.page)} stand, "
        f"name by name, in {describe(outer.place, outer.page)}"
    )
    container = "details" if inner.page is outer.page else stem(outer.page)
    name = f"{slug(stem(inner.page), inner.attribute or 'example')}-as-in-{slug(container)}"
    return Draft(name, constraint, reason, Suggest.ALMOST if differing else 1)


def _keys(items: list[Item]) -> list[tuple[Steps, set[str]]]:
    """In each form that a name may take."""
    return [(form, {part for item in items for part in rewritten(item.key[0], form)}) for form, _ in NAME_FORMS]


def _folded(keys: set[str]) -> set[str]:
    return set(map(str.casefold, keys))


def _selection(place: Place) -> Steps:
    if place.kind == "column":
        return steps(section=place.section, column=place.name, key={"column": place.lead})
    if place.kind in ("example", "data", "usage"):
        names = {step: value for step, value in next(selections(place))[0].items() if step not in ("take", "match")}
        return names | steps(take="defaults" * (place.kind == "usage"), key={"take": "name"})
    if place.kind == "field":
        return {"field": place.name, "key": {"heading": place.lead}}
    pattern = STATED_DEFAULT if place.kind == "default" else f"^{literal(place.name)}: (.+)"
    if place.lead:
        return {"take": "paragraphs", "match": pattern, "key": {"heading": place.lead}}
    return {"select": "li", "match": pattern, "key": {"take": "text", "match": LEADING_NAME}}
