"""A text reduced to its letters and digits, which rendering leaves alone."""

from bisect import bisect_left, bisect_right
from functools import cached_property

from ikkan.readers.rendered.masking import BOUNDARY
from ikkan.text.lazy import lazy_pattern

_NOT_LETTERS = lazy_pattern(r"[\W_]+")
_ASCII_NOT_LETTERS = bytes(byte for byte in range(128) if not chr(byte).isalnum())
_WORD = lazy_pattern(r"[^\W_]+")
_SEGMENT = lazy_pattern(f"[^\n|{BOUNDARY}]+")
_PREFIX = 24


def letters(text: str) -> str:
    if text.isascii():
        return text.encode().translate(None, _ASCII_NOT_LETTERS).decode().lower()
    # İ is the one letter whose lower case is longer.
    return _NOT_LETTERS.sub("", text).replace("İ", "i").lower().replace("ς", "σ")


class Letters:
    """A source's letters, in segments: the lines and cells at which a block can start and end."""

    def __init__(self, source: str) -> None:
        self._source = source
        parts: list[str] = []
        self._starts: list[int] = []
        self._spans: list[tuple[int, int]] = []
        length = 0
        for segment in _SEGMENT.finditer(source):
            if part := letters(segment[0]):
                parts.append(part)
                self._starts.append(length)
                self._spans.append(segment.span())
                length += len(part)
        self.text = "".join(parts)
        self._edges = {*self._starts, length}
        self._whole: dict[str, list[int]] = {}
        self._offsets: dict[int, list[int]] = {}

    @cached_property
    def _by_prefix(self) -> list[tuple[str, int]]:
        return sorted((self.text[start : start + _PREFIX], start) for start in self._starts)

    def whole(self, text: str) -> list[int]:
        """Each index at which `text` fills one or more segments exactly."""
        if text not in self._whole:
            prefix = text[:_PREFIX]
            first = bisect_left(self._by_prefix, (prefix,))
            last = bisect_left(self._by_prefix, (prefix + "\U0010ffff",), first)
            self._whole[text] = sorted(
                start
                for _, start in self._by_prefix[first:last]
                if start + len(text) in self._edges and self.text.startswith(text, start)
            )
        return self._whole[text]

    def offset(self, index: int) -> int:
        """Where a letter stands in the source."""
        segment = bisect_right(self._starts, index) - 1
        if segment not in self._offsets:
            words = _WORD.finditer(self._source, *self._spans[segment])
            self._offsets[segment] = [offset for word in words for offset in range(*word.span())]
        return self._offsets[segment][index - self._starts[segment]]

    def extent(self, start: int, end: int) -> tuple[int, int]:
        """The stretch of source that the segments of these letters cover."""
        first, last = bisect_right(self._starts, start) - 1, bisect_right(self._starts, end - 1) - 1
        return self._spans[first][0], self._spans[last][1]

    def segments(self, start: int, end: int) -> tuple[int, int]:
        """A range of letters, widened to whole segments."""
        return self._edge(bisect_right(self._starts, start) - 1), self._edge(bisect_left(self._starts, end))

    def between(self, start: int, end: int) -> tuple[int, int]:
        """The range of letters of the segments that lie wholly in a stretch of source."""
        first = bisect_left(self._spans, start, key=lambda span: span[0])
        last = bisect_right(self._spans, end, key=lambda span: span[1])
        return self._edge(first), self._edge(max(first, last))

    def _edge(self, segment: int) -> int:
        return self._starts[segment] if segment < len(self._starts) else len(self.text)
