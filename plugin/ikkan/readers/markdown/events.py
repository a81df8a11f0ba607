"""From the CommonMark parser's events to the tree."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pyromark

from ikkan.document.elements import Element
from ikkan.document.source import Piece
from ikkan.readers.markdown.additions import Additions
from ikkan.readers.markdown.code_blocks import CodeBlocks
from ikkan.readers.markdown.front_matter import body_of
from ikkan.readers.markdown.includes import Includes
from ikkan.readers.markdown.inlines import LEAVES, Event, Inlines
from ikkan.readers.markdown.marks import MARK, Mark
from ikkan.readers.markdown.prepared import Prepared
from ikkan.readers.markdown.scanning import Dialect
from ikkan.readers.markdown.writing import MarkdownTree
from ikkan.text.lazy import lazy_pattern

_FENCE = lazy_pattern(r"\s*+(```|~~~)")
_PARTS = ("TableHead", "TableRow", "TableCell")
_INLINE = {"Emphasis": "em", "Strong": "strong", "Strikethrough": "s"}


class Reader:
    """Reads one stretch of Markdown. `chain` is the files that led to it, and its own."""

    def __init__(
        self, tree: MarkdownTree, prepared: Prepared, dialect: Dialect, includes: Includes, chain: tuple[str, ...]
    ) -> None:
        self._tree, self._prepared, self._dialect, self._includes = tree, prepared, dialect, includes
        self._chain = chain
        read_other = partial(_read_other, tree, dialect, includes, chain)
        self._additions = Additions(tree, prepared, includes, chain, read_other)
        events: list[Any] = list(pyromark.events_with_range(prepared.text, options=prepared.options))
        self._events: list[Event] = events[::-1]
        self._open: list[tuple[str, Element | None, int]] = []
        """What each Start opened, and at which depth."""
        self._lists: list[tuple[int | None, Element | None]] = []
        self._inlines = Inlines(tree, prepared, self._additions, self._events, dialect)

    def read(self, *, inline: bool = False) -> None:
        """If `inline`, the text of its blocks goes into the element that is open."""
        tree, events = self._tree, self._events
        outer, tree.origin, tree.in_line = tree.origin, self._prepared, True
        if inline:
            events[:] = [each for each in events if not _is_of_a_block(each[0])]
        events.insert(0, ({"End": None}, {}))
        self._read_to_end()
        tree.origin = outer

    def _read_to_end(self) -> None:
        """Up to the End of what has started, and that End too."""
        events, inlines, depth = self._events, self._inlines, len(self._open)
        while True:
            event, place = events.pop()
            given: Any
            kind, given = (event, None) if type(event) is str else event.popitem()
            if kind == "End":
                if len(self._open) == depth:
                    return
                self._end()
            elif kind == "InlineHtml":
                self._additions.inline_html(given, place["start"], place["end"])
            elif kind != "Start":
                LEAVES[kind](inlines, given, place["start"], place["end"])
            elif type(given) is str:
                self._start(given, None, place["start"], place["end"])
            else:
                name, given = given.popitem()
                self._start(name, given, place["start"], place["end"])

    def _start(self, name: str, given: Any, start: int, end: int) -> None:
        tree = self._tree
        if block := _BLOCKS.get(name):
            if tree.leaf:
                tree.end_text()
            element = block(self, given, start, end)
        else:
            if not tree.leaf:
                tree.begin_text(start, end)
            element = (
                tree.open(_INLINE[name], start, end) if name in _INLINE else self._inlines.link(name, given, start, end)
            )
        self._open.append((name, element, 0 if element is None else tree.opened.index(element)))

    def _end(self) -> None:
        tree = self._tree
        name, element, depth = self._open.pop()
        if name in _BLOCKS:
            if tree.leaf:
                tree.end_text()
            tree.paragraph, tree.bare, tree.floor = None, None, 1
            if name == "List":
                self._end_list()
                self._lists.pop()
        elif name == "Link":
            self._inlines.links -= 1
        if len(tree.opened) > depth and tree.opened[depth] is element:  # unless a tag has closed it
            tree.close_to(depth)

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
        """With all its rows, in a loop of its own: reference pages are mostly cells."""
        tree, events = self._tree, self._events
        styles = [None if each == "None" else {"style": f"text-align:{each.lower()}"} for each in alignments]
        table, tag = tree.open("table", start, end), "th"
        while "End" not in events[-1][0]:
            row = events.pop()[1]
            if tree.opened[-1] is table:
                tree.open("thead" if tag == "th" else "tbody", row["start"], row["end"] if tag == "th" else end)
            tree.open("tr", row["start"], row["end"])
            depth = len(tree.opened)
            tree.leaf = tree.floor = depth + 1
            for style in styles:
                cell = events.pop()[1]
                tree.open(tag, cell["start"], cell["end"], style)
                self._read_to_end()
                tree.close_to(depth)
            events.pop()
            tree.close_to(depth - 1 - (tag == "th"))
            tag = "td"
        tree.leaf, tree.floor = 0, 1
        return table

    def _definition(self, _: None, start: int, end: int) -> Element:
        self._tree.reach(self._tree.opened[-1], end)  # the parser's end of the list takes in the next paragraph
        return self._tree.open("dd", start, end)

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

    def _code_block(self, kind: str | dict[str, str], start: int, end: int) -> Element | None:
        lines = self._take()
        if isinstance(kind, dict):
            return CodeBlocks(self._tree, self._prepared, self._additions).write(kind["Fenced"], lines, start, end)
        # For Python-Markdown, four spaces continue a list's item whatever its number, and a fence may stand anywhere.
        previous = next(self._tree.opened[-1].iterchildren("*", reversed=True), None)
        continues = (previous is not None and previous.tag in ("ul", "ol")) or _FENCE.match(lines[0][0])
        if self._dialect.generator != "mkdocs" or self._dialect.free_indentation or not continues:
            return CodeBlocks(self._tree, self._prepared, self._additions).write("", lines, start, end)
        written = self._prepared(self._prepared.data.rfind(b"\n", 0, start) + 1, end)
        dialect = self._dialect._replace(free_indentation=True)
        Reader(self._tree, Prepared(written, dialect), dialect, self._includes, self._chain).read()
        return None

    def _html_block(self, _: None, _start: int, _end: int) -> None:
        self._tree.in_line = False
        self._additions.html([(text, start) for text, start, _ in self._take()])
        self._tree.in_line = True


def _read_other(
    tree: MarkdownTree, dialect: Dialect, includes: Includes, chain: tuple[str, ...], written: Piece, inline: bool
) -> None:
    """Not a method: a cycle through the Reader would keep the whole tree until the garbage collector came."""
    prepared = Prepared(written if inline else body_of(written), dialect)
    paragraph, in_line, tree.paragraph = tree.paragraph, tree.in_line, None
    Reader(tree, prepared, dialect, includes, (*chain, written.source.file)).read(inline=inline)
    tree.paragraph, tree.in_line = paragraph, in_line


def _is_of_a_block(event: Any) -> bool:
    given = None if type(event) is str else event.get("Start") or event.get("End")
    return event == "Rule" or (next(iter(given)) if type(given) is dict else given) in (*_BLOCKS, *_PARTS)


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
    "DefinitionList": lambda reader, _, start, end: reader._tree.open("dl", start, start),
    "DefinitionListTitle": lambda reader, _, start, end: reader._line("dt", start, end),
    "DefinitionListDefinition": Reader._definition,
    "Table": Reader._table,
}
