"""Cutting folded text into words and n-grams."""

import re
import threading
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Literal

from ikkan.errors import missing_extra
from ikkan.text.fold import JAPANESE, fold
from ikkan.text.lazy import lazy_pattern
from ikkan.text.scripts import HIRAGANA, KANJI, KATAKANA, LETTER

Japanese = Literal["morphemes", "bigrams"]
Tokens = Literal["words", "char-2-grams", "char-3-grams", "word-3-grams"]

_COMBINING = "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff\u0e31-\u0e4e"
_ASCII_WORD = lazy_pattern("[a-z0-9]+")
_NUMBER = r"(?:(?<![\w-])-)?\d+(?:[.,:]\d+)*"
# MeCab crashes on very long input, so a Japanese run is cut at a length that no sentence reaches.
_LONGEST_RUN = 4000
_tagger_lock = threading.Lock()


class Tokeniser:
    """Words are runs of letters and digits, case-folded. Japanese runs are cut into morphemes or bigrams."""

    def __init__(self, japanese: Japanese | None = None) -> None:
        self._japanese = japanese
        self.fell_back = False
        """Whether Japanese was cut into bigrams only because the extra is missing."""

    @property
    def notices(self) -> list[str]:
        """What the user should be told once the work is done."""
        if not self.fell_back:
            return []
        remedy = missing_extra("ja", "").remedy
        return [f"Japanese was cut into bigrams, as the [ja] extra is missing: {remedy}, or set `japanese: bigrams`"]

    def words(self, text: str) -> list[str]:
        if text.isascii():
            return _ASCII_WORD.findall(text.lower())
        words: list[str] = []
        for japanese, other in _word_pattern().findall(text.casefold()):
            if other:
                words.append(other)
            else:
                words += self._cut_japanese(japanese)
        return words

    def tokens(self, text: str, kind: Tokens) -> list[str]:
        """A text shorter than n is one token."""
        if kind == "words":
            return self.words(text)
        if kind == "word-3-grams":
            words = self.words(text)
            return [" ".join(words[start : start + 3]) for start in _starts(len(words), 3)]
        return _grams(letters_of(text), 2 if kind == "char-2-grams" else 3)

    def _cut_japanese(self, run: str) -> list[str]:
        if self._japanese == "bigrams":
            return _grams(run, 2)
        if (parse := _morpheme_parser()) is None:
            if self._japanese == "morphemes":
                raise missing_extra("ja", "`japanese: morphemes`")
            self.fell_back = True
            return _grams(run, 2)
        with _tagger_lock:  # a tagger shared by threads corrupts its results
            return parse(run).split()


def cut(text: str) -> list[str]:
    """Words as a reader would quote them: in their case, and with 1.5, max_size and don't kept whole.

    Japanese is cut where the script changes, which needs no dictionary and keeps a changed word whole.
    """
    text = fold(text)
    return _written_word(text.isascii()).findall(text)


@lru_cache(65_536)
def words(text: str) -> tuple[str, ...]:
    """`cut`, in lower case."""
    return tuple(map(str.casefold, cut(text)))


@cache
def _written_word(is_ascii: bool) -> re.Pattern[str]:
    letter = r"\w" if is_ascii else f"[^\\W{JAPANESE}]"
    japanese = "" if is_ascii else f"|[{HIRAGANA}]+|[{KATAKANA}]+|[{KANJI}]+"
    return re.compile(f"{_NUMBER}{letter}*|{letter}+(?:'[a-z]+)?{japanese}")


def letters_of(text: str) -> str:
    """The letters and digits of a text's words, end to end."""
    return "".join(japanese or other for japanese, other in _word_pattern().findall(text.casefold()))


def _starts(length: int, n: int) -> range:
    return range(max(1, length - n + 1) if length else 0)


def _grams(letters: str, n: int) -> list[str]:
    return [letters[start : start + n] for start in _starts(len(letters), n)]


@cache
def _word_pattern() -> re.Pattern[str]:
    return re.compile(f"([{JAPANESE}]{{1,{_LONGEST_RUN}}})|({LETTER}+(?:[{_COMBINING}]+{LETTER}*)*)")


@cache
def _morpheme_parser() -> Callable[[str], str] | None:
    try:
        import fugashi
        import unidic_lite
    except ImportError:
        return None
    # Named outright: fugashi would prefer the full UniDic where that is installed, and cut differently.
    folder = unidic_lite.DICDIR.replace("\\", "/")
    parse: Callable[[str], str] = fugashi.GenericTagger(f'-Owakati -r "{folder}/mecabrc" -d "{folder}"').parse
    return parse
