"""Source positions in HTML and XML. Parsers give those of tags, and not those of text."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher

from ikkan.document.elements import Element
from ikkan.document.flow import Flow
from ikkan.document.source import Source
from ikkan.findings import Location
from ikkan.readers.html.parsing import StartTag
from ikkan.text.fold import CLOSE, OPEN

_ATTRIBUTES = r"""(?:=\s*"[^"]*"|=\s*'[^']*'|[^>])*+>"""
_UNPARSED = r"<!--.*?-->|<(?P<raw>script|style)\b[^>]*(?<!/)>.*?</(?P=raw)\s*>"
_VISIBLE = re.compile(
    rf"(?si){_UNPARSED}|<!\[CDATA\[(?P<data>.*?)\]\]>|<[/!?]?[^\W\d]{_ATTRIBUTES}|(?P<entity>&#?\w+;?)|(?P<text>[^\s<&]+|[<&])"
)
_SHOWN = re.compile(f"[^\\s{OPEN}{CLOSE}]")
_LONGEST_DIFF = 20_000


def tag_offsets(elements: Sequence[Element], tags: Iterable[StartTag]) -> dict[Element, int]:
    """Both in document order. A tag whose name XML forbids has no element, and an entity's elements have no tags."""
    names = {element.tag for element in elements}
    known = [(name, offset) for name, offset in tags if name in names]
    if len(known) != len(elements):
        matcher = SequenceMatcher(None, [element.tag for element in elements], [name for name, _ in known])
        pairs = [(a + step, b + step) for a, b, size in matcher.get_matching_blocks() for step in range(size)]
        elements, known = [elements[a] for a, _ in pairs], [known[b] for _, b in pairs]
    # A browser opens an unclosed `b` anew in each paragraph, and only the first of those stands at its tag.
    first = {offset: element for element, (_, offset) in zip(elements[::-1], known[::-1], strict=True)}
    return {element: offset for offset, element in first.items() if offset is not None}


class MarkupMap:
    """Lines up the text between two tags."""

    def __init__(self, source: Source, flow: Flow, offsets: Mapping[Element, int]) -> None:
        self._source, self._flow = source, flow
        placed = zip(flow.starts, map(offsets.get, flow.elements), strict=True)
        self._anchors = [(0, 0), *((start, offset) for start, offset in placed if offset is not None)]
        self._aligned: dict[int, tuple[list[int], dict[int, int]]] = {}

    def tag_location(self, position: int) -> Location:
        """Where the last start tag before a position stands."""
        offset = self._anchors[self._anchor(position)][1]
        return self._source.location(offset, offset + 1)

    def locate(self, start: int, end: int, hint: str) -> Location:
        first = _SHOWN.search(self._flow.text, start, end)
        if first is None:
            return self.tag_location(start)
        begin = self._offset(first.start())
        if begin is None:
            offset = self._anchors[self._anchor(first.start())][1]
            return self._source.location(offset, offset + 1, exact=False)
        last = start + len(self._flow.text[start:end].rstrip(f" \t\n\u2028\u2029{OPEN}{CLOSE}")) - 1
        return self._source.location(begin, max(begin, self._offset(last) or 0) + 1)

    def _anchor(self, position: int) -> int:
        return bisect_right(self._anchors, position, key=lambda anchor: anchor[0]) - 1

    def _offset(self, position: int) -> int | None:
        index = self._anchor(position)
        if index not in self._aligned:
            self._aligned[index] = self._align(index)
        positions, offsets = self._aligned[index]
        return offsets.get(bisect_right(positions, position) - 1)

    def _align(self, index: int) -> tuple[list[int], dict[int, int]]:
        """The shown characters from one anchor to the next, and the offset of each."""
        text, source = self._flow.text, self._source.text
        start, begin = self._anchors[index]
        end, finish = self._anchors[index + 1] if index + 1 < len(self._anchors) else (len(text), len(source))
        if finish <= begin:  # a browser moves what strays into a table to before it
            finish = min(begin + _LONGEST_DIFF, len(source))
        positions = [found.start() for found in _SHOWN.finditer(text, start, end)]
        shown = "".join(text[position] for position in positions)
        written, offsets = _visible(source, begin, finish)
        if (at := written.find(shown)) >= 0:
            blocks = [(0, at, len(shown))]
        else:  # noise was dropped from the middle, or an entity was expanded
            matcher = SequenceMatcher(None, shown[:_LONGEST_DIFF], written[:_LONGEST_DIFF], autojunk=len(shown) > 2000)
            blocks = [(block.a, block.b, block.size) for block in matcher.get_matching_blocks()]
        return positions, {a + step: offsets[b + step] for a, b, size in blocks for step in range(size)}


def _visible(source: str, start: int, end: int) -> tuple[str, list[int]]:
    characters: list[tuple[str, int]] = []
    for found in _VISIBLE.finditer(source, start, end):
        if found["entity"] and (decoded := html.unescape(found[0])) != found[0]:
            characters += [(character, found.start()) for character in decoded]
        elif (group := found.lastgroup) in ("text", "data", "entity"):
            characters += zip(found[group], range(*found.span(group)), strict=True)
    characters = [pair for pair in characters if not pair[0].isspace()]
    return "".join(character for character, _ in characters), [offset for _, offset in characters]
