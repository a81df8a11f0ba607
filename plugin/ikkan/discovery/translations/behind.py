"""The sections whose original has changed since their translation last did."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ikkan.discovery.translations.changes import Change, changes_in, unanswered, whole
from ikkan.discovery.translations.markup import lines_behind
from ikkan.discovery.translations.trail import Revision, Touch, Trail
from ikkan.discovery.translations.typos import size_of
from ikkan.discovery.weights import Translations
from ikkan.pairing.translation.aligning import Alignment, Pair
from ikkan.pairing.translation.outline import Part, Unit
from ikkan.text.tokens import is_name, is_number


class Behind(NamedTuple):
    parts: Pair[Part]
    changes: list[Change]
    counterparts: dict[Unit, Unit]
    """The translation's block for each of the original's."""
    translated: Revision
    """The last that worked on the translation's section."""
    changed: Touch
    """The last that changed the original's."""


class _Retouch(NamedTuple):
    """A change to a translation that is too small to bring a whole section up to date."""

    own_size: float
    """Of the translator's own words."""
    letters: str
    """With those around it."""


def sections_behind(alignment: Alignment, original: Trail, translation: Trail) -> Iterator[Behind]:
    is_own = _own_words(alignment)
    for parts in alignment.parts:
        ours, theirs = parts
        changed = ours and theirs and original.last_change(ours)
        if not (ours and theirs and changed) or changed.revision.step <= translation.revisions[0].step:
            continue
        translated, retouches = _last_worked_on(translation.touches(theirs), is_own)
        if translated is None or translated.step >= changed.revision.step:
            continue
        units = alignment.units(parts)
        counterparts = {one: other for one, other in units if one and other}
        changes = unanswered(changes_in(original.since(translated.step), ours), units)
        changes = [each for each in changes if not _is_retouched(each, counterparts, retouches)]
        if not changes:
            sources = original.source(ours, translated.step), original.source(ours), translation.source(theirs)
            for old, new in lines_behind(*sources):
                before, after = Unit("markup", old, (0, 0)) if old else None, original.line(ours, new) if new else None
                changes.append(Change(before, after, whole(before, after)))
                if before and after:
                    counterparts[after] = translation.line(theirs, old)
        if changes:
            yield Behind(parts, changes, counterparts, translated, changed)


def _own_words(alignment: Alignment) -> Callable[[str], bool]:
    """Accepts the translator's words. Code and markup are often updated in every language by someone who reads one."""
    is_foreign = not alignment.translation.is_latin

    def is_own(token: str) -> bool:
        if token.isascii() and (is_foreign or is_name(token) or is_number(token)):
            return False
        return is_foreign or token not in alignment.original.written

    return is_own


def _last_worked_on(touches: Iterator[Touch], is_own: Callable[[str], bool]) -> tuple[Revision | None, list[_Retouch]]:
    retouches: list[_Retouch] = []
    for touch in touches:
        if touch.old is None:
            return touch.revision, retouches
        sizes = [
            _Retouch(max(size_of([*filter(is_own, side)]) for side in (swap.went, swap.came)), "".join(around))
            for swap, around in touch.wording
        ]
        if sum(each.own_size for each in sizes) >= Translations.WORKED_ON:
            return touch.revision, retouches
        retouches += sizes
    return None, retouches


def _is_retouched(change: Change, counterparts: dict[Unit, Unit], retouches: list[_Retouch]) -> bool:
    """A few words answer a few words in the same block, and any change to an example answers one to its original."""
    if not retouches or change.new not in counterparts:
        return False
    letters = "".join(counterparts[change.new].tokens)
    within = [each for each in retouches if each.letters[2:-2] in letters]
    is_code = change.new is not None and change.new.kind == "code"
    return bool(within) if is_code else sum(each.own_size for each in within) >= Translations.ANSWERS * change.size
