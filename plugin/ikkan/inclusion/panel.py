"""Signatures stored by slices: for each feature, one bit for each container that has it."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ikkan.inclusion import counters
from ikkan.inclusion.counters import Bits
from ikkan.inclusion.elements import Numbers, Pairs
from ikkan.inclusion.features import Sets, cut
from ikkan.inclusion.queries import WORDS_AT_ONCE, Probe, Queries

BLOCK = 64
"""Containers in one word of a slice."""

_WORTH_A_FIRST_LOOK = 1 << 16  # words to count


class _Counted(NamedTuple):
    """Counts for some words, each of which is one query in one block."""

    query: Numbers
    block: Numbers
    planes: list[Bits]
    enough: Bits


class Panel:
    """Up to 64 blocks of containers. A second level has 64 bits a feature, each for the union of some neighbours."""

    def __init__(self, sets: Sets, members: Numbers, distinct: Numbers) -> None:
        """`distinct` is the features that any member has."""
        self.members = members
        self.longest = int(sets.length[members].max())
        self._width = 1 << ((len(members) - 1) // BLOCK).bit_length()  # in blocks
        self._unions_per_block = min(BLOCK // self._width, 8)
        features = sets.features_of(members)
        self._offset, self._slices = self._slice(features, sets.length[members], distinct, sets.feature_count)
        self._unions = np.zeros(sets.feature_count, np.uint64)
        occupied = np.packbits(self._slices.view(f"u{8 // self._unions_per_block}") != 0, bitorder="little")
        self._unions[distinct] = occupied.view(f"<u{self._width * self._unions_per_block // 8}")[1:]
        pages = sets.page[members]
        distinct = np.flatnonzero(np.bincount(pages))
        self._page_offset, self._page_slices = self._slice(pages, 1, distinct, int(sets.page.max()) + 1)
        self._page = sets.page

    def _slice(self, keys: Numbers, lengths: Numbers | int, distinct: Numbers, count: int) -> tuple[Numbers, Bits]:
        """Where each of `count` keys' slices begins, and the slices. The keys that no member has share an empty one."""
        offset = np.zeros(count, np.int64)
        offset[distinct] = np.arange(1, len(distinct) + 1) * self._width
        slices = np.zeros((len(distinct) + 1) * self._width, "<u8")
        block, bit = np.divmod(np.arange(len(self.members)), BLOCK)
        cells = offset.take(keys, mode="clip") + np.repeat(block, lengths)
        np.add.at(slices, cells, np.repeat(np.uint64(1) << bit.astype(np.uint64), lengths))
        return offset, slices

    def containing(self, group: Queries, columns: Numbers, *, rarest_first: bool) -> Iterator[Pairs]:
        """The pairs of these queries and the containers, on other pages, that have enough of their features."""
        elements = group.members.take(columns)
        own_page = self._page_offset.take(self._page.take(elements))
        blocks = self._by_unions(group.rarest, columns)
        if rarest_first and int(np.bitwise_count(blocks).sum()) * len(group.whole.features) > _WORTH_A_FIRST_LOOK:
            blocks = self._by_members(self._count(group.rarest, columns, blocks, own_page), len(columns))
        for counted in self._count(group.whole, columns, blocks, own_page):
            if counted.enough.any():
                word, bit, shared = counters.read(counted.planes, counted.enough)
                bit += (counted.block * BLOCK).take(word)
                yield Pairs(elements.take(counted.query).take(word), self.members.take(bit), shared)

    def _by_unions(self, probe: Probe, columns: Numbers) -> Bits:
        """For each query, the blocks of which a union has enough. A block's bit is that of its first union."""
        passed = probe.passing(self._unions, columns)
        for doubling in range(self._unions_per_block.bit_length() - 1):
            passed |= passed >> np.uint64(1 << doubling)
        return passed & np.uint64((2**BLOCK - 1) // (2**self._unions_per_block - 1))

    def _by_members(self, counts: Iterator[_Counted], queries: int) -> Bits:
        """For each query, the blocks of which a member has enough."""
        blocks = np.zeros(queries, np.uint64)
        for counted in counts:
            hit = np.flatnonzero(counted.enough != 0)
            bit = (counted.block.take(hit) * self._unions_per_block).astype(np.uint64)
            np.add.at(blocks, counted.query.take(hit), np.uint64(1) << bit)
        return blocks

    def _count(self, probe: Probe, columns: Numbers, blocks: Bits, own_page: Numbers) -> Iterator[_Counted]:
        for some, repeats, block, words in self._fetch(probe, columns, blocks):
            planes, enough = probe.count(words, columns[some], repeats)
            query = np.repeat(some, repeats)
            enough &= ~self._page_slices.take(own_page.take(query) + block)
            yield _Counted(query, block, planes, enough)

    def _fetch(
        self, probe: Probe, columns: Numbers, blocks: Bits
    ) -> Iterator[tuple[Numbers, Numbers | int, Numbers, Bits]]:
        """Some queries at a time: how many blocks each looks in, which, and those words of its features' slices."""
        count = np.bitwise_count(blocks).astype(np.int64)
        is_dense = 2 * count > self._width  # a whole slice costs no more than half its words, one by one
        dense, sparse = np.flatnonzero(is_dense), np.flatnonzero(~is_dense & (count > 0))
        step = max(WORDS_AT_ONCE // (len(probe.features) * self._width), 1)
        for low in range(0, len(dense), step):
            some = dense[low : low + step]
            rows = self._offsets(probe, columns[some]) >> (self._width.bit_length() - 1)
            words = self._slices.reshape(-1, self._width).take(rows, axis=0, mode="clip").reshape(len(rows), -1)
            yield some, self._width, np.arange(words.shape[1]) & (self._width - 1), words
        for low, high in pairwise(cut(count[sparse] * len(probe.features), WORDS_AT_ONCE)):
            some = sparse[low:high]
            block = (counters.set_bits(blocks[some]) & (BLOCK - 1)) // self._unions_per_block
            cells = np.repeat(self._offsets(probe, columns[some]), count[some], axis=1)
            cells += block
            yield some, count[some], block, self._slices.take(cells, mode="clip")

    def _offsets(self, probe: Probe, columns: Numbers) -> Numbers:
        # Every index is in range; "clip" only spares the check.
        return self._offset.take(probe.features.take(columns, axis=1, mode="clip"), mode="clip")
