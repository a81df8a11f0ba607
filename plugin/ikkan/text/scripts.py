"""Which script a text is written in."""

from ikkan.text.fold import JAPANESE
from ikkan.text.lazy import lazy_pattern

KANJI = "\u3005-\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
KATAKANA = "\u30a1-\u30fa\u30fc-\u30ff"
HIRAGANA = "\u3041-\u309f"
"""Each as the inside of a character class."""
LETTER = f"[^\\W_{JAPANESE}]"
"""A letter or digit of a script that puts spaces between words."""

_JAPANESE = lazy_pattern(f"[{JAPANESE}]")
_FOREIGN = lazy_pattern(r"[^\W\d\x00-\x7f]+")
_DENSE = lazy_pattern("[\u3041-\ud7a3]+")


def is_japanese(text: str) -> bool:
    """Whether it has any kana or kanji."""
    return not text.isascii() and _JAPANESE.search(text) is not None


def foreign_letters(text: str) -> str:
    """Its letters that are not ASCII."""
    return "" if text.isascii() else "".join(_FOREIGN.findall(text))


def breadth(text: str) -> float:
    """Its length in Latin letters, which is much the same in any language: a kanji or a kana says more than one."""
    if text.isascii():
        return len(text)
    return len(text) + 1.2 * sum(map(len, _DENSE.findall(text)))
