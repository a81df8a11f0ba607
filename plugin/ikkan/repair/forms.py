"""How each format writes a text, and keeps its tables and titles in shape around it."""

import html
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ikkan.repair.sheets import Sheet, Splice, Syntax, UncertainError, spliced
from ikkan.text.lazy import lazy_pattern

_SPECIAL = {"markdown": lazy_pattern(r"[\\`*_\[\]<>|{}~&#]"), "rst": lazy_pattern(r"[\\`*_|]")}
_WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
_ADORNMENT = lazy_pattern(r"([!-/:-@\[-`{-~])\1+")
_PADDING = lazy_pattern(r"(?: +(?=(?<!\\)\|))")
_COLUMN_GAP = lazy_pattern(r" {2,}(?=\S)")
_SIMPLE_TABLE = lazy_pattern(r"(?m)^ *=+(?: +=+)+$")
_EMPHASIS = {"em": "*", "i": "*", "strong": "**", "b": "**"}


class Run(NamedTuple):
    """Text to write, as its author typed it."""

    text: str
    marks: tuple[tuple[str, str], ...] = ()
    """The tags around it, innermost first, each with its address if it is a link."""


def spellings(runs: Sequence[Run], syntax: Syntax, old: str) -> list[str]:
    """The ways to write them in the place of `old`, the plainest first."""
    if old != unicodedata.normalize("NFKC", old) and any("０" <= each <= "ｚ" for each in old):
        # Signs are as wide as the letters only if they were so before.
        wide = {code: to for code, to in _WIDE.items() if chr(code).isalnum() or chr(to) in old}
        runs = [run._replace(text=run.text.translate(wide)) for run in runs]
    levels = (2, 0) if syntax == "html" else (0, 1, 2)
    return list(dict.fromkeys("".join(_marked(run, syntax, level) for run in runs) for level in levels))


def _marked(run: Run, syntax: Syntax, level: int) -> str:
    """At level 1 only what would end a table's cell is escaped, and at 2 all that may be markup."""
    text, is_code = run.text, any(tag == "code" for tag, _ in run.marks)
    if level == 2 and syntax == "html":
        text = html.escape(text, quote=False)
    elif level == 2 and syntax in _SPECIAL and not is_code:
        text = _SPECIAL[syntax].sub(r"\\\g<0>", text)
    elif level and syntax == "markdown":
        text = text.replace("|", "\\|")
    elif level and syntax == "csv":
        text = text.replace('"', '""')
    for tag, href in run.marks if syntax in ("markdown", "rst", "html") else ():
        text = _wrapped(text, tag, href, syntax)
    return text


def _wrapped(text: str, tag: str, href: str, syntax: Syntax) -> str:
    if syntax == "html" and tag in ("a", "code", "kbd", *_EMPHASIS):
        return f'<a href="{html.escape(href)}">{text}</a>' if tag == "a" else f"<{tag}>{text}</{tag}>"
    if tag == "a":
        return f"`{text} <{href}>`__" if syntax == "rst" else f"[{text}]({href})"
    if tag == "code":
        return f"``{text}``" if syntax == "rst" else f"`` {text} ``" if "`" in text else f"`{text}`"
    if tag in _EMPHASIS:
        return _EMPHASIS[tag] + text + _EMPHASIS[tag]
    raise UncertainError


def in_shape(sheet: Sheet, splices: Sequence[Splice], kind: str) -> list[Splice]:
    """With what keeps a row's columns where they were, and a title's underline as long as the title."""
    by_line = defaultdict(list)
    for splice in splices:
        by_line[sheet.lines(splice.start, splice.end)].append(splice)
    more: list[Splice] = []
    for line, some in by_line.items() if sheet.syntax in ("markdown", "rst") else ():
        if kind == "heading":
            more += _adornments(sheet, line, sum(_growth(sheet, each) for each in some))
        elif kind == "row":
            more += _padding(sheet, line, some)
    return [*splices, *more]


def _adornments(sheet: Sheet, line: tuple[int, int], growth: int) -> list[Splice]:
    text, (start, end) = sheet.text, line
    below, above = sheet.lines(end + 1, end + 1), sheet.lines(max(0, start - 1), max(0, start - 1))
    underline, title = text[slice(*below)], _width(text[start:end])
    if not _ADORNMENT.fullmatch(underline) or len(underline) < title or text.startswith("#", start):
        return []
    length = title + growth if len(underline) == title else max(len(underline), title + growth)
    lines = [below, above] if start and text[slice(*above)] == underline else [below]
    return [Splice(*each, underline[0] * length) for each in lines]


def _padding(sheet: Sheet, line: tuple[int, int], splices: Sequence[Splice]) -> list[Splice]:
    text, (start, end) = sheet.text, line
    has_bars = text[start:end].lstrip().startswith("|")
    if has_bars and sheet.syntax == "markdown":
        near = (sheet.lines(at, at) for at in (start - 1, end + 1) if at >= 0)
        if not any(_bars(text[slice(*each)]) == _bars(text[start:end]) for each in near):
            return []  # its author doesn't line the columns up
    elif not has_bars and not (sheet.syntax == "rst" and _SIMPLE_TABLE.search(text, 0, start)):
        return []
    growths: dict[tuple[int, int], int] = defaultdict(int)
    for splice in splices:
        if gap := (_PADDING if has_bars else _COLUMN_GAP).search(text, splice.end, end):
            growths[gap.span()] += _growth(sheet, splice)
    return [Splice(a, b, " " * max(1, b - a - growth)) for (a, b), growth in growths.items()]


def _bars(line: str) -> list[int]:
    return [_width(line[: bar.start()]) for bar in re.finditer(r"(?<!\\)\|", line)]


def _growth(sheet: Sheet, splice: Splice) -> int:
    return _width(splice.new) - _width(sheet.text[splice.start : splice.end])


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else not unicodedata.combining(each) for each in text)


def quoted_cells(sheet: Sheet, splices: Sequence[Splice]) -> list[Splice]:
    """For a CSV file: with quotes around the cell that the splices are in."""
    first, last = min(splices).start, max(splices).end
    start, end = sheet.lines(first, last)
    separator = max(",;\t", key=sheet.text[start:end].count)
    start = max(start, sheet.text.rfind(separator, start, first) + 1)
    end = found if (found := sheet.text.find(separator, last, end)) >= 0 else end
    cell = spliced(sheet.text[start:end], ((a - start, b - start, new) for a, b, new in splices))
    return [Splice(start, end, '"' + cell.replace('"', '""') + '"')]
