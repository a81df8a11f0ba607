"""The ways to select a set of items, and the choice of the plainest two that agree best."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from ikkan.discovery.repeats.enumerations import SEPARATOR
from ikkan.discovery.repeats.examples import VARIABLE
from ikkan.discovery.repeats.item_sets import AFTER_A_COMMAND, BEFORE_A_PATH, STEPS_IN_FRONT, shared_prefix
from ikkan.discovery.repeats.outline import Place
from ikkan.discovery.suggest.blocks import list_by_word
from ikkan.discovery.suggest.candidates import Trial
from ikkan.discovery.suggest.model import Steps
from ikkan.discovery.suggest.writing import containing, literal, steps
from ikkan.document.page import Page
from ikkan.text.fold import without_full_stop

_POSITION = 0.2
"""A form's cost is in items: it must gain that many to be chosen."""

BOLD_TERMS = ".//p[not(ancestor::li)]/node()[1][self::strong]"
"""A paragraph that starts with a bold "Note" would be taken for one more."""
NAME_FORMS: tuple[tuple[Steps, float], ...] = (
    ({}, 0.0),
    ({"match": r"--[\w-]+"}, -0.02),  # passes over whatever else is added beside the flags
    ({"replace": {r" ?\(.*": ""}}, 0.04),
    ({"replace": {r"(?: ?\(|: | [-–—] |=).*": ""}}, 0.05),
    ({"replace": {r":$": ""}}, 0.05),
    ({"replace": {r"^[\d.]+ ": ""}}, 0.05),
)
_NAME_SHAPES = ((r"^[a-z_][\w.-]*$", r"[a-z_][\w.-]*"), (r"^\S+$", r"(?a)\S+[A-Z_]\S*"), ("^/.*", "/.*"))
"""A pattern that tells headings that are names from those in prose, and the names that it is for."""


class Reading(NamedTuple):
    steps: Steps
    values: frozenset[str]
    cost: float


def selections(place: Place) -> Iterator[tuple[Steps, float]]:
    """The narrowing steps that may select a place, each with its cost."""
    for more, cost in _WAYS[place.kind](place):
        yield steps(section=place.section, **more), cost
        if place.section and place.kind in ("example", "spans", "choices", "commands") and "nth" not in more:
            yield steps(**more), cost - 0.03  # it is told by its own text, so its heading is free to change


def _column(place: Place) -> Iterator[tuple[Steps, float]]:
    column = int(place.name) if place.name.isdecimal() and place.name[0] != "0" else place.name
    yield {"column": column}, 0
    if place.lead:
        yield {"column": column, "select": place.lead}, 0.01
        yield {"column": column, "select": f"{place.lead}:first-child"}, 0.03


def _list(place: Place) -> Iterator[tuple[Steps, float]]:
    nth = f"(.//{place.name}[not(ancestor::li)])[{place.nth}]/li"
    yield {"select": "li"}, 0
    yield {"select": f"{place.name} > li"}, 0.02
    if place.lead:
        yield {"select": f"li {place.lead}:first-child"}, 0.02
        yield {"xpath": f"{nth}/descendant::{place.lead}[1]"}, _POSITION
    yield {"xpath": nth}, _POSITION


def _headings(place: Place) -> Iterator[tuple[Steps, float]]:
    yield {"select": place.name}, 0
    yield {"select": f"{place.name} code"}, -0.01  # passes over a heading in prose


def _sublist(place: Place) -> Iterator[tuple[Steps, float]]:
    items = f"{containing('li', place.name)} > ul > li"
    yield {"select": items}, 0.05
    if place.lead:
        yield {"select": f"{items} {place.lead}:first-child"}, 0.07


def _terms(place: Place) -> Iterator[tuple[Steps, float]]:
    if place.name == "strong":
        yield {"xpath": BOLD_TERMS}, 0
        yield {"xpath": f"{BOLD_TERMS}/code"}, -0.01
        return
    tag = place.name or "dt"
    yield {"select": f"{tag} {place.lead}".strip()}, 0
    if not place.lead:
        yield {"select": f"{tag} code"}, 0.01


def _spans(place: Place) -> Iterator[tuple[Steps, float]]:
    words = re.findall(r"\w{3,12}", place.name)
    for word in sorted(words, key=len, reverse=True)[:2]:
        yield {"select": f"{containing('p', word)} code"}, 0.1
    if not words:
        yield {"select": "p code"}, 0.1


def _choices(place: Place) -> Iterator[tuple[Steps, float]]:
    run = {"replace": {r".*one of:? |[.;](?: .*)?$| \(.*": ""}, "split": SEPARATOR}
    yield {"select": containing("p", "one of"), **run}, 0.1
    yield {"select": containing(containing("p", "one of"), place.name), **run}, 0.11


def _example(place: Place) -> Iterator[tuple[Steps, float]]:
    if place.lead.endswith("="):
        variables = {"take": "code", "match": VARIABLE}
        yield {"select": containing("pre", place.lead[:-1]), **variables}, _POSITION / 2
        return
    # With no stem to tell them by, the blocks are told by a key, or else other examples would be checked too.
    blocks: list[tuple[Steps, float]] = [
        ({"select": "pre"}, 0 if place.name else 2 * _POSITION),
        ({"select": containing("pre", place.lead)}, _POSITION / 2),
        ({"select": "pre", "nth": place.nth}, _POSITION),
    ]
    for (block, cost), wildcard in product(blocks, ("**", "*")):
        yield block | {"path": f"{place.name}.{wildcard}".lstrip("."), "take": "name"}, cost + 0.01 * (wildcard == "*")
    # INI has no paths.
    yield {"select": containing("pre", place.lead), "take": "code", "match": r"^([\w.-]+) ="}, 3 * _POSITION


