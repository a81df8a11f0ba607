"""Which script a text is written in."""

import re

from ikkan.text.fold import JAPANESE

_JAPANESE = re.compile(f"[{JAPANESE}]")


def is_japanese(text: str) -> bool:
    """Whether it has any kana or kanji."""
    return not text.isascii() and _JAPANESE.search(text) is not None
