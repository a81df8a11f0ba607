"""CSV as spreadsheets save it. The csv module would do, but it gives no positions."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ikkan.document.source import Source
from ikkan.errors import UnreadableError
from ikkan.text.fold import fold
from ikkan.text.names import named_any

_SEPARATOR_LINE = re.compile(r"sep=(.)\n", re.IGNORECASE)
_SAMPLE = 65_536


class Cell(NamedTuple):
    text: str
    offset: int


Row = list[Cell]


def read_rows(source: Source, columns: Sequence[str] = ()) -> tuple[list[Cell], list[Row]]:
    """The cells of any title above the header, and the rows from the header on, without the empty ones.

    The header is the row that has one of these `columns`. If none has, it is told by its shape.
    """
    declared = _SEPARATOR_LINE.match(source.text)
    start = declared.end() if declared else 0
    separators = [declared[1]] if declared else _separators(source)
    samples = {each: _split(source.text[:_SAMPLE], each, start)[0] for each in separators if columns}
    named = ((each, index) for each, rows in samples.items() for index in _rows_naming(columns, rows))
    separator, header = next(named, (separators[0], None))
    rows, bad_quote = _split(source.text, separator, start)
    if bad_quote is not None:
        line = source.location(bad_quote, bad_quote).line
        remedy = 'close the quote, and write "" for a quote within a cell'
        raise UnreadableError(source.file, "a quoted cell is not closed", remedy, line)
    header = _first_full_row(rows, 1 / 2) if header is None else header
    rows, title = rows[header:], [cell for row in rows[:header] for cell in row if cell.text.strip()]
    for row in rows:
        if extra := [cell for cell in row[len(rows[0]) :] if cell.text.strip()]:
            line = source.location(extra[0].offset, extra[0].offset).line
            remedy = f"put quotes around a cell that holds {separator!r}"
            raise UnreadableError(source.file, "this row has more cells than the header", remedy, line)
    return title, rows


def _first_full_row(rows: list[Row], share: float) -> int:
    """The first that fills more than this share of what most rows do, and is no comment. `#` may head a column."""
    filled = [0 if re.match(r"#\s*\S", row[0].text) else sum(1 for cell in row if cell.text.strip()) for row in rows]
    counts = Counter(filter(None, filled))
    usual = max(counts, key=lambda count: (counts[count] * (count > 1), count), default=0)
    return next((index for index, count in enumerate(filled) if count > usual * share), 0)


def _rows_naming(columns: Sequence[str], rows: list[Row]) -> list[int]:
    """Only near the top. Further down the name is a value, and the rows above it would go unchecked."""
    top = rows[: _first_full_row(rows, 0.99) + 2]
    return named_any(columns, [(fold(cell.text), index) for index, row in enumerate(top) for cell in row])


def _separators(source: Source) -> list[str]:
    """First the one that cuts most rows into the same number of cells."""

    def regularity(separator: str) -> tuple[int, bool, int]:
        rows, _ = _split(source.text[:_SAMPLE], separator, 0)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        count, width = max(((count, width) for width, count in widths.items()), default=(0, 0))
        # Commas in the cells of a one-column file don't make columns: the header would have one too.
        if count * 2 < len(rows) and separator != ",":
            return 0, False, 0
        return count, separator != "|", width  # bars stand within cells far more often than between them

    if source.file.lower().endswith(".tsv") and "\t" in source.text:
        return ["\t"]
    return sorted(",\t;|", key=regularity, reverse=True)


def _split(text: str, separator: str, position: int) -> tuple[list[Row], int | None]:
    """The rows that hold anything, up to the offset of the first unclosed quote."""
    end = re.escape(separator)
    # Quotes that would swallow rows are text: two ditto marks or, as most TSV quotes nothing, any around a whole row.
    swallows = r'(?=[^"]*\t)(?=[^"]*\n)' if separator == "\t" else rf'(?=[{end}\n])(?=[^"]*\n)[^"]*[{end}\n]"(?!")'
    closed = "" if separator == "\t" else rf'(?! *"[^"{end}\n][^"]*\Z)'
    cell = re.compile(rf' *+"(?!{swallows})((?:[^"]|"")*+)" *({end}|\n|\Z)|{closed}([^{end}\n]*)({end}|\n|\Z)')
    rows: list[Row] = [[]]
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
