"""When two citations name one journal or conference: in full, abbreviated, or by its acronym."""

import re
from functools import lru_cache

from ikkan.text.lexicon import VENUE_WORDS
from ikkan.text.scripts import is_japanese
from ikkan.text.terms import is_function_word
from ikkan.text.words import Tokeniser, words

_ORDINAL = re.compile(r"第?\d+(?:st|nd|rd|th|回|年度?)?")


@lru_cache(65_536)
def same_venue(one: str, other: str) -> bool:
    """Also where nothing tells: between two scripts, or if one says no more than "Proceedings"."""
    first, second = telling_words(one), telling_words(other)
    if is_japanese(one) != is_japanese(other) or not first or not second:
        return True
    if is_japanese(one):  # 情処論 is short for 情報処理学会論文誌
        short, long = sorted(("".join(words(_ORDINAL.sub("", text))) for text in (one, other)), key=len)
        latin = {word for word in first if word.isascii()}
        return _is_within(short, long) or not latin.isdisjoint(second) or _mostly_in(first, second)
    return _mostly_in(first, second) or _mostly_in(second, first) or _spells(first, other) or _spells(second, one)


@lru_cache(65_536)
def telling_words(venue: str) -> tuple[str, ...]:
    cut = Tokeniser("bigrams").words(_ORDINAL.sub(" ", venue))
    return tuple(word for word in cut if not is_function_word(word) and word not in VENUE_WORDS)


def _mostly_in(ours: tuple[str, ...], theirs: tuple[str, ...]) -> bool:
    """Whether over half of the words are the other's, as they are or abbreviated."""
    return 2 * sum(any(word.startswith(each) or each.startswith(word) for each in theirs) for word in ours) > len(ours)


def _spells(acronyms: tuple[str, ...], name: str) -> bool:
    """VLDB is "Very Large Data Bases", and ICDE an "Int. Conf. on Data Engineering"."""
    initials = "".join(word[0] for word in words(name))
    return any(len(word) > 2 and _is_within(word, initials) for word in acronyms)


def _is_within(letters: str, text: str) -> bool:
    rest = iter(text)
    return all(letter in rest for letter in letters)
