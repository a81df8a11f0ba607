"""Placing each run of rendered text (a block, or a line of code) in the source.

Searching forward would let one generated word pull everything after it out of place. So runs that occur
once on both sides are placed first, and the others only in the gaps that those leave.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from difflib import SequenceMatcher
from itertools import groupby, pairwise
from typing import NamedTuple

from ikkan.readers.rendered.letters import Letters
from ikkan.readers.rendered.masking import DIRECTIVE, Masked

_MOST_CANDIDATES = 50_000
_LONGEST_INEXACT = 3000


class Placement(NamedTuple):
    run: int
    start: int
    end: int
    """The stretch of source that it takes up."""
    view: Letters
    blocks: tuple[tuple[int, int, int], ...]
    """Matching letters: the index in the run, the index in the view, and how many."""


class Alignment:
    """`runs` are each run's letters; an empty one is not placed. `moved` are those that rendering may move."""

    def __init__(self, runs: Sequence[str], moved: Set[int], masked: Masked) -> None:
        self._runs, self._moved, self._source = runs, moved, masked.literal
        self.placed: dict[int, Placement] = {}
        self._in_order: list[int] = []
        shown = Letters(masked.shown)
        counts = Counter(runs)
        once = [run for run, text in enumerate(runs) if text and counts[text] == 1 and run not in moved]
        anchors = [self._at(run, shown, found[0]) for run in once if len(found := shown.whole(runs[run])) == 1]
        self._add(_heaviest_chain(anchors))
        self._fill_gaps(self._fill, shown)
        if len(self.placed) < sum(map(bool, runs)):
            self._place_the_rest(shown, masked)

    def _place_the_rest(self, shown: Letters, masked: Masked) -> None:
        literal = Letters(masked.literal)
        self._fill_gaps(self._fill, literal)
        if any(self._gaps()):
            self._fill_gaps(self._fill, Letters(masked.without_backticks()))
        self._place_moved(shown)
        self._place_moved(literal)
        self._fill_gaps(self._fill_inexactly, shown)

    def window(self, run: int) -> tuple[int, int]:
        """The source between a run's placed neighbours."""
        before, after = bisect_left(self._in_order, run), bisect_right(self._in_order, run)
        start = self.placed[self._in_order[before - 1]].end if before else 0
        return start, self.placed[self._in_order[after]].start if after < len(self._in_order) else len(self._source)

    def _at(self, run: int, view: Letters, index: int) -> Placement:
        length = len(self._runs[run])
        return Placement(run, *view.extent(index, index + length), view, ((0, index, length),))

    def _add(self, placements: Iterable[Placement]) -> None:
        new = {placement.run: placement for placement in placements}
        self.placed |= new
        self._in_order = sorted([*self._in_order, *new])

    def _fill_gaps(self, fill: Callable[[Letters, list[int], int, int], Iterable[Placement]], view: Letters) -> None:
        self._add([placement for gap in self._gaps() for placement in fill(view, *gap)])

    def _gaps(self) -> Iterator[tuple[list[int], int, int]]:
        for before, after in pairwise([-1, *self._in_order, len(self._runs)]):
            if after == before + 1:
                continue
            between = (run for run in range(before + 1, after) if run not in self.placed and run not in self._moved)
            if waiting := [run for run in between if self._runs[run]]:
                yield waiting, *self.window(waiting[0])

    def _fill(self, view: Letters, waiting: list[int], start: int, end: int) -> list[Placement]:
        first, last = view.between(start, end)
        options = []
        for run in waiting:
            found = view.whole(self._runs[run])
            options.append((found, bisect_left(found, first), bisect_right(found, last - len(self._runs[run]))))
        if sum(max(0, stop - begin) for _, begin, stop in options) <= _MOST_CANDIDATES:
            pairs = zip(waiting, options, strict=True)
            candidates = [self._at(run, view, at) for run, (found, begin, stop) in pairs for at in found[begin:stop]]
            # After a directive, the earlier of two equal runs is the generated one.
            earliest = min((candidate.start for candidate in candidates), default=start)
            return _heaviest_chain(candidates, latest=DIRECTIVE.search(self._source, start, earliest) is not None)
        placements = []  # a long table of a few repeated values: the next occurrence is the one
        for run, (found, _, stop) in zip(waiting, options, strict=True):
            if (following := bisect_left(found, first)) < stop:
                placements.append(self._at(run, view, found[following]))
                first = found[following] + len(self._runs[run])
        return placements

    def _place_moved(self, view: Letters) -> None:
        """Rendering moves footnotes to the end, and tab labels to the top of their set."""
        taken = sorted((placement.start, placement.end) for placement in self.placed.values())
        for run, text in enumerate(self._runs):
            if not text or run in self.placed:
                continue
            start, _ = self.window(run)
            candidates = (self._at(run, view, index) for index in view.whole(text))
            free = [candidate for candidate in candidates if _is_free(taken, candidate)]
            # Any other run out of order is a guess, unless only one place is left for it.
            if len(free) == 1 or (free and run in self._moved):
                self.placed[run] = chosen = next((candidate for candidate in free if candidate.start >= start), free[0])
                taken.insert(bisect_left(taken, (chosen.start, chosen.end)), (chosen.start, chosen.end))

    def _fill_inexactly(self, view: Letters, waiting: list[int], start: int, end: int) -> Iterator[Placement]:
        """For a line that a macro or an extension rewrote in part."""
        first, last = view.between(start, end)
        for run in waiting:
            text = self._runs[run][:_LONGEST_INEXACT]
            nearby = view.text[first : min(last, first + 2 * len(text) + 200)]
            matching = SequenceMatcher(None, text, nearby, autojunk=False).get_matching_blocks() if nearby else []
            blocks = tuple((a, first + b, size) for a, b, size in matching if size >= 3)
            if not blocks:
                continue
            begin, finish = view.segments(blocks[0][1], blocks[-1][1] + blocks[-1][2])
            matched = sum(size for _, _, size in blocks)
            if matched >= 0.8 * (finish - begin) or matched >= max(0.8 * len(text), 0.3 * (finish - begin)):
                yield Placement(run, *view.extent(begin, finish), view, blocks)
                first = finish


