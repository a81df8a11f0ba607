"""Which script a text is written in."""

import re

from ikkan.text.fold import JAPANESE

KANJI = "\u3005-\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
KATAKANA = "\u30a1-\u30fa\u30fc-\u30ff"
HIRAGANA = "\u3041-\u309f"
"""Each as the inside of a character class."""
LETTER = f"[^\\W_{JAPANESE}]"
"""A letter or digit of a script that puts spaces between words."""

_JAPANESE = re.compile(f"[{JAPANESE}]")


def is_japanese(text: str) -> bool:
    """Whether it has any kana or kanji."""
    return not text.isascii() and _JAPANESE.search(text) is not None
