"""Lining up two sequences by a score for each pair, mostly in order."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain

Score = Callable[[int, int], float]
"""What pairing two members gains over leaving both alone."""
Pairs = dict[int, int]

_BAND = 8
"""How far from the diagonal a pair is sought, beyond the difference in length."""
_MOVE = 2.0
"""What a pair must gain to be taken out of order."""
_GOOD = 3.0
"""Where every member scores this much with the one in its place, no other pairing is tried."""
_RARE = 2
"""A mark that more members have doesn't show where one has moved."""


class Marks:
    """Weighs what two members have in common by how rare it is, and by how evenly the two sides use it."""

    def __init__(self, ours: Sequence[frozenset[str]], theirs: Sequence[frozenset[str]]) -> None:
        here, there = (Counter(chain.from_iterable(side)) for side in (ours, theirs))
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


def lined_up(ours: Sequence[frozenset[str]], theirs: Sequence[frozenset[str]], score: Score, known: Pairs) -> Pairs:
    """Each sequence is given by its members' marks. Only a rare mark can pair a member out of order."""
    mine, yours = _unpaired(known, len(ours), len(theirs))
    if len(mine) == len(yours) and all(score(*pair) >= _GOOD for pair in zip(mine, yours, strict=True)):
        return known | dict(zip(mine, yours, strict=True))
    pairs = known | in_order(mine, yours, score)
    partners = {other: one for one, other in pairs.items()}
    gains = []
    for one, other in _sharing_rare_marks(ours, theirs):
        if pairs.get(one) != other and one not in known and partners.get(other) not in known:
            here = score(one, pairs[one]) if one in pairs else 0
            there = score(partners[other], other) if other in partners else 0
            if (gain := score(one, other) - max(here, there)) > _MOVE:
                gains.append((-gain, one, other))
    if not (moved := best_first(gains)):
        return pairs
    return known | moved | in_order(*_unpaired(known | moved, len(ours), len(theirs)), score)


def equal_ends(ours: Sequence[object], theirs: Sequence[object]) -> Pairs:
    """The members with which both start or end, as two versions of one page mostly do."""
    pairs: Pairs = {}
    for step, (one, other) in ((1, (0, 0)), (-1, (len(ours) - 1, len(theirs) - 1))):
        while len(pairs) < min(len(ours), len(theirs)) and ours[one] == theirs[other]:
            pairs[one] = other
            one, other = one + step, other + step
    return pairs


def _unpaired(pairs: Pairs, ours: int, theirs: int) -> tuple[list[int], list[int]]:
    taken = set(pairs.values())
    return [one for one in range(ours) if one not in pairs], [other for other in range(theirs) if other not in taken]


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
    here, there = (Counter(chain.from_iterable(side)) for side in (ours, theirs))
    rare = {mark for mark in here.keys() & there.keys() if here[mark] <= _RARE and there[mark] <= _RARE}
    rare = {mark for mark in rare if len(mark) > 1 and mark[0] != "<" and not mark.isdecimal()}
    holders = defaultdict(list)
    for index, marks in enumerate(theirs):
        for mark in marks & rare:
            holders[mark].append(index)
    return {(one, other) for one, marks in enumerate(ours) for mark in marks & rare for other in holders[mark]}
