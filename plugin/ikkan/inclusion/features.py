"""Turning multisets of tokens into sets of small numbers: the third "the" of an element is a feature of its own."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ikkan.inclusion.elements import MIX, Elements, Numbers, Tokens, ranges, scramble

_SORTED_AT_ONCE = 1 << 15  # few enough to stay in the processor's cache
_TALLIED_AT_ONCE = 1 << 11  # enough to be worth a call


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
    repeats: NDArray[np.int32]  # for each word, a number of it that no element exceeds

    @classmethod
    def across(cls, tokens: Tokens, cuts: Numbers, *, keep_all: bool) -> "Vocabulary":
        """The words that occur on both sides of one of `cuts`, which are positions in `tokens`, in order."""
        last = _last_alike(tokens)
        ends = np.append(cuts, len(tokens))
        kept = np.ones(len(tokens), np.bool_)
        if not keep_all:
            end_of_stretch = np.repeat(ends.astype(np.int32), np.diff(ends, prepend=0))
            shared = np.zeros(len(tokens), np.bool_)
            shared[last.take(np.flatnonzero(last >= end_of_stretch))] = True
            kept = shared.take(last)
            last = last.take(np.flatnonzero(kept))
        counts = np.bincount(last)
        useful = np.flatnonzero(counts != 0)
        # Rarest first; then as they appear, so that features which are looked up together lie together in memory.
        useful = np.sort(counts.take(useful) << 32 | useful) & 0xFFFFFFFF
        number = np.empty(len(tokens), np.int32)
        number[useful] = np.arange(len(useful))
        words, before = number.take(last), _before(kept)
        return cls(words, before, _most_repeats(words, len(useful), before.take(ends)))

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


def _last_alike(tokens: Tokens) -> Numbers:
    """For each position, the last one with the same token. By a hash table: NumPy sorts slowly on AMD's Zen 4."""
    bits = len(tokens).bit_length()
    slots = (tokens * MIX >> np.uint64(64 - bits)).view(np.int64)
    table = np.zeros(1 << bits, np.int32)
    np.maximum.at(table, slots, np.arange(len(tokens), dtype=np.int32))
    last = table.take(slots).astype(np.int64)
    displaced = np.flatnonzero(tokens.take(last) != tokens)
    if len(displaced):
        last[displaced] = displaced.take(_last_alike(scramble(tokens.take(displaced))))
    return last


def _most_repeats(words: NDArray[np.int32], count: int, ends: NDArray[np.int32]) -> NDArray[np.int32]:
    """How often each word occurs in one stretch at most. Short stretches count together, which can only raise that."""
    most, tally = np.zeros(count, np.int32), np.zeros(count, np.int32)
    edges = np.append(0, ends)
    for low, high in pairwise(edges[cut(np.diff(edges), _TALLIED_AT_ONCE)].tolist()):
        some = words[low:high].astype(np.int64)
        np.add.at(tally, some, np.int32(1))
        np.maximum.at(most, some, tally.take(some))
        tally[some] = 0
    return most
