"""A file reduced to its letters and digits: a first look that spares parsing the files that can't hold a phrase."""

import re
import unicodedata
from functools import cached_property
from typing import NamedTuple

_NOT_LETTERS = bytes(byte for byte in range(128) if not chr(byte).isalnum())
_AS_WORDS = bytes(byte if chr(byte).isalnum() and byte < 128 else 32 for byte in range(256))
_PUNCTUATION = re.compile(b"\xe2\x80.")
# What stands between a sentence's words in its source: link targets, tags, entities and roles.
_ASIDES = tuple(map(re.compile, (rb"\](\([^()\s]*\)|\[[^\[\]]*\])", rb"<([^<>]*)>", rb"&(#?\w+);", rb":(\w+):`")))
_FEW_SEARCHES = 40


class Phrase(NamedTuple):
    letters: bytes
    words: frozenset[bytes]

    @classmethod
    def of(cls, text: str) -> "Phrase":
        data = _plain(text).encode("utf-8", "replace")
        return cls(_PUNCTUATION.sub(b"", data).translate(None, _NOT_LETTERS), _words(data))


class Letters:
    """It may say yes where a reader would say no, so whatever it finds is verified in the parsed page."""

    def __init__(self, text: str) -> None:
        self._data = data = _plain(text).encode("utf-8", "replace")
        self._searches = 0
        asides: list[bytes] = []
        for pattern in _ASIDES:
            parts = pattern.split(data)
            data = b"".join(parts[::2])
            asides += parts[1::2]
        # Both ways, as code may have `<name>` in the middle of a phrase.
        self._letters = _PUNCTUATION.sub(b"", data + self._data if asides else data).translate(None, _NOT_LETTERS)

    def has(self, phrase: Phrase) -> bool:
        self._searches += 1
        if self._searches > _FEW_SEARCHES and not phrase.words <= self._words:
            return False
        return phrase.letters in self._letters

    def has_part(self, phrase: Phrase) -> bool:
        """For a stem, which is no whole word."""
        return phrase.letters in self._letters

    def has_words(self, phrase: Phrase) -> bool:
        """For a phrase so short that it may be part of a longer word."""
        return self.has(phrase) and phrase.words <= self._words

    @cached_property
    def _words(self) -> frozenset[bytes]:
        return _words(self._data)


def _plain(text: str) -> str:
    return (text if text.isascii() else unicodedata.normalize("NFKC", text)).lower()


def _words(data: bytes) -> frozenset[bytes]:
    return frozenset(data.translate(_AS_WORDS).split())
