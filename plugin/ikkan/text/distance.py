"""The weighted edit distance between labels (Hayashi, Okabe and Umemura), with insertions and deletions only."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import Indel

from ikkan.text.scripts import KANJI, LETTER

CLOSE = Fraction(4, 5)
"""The least similarity of two labels of which one contains the other."""

# In fifths, so that sums are exact. ー and ・ count as symbols.
_KANJI, _KANA, _OTHER, _UNIT = 10, 5, 4, 5
_IS_KANJI = re.compile(f"[{KANJI}]")
_IS_KANA = re.compile("[\u3041-\u3096\u309d-\u309f\u30a1-\u30fa\u30fd-\u30ff]")
_LIGHTEST_CONTAINED = Fraction(12, 5)
"""Three letters. Anything less is in many labels by chance."""
_SAME_WORD = re.compile(f"{LETTER}{{2}}")


def weight(label: str) -> Fraction:
    """A kanji weighs 2, a kana 1, a letter or symbol 0.8, and white space nothing."""
    return Fraction(len(_weighted(label)), _UNIT)


def distance(one: str, other: str) -> Fraction:
    """The weight of what must be deleted and inserted to turn one label into the other."""
    return Fraction(Indel.distance(_weighted(one), _weighted(other)), _UNIT)


def similarity(one: str, other: str) -> Fraction:
    """1 − distance / total weight, and at least CLOSE if one label contains the other."""
    total = weight(one) + weight(other)
    plain = 1 - distance(one, other) / total if total else Fraction(1)
    return CLOSE if plain < CLOSE and (contains(one, other) or contains(other, one)) else plain


def contains(label: str, part: str) -> bool:
    """Whole words only, in scripts that have spaces: "rapid" doesn't contain "api"."""
    start = label.find(part)
    if start < 0 or weight(part) < _LIGHTEST_CONTAINED:
        return False
    while start >= 0:
        if not any(edge and _SAME_WORD.match(label, edge - 1) for edge in (start, start + len(part))):
            return True
        start = label.find(part, start + 1)
    return False


class Labels:
    """Many labels, ready to be searched."""

    def __init__(self, labels: Sequence[str]) -> None:
        self._labels = labels
        self._weighted = list(map(_weighted, labels))
        self._index = {label: index for index, label in reversed(list(enumerate(labels)))}

    def closest(self, label: str) -> tuple[int, Fraction] | None:
        """The index of the most similar label, and its similarity. None if there are no labels."""
        if label in self._index:
            return self._index[label], Fraction(1)
        if not self._labels:
            return None
        nearest = process.extractOne(_weighted(label), self._weighted, scorer=Indel.normalized_similarity)[2]
        around = (index for other, index in self._index.items() if label in other or other in label)
        scored = ((index, similarity(label, self._labels[index])) for index in (nearest, *sorted(around)))
        return max(scored, key=lambda pair: pair[1])


@lru_cache(maxsize=1 << 14)
def _weighted(label: str) -> str:
    """Each character repeated by its weight. The plain distance between such strings is the weighted one."""
    return "".join(
        character * (_KANJI if _IS_KANJI.match(character) else _KANA if _IS_KANA.match(character) else _OTHER)
        for character in "".join(label.split())
    )
