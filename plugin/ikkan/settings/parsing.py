"""From the text of the settings files to Settings, or to all their mistakes."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from pkgutil import iter_modules
from textwrap import indent
from typing import Any, get_args

import yaml

from ikkan.constraints.model import Constraint
from ikkan.document.source import Source
from ikkan.errors import SettingsError
from ikkan.findings import Location
from ikkan.readers.data.nodes import DataError
from ikkan.readers.data.yaml_nodes import compose
from ikkan.readers.generators import Generator
from ikkan.readers.html.content import ContentRules
from ikkan.settings import sections
from ikkan.settings.constraints import CONSTRAINTS
from ikkan.settings.kinds import (
    FLAG,
    TEXT,
    Key,
    Kind,
    Reader,
    Rejected,
    Schema,
    Section,
    Values,
    choice,
    is_null,
    many,
    record,
)
from ikkan.settings.model import Settings, SourceFolder
from ikkan.settings.selections import CSS, GLOBS, SELECTION
from ikkan.text.conflicts import CONFLICT, RESOLVING, conflict_line
from ikkan.text.lazy import lazy_pattern

_ANCHORS = "x-"
"""A top-level key that starts with this only holds anchors."""
_BARE_VALUE = lazy_pattern(
    r"(?:[:,\[]|^\s*-)\s*(\*[^\s,\]}]*|[@`%][^\s,\]}]*|[^\s,\['\"{]*\{\w+\}[^\s,\]}]*|[^\s,'\"{\[]+\[[^\s,}]*|#\w[^\s,\]}]*)"
)


def _read_synonyms(node: yaml.Node, reader: Reader, name: str) -> tuple[tuple[str, ...], ...]:
    groups = node.value if isinstance(node, yaml.SequenceNode) else [node]
    if not all(isinstance(group, yaml.SequenceNode) and len(group.value) > 1 for group in groups):
        reader.reject(
            node,
            "`synonyms` must be a list of groups, each of two phrases or more",
            "write it like [[FAQ, Q&A], [sign in, log in]]",
        )
    return tuple(many(TEXT).read(group, reader, name) for group in groups)


_SOURCE_IN_FULL = record(
    {
        "folder": Key(TEXT, "The folder of the pages, or of the generator's configuration.", True),
        "generator": Key(choice(*get_args(Generator)), "Whose syntax, anchors and URLs the pages have."),
    },
    lambda found, _: SourceFolder(found.values["folder"], found.values.get("generator"), found.location),
    "{folder: docs, generator: hugo}",
)


def _read_source(node: yaml.Node, reader: Reader, name: str) -> SourceFolder:
    if isinstance(node, yaml.MappingNode):
        return _SOURCE_IN_FULL.read(node, reader, name)
    return SourceFolder(TEXT.read(node, reader, name), None, reader.location(node))


_GENERAL = {
    "constraints": CONSTRAINTS,
    "site": Key(TEXT, "A folder of built HTML, in place of the sources."),
    "sources": Key(
        many(Kind(_read_source, {"anyOf": [TEXT.schema, _SOURCE_IN_FULL.schema]})),
        "The folders of the site's sources, in place of those that ikkan finds.",
    ),
    "build": Key(FLAG, "Whether an MkDocs site is rendered by its own build. If false, it is read as source."),
    "content": Key(CSS, "CSS for the content area of built HTML."),
    "ignore": Key(many(CSS, may_be_empty=True), "CSS for noise, added to the built-in list."),
    "exclude": Key(GLOBS, "Pages that ikkan never reads."),
    "japanese": Key(choice("morphemes", "bigrams"), "How Japanese is cut into words."),
    "synonyms": Key(
        Kind(_read_synonyms, {"type": "array", "items": {"type": "array", "items": TEXT.schema, "minItems": 2}}),
        "Groups of phrases that mean the same in a label.",
    ),
}


def _section_keys(wanted: Iterable[str] | None = None) -> dict[str, Key]:
    """Only the wanted ones are imported: a check shouldn't pay for analyses that the project doesn't set."""
    names = sorted(module.name for module in iter_modules(sections.__path__))
    if wanted is not None and set(wanted) <= set(names):
        names = sorted(wanted)
    found: list[Section[Any]] = [import_module(f"{sections.__name__}.{name}").SECTION for name in names]
    return {section.name: Key(section.kind, section.description) for section in found}


def schema() -> Schema:
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "ikkan.yml",
        **record(_GENERAL | _section_keys(), lambda found, _: found, "").schema,
        "definitions": {"selection": SELECTION.schema},
        "patternProperties": {f"^{_ANCHORS}": {"description": "A place for YAML anchors."}},
    }


def parse_constraint(text: str) -> Constraint:
    """A name with its constraint, as ikkan itself has written it."""
    source = Source("constraints/suggested.yml", f"constraints:\n{indent(text, '  ')}")
    return parse_settings(None, [source]).constraints[0]


def parse_settings(main: Source | None, others: Sequence[Source] = ()) -> Settings:
    """`main` is ikkan.yml, and `others` the files of constraints/. Raises SettingsError."""
    readers = [Reader(source) for source in ([main] if main else []) + list(others)]
    found = [_read_file(reader, is_main=reader.source is main) for reader in readers]
    names: dict[str, Location] = {}
    for reader in readers:
        for name, location in reader.names.items():
            if (first := names.setdefault(name, location)) is not location:
                reader.note(location, f"the name `{name}` is repeated: it is also at {first}", "rename one")
    if mistakes := [mistake for reader in readers for mistake in reader.mistakes]:
        raise SettingsError(mistakes)
    constraints = tuple(each for file in found if file for each in file.values.get("constraints", ()))
    return _settings(found[0], constraints) if main and found[0] else Settings(constraints)


def _settings(general: Values, constraints: tuple[Constraint, ...]) -> Settings:
    values = general.values
    return Settings(
        constraints,
        content_rules=ContentRules(values.get("content"), values.get("ignore", ())),
        sections={name: value for name, value in values.items() if name not in _GENERAL},
        places=general.places,
        **{
            key: values[key] for key in ("site", "sources", "build", "exclude", "japanese", "synonyms") if key in values
        },
    )


def _read_file(reader: Reader, *, is_main: bool) -> Values | None:
    source = reader.source
    if line := conflict_line(source.text):
        reader.note(Location(source.file, line), CONFLICT, RESOLVING)
        return None
    try:
        documents = [document for document in compose(source.text) if not is_null(document)]
    except DataError as error:
        reader.note(
            source.location(error.offset, error.offset),
            f"this is not valid YAML: {error.reason}",
            _yaml_remedy(source, error),
        )
        return None
    if len(documents) > 1:
        reader.note(documents[1], "a second YAML document starts here", "remove the --- line")
    if not documents:
        return None
    root, keys = documents[0], {"constraints": CONSTRAINTS}
    if isinstance(root, yaml.MappingNode):
        root.value = [(key, value) for key, value in root.value if not str(key.value).startswith(_ANCHORS)]
        if is_main:
            keys = _GENERAL | _section_keys({str(key.value) for key, _ in root.value} - set(_GENERAL))
        for key, value in root.value:
            if str(key.value) not in keys and any(
                isinstance(pair, tuple) and pair[0].value == "every" for pair in value.value
            ):
                reader.note(
                    key, f"the constraint `{key.value}` stands at the top level", "indent it under `constraints:`"
                )
                return None
    try:
        return record(keys, lambda found, _: found, "constraints: {...}").read(root, reader, source.file)
    except Rejected:
        return None


def _yaml_remedy(source: Source, error: DataError) -> str:
    start = source.text.rfind("\n", 0, error.offset) + 1
    line = source.text[start:].partition("\n")[0]
    if "escape" in error.reason:
        return "put a pattern in single quotes, where a backslash is just a backslash"
    if "\t" in line[: len(line) - len(line.lstrip())] or "\u3000" in line[: len(line) - len(line.lstrip())]:
        return "indent with ordinary spaces"
    # An unclosed { is noticed on a later line than the `#` that swallowed its end.
    for candidate in (line, *source.text[:start].splitlines()[::-1][:2]):
        if bare := _BARE_VALUE.search(candidate):
            return f"YAML gives {bare[1]} another meaning, so quote it: '{bare[1]}'"
    if "alias" in error.reason or "nest" in error.reason:
        return "write the settings out more plainly"
    return "check the indentation and the brackets, and quote a value that holds : # , [ ] { or }"
