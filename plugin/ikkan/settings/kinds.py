"""The kinds of value that settings have. Each reads a YAML node, and states itself as JSON Schema.

A validation library would do this, but importing pydantic costs a build more than all of ikkan's checking.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, NamedTuple, NoReturn, TypeVar

import yaml

from ikkan.document.source import Source
from ikkan.errors import Mistake
from ikkan.findings import Location
from ikkan.readers.data.yaml_nodes import entries
from ikkan.text.nearest import nearest

Value = TypeVar("Value", covariant=True)
Built = TypeVar("Built")
Member = TypeVar("Member")
Schema = dict[str, Any]

_SCALAR = {"type": ["string", "number", "boolean"]}
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Rejected(Exception):
    """A value was wrong. Its mistake is already noted, and reading goes on with the next."""


class Reader:
    """Collects one file's mistakes."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.mistakes: list[Mistake] = []
        self.names: dict[str, Location] = {}
        """The constraints that it names, those with mistakes too."""

    def location(self, node: yaml.Node) -> Location:
        return self.source.location(node.start_mark.index, node.end_mark.index)

    def note(self, place: yaml.Node | Location, cause: str, remedy: str) -> None:
        location = place if isinstance(place, Location) else self.location(place)
        self.mistakes.append(Mistake(location.file, location.line, location.column, cause, remedy))

    def reject(self, place: yaml.Node | Location, cause: str, remedy: str) -> NoReturn:
        self.note(place, cause, remedy)
        raise Rejected

    def each(self, read: Callable[[Member], Built], members: Sequence[Member]) -> list[Built]:
        """Read all of them, so that every mistake is noted, before giving up."""
        values = []
        for member in members:
            with suppress(Rejected):
                values.append(read(member))
        if len(values) < len(members):
            raise Rejected
        return values


@dataclass(frozen=True)
class Kind(Generic[Value]):
    read: Callable[[yaml.Node, Reader, str], Value]
    """Takes the node, the reader and the key's name."""
    schema: Schema


