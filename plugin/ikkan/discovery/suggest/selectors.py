"""The ways to select a list of names, and the choice of the plainest two that agree best.

None picks a block by a word that it ties: rewording both places would then leave nothing selected.
"""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from ikkan.discovery.repeats.examples import VARIABLE
from ikkan.discovery.repeats.lists import ARGUMENTS, HTTP_METHOD, NUMBERS_IN_FRONT, SEPARATOR, shared_prefix
from ikkan.discovery.repeats.searched import Place
from ikkan.discovery.suggest.candidates import Trial
from ikkan.discovery.suggest.model import Steps
from ikkan.discovery.suggest.writing import containing, literal, steps
from ikkan.document.page import Page
from ikkan.text.fold import without_full_stop

_POSITION = 0.2
"""A way's cost is in items: it must gain that many to be chosen."""

NAME_FORMS: tuple[tuple[Steps, float], ...] = (
    ({}, 0.0),
    ({"match": r"--[\w-]+"}, -0.02),  # passes over whatever else is added beside the flags
    ({"replace": {r" ?\(.*": ""}}, 0.04),
    ({"replace": {r"(?: ?\(|: | [-–—] |[<>~!]?=).*": ""}}, 0.05),
    ({"replace": {r":$": ""}}, 0.05),
)
_BOLD_TERMS = ".//p[not(ancestor::li)]/node()[1][self::strong]"
_NAME_SHAPES = ((r"^[a-z_][\w.-]*$", r"[a-z_][\w.-]*"), (r"^\S+$", r"(?a)\S+[A-Z_]\S*"), ("^/.*", "/.*"))
"""A pattern that tells headings that are names from those in prose, and the names that it is for."""
_IN_CODE: dict[str, Steps] = {
    "variables": {"take": "code", "match": VARIABLE},
    "usage": {"take": "options", "match": "^(?!--help$).+"},
    # Folded text has no indent, so a command is told by the capital that starts its description.
    "commands": {"take": "lines", "match": r"^(?!help )([a-z][\w-]*) [A-Z]"},
    "example": {"take": "code", "match": r"^([\w.-]+) ="},  # INI has no paths
}

_Ways = Iterator[tuple[Steps, float]]


class Reading(NamedTuple):
    steps: Steps
    values: frozenset[str]
    cost: float
    is_caseless: bool = False
    """Whether folding their case changed the values."""


def selections(place: Place) -> _Ways:
    """The narrowing steps that may select a place, each with its cost."""
    ways = _in_code if place.kind in _IN_CODE else _in_list if place.kind.endswith("list") else _elsewhere
    return ((steps(section=place.section, **more), cost) for more, cost in ways(place))


def _in_code(place: Place) -> _Ways:
    """A section may gain other examples, so a block is told by the path that its keys share, or else by its place."""
    block = steps(select="pre", nth=place.nth) if place.nth else {}
    for wildcard in ("*", "**") if place.kind == "example" else ():
        names = {"path": f"{place.name}.{wildcard}".lstrip("."), "take": "name"}
        yield from [(names, 0.01)] if place.name else []
        yield block | names, _POSITION
    help_text = {"select": containing("pre", "ommands:")} if place.kind == "commands" else block
    yield ({} if place.kind == "usage" else help_text) | _IN_CODE[place.kind], 3 * _POSITION
    if place.kind == "usage":
        yield block | _IN_CODE["usage"], 4 * _POSITION


def _in_list(place: Place) -> _Ways:
    """The list below a page's title is told by its place, as the page will gain other lists."""
    lead = f" {place.lead}:first-child" * bool(place.lead)
    if place.kind == "sublist":
        items = f"{containing('li', place.name)} > * > li"
        yield from (({"select": items}, 0.05), ({"select": items + lead}, 0.07))
        return
    if place.section or not place.nth:
        yield from (({"select": "li"}, 0), ({"select": f"{place.name} > li"}, 0.02), ({"select": f"li{lead}"}, 0.02))
    if place.nth:
        items = f"(.//{place.name}[not(ancestor::li)])[{place.nth}]/li"
        yield {"xpath": items}, _POSITION
        yield {"xpath": items + f"/descendant::{place.lead}[1]" * bool(lead)}, _POSITION


