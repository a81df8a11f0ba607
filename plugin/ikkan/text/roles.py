"""Whether two roles are one, also between languages: by the project's `synonyms` and the academic titles."""

import re
from collections import defaultdict
from functools import cache

from ikkan.text.fold import fold
from ikkan.text.lexicon import ACADEMIC_TITLES
from ikkan.text.scripts import LETTER, is_japanese

Groups = tuple[tuple[str, ...], ...]

_HONORIFIC = re.compile(r"^dr\.? |,? ph\.? ?d\.?$| ?先生$")
_SHORTEST_NAME = 3


class Roles:
    def __init__(self, synonyms: Groups) -> None:
        self._groups: dict[str, set[int]] = defaultdict(set)
        for number, group in enumerate((*synonyms, *ACADEMIC_TITLES)):
            for phrase in filter(None, map(fold, group)):
                self._groups[phrase.casefold()].add(number)
        phrases = "|".join(map(re.escape, sorted(self._groups, key=lambda phrase: (-len(phrase), phrase))))
        edge = f"(?!(?<={LETTER}){LETTER})"
        self._pattern = re.compile(f"{edge}(?:{phrases}){edge}")

    def are_same(self, one: str, other: str) -> bool | None:
        """None if the known phrases don't tell. Between languages only the rank counts: 特任教授 is a Professor."""
        one, other = fold(one).casefold(), fold(other).casefold()
        if one in self._groups and not self._groups[one].isdisjoint(self._groups.get(other, ())):
            return True
        if is_japanese(one) == is_japanese(other):
            return None
        first, second = self._meanings(one), self._meanings(other)
        return not first.isdisjoint(second) if first and second else None

    def is_role(self, text: str) -> bool:
        return fold(text).casefold() in self._groups

    def without_title(self, name: str) -> str:
        """A name such as "Prof. Ann Lee" or 山田太郎 教授 as a table has it, in lower case."""
        text = fold(name).casefold()
        for found in self._pattern.finditer(text):
            before, after = text[: found.start()].strip(" ,(:"), text[found.end() :].strip(" ,):")
            is_name = not (before and after) and not after.startswith(("of ", "in ", "for "))
            if is_name and len(before or after) >= _SHORTEST_NAME and (is_japanese(text) or " " in before + after):
                return _HONORIFIC.sub("", before or after)
        return _HONORIFIC.sub("", text)

    def _meanings(self, text: str) -> set[int]:
        return {number for phrase in self._pattern.findall(text) for number in self._groups[phrase]}


@cache
def roles(synonyms: Groups = ()) -> Roles:
    return Roles(synonyms)
