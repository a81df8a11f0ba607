"""Putting into the tree what CommonMark leaves to others: raw HTML, and the marks of what generators add."""

import html
import posixpath
import re
from collections.abc import Callable, Mapping
from functools import partial
from itertools import accumulate

from ikkan.document.elements import Element
from ikkan.document.flow import HEADINGS
from ikkan.document.source import Piece
from ikkan.errors import UnreadableError
from ikkan.readers.markdown.containers import is_container, open_container
from ikkan.readers.markdown.includes import Includes
from ikkan.readers.markdown.jsx import Script
from ikkan.readers.markdown.marks import MARK, Mark, Value
from ikkan.readers.markdown.prepared import Prepared
from ikkan.readers.markdown.tags import html_attributes, is_component, open_element, open_tag
from ikkan.readers.markdown.writing import MarkdownTree
from ikkan.text.lazy import lazy_pattern

_HTML = lazy_pattern(rf"{MARK.pattern}|<!--|<!\[CDATA\[|<[?!][^<>]*+>|<[A-Za-z/]|&#?\w++;")
_PLAIN_TAG = lazy_pattern(r'<(/?)([a-z][a-z0-9]*+)((?: [a-z][a-z-]*+="[^"]*+")*+) ?(/?)>')
_PLAIN_ATTRIBUTE = lazy_pattern(r' ([a-z-]++)="([^"]*+)"')
_UNSHOWN = ("script", "style")
_MARKUP = lazy_pattern(r"[`*_\[<&\\~]")
_NUMBERED = lazy_pattern(r"\d+[.)] ")
_TITLED = lazy_pattern(r"(?s)(.*\S)\s*<([^<>]+)>")
_LINK_ROLES = ("doc", "ref", "download", "numref", "term")
_PLAIN_ROLES = ("abbr", "guilabel", "menuselection", "sub", "sup", "emphasis", "strong", "dfn", "math", "pep", "rfc")


