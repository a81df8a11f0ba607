"""Folding: what two texts may differ in and still be the same."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

from ikkan.text.lazy import lazy_pattern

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
    **dict.fromkeys("\u2010\u2011", "-"),  # they look like -, and no reader could find the difference
    # Shift_JIS, EUC-JP and UTF-8 editors disagree on which character these two keys type.
    "\u301c": "~",
    "\u2212": "-",
}
_TYPOGRAPHY = lazy_pattern(f"[{''.join(_PLAIN)}]")
_LAYOUT = lazy_pattern(f"[ \t\r\n{EDGE}{LINE}]+")
_MAYBE_WRAP = lazy_pattern(r"\n(?<=[^\x00-\u3000]\n)[ \t]*(?=[^\x00-\u3000])")

Rewrite = tuple[re.Pattern[str], Callable[[re.Match[str]], str]]


@cache
def folding() -> tuple[Rewrite, ...]:
    """`fold` as a series of rewrites: slower, but each change has a position."""
    combining = "\u0300-\u036f\u0900-\u0dff\u1160-\u11ff\u3099\u309a\uff9e\uff9f"
    cluster = re.compile(f"(?s).[{combining}]+|[^\x00-\x7f{EDGE}{LINE}\u3041-\u3096]")
    return (
        (re.compile(f"[{OPEN}{CLOSE}]+"), lambda _: ""),
        (_MAYBE_WRAP, _unwrapped),
        (_TYPOGRAPHY, lambda found: _PLAIN[found[0]]),
        (cluster, lambda found: unicodedata.normalize("NFKC", found[0])),
        (re.compile(r"\s\s+|[^\S ]|\A | \Z"), lambda found: " " * (found.start() > 0 and found.end() < found.endpos)),
    )


def _unwrapped(found: re.Match[str]) -> str:
    """Wrapping a Japanese source line adds no space to the sentence."""
    around = found.string[found.start() - 1], found.string[found.end()]
    unspaced = all(
        "\u3001" <= each <= "\u30ff" or "\u4e00" <= each <= "\u9fff" or "！" <= each <= "｠" for each in around
    )
    return "" if unspaced else found[0]


def unmarked(text: str) -> str:
    return text.replace(OPEN, "").replace(CLOSE, "")


def fold(text: str) -> str:
    """Fold Unicode (NFKC), typographic quotes and white space."""
    text = text.replace(OPEN, "").replace(CLOSE, "")
    if not text.isascii() and not text.replace(EDGE, "").replace(LINE, "").isascii():
        text = _TYPOGRAPHY.sub(lambda found: _PLAIN[found[0]], _MAYBE_WRAP.sub(_unwrapped, text))
        text = unicodedata.normalize("NFKC", text)
    return " ".join(text.split())


def as_typed(text: str) -> str:
    """A page's text as its author typed it, on one line."""
    return _LAYOUT.sub(" ", _MAYBE_WRAP.sub(_unwrapped, unmarked(text))).strip()


def without_full_stop(text: str) -> str:
    return text[:-1].rstrip() if text.endswith((".", "。")) and not text.endswith("..") else text
