"""Folding: what two texts may differ in and still be the same."""

import re
import unicodedata
from collections.abc import Callable

# A page's text carries its structure in four characters (see pages/flow.py).
OPEN, CLOSE = "\ufdd0", "\ufdd1"
"""Around each element. They are noncharacters, so no real text has them."""
EDGE = "\u2029"
"""At the edge of a block."""
LINE = "\u2028"
"""At a line break that a reader sees: `<br>`, or a newline in a code block."""

JAPANESE = "\u3005-\u3007\u3041-\u309f\u30a1-\u30fa\u30fc-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
"""Kana and kanji, as the inside of a character class."""

_PLAIN = {
    **dict.fromkeys("‘’‚‛", "'"),
    **dict.fromkeys("“”„‟", '"'),
    **dict.fromkeys("\u00ad\u200b\u2060\ufeff", ""),
    # Shift_JIS, EUC-JP and UTF-8 editors disagree on which character these two keys type.
    "\u301c": "~",
    "\u2212": "-",
}
_TYPOGRAPHY = re.compile(f"[{''.join(_PLAIN)}]")
_MARKS = re.compile(f"[{OPEN}{CLOSE}]+")
_UNSPACED = "[\u3001-\u30ff\u4e00-\u9fff\uff01-\uff60]"
# Wrapping a Japanese source line adds no space to the sentence.
_WRAP = re.compile(f"\n(?<={_UNSPACED}\n)[ \t]*(?={_UNSPACED})")
_CLUSTER = re.compile(
    "(?s).[\u0300-\u036f\u1160-\u11ff\u3099\u309a\uff9e\uff9f\u0900-\u0dff]+|[^\x00-\x7f\u3041-\u3096\u4e00-\u9fff]"
)
_SPACE = re.compile(r"\s+")
_LAYOUT = re.compile(f"[ \t\r\n{EDGE}{LINE}]+")

Rewrite = tuple[re.Pattern[str], Callable[[re.Match[str]], str]]

FOLDING: tuple[Rewrite, ...] = (
    (_MARKS, lambda _: ""),
    (_WRAP, lambda _: ""),
    (_TYPOGRAPHY, lambda found: _PLAIN[found[0]]),
    (_CLUSTER, lambda found: unicodedata.normalize("NFKC", found[0])),
    (_SPACE, lambda found: " " if found.start() and found.end() < len(found.string) else ""),
)
"""`fold` as a series of rewrites: slower, but each change has a position."""


def unmarked(text: str) -> str:
    return text.replace(OPEN, "").replace(CLOSE, "")


def fold(text: str) -> str:
    """Fold Unicode (NFKC), typographic quotes and white space."""
    if not text.isascii():
        text = _TYPOGRAPHY.sub(lambda found: _PLAIN[found[0]], _WRAP.sub("", unmarked(text)))
        text = unicodedata.normalize("NFKC", text)
    return " ".join(text.split())


def as_typed(text: str) -> str:
    """A page's text as its author typed it, on one line."""
    return _LAYOUT.sub(" ", _WRAP.sub("", unmarked(text))).strip()


def without_full_stop(text: str) -> str:
    return text[:-1].rstrip() if text.endswith((".", "。")) else text
