"""Text that remembers where it came from, through folding, replacing and cutting."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator

from ikkan.text.fold import fold, folding

Span = tuple[int, int]
Change = tuple[int, int, int]
"""The start and end of what was replaced, and the length of its replacement."""


class _Rewrite:
    """Maps a span of a rewritten text back to the text before."""

    def __init__(self, changes: Iterable[Change]) -> None:
        self._before: list[Span] = []
        self._starts: list[int] = []
        self._ends: list[int] = []
        shift = 0
        for start, end, length in changes:
            self._before.append((start, end))
            self._starts.append(start + shift)
            self._ends.append(start + shift + length)
            shift += length - (end - start)

    def back(self, start: int, end: int) -> Span:
        # Text deleted just before or after the span is no part of it.
        if (index := bisect_right(self._starts, start) - 1) >= 0:
            past = start - self._ends[index]
            start = self._before[index][0] if past < 0 else self._before[index][1] + past
        if (index := bisect_left(self._starts, end) - 1) >= 0:
            end = self._before[index][1] + max(0, end - self._ends[index])
        return start, max(start, end)


class Traced:
    """Text made from a stretch of a page's text.

    Few items ever need their position, so it is worked out only when `span` is called.
    """

    __slots__ = ("_changes", "_parent", "_rewrites", "_shift", "text")

    def __init__(self, text: str, shift: int = 0, parent: "Traced | None" = None) -> None:
        self.text = text
        self._shift = shift
        self._parent = parent
        self._changes: Callable[[str], Iterable[Iterable[Change]]] | None = None
        self._rewrites: list[_Rewrite] = []

    def cut(self, start: int, end: int) -> "Traced":
        return self if start == 0 and end == len(self.text) else Traced(self.text[start:end], start, self)

    def stripped(self) -> "Traced":
        start = len(self.text) - len(self.text.lstrip())
        return self.cut(start, max(start, len(self.text.rstrip())))

    def rewritten(self, text: str, changes: Callable[[str], Iterable[Iterable[Change]]]) -> "Traced":
        """`text`, which rounds of changes made of this text. `changes` lists them, given this text."""
        if text == self.text:
            return self
        result = Traced(text, 0, self)
        result._changes = changes
        return result

    def spliced(self, replacements: Iterable[tuple[int, int, str]]) -> "Traced":
        """With each of the ordered, disjoint spans replaced."""
        listed = list(replacements)
        return self.rewritten(_spliced(self.text, listed), lambda _: [[(a, b, len(new)) for a, b, new in listed]])

    def folded(self) -> "Traced":
        return self.rewritten(fold(self.text), _folding_changes)

    def span(self, start: int = 0, end: int | None = None, within: "Traced | None" = None) -> Span:
        """Where this text, or a part of it, stands in the page's text, or `within` one that it was made from."""
        end = len(self.text) if end is None else end
        if self is within:
            return start, end
        if self._changes is not None and self._parent is not None:
            self._rewrites = [_Rewrite(changes) for changes in self._changes(self._parent.text)]
            self._changes = None
        for rewrite in reversed(self._rewrites):
            start, end = rewrite.back(start, end)
        start, end = start + self._shift, end + self._shift
        return (start, end) if self._parent is None else self._parent.span(start, end, within)


def _folding_changes(text: str) -> Iterator[list[Change]]:
    for pattern, replace in folding():
        if replacements := [(*old.span(), new) for old in pattern.finditer(text) if (new := replace(old)) != old[0]]:
            yield [(start, end, len(new)) for start, end, new in replacements]
            text = _spliced(text, replacements)


def _spliced(text: str, replacements: list[tuple[int, int, str]]) -> str:
    parts: list[str] = []
    last = 0
    for start, end, replacement in replacements:
        parts += (text[last:start], replacement)
        last = end
    return "".join(parts) + text[last:]
