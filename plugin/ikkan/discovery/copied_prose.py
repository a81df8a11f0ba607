"""Finding the paragraphs, cells and code blocks that a site has more than once, word for word or nearly."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ikkan.document.words import text_words
from ikkan.inclusion.elements import Elements, Numbers, Pairs, Tokens
from ikkan.inclusion.runs import Task, join_pages
from ikkan.text.words import Tokeniser

Spread = Callable[[Callable[[Task], Pairs], Iterable[Task]], Iterable[Pairs]]
"""An executor's `map`."""


@dataclass(frozen=True, slots=True)
class Passages:
    """Some of one page's texts, as words. Only arrays: it outlives the page's tree, and crosses processes."""

    words: Elements
    signs: list[int]
    """How many minus signs each has. Words have none, and -1 is not 1."""

    @classmethod
    def of(cls, texts: Sequence[str], tokeniser: Tokeniser) -> Self:
        """The texts are folded, as those of blocks and cells are."""
        return cls(text_words(texts, tokeniser), [text.count(" -") for text in texts])

    def select(self, numbers: Sequence[int]) -> Self:
        return type(self)(self.words.select(np.array(numbers, np.int64)), [self.signs[number] for number in numbers])


class Place(NamedTuple):
    page: int
    passage: int
    """Its number among the texts that the page's `Passages` were made of."""


class Copy(NamedTuple):
    """Much of one text stands in another. Each comes with all the places that have its very words."""

    inner: Sequence[Place]
    outer: Sequence[Place]
    """The same list as `inner`, where a text is its own copy."""
    share: float
    """Of the inner text's runs of words, those that the outer has."""
    sizes: tuple[int, int]
    """In words."""

    def pairs(self) -> Iterator[tuple[Place, Place]]:
        return ((inner, outer) for inner in self.inner for outer in self.outer if inner != outer)


def copies(
    pages: Sequence[Passages],
    *,
    run: int,
    ratio: float,
    least_words: int,
    spread: Spread = map,
    sift: Callable[[Pairs, Numbers], Pairs] = lambda pairs, _: pairs,
) -> Iterator[Copy]:
    """The texts that have `ratio` of their runs of `run` words in another, on any page or their own.

    Equal texts go into the join as one, so that boilerplate costs nothing. A form that a thousand pages fill in
    still makes a million pairs: `sift`, which is also given each text's size, can drop them before they are objects.
    """
    places: dict[tuple[bytes, int], list[Place]] = {}
    for number, page in enumerate(pages):
        for passage in np.flatnonzero(page.words.sizes >= max(least_words, run)).tolist():
            key = page.words.tokens_of(passage).tobytes(), page.signs[passage]
            places.setdefault(key, []).append(Place(number, passage))
    texts, sizes = list(places.values()), [len(words) // 8 for words, _ in places]
    yield from (Copy(text, text, 1, (size, size)) for text, size in zip(texts, sizes, strict=True) if len(text) > 1)
    words = Elements.end_to_end(np.frombuffer(b"".join(words for words, _ in places), np.uint64), sizes)
    pairs = sift(join_pages(words.grams(run), ratio=ratio, spread=spread), words.sizes)
    for inner, outer, shared in zip(*(column.tolist() for column in pairs), strict=True):
        yield Copy(texts[inner], texts[outer], shared / (sizes[inner] - run + 1), (sizes[inner], sizes[outer]))


def repeated_words(pages: Sequence[Tokens], run: int) -> Iterator[NDArray[np.bool_]]:
    """For each word of each page, whether it is among `run` in a row that another page has too."""
    runs = [Elements.of_page(words, [0], [len(words)]).grams(run).tokens_of(0) for words in pages]
    every = np.sort(np.concatenate([np.empty(0, np.uint64), *map(np.unique, runs)]))
    shared = np.unique(every[1:][every[1:] == every[:-1]])
    for words, own in zip(pages, runs, strict=True):
        repeated = np.zeros(len(words), np.bool_)
        if len(shared):
            found = shared[np.searchsorted(shared, own).clip(max=len(shared) - 1)] == own
            for offset in range(run):
                repeated[offset : offset + len(found)] |= found
        yield repeated
