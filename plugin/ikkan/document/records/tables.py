"""A table's records: one a row or, if it is transposed, one a column."""

from collections.abc import Sequence
from itertools import groupby, zip_longest
from typing import TypeVar

from ikkan.document.elements import Element
from ikkan.document.flow import Flow
from ikkan.document.records.model import Field, Record
from ikkan.document.tables import Grid
from ikkan.text.attributes import DEFAULT, DESCRIPTION, EXAMPLE, GROUP, NAME, attribute, is_naming, is_usual
from ikkan.text.values import is_literal

Line = Sequence[Element | None]
"""The cells of one record: a row, or a column."""

Member = TypeVar("Member")

_LONGEST_NAME = 200
_SERIAL = (NAME, "#", "no", "no.", "id", "number", "step", "year", "番号")
"""Numbers in a first column name their records, as exit codes do, unless they only count or date them."""
_PROFILE = (("項目", "内容"), ("項目", "詳細"), ("item", "details"), ("", "details"))
"""The headers of a table of one thing's attributes."""
_NEVER_NAMING = (DESCRIPTION, DEFAULT, EXAMPLE, "notes")


def read_table(flow: Flow, grid: Grid) -> tuple[list[Record], list[Field]]:
    """Its records or, if it only lists one thing's attributes, those fields."""
    head = [row for row in grid.head if not grid.is_banner(row)]
    body = set(grid.body)
    rows = [row for row in grid.cells if row in body or (row not in grid.head and grid.is_banner(row))]
    lines: list[Line] = [grid.cells[row] for row in rows if grid.cells[row]]
    if not lines or max(map(len, lines)) < 2:
        return [], []
    headers: list[Line] = [grid.cells[row] for row in head]
    if _is_transposed(flow, headers, [line for line in lines if line[0] is not line[-1]]):
        return _by_column(flow, headers, [line for line in lines if line[0] is not line[-1]])
    if not headers and len(lines) > 1 and _looks_like_header(flow, lines[0]):
        headers, lines = lines[:1], lines[1:]
    labels = _labels(flow, headers, max(map(len, lines)))
    if not headers and 2 * sum(" " in _text(flow, line[-1]) for line in lines) > len(lines):
        labels[-1] = DESCRIPTION
    return _grouped(flow, labels, lines), []


def naming_column(flow: Flow, grid: Grid) -> int:
    """The one whose cells say what each row is about."""
    lines = [grid.cells[row] for row in grid.body]
    labels = _labels(flow, [grid.cells[row] for row in grid.head], max(map(len, lines), default=1) or 1)
    return _naming_column(flow, labels, [line for line in lines if line])


def _text(flow: Flow, cell: Element | None) -> str:
    return "" if cell is None else flow.typed(cell)


def _is_transposed(flow: Flow, headers: list[Line], lines: list[Line]) -> bool:
    firsts = [line[0] for line in lines if line[0] is not None]
    if not headers and firsts and all(cell.tag == "th" for cell in firsts):
        return len(set(firsts)) == len(firsts)
    # Markdown can't mark a row's header, so the words must tell: attributes down the side, and none along the top.
    is_profile = len(headers) == 1 and tuple(_text(flow, cell).casefold() for cell in headers[0]) in _PROFILE
    if not is_profile and any(is_usual(_text(flow, cell)) for header in headers for cell in header[1:]):
        return False
    plain = [flow.typed(cell) for cell in firsts if cell.find(".//code") is None]
    return 2 * sum(is_usual(text) or text.endswith((":", "：")) for text in plain) > len(firsts)


def _looks_like_header(flow: Flow, line: Line) -> bool:
    cells = [cell for cell in line if cell is not None]
    if all(not (cell.text or "").strip() and len(cell) == 1 and cell[0].tag in ("b", "strong") for cell in cells):
        return True
    return 2 * sum(is_usual(text) or is_naming(text) for text in map(flow.typed, cells)) >= len(cells)