def _is_free(taken: list[tuple[int, int]], candidate: Placement) -> bool:
    before = bisect_left(taken, (candidate.end, 0))
    return before == 0 or taken[before - 1][1] <= candidate.start


def _heaviest_chain(candidates: list[Placement], *, latest: bool = False) -> list[Placement]:
    """The placements, in order on both sides and not overlapping, that cover most letters.

    Of equals it takes the earliest in the source, and the earliest run unless `latest` is set.
    """
    if all(one.run != other.run and one.end <= other.start for one, other in pairwise(candidates)):
        return candidates  # as they mostly are
    ends = sorted({candidate.end for candidate in candidates})
    nothing = (0, 0, 1)
    tree = [nothing] * (len(ends) + 1)  # a Fenwick tree of (weight, preference, -candidate), by where a chain ends
    previous: list[int] = []
    best = nothing
    for run, group in groupby(enumerate(candidates), lambda pair: pair[1].run):
        entries = []
        for number, candidate in group:
            slot, before = bisect_right(ends, candidate.start), nothing
            while slot:
                before = max(before, tree[slot])
                slot -= slot & -slot
            previous.append(-before[2])
            entries.append((candidate.end, (before[0] + candidate.blocks[0][2], run if latest else -run, -number)))
        for end, entry in entries:  # only now, so that a run can't follow itself
            best, slot = max(best, entry), bisect_left(ends, end) + 1
            while slot < len(tree):
                tree[slot] = max(tree[slot], entry)
                slot += slot & -slot
    chain, number = [], -best[2]
    while number >= 0:
        chain.append(candidates[number])
        number = previous[number]
    return chain[::-1]
