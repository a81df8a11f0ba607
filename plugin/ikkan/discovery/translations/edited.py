"""Which sections of a translation one edit of its original puts behind."""

from collections.abc import Iterator

from ikkan.discovery.translations.changes import Change, changes_in, unanswered, whole
from ikkan.pairing.translation.aligning import Alignment, Pair
from ikkan.pairing.translation.outline import Outline, Part, Unit


class EditedPage:
    def __init__(self, old: Outline, new: Outline) -> None:
        self._old, self._new = old, new
        versions = Alignment(old, new)
        self._changes = {part: found for part in new.parts if (found := changes_in(versions, part))}
        self._added = {part for former, part in versions.parts if former is None}
        self._removed = {former for former, part in versions.parts if part is None}

    @property
    def has_changed(self) -> bool:
        return bool(self._changes or self._removed)

    def puts_behind(self, former: Outline, translation: Outline) -> Iterator[tuple[Change, Unit | None]]:
        """For each section that the edit left as it was, the first change that it lacks, and where."""
        kept = {part.text for part in former.parts}
        behind: dict[Part, tuple[Change, Unit | None]] = {}
        for part, change, unit in (*self._changed(translation), *self._orphaned(translation)):
            if part.text in kept:
                behind.setdefault(part, (change, unit or next(iter(part.units), None)))
        yield from behind.values()

    def _changed(self, translation: Outline) -> Iterator[tuple[Part, Change, Unit | None]]:
        """A new section puts the one behind that it would follow."""
        alignment, last = Alignment(self._new, translation), translation.parts[0]
        for ours, theirs in alignment.parts:
            last = theirs or last
            if ours and theirs and ours in self._changes:
                units = alignment.units(Pair(ours, theirs))
                for change in unanswered(self._changes[ours], units)[:1]:
                    yield theirs, change, dict(units).get(change.new) if change.new else None
            elif ours in self._added and ours in self._changes:
                yield last, self._changes[ours][0], next(reversed(last.units), None)

    def _orphaned(self, translation: Outline) -> Iterator[tuple[Part, Change, None]]:
        for ours, theirs in Alignment(self._old, translation).parts if self._removed else ():
            if ours and theirs and ours in self._removed:
                yield theirs, Change(ours.units[0], None, whole(ours.units[0], None)), None
