"""Reading constraints."""

import re
from dataclasses import replace
from fractions import Fraction

import yaml

from ikkan.constraints.marks import MARK
from ikkan.constraints.matching import COMPARISONS
from ikkan.constraints.model import Constraint, Exemption
from ikkan.constraints.sides import globs_of, is_paired
from ikkan.selection.model import Selection
from ikkan.settings.kinds import (
    ANY_TEXT,
    FLAG,
    TEXT,
    Key,
    Kind,
    Reader,
    Rejected,
    Values,
    choice,
    converted,
    is_null,
    many,
    number,
    pairs_in,
    record,
)
from ikkan.settings.selections import SIDE, STEPS, build_selection
from ikkan.text.fold import fold
from ikkan.text.globs import normal_name

_EXAMPLE = "{every: {page: a.md, select: h2}, in: {page: b.md, select: li}}"
_OF_WHOLE_PAGES = ("", "page", "file", "url", "exclude", "ignore_case")
_LABEL_RATIO = Fraction(4, 5)


def _pair(found: Values, reader: Reader) -> Exemption:
    key, item, page = map(found.values.get, ("key", "item", "page"))
    if key is None and item is None:
        reader.reject(found.location, "this exception names nothing", "give it a `key`, an `item` or both")
    typed = ": ".join(filter(None, (page, " / ".join(key or ()), item)))
    return Exemption(
        typed,
        found.location,
        key=key and tuple(map(fold, key)),
        item=item and fold(item),
        page=page and normal_name(page),
    )


_PAIR = record(
    {
        "key": Key(many(ANY_TEXT), "The key; a list for a composite one."),
        "item": Key(TEXT, "The item."),
        "page": Key(TEXT, "Only where this page has it, or lacks it."),
    },
    _pair,
    "{key: timeout, item: 30}",
)


def _read_exemption(node: yaml.Node, reader: Reader, name: str) -> Exemption:
    if isinstance(node, yaml.MappingNode):
        return _PAIR.read(node, reader, name)
    if isinstance(node, yaml.SequenceNode):  # a composite key
        parts = many(TEXT).read(node, reader, name)
        return Exemption(" / ".join(parts), reader.location(node), key=tuple(map(fold, parts)))
    text = TEXT.read(node, reader, name)
    return Exemption(text, reader.location(node), either=fold(text))


_EXEMPTION = Kind(_read_exemption, {"anyOf": [many(TEXT).schema, _PAIR.schema]})


def _marks(text: str) -> tuple[str, ...]:
    if not all(re.fullmatch(MARK, mark) for mark in text.split() or [""]):
        raise ValueError
    return tuple(text.split())


_MARKS = converted(_marks, "the marks of passages", "remove `shared`, and `ikkan check` says what to write")

_KEYS = {
    "every": Key(SIDE, "The items to check.", required=True),
    "in": Key(SIDE, "Where each must be."),
    "not_in": Key(SIDE, "Where none may be."),
    "both_ways": Key(FLAG, "Also check the reverse, which makes the sides equal."),
    "in_each": Key(FLAG, "Check against each page of `in` separately."),
    "compare": Key(choice(*COMPARISONS), "How an item is found on the other side."),
    "ratio": Key(
        number(0, 1, above=True),
        "The share of items, or of an item's words, that must be found; or the least similarity.",
    ),
    "shared": Key(many(_MARKS), "For `compare: passages`: which are shared. `ikkan explain` gives the list."),
    "except": Key(many(_EXEMPTION, may_be_empty=True), "Items, keys or {key, item} pairs that are excused."),
    "only_shared_keys": Key(FLAG, "Pass over keys that only one side has items for."),
    "needs_partner": Key(FLAG, "With paired pages: a page that has no partner is a finding."),
    "wildcards": Key(FLAG, "In items and keys, *, <name> and {name} stand for any text."),
    "ignore_case": Key(FLAG, "Covers items, keys, `except` and patterns."),
    "severity": Key(choice("error", "warning", "off"), "What a finding does to the build."),
    "why": Key(TEXT, "Shown with each finding."),
    **STEPS,
}


