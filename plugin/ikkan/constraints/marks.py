"""A mark: the few letters by which `shared` knows a passage, even once it is reworded.

Marks stand in users' settings, so how they are made can never change. That is why this has its own idea of a word.
"""

import re
from functools import lru_cache
from hashlib import blake2b
from struct import unpack

_LETTERS = "abcdefghijklmnopqrstuvwxyz234567"
_DIGEST, _SKETCH = 6, 12
_ALIKE = 5
"""Of the sketch's letters. Unrelated texts share so many about once in 5,000 times."""

MARK = f"[a-z2-7]{{{_DIGEST}}}(?:[a-z2-7]{{{_SKETCH}}})?"
"""A digest, and then a sketch unless other text nearby would answer to it."""


def _hashes(text: str, count: int) -> tuple[int, ...]:
    return unpack(f">{count}H", blake2b(text.encode("utf-8", "surrogatepass"), digest_size=2 * count).digest())


def digest(text: str) -> str:
    return "".join(_LETTERS[number % 32] for number in _hashes(text, _DIGEST))


@lru_cache(4096)
def sketch(text: str) -> str:
    """MinHash over pairs of words: two sketches agree in about the share of pairs that their texts do."""
    words = re.findall(r"[a-z0-9]+|[^\x00-\x7f]", text.lower())
    pairs = (f"{one} {other}" for one, other in zip(["", *words], [*words, ""], strict=True))
    columns = zip(*(_hashes(pair, _SKETCH) for pair in pairs), strict=True)
    return "".join(_LETTERS[min(column) % 32] for column in columns)


def digest_in(mark: str) -> str:
    return mark[:_DIGEST]


def likeness(mark: str, sketched: str) -> int:
    """0 unless the text with this sketch may be the marked passage, reworded."""
    alike = sum(map(str.__eq__, mark[_DIGEST:], sketched))
    return alike if alike >= _ALIKE else 0
