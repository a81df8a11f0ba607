"""Signatures stored by slices: for each feature, a bit for each container that has it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ikkan.inclusion import counters
from ikkan.inclusion.counters import Bits
from ikkan.inclusion.elements import Numbers, Pairs, ranges
from ikkan.inclusion.features import Sets, cut

BLOCK = 64
_WORDS_AT_ONCE = 1 << 16
_PANEL_FEATURES = 1 << 20
_DENSE = 4
_STEPS = 4


@dataclass(frozen=True, slots=True)
class Queries:
    """Sets of about the same length, one a column, padded with feature 0."""

    members: Numbers
    features: NDArray[np.int32]
    need: Numbers
    threshold: Bits


def queries(sets: Sets, members: Numbers, need: Numbers) -> Iterator[Queries]:
    """The sets `members` in groups. `need` is how many of its features a container must have, for every set."""
    lengths = sets.length[members]
    classes = (np.log2(lengths) * _STEPS).astype(np.int64)
    for each in np.unique(classes):
        alike = members[classes == each]
        alike = alike[np.argsort(need[alike], kind="stable")]
        for low, high in pairwise(cut(sets.length[alike], _WORDS_AT_ONCE)):
            group = alike[low:high]
            length = sets.length[group]
            row = np.arange(length.max())[:, None]
            features = sets.features.take(np.where(row < length, sets.start[group] + row, -1))
            yield Queries(group, features, need[group], counters.thresholds(need[group], len(row).bit_length()))


def panels(sets: Sets, members: Numbers, feature_count: int) -> Iterator["Panel"]:
    """The sets `members` as containers, with neighbours of like size together so that blocks' unions stay small."""
    members = members[np.argsort(np.log2(sets.length[members]).astype(np.int64), kind="stable")]
    blocks = np.add.reduceat(sets.length[members], np.arange(0, len(members), BLOCK))
    for low, high in pairwise(cut(np.maximum(blocks, _PANEL_FEATURES // BLOCK), _PANEL_FEATURES)):
        yield Panel(sets, members[low * BLOCK : high * BLOCK], feature_count)


class Panel:
    """Up to 64 blocks of 64 containers."""

    def __init__(self, sets: Sets, members: Numbers, feature_count: int) -> None:
        self.members = members
        self.width = -(-len(members) // BLOCK)
        length = sets.length[members]
        self.longest = int(length.max())
        features = sets.features.take(ranges(sets.start[members], length)).astype(np.int64)
        present = np.zeros(feature_count, np.bool_)
        present[features] = True
        self.row = present.cumsum() * present
        self.slices = np.zeros((np.count_nonzero(present) + 1, self.width), np.uint64)
        place = np.arange(len(members))
        cells = self.row.take(features) * self.width + np.repeat(place // BLOCK, length)
        np.add.at(self.slices.reshape(-1), cells, np.repeat(np.uint64(1) << (place % BLOCK).astype(np.uint64), length))
        occupied = np.zeros((len(self.slices), BLOCK), np.bool_)
        np.not_equal(self.slices, 0, out=occupied[:, : self.width])
        self.unions = np.packbits(occupied.reshape(-1), bitorder="little").view("<u8").take(self.row)

    def containing(self, group: Queries) -> Iterator[Pairs]:
        """Each pair of a query and a container that has enough of its features."""
        if group.need[0] > self.longest:
            return
        blocks = counters.at_least(counters.add(self.unions.take(group.features)), group.threshold)
        count = np.bitwise_count(blocks).astype(np.int64)
        dense = count * _DENSE > self.width
        yield from self._in_all_blocks(group, np.flatnonzero(dense))
        sparse = np.flatnonzero(~dense & (count > 0))
        for low, high in pairwise(cut(count[sparse] * len(group.features), _WORDS_AT_ONCE)):
            some = sparse[low:high]
            yield self._in_blocks(group, some, blocks[some], count[some])

    def _in_all_blocks(self, group: Queries, columns: Numbers) -> Iterator[Pairs]:
        step = max(_WORDS_AT_ONCE // (len(group.features) * self.width), 1)
        for low in range(0, len(columns), step):
            some = columns[low : low + step]
            planes = counters.add(self.slices.take(self.row.take(group.features.take(some, axis=1)), axis=0))
            bits, shared = counters.read(planes, counters.at_least(planes, group.threshold[:, some, None]))
            column = bits // (self.width * BLOCK)
            bits -= column * (self.width * BLOCK)
            yield Pairs(group.members[some].take(column), self.members.take(bits), shared)

    def _in_blocks(self, group: Queries, some: Numbers, blocks: Bits, count: Numbers) -> Pairs:
        block = counters.set_bits(blocks) & (BLOCK - 1)
        cells = np.repeat(self.row.take(group.features.take(some, axis=1)) * self.width, count, axis=1)
        cells += block
        column = np.repeat(some, count)
        planes = counters.add(self.slices.take(cells))
        bits, shared = counters.read(planes, counters.at_least(planes, group.threshold.take(column, axis=1)))
        word = bits >> 6
        outer = self.members.take(block.take(word) * BLOCK + (bits & (BLOCK - 1)))
        return Pairs(group.members[column].take(word), outer, shared)
