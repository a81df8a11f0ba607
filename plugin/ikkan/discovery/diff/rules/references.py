"""A variable that a page starts to use, where one page describes all the others of its family."""

import re
from collections.abc import Iterator

from ikkan.discovery.diff.edit import Edit
from ikkan.discovery.diff.files import File, PageFile
from ikkan.discovery.diff.leads import Cause, Lead, Spot, clues
from ikkan.discovery.diff.quiet import is_placeholder
from ikkan.discovery.diff.statements import Statement
from ikkan.discovery.weights import Diff

_VARIABLE = re.compile(r"(?<![\w-])([A-Z][A-Z\d]+_)[A-Z\d_]*[A-Z\d](?![\w*{<])")


def leads(edit: Edit) -> Iterator[Lead]:
    """A family is the names with one prefix."""
    written = sorted(edit.written, key=lambda statement: (statement.file.name, statement.index), reverse=True)
    used = {
        found[0]: (found[1], Spot(statement, found.span()))
        for statement in written
        if isinstance(statement.file, PageFile) and "_" in statement.text
        for found in _VARIABLE.finditer(statement.text)
    }
    for name, (prefix, spot) in used.items():
        if not is_placeholder(name) and not any(name in file.source.text for file in edit.before.files.values()):
            yield from _follow(edit, prefix, spot)


def _follow(edit: Edit, prefix: str, spot: Spot) -> Iterator[Lead]:
    before = [file for file in edit.before.files.values() if isinstance(file, PageFile) and prefix in file.source.text]
    family = {name for file in before for name in _names(file.source.text, prefix)}
    for file in edit.audience(spot.statement) if len(family) >= Diff.FEWEST_ITEMS else ():
        text = file.source.text
        if isinstance(file, PageFile) and spot.text not in text and family <= _names(text, prefix):
            described = _described(file, prefix)
            if described.keys() >= family:
                cause = Cause("added", "", spot.text, spot, spot.statement)
                nearest = max((name for name in described if name < spot.text), default=min(described))
                yield Lead(cause, Spot(described[nearest]), clues(family_is_described=True))


def _names(text: str, prefix: str) -> set[str]:
    return {found[0] for found in _VARIABLE.finditer(text) if found[1] == prefix}


def _described(file: File, prefix: str) -> dict[str, Statement]:
    entries = (each for each in file.statements if each.kind in ("heading", "term", "row", "item"))
    return {name: each for each in entries if each.opening.startswith(prefix) for name in _names(each.key, prefix)}
