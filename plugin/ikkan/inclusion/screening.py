"""A first look at 64 regions of the site, for tokens that elements seldom share, such as word 3-grams.

Few regions have enough of an element, and a container's word matters only if its region may hold one that has it.
"""

from functools import partial
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ikkan.inclusion import counters
from ikkan.inclusion.counters import BYTES_AT_ONCE, Bits
from ikkan.inclusion.elements import Elements, Numbers, ranges
from ikkan.inclusion.features import Vocabulary, cut
from ikkan.inclusion.queries import Columns, alike

_REGIONS = 64
_Regions = NDArray[np.uint64]  # a bit for each


def screen(
    vocabulary: Vocabulary, pages: Numbers, inner: Elements, need: Numbers
) -> tuple[NDArray[np.bool_], Vocabulary]:
    """Which of these elements may be in a container on another page, and the words that can show it.

    `pages` is where the pages that have containers begin. They go on to the end of the tokens.
    """
    words = vocabulary.words.astype(np.int64)
    edges = np.append(vocabulary.before[pages], len(words))
    sizes = np.diff(edges)
    regions = list(pairwise(edges[cut(sizes, int(sizes.sum()) // _REGIONS + 1)].tolist()))
    first, length = vocabulary.before[inner.start].astype(np.int64), vocabulary.lengths(inner.start, inner.stop)
    page = np.repeat(np.arange(len(edges), dtype=np.int32), np.diff(edges, prepend=0))
    passed = _passing(_regions_that_have(words, page, regions, len(vocabulary.repeats)), first, length, need)
    hopeful = passed != 0
    first, length, passed = first[hopeful], length[hopeful], passed[hopeful]
    kept = np.zeros(len(words), np.bool_)
    wanted_in = np.full(len(vocabulary.repeats), -1, np.int8)
    for bit, (low, high) in enumerate(regions):
        some = np.flatnonzero(passed & np.uint64(1 << bit) != 0)
        wanted_in[words.take(ranges(first[some], length[some]))] = bit
        kept[low:high] = wanted_in.take(words[low:high]) == bit
    kept[ranges(first, length)] = True
    return hopeful, vocabulary.only(kept)


def _regions_that_have(words: Numbers, page: NDArray[np.int32], regions: list[tuple[int, int]], count: int) -> _Regions:
    """For each position, the regions that have its word on another page."""
    anywhere, seen_on = np.zeros(count, np.uint64), np.zeros(count, np.int32)
    own = np.zeros(len(words), np.uint64)
    for bit, (low, high) in enumerate(regions):
        some, pages = words[low:high], page[low:high]
        anywhere[some] |= np.uint64(1 << bit)
        seen_on[some] = pages
        seen_on[some[seen_on.take(some) != pages]] = -1  # on several
        own[low:high] = (seen_on.take(some) != -1) * np.uint64(1 << bit)
    own ^= anywhere.take(words)
    return own


def _passing(have: _Regions, first: Numbers, length: Numbers, need: Numbers) -> _Regions:
    """For each slice, the regions that have enough of its words. A repeat counts every time, so none is missed."""
    passed = np.zeros(len(first), np.uint64)
    for group in alike(need):
        columns = Columns(first[group], length[group], need[group])
        planes = counters.add(partial(_write, columns, have), columns.rows, 8 * len(group), BYTES_AT_ONCE)
        passed[group] = counters.at_least(planes, len(columns.rows) - columns.may_miss).view(np.uint64)
    return passed


def _write(columns: Columns, have: _Regions, rows: range, out: Bits) -> None:
    columns.write(have, 2**_REGIONS - 1, rows, out.view(np.uint64))
