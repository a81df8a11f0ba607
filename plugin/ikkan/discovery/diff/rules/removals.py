"""A paragraph or a line of code that was removed from one copy."""

from collections import defaultdict
from collections.abc import Iterator

from ikkan.discovery.diff.edit import Edit
from ikkan.discovery.diff.leads import Cause, Lead, Spot, clues
from ikkan.discovery.diff.letters import Phrase
from ikkan.discovery.diff.matches import PROBE
from ikkan.discovery.diff.statements import Statement
from ikkan.discovery.diff.surroundings import compare_neighbours
from ikkan.discovery.weights import Diff


def leads(edit: Edit) -> Iterator[Lead]:
    removed: dict[str, list[Statement]] = defaultdict(list)
    for statement in edit.changes.removed:
        # Lists have a rule of their own, and a page that goes takes its text with it.
        if statement.kind in ("paragraph", "code") and edit.successors.get(statement.file):
            removed[statement.text].append(statement)
    for statements in removed.values():
        yield from _follow(edit, statements)


def _follow(edit: Edit, removed: list[Statement]) -> Iterator[Lead]:
    old = removed[0]
    is_repeated = len({each.file for each in removed}) > 1
    is_telling = len(old.text) >= Diff.SHORTEST_MOVED_TEXT or (
        is_repeated and any(text.startswith("--") for text in old.texts)
    )
    if not is_telling or edit.written_letters.has(Phrase.of(old.text)):
        return
    files = edit.files_with(old, " ".join(old.texts[:PROBE]))
    places = [place for file in files for place in edit.untouched(file) if place.text == old.text]
    cause = Cause("removed", old.text, "", Spot(old), old)
    for place in places:
        same, differing = compare_neighbours(old, place)
        if same and place.file.name != old.file.name:
            found = clues(
                removed_from_a_copy=True,
                copied_passage=same >= Diff.COPIED_NEIGHBOURS and not differing,
                many_copies=len(places) > Diff.FEW_COPIES,
                removed_from_most=is_repeated and len(removed) > max(2, len(places)),
            )
            yield Lead(cause, Spot(place), found)
