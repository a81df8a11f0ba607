"""A file reduced to its letters and digits: a first look that spares parsing the files that can't hold a phrase."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

from ikkan.text.lazy import lazy_pattern
from ikkan.text.occurrences import Occurrences

_NOT_LETTERS = bytes(byte for byte in range(128) if not chr(byte).isalnum())
_AS_WORDS = bytes(byte if chr(byte).isalnum() and byte < 128 else 32 for byte in range(256))
_PUNCTUATION = lazy_pattern(b"\xe2\x80.")
# What stands between a sentence's words in its source: link targets, tags, entities and roles.
_ASIDES = tuple(map(lazy_pattern, (rb"\](?:\([^()\s]*\)|\[[^\[\]]*\])", rb"<[^<>]*>", rb"&#?\w+;", rb":\w+:`")))
_NUMBER_ENDS, _NUMBER_GOES_ON = lazy_pattern(rb"\d\.?$"), lazy_pattern(rb"\.?\d")
A_PHRASE, A_SENTENCE, A_SECTION = 50, 120, 800
"""Reaches for `has_near`."""
_FEW_SEARCHES = 40


class Phrase(NamedTuple):
    letters: bytes
    words: frozenset[bytes]

    @classmethod
    def of(cls, text: str) -> "Phrase":
        data = _encoded(text)
        return cls(_PUNCTUATION.sub(b"", data).translate(None, _NOT_LETTERS), _words(data))


class Letters:
    """It may say yes where a reader would say no, so whatever it finds is verified in the parsed page."""

    def __init__(self, text: str) -> None:
        self._data = _encoded(text)
        self._searches, self._occurrences = 0, Occurrences(self._data)
        self._held: dict[bytes, bool] = {}
        self._wholes: dict[bytes, list[int]] = {}

    def has(self, phrase: Phrase) -> bool:
        self._searches += 1
        if self._searches > _FEW_SEARCHES:
            return phrase.words <= self._words and phrase.letters in self._letters
        return all(map(self._holds, phrase.words)) and phrase.letters in self._letters

    def has_near(self, spellings: Iterable[str], terms: Iterable[Iterable[str]], reach: int) -> bool:
        """Whether a whole value stands within `reach` bytes of all the terms of one of these groups."""
        data = self._data
        groups = [group for group in (list(map(_stem, group)) for group in terms) if all(map(self._holds, group))]
        for spelling in map(_encoded, spellings) if groups else ():
            for start in self._whole(spelling):
                around = data[max(0, start - reach) : start + len(spelling) + reach]
                if any(all(term in around for term in group) for group in groups):
                    return True
        return False

    def _whole(self, spelling: bytes) -> list[int]:
        """Where it stands, and is no part of a longer number."""
        if spelling not in self._wholes:
            self._wholes[spelling] = [
                start
                for start in self._occurrences.of(spelling)
                if not _NUMBER_GOES_ON.match(self._data, start + len(spelling))
                and not _NUMBER_ENDS.search(self._data, max(0, start - 2), start)
            ]
        return self._wholes[spelling]

    def has_count(self, spellings: Iterable[str], nouns: Iterable[str]) -> bool:
        """Whether a number stands at most two words before the plural of one of the nouns."""
        pattern = _counting(frozenset(spellings), frozenset(nouns))
        return bool(pattern.search(self._without_asides) or pattern.search(self._data))

    def has_words(self, phrase: Phrase) -> bool:
        """For a phrase so short that it may be part of a longer word."""
        return self.has(phrase) and phrase.words <= self._words

    def _holds(self, part: bytes) -> bool:
        if part not in self._held:
            self._held[part] = any(True for _ in self._occurrences.of(part))
        return self._held[part]

    @property
    def _without_asides(self) -> bytes:
        data = self._data
        for pattern in _ASIDES:
            data = pattern.sub(b"", data)
        return data

    @cached_property
    def _letters(self) -> bytes:
        """Both without what stands between words and with it, as code may have `<name>` within a phrase."""
        data = self._without_asides
        return _PUNCTUATION.sub(b"", data if data == self._data else data + self._data).translate(None, _NOT_LETTERS)

    @cached_property
    def _words(self) -> frozenset[bytes]:
        return _words(self._data)


def _encoded(text: str) -> bytes:
    return (text if text.isascii() else unicodedata.normalize("NFKC", text)).encode("utf-8", "replace").lower()


@lru_cache(1024)
def _stem(term: str) -> bytes:
    return _encoded(term[: max(3, len(term) - 2)])


@lru_cache(16)
def _counting(spellings: frozenset[str], nouns: frozenset[str]) -> re.Pattern[bytes]:
    number, noun = (b"|".join(map(re.escape, each)) for each in (map(_encoded, spellings), map(_stem, nouns)))
    gap, letter = rb"[^a-z\d\x80-\xff]++", rb"[\w\x80-\xff]"
    word, plural = rb"[-\w\x80-\xff]++", rb"(?=%b*?(?:%b))(?:%b+s|people)(?![a-z\d])" % (letter, noun, letter)
    return re.compile(rb"(?<![a-z\d])(?:%b)(?:%b%b){0,2}?%b%b" % (number, gap, word, gap, plural))


def _words(data: bytes) -> frozenset[bytes]:
    return frozenset(data.translate(_AS_WORDS).split())
