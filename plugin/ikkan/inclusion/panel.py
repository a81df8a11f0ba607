"""Signatures stored by slices: for each feature, one bit for each container that has it."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ikkan.inclusion.counters import Bits
from ikkan.inclusion.elements import Numbers
from ikkan.inclusion.features import Sets, cut
from ikkan.inclusion.queries import LOOKUPS_AT_ONCE

_WORD = 64  # bits; a slice is whole words
_SMALL = 256  # features in a container
_LARGEST = 512  # containers
_MOST_MEMBERS = 8192
_MOST_BYTES = 24 << 20


class Slices(NamedTuple):
    """Feature `f` has the slice `bits[row[f]]`, or `bits[f]` if there is no `row`."""

    bits: Bits
    row: Numbers | None = None


class Plan(NamedTuple):
    """What a panel is made of. `features` is `Sets.distinct_features` of its members."""

    members: Numbers
    features: Numbers


class Panel:
    """Up to some thousands of containers. The features that none of them has share an empty slice."""

    def __init__(self, sets: Sets, plan: Plan) -> None:
        self.members = members = plan.members
        length = sets.length[members]
        self.longest = int(length.max())
        self.width = -(-len(members) // _WORD) * _WORD // 8
        self.row = np.zeros(sets.feature_count, np.int64)
        self.row[sets.in_all :] = in_all = np.searchsorted(plan.features, sets.in_all)
        self.row[plan.features] = np.arange(len(plan.features))
        self.bits = np.zeros((len(plan.features), self.width), np.uint8)
        place, offset, flat = np.arange(len(members)), self.row * self.width, self.bits.reshape(-1)
        byte, bit = place >> 3, (1 << (place & 7)).astype(np.uint8)
        for low, high in pairwise(cut(length, 2 * LOOKUPS_AT_ONCE)):
            cells = offset.take(sets.features_of(members[low:high]), mode="wrap")
            cells += byte[low:high].repeat(length[low:high])
            np.add.at(flat, cells, bit[low:high].repeat(length[low:high]))
        # A page's slice is written as its members, and then turned into the others.
        np.add.at(flat, offset.take(sets.elsewhere[members]) + byte, bit)
        self.bits[in_all:] ^= np.packbits(np.arange(8 * self.width) < len(members), bitorder="little")
        self._unions = {1: self.bits}

    def slices(self, neighbours: int) -> Slices:
        """With a bit for each single container, or for each union of 8, 16, 32 or 64 neighbours."""
        if neighbours not in self._unions:
            occupied = self.bits.view(f"u{neighbours // 8}") != 0
            unions = np.packbits(occupied, axis=1, bitorder="little")
            padding = union_width(occupied.shape[1]) - unions.shape[1]
            self._unions[neighbours] = np.pad(unions, ((0, 0), (0, padding))) if padding else unions
        return Slices(self._unions[neighbours], self.row)


def union_width(unions: int) -> int:
    """The bytes in a slice of so many. NumPy copies a short row twice as fast if its length is a power of two."""
    return 1 << ((unions - 1) // 8).bit_length()


def arrange(length: Numbers, containers: Numbers) -> list[Numbers]:
    """The containers in batches, ordered so that the unions of neighbours stay small.

    Small containers keep document order, in which a parent adds little to its children. Large ones would make any
    union match everything, so they go by size class. The largest hold most of the pairs, and stand apart.
    """
    lengths = length[containers]
    small, large = containers[lengths < _SMALL], containers[lengths >= _SMALL]
    large = large[np.argsort(-np.log2(length[large]).astype(np.int64), kind="stable")]
    kinds = small, large[_LARGEST:], large[:_LARGEST]
    return [kind[low : low + _MOST_MEMBERS] for kind in kinds for low in range(0, len(kind), _MOST_MEMBERS)]


def plans(sets: Sets, members: Numbers) -> Iterator[Plan]:
    """The panels for one batch of `arrange`: it is halved until their slices are small enough."""
    features = sets.distinct_features(members)
    if len(members) * len(features) <= 8 * _MOST_BYTES or len(members) <= _WORD:
        yield Plan(members, features)
    else:
        half = -(-len(members) // (2 * _WORD)) * _WORD
        yield from plans(sets, members[:half])
        yield from plans(sets, members[half:])