def _elsewhere(place: Place) -> _Ways:
    name, lead = place.name, place.lead
    match place.kind:
        case "column":
            column = {"column": int(name) if name.isdecimal() and name[0] != "0" else name}
            yield column, 0
            yield from ((column | {"select": lead + first}, 0.02) for first in ("", ":first-child") if lead)
            yield from [(column | {"select": "code"}, 0.03)] if lead == "a" else []  # one link may hold two names
        case "terms" if name == "strong":  # a paragraph that starts with a bold "Note" would be taken for one more
            yield from (({"xpath": _BOLD_TERMS}, 0), ({"xpath": f"{_BOLD_TERMS}/code"}, -0.01))
        case "terms" | "headings":
            yield {"select": f"{name or 'dt'} {lead * lead.startswith('.')}".strip()}, 0
            yield {"select": f"{name or 'dt'} code"}, -0.01  # passes over a heading in prose
        case "spans":
            yield {"select": f"{containing('p', name) if name else 'p'} code"}, 0.1
        case "sentence":
            around = {rf".*?\b{literal(name)}:? (?=\S+, )": "", r"( (?:and|or) \S+?)[.,;:]?(?: .*)?$": r"\1"}
            yield {"select": containing("p", name), "replace": around, "split": SEPARATOR}, 0.1
        case "headers":
            yield {"select": f"{containing('th', name)}:first-child ~ th"}, 0
        case "data" | "members":
            yield steps(path=name, take="name" * (place.kind == "data")), 0


def rewritten(text: str, form: Steps) -> list[str]:
    """What `replace` and `match` would make of an item. The checker has the last word."""
    for pattern, replacement in form.get("replace", {}).items():
        text = re.sub(pattern, replacement, text)
    parts = re.findall(form["match"], text) if "match" in form else [text]
    return [trimmed for part in parts if (trimmed := without_full_stop(part.strip()) if form else part)]


def readings(trial: Trial, page: Page, place: Place) -> list[Reading]:
    """The cheapest way to each different set of values."""
    found: dict[tuple[frozenset[str], bool], Reading] = {}
    # Subsections will gain lists of their own.
    headings = steps(section=place.section, select="h2, h3, h4, h5, h6")
    needs_position = place.kind == "list" and place.section and trial.items(page, headings)
    for narrowing, cost in (way for way in selections(place) if "xpath" in way[0] or not needs_position):
        texts = {item.value for item in trial.items(page, narrowing)}
        for form, more in NAME_FORMS[:1] if narrowing.keys() & {"match", "split"} else (*NAME_FORMS, *_bare(texts)):
            if values := frozenset(part for text in texts for part in rewritten(text, form)):
                # Names last longer than their descriptions.
                reading = Reading(narrowing | form, values, cost + more + sum(map(len, values)) / len(values) / 400)
                key = values, "replace" in form
                found[key] = min(found.get(key, reading), reading, key=lambda each: each.cost)
    return list(found.values())


def _bare(texts: set[str]) -> _Ways:
    """Commands without their program and arguments, keys without their table, steps without their number."""
    patterns = [f"^{literal(prefix)}"] if (prefix := shared_prefix(texts)) else []
    patterns += [each for each in (ARGUMENTS, HTTP_METHOD) if any(re.search(each, text) for text in texts)]
    if patterns:
        yield {"replace": dict.fromkeys(patterns, "")}, 0.15
    for number in NUMBERS_IN_FRONT:
        if any(re.match(number, text) for text in texts):
            yield {"match": f"^{number}(.+)"}, 0.05  # passes over a heading that is no step


def lasting(place: Place, reading: Reading) -> Steps:
    """The same headings, selected so that a section about something else may be added to the page."""
    if place.kind == "headings" and reading.steps["select"] == place.name and "match" not in reading.steps:
        for pattern, shape in _NAME_SHAPES:
            if all(re.fullmatch(shape, name) for name in reading.values) and not reading.is_caseless:
                return reading.steps | {"match": pattern}
    return reading.steps


def best_pair(inner: list[Reading], outer: list[Reading]) -> tuple[Reading, Reading, bool] | None:
    """Also whether case must be ignored, in which event the values are folded."""
    exact = [(one, other, False) for one, other in product(inner, outer)]
    loose = [(one, other, True) for one, other in product(map(_caseless, inner), map(_caseless, outer))]
    return max(exact + loose, key=lambda pair: _merit(*pair), default=None)


def _caseless(reading: Reading) -> Reading:
    values = frozenset(value.casefold() for value in reading.values)
    return reading._replace(values=values, is_caseless=values != reading.values)


def _merit(inner: Reading, outer: Reading, ignores_case: bool) -> float:
    shared = len(inner.values & outer.values)
    spare = 0.5 * (len(inner.values) - shared) + min(0.25 * (len(outer.values) - shared), 0.75)
    is_lopsided = inner.steps.get("replace") != outer.steps.get("replace")
    return shared - spare - inner.cost - outer.cost - 0.1 * ignores_case - 0.01 * is_lopsided