def _by_column(flow: Flow, headers: list[Line], lines: list[Line]) -> tuple[list[Record], list[Field]]:
    labels = [_text(flow, line[0]).rstrip(":： ") for line in lines]
    if max(map(len, lines)) == 2:
        return [], _fields(flow, labels, [line[1] for line in lines])
    if headers:
        labels, lines = [NAME, *labels], [headers[-1], *lines]
    columns = list(zip_longest(*lines))[1:]
    return _records(flow, labels, columns, _naming_column(flow, labels, columns)), []


def _labels(flow: Flow, headers: list[Line], width: int) -> list[str]:
    """Stacked headers are joined. A column with none goes by its number."""
    stacks = list(zip_longest(*headers))
    labels: list[str] = []
    for index in range(width):
        texts = dict.fromkeys(_text(flow, cell) for cell in stacks[index]) if index < len(stacks) else {}
        label = " / ".join(filter(None, texts)) or (str(index + 1) if index else NAME)
        labels.append(f"{label} {index + 1}" if label in labels else label)
    return labels


def _grouped(flow: Flow, labels: list[str], lines: list[Line]) -> list[Record]:
    """A cell across the whole table holds the rows below it."""
    groups: list[tuple[Element | None, list[Line]]] = [(None, [])]
    for line in lines:
        if len(line) > 1 and line[0] is line[-1]:
            groups.append((line[0], []))
        else:
            groups[-1][1].append(line)
    naming = _naming_column(flow, labels, [line for _, members in groups for line in members])
    records: list[Record] = []
    for banner, members in groups:
        held, title = _records(flow, labels, members, naming), _fields(flow, [GROUP], [banner])
        records += [Record(tuple(title), tuple(held))] if title and held else held
    return records


def _records(flow: Flow, labels: list[str], lines: Sequence[Line], naming: int) -> list[Record]:
    """A cell that spans several records, and stands before their names, holds them."""
    if naming > 0 and len({line[0] for line in lines}) < len(lines):
        records: list[Record] = []
        for cell, members in groupby(lines, lambda line: line[0]):
            held = _records(flow, labels[1:], [line[1:] for line in members if len(line) > 1], naming - 1)
            title = _fields(flow, labels[:1], [cell])
            records += [Record(tuple(title), tuple(held))] if title else held
        return records
    named = [line for line in lines if naming < len(line) and _text(flow, line[naming])]
    return [Record(tuple(_fields(flow, _led_by(labels, naming), _led_by(line, naming)))) for line in named]


def _led_by(members: Sequence[Member], index: int) -> list[Member]:
    return [members[index], *members[:index], *members[index + 1 :]]


def _fields(flow: Flow, labels: Sequence[str], cells: Line) -> list[Field]:
    pairs = zip(labels, cells, strict=False)
    found = (Field.at(flow, label, *flow.span(cell)) for label, cell in pairs if cell is not None)
    return [field for field in found if field.value]


def _naming_column(flow: Flow, labels: list[str], lines: Sequence[Line]) -> int:
    """Of the columns whose values tell the records apart, the one whose header says so, or else the first."""
    if is_naming(labels[0]) and len({line[0] for line in lines}) == len(lines):
        return 0
    telling = []
    for index in range(min(len(labels), 4)):
        texts = [text for line in lines if index < len(line) and (text := _text(flow, line[index]))]
        is_code = index == 0 and attribute(labels[0]) not in _SERIAL
        worded = [text for text in texts if len(text) < _LONGEST_NAME and (is_code or not is_literal(text))]
        if len(set(worded)) > 0.6 * len(lines) and attribute(labels[index]) not in _NEVER_NAMING:
            telling.append(index)
    ranked = sorted(telling, key=lambda index: (not is_naming(labels[index]), attribute(labels[index]) != "title"))
    return ranked[0] if ranked else 0
