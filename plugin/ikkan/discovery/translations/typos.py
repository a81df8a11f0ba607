"""Telling a change of what a text says from a typo fix or a re-wrap."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import OSA, Indel, Postfix, Prefix

from ikkan.discovery.weights import Translations
from ikkan.text.lexicon import FUNCTION_WORDS, INTERCHANGED, JAPANESE_NEGATIONS, NEGATIONS, OPPOSITES, TURNING_KANJI
from ikkan.text.scripts import breadth, is_japanese
from ikkan.text.terms import stem
from ikkan.text.tokens import is_name

_HIRAGANA = re.compile("[ぁ-ゖ]*")
_NOT_LETTERS = re.compile(r"[\W_]")
_NEGATING = re.compile(r"(?:un|in|im|ir|il|non|dis|de|en)")


class Swap(NamedTuple):
    """Tokens of the old text, and those that the new one has in their place. Either may be none."""

    old: range
    new: range
    went: Sequence[str]
    came: Sequence[str]

    @property
    def size(self) -> float:
        return max(size_of(self.went), size_of(self.came))


def size_of(tokens: Sequence[str]) -> float:
    return breadth("".join(tokens))


def swaps(old: Sequence[str], new: Sequence[str]) -> list[Swap]:
    """Between two lists of tokens, those that change what is said."""
    return [swap for swap in _swaps(old, new) if not _is_slight(swap, old, new)]


def _swaps(old: Sequence[str], new: Sequence[str]) -> Iterator[Swap]:
    # As numbers, for rapidfuzz would compare the tokens' hashes.
    numbers: dict[str, int] = {}
    sides = ([numbers.setdefault(token, len(numbers)) for token in side] for side in (old, new))
    mine = yours = 0
    for block in Indel.editops(*sides).as_matching_blocks():
        if block.a > mine or block.b > yours:
            yield Swap(range(mine, block.a), range(yours, block.b), old[mine : block.a], new[yours : block.b])
        mine, yours = block.a + block.size, block.b + block.size


def _is_slight(swap: Swap, old: Sequence[str], new: Sequence[str]) -> bool:
    went, came = ("".join(side) for side in (swap.went, swap.came))
    if any(map(str.isdecimal, went + came)) or any(map(_is_exact, (*swap.went, *swap.came))):
        return went == came
    went, came = (_NOT_LETTERS.sub("", text).casefold() for text in (went, came))
    if went == came:
        return True
    if is_japanese(went + came):
        around = ("".join(side[max(0, at.start - 2) : at.stop + 2]) for side, at in ((old, swap.old), (new, swap.new)))
        return _is_slight_in_japanese(went, came, *around)
    words = [[word.casefold() for word in side] for side in (swap.went, swap.came)]
    if len(words[0]) == len(words[1]):
        return all(map(_is_respelt, *words))
    if went and came and _is_respelt(went, came):
        return NEGATIONS.isdisjoint((*words[0], *words[1]))
    return _has_a_spare_word(old, swap.old, words[1]) or _has_a_spare_word(new, swap.new, words[0])


def _has_a_spare_word(side: Sequence[str], at: range, others: list[str]) -> bool:
    """Whether these tokens are the others but for one that is doubled, or says nothing."""
    for index in at if len(at) == len(others) + 1 else ():
        word, rest = side[index].casefold(), (side[each].casefold() for each in at if each != index)
        beside = (each.casefold() for each in (*side[max(0, index - 1) : index], *side[index + 1 : index + 2]))
        if (word in FUNCTION_WORDS or word in beside) and all(map(_is_respelt, rest, others)):
            return True
    return False


def _is_exact(token: str) -> bool:
    """A path or an identifier, of which every letter counts. GitHub and e-mail are words."""
    return (is_name(token) and not token.replace("-", "").isalpha()) or token.startswith("-")


def _is_respelt(one: str, other: str) -> bool:
    both = {one, other}
    if one == other or any(both <= group for group in INTERCHANGED):
        return True
    shorter, longer = sorted((one, other), key=len)
    is_negated = longer.endswith(shorter) and _NEGATING.fullmatch(longer.removesuffix(shorter))
    # Such as "not" and "now", where "nto" would be a typo.
    is_turned = not NEGATIONS.isdisjoint(both) and both <= NEGATIONS | FUNCTION_WORDS
    if is_negated or is_turned or any(both <= group for group in OPPOSITES):
        return False
    is_long = len(shorter) >= Translations.LONG_WORD and one[0] == other[0]
    return OSA.distance(one, other) <= (2 if is_long else 1) or stem(one) == stem(other)


def _is_slight_in_japanese(went: str, came: str, before: str, after: str) -> bool:
    """A particle, an ending, a long vowel, or a word converted to the wrong kanji."""
    if any(before.count(word) != after.count(word) for word in JAPANESE_NEGATIONS):
        return False
    # One more particle may cut a run of katakana in two.
    head = Prefix.similarity(went, came)
    tail = Postfix.similarity(went[head:], came[head:])
    went, came = went[head : len(went) - tail], came[head : len(came) - tail]
    if _HIRAGANA.fullmatch(went + came):
        return max(len(went), len(came)) <= Translations.ENDING
    # Such as 下さい and ください.
    for kanji, kana in ((went, came), (came, went)):
        if len(kanji) == 1 and 0 < len(kana) <= Translations.ENDING and _HIRAGANA.fullmatch(kana):
            return True
    return OSA.distance(went, came) <= 1 and TURNING_KANJI.isdisjoint(set(went) ^ set(came))
