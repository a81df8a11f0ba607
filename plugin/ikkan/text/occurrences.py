"""Where parts stand in a text that may be asked thousands of times."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate

from ikkan.text.lazy import lazy_pattern

_WORD = lazy_pattern(rb"\w+")
_FEW_SEARCHES = 200
"""Listing a text's words takes about as long as searching it this often."""


class Occurrences:
    """The first searches read the text, and later ones only the list of its distinct words."""

    def __init__(self, text: bytes) -> None:
        self._text, self._searches = text, 0

    def of(self, part: bytes) -> Iterable[int]:
        """Each offset at which it starts, also within a word, in no particular order."""
        self._searches += 1
        if self._searches > _FEW_SEARCHES and (word := max(_WORD.findall(part), key=len, default=b"")):
            starts = (start - part.index(word) for start in self._of_word(word))
            return (start for start in starts if start >= 0 and self._text.startswith(part, start))
        return _search(part, self._text)

    def _of_word(self, word: bytes) -> Iterator[int]:
        listed, offsets, starts = self._words
        for found in _search(word, listed):
            number = bisect_right(offsets, found) - 1
            yield from (start + found - offsets[number] for start in starts[number])

    @cached_property
    def _words(self) -> tuple[bytes, list[int], list[list[int]]]:
        """The list, and for each word where it stands there and in the text."""
        starts = defaultdict(list)
        for word in _WORD.finditer(self._text):
            starts[word[0]].append(word.start())
        return b" ".join(starts), [0, *accumulate(len(word) + 1 for word in starts)], list(starts.values())


def _search(part: bytes, text: bytes) -> Iterator[int]:
    start = -1
    while (start := text.find(part, start + 1)) >= 0:
        yield start
