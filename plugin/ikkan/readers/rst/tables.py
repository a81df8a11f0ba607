"""The directives that make tables."""

import re
from collections.abc import Iterator, Sequence

from docutils import nodes

from ikkan.readers.rst.calls import Call
from ikkan.readers.rst.lines import Lines, Text
from ikkan.readers.rst.nodes import Html
from ikkan.readers.rst.parser import unreadable

_DELIMITERS = {"": ",", "tab": " {2,}", "space": " "}


def titled_table(call: Call) -> Html:
    made = call.parsed(Html(""))
    if table := made.next_node(nodes.table):
        table.insert(0, call.label("caption", call.head.text()))
    return made


def list_table(call: Call) -> Html:
    rows = []
    for item in (item for bullets in _lists(call, call.parsed(Html(""))) for item in bullets.children):
        cells = (cell for bullets in _lists(call, item) for cell in bullets.children)
        rows.append([nodes.entry("", *cell.children) for cell in cells])
    return _table(call, [], rows)


def _lists(call: Call, holder: nodes.Node) -> list[nodes.Node]:
    shown = [each for each in holder.children if not isinstance(each, nodes.Invisible | nodes.system_message)]
    if not all(isinstance(each, nodes.bullet_list) for each in shown):
        raise unreadable(call.head, f"its {call.name} is not a list of rows that are each a list of cells")
    return shown


def csv_table(call: Call, data: Lines) -> Html:
    header = call.value("header")
    head = list(_csv_rows(call, header)) if header else []
    return _table(call, head, list(_csv_rows(call, data.text())) if any(data.data) else [])


def _csv_rows(call: Call, text: Text) -> Iterator[list[nodes.entry]]:
    """The `csv` module doesn't tell where a cell stands."""
    quote = re.escape(call.option("quote") or '"')
    delimiter = _DELIMITERS.get(call.option("delim")) or re.escape(call.option("delim"))
    quoted = f"{quote}(?P<quoted>(?:[^{quote}]|{quote}{quote})*+){quote} *?"
    row: list[nodes.entry] = []
    for cell in re.finditer(rf" *(?:{quoted}|(?P<bare>.*?))(?:{delimiter}|(?P<last>\n|\Z))", text.string):
        if row or cell[0].strip():
            span = cell.span("bare" if cell["quoted"] is None else "quoted")
            # A doubled quote keeps its length, as a NUL is never shown.
            stretches = [(re.sub(f"{quote}(?={quote})(.)", "\0\\1", part), at) for part, at in text.stretches(*span)]
            lines = Lines.of(text.file, [(part.removesuffix("\n"), at) for part, at in stretches])
            row.append(nodes.entry("", *call.parser.parse(lines, Html("")).children))
        if row and cell["last"] is not None:
            yield row
            row = []


def _table(call: Call, head: Sequence[list[nodes.entry]], rows: Sequence[list[nodes.entry]]) -> Html:
    count = int(call.option("header-rows")) if call.option("header-rows").isdecimal() else 0
    parts = ((nodes.thead, [*head, *rows[:count]]), (nodes.tbody, rows[count:]))
    groups = (kind("", *(nodes.row("", *cells) for cells in group)) for kind, group in parts if group)
    return Html("table", call.label("caption", call.head.text()), *groups)