def is_null(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and not node.style and node.value == ""


def _read_text(node: yaml.Node, reader: Reader, name: str) -> str:
    if is_null(node):
        rest = reader.source.text[node.start_mark.index :].partition("\n")[0].strip()
        if rest.startswith("#") and rest[1:2].strip():
            reader.reject(
                node,
                f"`{name}` has no value, as YAML reads {rest.split()[0]} as a comment",
                f"quote it: '{rest.split()[0]}'",
            )
        reader.reject(node, f"`{name}` has no value", "give it one, or remove the key; an empty text is written ''")
    if not isinstance(node, yaml.ScalarNode):
        written = reader.source.text[node.start_mark.index : node.end_mark.index]
        quoted = written.replace("'", "''")
        remedy = (
            f"if {written} is meant as text, quote it: '{quoted}'" if written[:1] in "[{" else "give it a single value"
        )
        reader.reject(
            node, f"`{name}` must be text, not a {'list' if isinstance(node, yaml.SequenceNode) else 'mapping'}", remedy
        )
    if node.tag.startswith("!"):
        reader.reject(node, f"YAML reads {node.tag} as a tag", "quote the value")
    return str(node.value)


ANY_TEXT = Kind(_read_text, _SCALAR)
"""As typed: `3.10` is not 3.1, and `no` is not false. It may be empty."""


def converted(convert: Callable[[str], Built], expected: str, remedy: str, schema: Schema | None = None) -> Kind[Built]:
    """Text that `convert` accepts. It refuses by raising ValueError, whose message is shown."""

    def read(node: yaml.Node, reader: Reader, name: str) -> Built:
        text = _read_text(node, reader, name)
        try:
            return convert(text)
        except (ValueError, ZeroDivisionError) as error:
            reader.reject(
                node, f"`{name}` must be {expected}, not '{text}'" + (f": {error}" if str(error) else ""), remedy
            )

    return Kind(read, schema or _SCALAR)


def _filled(text: str) -> str:
    if not text.strip():
        raise ValueError
    return text


def _flag(text: str) -> bool:
    if text.lower() not in _TRUTH:
        raise ValueError
    return _TRUTH[text.lower()]


TEXT = converted(_filled, "some text", "give it a value, or remove the key")
FLAG = converted(_flag, "true or false", "write true or false", {"type": "boolean"})


def choice(*options: str, attribute: bool = False) -> Kind[str]:
    """With `attribute`, `@name` is an option too."""

    def read(node: yaml.Node, reader: Reader, name: str) -> str:
        text = _read_text(node, reader, name)
        if text not in options and not (attribute and re.fullmatch(r"@[\w:.-]+", text)):
            listed = ", ".join([*options, *["'@attribute'"] * attribute])
            closest = nearest(text, options, 0.6)
            remedy = f"did you mean {closest}?" if closest else f"use one of {listed}"
            reader.reject(node, f"`{name}` can't be '{text}'", remedy)
        return text

    # YAML 1.1 tools read a bare `off` as false.
    schema: Schema = {"enum": [*options, *[False] * ("off" in options)]}
    return Kind(read, {"anyOf": [schema, {"type": "string", "pattern": "^@.+"}]} if attribute else schema)


def number(least: float, most: float | None = None, *, above: bool = False) -> Kind[Fraction]:
    """Exact, so that 0.55 of 100 is 55. With `above`, `least` itself is left out."""

    def convert(text: str) -> Fraction:
        plain = text.replace(".", "", 1).lstrip("-").isdecimal() and len(text) < 50
        if (
            not plain
            or (value := Fraction(text)) < least
            or (above and value == least)
            or (most is not None and value > most)
        ):
            raise ValueError
        return value

    bounds = f"{'above' if above else 'of at least'} {least:g}" + ("" if most is None else f" and at most {most:g}")
    schema = {"type": "number", "exclusiveMinimum" if above else "minimum": least} | (
        {} if most is None else {"maximum": most}
    )
    return converted(convert, f"a number {bounds}", "write it in digits, with a point for a fraction", schema)


def integer(least: int) -> Kind[int]:
    def convert(text: str) -> int:
        if not text.isdecimal() or len(text) > 18 or int(text) < least:
            raise ValueError
        return int(text)

    return converted(
        convert, f"a whole number from {least} up", "write it in digits", {"type": "integer", "minimum": least}
    )


def many(kind: Kind[Built], *, may_be_empty: bool = False) -> Kind[tuple[Built, ...]]:
    """A list, or one value standing for a list of one."""

    def read(node: yaml.Node, reader: Reader, name: str) -> tuple[Built, ...]:
        members = node.value if isinstance(node, yaml.SequenceNode) else [node]
        if not members and not may_be_empty:
            reader.reject(node, f"`{name}` is an empty list", "give it a value, or remove the key")
        return tuple(reader.each(lambda member: kind.read(member, reader, name), members))

    return Kind(read, {"anyOf": [kind.schema, {"type": "array", "items": kind.schema}]})


def pairs_in(node: yaml.Node, reader: Reader, name: str, example: str) -> list[tuple[yaml.Node, yaml.Node]]:
    """A mapping's keys and values. YAML would silently keep the last of a repeated key."""
    if not isinstance(node, yaml.MappingNode):
        reader.reject(node, f"`{name}` must be a mapping", f"write it like {example}")
    pairs: list[tuple[yaml.Node, yaml.Node]] = []
    seen: dict[str, int] = {}
    for key, value in entries(node):
        if not isinstance(key, yaml.ScalarNode):
            reader.note(key, f"a key of `{name}` must be text", "quote it")
        elif key.value in seen:
            reader.note(key, f"`{key.value}` is repeated: it is also on line {seen[key.value]}", "rename or remove one")
        else:
            seen[key.value] = reader.location(key).line
            pairs.append((key, value))
    return pairs


def mapping(keys: Kind[Any], values: Kind[Built], example: str) -> Kind[tuple[tuple[Any, Built], ...]]:
    """A mapping whose keys the user chooses, as pairs in order."""

    def read(node: yaml.Node, reader: Reader, name: str) -> tuple[tuple[Any, Built], ...]:
        def read_pair(key: yaml.Node, value: yaml.Node) -> tuple[Any, Built]:
            return keys.read(key, reader, name), values.read(value, reader, str(key.value))

        return tuple(reader.each(lambda pair: read_pair(*pair), pairs_in(node, reader, name, example)))

    return Kind(read, {"type": "object", "additionalProperties": values.schema})


class Key(NamedTuple):
    kind: Kind[Any]
    description: str
    required: bool = False


@dataclass
class Values:
    """A mapping's values that were read, by key."""

    location: Location
    values: dict[str, Any] = field(default_factory=dict)
    places: dict[str, Location] = field(default_factory=dict)


def record(keys: Mapping[str, Key], build: Callable[[Values, Reader], Built], example: str) -> Kind[Built]:
    """A mapping with known keys. `build` makes its value, and may reject it."""

    def read(node: yaml.Node, reader: Reader, name: str) -> Built:
        found = Values(reader.location(node))

        def read_pair(key: yaml.Node, value: yaml.Node) -> None:
            if key.value not in keys:
                reader.reject(
                    key, f"`{key.value}` is not a key of `{name}`", _unknown_key_remedy(node, key, value, keys, reader)
                )
            found.places[key.value] = reader.location(key)
            found.values[key.value] = keys[key.value].kind.read(value, reader, key.value)

        pairs = pairs_in(node, reader, name, example)
        reader.each(lambda pair: read_pair(*pair), pairs)
        if lacking := [key for key, about in keys.items() if about.required and key not in found.values]:
            reader.reject(
                node, f"`{name}` lacks {' and '.join(f'`{key}`' for key in lacking)}", f"write it like {example}"
            )
        return build(found, reader)

    properties = {key: {"description": about.description, **about.kind.schema} for key, about in keys.items()}
    required = [key for key, about in keys.items() if about.required]
    schema = {"type": "object", "properties": properties, "additionalProperties": False}
    return Kind(read, schema | ({"required": required} if required else {}))


def _unknown_key_remedy(
    parent: yaml.Node, key: yaml.Node, value: yaml.Node, keys: Mapping[str, Key], reader: Reader
) -> str:
    index = next((index for index, pair in enumerate(parent.value) if pair[0] is key), 0)
    if is_null(value) and index and getattr(parent, "flow_style", False):
        before_key, before = parent.value[index - 1]
        whole = reader.source.text[before.start_mark.index : key.end_mark.index]
        return f"within {{ }} a comma ends a value, so quote it: {before_key.value}: '{whole}'"
    if ":" in key.value:
        return "put a space after the colon"
    closest = nearest(key.value, keys, 0.6)
    return f"did you mean `{closest}`?" if closest else f"the keys are {', '.join(keys)}"


@dataclass(frozen=True)
class Section(Generic[Value]):
    """An analysis's part of ikkan.yml."""

    name: str
    description: str
    kind: Kind[Value]
    default: Value
