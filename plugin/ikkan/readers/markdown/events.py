"""From the CommonMark parser's events to the tree."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import quote

import pyromark

from ikkan.document.elements import Element
from ikkan.document.source import Piece
from ikkan.readers.markdown.additions import Additions
from ikkan.readers.markdown.autolinks import autolinks, may_hold_autolink
from ikkan.readers.markdown.front_matter import body_of
from ikkan.readers.markdown.includes import Includes
from ikkan.readers.markdown.marks import BEGIN, MARK, Mark, arguments
from ikkan.readers.markdown.prepared import Prepared
from ikkan.readers.markdown.scanning import Dialect
from ikkan.readers.markdown.writing import MarkdownTree

_INLINE = {"Emphasis": "em", "Strong": "strong", "Strikethrough": "s"}
_LANGUAGE = re.compile(r"\{?[ .]*+([\w+#.-]++)(?!=)")
_LABEL = re.compile(r"""\btab=(["'])(.*?)\1|[ }]\[(.*)\]""")
_INCLUDE_IN_CODE = re.compile(
    r"""(?m)^[ \t]*+(?:-++8<-++[ \t]++["'](.+)["']|\{\{#\w*include[ ]++(\S+?)[ ]*+\}\}|\{!>?[ ]*+([^\s!]++).*!\}"""
    r"""|\{%-?[ ]*+include[\w-]*+[ ]++["']?([^\s"']++).*%\})[ \t]*+$"""
)
_TO_QUOTE = re.compile(r"[^\w;/?:@&=+$,.!~*'()#%-]", re.ASCII)

Event = tuple[Any, dict[str, int]]


class Reader:
    """Reads one stretch of Markdown. `chain` is the files that led to it, and its own."""

    def __init__(
        self, tree: MarkdownTree, prepared: Prepared, dialect: Dialect, includes: Includes, chain: tuple[str, ...]
    ) -> None:
        self._tree, self._prepared, self._dialect, self._includes = tree, prepared, dialect, includes
        self._chain = chain
        self._additions = Additions(tree, prepared, includes, chain, self._read_other)
        self._events: list[Event] = list(pyromark.events_with_range(prepared.text, options=prepared.options))[::-1]
        self._open: list[tuple[str, Element | None, int]] = []
        """What each Start opened, and at which depth."""
        self._lists: list[tuple[int | None, Element | None]] = []
        self._columns: list[dict[str, str] | None] = []
        self._column, self._cell, self._links = 0, "th", 0

    def read(self, *, inline: bool = False) -> None:
        """If `inline`, the text of its blocks goes into the element that is open."""
        tree, events = self._tree, self._events
        outer, tree.origin = tree.origin, self._prepared
        while events:
            event, place = events.pop()
            kind, given = (event, None) if type(event) is str else event.popitem()
            if kind == "Start":
                name, given = (given, None) if type(given) is str else given.popitem()
                if inline and not self._open and name != "HtmlBlock":
                    self._open.append(("", None, 0))
                else:
                    self._start(name, given, place["start"], place["end"])
            elif kind == "End":
                self._end()
            else:
                tree.in_line = True
                _LEAVES[kind](self, given, place["start"], place["end"])
        tree.origin = outer

    def _read_other(self, written: Piece, inline: bool) -> None:
        chain = (*self._chain, written.source.file)
        prepared = Prepared(written if inline else body_of(written), self._dialect)
        paragraph, self._tree.paragraph = self._tree.paragraph, None
        Reader(self._tree, prepared, self._dialect, self._includes, chain).read(inline=inline)
        self._tree.paragraph = paragraph

    def _start(self, name: str, given: Any, start: int, end: int) -> None:
        tree = self._tree
        if name in _INLINE or name in ("Link", "Image"):
            if not tree.leaf:
                tree.begin_text(start, end)
            depth = len(tree.opened)
            element = tree.open(_INLINE[name], start, end) if name in _INLINE else self._link(name, given, start, end)
        else:
            tree.end_text()
            element = _BLOCKS[name](self, given, start, end)
            depth = (
                len(tree.opened) - 1 if element is None or element is tree.opened[-1] else tree.opened.index(element)
            )
        self._open.append((name, element, depth))

    def _end(self) -> None:
        tree = self._tree
        name, element, depth = self._open.pop()
        if name == "Link":
            self._links -= 1
        elif name in _BLOCKS:
            tree.end_text()
            tree.paragraph, tree.bare, tree.floor = None, None, 1
            if name == "List":
                self._end_list()
                self._lists.pop()
            elif name == "TableHead":
                self._cell = "td"
        if element is not None:
            tree.close_element(element, depth)

    def _paragraph(self, _: None, start: int, end: int) -> None:
        self._tree.paragraph = self._prepared, start, end

    def _line(self, tag: str, start: int, end: int, attributes: dict[str, str] | None = None) -> Element:
        """A block that holds text, and that no tag in it can close."""
        tree = self._tree
        element = tree.open(tag, start, end, attributes)
        tree.leaf = tree.floor = len(tree.opened)
        return element

    def _quote(self, alert: str | None, start: int, end: int) -> Element:
        tree = self._tree
        if not alert:
            return tree.open("blockquote", start, end)
        kind = alert.lower()
        box = tree.open("div", start, end, {"class": f"admonition {kind} markdown-alert markdown-alert-{kind}"})
        word = self._prepared.data.index(b"[!", start) + 2
        tree.open("p", word, word + len(alert), {"class": "admonition-title markdown-alert-title"})
        tree.text(alert, word, word + len(alert))
        tree.close()
        return box

    def _list(self, first: int | None, _start: int, _end: int) -> None:
        """Its element waits for an item, since containers that hold what is indented come as items too."""
        self._lists.append((first, None))

    def _end_list(self) -> None:
        first, element = self._lists[-1]
        if element is not None and element in self._tree.opened:
            self._tree.close_to(self._tree.opened.index(element))
        self._lists[-1] = first, None

    def _item(self, _: None, start: int, end: int) -> Element:
        tree = self._tree
        if mark := self._indented():
            self._end_list()
            del self._events[-3:]
            return self._additions.container(mark, start, end)
        first, element = self._lists[-1]
        if element is not tree.opened[-1]:
            attributes = None if first in (None, 1) else {"start": str(first)}
            self._lists[-1] = first, tree.open("ul" if first is None else "ol", start, end, attributes)
        tree.reach(tree.opened[-1], end)
        return tree.open("li", start, end)

    def _indented(self) -> Mark | None:
        if self._prepared.marks and self._events[-1][0] == {"Start": "HtmlBlock"}:
            found = MARK.match(self._events[-2][0].get("Html", ""))
            if found and (mark := self._prepared.marks[int(found[1])]).kind == "indented":
                return mark
        return None

    def _table(self, alignments: tuple[str, ...], start: int, end: int) -> Element:
        self._columns = [None if each == "None" else {"style": f"text-align:{each.lower()}"} for each in alignments]
        self._cell = "th"
        return self._tree.open("table", start, end)

    def _row(self, _: None, start: int, end: int) -> Element:
        tree, self._column = self._tree, 0
        if self._cell == "th":
            head = tree.open("thead", start, end)
            tree.open("tr", start, end)
            return head
        if tree.opened[-1].tag == "table":
            tree.open("tbody", start, tree.extents[tree.opened[-1]][2])
        return tree.open("tr", start, end)

    def _table_cell(self, _: None, start: int, end: int) -> Element:
        self._column += 1
        return self._line(self._cell, start, end, self._columns[self._column - 1])

    def _footnote(self, label: str, start: int, end: int) -> Element:
        self._tree.footnotes.append(note := self._tree.open("li", start, end, {"id": f"fn:{label}"}))
        return note

    def _take(self) -> list[tuple[str, int, int]]:
        """The text of the block that has just started."""
        taken = []
        while "End" not in self._events[-1][0]:
            event, place = self._events.pop()
            taken.append((event.popitem()[1], place["start"], place["end"]))
        return taken

    def _html_block(self, _: None, _start: int, _end: int) -> None:
        self._tree.in_line = False
        self._additions.html([(text, start) for text, start, _ in self._take()])

    def _code_block(self, kind: str | dict[str, str], start: int, end: int) -> Element:
        tree, info = self._tree, "" if isinstance(kind, str) else self._prepared.restored(kind["Fenced"])
        label = _LABEL.search(info) if "tab=" in info or tree.opened[-1].get("class") == "tabbed-set" else None
        outer = None
        if label or (info and tree.opened[-1].get("class") == "tabbed-set"):
            outer = self._code_tab(label[label.lastindex or 0] if label else info.split()[0], start, end)
        block = tree.open("pre", start, end)
        language = _LANGUAGE.match(info)
        code = tree.open("code", start, end, {"class": f"language-{language[1]}"} if language else None)
        if "title=" in info and (title := arguments(info, 0, len(info)).get("title")):
            code.set("title", "".join(filter(str.isprintable, title.text)))
        for text, first, last in self._take():
            self._code(self._prepared.restored(text), first, last)
        return block if outer is None else outer

    def _code_tab(self, label: str, start: int, end: int) -> Element:
        tree, data = self._tree, self._prepared.data
        tree.tabs.append(tab := tree.open("div", start, end, {"class": "tabbed-block"}))
        line_end = data.index(b"\n", start)
        first = data.rfind(label.encode(), start, line_end)
        span = (first, first + len(label.encode())) if first >= 0 else (start, line_end)
        tree.open("label", *span)
        tree.text(label, *span)
        tree.close()
        return tab

    def _code(self, text: str, start: int, end: int) -> None:
        position = 0
        for found in _INCLUDE_IN_CODE.finditer(text) if "8<" in text or "include" in text or "{!" in text else ():
            if pieces := list(self._includes.pieces(found[found.lastindex or 0], {}, self._chain)):
                middle = start + len(text[position : found.start()].encode())
                self._tree.text(text[position : found.start()], start, middle)
                for piece in pieces:
                    self._tree.text_from(piece.text.removesuffix("\n"), piece)
                start, position = middle + len(found[0].encode()), found.end()
        self._tree.text(text[position:], start, end)

    def _link(self, name: str, given: dict[str, str], start: int, end: int) -> Element:
        address = given["dest_url"]
        if BEGIN in address:
            address = self._additions.address(address)
        elif _TO_QUOTE.search(address):
            address = quote(address, safe=";/?:@&=+$,!*'()#%")
        if name == "Link":
            self._links += 1
            attributes = {"href": f"mailto:{address}" if given["link_type"] == "Email" else address}
        else:
            attributes = {"src": address, "alt": self._alternative()}
        if given["title"]:
            attributes["title"] = self._prepared.restored(given["title"])
        element = self._tree.open("a" if name == "Link" else "img", start, end, attributes)
        self._tree.targets[element] = partial(self._prepared.address, start, end, given["id"])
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
        events = self._events
        if len(text) == end - start or len(text.encode()) == end - start:
            # The parser cuts text at whatever might have been markup, such as the underscore in an address.
            parts = [text]
            while type(events[-1][0]) is dict and (more := events[-1][0].get("Text")) and events[-1][1]["start"] == end:
                if len(more.encode()) != events[-1][1]["end"] - end:
                    break
                parts.append(more)
                end = events.pop()[1]["end"]
            text = "".join(parts)
        if BEGIN in text and self._prepared.marks and len(text) > 2:
            self._additions.marked_text(text, start, end)
        elif may_hold_autolink(text) and not self._links and self._tree.opened[-1].tag != "a":
            self._autolinks(text, start, end)
        elif self._tree.leaf:
            self._tree.text(text, start, end)
        else:
            self._additions.text(text, start, end)

    def _autolinks(self, text: str, start: int, end: int) -> None:
        tree, position = self._tree, 0
        if not tree.leaf:
            tree.begin_text(start, end)
        for first, last, address in autolinks(text):
            middle = start + len(text[position:first].encode())
            tree.text(text[position:first], start, middle)
            start, position = middle + len(text[first:last].encode()), last
            link = tree.open("a", middle, start, {"href": quote(address, safe=";/?:@&=+$,!*'()#%")})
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
        tree.text(self._prepared.restored(text), start + ticks, end - ticks)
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


_Handler = Callable[[Reader, Any, int, int], Any]
_BLOCKS: dict[str, _Handler] = {
    "Paragraph": Reader._paragraph,
    "Heading": lambda reader, given, start, end: reader._line(given["level"].lower(), start, end),
    "BlockQuote": Reader._quote,
    "CodeBlock": Reader._code_block,
    "HtmlBlock": Reader._html_block,
    "List": Reader._list,
    "Item": Reader._item,
    "FootnoteDefinition": Reader._footnote,
    "DefinitionList": lambda reader, _, start, end: reader._tree.open("dl", start, end),
    "DefinitionListTitle": lambda reader, _, start, end: reader._line("dt", start, end),
    "DefinitionListDefinition": lambda reader, _, start, end: reader._tree.open("dd", start, end),
    "Table": Reader._table,
    "TableHead": Reader._row,
    "TableRow": Reader._row,
    "TableCell": Reader._table_cell,
}
_LEAVES: dict[str, _Handler] = {
    "Text": Reader._text,
    "Code": Reader._code_span,
    "InlineHtml": lambda reader, text, start, _: reader._additions.html([(text, start)]),
    "SoftBreak": Reader._soft_break,
    "HardBreak": lambda reader, _, start, end: reader._empty("br", start, end),
    "Rule": lambda reader, _, start, end: reader._empty("hr", start, end),
    "TaskListMarker": Reader._task,
    "FootnoteReference": lambda *_: None,
}
