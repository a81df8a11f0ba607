"""A flag, variable or identifier that has left the code, but not the pages."""

import re
from collections.abc import Iterator

from ikkan.discovery.diff.definitions import defined_in
from ikkan.discovery.diff.edit import Edit
from ikkan.discovery.diff.files import File, PageFile, PlainFile
from ikkan.discovery.diff.leads import Cause, Lead, Spot, clues
from ikkan.discovery.diff.quiet import is_placeholder, speaks_of_the_past
from ikkan.text.tokens import is_name


def leads(edit: Edit) -> Iterator[Lead]:
    gone = dict(reversed(list(_gone(edit))))
    files = {name: pages for name, cause in gone.items() if (pages := _pages_with(edit, cause))}
    # The code may put a dotted name together from its parts.
    ends = {name: name.rpartition(".")[2] for name in files}
    kept = edit.in_code(sorted({*files, *ends.values()})) if files else set()
    for name in sorted(files):
        for spot in _mentions(edit, name, files[name]) if kept.isdisjoint((name, ends[name])) else ():
            found = clues(
                left_the_code=True,
                plain_word=not _is_distinct(name) and not _is_distinct(spot.text),
                past_tense=speaks_of_the_past(spot.statement),
                placeholder=is_placeholder(name),
            )
            yield Lead(gone[name], spot, found)


def _gone(edit: Edit) -> Iterator[tuple[str, Cause]]:
    """The names that a changed line no longer defines."""
    for changes in (edit.code_changes, edit.changes):
        pairs = [*((each.old, each.new) for each in changes.reworded), *((each, None) for each in changes.removed)]
        for old, new in pairs:
            if isinstance(old.file, PlainFile) and not old.file.is_sample:
                came = next((each for each in defined_in(new) if each.text not in old.text), None) if new else None
                for spot in defined_in(old):
                    if new is None or spot.text not in new.text:
                        yield spot.text, Cause("code", spot.text, came.text if came else "", came or spot, old)


def _pages_with(edit: Edit, cause: Cause) -> list[File]:
    files = edit.files_with(cause.spot.statement, cause.old, whole_words=True)
    return [file for file in files if isinstance(file, PageFile) and cause.old in file.source.text]


def _is_distinct(name: str) -> bool:
    return is_name(name) or "-" in name


def _mentions(edit: Edit, name: str, files: list[File]) -> Iterator[Spot]:
    """Set as code, or of a shape that is no word. A parser is often given a flag's name without its dashes."""
    pattern = re.compile(rf"(?<![\w-])(?:--)?{re.escape(name)}(?![\w-])")
    for place in (place for file in files for place in edit.untouched(file)):
        if (found := pattern.search(place.text)) and (is_name(found[0]) or place.is_set_as_code(name)):
            yield Spot(place, found.span())
