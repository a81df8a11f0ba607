"""A Markdown source with what a reader doesn't see blanked, and with every offset kept."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from ikkan.document.flow import BLOCKS, BOXES
from ikkan.document.source import Source, SplicedSource
from ikkan.errors import UnreadableError
from ikkan.readers.markdown.front_matter import body_of
from ikkan.readers.markdown.reading import read_markdown
from ikkan.readers.markdown.writing import MarkdownTree
from ikkan.readers.tree import Written
from ikkan.text.lazy import lazy_pattern
from ikkan.text.traced import Span, Traced

BOUNDARY = "\0"
"""Stands where a block's tag was."""

DIRECTIVE = lazy_pattern(r"(?m):::[ ]*\S+|\{\{.*?\}\}|\{[%!*].*|-+8<-+.*|^(?:!!!|\?\?\?|///)[ ]*\w.*")
"""What stands in the source for generated text."""

_BREAKS = BLOCKS | BOXES | {"br"}
_EMOJI = lazy_pattern(r":(?<![\w:]:)[a-z][a-z0-9_+-]*+:(?![\w:])")
_INDENTATION = lazy_pattern(r"[ \t]*")
_BLANKS = bytes(byte if byte in b"\n|" else 32 for byte in range(256))


class Fence(NamedTuple):
    start: int
    end: int
    language: str


class Masked:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._indented = Traced(source.text).spliced(_indentation(source))
        self._tree: MarkdownTree | None
        try:
            self._tree = read_markdown(Source("", self._indented.text), "mkdocs")
        except UnreadableError:
            self._tree = None  # MkDocs made a page of it, so the source as it stands must do

    def _span(self, written: Written) -> Span:
        origin, start, end = written
        _, start, end = origin(start, end)
        return (start, end) if self._indented.text is self._source.text else self._indented.span(start, end)

    @cached_property
    def shown(self) -> str:
        """Only the text that the Markdown reader sees, without the labels of tabs, which show elsewhere."""
        return self._source.text if self._tree is None else _painted(self._source.text, sorted(self._texts(self._tree)))

    def _texts(self, tree: MarkdownTree) -> Iterator[tuple[int, str]]:
        source = self._source.text
        for owner, text, origin, first, last in tree.runs:
            if owner.tag != "label" and not text.isspace():
                start, end = self._span((origin, first, last))
                written = source[start:end]
                if len(text) <= 2 and written[:1] == "&" and written[-1:] == ";":
                    written = text.replace("|", " ")
                yield start, _EMOJI.sub(_blanked, written) if ":" in written and owner.tag != "code" else written
        for element in tree.body.iter(*_BREAKS):
            if element in tree.keys or element.tag == "br":
                start, end = self._span(tree.extents[element])
                yield from ((edge, BOUNDARY) for edge in (start, end - 1) if source[edge : edge + 1] in ("<", ">"))
            elif element.tag == "pre" and len(element) and (title := element[0].get("title")):
                found = source.find(title, *self._span(tree.extents[element]))
                yield from [(found, title)] if found >= 0 else ()

    @cached_property
    def literal(self) -> str:
        """Without only what never shows, for syntax that this site leaves as text."""
        text, parts = self._source.text, list[str]()
        position = body_of(self._source.whole()).start
        parts.append(" " * position)
        for start, end in (self._span(written) for written, _, _ in (self._tree.comments if self._tree else ())):
            if start >= position and text.startswith("<!--", start):
                parts += text[position:start], re.sub(".", " ", text[start:end])
                position = end
        return "".join(parts) + text[position:]

    @cached_property
    def fences(self) -> list[Fence]:
        if (tree := self._tree) is None:
            return []
        codes = (code for block in tree.body.iter("pre") for code in block.iterchildren("code"))
        return sorted(
            Fence(*self._span(tree.extents[code]), code.get("class", "").removeprefix("language-").lower())
            for code in codes
        )

    def without_backticks(self) -> str:
        """As `shown`, with nothing taken for code: a stray backtick makes code of what isn't."""
        return Masked(Source("", self._source.text.replace("`", " "))).shown


def _blanked(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _painted(source: str, texts: Iterable[tuple[int, str]]) -> str:
    """Each text at its offset. Between them stay only the ends of lines and cells."""
    blank = source.encode("ascii", "replace").translate(_BLANKS).decode()
    parts, position = list[str](), 0
    for start, text in texts:
        if start >= position:
            parts += blank[position:start], text
            position = start + len(text)
    return "".join(parts) + blank[position:]


def _indentation(source: Source) -> Iterator[tuple[int, int, str]]:
    """An include indents its text as far as its directive, which keeps it in its tab or fence."""
    if not isinstance(source, SplicedSource):
        return
    open_files: dict[str, str] = {}
    offset, directive = 0, ""
    for piece in source.pieces:
        while piece.source.file in open_files and next(reversed(open_files)) != piece.source.file:
            open_files.popitem()
        indentation = open_files.setdefault(piece.source.file, directive)
        for line in re.finditer(r"(?m)^(?=.)", piece.text) if indentation else ():
            yield offset + line.start(), offset + line.start(), indentation
        own = _INDENTATION.match(piece.source.text, piece.end)
        offset, directive = offset + piece.end - piece.start + 1, indentation + (own[0] if own else "")