class Additions:
    """`read` reads another stretch of Markdown into the tree: an included file or, if it is `inline`, a title."""

    def __init__(
        self,
        tree: MarkdownTree,
        prepared: Prepared,
        includes: Includes,
        chain: tuple[str, ...],
        read: Callable[[Piece, bool], None],
    ) -> None:
        self._tree, self._prepared, self._includes, self._chain, self._read = tree, prepared, includes, chain, read

    def html(self, lines: list[tuple[str, int]]) -> None:
        """A block of raw HTML, or one tag. Each line comes with its offset, since a quote's marks lie between."""
        text = "".join(line for line, _ in lines)
        offsets, script, position = _Offsets(lines), Script(text), 0
        while found := _HTML.search(text, position):
            if position < found.start():
                self._html_text(text[position : found.start()], offsets, position)
            start, position = found.span()
            plain = _PLAIN_TAG.match(text, start)
            if plain and self._plain_tag(plain, offsets(start), offsets(plain.end() - 1) + 1):
                position = plain.end()
            elif found[1]:
                self.mark(self._prepared.marks[int(found[1])], offsets(start), offsets(position - 1) + 1)
            elif found[0] == "<!--":
                position = self._past("-->", text, start + 2, offsets(start))
                self._tree.comment(offsets(start), offsets(position - 1) + 1)
            elif found[0] == "<![CDATA[":
                position = self._past("]]>", text, position, offsets(start))
                self._html_text(text[found.end() : position - 3], offsets, found.end())
            elif found[0][0] == "&":
                self.text(html.unescape(found[0]), offsets(start), offsets(position - 1) + 1)
            elif tag := script.tag(start):
                position = self._html_tag(tag, text, offsets)
            elif found[0][1] not in "?!":
                self._html_text(found[0], offsets, start)
        self._html_text(text[position:], offsets, position)

    def inline_html(self, text: str, start: int, end: int) -> None:
        if not ((plain := _PLAIN_TAG.fullmatch(text)) and self._plain_tag(plain, start, end)):
            self.html([(text, start)])

    def _plain_tag(self, tag: re.Match[str], start: int, end: int) -> bool:
        """Most tags are plain enough to be read at once. False for one that isn't."""
        closes, name, written, is_empty = tag.groups()
        if name in _UNSHOWN:
            return False
        if closes:
            self._tree.close_key(f"<{name}", end)
            return True
        attributes = dict(_PLAIN_ATTRIBUTE.findall(written)) if written else {}
        if written and (len(tag[0]) != end - start or 2 * len(attributes) != written.count('"')):
            return False  # its offsets are not its characters', or it repeats an attribute
        if "&" in written:
            attributes = {key: html.unescape(given) for key, given in attributes.items()}
        element = open_element(self._tree, name, attributes, "" if is_empty else f"<{name}", start, end)
        if element is not None and ("href" in attributes or "src" in attributes):
            self._tree.targets[element] = partial(_place_of_address, self._prepared, tag[0], start)
        return True

    def _html_text(self, text: str, offsets: "_Offsets", position: int) -> None:
        if text and (not text.isspace() or self._tree.leaf or self._tree.opened[-1] not in self._tree.containers):
            self.text(text, offsets(position), offsets(position + len(text)))

    def _html_tag(self, tag: Mark, text: str, offsets: "_Offsets") -> int:
        name, start = tag.name.lower(), offsets(tag.start)
        if name in _UNSHOWN:
            # Within a line it is a word about the tag, as GitHub shows it.
            opens = tag.kind == "tag" and tag.key and not self._tree.in_line
            return self._past(f"</{name}>", text, tag.end, start) if opens else tag.end
        if name != tag.name or self._prepared.marks:
            options = {key: Value(self._prepared.address(given.text), given.span) for key, given in tag.options.items()}
            tag = tag._replace(name=name, options=options)
        self._tag(tag, start, offsets(tag.end - 1) + 1, lambda a, b: self._prepared(offsets(a), offsets(b)))
        return tag.end

    def _past(self, closing: str, text: str, position: int, start: int) -> int:
        if found := re.compile(closing, re.IGNORECASE).search(text, position):
            return found.end()
        place = self._prepared(start, start).location()
        reason = f"no {closing} closes this, so the text after it doesn't show"
        raise UnreadableError(place.file, reason, f"add {closing}, or put it in a code span", place.line)

    def text(self, text: str, start: int, end: int) -> None:
        tree = self._tree
        if not tree.leaf and tree.in_line:
            if text.isspace():
                return
            tree.begin_text(start, end)
        tree.text(text, start, end)

    def marked_text(self, text: str, start: int, end: int) -> None:
        """Text of the parser's that has marks in it."""
        position = 0
        for found in MARK.finditer(text):
            before = text[position : found.start()]
            middle = start + len(before.encode())
            if before:
                self.text(before, start, middle)
            start, position = middle + len(found[0].encode()), found.end()
            self.mark(self._prepared.marks[int(found[1])], middle, start)
        if position < len(text):
            self.text(text[position:], start, end)

    def mark(self, mark: Mark, start: int, end: int) -> None:
        tree = self._tree
        match mark.kind:
            case "text" | "indented":
                self.text(self._prepared.written(mark), start, end)
            case "comment" | "term":
                tree.comment(start, end)
            case "open":
                self.container(mark, start, end)
            case "close":
                tree.close_key(mark.key, end)
            case "tag" | "end tag":
                self._tag(mark, start, end, self._prepared.scanned)
            case "attributes":
                self._attributes(mark)
            case "anchor":
                tree.open("span", start, end, {"id": mark.name})
                tree.close()
            case "role":
                self._role(mark, start, end)
            case "include" | "listing":
                self._include(mark, start, end)

    def container(self, mark: Mark, start: int, end: int) -> Element:
        return open_container(self._tree, mark, start, end, partial(self._title, markdown=mark.argument is not None))

    def _title(self, tag: str, title: Value, markdown: bool) -> None:
        tree, written = self._tree, self._prepared.scanned(*title.span)
        saved = tree.origin, tree.floor, tree.leaf, tree.in_line
        tree.origin = self._prepared.scanned
        tree.open(tag, *title.span, {"class": "admonition-title"} if tag == "p" else None)
        depth = tree.floor = tree.leaf = len(tree.opened)
        if markdown and _MARKUP.search(title.text) and not _NUMBERED.match(title.text):
            self._read(written, True)
        elif title.text:
            tree.text(title.text, *title.span)
        tree.close_to(depth - 1)
        tree.origin, tree.floor, tree.leaf, tree.in_line = saved

    def _tag(self, tag: Mark, start: int, end: int, place: Callable[[int, int], Piece]) -> None:
        if tag.kind == "end tag":
            self._tree.close_key(tag.key, end)
        elif tag.key and is_component(tag.name) and is_container(tag.name):
            self.container(tag, start, end)
        else:
            open_tag(self._tree, tag, start, end, place)

    def _attributes(self, mark: Mark) -> None:
        """They belong to the heading that they end, or else to what they follow."""
        tree = self._tree
        holder = tree.opened[-1]
        if holder.tag not in HEADINGS or self._prepared.scanned(mark.start - 1, mark.start).text in (")", "]"):
            holder = next(holder.iterchildren(reversed=True), holder)
        classes = holder.get("class", "").split()[:100]
        attributes = html_attributes(mark.options)
        for name, given in mark.options.items():
            if name.isdecimal() and given.text.startswith("#"):
                attributes["id"] = given.text[1:]
            elif name.isdecimal() and given.text.startswith("."):
                classes.append(given.text[1:])
        if classes and "class" not in attributes:
            attributes["class"] = " ".join(classes)
        for name, text in attributes.items():
            holder.set(name, "".join(filter(str.isprintable, text)))
        tree.has_authored_markup |= "class" in attributes

    def _role(self, mark: Mark, start: int, end: int) -> None:
        """MyST's. Most name something in code."""
        tree = self._tree
        content, (first, last) = mark.argument or Value("", (0, 0))
        titled = _TITLED.fullmatch(content) if mark.name not in ("code", "samp", "math") else None
        text, target = (titled[1], titled.span(2)) if titled else (content, (0, len(content)))
        if not titled and text.startswith(("~", "!")):
            text = text[1:].rpartition(".")[2] if text[0] == "~" else text[1:]
        if not tree.leaf:
            tree.begin_text(start, end)
        if mark.name in _LINK_ROLES:
            address = content[slice(*target)]
            link = tree.open("a", start, end, {"href": address} if mark.name in ("doc", "download") else None)
            tree.targets[link] = partial(self._prepared.scanned, first + target[0], first + target[1])
        else:
            tree.open("span" if mark.name in _PLAIN_ROLES else "code", start, end)
        shown = first if titled else last - len(text)
        tree.text_from(text, self._prepared.scanned(shown, shown + len(text)))
        tree.close()

    def included(
        self, files: str, options: Mapping[str, Value], start: int, end: int, *, in_code: bool = False
    ) -> list[Piece]:
        """In a code block, one that gives nothing stays as it is written: it may be an example of an include."""
        written, reasons = (self._tree.origin, start, end), list[str]()
        pieces = list(self._includes.pieces(files, options, self._chain, reasons.append))
        self._tree.includes += [(written, piece) for piece in pieces]
        self._tree.lacking += [(written, reason) for reason in reasons if not in_code]
        return pieces

    def _include(self, mark: Mark, start: int, end: int) -> None:
        tree = self._tree
        for piece in self.included(mark.argument.text if mark.argument else "", mark.options, start, end):
            if mark.kind == "include":
                self._read(piece, bool(tree.leaf))
                continue
            language = mark.options["language"].text if "language" in mark.options else ""
            tree.break_text()
            tree.open("pre", start, end)
            tree.open(
                "code", start, end, {"class": f"language-{language or posixpath.splitext(piece.source.file)[1][1:]}"}
            )
            tree.text_from(piece.text, piece)
            tree.close_to(len(tree.opened) - 2)


def _place_of_address(prepared: Prepared, tag: str, start: int) -> Piece:
    spans = {found[1]: found.span(2) for found in _PLAIN_ATTRIBUTE.finditer(tag)}
    first, last = spans.get("href") or spans["src"]
    return prepared(start + first, start + last)


class _Offsets:
    """From a position in some lines, joined, to the parser's offset."""

    def __init__(self, lines: list[tuple[str, int]]) -> None:
        self._first = lines[0][1] if len(lines) == 1 and lines[0][0].isascii() else None
        self._offsets: list[int] = []
        for line, offset in lines if self._first is None else ():
            if line.isascii():
                self._offsets[-1:] = range(offset, offset + len(line) + 1)
            else:
                self._offsets[-1:] = accumulate(map(len, map(str.encode, line)), initial=offset)

    def __call__(self, position: int) -> int:
        return self._offsets[position] if self._first is None else self._first + position
