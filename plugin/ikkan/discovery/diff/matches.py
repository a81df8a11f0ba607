"""Finding the words around a change in another statement."""

import re

from ikkan.discovery.diff.changes import Rewording, Swap
from ikkan.discovery.diff.statements import Statement
from ikkan.discovery.weights import Diff
from ikkan.text.tokens import length

_SENTENCE_END = re.compile(r"[.!?:。！？]")
PROBE = 4


def probes(texts: list[str], changed: range) -> list[str]:
    """A copy has one of these phrases, unless markup breaks them all."""
    size = min(len(texts), max(PROBE, len(changed) + 1) * (1 if "".join(texts).isascii() else 2))
    starts = (changed.stop - size, changed.start - size // 2, changed.start)
    return [
        " ".join(texts[start : start + size]) for start in {max(0, min(each, len(texts) - size)) for each in starts}
    ]


def needed_tokens(texts: list[str], changed: range) -> list[list[str]]:
    """Whatever `match` accepts has all of one of these groups."""
    start, stop = (anchor := _anchor(changed)).start, anchor.stop
    if length(texts[start:stop]) >= PROBE or len(anchor) >= len(texts):
        return [texts[start:stop][:PROBE]]
    return [wider for wider in (texts[max(0, start - 1) : stop], texts[start : stop + 1]) if len(wider) > len(anchor)]


def _anchor(changed: range) -> range:
    """An insertion is pinned by the token before it, or at the start by the first."""
    return changed or range(max(changed.start, 1) - 1, max(changed.start, 1))


def match(change: Rewording, swap: Swap, place: Statement) -> tuple[range, range] | None:
    """The tokens around the change that the place shares, and where it has the changed ones."""
    mine, anchor = change.old.texts, _anchor(swap.old)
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
    return is_whole or words >= Diff.SHORT_COPY or (words >= PROBE and is_sentence(old, shared, swap.old))


def is_sentence(statement: Statement, shared: range, changed: range) -> bool:
    """Whether the shared tokens hold the whole sentence of the changed ones."""
    tokens = statement.tokens
    edges = [
        index
        for index in range(shared.start, shared.stop + 1)
        if index in (0, len(tokens))
        or (not statement.is_code and _SENTENCE_END.search(statement.text, tokens[index - 1].end, tokens[index].start))
    ]
    return len(edges) > 1 and edges[0] <= changed.start and edges[-1] >= changed.stop
