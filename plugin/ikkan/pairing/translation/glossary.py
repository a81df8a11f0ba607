"""Which word translates which, as far as the aligned blocks of one page show."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from ikkan.pairing.translation.outline import Unit
from ikkan.pairing.translation.sequences import Score

# A run of katakana, two ideographs, or the start of a word, which its endings leave alone.
_TERM = re.compile(r"(?=([ァ-ヺ][ァ-ヺー]{1,3}|[\u4e00-\u9fff]{2}|(?<![^\W\u3041-\u9fff])[^\W\d\u3041-\u9fff]{3,5}))")
_LEAST_ASSOCIATION = 0.5
_MOST_PAIRS = 2500
"""A longer list is left to its marks."""
_WEIGHT = 3.0


class Glossary:
    def __init__(self, aligned: Sequence[tuple[Unit, Unit]]) -> None:
        self._blocks: list[dict[str, int]] = [defaultdict(int), defaultdict(int)]
        """For each side, the aligned blocks that have each term, as bits."""
        for number, pair in enumerate(aligned):
            for blocks, unit in zip(self._blocks, pair, strict=True):
                for term in _terms(unit):
                    blocks[term] |= 1 << number

    def evidence(self, ours: Sequence[Unit], theirs: Sequence[Unit]) -> Score | None:
        """Scores two blocks by how many of the terms of each have their translation in the other."""
        if len(ours) * len(theirs) > _MOST_PAIRS:
            return None
        mine, yours = (
            [[blocks[term] for term in sorted(_terms(unit)) if term in blocks and not unit.code] for unit in side]
            for blocks, side in zip(self._blocks, (ours, theirs), strict=True)
        )

        def score(one: int, other: int) -> float:
            if ours[one].kind not in ("item", "row") or not (mine[one] and yours[other]):
                return 0
            found = _translated(mine[one], yours[other]) + _translated(yours[other], mine[one])
            return _WEIGHT * found / (len(mine[one]) + len(yours[other]) + 2)

        return score


def _translated(terms: Iterable[int], others: Sequence[int]) -> float:
    """Two terms are associated by Dice's coefficient of the blocks that have them. Meeting once says less."""
    best = (
        max(2 * (term & other).bit_count() / (term.bit_count() + other.bit_count() + 0.5) for other in others)
        for term in terms
    )
    return sum(each for each in best if each >= _LEAST_ASSOCIATION)


def _terms(unit: Unit) -> set[str]:
    return set(_TERM.findall(unit.text.lower()))
