"""Placing each run of rendered text (a block, or a line of code) in the source.

Searching forward would let one generated word pull everything after it out of place. So runs that occur
once on both sides are placed first, and the others only in the gaps that those leave.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from ikkan.pages.markdown.letters import Letters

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
    """`runs` are each run's letters; an empty one is not placed."""

    def __init__(self, runs: Sequence[str], shown: Letters, literal: Letters, length: int) -> None:
        self._runs, self._length = runs, length
        self.placed: dict[int, Placement] = {}
        self._in_order: list[int] = []
        once = {run for run, count in Counter(runs).items() if count == 1 and run and len(shown.whole(run)) == 1}
        self._add(
            _heaviest_chain(
                [self._at(index, shown, shown.whole(run)[0]) for index, run in enumerate(runs) if run in once]
            )
        )
        for view in (shown, literal):
            self._add([placed for gap in self._gaps() for placed in self._fill(view, *gap)])
        self._place_moved(shown)
        self._add([placed for gap in self._gaps() for placed in self._fill_inexactly(shown, *gap)])

    def window(self, run: int) -> tuple[int, int]:
        """The source between a run's placed neighbours."""
        before, after = bisect_left(self._in_order, run), bisect_right(self._in_order, run)
        start = self.placed[self._in_order[before - 1]].end if before else 0
        return start, self.placed[self._in_order[after]].start if after < len(self._in_order) else self._length

    def _at(self, run: int, view: Letters, index: int) -> Placement:
        length = len(self._runs[run])
        return Placement(run, *view.extent(index, index + length), view, ((0, index, length),))

    def _add(self, placements: Iterable[Placement]) -> None:
        new = {placement.run: placement for placement in placements}
        self.placed |= new
        self._in_order = sorted([*self._in_order, *new])

    def _gaps(self) -> Iterator[tuple[list[int], int, int]]:
        for before, after in zip([-1, *self._in_order], [*self._in_order, len(self._runs)], strict=True):
            if waiting := [run for run in range(before + 1, after) if self._runs[run] and run not in self.placed]:
                yield waiting, *self.window(waiting[0])

    def _fill(self, view: Letters, waiting: list[int], start: int, end: int) -> list[Placement]:
        first, last = view.between(start, end)
        options = []
        for run in waiting:
            found = view.whole(self._runs[run])
            options.append((found, bisect_left(found, first), bisect_right(found, last - len(self._runs[run]))))
        if sum(max(0, stop - begin) for _, begin, stop in options) <= _MOST_CANDIDATES:
            pairs = zip(waiting, options, strict=True)
            return _heaviest_chain(
                [self._at(run, view, at) for run, (found, begin, stop) in pairs for at in found[begin:stop]]
            )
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
            if free:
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


def _heaviest_chain(candidates: list[Placement]) -> list[Placement]:
    """The placements, in order on both sides and not overlapping, that cover most letters. Of equals, the earliest."""
    ends = sorted({candidate.end for candidate in candidates})
    nothing = (0, 1)
    tree = [nothing] * (len(ends) + 1)  # a Fenwick tree of (weight, -candidate), by where the chain ends
    previous: list[int] = []
    pending: list[tuple[int, tuple[int, int]]] = []
    best = nothing
    for number, candidate in enumerate(candidates):
        if number and candidate.run != candidates[number - 1].run:  # a run can't follow itself
            for slot, entry in pending:
                while slot < len(tree):
                    tree[slot] = max(tree[slot], entry)
                    slot += slot & -slot
            pending.clear()
        slot, before = bisect_right(ends, candidate.start), nothing
        while slot:
            before = max(before, tree[slot])
            slot -= slot & -slot
        previous.append(-before[1])
        entry = (before[0] + candidate.blocks[0][2], -number)
        pending.append((bisect_left(ends, candidate.end) + 1, entry))
        best = max(best, entry)
    chain, number = [], -best[1]
    while number >= 0:
        chain.append(candidates[number])
        number = previous[number]
    return chain[::-1]
