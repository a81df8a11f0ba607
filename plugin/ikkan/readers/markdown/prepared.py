"""A stretch of source made ready for the CommonMark parser, with the way back from the parser's offsets."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property

import pyromark

from ikkan.document.source import Piece
from ikkan.errors import UnreadableError
from ikkan.readers.markdown.indentation import without_free_indentation
from ikkan.readers.markdown.inline_syntax import INLINE_RULES
from ikkan.readers.markdown.line_syntax import LINE_RULES
from ikkan.readers.markdown.marks import BEGIN, END, MARK, Mark
from ikkan.readers.markdown.scanning import Dialect, Scanner
from ikkan.text.lazy import lazy_pattern
from ikkan.text.traced import Traced

_GFM = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_GFM
)
_WITH_DEFINITIONS = _GFM | pyromark.Options.ENABLE_DEFINITION_LIST
_DEFINITION = lazy_pattern(r"\n[ \t>]*+:[ \t]")
_CONTINUATION = lazy_pattern(b"[\x80-\xbf]")
_ADDRESS = rb"[ \t]*+(?:\n[ \t>]*+)?(?:<([^<>\n]*+)>|(\S*))"
_INLINE_ADDRESS = lazy_pattern(rb"\]\(" + _ADDRESS + rb"""(?s:\s++["'(].*)?\s*+\)""")
_DEFINED_ADDRESS = lazy_pattern(rb"\]:" + _ADDRESS)


class Prepared:
    """Called with the parser's offsets, it gives the source's."""

    def __init__(self, written: Piece, dialect: Dialect) -> None:
        self.source = written.source
        text = written.text
        if not text.isascii():
            text = text.replace(BEGIN, " ").replace(END, " ").encode("utf-8", "replace").decode()
        self._written = written
        self._scanned = Traced(f"\n{text}\n", written.start - 1)
        self.marks: list[Mark] = []
        self._parsed = self._scan(dialect)
        self.text = self._parsed.text
        self.options = _WITH_DEFINITIONS if _DEFINITION.search(self.text) else _GFM

    def _scan(self, dialect: Dialect) -> Traced:
        if dialect.mdx or dialect.free_indentation:
            self._scanned = self._scanned.spliced(without_free_indentation(self._scanned.text))
        scanner = Scanner(self._scanned.text, dialect)
        scanner.run(LINE_RULES, INLINE_RULES)
        if scanner.imports and dialect == Dialect():
            return self._scan(Dialect(mdx=True))
        if scanner.script.unclosed is not None and self.source.file.lower().endswith(".mdx"):
            place = self.scanned(scanner.script.unclosed, scanner.script.unclosed).location()
            remedy = "close the brace, or write \\{ for one that is text"
            raise UnreadableError(place.file, "an MDX expression is not closed", remedy, place.line)
        self.marks = scanner.marks
        return self._scanned.spliced(scanner.replacements())

    def __call__(self, start: int, end: int) -> Piece:
        if skipped := self._continuations:
            start, end = start - bisect_left(skipped, start), end - bisect_left(skipped, end)
        return self._piece(*self._parsed.span(start, end))

    def scanned(self, start: int, end: int) -> Piece:
        """From a mark's offsets."""
        return self._piece(*self._scanned.span(start, end))

    def _piece(self, start: int, end: int) -> Piece:
        first, last = self._written.start, self._written.end
        if first <= start <= end <= last:
            return Piece(self.source, start, end)
        return Piece(self.source, min(max(first, start), last), min(max(first, end), last))

    def written(self, mark: Mark) -> str:
        return self._scanned.text[mark.start : mark.end]

    def restored(self, text: str) -> str:
        """With what was written in place of each mark, as code shows it."""
        return self._replaced(text, self.written) if BEGIN in text else text

    def address(self, text: str) -> str:
        """As `restored`, but with the page that Hugo's `ref` or Jekyll's `link` names."""

        def named(mark: Mark) -> str:
            return mark.argument.text if mark.kind == "address" and mark.argument else self.written(mark)

        return self._replaced(text, named) if BEGIN in text else text

    def _replaced(self, text: str, by: Callable[[Mark], str]) -> str:
        # Character references can spell a mark that isn't one.
        return MARK.sub(lambda found: "".join(map(by, self.marks[int(found[1]) : int(found[1]) + 1])), text)

    @cached_property
    def data(self) -> bytes:
        """What the parser's offsets count in."""
        return self.text.encode()

    @cached_property
    def _continuations(self) -> list[int]:
        return [] if self.text.isascii() else [byte.start() for byte in _CONTINUATION.finditer(self.data)]

    @cached_property
    def _definitions(self) -> dict[str, tuple[int, int]]:
        found = pyromark.reference_definitions(self.text, options=self.options)
        return {_label(label): (each["span"]["start"], each["span"]["end"]) for label, each in found.items()}

    def place_of_address(self, start: int, end: int, label: str) -> Piece:
        """Where the address of the link at these offsets is written. `label` names its definition, if it has one."""
        found = None
        if label and (defined := self._definitions.get(_label(label))):
            found = _DEFINED_ADDRESS.search(self.data, *defined)
        elif self.data[start] == ord("<"):
            return self(start + 1, end - 1)
        position = end
        while found is None and (position := self.data.rfind(b"](", start, position)) >= 0:
            found = _INLINE_ADDRESS.fullmatch(self.data, position, end)
        return self(*found.span(found.lastindex or 0)) if found else self(start, end)


def _label(label: str) -> str:
    return " ".join(label.casefold().split())
