"""The elements to look for, laid out so that one NumPy call works on thousands of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ikkan.inclusion import counters
from ikkan.inclusion.counters import Bits
from ikkan.inclusion.elements import Numbers
from ikkan.inclusion.features import Sets

WORDS_AT_ONCE = 1 << 17
"""Enough to hide NumPy's cost per call, and still in the processor's cache."""
_MOST_PADDING = 1 << 16
_Value = TypeVar("_Value", np.int32, np.uint64)


@dataclass(frozen=True, slots=True)
class Probe:
    """A column of features for each query, padded with feature 0, and how many of them a container must have."""

    features: NDArray[np.int32]
    threshold: Bits

    @classmethod
    def needing(cls, features: NDArray[np.int32], need: Numbers) -> "Probe":
        return cls(features, counters.thresholds(need, len(features).bit_length()))

    def passing(self, unions: Bits, columns: Numbers | None = None) -> Bits:
        """For each query, the unions that have enough of it. `unions[f]` has a bit for each that has feature `f`."""
        if columns is None:
            return counters.at_least(counters.add(unions.take(self.features, mode="clip")), self.threshold)
        if 3 * len(columns) > 2 * self.features.shape[1]:  # picking most costs more than counting the rest in vain
            return self.passing(unions).take(columns)
        return self.count(unions.take(self.features.take(columns, axis=1, mode="clip"), mode="clip"), columns, 1)[1]

    def count(self, words: Bits, columns: Numbers, repeats: Numbers | int) -> tuple[list[Bits], Bits]:
        """Add up `words`, in which each query has `repeats` columns. Gives the counts, and those that suffice."""
        planes = counters.add(words)
        return planes, counters.at_least(planes, np.repeat(self.threshold.take(columns, axis=1), repeats, axis=1))


@dataclass(frozen=True, slots=True)
class Queries:
    """Elements of about the same length."""

    members: Numbers
    need: Numbers
    whole: Probe
    rarest: Probe
    """A prefix filter: a container that lacks too many of the rarest features can't make up for it with the rest."""


def queries(sets: Sets, members: Numbers, need: Numbers) -> Iterator[Queries]:
    """The sets `members` in groups. A container must have `need[i]` of the features of set `i`."""
    for some, features in padded(sets.features, sets.start[members], sets.length[members]):
        group = members[some]
        length = sets.length[group]
        may_miss = length - need[group]
        prefix = int(1.7 * may_miss.max()) + 2  # any number above the misses is exact; this one is quickest
        rarest = Probe.needing(features[:prefix], np.minimum(length, prefix) - may_miss)
        yield Queries(group, need[group], Probe.needing(features, need[group]), rarest)


def padded(values: NDArray[_Value], start: Numbers, length: Numbers) -> Iterator[tuple[Numbers, NDArray[_Value]]]:
    """Slices of `values` in groups of about the same length: which they are, and a column for each, padded with 0."""
    left = np.argsort(length, kind="stable")
    while len(left):
        size = _group_size(length[left])
        group, left = np.sort(left[:size]), left[size:]
        row = np.arange(length[group].max())[:, None]
        columns = values.take(start[group] + row, mode="clip")
        columns *= row < length[group]
        yield group, columns


def _group_size(lengths: Numbers) -> int:
    """How many of these rising lengths to pad to the same: a little padding costs less than another group's calls."""
    cells = lengths * np.arange(1, len(lengths) + 1)
    fits = (cells - lengths.cumsum() <= _MOST_PADDING) & (cells <= 4 * WORDS_AT_ONCE)
    return max(int(np.count_nonzero(fits)), 1)
