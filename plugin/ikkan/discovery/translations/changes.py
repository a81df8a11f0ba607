"""What has changed in a section of an original, and is not to be seen in its translation."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ikkan.discovery.translations.typos import Swap, swaps
from ikkan.pairing.translation.aligning import Alignment, Pair
from ikkan.pairing.translation.facts import destination
from ikkan.pairing.translation.outline import Part, Unit
from ikkan.text.lexicon import FUNCTION_WORDS
from ikkan.text.tokens import is_name, is_number, token_texts, tokens
from ikkan.text.traced import Span

_CONTEXT = 3
"""Tokens that are shown on each side of a change."""


class Change(NamedTuple):
    """Of one block of the original. It was added if `old` is None, and removed if `new` is."""

    old: Unit | None
    new: Unit | None
    swaps: list[Swap]

    @property
    def size(self) -> float:
        return sum(swap.size for swap in self.swaps)

    def shown(self) -> tuple[str, str]:
        """The old and the new words, from the first that differs to the last."""
        first, last = self.swaps[0], self.swaps[-1]
        return _stretch(self.old, first.old.start, last.old.stop), _stretch(self.new, first.new.start, last.new.stop)

    @property
    def within(self) -> Span | None:
        """In the new text."""
        found = tokens(self.new.text) if self.new and self.old else []
        start = self.swaps[0].new.start
        changed = found[start : max(self.swaps[-1].new.stop, start + 1)]
        return (changed[0].start, changed[-1].end) if changed else None


def changes_in(versions: Alignment, part: Part) -> list[Change]:
    """`versions` aligns an older version of the original with today's, of which `part` is a section."""
    parts = next((pair for pair in versions.parts if pair.translation is part), None)
    if parts is None:  # only its heading is new
        return []
    # As a whole first, for blocks may only have been split or joined.
    pairs = [pair for pair in versions.units(parts) if not _is_same(*pair)]
    old, new = ([token for pair in pairs for token in _tokens(pair[side])] for side in (0, 1))
    if not swaps(old, new):
        return []
    return [Change(one, other, found) for one, other in pairs if (found := swaps(_tokens(one), _tokens(other)))]


def whole(old: Unit | None, new: Unit | None) -> list[Swap]:
    """For a block that is replaced as a whole."""
    went, came = _tokens(old), _tokens(new)
    return [Swap(range(len(went)), range(len(came)), went, came)]


def unanswered(changes: Sequence[Change], units: Sequence[Pair[Unit]]) -> list[Change]:
    """Without those that the translation shows it has followed. `units` aligns the two sections as they are now."""
    if not changes:
        return []
    sought = {token.lower() for change in changes for swap in change.swaps for token in (*swap.went, *swap.came)}
    ours, theirs = (_Stock([unit for pair in units if (unit := pair[side])], sought) for side in (0, 1))
    counterparts = dict(units)

    # Where blocks were only added, a translation that has them all has added them too.
    has_grown = None not in counterparts.values() and all(change.new for change in changes)

    def is_answered(swap: Swap, change: Change) -> bool:
        if change.old is None and has_grown:
            return True
        went, came = _kept(swap.went, change.old), _kept(swap.came, change.new)
        if any(theirs.kept[token] > ours.kept[token] for token in went):
            return False
        if change.new is None:
            return None not in counterparts
        if (
            swap.came
            and change.new
            and _times(swap.came, counterparts.get(change.new)) >= _times(swap.came, change.new)
        ):
            return True
        words = [token.lower() for token in swap.came or swap.went if token not in (*went, *came)]
        words = [word for word in words if not (went or came) or word not in FUNCTION_WORDS]
        has_words = all(theirs.words[word] >= ours.words[word] for word in words) if swap.came else not words
        return has_words and all(theirs.kept[token] >= ours.kept[token] for token in came)

    left = (each._replace(swaps=[swap for swap in each.swaps if not is_answered(swap, each)]) for each in changes)
    return [change for change in left if change.swaps]


class _Stock:
    """How often a section has some tokens."""

    def __init__(self, units: list[Unit], sought: set[str]) -> None:
        cut = [([token for token in _tokens(unit) if token.lower() in sought], unit) for unit in units]
        self.words = Counter(token.lower() for some, _ in cut for token in some)
        self.kept = Counter(token for some, unit in cut for token in _kept(some, unit))


def _kept(some: Sequence[str], unit: Unit | None) -> list[str]:
    """The tokens that a translation would have as they are."""
    if unit is None or unit.code or not some:
        return list(some)
    mentioned = set(token_texts(" ".join(unit.mentions)))
    return [token for token in some if token in mentioned or token[0] == "<" or is_name(token) or is_number(token)]


def _times(run: Sequence[str], unit: Unit | None) -> int:
    return f" {'  '.join(_tokens(unit))} ".count(f" {'  '.join(run)} ")


def _is_same(old: Unit | None, new: Unit | None) -> bool:
    return bool(old and new and old.text == new.text and _targets(old) == _targets(new))


def _tokens(unit: Unit | None) -> list[str]:
    return [*unit.tokens, *_targets(unit)] if unit else []


def _targets(unit: Unit) -> list[str]:
    """A picture may be one of each language's own."""
    return [f"<{found}>" for link in unit.links if unit.kind != "picture" and (found := destination(link.href))]


def _stretch(unit: Unit | None, start: int, stop: int) -> str:
    if unit is None:
        return ""
    found = tokens(unit.text)
    targets = [link.href for link in unit.links if destination(link.href)]
    if start >= len(found) and (changed := targets[start - len(found) : stop - len(found)]):
        return " ".join(changed)
    first, last = min(start, len(found)) - _CONTEXT, stop + _CONTEXT
    before = found[first].start if first > 0 else 0
    after = found[last - 1].end if last < len(found) else len(unit.text)
    return "…" * (before > 0) + unit.text[before:after] + "…" * (after < len(unit.text))
