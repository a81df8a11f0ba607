"""The `objects` section: kinds of object to extract by example."""

from dataclasses import dataclass
from itertools import pairwise

import yaml

from ikkan.findings import Location
from ikkan.settings.kinds import TEXT, Key, Kind, Reader, Section, Values, many, mapping, record
from ikkan.settings.selections import GLOBS
from ikkan.text.globs import Glob, covered, normal_name

Placed = tuple[str, Location]
Quoted = tuple[tuple[str, str, Location], ...]
"""One record's attributes and values, each with its place in the settings."""

_RECORD = "{title: A relational model, year: 1970}"


@dataclass(frozen=True)
class ExamplePage:
    name: str
    location: Location
    examples: tuple[Quoted, ...]


@dataclass(frozen=True)
class ObjectKind:
    examples: tuple[ExamplePage, ...]
    pages: tuple[Glob, ...]
    pages_location: Location

    @property
    def attributes(self) -> set[str]:
        """In lower case, as `field` finds a label whatever its case."""
        return {quote[0].casefold() for page in self.examples for example in page.examples for quote in example}

    def has_examples_on(self, name: str) -> bool:
        return any(page.name == name for page in self.examples)

    def covers(self, name: str) -> bool:
        return self.has_examples_on(name) or covered(name, self.pages)


def _read_placed(node: yaml.Node, reader: Reader, name: str) -> Placed:
    return TEXT.read(node, reader, name), reader.location(node)


_PLACED = Kind(_read_placed, TEXT.schema)
_VALUES = mapping(TEXT, many(_PLACED), _RECORD)


def _read_example(node: yaml.Node, reader: Reader, name: str) -> Quoted:
    pairs = node.value if isinstance(node, yaml.MappingNode) and node.flow_style else []
    for (before_key, before), (key, value) in pairwise(pairs):
        if (
            value.value == ""
            and not value.style
            and ":" not in reader.source.text[key.end_mark.index : value.end_mark.index + 1]
        ):
            reader.reject(
                before, f"within {{ }} a comma ends the value of `{before_key.value}`", "put the value in quotes"
            )
    if not (values := _VALUES.read(node, reader, name)):
        reader.reject(node, "this example is empty", f"write it like {_RECORD}")
    return tuple((attribute, *value) for attribute, placed in values for value in placed)


def _kind(found: Values, reader: Reader) -> ObjectKind:
    if not found.values["examples"]:
        reader.reject(found.places["examples"], "`examples` names no page", f"write it like {{papers.md: [{_RECORD}]}}")
    pages = tuple(
        ExamplePage(normal_name(name).removeprefix("./"), location, examples)
        for (name, location), examples in found.values["examples"]
    )
    return ObjectKind(pages, found.values.get("pages", ()), found.places.get("pages", found.location))


_EXAMPLES = f"{{papers.md: [{_RECORD}]}}"
_KIND = record(
    {
        "examples": Key(
            mapping(_PLACED, many(Kind(_read_example, _VALUES.schema)), _EXAMPLES),
            "For each page, a few of its records, with their values quoted.",
            required=True,
        ),
        "pages": Key(GLOBS, "Further pages that list the same kind of object."),
    },
    _kind,
    f"{{examples: {_EXAMPLES}}}",
)

SECTION: Section[tuple[tuple[str, ObjectKind], ...]] = Section(
    "objects",
    "Objects to extract by example, each kind under a name of your choice.",
    mapping(TEXT, _KIND, f"{{papers: {{examples: {_EXAMPLES}}}}}"),
    (),
)
