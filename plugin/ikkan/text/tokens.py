"""Cutting folded text into tokens. Unlike a word, a token keeps its case, and a path or a flag stays whole."""

import re
from functools import cache
from typing import NamedTuple

from ikkan.text.fold import JAPANESE
from ikkan.text.lazy import lazy_pattern

_NAME = lazy_pattern(r"\w[_./:@]+\w|[a-z][A-Z]|^--?[A-Za-z]|^[$@./~]+\w|[A-Za-z]\d|^[A-Z]{2,}_|\w-\w+-\w")
_NUMBER = lazy_pattern(r"[v$€£¥]?\d[\d.,:x/-]*(?:[a-zA-Z%]{0,3}|-?(?:alpha|beta|rc|dev|a|b)\.?\d+)")


class Token(NamedTuple):
    text: str
    start: int
    end: int


def tokens(text: str) -> list[Token]:
    """Japanese, which marks no word's end, is cut by script: katakana in runs, and the rest letter by letter."""
    return [Token(found[0], *found.span()) for found in _pattern(text.isascii()).finditer(text)]


def token_texts(text: str) -> list[str]:
    """Of `tokens`, several times quicker."""
    return _pattern(text.isascii()).findall(text)


def is_name(token: str) -> bool:
    """Whether its shape alone shows that it is no ordinary word or number."""
    return _NAME.search(token) is not None and not is_number(token) and token not in ("e.g", "i.e")


def is_number(token: str) -> bool:
    """With its unit, if that is attached."""
    return _NUMBER.fullmatch(token) is not None


def length(texts: list[str]) -> float:
    """In words. A Japanese word has about two letters."""
    return sum(0.5 if len(text) == 1 and text > "\u3000" else 1 for text in texts)


@cache
def _pattern(is_ascii: bool) -> re.Pattern[str]:
    """The class of Japanese letters takes long to compile."""
    letter = r"\w" if is_ascii else f"[^\\W{JAPANESE}]"
    address = r"https?://[!#-&*-;=?-Z^_a-z~]*[\w/=]"
    compound = rf"(?:(?<![\w-])--?|[$€£¥@]|(?<![\w.)\]])[.~/]+)?{letter}+(?:(?:[-./:@+]+|,(?=\d{{3}})){letter}+)*"
    return re.compile(rf"{address}|{compound}|[<>!=]=|[ァ-ヺー]+|\w")
