"""Building a page's tree from its source, so that every element and every character knows where it was written."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

from lxml import etree

from ikkan.document.elements import Element
from ikkan.document.flow import BLOCKS, BOXES, Flow
from ikkan.document.source import Piece, Source
from ikkan.errors import UnreadableError
from ikkan.findings import Location
from ikkan.text.fold import CLOSE, OPEN
from ikkan.text.lazy import lazy_pattern

MAX_DEPTH = 500
NOT_IN_XML = lazy_pattern("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufdd0\ufdd1\ufffe\uffff]")

_SHOWN = lazy_pattern(f"[^\\s{OPEN}{CLOSE}]")
_FOLLOWED_BY_A_MARK = BLOCKS | BOXES | {"br"}

Origin = Callable[[int, int], Piece]
"""Turns a parser's offsets into a stretch of a file. It is called only when someone asks for a place."""
Written = tuple[Origin, int, int]
Run = tuple[Element, str, Origin, int, int]


class Tree:
    """Takes elements and text in document order, each with its offsets in `origin`.

    The offsets start out as those of the source's text. Set `origin` to give others, such as an included file's.
    After `finish`, elements may be moved or dropped, as long as each keeps its own text.
    """

    def __init__(self, source: Source) -> None:
        self.origin: Origin = partial(Piece, source)
        self.extents: dict[Element, Written] = {}
        """Each element with its markup."""
        self.targets: dict[Element, Callable[[], Piece]] = {}
        """Where each link's or image's address is written."""
        self.runs: list[Run] = []
        self.comments: list[tuple[Written, int, int]] = []
        """Each with the number of elements, and of runs of text, that came before it."""
        self.includes: list[tuple[Written, Piece]] = []
        """Each directive, with what it put in."""
        self.lacking: list[tuple[Written, str]] = []
        """Each include that gave nothing, and why."""
        self.has_authored_markup = False
        """Whether an author chose some tag or class, which may then be noise."""
        self.opened: list[Element] = []
        """Outermost first."""
        self._builder: Any = etree.TreeBuilder()  # its stubs say that it returns no elements
        self._builder.start("html", {})
        self.body = self.open("body", 0, len(source.text))

    def open(self, tag: str, start: int, end: int, attributes: dict[str, str] | None = None) -> Element:
        if len(self.opened) > MAX_DEPTH:
            place = self.origin(start, start).location()
            reason = f"its lists, quotes or tags nest over {MAX_DEPTH} deep"
            raise UnreadableError(place.file, reason, "close what is left open, or exclude the file", place.line)
        if attributes and not "".join(attributes.values()).isprintable():
            attributes = {name: NOT_IN_XML.sub(" ", value) for name, value in attributes.items()}
        element: Element = self._builder.start(tag, attributes or {})
        self.opened.append(element)
        self.extents[element] = self.origin, start, end
        return element

    def close(self) -> Element:
        """Close the innermost open element."""
        element = self.opened.pop()
        self._builder.end(element.tag)
        return element

    def close_to(self, depth: int) -> None:
        """Leave this many open."""
        opened = self.opened
        while len(opened) > depth:
            self._builder.end(opened.pop().tag)

    def text(self, text: str, start: int, end: int) -> None:
        """What is written there may hold more than `text`, such as indentation, escapes or a code span's ticks."""
        if not text.isprintable() and not text.replace("\n", "").isprintable():
            text = NOT_IN_XML.sub(" ", text)
        self._builder.data(text)
        self.runs.append((self.opened[-1], text, self.origin, start, end))

    def comment(self, start: int, end: int) -> None:
        self.comments.append(((self.origin, start, end), len(self.extents), len(self.runs)))

    def finish(self) -> None:
        self.close_to(0)
        self._builder.end("html")
        self._builder.close()

    def extent(self, element: Element) -> Piece:
        origin, start, end = self.extents[element]
        return origin(start, end)


class TreeMap:
    """From a span of a finished tree's text to its source. Only the elements that are asked about are worked out."""

    def __init__(self, tree: Tree, flow: Flow) -> None:
        self._tree, self._flow = tree, flow
        self._anchors: dict[Element, tuple[list[int], list[tuple[Run, int]]]] = {}
        self._aligned: dict[Run, tuple[Piece, list[int] | None]] = {}

    def locate(self, start: int, end: int, hint: str) -> Location:
        """From the first character that shows to the last."""
        text = self._flow.text
        shown = _SHOWN.search(text, start, end)
        if shown is None:
            return self._without_text(self._flow.element_at(start)).location()
        end = min(end, len(text))
        while not _SHOWN.match(text, end - 1):
            end -= 1
        first, last = self._character(shown.start()), self._character(end - 1)
        # A span may end in an included file, or in a footnote that was written above it.
        return first.source.location(first.start, max(first.end, last.end if last.source is first.source else 0))

    def _without_text(self, element: Element) -> Piece:
        if element in self._tree.targets:
            return self._tree.targets[element]()
        return self._tree.extent(
            next(each for each in (element, *element.iterancestors()) if each in self._tree.extents)
        )

    def _character(self, position: int) -> Piece:
        element = self._flow.element_at(position)
        if element not in self._anchors:
            self._anchors[element] = self._anchored(element)
        positions, runs = self._anchors[element]
        found = bisect_right(positions, position) - 1
        run, skipped = runs[found]
        if run not in self._aligned:
            written = run[2](run[3], run[4])
            self._aligned[run] = written, aligned(run[1], written)
        written, offsets = self._aligned[run]
        if offsets is None:
            return written
        offset = offsets[skipped + position - positions[found]]
        return Piece(written.source, offset, offset + 1)

    @cached_property
    def _runs(self) -> dict[Element, list[Run]]:
        runs = defaultdict(list)
        for run in self._tree.runs:
            runs[run[0]].append(run)
        return runs

    def _anchored(self, element: Element) -> tuple[list[int], list[tuple[Run, int]]]:
        """Where each stretch of the element's own text starts, with its run and how much of that came before."""
        span = self._flow.span
        stretches = [(span(element)[0], len(element.text or ""))]
        stretches += [
            (span(child)[1] + 1 + (child.tag in _FOLLOWED_BY_A_MARK), len(child.tail))
            for child in element
            if child.tail
        ]
        positions, anchors = [], []
        runs, index, used = self._runs[element], 0, 0
        for position, length in stretches:
            while length:
                positions.append(position)
                anchors.append((runs[index], used))
                taken = min(length, len(runs[index][1]) - used)
                position, length, used = position + taken, length - taken, used + taken
                if used == len(runs[index][1]):
                    index, used = index + 1, 0
        return positions, anchors


def aligned(text: str, written: Piece) -> list[int] | None:
    """The offset of each character of a text in what was written for it. None if that stands for it as a whole."""
    source, start, end = written.source.text, written.start, written.end
    if len(text) == end - start:
        return list(range(start, end))
    if len(text) <= 2 and source.startswith("&", start) and source.endswith(";", start, end):
        return None
    if (found := source.find(text, start, end)) >= 0:
        return list(range(found, found + len(text)))
    offsets = []
    for character in text:
        if character.isspace():
            offsets.append(start)
        elif (found := source.find(character, start, end)) >= 0:
            offsets.append(found)
            start = found + 1
        else:
            return None
    return offsets
