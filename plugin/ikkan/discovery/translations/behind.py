"""The sections whose original has changed since their translation last did."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ikkan.discovery.translations.changes import Change, changes_in, unanswered
from ikkan.discovery.translations.markup import lines_behind
from ikkan.discovery.translations.trail import Revision, Touch, Trail
from ikkan.discovery.translations.typos import size_of, swaps
from ikkan.discovery.weights import Translations
from ikkan.pairing.translation.aligning import Alignment, Pair
from ikkan.pairing.translation.outline import Part, Unit
from ikkan.text.tokens import is_name, is_number, token_texts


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

    size: float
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
                line = original.line(ours, new)
                counterparts[line] = translation.line(theirs, old)
                changes.append(Change(Unit("markup", old, (0, 0)), line, swaps(token_texts(old), token_texts(new))))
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
        if sum(each.size for each in sizes) >= Translations.WORKED_ON:
            return touch.revision, retouches
        retouches += [each for each in sizes if each.size]
    return None, retouches


def _is_retouched(change: Change, counterparts: dict[Unit, Unit], retouches: list[_Retouch]) -> bool:
    """A few words answer a few words, in the same block."""
    if not retouches or change.new not in counterparts:
        return False
    letters = "".join(counterparts[change.new].tokens)
    return sum(each.size for each in retouches if each.letters[2:-2] in letters) >= Translations.ANSWERS * change.size
