"""A variable that a page starts to use, where one page describes all the others of its family."""

import re
from collections import defaultdict
from collections.abc import Iterator, Set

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
    for prefix in sorted({prefix for prefix, _ in used.values()}):
        family = {name for file in edit.before.files.values() for name in _variables_of(file, prefix)}
        new = [spot for name, (own, spot) in used.items() if own == prefix and name not in family]
        if new and len(family) >= Diff.FEWEST_ITEMS:
            yield from _follow(edit, prefix, family, [spot for spot in new if not is_placeholder(spot.text)])


def _follow(edit: Edit, prefix: str, family: set[str], spots: list[Spot]) -> Iterator[Lead]:
    for file in edit.audience(spots[0].statement) if spots else ():
        own = _variables_of(file, prefix)
        if family <= own and (described := _described(file, prefix)).keys() >= family:
            for spot in (spot for spot in spots if spot.text not in own):
                cause = Cause("added", "", spot.text, spot, spot.statement)
                nearest = max((name for name in described if name < spot.text), default=min(described))
                yield Lead(cause, Spot(described[nearest]), clues(family_is_described=True))


def _variables_of(file: File, prefix: str) -> Set[str]:
    is_there = isinstance(file, PageFile) and prefix in file.source.text
    return file.remembered(_families)[prefix] if is_there else frozenset()


def _families(file: File) -> dict[str, set[str]]:
    families = defaultdict(set)
    for found in _VARIABLE.finditer(file.source.text):
        families[found[1]].add(found[0])
    return families


def _described(file: File, prefix: str) -> dict[str, Statement]:
    entries = (each for each in file.statements if each.kind in ("heading", "term", "row", "item"))
    return {
        name: each
        for each in entries
        if each.opening.startswith(prefix)
        for name in (found[0] for found in _VARIABLE.finditer(each.key))
    }
