"""Unifying synonyms: each phrase of a group is replaced by the group's shortest."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from ikkan.text.dictionary import DICTIONARY
from ikkan.text.fold import fold
from ikkan.text.scripts import LETTER

_WORD_EDGE = f"(?!(?<={LETTER}){LETTER})"


class Synonyms:
    """Groups that share a phrase are one group. Case is ignored, and Latin phrases match whole words only."""

    def __init__(self, groups: Iterable[Sequence[str]]) -> None:
        shortest = {phrase: min(group, key=len) for group in _merged(groups) for phrase in group}
        self._shortest = {phrase.casefold(): replacement for phrase, replacement in shortest.items()}
        phrases = sorted({*shortest, *self._shortest}, key=lambda phrase: (-len(phrase), phrase))
        self._pattern = re.compile(f"{_WORD_EDGE}(?i:{'|'.join(map(re.escape, phrases)) or '(?!)'}){_WORD_EDGE}")

    def unify(self, label: str) -> str:
        """From the left, the earliest phrase, and of those that start there the longest."""
        return self._pattern.sub(lambda found: self._shortest.get(found[0].casefold(), found[0]), label)

    def comparable(self, label: str) -> str:
        """A folded label as it is measured."""
        return self.unify(label).casefold()


@cache
def with_dictionary(groups: tuple[tuple[str, ...], ...]) -> Synonyms:
    """The project's groups, and then ikkan's own."""
    return Synonyms((*groups, *DICTIONARY))


def _merged(groups: Iterable[Sequence[str]]) -> list[list[str]]:
    merged: list[list[str]] = []
    for written in groups:
        group = list(filter(None, map(fold, written)))
        phrases = set(map(str.casefold, group))
        joined = [other for other in merged if not phrases.isdisjoint(map(str.casefold, other))]
        merged = [other for other in merged if other not in joined]
        merged.append([phrase for other in joined for phrase in other] + group)
    return merged
