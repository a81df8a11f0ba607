"""The part of another file that `include` or `literalinclude` asks for."""

import ast
import re

from ikkan.readers.rst.calls import Call
from ikkan.readers.rst.lines import File, Lines
from ikkan.readers.rst.parser import unreadable

_Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
_RANGE = re.compile(r"(\d*)\s*(-?)\s*(\d*)")


def included_text(call: Call, file: File) -> Lines:
    """docutils counts lines from 0, and cuts at the very words that it is given."""
    try:
        first, last = (int(value) if value else None for value in map(call.option, ("start-line", "end-line")))
    except ValueError:
        raise unreadable(call.head, "its `start-line` or `end-line` is not a number") from None
    lines = file.lines().cut(first or 0, last)
    if not lines:
        return lines
    start, end = lines.items[0][1] - len(lines.data[0]), lines.items[-1][1]
    for option in filter(call.option, ("start-after", "end-before")):
        if (found := file.text.find(call.option(option), start, end)) < 0:
            raise _not_found(call, option)
        start, end = (found + len(call.option(option)), end) if option == "start-after" else (start, found)
    return file.lines(start, end)


def included_code(call: Call, file: File) -> Lines:
    """Sphinx counts lines from 1, and cuts at the line that has the words."""
    lines = file.lines()
    if call.option("pyobject"):
        lines = lines.cut(*_definition(call, file))
    for option in filter(call.option, ("start-at", "start-after", "end-at", "end-before")):
        skipped = option == "end-before"
        found = (at for at, line in enumerate(lines.data) if call.option(option) in line and at >= skipped)
        if (at := next(found, None)) is None:
            raise _not_found(call, option)
        at += option in ("start-after", "end-at")
        lines = lines.cut(at) if option.startswith("start") else lines.cut(0, at)
    if not call.option("lines"):
        return lines
    chosen = lines.cut(0, 0)
    for part in call.option("lines").split(","):
        if not (numbers := _RANGE.fullmatch(part.strip())):
            raise unreadable(call.head, "its `lines` are not numbers and ranges")
        first, dash, last = numbers.groups()
        chosen = chosen + lines.cut(max(0, int(first or 1) - 1), int(last or (len(lines) if dash else first or 0)))
    return chosen


def _definition(call: Call, file: File) -> tuple[int, int | None]:
    """The lines of a function, class or method. Parsing runs nothing."""
    try:
        found: ast.AST = ast.parse(file.source.text)
    except (SyntaxError, ValueError):
        raise unreadable(call.head, f"{file.source.file} is not Python that this version can parse") from None
    for name in call.option("pyobject").split("."):
        definitions = (each for each in ast.walk(found) if isinstance(each, _Definition) and each is not found)
        if (definition := next((each for each in definitions if each.name == name), None)) is None:
            raise _not_found(call, "pyobject")
        found = definition
    assert isinstance(found, _Definition)
    return min(each.lineno for each in (found, *found.decorator_list)) - 1, found.end_lineno


def _not_found(call: Call, option: str) -> Exception:
    return unreadable(call.head, f"{call.argument} doesn't have its `{option}`, {call.option(option)}")
