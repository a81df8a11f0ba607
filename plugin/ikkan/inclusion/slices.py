"""Signatures stored by slices: for each feature, one bit for each container that has it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ikkan.inclusion import counters
from ikkan.inclusion.counters import Bits
from ikkan.inclusion.elements import Numbers, Pairs
from ikkan.inclusion.features import Sets, cut

BLOCK = 64  # containers in one word of a slice
_WORDS_AT_ONCE = 1 << 18  # enough to hide NumPy's cost per call, and still in the processor's cache
_CLASSES_PER_DOUBLING = 4  # of the queries' lengths: padding then wastes a tenth
_SMALL = 512  # features in a container
_NARROW = 8  # blocks in a panel of large containers


@dataclass(frozen=True, slots=True)
class Queries:
    """Elements to look for, of about the same length. Each is a column of features, padded with feature 0."""

    members: Numbers
    features: NDArray[np.int32]
    need: Numbers
    threshold: Bits

    def select(self, columns: Numbers) -> "Queries":
        features = self.features.take(columns, axis=1, mode="clip")
        return Queries(self.members[columns], features, self.need[columns], self.threshold.take(columns, axis=1))

    def passing(self, unions: Bits) -> Bits:
        """For each query, the unions that have enough of it. `unions[f]` has a bit for each that has feature `f`."""
        return counters.at_least(counters.add(unions.take(self.features, mode="clip")), self.threshold)


def queries(sets: Sets, members: Numbers, need: Numbers) -> Iterator[Queries]:
    """The sets `members` in groups. A container must have `need[i]` of the features of set `i`."""
    classes = (np.log2(sets.length[members]) * _CLASSES_PER_DOUBLING).astype(np.int64)
    for each in np.flatnonzero(np.bincount(classes)):
        alike = members[classes == each]
        for low, high in pairwise(cut(sets.length[alike], _WORDS_AT_ONCE)):
            group = alike[low:high]
            length = sets.length[group]
            row = np.arange(length.max())[:, None]
            features = sets.features.take(sets.start[group] + row, mode="clip")
            features *= row < length
            threshold = counters.thresholds(need[group], len(row).bit_length())
            yield Queries(group, features, need[group], threshold)


def search(sets: Sets, groups: list[Queries], containers: Numbers) -> Iterator[Pairs]:
    """Each pair of a query and a container that has enough of its features, by unions of panels, then of blocks."""
    panels = _arrange(sets, containers)
    for low in range(0, len(panels), BLOCK):
        some = panels[low : low + BLOCK]
        unions = np.zeros(sets.feature_count, np.uint64)
        for bit, members in enumerate(some):
            unions |= sets.present(sets.features_of(members)).astype(np.uint64) << np.uint64(bit)
        passed = [group.passing(unions) for group in groups]
        for bit, members in enumerate(some):
            panel = Panel(sets, members)
            for group, panels_passed in zip(groups, passed, strict=True):
                columns = np.flatnonzero((panels_passed & np.uint64(1 << bit) != 0) & (group.need <= panel.longest))
                if len(columns):
                    # Picking most of the queries costs more than searching for the rest in vain.
                    yield from panel.containing(
                        group if 3 * len(columns) > 2 * len(group.need) else group.select(columns)
                    )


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

    def containing(self, group: Queries) -> Iterator[Pairs]:
        """Each pair of a query and a container that has enough of its features."""
        blocks = self._blocks_to_search(group)
        count = np.bitwise_count(blocks).astype(np.int64)
        # Whole slices are fetched much faster than single words of them.
        is_dense = count * 3 > self.width
        dense, sparse = np.flatnonzero(is_dense), np.flatnonzero(~is_dense & (count > 0))
        step = max(_WORDS_AT_ONCE // (len(group.features) * self.width), 1)
        for low in range(0, len(dense), step):
            yield self._in_all_blocks(group, dense[low : low + step])
        for low, high in pairwise(cut(count[sparse] * len(group.features), _WORDS_AT_ONCE)):
            columns = sparse[low:high]
            yield self._in_blocks(group, columns, blocks[columns], count[columns])

    def _blocks_to_search(self, group: Queries) -> Bits:
        """For each query, the bit of a block's first union if any of the block's unions has enough."""
        passed = group.passing(self.unions)
        for doubling in range(self.unions_per_block.bit_length() - 1):
            passed |= passed >> np.uint64(1 << doubling)
        return passed & np.uint64((2**BLOCK - 1) // (2**self.unions_per_block - 1))

    def _offsets(self, group: Queries, columns: Numbers) -> Numbers:
        return self.offset.take(group.features.take(columns, axis=1, mode="clip"), mode="clip")

    def _in_all_blocks(self, group: Queries, columns: Numbers) -> Pairs:
        rows = self._offsets(group, columns) >> (self.width.bit_length() - 1)
        planes = counters.add(self.slices.reshape(-1, self.width).take(rows, axis=0, mode="clip"))
        threshold = np.repeat(group.threshold.take(columns, axis=1), self.width, axis=1)
        planes = [plane.reshape(-1) for plane in planes]
        bits, shared = counters.read(planes, counters.at_least(planes, threshold))
        column = bits >> (self.width * BLOCK).bit_length() - 1
        bits &= self.width * BLOCK - 1
        return Pairs(group.members[columns].take(column), self.members.take(bits), shared)

    def _in_blocks(self, group: Queries, columns: Numbers, blocks: Bits, count: Numbers) -> Pairs:
        block = (counters.set_bits(blocks) & BLOCK - 1) // self.unions_per_block
        cells = np.repeat(self._offsets(group, columns), count, axis=1)
        cells += block
        column = np.repeat(columns, count)
        planes = counters.add(self.slices.take(cells, mode="clip"))
        bits, shared = counters.read(planes, counters.at_least(planes, group.threshold.take(column, axis=1)))
        word = bits // BLOCK
        outer = self.members.take(block.take(word) * BLOCK + (bits & BLOCK - 1))
        return Pairs(group.members[column].take(word), outer, shared)
