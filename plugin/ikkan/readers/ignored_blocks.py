"""How far the block after a comment reaches in the source.

Both functions take the comments' ends by their starts, and leave out what only looks like a comment, as in code.
"""

import re
from collections.abc import Mapping
from html.parser import HTMLParser

from ikkan.document.flow import BLOCKS
from ikkan.document.source import Source, SplicedSource
from ikkan.readers.rendered.masking import Masked, mask
from ikkan.text.traced import Span

_VOID = frozenset(("area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr"))
_CELLS = ("td", "th")
# The open elements that a start tag ends, where HTML lets their end tags be left out.
_ENDS = {"li": ("li",), "dt": ("dt", "dd"), "dd": ("dt", "dd"), "td": _CELLS, "th": _CELLS, "tr": (*_CELLS, "tr")}
_ITEM = re.compile(r"(?:[-*+]|\d+[.)])[ \t]")
_HEADING = re.compile(r"#{1,6}(?!#)")
_UNDERLINE = re.compile(r"(?:=+|-+)\s*$")
_TAG = re.compile(r"<([a-zA-Z][\w-]*)")
_CONTAINER = re.compile(r"(/{3,})[ \t]*\w")
_LEAD = re.compile(r"[ \t>]*")
_GAP = re.compile(r"[\s>]*")


def markdown_extents(source: Source, comments: Mapping[int, int]) -> dict[int, Span]:
    masked = mask(source.text)
    return {
        start: _markdown_extent(source, masked, start, end)
        for start, end in comments.items()
        if masked.literal[start] == " "
    }


def _markdown_extent(source: Source, masked: Masked, start: int, end: int) -> Span:
    text = masked.literal
    line_start, line_end = text.rfind("\n", 0, start) + 1, _line_end(text, end)
    if re.search(r"\w", text[line_start:line_end]):
        return line_start, line_end  # a table's row has no room for a comment above it
    first = _past(_GAP, text, line_end)
    begin = text.rfind("\n", 0, first) + 1
    if included := _included(source, start, first):
        return begin, included
    tag = _TAG.match(text, first)
    if tag and tag[1].lower() in BLOCKS:
        return begin, _element_end(text, first)
    if container := _CONTAINER.match(text, first):
        closing = re.compile(rf"(?m)^[ \t>]*{container[1]}[ \t]*$").search(text, first)
        return begin, closing.end() if closing else _line_end(text, first)
    return begin, _block_end(masked, first, _follows_an_item(text, line_start), ">" in text[line_start:start])


def _block_end(masked: Masked, first: int, within_list: bool, within_quote: bool) -> int:
    """A block takes in what is indented below it, as an admonition or a list's item does."""
    text, fences = masked.literal, {fence.start: fence.end for fence in masked.fences}
    if first in fences:
        return fences[first]
    end = _line_end(text, first)
    if _HEADING.match(text, first):
        return end
    indent, is_list = _indent(text, first), bool(_ITEM.match(text, first))
    is_quote = ">" in text[text.rfind("\n", 0, first) + 1 : first]
    while (following := _past(_GAP, text, end)) < len(text):
        adjacent, depth = text.count("\n", end, following) == 1, _indent(text, following)
        if adjacent and _UNDERLINE.match(text[following : _line_end(text, following)]):
            return _line_end(text, following)
        if depth > indent:
            goes_on = adjacent or is_quote or ">" not in text[end:following]
        elif _ITEM.match(text, following) and is_list:
            goes_on = depth == indent and not within_list
        elif is_quote and not within_quote:
            goes_on = not re.search(r"\n[ \t]*\n", text[end:following])
        elif text.startswith(": ", following):
            goes_on = depth == indent  # a term's definition
        else:
            goes_on = adjacent and following not in fences and not _HEADING.match(text, following)
        if not goes_on:
            break
        end = fences.get(following) or _line_end(text, following)
    return end


def _follows_an_item(text: str, line_start: int) -> bool:
    """A comment right under a list's item stands between items, and is meant for the next one."""
    for line in reversed(text[max(0, line_start - 5000) : line_start].splitlines()):
        if not line.strip() or _ITEM.match(line, _past(_LEAD, line, 0)):
            return bool(line.strip())
    return False


def _included(source: Source, comment: int, first: int) -> int | None:
    """Where the included text ends, if the block after the comment is an include."""
    if not isinstance(source, SplicedSource):
        return None
    offset, own = 0, None
    for piece in source.pieces:
        if own is not None and piece.source is own and offset > first:
            return offset
        following = offset + piece.end - piece.start + 1
        if offset <= comment < following:
            own = piece.source
        if piece.source is own and offset <= first < following:
            return None
        offset = following
    return None


def _indent(text: str, position: int) -> int:
    return len(text[text.rfind("\n", 0, position) + 1 : position].expandtabs(4))


def _line_end(text: str, position: int) -> int:
    return found if (found := text.find("\n", position)) >= 0 else len(text)


def _past(pattern: re.Pattern[str], text: str, position: int) -> int:
    return found.end() if (found := pattern.match(text, position)) else position


def _element_end(text: str, start: int) -> int:
    return start + _Elements(Source("", text[start:])).ends.get(0, 0)


def markup_extents(source: Source, comments: Mapping[int, int]) -> dict[int, Span]:
    """The element after the comment or, for a comment among text, the block around it."""
    elements, extents = _Elements(source), {}
    gap = re.compile(r"(?:\s|<!--(?s:.*?)-->)*+")
    for start, end in comments.items():
        if start not in elements.around:
            continue
        first, around = _past(gap, source.text, end), elements.around[start]
        tag = _TAG.match(source.text, first)
        alone = not source.text[source.text.rfind("\n", 0, start) + 1 : start].strip()
        if tag and (alone or tag[1].lower() in BLOCKS or around is None):
            extents[start] = first, elements.ends.get(first, first)
        elif around is None:
            extents[start] = source.text.rfind("\n", 0, start) + 1, _line_end(source.text, end)
        else:
            extents[start] = around, elements.ends[around]
    return extents


class _Elements(HTMLParser):
    """Where elements end, which lxml doesn't tell."""

    def __init__(self, source: Source) -> None:
        super().__init__()
        self.ends: dict[int, int] = {}
        self.around: dict[int, int | None] = {}
        """For each comment, the start of the paragraph, item or row that it is in."""
        self._source = source
        self._open: list[tuple[str, int]] = []
        self.feed(source.text)
        self.ends |= {start: len(source.text) for _, start in self._open}

    def _offset(self) -> int:
        line, column = self.getpos()
        return self._source.line_starts[line - 1] + column

    def handle_starttag(self, tag: str, attrs: object) -> None:
        ended = (*_ENDS.get(tag, ()), "p") if tag in BLOCKS else ()
        while self._open and self._open[-1][0] in ended:
            self.ends[self._open.pop()[1]] = self._offset()
        if tag in _VOID:
            self.ends[self._offset()] = self._offset() + len(self.get_starttag_text() or "")
        else:
            self._open.append((tag, self._offset()))

    def handle_endtag(self, tag: str) -> None:
        if any(name == tag for name, _ in reversed(self._open)):
            name = None
            while name != tag:
                name, start = self._open.pop()
                self.ends[start] = self._offset()

    def handle_comment(self, data: str) -> None:
        holders = ("p", "li", "dt", "dd", "tr", "caption", "summary", "pre", "h1", "h2", "h3", "h4", "h5", "h6")
        self.around[self._offset()] = next((start for tag, start in reversed(self._open) if tag in holders), None)
