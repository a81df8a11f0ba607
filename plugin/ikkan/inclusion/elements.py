"""What the join takes and gives: elements as slices of a token array, and pairs of their numbers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

Tokens = NDArray[np.uint64]
Numbers = NDArray[np.int64]

MIX = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True, slots=True)
class Elements:
    """Multisets of tokens. Element `i` is `tokens[start[i]:stop[i]]`, and stands on page `page[i]`.

    A token is any 64-bit number, as a rule the hash of a word. Each page's elements lie in one stretch of the
    array, which no other page shares, and elements that overlap count as an element and its ancestor.
    """

    tokens: Tokens
    start: Numbers
    stop: Numbers
    page: Numbers

    @classmethod
    def of_page(cls, tokens: ArrayLike, start: ArrayLike, stop: ArrayLike) -> Self:
        """The elements of one page."""
        first = np.asarray(start, np.int64)
        return cls(np.asarray(tokens, np.uint64), first, np.asarray(stop, np.int64), np.zeros_like(first))

    @classmethod
    def of_lists(cls, lists: Sequence[Sequence[int]]) -> Self:
        """One element for each list of tokens, each on a page of its own."""
        return cls.end_to_end([token for tokens in lists for token in tokens], [len(tokens) for tokens in lists])

    @classmethod
    def end_to_end(cls, tokens: ArrayLike, sizes: ArrayLike) -> Self:
        """Elements of these sizes that follow each other, each on a page of its own."""
        stop = np.cumsum(lengths := np.asarray(sizes, np.int64))
        return cls(np.asarray(tokens, np.uint64), stop - lengths, stop, np.arange(len(stop)))

    @classmethod
    def of_pages(cls, pages: Sequence["Elements"]) -> Self:
        """The elements of several pages, numbered on from one page to the next. `page` indexes `pages`."""
        if not pages:
            return cls.of_lists([])
        page = np.repeat(np.arange(len(pages)), [len(each) for each in pages])
        offset = np.cumsum([0, *(len(each.tokens) for each in pages)])[page]
        return cls(
            np.concatenate([each.tokens for each in pages]),
            np.concatenate([each.start for each in pages]) + offset,
            np.concatenate([each.stop for each in pages]) + offset,
            page,
        )

    def __len__(self) -> int:
        return len(self.start)

    @property
    def sizes(self) -> Numbers:
        return self.stop - self.start

    def tokens_of(self, element: int) -> Tokens:
        return self.tokens[self.start[element] : self.stop[element]]

    def select(self, which: Numbers | NDArray[np.bool_] | slice) -> Self:
        """Some of the elements, numbered anew, over the same tokens."""
        return type(self)(self.tokens, self.start[which], self.stop[which], self.page[which])

    def grams(self, n: int) -> Self:
        """The same elements as multisets of their n-grams. One of fewer than `n` tokens becomes empty."""
        count = max(len(self.tokens) - n + 1, 0)
        grams = np.zeros(len(self.tokens), np.uint64)
        for offset in range(n):
            grams[:count] += self.tokens[offset : offset + count]
            scramble(grams)
        return type(self)(grams, self.start, np.maximum(self.stop - n + 1, self.start), self.page)


class Pairs(NamedTuple):
    """Element `inner[i]` has `shared[i]` of its tokens in element `outer[i]`."""

    inner: Numbers
    outer: Numbers
    shared: Numbers

    @classmethod
    def collect(cls, batches: Iterable["Pairs"]) -> Self:
        """All the batches as one, ordered by inner and then by outer element."""
        nothing = np.empty(0, np.int64)
        inner, outer, shared = map(np.concatenate, zip((nothing, nothing, nothing), *batches, strict=True))
        order = np.argsort(inner << 32 | outer)
        return cls(inner[order], outer[order], shared[order])


def ranges(start: Numbers, length: Numbers) -> Numbers:
    """The numbers of every `range(start[i], start[i] + length[i])`, end to end."""
    numbers = np.repeat(start - (length.cumsum() - length), length)
    numbers += np.arange(len(numbers))
    return numbers


def scramble(numbers: Tokens) -> Tokens:
    """Make every bit of each number depend on all the others, one to one and in place."""
    for _ in range(3):
        numbers *= MIX
        numbers ^= numbers >> np.uint64(32)
    return numbers
