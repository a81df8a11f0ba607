"""CSV as spreadsheets save it. The csv module would do, but it gives no positions."""

import re
from collections import Counter
from typing import NamedTuple

from ikkan.document.source import Source
from ikkan.errors import UnreadableError

_SEPARATOR_LINE = re.compile(r"sep=(.)\n", re.IGNORECASE)
_SAMPLE = 65_536


class Cell(NamedTuple):
    text: str
    offset: int


def read_rows(source: Source) -> tuple[list[Cell], list[list[Cell]]]:
    """The cells of any title above the header, and the rows from the header on, without the empty ones."""
    declared = _SEPARATOR_LINE.match(source.text)
    separator = declared[1] if declared else _separator(source)
    rows, bad_quote = _split(source.text, separator, declared.end() if declared else 0)
    if bad_quote is not None:
        line = source.location(bad_quote, bad_quote).line
        remedy = 'close the quote, and write "" for a quote within a cell'
        raise UnreadableError(source.file, "a quoted cell is not closed", remedy, line)
    filled = [sum(1 for cell in row if cell.text.strip()) for row in rows]
    usual = max(Counter(filled).items(), key=lambda pair: (pair[1] * (pair[0] > 1), pair[0]), default=(0, 0))[0]
    header = next((index for index, count in enumerate(filled) if count > usual / 2), 0)
    rows, title = rows[header:], [cell for row in rows[:header] for cell in row if cell.text.strip()]
    for row in rows:
        if extra := [cell for cell in row[len(rows[0]) :] if cell.text.strip()]:
            line = source.location(extra[0].offset, extra[0].offset).line
            remedy = f"put quotes around a cell that holds {separator!r}"
            raise UnreadableError(source.file, "this row has more cells than the header", remedy, line)
    return title, rows


def _separator(source: Source) -> str:
    """The one that cuts most rows into the same number of cells."""

    def regularity(separator: str) -> tuple[int, int]:
        rows, _ = _split(source.text[:_SAMPLE], separator, 0)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        score = max(((count, width) for width, count in widths.items()), default=(0, 0))
        # Commas in the cells of a one-column file don't make columns: the header would have one too.
        return score if score[0] * 2 >= len(rows) or separator == "," else (0, 0)

    return "\t" if source.file.lower().endswith(".tsv") and "\t" in source.text else max(",\t;|", key=regularity)


def _split(text: str, separator: str, position: int) -> tuple[list[list[Cell]], int | None]:
    """The rows that hold anything, up to the offset of the first unclosed quote."""
    end = re.escape(separator)
    cell = re.compile(rf' *"((?:[^"]|"")*+)" *({end}|\n|\Z)|(?! *"[^"]*\Z)([^{end}\n]*)({end}|\n|\Z)')
    rows: list[list[Cell]] = [[]]
    bad_quote = None
    while position < len(text):
        if (found := cell.match(text, position)) is None:
            bad_quote = position
            break
        quoted = found[1] is not None
        rows[-1].append(Cell(found[1].replace('""', '"'), found.start(1)) if quoted else Cell(found[3], position))
        if (found[2] if quoted else found[4]) == "\n":
            rows.append([])
        position = found.end()
    if text.endswith(separator):
        rows[-1].append(Cell("", len(text)))
    return [row for row in rows if any(cell.text.strip() for cell in row)], bad_quote
