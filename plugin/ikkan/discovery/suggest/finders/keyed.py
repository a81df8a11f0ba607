"""Two places that give the same values for the same things, such as defaults in an overview and in its details."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import combinations, product
from typing import NamedTuple

from ikkan.discovery.repeats.item_sets import LEAST_ITEMS
from ikkan.discovery.repeats.keyed import LEADING_NAME, STATED_DEFAULT, Keyed
from ikkan.discovery.suggest.candidates import Candidate, Draft, Trial, saturated
from ikkan.discovery.suggest.corpus import Corpus, describe, stem
from ikkan.discovery.suggest.model import Steps
from ikkan.discovery.suggest.selectors import NAME_FORMS, rewritten
from ikkan.discovery.suggest.writing import containing, literal, sides, slug, so_many
from ikkan.document.page import Page
from ikkan.document.words import hashes
from ikkan.inclusion.elements import Elements
from ikkan.inclusion.runs import join_pages
from ikkan.selection.model import Item

_MOST_PLACES = 12
_MOST_EXCEPTIONS = 6
_DEFAULT = ("default", "既定", "デフォルト")
_HEADERS = {**dict.fromkeys(_DEFAULT, 1.0), "example": 0.4, "value": 0.7}
"""Defaults must agree; sample values need not."""
_DECORATIONS = (r" ?\(.*\)", ",", "[\"'`]")

Values = dict[str, set[str]]


class _Side(NamedTuple):
    page: Page
    keyed: Keyed


def find(corpus: Corpus) -> Iterator[Candidate]:
    found = [_Side(page, keyed) for page in corpus.originals for keyed in corpus.indexes[page].keyed]
    places = Counter(pair for side in found for pair in side.keyed.values.items())
    found = [side for side in found if any(1 < places[pair] <= _MOST_PLACES for pair in side.keyed.values.items())]
    tokens = [hashes([f"{key}\0{value}" for key, value in side.keyed.values.items()]).tolist() for side in found]
    pairs = join_pages(Elements.of_lists(tokens), ratio=0.4, spread=corpus.spread)
    for one, other in zip(pairs.inner.tolist(), pairs.outer.tolist(), strict=True):
        inner, outer = found[one], found[other]
        if _precedence(inner) <= _precedence(outer) and corpus.may_pair(inner.page, outer.page):
            names = tuple(f"{side.page.name} {side.keyed.place.name} {side.keyed.key}" for side in (inner, outer))
            yield Candidate(
                "keyed", names, _score(inner, outer), (inner.page, outer.page), partial(_draft, inner, outer)
            )


def _precedence(side: _Side) -> tuple[int, int]:
    """An overview is checked against the details."""
    kind = side.keyed.place.kind
    return len(side.keyed.values), 0 if kind == "example" else 1 if kind == "column" else 2


def _score(inner: _Side, outer: _Side) -> float:
    one, other = inner.keyed, outer.keyed
    keys = one.values.keys() & other.values.keys()
    agreed = Counter(one.values[key] for key in keys if key != one.values[key] == other.values[key])
    total = agreed.total()
    if total < LEAST_ITEMS - 1 or len(keys) < LEAST_ITEMS or len(keys) - total > max(1, len(keys) // 4):
        return 0
    if "example" in (one.place.kind, other.place.kind):
        # An example is free to differ from the defaults, unless it repeats them all.
        lists_defaults = total == len(one.values) and other.place.name.casefold().startswith(_DEFAULT)
        return 0.9 * saturated(len(agreed), 2.5) if lists_defaults and other.place.kind != "example" else 0
    is_alike = one.place.kind == other.place.kind
    if inner.page is outer.page and is_alike:
        return 0
    worth = 1.0 if not is_alike else 0.9 if len(other.values) > len(keys) == len(one.values) else 0.72
    worth *= next((factor for word, factor in _HEADERS.items() if word in one.place.name.casefold()), 0.85)
    if one.place.name.casefold()[:4] != other.place.name.casefold()[:4]:
        worth *= 0.8 if len(agreed) > 2 else 0
    # A value that most keys have says little.
    return worth * saturated(sum(count**0.5 for count in agreed.values()) - 1 + (len(agreed) > 2), 2.5)


def _draft(inner: _Side, outer: _Side, trial: Trial) -> Draft | None:
    selections = [_selection(side.keyed) for side in (inner, outer)]
    items = [trial.items(side.page, steps) for side, steps in zip((inner, outer), selections, strict=True)]
    key_forms, value_form, ignores_case = _plainest(items[0], items[1])
    every, other = (
        trial.corpus.source(side.page) | steps | value_form | {"key": steps["key"] | form}
        for side, steps, form in zip((inner, outer), selections, key_forms, strict=True)
    )
    keys = [_values(each, form, {}, ignores_case).keys() for each, form in zip(items, key_forms, strict=True)]
    constraint = sides(
        every,
        other,
        **_passing_over(sorted(keys[0] - keys[1])),
        ignore_case=ignores_case,
        why="Both places give this value.",
    )
    found, differing = trial.compare(constraint | {"only_shared_keys": True})
    if found < LEAST_ITEMS - 1 or differing > max(1, found // 3):
        return None
    reason = (
        f"{so_many(found, found + differing, 'value')} of {describe(inner.keyed.place, inner.page)} agree, "
        f"name by name, with {describe(outer.keyed.place, outer.page)}"
    )
    container = outer.keyed.place.kind if inner.page is outer.page else stem(outer.page)
    name = f"{slug(stem(inner.page), inner.keyed.place.name or 'example')}-as-in-{slug(container)}"
    return Draft(name, constraint, reason, (0.9 if differing else 1) * (0.7 if "only_shared_keys" in constraint else 1))


def _passing_over(keys: list[str]) -> Steps:
    """Naming the keys that the other side lacks means that losing one more is noticed."""
    return {"except": [{"key": key} for key in keys]} if len(keys) <= _MOST_EXCEPTIONS else {"only_shared_keys": True}


def _selection(keyed: Keyed) -> Steps:
    place = keyed.place
    if place.kind == "column":
        return {"column": place.name, "key": {"column": keyed.key}}
    if place.kind == "example":
        return {"select": containing("pre", place.lead), "path": f"{place.name}.*".lstrip("."), "key": {"take": "name"}}
    if place.kind == "sentence":
        key = {"heading": keyed.key} if keyed.key else {"take": "text", "match": LEADING_NAME}
        return {"select": place.lead, "match": STATED_DEFAULT, "key": key}
    line = {"select": place.lead, "match": f"^{literal(place.name)}: ?(.+)"}
    return ({"field": place.name} if place.kind == "field" else line) | {"key": {"heading": keyed.key}}


def _plainest(items: list[Item], others: list[Item]) -> tuple[tuple[Steps, Steps], Steps, bool]:
    """The forms of the two keys and of the values, and whether to ignore case: the least that gives most agreement."""

    def shared_keys(forms: tuple[Steps, Steps]) -> int:
        return len(_values(items, forms[0], {}, True).keys() & _values(others, forms[1], {}, True).keys())

    def agreeing(choice: tuple[Steps, bool]) -> int:
        one, other = (_values(each, form, *choice) for each, form in zip((items, others), key_forms, strict=True))
        return sum(values <= other.get(key, set()) for key, values in one.items())

    forms = [form for form, _ in NAME_FORMS]
    key_forms = max((pair for form in forms for pair in (({}, form), (form, {}), (form, form))), key=shared_keys)
    value_forms = [
        {"replace": dict.fromkeys(chosen, "")} if chosen else {}
        for size in range(len(_DECORATIONS) + 1)
        for chosen in combinations(_DECORATIONS, size)
    ]
    return key_forms, *max(product(value_forms, (False, True)), key=agreeing)


def _values(items: list[Item], key_form: Steps, form: Steps, ignores_case: bool) -> Values:
    values = defaultdict(set)
    for item in items:
        for key, value in product(rewritten(item.key[0], key_form), rewritten(item.value, form)):
            values[key.casefold() if ignores_case else key].add(value.casefold() if ignores_case else value)
    return values
