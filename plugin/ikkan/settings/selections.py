"""Reading a selection's steps."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, get_args
from urllib.parse import urlsplit

import yaml

from ikkan.document.css import check_css
from ikkan.findings import Location
from ikkan.readers.data.nodes import parse_path
from ikkan.selection.keys import KEY_TAKES
from ikkan.selection.model import KeyPart, Rewriting, RowTest, Selection
from ikkan.selection.taking import TAKES
from ikkan.selection.xpaths import check_xpath
from ikkan.settings.kinds import (
    ANY_TEXT,
    FLAG,
    TEXT,
    Key,
    Kind,
    Reader,
    Values,
    choice,
    converted,
    integer,
    many,
    pairs_in,
    record,
)
from ikkan.text import spellings
from ikkan.text.globs import Glob
from ikkan.text.patterns import Pattern

_SOURCES = ("page", "file", "url", "command")
_DATA_TAKES = ("text", "name", "lines", "paragraphs", "code")


def _checked(check: Callable[[str], None]) -> Callable[[str], str]:
    def convert(text: str) -> str:
        check(text)
        return text

    return convert


def _check_url(text: str) -> None:
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError


def _read_pattern(node: yaml.Node, reader: Reader, name: str) -> Pattern:
    text = ANY_TEXT.read(node, reader, name)
    if "\b" in text:
        reader.reject(node, "within double quotes, YAML reads \\b as a backspace", "put the pattern in single quotes")
    try:
        return Pattern(text, where=str(reader.location(node)))
    except ValueError as error:
        reader.reject(
            node,
            f"'{text}' is not a regular expression: {error}",
            "put \\ before a bracket or other sign that is meant literally",
        )


def _read_replacements(node: yaml.Node, reader: Reader, name: str) -> tuple[tuple[Pattern, str], ...]:
    def read(key: yaml.Node, value: yaml.Node) -> tuple[Pattern, str]:
        pattern, replacement = _read_pattern(key, reader, name), ANY_TEXT.read(value, reader, key.value)
        if re.search(r"\$\{?1(?!\d)", replacement) and pattern.has_groups and "\\" not in replacement:
            reader.reject(value, f"in '{replacement}', $1 would stand for itself", "write \\1 for the first group")
        try:
            pattern.check_replacement(replacement)
        except ValueError as error:
            reader.reject(
                value,
                f"'{replacement}' is no replacement for '{pattern.source}': {error}",
                "write \\1 for the first group, and \\\\ for a backslash",
            )
        return pattern, replacement

    mappings = node.value if isinstance(node, yaml.SequenceNode) else [node]
    pairs = [pair for each in mappings for pair in pairs_in(each, reader, name, "{',': ''}")]
    return tuple(reader.each(lambda pair: read(*pair), pairs))


def _read_command(node: yaml.Node, reader: Reader, name: str) -> tuple[str, ...]:
    if not isinstance(node, yaml.SequenceNode):
        reader.reject(node, "`command` must be a list, as no shell reads it", "write it like [mytool, --help]")
    return many(ANY_TEXT).read(node, reader, name)


def _glob(text: str) -> Glob:
    if not text.strip():
        raise ValueError
    return Glob(text)


GLOBS = many(converted(_glob, "a name or a glob", "write a name such as guide/cli.md"))
CSS = converted(_checked(check_css), "a CSS selector", "correct it; write :not(a):not(b) for :not(a, b), or use xpath")
URL = converted(_checked(_check_url), "an http or https URL", "write it in full, from https:// on")
PATTERN = Kind(_read_pattern, ANY_TEXT.schema)
_REPLACEMENTS = {"type": "object", "additionalProperties": ANY_TEXT.schema}

_REWRITING = {
    "replace": Key(
        Kind(_read_replacements, {"anyOf": [_REPLACEMENTS, {"type": "array", "items": _REPLACEMENTS}]}),
        "Regular expressions and their replacements, in order.",
    ),
    "split": Key(PATTERN, "Cut at this regular expression."),
    "match": Key(PATTERN, "Keep each match of this regular expression, or its first group."),
    "values": Key(many(choice(*get_args(spellings.Kind))), "Keep each value of these kinds."),
}


def _rewriting(values: dict[str, Any]) -> Rewriting:
    return Rewriting(**{step: values[step] for step in _REWRITING if step in values})


def _key_part(found: Values, reader: Reader) -> KeyPart:
    sources = {
        name: found.values[name] for name in ("column", "field", "heading", "group", "take") if name in found.values
    }
    if len(sources) != 1:
        reader.reject(
            found.location,
            "a key needs exactly one of `column`, `field`, `heading`, `group` and `take`",
            "for a composite key, write a list: [{heading: h2}, {column: Name}]",
        )
    return KeyPart(**sources, rewriting=_rewriting(found.values))


_KEY = record(
    {
        "column": Key(many(TEXT), "That cell of the item's row."),
        "field": Key(many(TEXT), "That field of the item's record."),
        "heading": Key(CSS, "The nearest such heading above the item."),
        "group": Key(TEXT, "That group of the selection's `match`, by name or number."),
        "take": Key(
            choice(*KEY_TAKES, attribute=True), "The item's link target, address, name, whole text, cell or attribute."
        ),
        **_REWRITING,
    },
    _key_part,
    "{column: Name}",
)
_ROW_TEST = record(
    {
        "column": Key(many(TEXT), "The column to test.", required=True),
        "match": Key(PATTERN, "A regular expression that its cell must hold.", required=True),
    },
    lambda found, _: RowTest(**found.values),
    "{column: Required, match: Yes}",
)

STEPS = {
    "page": Key(GLOBS, "Page names: a glob or a list. {name} on both sides pairs pages."),
    "file": Key(GLOBS, "Files outside the site, relative to the project."),
    "url": Key(many(URL), "A page on another site, as `ikkan fetch` last stored it."),
    "command": Key(
        Kind(_read_command, {"type": "array", "items": ANY_TEXT.schema}),
        "What a program prints, given as a list of arguments. It runs only with --allow-commands.",
    ),
    "exclude": Key(GLOBS, "Pages or files to leave out."),
    "head": Key(FLAG, "Read an HTML page's title, meta, link and JSON-LD, and not its content."),
    "section": Key(many(TEXT), "What follows each heading with this text or this #id."),
    "tab": Key(many(TEXT), "What each tab with this label shows."),
    "column": Key(many(TEXT), "Body cells under this table header, or in this column number."),
    "field": Key(many(TEXT), "The value after this term, row header or bold label."),
    "where": Key(many(_ROW_TEST), "Only cells whose row passes."),
    "select": Key(CSS, "A CSS selector."),
    "xpath": Key(
        converted(_checked(check_xpath), "an XPath 1.0 expression", "correct it"), "XPath, from each element so far."
    ),
    "nth": Key(integer(1), "Only the nth element so far, in each page, from 1."),
    "path": Key(
        many(converted(parse_path, "a dotted path", 'write it like project.urls."a.b".*')),
        "A dotted path in YAML, JSON or TOML, or a list of them.",
    ),
    "take": Key(choice(*TAKES, attribute=True), "What to take from each element."),
    **_REWRITING,
    "count": Key(FLAG, "The number of items becomes the only item."),
    "key": Key(many(_KEY), "What each item is about, so that it is compared with the same thing's value."),
}

SELECTION = record(STEPS, lambda found, _: found, "{page: index.md, select: h2}")
SIDE = Kind(SELECTION.read, {"allOf": [{"$ref": "#/definitions/selection"}]})


def build_selection(side: Values, shared: Values, reader: Reader) -> Selection:
    """A step written on the constraint applies to both sides; a side's own value wins."""
    has_source = any(source in side.values for source in _SOURCES)
    inherited = [step for step in STEPS if step in shared.values and not (has_source and step in _SOURCES)]
    values = {step: shared.values[step] for step in inherited} | side.values
    places = {step: shared.places[step] for step in inherited} | side.places | {"": side.location}
    sources = [source for source in _SOURCES if source in values]
    if len(sources) > 1:
        reader.reject(
            places[sources[1]],
            f"a side can't have both `{sources[0]}` and `{sources[1]}`",
            "keep one; write a second constraint for the other",
        )
    _check_steps(values, places, reader)
    steps = {step: value for step, value in values.items() if step not in _REWRITING}
    if not sources:
        steps["page"] = (Glob("**"),)
    selection = Selection(**steps, rewriting=_rewriting(values), places=places)
    return _ignoring_case(selection) if shared.values.get("ignore_case") else selection