def _build(found: Values, reader: Reader) -> Constraint:
    values = found.values
    if ("in" in values) == ("not_in" in values):
        reader.reject(
            found.places.get("not_in", found.location),
            "a constraint needs exactly one of `in` and `not_in`",
            f"write it like {_EXAMPLE}",
        )
    forbidden = "not_in" in values
    if is_of_passages := values.get("compare") == "passages":
        for key in (key for key in ("not_in", "ratio") if key in values):
            reader.note(found.places[key], f"`{key}` has no meaning for `compare: passages`", "remove it")
        values["both_ways"] = True
    elif "shared" in values:
        reader.note(found.places["shared"], "`shared` needs `compare: passages`", "add that, or remove it")
    sides = (values["every"], values["not_in" if forbidden else "in"])
    every, other = reader.each(lambda side: build_selection(side, found, reader), sides)
    if values.get("compare") == "translation":
        _check_whole_pages((every, other), found, reader)
    if is_of_passages:
        every, other = (_of_passages(side, reader) for side in (every, other))
    plain = {
        key: values[key]
        for key in ("in_each", "compare", "shared", "only_shared_keys", "needs_partner", "wildcards", "severity", "why")
        if key in values
    }
    constraint = Constraint(
        "",
        every,
        other,
        found.location,
        forbidden,
        both_ways=values.get("both_ways", False) and not forbidden,  # having nothing in common goes both ways already
        ratio=values.get("ratio", _LABEL_RATIO if values.get("compare") == "labels" else Fraction(1)),
        exemptions=values.get("except", ()),
        **plain,
    )
    _check_agreement(constraint, found, reader)
    return constraint


def _check_whole_pages(sides: tuple[Selection, Selection], found: Values, reader: Reader) -> None:
    places = {step: place for side in sides for step, place in side.places.items() if step not in _OF_WHOLE_PAGES}
    places |= {key: found.places[key] for key in ("not_in", "ratio") if key in found.values}
    for key, place in places.items():
        reader.note(place, f"`{key}` has no meaning for `compare: translation`, which reads whole pages", "remove it")


def _of_passages(side: Selection, reader: Reader) -> Selection:
    places = side.places
    for step in (step for step in ("key", "count") if getattr(side, step)):
        reader.note(places[step], f"`{step}` has no meaning for `compare: passages`", "remove it")
    return side if "take" in places or side.path else replace(side, take="passages")


def _check_agreement(constraint: Constraint, found: Values, reader: Reader) -> None:
    """Keys that make sense alone, and not together."""
    every, other, places = constraint.every, constraint.other, found.places
    if len(every.key) != len(other.key):
        keyed = every if every.key else other
        cause = (
            "the two keys have different numbers of parts" if every.key and other.key else "only one side has a `key`"
        )
        reader.note(keyed.places["key"], cause, "give both sides a key, with as many parts")
    if constraint.only_shared_keys and not (every.key or other.key):
        reader.note(places["only_shared_keys"], "`only_shared_keys` needs `key`", "give both sides a key, or remove it")
    if constraint.forbidden and constraint.compares_whole and constraint.ratio != 1:
        reader.note(
            places["ratio"],
            "`ratio` has no meaning for `not_in` with whole items",
            "remove it, or add `compare: words`",
        )
    if constraint.needs_partner and not is_paired(constraint):
        reader.note(places["needs_partner"], "`needs_partner` needs paired pages", "put {name} in both sides' `page`")
    if constraint.wildcards and not (constraint.compares_whole or every.key):
        reader.note(places["wildcards"], f"`wildcards` has no meaning for `compare: {constraint.compare}`", "remove it")
    placeholders = {frozenset(glob.placeholders) for side in (every, other) for glob in globs_of(side)}
    if len(placeholders | ({frozenset()} if not (globs_of(every) and globs_of(other)) else set())) > 1:
        names = ", ".join(f"{{{name}}}" for name in sorted(frozenset().union(*placeholders)))
        reader.note(
            places["every"],
            f"{names} must stand in every page name of both sides",
            "use * or ** where pages are not paired",
        )


_CONSTRAINT = record(_KEYS, _build, _EXAMPLE)


def _read_constraints(node: yaml.Node, reader: Reader, name: str) -> list[Constraint]:
    constraints = []
    for key, value in [] if is_null(node) else pairs_in(node, reader, name, f"my-rule: {_EXAMPLE}"):
        reader.names[key.value] = reader.location(key)
        if key.value.startswith("ikkan/") or not key.value.strip():
            reader.note(
                key,
                f"a constraint can't be named '{key.value}'",
                "choose another name; ikkan/ starts ikkan's own rules",
            )
        try:
            constraints.append(
                replace(_CONSTRAINT.read(value, reader, key.value), name=key.value, location=reader.location(key))
            )
        except Rejected:
            continue
    return constraints


CONSTRAINTS = Key(
    Kind(_read_constraints, {"type": ["object", "null"], "additionalProperties": _CONSTRAINT.schema}),
    "The constraints, by name.",
)
