"""The paper's bit signatures, for the few thousand items of one constraint. No NumPy: a build imports this.

Each word is hashed to a bit, which is set if at least t words fall on it. In the paper, every bit that x has and y
lacks is one missing word, which bounds the ratio from above. Here all of x's words on such a bit count, less the t - 1
that y may have, and y's length is a bound too. The pairs that pass are counted exactly, in integers.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from zlib import crc32

SIZE = 509


def hash_word(word: str, size: int) -> int:
    return crc32(word.encode("utf-8", "surrogatepass")) % size


def threshold(smallest: int, size: int) -> int:
    """The paper's t: how many words must fall on a bit to set it, given the smallest element's word count."""
    return max(1, smallest // size)


def signature(hashes: Iterable[int], t: int = 1) -> int:
    return sum(1 << bit for bit, count in Counter(hashes).items() if count >= t)


def most_shared(inner: int, words: int, outer: int) -> int:
    """An upper bound on the words shared: each bit that only the inner element has is at least one miss."""
    return words - (inner & ~outer).bit_count()


def surplus(hashes: Iterable[int], t: int = 1) -> list[int]:
    """How many words fall on each bit beyond the t that set it, as one signature for each binary digit."""
    beyond = {bit: count - t for bit, count in Counter(hashes).items() if count > t}
    digits = range(max(beyond.values(), default=0).bit_length())
    return [sum(1 << bit for bit, count in beyond.items() if count >> digit & 1) for digit in digits]


def also_missed(inner: list[int], outer: int) -> int:
    """What `most_shared` overlooks: on a bit that the outer element lacks, the whole `surplus` is missed too."""
    missed, clear = 0, ~outer
    for digit, bits in enumerate(inner):
        missed += (bits & clear).bit_count() << digit
    return missed


def words_needed(ratio: Fraction, words: int) -> int:
    """In integers: in floating point, ceil(0.55 * 100) is 56."""
    return -(-ratio.numerator * words // ratio.denominator)


class Containers:
    """Multisets of words, searched by signature and then verified exactly."""

    def __init__(self, containers: Sequence[Sequence[str]], size: int = SIZE, t: int = 1) -> None:
        self._size, self._t = size, t
        self._words = [Counter(words) for words in containers]
        self._lengths = [len(words) for words in containers]
        self._signatures = [signature(self._hashes(words), t) for words in containers]

    def closest(self, words: Sequence[str]) -> tuple[int, int] | None:
        """The container that shares most words, and how many. Of equals, the smallest, then the first."""
        counts, hashes = Counter(words), self._hashes(words)
        inner, repeats = signature(hashes, self._t), surplus(hashes, self._t)
        bounds = [most_shared(inner, len(words), outer) for outer in self._signatures]
        best: tuple[int, int, int] | None = None
        for index in sorted(range(len(bounds)), key=bounds.__getitem__, reverse=True):
            if best is not None:
                if bounds[index] < best[0]:
                    break
                tighter = bounds[index] - also_missed(repeats, self._signatures[index])
                if min(tighter, self._lengths[index]) < best[0]:
                    continue
            candidate = (self._shared(counts, index), -self._lengths[index], -index)
            best = candidate if best is None else max(best, candidate)
        return None if best is None else (-best[2], best[0])

    def _hashes(self, words: Sequence[str]) -> list[int]:
        return [hash_word(word, self._size) for word in words]

    def _shared(self, counts: Counter[str], index: int) -> int:
        outer = self._words[index]
        return sum(min(count, outer.get(word, 0)) for word, count in counts.items())