def _check_steps(values: dict[str, Any], places: dict[str, Location], reader: Reader) -> None:
    """Steps that make sense alone, and not together."""
    take, key = values.get("take", "text"), values.get("key", ())
    if "path" in values and take not in _DATA_TAKES:
        cause = f"`take: {take}` doesn't apply to the data that `path` finds"
        reader.reject(places["take"], cause, f"use one of {', '.join(_DATA_TAKES)}")
    if "path" not in values and take != "defaults" and "name" in (take, *(part.take for part in key)):
        place = places["take" if take == "name" else "key"]
        reader.reject(place, "`take: name` needs `path`", "add a path, such as path: '**'")
    for group in (part.group for part in key if part.group):
        if "match" not in values or values["match"].group(group) is None:
            remedy = "write one like (?P<name>--[\\w-]+) in the side's `match`"
            reader.reject(places["key"], f"`match` has no group {group}", remedy)


def _ignoring_case(selection: Selection) -> Selection:
    def loosened(steps: Rewriting) -> Rewriting:
        replacements = tuple((pattern.ignoring_case(), text) for pattern, text in steps.replace)
        split, match = (pattern and pattern.ignoring_case() for pattern in (steps.split, steps.match))
        return steps._replace(replace=replacements, split=split, match=match)

    return replace(
        selection,
        ignore_case=True,
        rewriting=loosened(selection.rewriting),
        key=tuple(part._replace(rewriting=loosened(part.rewriting)) for part in selection.key),
        where=tuple(RowTest(test.column, test.match.ignoring_case()) for test in selection.where),
    )
