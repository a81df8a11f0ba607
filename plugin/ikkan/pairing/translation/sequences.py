"""Lining up two sequences by a score for each pair, mostly in order."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

Score = Callable[[int, int], float]
"""What pairing two members gains over leaving both alone."""
Pairs = dict[int, int]

_BAND = 30
"""How far from the diagonal a pair is sought, beyond the difference in length."""
_MOVE = 2.0
"""What a pair must gain to be taken out of order."""
_RARE = 2
"""A mark that more members have doesn't show where one has moved."""


class Marks:
    """Weighs what two members have in common by how rare it is, and by how evenly the two sides use it."""

    def __init__(self, ours: Sequence[frozenset[str]], theirs: Sequence[frozenset[str]]) -> None:
        here, there = (Counter(mark for marks in side for mark in marks) for side in (ours, theirs))
        self._weights: dict[str, float] = {}
        for mark in here.keys() & there.keys():
            few, many = sorted((here[mark], there[mark]))
            # A number is what may be wrong, so it mustn't decide alone.
            self._weights[mark] = few / many * (0.5 + 1.5 / math.sqrt(many)) * (0.3 if mark.isdecimal() else 1)
        self._known: dict[frozenset[str], tuple[frozenset[str], float]] = {}

    def evidence(self, one: frozenset[str], other: frozenset[str]) -> float:
        """For what they share, and against for what only one has."""
        (mine, my_weight), (theirs, their_weight) = self._kept(one), self._kept(other)
        shared = math.fsum(map(self._weights.__getitem__, mine & theirs))
        return shared - (my_weight + their_weight - 2 * shared) / 2

    def _kept(self, marks: frozenset[str]) -> tuple[frozenset[str], float]:
        if marks not in self._known:
            kept = frozenset(self._weights.keys() & marks)
            self._known[marks] = kept, math.fsum(map(self._weights.__getitem__, kept))
        return self._known[marks]


def lined_up(ours: Sequence[frozenset[str]], theirs: Sequence[frozenset[str]], score: Score) -> Pairs:
    """Each sequence is given by its members' marks. Only a rare mark can pair a member out of order."""
    pairs = in_order(range(len(ours)), range(len(theirs)), score)
    partners = {other: one for one, other in pairs.items()}
    gains = []
    for one, other in _sharing_rare_marks(ours, theirs):
        if pairs.get(one) != other:
            mine = score(one, pairs[one]) if one in pairs else 0
            yours = score(partners[other], other) if other in partners else 0
            if (gain := score(one, other) - max(mine, yours)) > _MOVE:
                gains.append((-gain, one, other))
    if not (moved := best_first(gains)):
        return pairs
    taken = set(moved.values())
    left = [one for one in range(len(ours)) if one not in moved], [n for n in range(len(theirs)) if n not in taken]
    return moved | in_order(*left, score)


def best_first(ranked: Iterable[tuple[float, int, int]]) -> Pairs:
    """Of pairs that share a member, the one with the lowest rank."""
    pairs: Pairs = {}
    taken = set()
    for _, one, other in sorted(ranked):
        if one not in pairs and other not in taken:
            pairs[one] = other
            taken.add(other)
    return pairs


def in_order(ours: Sequence[int], theirs: Sequence[int], score: Score) -> Pairs:
    """The pairs that never cross and have the highest sum. Of equal choices, the earlier members are paired."""
    surplus = len(theirs) - len(ours)
    below, above = min(0, surplus) - _BAND, max(0, surplus) + _BAND
    best: list[dict[int, float]] = [{} for _ in range(len(ours) + 1)]
    paired = set()
    for row in reversed(range(len(ours))):
        here, after = best[row], best[row + 1]
        for column in reversed(range(max(0, row + below), min(len(theirs), row + above + 1))):
            gain = score(ours[row], theirs[column])
            here[column] = max(after.get(column, 0), here.get(column + 1, 0))
            if gain > 0 and (total := gain + after.get(column + 1, 0)) >= here[column] - 1e-9:
                here[column] = total
                paired.add((row, column))
    pairs, row, column = {}, 0, 0
    while row < len(ours) and column < len(theirs):
        if (row, column) in paired:
            pairs[ours[row]] = theirs[column]
            row, column = row + 1, column + 1
        elif best[row + 1].get(column, 0) >= best[row].get(column + 1, 0):
            row += 1
        else:
            column += 1
    return pairs


def _sharing_rare_marks(ours: Sequence[frozenset[str]], theirs: Sequence[frozenset[str]]) -> set[tuple[int, int]]:
    holders: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, members in enumerate((ours, theirs)):
        for index, marks in enumerate(members):
            for mark in marks:
                holders[mark][side].append(index)
    return {
        (one, other)
        for mark, (mine, others) in holders.items()
        if len(mine) <= _RARE and len(others) <= _RARE and len(mark) > 1 and mark[0] != "<" and not mark.isdecimal()
        for one in mine
        for other in others
    }
