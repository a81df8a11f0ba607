"""A section was changed, and its translation was not."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ikkan.discovery.diff.edit import Edit
from ikkan.discovery.diff.files import File
from ikkan.discovery.diff.leads import Cause, Lead, Spot, clues
from ikkan.discovery.diff.statements import Statement

if TYPE_CHECKING:
    from ikkan.pairing.translation.outline import Outline, Unit


def leads(edit: Edit) -> Iterator[Lead]:
    translations = defaultdict(list)
    for name, (_, original) in edit.after.originals.items():
        if (file := edit.after.files.get(name)) is not None:
            translations[original].append(file)
    for old, new in edit.pairs:
        if old and new and new.name in translations and old.statements and new.statements:
            yield from _put_behind(edit, old, new, translations[new.name])


def _put_behind(edit: Edit, old: File, new: File, translations: list[File]) -> Iterator[Lead]:
    from ikkan.discovery.translations.edited import EditedPage  # most sites have no translation

    page = EditedPage(old.remembered(_outline), new.remembered(_outline))
    formers = {after: before for before, after in edit.pairs}
    causes: dict[object, Cause] = {}
    for file in translations if page.has_changed else ():
        former = formers.get(file, file)
        if not (file.statements and former and former.statements):
            continue
        for change, unit in page.puts_behind(former.remembered(_outline), file.remembered(_outline)):
            was = _statement(old, change.old) if change.old else None
            spot = Spot(_statement(new, change.new) if change.new else was or new.statements[0])
            cause = causes.setdefault((change.old, change.new), Cause("translation", *change.shown(), spot, was))
            yield Lead(cause, Spot(_statement(file, unit)), clues(original_changed=True))


def _outline(file: File) -> "Outline":
    from ikkan.pairing.translation.outline import outline_of

    return outline_of(file.page)


def _statement(file: File, unit: "Unit | None") -> Statement:
    """The first in a block, or else the last before it."""
    start, end = unit.span if unit else (0, 0)
    ordered = sorted(file.statements, key=lambda each: each.span)
    within = (each for each in ordered if start <= each.span[0] <= end)
    return next(within, None) or next((each for each in reversed(ordered) if each.span[0] < start), ordered[0])
