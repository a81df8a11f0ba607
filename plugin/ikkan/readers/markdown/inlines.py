"""What stands within a block: text, code spans, links and images."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import quote

from ikkan.document.elements import Element
from ikkan.readers.markdown.additions import Additions
from ikkan.readers.markdown.autolinks import autolinks
from ikkan.readers.markdown.marks import BEGIN
from ikkan.readers.markdown.prepared import Prepared
from ikkan.readers.markdown.scanning import Dialect
from ikkan.readers.markdown.writing import MarkdownTree
from ikkan.text.lazy import lazy_pattern

_TO_ENCODE = lazy_pattern(r"[^\w;/?:@&=+$,.!~*'()#%-]", re.ASCII)
_LEXER = lazy_pattern(r"#![\w+-]++ (?=\S)")

Event = tuple[Any, dict[str, int]]


class Inlines:
    """`events` are those that are still to come, the next one last."""

    def __init__(
        self, tree: MarkdownTree, prepared: Prepared, additions: Additions, events: list[Event], dialect: Dialect
    ) -> None:
        self._tree, self._prepared, self._additions = tree, prepared, additions
        self._events, self._dialect = events, dialect
        self.links = 0
        """How many are open."""

    def link(self, name: str, given: dict[str, str], start: int, end: int) -> Element:
        address = given["dest_url"]
        address = self._prepared.address(address) if BEGIN in address else _encoded(address)
        if name == "Link":
            self.links += 1
            attributes = {"href": f"mailto:{address}" if given["link_type"] == "Email" else address}
        else:
            attributes = {"src": address, "alt": self._alternative()}
        if given["title"]:
            attributes["title"] = self._prepared.restored(given["title"])
        element = self._tree.open("a" if name == "Link" else "img", start, end, attributes)
        self._tree.targets[element] = partial(self._prepared.place_of_address, start, end, given["id"])
        return element

    def _alternative(self) -> str:
        """An image's description, which is no part of the page's text."""
        parts, depth = [], 0
        while depth or "End" not in self._events[-1][0]:
            event = self._events.pop()[0]
            depth += ("Start" in event) - ("End" in event)
            parts.append("\n" if type(event) is str else event.get("Text") or event.get("Code") or "")
        return self._prepared.restored("".join(parts))

    def _text(self, text: str, start: int, end: int) -> None:
        if type(following := self._events[-1][0]) is dict and "Text" in following:
            text, end = self._joined(text, start, end)
        if BEGIN in text and len(text) > 2:
            self._additions.marked_text(text, start, end)
        elif ("://" in text or "www." in text or "@" in text) and not self.links and self._tree.opened[-1].tag != "a":
            self._autolinks(text, start, end)
        elif self._tree.leaf:
            self._tree.text(text, start, end)
        else:
            self._additions.text(text, start, end)

    def _joined(self, text: str, start: int, end: int) -> tuple[str, int]:
        """The parser cuts text at whatever might have been markup, such as the underscore in an address."""
        events, parts = self._events, [text]
        while len(parts[-1].encode()) == end - start and type(events[-1][0]) is dict and "Text" in events[-1][0]:
            more, place = events[-1][0]["Text"], events[-1][1]
            if place["start"] != end or len(more.encode()) != place["end"] - end:
                break
            parts.append(more)
            start, end = end, events.pop()[1]["end"]
        return "".join(parts), end

    def _autolinks(self, text: str, start: int, end: int) -> None:
        tree, position = self._tree, 0
        if not tree.leaf:
            tree.begin_text(start, end)
        for first, last, address in autolinks(text):
            middle = start + len(text[position:first].encode())
            tree.text(text[position:first], start, middle)
            start, position = middle + len(text[first:last].encode()), last
            link = tree.open("a", middle, start, {"href": _encoded(address)})
            tree.targets[link] = partial(self._prepared, middle, start)
            tree.text(text[first:last], middle, start)
            tree.close()
        tree.text(text[position:], start, end)

    def _code_span(self, text: str, start: int, end: int) -> None:
        tree = self._tree
        if not tree.leaf:
            tree.begin_text(start, end)
        tree.open("code", start, end)
        ticks = 1
        if end - start != len(text) + 2:
            written = self._prepared.data[start:end]
            ticks = len(written) - len(written.lstrip(b"`"))
        if text[0] == "#" and self._dialect.generator == "mkdocs" and (lexer := _LEXER.match(text)):
            text, start = text[lexer.end() :], start + lexer.end()
        tree.text(self._prepared.restored(text) if BEGIN in text else text, start + ticks, end - ticks)
        tree.close()

    def _soft_break(self, _: None, start: int, end: int) -> None:
        if self._tree.leaf:
            self._tree.text("\n", start, end)

    def _empty(self, tag: str, start: int, end: int, attributes: dict[str, str] | None = None) -> None:
        if tag == "hr":
            self._tree.end_text()
        elif not self._tree.leaf:
            self._tree.begin_text(start, end)
        self._tree.open(tag, start, end, attributes)
        self._tree.close()

    def _task(self, done: bool, start: int, end: int) -> None:
        self._empty("input", start, end, {"type": "checkbox", "disabled": ""} | ({"checked": ""} if done else {}))
        next(item for item in reversed(self._tree.opened) if item.tag in ("li", "body")).set("class", "task-list-item")


def _encoded(address: str) -> str:
    return quote(address, safe=";/?:@&=+$,!*'()#%") if _TO_ENCODE.search(address) else address


LEAVES: dict[str, Callable[[Inlines, Any, int, int], None]] = {
    "Text": Inlines._text,
    "Code": Inlines._code_span,
    "Html": lambda inlines, text, start, end: inlines._additions.html([(text, start)]),
    "SoftBreak": Inlines._soft_break,
    "HardBreak": lambda inlines, _, start, end: inlines._empty("br", start, end),
    "Rule": lambda inlines, _, start, end: inlines._empty("hr", start, end),
    "TaskListMarker": Inlines._task,
    "FootnoteReference": lambda *_: None,
}
"""By the kind of event."""
