"""A flag, variable or identifier that has left the code, but not the pages."""

import re
from collections.abc import Iterator

from ikkan.discovery.diff.definitions import defined_in
from ikkan.discovery.diff.edit import Edit
from ikkan.discovery.diff.files import PageFile, PlainFile
from ikkan.discovery.diff.leads import Cause, Lead, Spot, clues
from ikkan.discovery.diff.quiet import is_placeholder, speaks_of_the_past
from ikkan.discovery.diff.statements import Statement
from ikkan.text.tokens import is_name


def leads(edit: Edit) -> Iterator[Lead]:
    gone: dict[str, tuple[Spot, Statement | None]] = {}
    for changes in (edit.code_changes, edit.changes):
        pairs = [*((each.old, each.new) for each in changes.reworded), *((each, None) for each in changes.removed)]
        for old, new in pairs:
            for spot in defined_in(old) if isinstance(old.file, PlainFile) else ():
                if new is None or spot.text not in new.text:
                    gone.setdefault(spot.text, (spot, new))
    mentioned = {name: spots for name, (spot, _) in gone.items() if (spots := list(_mentions(edit, spot)))}
    kept = edit.in_code(list(mentioned)) if mentioned else set()
    for name, spots in mentioned.items():
        if name not in kept:
            old, new = gone[name]
            successor = (
                next((each for each in defined_in(new) if each.text not in old.statement.text), None) if new else None
            )
            cause = Cause("code", name, successor.text if successor else "", successor or old, old.statement)
            for spot in spots:
                found = clues(
                    left_the_code=True,
                    plain_word=not _is_distinct(name) and not _is_distinct(spot.text),
                    past_tense=speaks_of_the_past(spot.statement),
                    placeholder=is_placeholder(name),
                )
                yield Lead(cause, spot, found)


def _is_distinct(name: str) -> bool:
    return is_name(name) or "-" in name


def _mentions(edit: Edit, defined: Spot) -> Iterator[Spot]:
    """Set as code, or of a shape that is no word. A parser is often given a flag's name without its dashes."""
    name = defined.text
    pattern = re.compile(rf"(?<![\w-])(?:--)?{re.escape(name)}(?![\w-])")
    for file in edit.files_with(defined.statement, name, whole_words=True):
        if isinstance(file, PageFile) and name in file.source.text:
            for place in edit.untouched(file):
                if (found := pattern.search(place.text)) and (is_name(found[0]) or place.is_set_as_code(name)):
                    yield Spot(place, found.span())
