"""Lines that know where they were written, however docutils cuts them. docutils itself counts no columns."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any, NamedTuple, Self, cast

from docutils.statemachine import StringList

from ikkan.document.source import Piece, Source
from ikkan.text.traced import Traced

_PADDING = "\0"
"""docutils puts it after each wide character in a table."""


class File:
    """A source with its tabs expanded, as the parser wants it."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._expanded = Traced(source.text).spliced(_tab_stops(source.text))
        self.text = self._expanded.text.replace("\v", " ").replace("\f", " ")

    def lines(self, start: int = 0, end: int | None = None) -> "Lines":
        return Lines.of(self, [(self.text[start:end], start)])

    def piece(self, start: int, end: int) -> Piece:
        return Piece(self.source, *self._expanded.span(start, end))


Place = tuple[File, int, int]


def _tab_stops(text: str) -> Iterator[tuple[int, int, str]]:
    stop = 0
    for tab in re.finditer("\t", text):
        column = tab.start() - max(stop, text.rfind("\n", 0, tab.start()) + 1)
        stop = tab.end()
        yield tab.start(), stop, " " * (8 - column % 8)


class Lines(StringList):
    """Each item is a file and the position of the line's end there, which taking off an indent doesn't change."""

    data: list[str]
    items: list[Any]

    @classmethod
    def of(cls, file: File, stretches: list[tuple[str, int]]) -> Self:
        data, items = [], list[Any]()
        for text, position in stretches:
            for line in text.split("\n"):
                data.append(line.rstrip())
                items.append((file, position + len(data[-1])))
                position += len(line) + 1
        return cls(data, items=items)

    def cut(self, start: int, end: int | None = None) -> Self:
        return type(self)(self.data[start:end], items=self.items[start:end])

    def get_2D_block(self, top: int, left: int, bottom: int, right: int, strip_indent: bool = True) -> Self:
        """A table's cell, whose lines end before the table's do."""
        cell = cast(Self, super().get_2D_block(top, left, bottom, right, strip_indent))
        for number, (whole, line) in enumerate(zip(self.data[top:bottom], cell.data, strict=True)):
            file, end = cell.items[number]
            rest = whole[whole.find(line, left) + len(line) :] if line else ""
            cell.items[number] = file, end - len(rest.replace(_PADDING, ""))
        return cell

    def place(self) -> Place:
        last = max((index for index, line in enumerate(self.data) if line), default=0)
        return self.items[0][0], self.items[0][1] - len(self.data[0]), self.items[last][1]

    def text(self) -> "Text":
        """All of them, without the blank ones at either end."""
        return self.find("\n".join(self.data).strip("\n"), 0)

    def find(self, text: str, index: int) -> "Text":
        """Text that the parser took from these lines, a part of each, starting at an index or soon after."""
        starts, positions, start = [], [], 0
        for part in text.split("\n"):
            index = next((at for at in range(index, len(self.data)) if part in self.data[at]), index)
            if index < len(self.data):
                line = self.data[index]
                starts.append(start)
                positions.append(self.items[index][1] - len(line) + line.find(part))
            start += len(part) + 1
            index += 1
        return Text(text, self.items[min(index, len(self.items)) - 1][0], starts, positions)


class Text(NamedTuple):
    """Lines joined by newlines. Each has a start in `string`, and a position in the file."""

    string: str
    file: File
    starts: list[int]
    positions: list[int]

    def position(self, index: int) -> int:
        line = bisect_right(self.starts, index) - 1
        return self.positions[line] + index - self.starts[line]

    def stretches(self, start: int, end: int) -> Iterator[tuple[str, int]]:
        """Each line's part of a span, with its newline."""
        while start < end:
            stop = self.string.find("\n", start, end) + 1 or end
            yield self.string[start:stop], self.position(start)
            start = stop

    def cut(self, start: int, end: int) -> "Text":
        later = [each for each in self.starts if start < each <= end]
        starts = [0, *(each - start for each in later)]
        return Text(self.string[start:end], self.file, starts, [*map(self.position, (start, *later))])
