"""Editing a file's bytes, so that none changes but those of the edits."""

import codecs
from collections.abc import Sequence

from ikkan.errors import UnreadableError
from ikkan.findings import TextEdit, edited
from ikkan.text.decoding import as_written, decode
from ikkan.text.lazy import lazy_pattern

_LINE_END = lazy_pattern(r"\r\n?|\n")
_CODECS = {"shift_jis": "cp932", "euc-jp": "euc_jis_2004", "euc-kr": "cp949", "gbk": "gb18030", "big5": "big5hkscs"}
_CODECS |= {"iso-2022-jp": "iso2022_jp_ext", "windows-874": "cp874", "x-mac-cyrillic": "mac-cyrillic"}
"""Python's names, where a browser means more by a name than Python does."""
_WINDOWS = str.maketrans("～－∥￠￡￢", "〜−‖¢£¬")
"""A browser reads these Japanese signs as Windows does, and Python's other Japanese codecs don't."""


def with_edits(data: bytes, file: str, edits: Sequence[TextEdit], *, markup: bool = False) -> bytes:
    """A new line ends as the one that it is put in does. Raises UnreadableError if the encoding can't say it."""
    written, encoding = as_written(data, file, markup=markup)
    ends = list(_LINE_END.finditer(written))
    starts = [0, *(end.end() for end in ends)]
    parts, position = [], 0
    for edit in sorted(edits, key=lambda edit: (edit.line, edit.column, len(edit.old))):
        start, end = (starts[line - 1] + column - 1 for line, column in ((edit.line, edit.column), edit.end))
        ending = ends[min(edit.line, len(ends)) - 1][0] if ends else "\n"
        parts += [written[position:start], written[start:end], edit.new.replace("\n", ending)]
        position = end
    meant = edited(decode(data, file, markup=markup), edits)
    try:
        result = _spliced(data, parts, written[position:], encoding)
        if decode(result, file, markup=markup) == meant:
            return result
    except (UnicodeError, LookupError, UnreadableError):
        pass
    raise UnreadableError(file, f"the new text can't be written in {encoding}", "save the file as UTF-8")


def _spliced(data: bytes, parts: list[str], rest: str, encoding: str) -> bytes:
    """`parts` go in threes: what stays, what goes and what comes."""
    codec = _CODECS.get(encoding.lower(), encoding)

    def encoded(text: str) -> bytes:
        return (text.translate(_WINDOWS) if codec.startswith(("euc_j", "iso2022")) else text).encode(codec)

    if codec.startswith("iso2022"):  # it shifts between two sets of characters, so no byte stands alone
        before, after = ("".join(part for n, part in enumerate(parts) if n % 3 != out) + rest for out in (2, 1))
        lines = dict(zip(before.encode().splitlines(True), data.splitlines(True), strict=False))
        return b"".join(lines.get(line) or encoded(line.decode()) for line in after.encode().splitlines(True))
    marks = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    position = next((len(mark) for mark in marks if data.startswith(mark)), 0)
    # The bytes that stay are copied, as an encoding may have two ways to write one character.
    result = [data[:position]]
    for kept, old, new in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        start = position + len(encoded(kept))
        result += [data[position:start], encoded(new)]
        position = start + len(encoded(old))
    return b"".join(result) + data[position:]
