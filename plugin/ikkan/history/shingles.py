"""A version's words, shingles and min-hashes, as arrays of hashes."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ikkan.document import words as tokens
from ikkan.history.timeline import Content, Version
from ikkan.inclusion.elements import scramble

Hashes = NDArray[np.uint64]
Sketch = NDArray[np.uint32]

MIN_HASHES = 84
_SKETCH_WORDS = 5
_CHUNK = 2048  # keeps the table of 84 hashes a shingle in the processor's cache
_NO_HASHES: Hashes = np.empty(0, np.uint64)
_FACTORS, _MASKS = scramble(np.arange(1, 2 * MIN_HASHES + 1, dtype=np.uint64)).astype(np.uint32).reshape(2, -1, 1) | 1


class Texts:
    """Cuts versions into words. Each distinct block is cut once, however many versions have it."""

    def __init__(self, read: Callable[[Version], Content], words: Callable[[str], list[str]]) -> None:
        self.read = read
        self._words = words
        self._blocks: dict[str, Hashes] = {}
        self._sizes: dict[str | None, int] = {}
        self._sketches: dict[str | None, Sketch] = {}
        self.spelling: dict[int, str] = {}
        """The word behind each hash."""

    def block(self, text: str) -> Hashes:
        if (hashes := self._blocks.get(text)) is None:
            words = self._words(text)
            hashes = self._blocks[text] = tokens.hashes(words) if words else _NO_HASHES
            self.spelling.update(zip(hashes.tolist(), words, strict=True))
        return hashes

    def words(self, version: Version) -> Hashes:
        return joined([self.block(text) for text in self.read(version).blocks])

    def size(self, version: Version) -> int:
        """In words."""
        if version.checksum not in self._sizes:
            self._sizes[version.checksum] = sum(len(self.block(text)) for text in self.read(version).blocks)
        return self._sizes[version.checksum]

    def sketch(self, version: Version) -> Sketch:
        if version.checksum not in self._sketches:
            self._sketches[version.checksum] = min_hashes(shingles(self.words(version), _SKETCH_WORDS))
        return self._sketches[version.checksum]


def joined(arrays: list[Hashes]) -> Hashes:
    return np.concatenate(arrays) if arrays else _NO_HASHES


def distinct(hashes: Hashes) -> Hashes:
    """In order. Sorting is many times quicker than np.unique, which hashes."""
    ordered = np.sort(hashes)
    return np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])


def shingles(words: Hashes, width: int) -> Hashes:
    """A hash of each run of `width` words. A shorter text is one shingle."""
    count = max(len(words) - width + 1, min(len(words), 1))
    hashes = np.zeros(count, np.uint64)
    for offset in range(min(width, len(words))):
        hashes *= np.uint64(0x9E3779B97F4A7C15)
        hashes += words[offset : offset + count]
    return scramble(hashes)


def min_hashes(hashes: Hashes) -> Sketch:
    """The least of the hashes under each of 84 permutations."""
    least = np.full(MIN_HASHES, np.iinfo(np.uint32).max, np.uint32)
    high = (hashes >> np.uint64(32)).astype(np.uint32)
    for start in range(0, len(high), _CHUNK):
        table = high[start : start + _CHUNK] ^ _MASKS
        table *= _FACTORS
        np.minimum(least, table.min(axis=1), out=least)
    return least
