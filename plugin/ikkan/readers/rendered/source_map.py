"""From a span of a rendered Markdown page to its line and column."""

from bisect import bisect_right
from functools import cached_property

from ikkan.document.document import Document
from ikkan.document.source import Source
from ikkan.findings import Location
from ikkan.readers.rendered.alignment import Alignment, Placement
from ikkan.readers.rendered.letters import letters
from ikkan.readers.rendered.masking import DIRECTIVE, Masked
from ikkan.text.fold import CLOSE, EDGE, LINE, OPEN, as_typed
from ikkan.text.lazy import lazy_pattern

_RUN = lazy_pattern(f"[^\\s{OPEN}{CLOSE}][^{EDGE}{LINE}]*")
_SHOWN = lazy_pattern(f"[^\\s{OPEN}{CLOSE}]")
_LINE, _CELL = lazy_pattern(r"[^\n\0]+"), lazy_pattern(r"[^\n\0|]+")
_MARKUP = lazy_pattern(r"[\s`*\\]+")
_PUNCTUATION = lazy_pattern(r"[\W_]*")
_MOVED = ".//div[contains(@class, 'tabbed-')]/label | .//*[@class = 'footnote' or @class = 'footnotes']"
_MKDOCSTRINGS = ".//div[contains(@class, 'doc-object')][not(ancestor::div[contains(@class, 'doc-object')])]"


