"""A sentence, row or line of code that was changed in one copy."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from ikkan.discovery.diff.changes import Rewording, Swap
from ikkan.discovery.diff.edit import Edit
from ikkan.discovery.diff.leads import Cause, Lead, Spot, clues, span_of
from ikkan.discovery.diff.letters import Phrase
from ikkan.discovery.diff.quiet import is_placeholder
from ikkan.discovery.diff.statements import Statement
from ikkan.discovery.diff.surroundings import Surroundings, compare_neighbours
from ikkan.discovery.weights import Diff
from ikkan.text.tokens import is_name, is_number, length

_SENTENCE_END = re.compile(r"[.!?:。！？]")
_PROBE = 4


def leads(edit: Edit) -> Iterator[Lead]:
    for change in edit.changes.reworded:
        for swap in change.swaps:
            if not _merely_moved(edit, change, swap):
                yield from _follow(edit, change, swap)
    for statement in edit.changes.removed:
        yield from _follow_removal(edit, statement)


def _merely_moved(edit: Edit, change: Rewording, swap: Swap) -> bool:
    """As when a paragraph is split, or two are joined."""
    went, came = change.old.texts[swap.old.start : swap.old.stop], change.new.texts[swap.new.start : swap.new.stop]
    if len(went) > Diff.SHORT_STATEMENT:
        return edit.written_letters.has(Phrase.of(" ".join(went)))
    return not went and len(came) > Diff.SHORT_STATEMENT and edit.erased_letters.has(Phrase.of(" ".join(came)))


def _follow(edit: Edit, change: Rewording, swap: Swap) -> Iterator[Lead]:
    old = change.old
    if length(old.texts) < Diff.SHORTEST_COPY:
        return
    found = [
        (place, *match)
        for file in edit.files_with(change.new, *_probes(old.texts, swap.old))
        for place in edit.untouched(file)
        if place.is_code == old.is_code and (match := _match(change, swap, place))
    ]
    if not found:
        return
    went = Spot(old, span_of(old, swap.old)).text if swap.old else ""
    spot = Spot(change.new, span_of(change.new, swap.new))
    cause = Cause("copy", went, spot.text if swap.new else "", spot, old)
    of_the_change, around = _about(change, swap, cause, len(found)), Surroundings(change, cause.old, cause.new)
    for place, shared, tokens in found:
        words = length(old.texts[shared.start : shared.stop])
        of_the_place = clues(
            whole_statement=len(shared) == len(old.texts) and len(place.texts) == len(shared),
            long_copy=words >= Diff.LONG_COPY,
            short_copy=words < Diff.SHORT_COPY,
            part_of_a_sentence=not _is_sentence(old, shared),
            other_key=old.kind in ("row", "item") and is_name(old.key) and not _has_key(place, old.key),
        )
        yield Lead(cause, Spot(place, span_of(place, tokens)), of_the_change | of_the_place | around.clues(place))


def _about(change: Rewording, swap: Swap, cause: Cause, copies: int) -> frozenset[str]:
    changed = [*change.old.texts[swap.old.start : swap.old.stop], *change.new.texts[swap.new.start : swap.new.stop]]
    is_code = change.old.is_code
    return clues(
        copy_of_prose=not is_code,
        copy_of_code=is_code,
        many_copies=copies > Diff.FEW_COPIES,
        respelt=is_respelling(cause.old, cause.new),
        changes_a_value=any(is_number(text) or text.lower() in ("true", "false") for text in changed),
        placeholder=is_placeholder(cause.old) and is_code,
        extended=not swap.old and len(swap.new) > Diff.SHORT_STATEMENT,
        heading=change.old.kind in ("heading", "label"),
    )


def is_respelling(old: str, new: str) -> bool:
    """As a typo's correction is."""
    if not old or not new or any(map(str.isdecimal, old + new)):
        return False
    return SequenceMatcher(None, old.lower(), new.lower()).ratio() >= Diff.RESPELT


def _has_key(place: Statement, key: str) -> bool:
    return key.lower().rpartition(".")[2] in f"{place.text} {place.headings[-1:]}".lower()


