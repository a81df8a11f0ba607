"""How far the element after a comment reaches in HTML or XML."""

import re
from collections.abc import Mapping
from html.parser import HTMLParser

from ikkan.document.flow import BLOCKS
from ikkan.document.source import Source
from ikkan.text.traced import Span

_VOID = frozenset(("area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr"))
_CELLS = ("td", "th")
# The open elements that a start tag ends, where HTML lets their end tags be left out.
_ENDS = {"li": ("li",), "dt": ("dt", "dd"), "dd": ("dt", "dd"), "td": _CELLS, "th": _CELLS, "tr": (*_CELLS, "tr")}
_TAG = re.compile(r"<([a-zA-Z][\w-]*)")


def _line_end(text: str, position: int) -> int:
    return found if (found := text.find("\n", position)) >= 0 else len(text)


def _past(pattern: re.Pattern[str], text: str, position: int) -> int:
    return found.end() if (found := pattern.match(text, position)) else position


def markup_extents(source: Source, comments: Mapping[int, int]) -> dict[int, Span]:
    """The element after the comment or, for a comment among text, the block around it.

    It takes the comments' ends by their starts, and leaves out what only looks like a comment, as in a script.
    """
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
