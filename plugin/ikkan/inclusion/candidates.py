"""Pairs of a query and a container that are still in question, as a row of bits, and counting their shared features.

Every index here is in range: `mode="wrap"` only spares NumPy the check.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ikkan.inclusion import counters
from ikkan.inclusion.counters import BYTES_AT_ONCE, Bits, Planes
from ikkan.inclusion.elements import Numbers, Pairs
from ikkan.inclusion.features import changes
from ikkan.inclusion.panel import Panel, Slices
from ikkan.inclusion.queries import LOOKUPS_AT_ONCE, Queries

_READ_AT_ONCE = 1 << 13  # bytes, whose pairs stay in the processor's cache


class Counts(NamedTuple):
    planes: Planes
    enough: Bits
    """The candidates that are on another page, and haven't missed too many."""


class Candidates(ABC):
    """A row of `cells`, each of which is `width` bytes of the slices, for one query of a group."""

    def __init__(self, group: Queries, cells: int, width: int) -> None:
        self.group, self.cells, self.width = group, cells, width

    @property
    @abstractmethod
    def cost(self) -> float:
        """About how many nanoseconds it takes to count a row."""

    @abstractmethod
    def locate(self, busy: Numbers) -> tuple[Numbers, Numbers]:
        """For some bytes of the row: which query each belongs to, and which byte of a slice it is."""

    @abstractmethod
    def _fetch(self, rows: range, out: Bits) -> None:
        """Write whether each candidate has the features in these rows."""

    def count(self, rows: range, counted: Sequence[Bits] = ()) -> Counts:
        """Count the features in these rows, on top of those before them."""
        size = self.cells * self.width
        planes = counters.add(self._fetch, rows, size, _cells_at_once(self.width) * self.width, counted)
        enough = np.empty((1, size), np.uint8)
        self._fetch(range(self.group.length, self.group.length + 1), enough)
        enough &= counters.at_least(planes, rows.stop - self.group.may_miss)
        return Counts(planes, enough[0])

    def pairs(self, counts: Counts, containers: Numbers) -> Iterator[Pairs]:
        """The candidates that have enough when all rows are counted."""
        group, all_busy = self.group, counters.busy_bytes(counts.enough)
        low_planes = counts.planes[: group.may_miss.bit_length() or 1]
        for low in range(0, len(all_busy), _READ_AT_ONCE):
            busy = all_busy[low : low + _READ_AT_ONCE]
            query, byte = self.locate(busy)
            bits = counters.set_bits(counts.enough.take(busy, mode="wrap"))
            which = bits >> 3
            query = query.take(which, mode="wrap")
            shared = group.need.take(query, mode="wrap")
            planes = [plane.take(busy, mode="wrap") for plane in low_planes]
            shared += counters.excess(planes, bits, group.length - group.may_miss)
            bits += ((byte - np.arange(len(byte))) << 3).take(which, mode="wrap")
            yield Pairs(group.members.take(query, mode="wrap"), containers.take(bits, mode="wrap"), shared)


class WholeSlices(Candidates):
    """Some queries, each with all the containers or unions."""

    def __init__(self, slices: Slices, group: Queries, some: range) -> None:
        super().__init__(group, len(some), slices.bits.shape[1])
        self._slices, self._some = slices, some

    @classmethod
    def batches(cls, slices: Slices, group: Queries) -> Iterator["WholeSlices"]:
        queries = range(len(group))
        batches = -(-len(queries) // _cells_at_once(slices.bits.shape[1]))
        step = -(-len(queries) // batches)
        return (cls(slices, group, queries[low : low + step]) for low in queries[::step])

    @staticmethod
    def cost_of(queries: int, width: float) -> float:
        return queries * (3 + width / 4)

    @property
    def cost(self) -> float:
        return self.cost_of(self.cells, self.width)

    def locate(self, busy: Numbers) -> tuple[Numbers, Numbers]:
        query = busy // self.width
        return query + self._some.start, busy - query * self.width

    def _fetch(self, rows: range, out: Bits) -> None:
        bits, row = self._slices
        features = self.group.features[rows.start : rows.stop, self._some.start : self._some.stop]
        wanted = features if row is None else row.take(features, mode="wrap")
        bits.take(wanted, axis=0, out=out.reshape(len(rows), self.cells, self.width), mode="wrap")


class SingleWords(Candidates):
    """Query `query[i]` with the containers in word `word[i]` of the slices. A word has 8, 16, 32 or 64 bits."""

    COST = 5

    def __init__(self, panel: Panel, group: Queries, query: Numbers, word: Numbers, bits: int) -> None:
        super().__init__(group, len(query), bits // 8)
        self._row, self._words = panel.row, panel.bits.view(f"u{self.width}")
        self._query, self._word = query, word
        new = changes(query)
        self._distinct, self._which = query[new], new.cumsum() - 1

    @classmethod
    def batches(cls, panel: Panel, group: Queries, passed: Bits, bits: int) -> Iterator["SingleWords"]:
        """`passed` has a row for each query, with a bit for each word to count."""
        busy = counters.busy_bytes(passed.reshape(-1))
        within = counters.set_bits(passed.take(busy))
        cells = busy.take(within >> 3) << 3 | within & 7
        for low in range(0, len(cells), LOOKUPS_AT_ONCE):
            some = cells[low : low + LOOKUPS_AT_ONCE]
            query = some // (8 * passed.shape[1])
            yield cls(panel, group, query, some - query * (8 * passed.shape[1]), bits)

    @property
    def cost(self) -> float:
        return self.cells * self.COST

    def locate(self, busy: Numbers) -> tuple[Numbers, Numbers]:
        cell = busy // self.width
        return self._query.take(cell), busy + (self._word.take(cell) - cell) * self.width

    def _fetch(self, rows: range, out: Bits) -> None:
        features = self.group.features[rows.start : rows.stop].take(self._distinct, axis=1, mode="wrap")
        wanted = self._row.take(features, mode="wrap")
        wanted *= self._words.shape[1]
        wanted = wanted.take(self._which, axis=1, mode="wrap")
        wanted += self._word
        self._words.take(wanted, out=out.view(self._words.dtype), mode="wrap")


def _cells_at_once(width: int) -> int:
    return min(BYTES_AT_ONCE // width, LOOKUPS_AT_ONCE)