def _usage(place: Place) -> Iterator[tuple[Steps, float]]:
    flags = {"take": "lines", "match": r"^(?:-\w[^-]*)?(--(?!help\b)[\w-]+)"}
    yield {"select": "pre", **flags}, 0
    yield {"select": containing("pre", place.lead), **flags}, _POSITION / 2


def _commands(place: Place) -> Iterator[tuple[Steps, float]]:
    """Folded text has no indent, so a command is told by the capital that starts its description."""
    names = {"take": "lines", "match": r"^(?!help )([a-z][\w-]*) [A-Z]"}
    yield {"select": containing("pre", place.name), **names}, 0


def _names(place: Place) -> Iterator[tuple[Steps, float]]:
    before, after = rf".*\b{literal(place.name)} (?=\S+, )", r"[.;](?: .*)?$| (?!and |or )(?:[a-z]+\b|\().*"
    run = {"replace": {before: "", after: ""}, "split": SEPARATOR}
    yield {"select": containing("p", place.name), **run}, 0.1
    yield {"select": containing("p", f"{place.name} {place.lead}"), **run}, 0.15


def _headers(place: Place) -> Iterator[tuple[Steps, float]]:
    yield {"select": f"{containing('th', place.name)}:first-child ~ th"}, 0


def _data(place: Place) -> Iterator[tuple[Steps, float]]:
    yield {"path": f"{place.name}.*", "take": "name"}, 0


def _variables(place: Place) -> Iterator[tuple[Steps, float]]:
    yield {"take": "code", "match": VARIABLE}, 0


_WAYS = {
    "commands": _commands,
    "names": _names,
    "headers": _headers,
    "data": _data,
    "variables": _variables,
    "usage": _usage,
    "column": _column,
    "list": _list,
    "sublist": _sublist,
    "headings": _headings,
    "terms": _terms,
    "spans": _spans,
    "choices": _choices,
    "example": _example,
}


def rewritten(text: str, form: Steps) -> list[str]:
    """What `replace` and `match` would make of an item. The checker has the last word."""
    for pattern, replacement in form.get("replace", {}).items():
        text = re.sub(pattern, replacement, text)
    parts = re.findall(form["match"], text) if "match" in form else [text]
    return [trimmed for part in parts if (trimmed := without_full_stop(part.strip()) if form else part)]


def readings(trial: Trial, page: Page, place: Place) -> list[Reading]:
    """The cheapest way to each different set of values."""
    found: dict[tuple[frozenset[str], bool], Reading] = {}
    for narrowing, cost in selections(place):
        texts = {item.value for item in trial.items(page, narrowing)}
        for form, more in NAME_FORMS[:1] if narrowing.keys() & {"match", "split"} else (*NAME_FORMS, *_bare(texts)):
            if values := frozenset(part for text in texts for part in rewritten(text, form)):
                # Names last longer than their descriptions.
                reading = Reading(narrowing | form, values, cost + more + sum(map(len, values)) / len(values) / 400)
                key = values, "replace" in form
                found[key] = min(found.get(key, reading), reading, key=lambda each: each.cost)
    return list(found.values())


def _bare(texts: set[str]) -> Iterator[tuple[Steps, float]]:
    """Commands without their program and arguments, keys without their table, and the like."""
    prefix = shared_prefix(texts)
    patterns = [f"^{literal(prefix)}"] * bool(prefix)
    patterns += [each for each in (AFTER_A_COMMAND, BEFORE_A_PATH) if any(re.search(each, text) for text in texts)]
    if patterns:
        yield {"replace": dict.fromkeys(patterns, "")}, 0.15
    for step in STEPS_IN_FRONT:
        if any(re.match(step, text) for text in texts):
            yield {"match": f"^{step}(.+)"}, 0.05  # passes over a heading that is no step


def lasting(trial: Trial, page: Page, place: Place, reading: Reading, *, must_all_be_found: bool) -> Steps:
    """The same items, selected so that a list or a section about something else may be added to the page."""
    chosen = reading.steps
    if place.kind == "list" and ("xpath" in chosen or (must_all_be_found and not place.section)):
        return list_by_word(trial, page, place, chosen) or chosen
    if place.kind == "headings" and must_all_be_found and chosen["select"] == place.name and "match" not in chosen:
        names = [item.value for item in trial.items(page, chosen)]
        for pattern, shape in _NAME_SHAPES:
            if all(re.fullmatch(shape, name) for name in names):
                return chosen | {"match": pattern}
    return chosen


def best_pair(inner: list[Reading], outer: list[Reading]) -> tuple[Reading, Reading, bool] | None:
    """Also whether case must be ignored, in which event the values are folded."""
    exact = [(one, other, False) for one, other in product(inner, outer)]
    loose = [(one, other, True) for one, other in product(map(_caseless, inner), map(_caseless, outer))]
    return max(exact + loose, key=lambda pair: _merit(*pair), default=None)


def _caseless(reading: Reading) -> Reading:
    return reading._replace(values=frozenset(value.casefold() for value in reading.values))


def _merit(inner: Reading, outer: Reading, ignores_case: bool) -> float:
    shared = len(inner.values & outer.values)
    spare = 0.5 * (len(inner.values) - shared) + min(0.25 * (len(outer.values) - shared), 0.75)
    is_lopsided = inner.steps.get("replace") != outer.steps.get("replace")
    return shared - spare - inner.cost - outer.cost - 0.1 * ignores_case - 0.01 * is_lopsided
