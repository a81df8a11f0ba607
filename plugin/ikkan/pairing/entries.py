"""A tree's records in the form that is compared: each with its full name, and the fields of those that hold it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ikkan.document.records.model import Field, Record, Tree
from ikkan.text.attributes import DESCRIPTION, GROUP, NAME, PROSE, VALUE, VENUES, attribute
from ikkan.text.roles import roles
from ikkan.text.scripts import is_japanese
from ikkan.text.terms import is_general
from ikkan.text.values import plain
from ikkan.text.words import words

_WRAPPED = re.compile(r"[a-z][\w<>\[\]-]*\.[\w<>\[\].-]*(?: [\w<>\[\].-]+){1,4}")
_PLACEHOLDER = re.compile(r"\[\w?\]|<[^<>]*>|\{[^{}]*\}")
_SIGNATURE = re.compile(r"\w\(|^-")
_CODED = re.compile(r"(?=.*\d)[^\s。、]{1,12}")
_FACT_NAME = re.compile(r"[A-Z][a-z]+(?: [a-z]+){0,2}|[^\x00-\x7f]+")
_LONGEST_VALUE = 10
_LONGEST_MEMBER = 5


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    record: Record
    path: tuple[str, ...]
    """An identifier's parts, after those of the identifiers that hold it. A phrase is one part."""
    is_phrase: bool
    """Whether words name it, as they do a person or a paper."""
    fields: dict[str, Field]
    """All but the name, by attribute."""
    above: tuple[Record, ...]
    is_paper: bool = False
    is_citation: bool = False
    """Whether its fields were cut from running text, in which each style writes them in its own way."""

    @property
    def name(self) -> Field:
        return self.record.fields[0]

    @property
    def title(self) -> str:
        """Its name, on one line."""
        return self.name.value if self.is_phrase else _unwrapped(self.name.value)


Pair = tuple[Entry, Entry]


def entries(trees: Iterable[Tree]) -> list[Entry]:
    return [entry for tree in trees for entry in _entries(tree)]


def _entries(tree: Tree) -> list[Entry]:
    found = [_entry(above, _by_title(record)) for above, record in tree.walk()]
    if tree.structure == "citations" or any("authors" in entry.fields for entry in found):
        return [_as_paper(entry, tree) if attribute(entry.name.label) == "title" else entry for entry in found]
    return found


def _as_paper(entry: Entry, tree: Tree) -> Entry:
    fields = {"venue" if label in VENUES else label: field for label, field in entry.fields.items()}
    return Entry(
        entry.record, (_phrase(entry.name.value),), True, fields, entry.above, True, tree.structure == "citations"
    )


def _phrase(name: str) -> str:
    """Japanese names are written with or without a space, and Western ones in either order."""
    return "".join(words(name)) if is_japanese(name) else " ".join(sorted(words(name)))


def is_prose(label: str, field: Field) -> bool:
    """Text that may be reworded and still say the same."""
    return label in PROSE or (len(words(field.value)) > _LONGEST_VALUE and not is_list(field.value))


def is_fact(entry: Entry) -> bool:
    """Whether it is an ordinary word or two, and one short value that has no label of its own."""
    return bool(_FACT_NAME.fullmatch(entry.name.value)) and [
        (label in (VALUE, DESCRIPTION) or label.isdecimal()) and len(words(field.value)) <= _LONGEST_MEMBER
        for label, field in entry.fields.items()
    ] in ([], [True])


def is_list(value: str) -> bool:
    members = re.split("[,;、]", value)
    return len(members) > 1 and all(len(member.split()) <= _LONGEST_MEMBER for member in members)


def _by_title(record: Record) -> Record:
    """A paper goes by its title, even where its authors come first."""
    if attribute(record.fields[0].label) not in ("authors", "year"):
        return record
    return record._replace(fields=tuple(sorted(record.fields, key=lambda field: attribute(field.label) != "title")))


def _entry(above: tuple[Record, ...], record: Record) -> Entry:
    parts = _identifier(record.name)
    if parts:
        named = (holder.name for holder in above if holder.fields[0].label == NAME)
        prefix = [part for name in named for part in _identifier(name)]
        path = parts if list(parts[: len(prefix)]) == prefix else (*prefix, *parts)
    else:
        path = (_phrase(roles().without_title(record.name)),)
    inherited = [holder.fields[0] for holder in above if holder.fields[0].label not in (NAME, GROUP)]
    fields = {_attribute_of(field): field for field in (*inherited, *record.fields[1:])}
    if "address" in fields and is_general(record.name):
        return Entry(record, ("",), True, fields, above)  # under "About" or "Contact", it is the site's own
    return Entry(record, path, not parts, fields, above)


def _attribute_of(field: Field) -> str:
    """`A301` is a value even under "Details"."""
    label = attribute(field.label)
    return VALUE if label == DESCRIPTION and _CODED.fullmatch(field.value) else label


def _identifier(name: str) -> tuple[str, ...]:
    """Empty for a phrase."""
    text = plain(_unwrapped(name))
    if _SIGNATURE.search(text):
        return (text,)
    if " " in text or is_japanese(text):
        return ()
    return tuple(part for part in _PLACEHOLDER.sub("", text).split(".") if part) or (text or name,)


def _unwrapped(name: str) -> str:
    """A table breaks a long identifier after a dot, or before a capital."""
    return re.sub(r"(?<=\.) | (?=[A-Z.])", "", name) if " " in name and _WRAPPED.fullmatch(name) else name
