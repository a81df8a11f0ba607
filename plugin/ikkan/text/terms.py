"""What a text is about: its words, with their inflection, their spelling and the function words set aside."""

import re
from functools import lru_cache

from ikkan.text.lazy import lazy_pattern
from ikkan.text.lexicon import FUNCTION_WORDS, NEGATIONS, PAGE_KINDS
from ikkan.text.scripts import HIRAGANA
from ikkan.text.variants import spelling_key
from ikkan.text.words import words

_HUMP = lazy_pattern(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|_")
_ENDING = lazy_pattern(r"'s$|(?<=\w{3})(?:ations?|ions?|ments?|ings?|ies|ied|ed|es|(?<!s)(?<!http)s|e|y)$")
_DOUBLED = lazy_pattern(r"(?<=\w{2})(\w)\1$")
_HIRAGANA = lazy_pattern(f"[{HIRAGANA}]+")
_YEAR = lazy_pattern(r"(?:19|20)\d\d")


@lru_cache(65_536)
def stem(word: str) -> str:
    """Equal for configure and configuration, colours and color, ユーザ and ユーザー. The word is in lower case."""
    word = spelling_key(word)
    if word in FUNCTION_WORDS or not word[-1:].isalpha():
        return word
    word = _DOUBLED.sub(r"\1", _ENDING.sub("", _ENDING.sub("", word)))
    return f"{word.removesuffix('e')}e" if word in FUNCTION_WORDS else word  # themes are not "them"


@lru_cache(65_536)
def stems(text: str) -> tuple[str, ...]:
    """Of its words and of the parts of its identifiers. Hiragana is mostly particles and endings, and is left out."""
    return tuple(stem(word) for word in words(_HUMP.sub(" ", text)) if not _HIRAGANA.fullmatch(word))


def is_function_word(word: str) -> bool:
    return word in FUNCTION_WORDS or (not word.isascii() and bool(_HIRAGANA.fullmatch(word)))


def is_telling(word: str) -> bool:
    """Whether it could tell what a page is about, as no number, single letter or part of a URL can."""
    is_empty = len(word) < 2 or word.isdecimal() or word in NEGATIONS or word in ("or", "http", "https", "www", "com")
    return not (is_empty or is_function_word(word))


@lru_cache(65_536)
def terms(text: str) -> frozenset[str]:
    """The stems of all but its function words. An identifier is one."""
    return frozenset(stem(word) for word in words(text) if not is_function_word(word))


def overlap(one: str, other: str) -> float:
    """The share of their terms that two texts have in common; a text within the other counts for half."""
    first, second = terms(one), terms(other)
    if not first or not second:
        return float(words(one) == words(other))
    shared = len(first & second)
    return shared / (len(first) + len(second)) + shared / min(len(first), len(second)) / 2


@lru_cache(65_536)
def names_a_subject(term: str) -> bool:
    """In a title. A letter or a section's number is no subject, but a year is."""
    if not term.isascii():
        return not _japanese_kinds().fullmatch(term)
    is_count = term.replace(".", "").isdecimal() and not _YEAR.fullmatch(term)
    return len(term) > 1 and not is_count and term not in _kinds()


def is_general(title: str) -> bool:
    """Whether it names no subject, as "About us" and "Overview" don't."""
    return not any(map(names_a_subject, terms(title)))


@lru_cache(1)
def _kinds() -> frozenset[str]:
    return frozenset(map(stem, PAGE_KINDS | FUNCTION_WORDS))


@lru_cache(1)
def _japanese_kinds() -> re.Pattern[str]:
    """Japanese joins such words with nothing between them."""
    return re.compile(f"(?:{'|'.join(sorted(kind for kind in _kinds() if not kind.isascii()))}|[ー{HIRAGANA}])+")
