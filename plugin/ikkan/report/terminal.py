"""Pages' text on a terminal: as text only, and at its true width."""

import unicodedata

from ikkan.text.lazy import lazy_pattern

_UNSAFE = lazy_pattern("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_COMMAND = lazy_pattern(r"##(?=(?:vso)?\[)")
_STYLES = {"bold": "1", "dim": "2", "red": "1;31", "green": "1;32", "yellow": "1;33", "blue": "1;34", "cyan": "1;36"}


def safe(text: str) -> str:
    """One line that can't move the cursor, reorder the display or pass for a CI service's command."""
    text = _UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), text).replace("\t", "    ")
    text = text.replace("##[", "##\\[").replace("##vso[", "##vso\\[")
    return text.replace("::", ":\\:", 1) if text.lstrip().startswith("::") else text


def safe_lines(text: str) -> str:
    return "\n".join(map(safe, text.split("\n")))


def safe_json(written: str) -> str:
    """The same JSON, in which no text passes for a CI service's command."""
    return _COMMAND.sub(r"#\\u0023", written)


def width(text: str) -> int:
    """In terminal cells: kanji take two, combining marks none."""
    if text.isascii():
        return len(text)
    visible = (character for character in text if unicodedata.category(character) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in visible)


def clip(text: str, cells: int, *, keep_end: bool = False) -> str:
    if width(text) <= cells:
        return text
    if keep_end:
        return clip(text[::-1], cells)[::-1]
    text = text[:cells]
    while text and width(text) > cells - 1:
        text = text[:-1]
    return text + "…"


def paint(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if colour and text else text


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
