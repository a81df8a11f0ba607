"""The elements to look for, laid out so that one NumPy call works on thousands of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from ikkan.inclusion.elements import Numbers
from ikkan.inclusion.features import Sets

LOOKUPS_AT_ONCE = 1 << 14
"""Few enough that their indices stay in the processor's cache."""
_MOST_PADDING, _MOST_CELLS = 1 << 14, 1 << 20  # in a group
_Value = TypeVar("_Value", np.int32, np.uint64)


class Columns:
    """Slices of an array side by side, padded so that each may miss equally many of its rows.

    Above a slice stand zeros, which are misses. Below it stands a filler, which never is one.
    """

    def __init__(self, start: Numbers, length: Numbers, need: Numbers) -> None:
        self.may_miss = int((length - need).max())
        self.rows = range(self.may_miss + int(need.max()))
        self._top = self.may_miss - (length - need)
        self._bottom, self._start = self._top + length, start - self._top
        self._unpadded = range(self._top.max(), self._bottom.min())

    def write(self, values: NDArray[_Value], filler: int, rows: range, out: NDArray[_Value]) -> None:
        row = np.arange(rows.start, rows.stop)[:, None]
        values.take(self._start + row, out=out, mode="clip")
        if rows.start < self._unpadded.start:
            out *= row >= self._top
        if rows.stop > self._unpadded.stop:
            np.copyto(out, values.dtype.type(filler), where=row >= self._bottom)


@dataclass(frozen=True, slots=True)
class Queries:
    """Elements of about the same size, as `Columns` of their features."""

    members: Numbers
    need: Numbers
    may_miss: int
    features: NDArray[np.int32]
    """A last row, which isn't counted, has the feature of being on another page."""

    def __len__(self) -> int:
        return len(self.members)

    @property
    def length(self) -> int:
        return len(self.features) - 1

    def rarest(self, margin: float) -> range:
        """A prefix filter: a container that misses too many in these rows can't make up for it in the rest.

        Any number of rows above `may_miss` is exact. More take longer, and rule out more.
        """
        beyond = min(margin * self.may_miss + 2, 0.6 * (self.length - self.may_miss))
        return range(self.may_miss + 1 + int(beyond))

    def select(self, which: Numbers) -> Self:
        return type(self)(self.members[which], self.need[which], self.may_miss, self.features.take(which, axis=1))


def queries(sets: Sets, members: Numbers, need: Numbers) -> Iterator[Queries]:
    """The sets `members` in groups, the longest first. A container must have `need[i]` of the features of set `i`."""
    for some in reversed(alike(need[members])):
        group = members[some]
        columns = Columns(sets.start[group], sets.length[group], need[group])
        features = np.empty((len(columns.rows) + 1, len(group)), np.int32)
        step = 2 * LOOKUPS_AT_ONCE // len(group) + 1
        for low in columns.rows[::step]:
            rows = columns.rows[low : low + step]
            columns.write(sets.features, sets.in_all, rows, features[rows.start : rows.stop])
        features[-1] = sets.elsewhere[group]
        yield Queries(group, need[group], columns.may_miss, features)


def alike(sizes: Numbers) -> list[Numbers]:
    """The positions of these sizes in rising groups: a little padding costs less than another group's calls."""
    groups, left = [], np.argsort(sizes, kind="stable")
    while len(left):
        rising = sizes[left]
        cells = rising * np.arange(1, len(left) + 1)
        count = max(np.count_nonzero((cells - rising.cumsum() <= _MOST_PADDING) & (cells <= _MOST_CELLS)), 1)
        groups.append(np.sort(left[:count]))
        left = left[count:]
    return groups