class MarkdownMap:
    def __init__(self, source: Source, document: Document) -> None:
        flow = document.flow
        self._source, self._flow, self._document = source, flow, document
        self._masked = Masked(source)
        self._runs = [found.span() for found in _RUN.finditer(flow.text)]
        self._generated = [(*flow.span(block), block) for block in flow.root.xpath(_MKDOCSTRINGS)]
        self._letters = [
            "" if self._generator(start) is not None else letters(flow.text[start:end]) for start, end in self._runs
        ]
        moved = {run for element in flow.root.xpath(_MOVED) for run in self._runs_in(*flow.span(element))}
        self._alignment = Alignment(self._letters, moved, self._masked)

    def locate(self, start: int, end: int, hint: str) -> Location:
        first = _SHOWN.search(self._flow.text, start, end)
        run = bisect_right(self._runs, first.start() if first else start, key=lambda span: span[0]) - 1
        if first is None:
            return self._locate_unshown(run, hint)
        if (found := self._in_run(run, first.start(), end)) is None:
            return self._locate_generated(run)
        begin, finish, exact = found
        # The span ends with the last of its runs that was written by hand.
        later = (self._in_run(each, start, end) for each in reversed(self._runs_in(self._runs[run][1], end - 1)))
        last = next(filter(None, later), found)
        return self._source.location(begin, max(finish, last[1]), exact=exact)

    def _in_run(self, run: int, start: int, end: int) -> tuple[int, int, bool] | None:
        """The source of a span's part of one run, and whether that is exact."""
        if placement := self._alignment.placed.get(run):
            return self._within(placement, max(start, self._runs[run][0]), min(end, self._runs[run][1]))
        if (offset := self._symbols.get(run)) is not None:
            return offset, offset + len(self._typed(*self._runs[run])), True
        return None

    def language(self, start: int, end: int) -> str | None:
        """The language on the fence of the code block at this span: highlighting leaves it out of the HTML."""
        for run in self._runs_in(start, end):
            if placement := self._alignment.placed.get(run):
                fences = self._masked.fences
                index = bisect_right(fences, placement.start, key=lambda fence: fence.start) - 1
                return fences[index].language if index >= 0 and placement.start < fences[index].end else None
        return None

    def _runs_in(self, start: int, end: int) -> range:
        return range(*(bisect_right(self._runs, edge, key=lambda span: span[0]) for edge in (start - 1, end)))

    def _typed(self, start: int, end: int) -> str:
        return as_typed(self._flow.text[start:end])

    def _generator(self, position: int) -> str | None:
        """The identifier of the mkdocstrings block that made this text."""
        index = bisect_right(self._generated, position, key=lambda block: block[0]) - 1
        if index < 0 or position > self._generated[index][1]:
            return None
        return str(self._generated[index][2].xpath("string(.//@id)"))

    def _within(self, placement: Placement, start: int, end: int) -> tuple[int, int, bool]:
        source, text = self._source.text, self._typed(start, end)
        first = len(letters(self._flow.text[self._runs[placement.run][0] : start]))
        count = len(letters(text))
        before = _offset(placement, first - 1, near=True)
        after_previous = placement.start if before is None else before + 1
        if not count:
            found = source.find(text, after_previous, placement.end)
            return (found, found + len(text), True) if found >= 0 else (after_previous, after_previous + 1, True)
        begin = _offset(placement, first)
        if begin is None:  # a macro's output, within a line that was written by hand
            directive = DIRECTIVE.search(source, after_previous, placement.end)
            span = directive.span() if directive else (after_previous, placement.end)
            return *span, "\n" not in source[placement.start : placement.end]
        finish = (_offset(placement, first + count - 1, near=True) or begin) + 1
        lead, trail = _punctuation(text), _punctuation(text[::-1])[::-1]
        if lead and (found := source.rfind(lead.split()[0], after_previous, begin)) >= 0:
            begin = found
        # Markup may stand between the last letter and the punctuation after it.
        if trail.strip():
            finish = _past(trail, self._masked.shown, finish, placement.end)
        return begin, finish, True

    @cached_property
    def _symbols(self) -> dict[int, int]:
        """Where each run with no letters stands, such as `}` or a cell with a dash."""
        offsets, searched = {}, 0
        for run, span in enumerate(self._runs):
            if self._letters[run] or self._generator(span[0]) is not None:
                continue
            start, end = self._alignment.window(run)
            symbols = self._typed(*span).replace(" ", "")
            segments = (_LINE if "|" in symbols else _CELL).finditer(self._masked.shown, max(start, searched), end)
            if found := next((each for each in segments if _shows_only(each[0], symbols)), None):
                offsets[run], searched = found.start() + max(0, found[0].find(symbols[0])), found.end()
        return offsets

    def _locate_unshown(self, previous: int, hint: str) -> Location:
        """An image, or a link with no text: look for its address near the text before it."""
        start = self._alignment.window(previous)[0] if previous >= 0 else 0
        end = self._alignment.window(previous)[1] if previous + 1 < len(self._runs) else len(self._source.text)
        if placement := self._alignment.placed.get(previous):
            start = placement.start
        for text in filter(None, (hint, hint.rstrip("/").rpartition("/")[2])):
            if (found := self._masked.literal.find(text, start, end + 1000)) >= 0:
                return self._source.location(found, found + len(text))
        return self._source.location(start, start, exact=False)

    def _locate_generated(self, run: int) -> Location:
        """The directive that stands where the text does, or else the heading above it."""
        position = self._runs[run][0]
        directives = list(DIRECTIVE.finditer(self._masked.literal, *self._alignment.window(run)))
        if identifier := self._generator(position):
            directives.sort(key=lambda found: found[0].strip(": ") != identifier)
        if directives:
            return self._source.location(*directives[0].span(), exact=False)
        for heading in reversed(self._document.section_at(position).headings):
            heading_run = bisect_right(self._runs, self._flow.span(heading)[1], key=lambda span: span[0]) - 1
            if placement := self._alignment.placed.get(heading_run):
                return self._source.location(placement.start, placement.end, exact=False)
        return self._source.location(0, 0, exact=False)


def _offset(placement: Placement, letter: int, *, near: bool = False) -> int | None:
    """Where a letter of the run stands in the source; if `near`, the last placed letter up to it will do."""
    for start, index, size in reversed(placement.blocks):
        if start <= letter:
            if letter < start + size or near:
                return placement.view.offset(index + min(letter - start, size - 1))
            break
    return None


def _past(punctuation: str, shown: str, position: int, end: int) -> int:
    """Where this punctuation ends, as far as it stands in the text from a position on."""
    for character in punctuation.replace(" ", ""):
        if (found := shown.find(character, position, end + len(punctuation))) < 0 or letters(shown[position:found]):
            break
        position = found + 1
    return position


def _shows_only(written: str, symbols: str) -> bool:
    """Whether a line or cell has no letters, and these symbols but for markup around and among them."""
    if symbols[:1] not in written or letters(written):
        return False
    return symbols in written or (_MARKUP.sub("", symbols) or symbols) in _MARKUP.sub("", written)


def _punctuation(text: str) -> str:
    found = _PUNCTUATION.match(text)
    return found[0] if found else ""
