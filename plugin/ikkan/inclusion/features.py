"""Turning multisets of tokens into sets of small numbers: the third "the" of an element is a feature of its own."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ikkan.inclusion.elements import Elements, Numbers, Tokens, ranges

_SORTED_AT_ONCE = 1 << 15  # few enough to stay in the processor's cache


@dataclass(frozen=True, slots=True)
class Sets:
    """Set `i` is `features[start[i]:start[i] + length[i]]`. Rare words come first, and 0 is in none."""

    features: NDArray[np.int32]
    start: Numbers
    length: Numbers
    in_all: int
    """A feature, after those of the words, that every container counts as having."""
    elsewhere: Numbers
    """For each set, a feature after that one, which the containers on other pages count as having."""

    @property
    def feature_count(self) -> int:
        return int(self.elsewhere.max()) + 1

    def features_of(self, members: Numbers) -> Numbers:
        """Of sets that lie end to end."""
        first, last = members[0], members[-1]
        return self.features[self.start[first] : self.start[last] + self.length[last]].astype(np.int64)

    def distinct_features(self, members: Numbers) -> Numbers:
        """Those of their words and pages, with 0 and `in_all`."""
        present = np.zeros(self.feature_count, np.bool_)
        present[self.features_of(members)] = present[self.elsewhere[members]] = present[[0, self.in_all]] = True
        return np.flatnonzero(present)


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """The tokens that elements can share, without the rest: those are certain misses."""

    words: NDArray[np.int32]  # each such token, as its word's number
    before: NDArray[np.int32]  # for each position among all tokens, how many such tokens precede it
    repeats: NDArray[np.int32]  # for each word, the most that an element can have of it

    @classmethod
    def across(cls, tokens: Tokens, cuts: Numbers, *, keep_all: bool) -> "Vocabulary":
        """The words that occur on both sides of one of `cuts`, which are positions in `tokens`, in order."""
        order, new = _grouped(tokens)
        if not keep_all and 4 * np.count_nonzero(new) > len(new):  # most n-grams occur once
            repeated = np.flatnonzero(~(new & np.append(new[1:], True)))
            order, new = order.take(repeated), new.take(repeated)
        stretch = np.repeat(np.arange(len(cuts) + 1, dtype=np.int32), np.diff(cuts, prepend=0, append=len(tokens)))
        # A posting is one word's occurrences in one stretch.
        postings = np.flatnonzero(new | changes(stretch.take(order)))
        first_posting = np.flatnonzero(new.take(postings))
        first = postings.take(first_posting)
        counts = np.diff(first, append=len(order))
        useful = np.flatnonzero((np.diff(first_posting, append=len(postings)) > 1) | keep_all)
        # Rarest first; then as they appear, so that features which are looked up together lie together in memory.
        useful = useful.take(np.argsort(counts.take(useful) << 32 | order.take(first.take(useful))))
        repeats = np.maximum.reduceat(np.diff(postings, append=len(order)), first_posting).take(useful)
        number = np.full(len(first), -1, np.int32)
        number[useful] = np.arange(len(useful))
        words = np.full(len(tokens), -1, np.int32)
        words[order] = np.repeat(number, counts)
        kept = words >= 0
        return cls(words.take(np.flatnonzero(kept)), _before(kept), repeats.astype(np.int32))

    def only(self, kept: NDArray[np.bool_]) -> "Vocabulary":
        """Without the occurrences in `words` that aren't kept."""
        words = self.words.take(np.flatnonzero(kept))
        used = np.zeros(len(self.repeats), np.bool_)
        used[words] = True
        repeats = self.repeats.take(np.flatnonzero(used))
        return Vocabulary(_before(used).take(words), _before(kept).take(self.before), repeats)

    def lengths(self, start: Numbers, stop: Numbers) -> Numbers:
        """How many features each slice of the tokens has."""
        return (self.before[stop] - self.before[start]).astype(np.int64)

    def sets(self, start: Numbers, length: Numbers, page: Numbers, order: Numbers) -> Sets:
        """The first `length[i]` features from token `start[i]` on, for each `i` in `order`, end to end."""
        first, sizes = self.before[start[order]].astype(np.int64), length[order]
        offsets = np.concatenate([[0], sizes.cumsum()])
        features = np.empty(offsets[-1], np.int32)
        first_feature = self.repeats.cumsum(dtype=np.int32) - self.repeats + 1
        for low, high in pairwise(cut(sizes, _SORTED_AT_ONCE)):
            features[offsets[low] : offsets[high]] = self._features(first[low:high], sizes[low:high], first_feature)
        placed = np.zeros_like(length)
        placed[order] = offsets[:-1]
        in_all = int(self.repeats.sum()) + 1
        return Sets(features, placed, length, in_all, in_all + 1 + page)

    def _features(self, first: Numbers, length: Numbers, first_feature: NDArray[np.int32]) -> NDArray[np.int32]:
        bits = len(first_feature).bit_length()
        kind = np.int32 if len(first) << bits < 1 << 31 else np.int64  # narrow keys sort twice as fast
        keys = np.repeat((np.arange(len(first)) << bits).astype(kind), length)
        keys |= self.words.take(ranges(first, length))
        keys.sort()
        position = np.arange(len(keys), dtype=np.int32)
        position -= np.maximum.accumulate(position * changes(keys))
        position += first_feature.take(keys & ((1 << bits) - 1))
        return position


def page_starts(elements: Elements) -> Numbers:
    """The positions in the tokens at which the pages begin, in order."""
    elements = elements.select(elements.sizes > 0)
    starts = np.full(elements.page.max(initial=-1) + 1, len(elements.tokens))
    np.minimum.at(starts, elements.page, elements.start)
    return np.sort(starts)


def cut(sizes: Numbers, limit: int) -> list[int]:
    """Where to cut a sequence so that each piece's sizes add up to about `limit`. Both ends are included."""
    piece = (sizes.cumsum() - sizes) // limit
    return [*np.flatnonzero(changes(piece)).tolist(), len(sizes)]


def _before(kept: NDArray[np.bool_]) -> NDArray[np.int32]:
    """For each position and for the end, how many kept ones precede it."""
    before = np.zeros(len(kept) + 1, np.int32)
    np.cumsum(kept.astype(np.int32), out=before[1:])
    return before


def changes(values: NDArray[np.integer]) -> NDArray[np.bool_]:
    """Whether each value differs from the one before it."""
    differs = np.ones(len(values), np.bool_)
    np.not_equal(values[1:], values[:-1], out=differs[1:])
    return differs


def _grouped(tokens: Tokens) -> tuple[Numbers, NDArray[np.bool_]]:
    """The tokens' positions with equal tokens together and in order, and whether each begins a group."""
    # Sorting values is several times faster than argsort, so the position rides in the low bits.
    low = np.uint64((1 << len(tokens).bit_length()) - 1)
    keys = tokens & ~low
    keys |= np.arange(len(tokens), dtype=np.uint64)
    keys.sort()
    keys &= low
    order = keys.view(np.int64)
    ordered = tokens.take(order)
    if (ordered[1:] < ordered[:-1]).any():  # some tokens differ in their low bits alone
        again = np.argsort(ordered, kind="stable")
        order, ordered = order[again], ordered[again]
    return order, changes(ordered)
