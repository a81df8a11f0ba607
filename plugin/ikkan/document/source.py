"""Source text, and turning an offset in it into a file, line and column."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple, Protocol

from ikkan.findings import Excerpt, Location


class Source:
    """One file's text."""

    def __init__(self, file: str, text: str) -> None:
        self.file = file
        self.text = text

    @property
    def own_text(self) -> str:
        """Without what it includes."""
        return self.text

    @cached_property
    def line_starts(self) -> list[int]:
        return list(accumulate((len(line) + 1 for line in self.text.split("\n")[:-1]), initial=0))

    def whole(self) -> "Piece":
        return Piece(self, 0, len(self.text))

    def location(self, start: int, end: int, *, exact: bool = True) -> Location:
        excerpt = Excerpt.of(self.text, start, end)
        return Location(self.file, *self._point(start), exact, excerpt, None, *self._point(max(start, end)))

    def _point(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1


class Piece(NamedTuple):
    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    def trimmed(self) -> "Piece":
        """Without the white space around it."""
        text = self.text
        start = self.end - len(text.lstrip())
        return Piece(self.source, start, start + len(text.strip()))

    def location(self, page: str | None = None) -> Location:
        location = self.source.location(self.start, self.end)
        return location if page is None else replace(location, page=page)


class SplicedSource(Source):
    """A page's source with its includes put in place. Locations lead into the included files."""

    def __init__(self, file: str, pieces: Sequence[Piece]) -> None:
        super().__init__(file, "".join(f"{piece.source.text[piece.start : piece.end]}\n" for piece in pieces))
        self.pieces = pieces
        self._offsets = list(accumulate((piece.end - piece.start + 1 for piece in pieces), initial=0))[:-1]

    @property
    def own_text(self) -> str:
        return next((piece.source.text for piece in self.pieces if piece.source.file == self.file), "")

    def location(self, start: int, end: int, *, exact: bool = True) -> Location:
        if not self.pieces:
            return Location(self.file, exact=exact)
        index = bisect_right(self._offsets, start) - 1
        piece = self.pieces[index]
        shift = piece.start - self._offsets[index]
        return piece.source.location(min(start + shift, piece.end), min(end + shift, piece.end), exact=exact)


class SourceMap(Protocol):
    def locate(self, start: int, end: int, hint: str) -> Location:
        """Where a span of the page's text was written. `hint` is text to look for if the span shows none."""


class VerbatimMap:
    """For text that a page shows as it stands in the file. Each anchor pairs a position with its offset there."""

    def __init__(self, source: Source, anchors: Sequence[tuple[int, int]]) -> None:
        self._source = source
        self._anchors = anchors

    def locate(self, start: int, end: int, hint: str) -> Location:
        if not self._anchors:
            return Location(self._source.file)
        position, offset = self._anchors[max(0, bisect_right(self._anchors, start, key=lambda pair: pair[0]) - 1)]
        offset = min(offset + max(0, start - position), len(self._source.text))
        return self._source.location(offset, offset + end - start)
