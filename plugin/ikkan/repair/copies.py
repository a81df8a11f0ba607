"""Rewording a copy as its original was reworded."""

from collections.abc import Sequence

from ikkan.discovery.diff.changes import Rewording
from ikkan.discovery.diff.files import PageFile
from ikkan.discovery.diff.statements import Address, Statement, words_of
from ikkan.discovery.weights import Diff
from ikkan.findings import TextEdit
from ikkan.repair.differences import Difference, agreements, differences
from ikkan.repair.marks import Marks
from ikkan.repair.rewriting import Change, rewritten
from ikkan.repair.sheets import Sheets, UncertainError, spliced
from ikkan.text.traced import Span

_BRACKETS = (("(", ")"), ("[", "]"), ("{", "}"), ("「", "」"))


def reworded(sheets: Sheets, change: Rewording, place: Statement, needed: Span) -> tuple[TextEdit, ...]:
    """With each difference that falls in what the two shared. `needed` is the part of the new text that must."""
    old, new = change.old, change.new
    shared = agreements(old.text, place.text)
    changes = []
    for difference in differences(old.text, new.text, joined=True):
        (start, end), (first, last) = difference
        is_needed = first <= needed[1] and needed[0] <= last
        holding = [each for each in shared if each.old[0] <= start and end <= each.old[1]]
        around = max(holding, key=lambda each: each.old[1] - each.old[0], default=None)
        if around and (is_needed or _goes_along(change, difference, around, place)):
            changes.append(carried(change, difference, around.new[0] - around.old[0], place))
        elif is_needed and any(map(str.isalnum, old.text[start:end] + new.text[first:last])):
            raise UncertainError
    if not changes or not stays_whole(change, place, changes):
        raise UncertainError
    return rewritten(sheets, place, changes, _retargeted(change, place, changes))


def _goes_along(change: Rewording, difference: Difference, around: Difference, place: Statement) -> bool:
    """A repaired place is not reported again, so it takes the statement's other changes now."""
    text, (start, end) = change.old.text, difference.old
    moved = text[start:end] + change.new.text[slice(*difference.new)]
    is_at_an_end = start == 0 or end == len(text)
    if is_at_an_end and len(words_of(moved)) > Diff.SHORT_STATEMENT and not change.old.is_code:
        # A paragraph that was split or joined says what it said.
        files = (change.new.file, change.old.file) if end > start else (change.old.file,)
        is_layout = any(moved.strip(" .") in each.text for each in files[0].statements)
        return not is_layout and place.text == text
    is_inside = around.old[0] < start and end < around.old[1]
    return place.text == text or (is_inside and len(words_of(text[slice(*around.old)])) >= Diff.SHORT_COPY)


def carried(change: Rewording, difference: Difference, shift: int, place: Statement) -> Change:
    """A difference as a change to a place that has the old text `shift` further on."""
    (start, end), (first, last) = difference
    was, now = Marks(change.old), Marks(change.new)
    tags = now.tags(first, last)
    if start < end:
        keeps_markup = len(tags) == 1 and tags == was.tags(start, end)
    else:
        keeps_markup = len(tags) == 1 and tags != {()} and not now.within(first, last)
    if keeps_markup or place.is_code:
        return Change.to((start + shift, end + shift), now.typed(first, last))
    return Change(start + shift, end + shift, now.runs(first, last, place.file), remarks=True)


def stays_whole(change: Rewording, place: Statement, changes: Sequence[Change]) -> bool:
    """Whether the change is all on this line or in this statement, so that it makes sense alone."""
    text = spliced(place.text, ((each.start, each.end, each.text) for each in changes))
    if _open(text) != _open(place.text):
        return False
    if not (change.old.is_code and place.is_code):
        return True
    goes_on = [each.endswith(("\\", ":")) for each in (text, place.text)]
    return goes_on[0] == goes_on[1] and _nesting(change.old) == _nesting(change.new)


def _open(text: str) -> list[int]:
    return [text.count(opening) - text.count(closing) for opening, closing in _BRACKETS]


def _nesting(line: Statement) -> int:
    """How many lines of its example it is indented under."""
    text = line.file.page.flow.text if isinstance(line.file, PageFile) else line.file.source.text
    own, depth = None, 0
    for each in reversed(line.file.statements[: line.index + 1]):
        if each.block is not line.block:
            break
        before = text[max(0, each.span[0] - 200) : each.span[0]]
        indent = len(before) - len(before.rstrip(" \t"))
        if own is None or indent < own:
            own, depth = indent, depth + 1
    return depth


def _retargeted(change: Rewording, place: Statement, changes: Sequence[Change]) -> dict[Address, str]:
    """The links that the statement's edit gave another absolute address."""
    moved = {was.href: now.href for was, now in change.retargeted if "://" in was.href and "://" in now.href}
    marks = Marks(place)
    gone = {each for one in changes if one.remarks for each in marks.within(one.start, one.end)}
    kept = (each for each in place.addresses if each.element not in gone)
    return {each: moved[each.href] for each in kept if each.href in moved}