def _probes(texts: list[str], changed: range) -> list[str]:
    """A copy has one of these phrases, unless markup breaks them all."""
    size = min(len(texts), max(_PROBE, len(changed) + 1) * (1 if "".join(texts).isascii() else 2))
    starts = (changed.stop - size, changed.start - size // 2, changed.start)
    return [
        " ".join(texts[start : start + size]) for start in {max(0, min(each, len(texts) - size)) for each in starts}
    ]


def _match(change: Rewording, swap: Swap, place: Statement) -> tuple[range, range] | None:
    """The tokens around the change that the place shares, and where it has the changed ones."""
    mine, changed = change.old.texts, swap.old
    # An insertion is pinned by the token before it, or at the start by the first.
    anchor = changed or range(max(changed.start, 1) - 1, max(changed.start, 1))
    sought = mine[anchor.start : anchor.stop]
    if not all(text in place.text for text in (*sought[:3], *sought[-1:])):
        return None
    theirs, best = place.texts, None
    for start in (index for index, text in enumerate(theirs) if text == sought[0]):
        shift = start - anchor.start
        if theirs[start : start + len(sought)] == sought:
            shared = _extended(mine, theirs, anchor, shift)
            if _is_copy(change, swap, place, shared, shift) and (best is None or len(shared) > len(best[0])):
                best = shared, range(start, start + len(sought))
    return best


def _extended(mine: list[str], theirs: list[str], anchor: range, shift: int) -> range:
    start, stop = anchor.start, anchor.stop
    while min(start, start + shift) > 0 and mine[start - 1] == theirs[start - 1 + shift]:
        start -= 1
    while stop < len(mine) and stop + shift < len(theirs) and mine[stop] == theirs[stop + shift]:
        stop += 1
    return range(start, stop)


def _is_copy(change: Rewording, swap: Swap, place: Statement, shared: range, shift: int) -> bool:
    old = change.old
    came, start = change.new.texts[swap.new.start : swap.new.stop], swap.old.start + shift
    if len(came) > len(swap.old) and any(
        place.texts[max(0, begin) : begin + len(came)] == came for begin in (start, start + len(swap.old) - len(came))
    ):
        return False  # it has the longer wording already
    if not swap.old and swap.old.start < len(old.texts) and swap.old.start >= shared.stop:
        return False  # it goes on otherwise
    words = length(old.texts[shared.start : shared.stop])
    is_whole = len(shared) == len(old.texts) == len(place.texts)
    return is_whole or words >= Diff.SHORT_COPY or (words >= _PROBE and _is_sentence(old, shared))


def _is_sentence(statement: Statement, shared: range) -> bool:
    """Whether these tokens make up a sentence or more."""
    tokens = statement.tokens
    edges = [
        index
        for index in range(shared.start, shared.stop + 1)
        if index in (0, len(tokens))
        or (not statement.is_code and _SENTENCE_END.search(statement.text, tokens[index - 1].end, tokens[index].start))
    ]
    return len(edges) > 1 and edges[-1] - edges[0] >= len(shared) / 2


def _follow_removal(edit: Edit, old: Statement) -> Iterator[Lead]:
    """Lists have a rule of their own, and a page that goes takes its text with it."""
    if (
        old.kind not in ("paragraph", "code")
        or not edit.successors.get(old.file)
        or len(old.text) < Diff.SHORTEST_MOVED_TEXT
    ):
        return
    if edit.written_letters.has(Phrase.of(old.text)):
        return
    files = edit.files_with(old, " ".join(old.texts[:_PROBE]))
    places = [place for file in files for place in edit.untouched(file) if place.text == old.text]
    cause = Cause("removed", old.text, "", Spot(old), old)
    for place in places:
        same, differing = compare_neighbours(old, place)
        if same and place.file.name != old.file.name:
            found = clues(
                removed_from_a_copy=True,
                copied_passage=same >= Diff.COPIED_NEIGHBOURS and not differing,
                many_copies=len(places) > Diff.FEW_COPIES,
            )
            yield Lead(cause, Spot(place), found)
