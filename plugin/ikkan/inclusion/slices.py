"""Signatures stored by slices: for each feature, one bit for each container that has it."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ikkan.inclusion import counters
from ikkan.inclusion.counters import Bits
from ikkan.inclusion.elements import Numbers, Pairs
from ikkan.inclusion.features import Sets, cut
from ikkan.inclusion.queries import WORDS_AT_ONCE, Probe, Queries

BLOCK = 64  # containers in one word of a slice
_SMALL = 512  # features in a container
_NARROW = 8  # blocks in a panel of large containers
_LONG = 48
_WORTH = 1 << 15
_DENSE = 3

_Counted = tuple[Numbers, Numbers, list[Bits], Bits]
"""For each of some words of 64 containers: its query, its block, the counts' planes, and the counts that suffice."""


def search(sets: Sets, groups: list[Queries], containers: Numbers) -> Iterator[Pairs]:
    """Each pair of a query and a container that has enough of its features, by unions of panels, then of blocks."""
    panels = _arrange(sets, containers)
    for low in range(0, len(panels), BLOCK):
        some = panels[low : low + BLOCK]
        unions = np.zeros(sets.feature_count, np.uint64)
        for bit, members in enumerate(some):
            unions |= sets.present(sets.features_of(members)).astype(np.uint64) << np.uint64(bit)
        passed = [group.rarest.passing(unions) for group in groups]
        for bit, members in enumerate(some):
            panel = Panel(sets, members)
            for group, panels_passed in zip(groups, passed, strict=True):
                columns = np.flatnonzero((panels_passed & np.uint64(1 << bit) != 0) & (group.need <= panel.longest))
                if len(columns):
                    yield from panel.containing(group, columns)


def _arrange(sets: Sets, containers: Numbers) -> list[Numbers]:
    """Each panel's members, so that the unions of neighbours stay small.

    Small containers keep document order, in which a parent adds little to its children. Large ones would
    make any union match everything, so they go by size class, in narrow panels with finer unions.
    """
    lengths = sets.length[containers]
    small, large = containers[lengths < _SMALL], containers[lengths >= _SMALL]
    large = large[np.argsort(-np.log2(sets.length[large]).astype(np.int64), kind="stable")]
    kinds = (small, BLOCK * BLOCK), (large, _NARROW * BLOCK)
    return [members[low : low + size] for members, size in kinds for low in range(0, len(members), size)]


class Panel:
    """Up to 64 blocks of 64 containers, with a second level that has one bit for a union of neighbours."""

    def __init__(self, sets: Sets, members: Numbers) -> None:
        self.members = members
        self.width = 1 << ((len(members) - 1) // BLOCK).bit_length()  # in blocks
        self.unions_per_block = min(BLOCK // self.width, 8)
        length = sets.length[members]
        self.longest = int(length.max())
        features = sets.features_of(members)
        # Where each feature's slice begins. Those that no member has share the first, empty one.
        self.offset = np.zeros(sets.feature_count, np.int64)
        here = np.flatnonzero(sets.present(features))
        self.offset[here] = np.arange(1, len(here) + 1) * self.width
        self.slices = np.zeros((len(here) + 1) * self.width, "<u8")
        block, bit = np.divmod(np.arange(len(members)), BLOCK)
        cells = self.offset.take(features) + np.repeat(block, length)
        np.add.at(self.slices, cells, np.repeat(np.uint64(1) << bit.astype(np.uint64), length))
        self.unions = np.zeros(sets.feature_count, np.uint64)
        self.unions[here] = self._unions()[1:]

    def _unions(self) -> Bits:
        occupied = self.slices.view(f"u{8 // self.unions_per_block}") != 0
        return np.packbits(occupied, bitorder="little").view(f"<u{self.width * self.unions_per_block // 8}")

    def containing(self, group: Queries, columns: Numbers) -> Iterator[Pairs]:
        """The pairs of these queries and the containers that have enough of their features."""
        blocks = self._by_unions(group.rarest, columns)
        if (self.longest < _SMALL or len(group.whole.features) > _LONG) and np.bitwise_count(blocks).sum() * len(
            group.whole.features
        ) > _WORTH:
            blocks = self._by_members(group.rarest, columns, blocks)
        for query, block, planes, passed in self._count(group.whole, columns, blocks):
            word, bit, shared = counters.read(planes, passed)
            bit += (block * BLOCK).take(word)
            yield Pairs(group.members.take(columns.take(query)).take(word), self.members.take(bit), shared)

    def _by_unions(self, probe: Probe, columns: Numbers) -> Bits:
        """For each query, the blocks of which a union has enough. A block's bit is that of its first union."""
        passed = probe.passing(self.unions, columns)
        for doubling in range(self.unions_per_block.bit_length() - 1):
            passed |= passed >> np.uint64(1 << doubling)
        return passed & np.uint64((2**BLOCK - 1) // (2**self.unions_per_block - 1))

    def _by_members(self, probe: Probe, columns: Numbers, blocks: Bits) -> Bits:
        """Those of each query's blocks of which a member has enough."""
        kept = np.zeros_like(blocks)
        for query, block, _, passed in self._count(probe, columns, blocks):
            hit = np.flatnonzero(passed != 0)
            bit = (block.take(hit) * self.unions_per_block).astype(np.uint64)
            np.add.at(kept, query.take(hit), np.uint64(1) << bit)
        return kept

    def _count(self, probe: Probe, columns: Numbers, blocks: Bits) -> Iterator[_Counted]:
        count = np.bitwise_count(blocks).astype(np.int64)
        # Whole slices are fetched much faster than single words of them.
        is_dense = count * _DENSE > self.width
        dense, sparse = np.flatnonzero(is_dense), np.flatnonzero(~is_dense & (count > 0))
        step = max(WORDS_AT_ONCE // (len(probe.features) * self.width), 1)
        for low in range(0, len(dense), step):
            some = dense[low : low + step]
            rows = self._offsets(probe, columns[some]) >> (self.width.bit_length() - 1)
            words = self.slices.reshape(-1, self.width).take(rows, axis=0, mode="clip").reshape(len(rows), -1)
            block = np.arange(len(some) * self.width) & self.width - 1
            yield np.repeat(some, self.width), block, *probe.count(words, columns[some], self.width)
        for low, high in pairwise(cut(count[sparse] * len(probe.features), WORDS_AT_ONCE)):
            some = sparse[low:high]
            block = (counters.set_bits(blocks[some]) & BLOCK - 1) // self.unions_per_block
            cells = np.repeat(self._offsets(probe, columns[some]), count[some], axis=1)
            cells += block
            words = self.slices.take(cells, mode="clip")
            yield np.repeat(some, count[some]), block, *probe.count(words, columns[some], count[some])

    def _offsets(self, probe: Probe, columns: Numbers) -> Numbers:
        return self.offset.take(probe.features.take(columns, axis=1, mode="clip"), mode="clip")
