"""A file that is to be repaired: its text, and what a reader would see of it after some splices."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from ikkan.discovery.diff.files import File, PageFile, PlainFile
from ikkan.document.flow import BLOCKS
from ikkan.document.page import Page
from ikkan.document.source import Source
from ikkan.errors import UnreadableError
from ikkan.findings import Location, TextEdit
from ikkan.readers.data import FORMATS, parse
from ikkan.readers.data.nodes import DataError
from ikkan.text.endings import MARKUP_ENDINGS, RST_ENDINGS, SOURCE_ENDINGS
from ikkan.text.fold import LINE, fold, unmarked
from ikkan.text.traced import Span

Syntax = Literal["markdown", "rst", "html", "csv", "plain"]


class UncertainError(Exception):
    """There is no repair that is sure to be right, so the finding is left to its reader. It may say why."""


class Splice(NamedTuple):
    """In offsets of a file's text."""

    start: int
    end: int
    new: str


class Look(NamedTuple):
    """What a repair may change only as it means to."""

    text: str
    blocks: list[str]
    inlines: list[str]
    links: list[tuple[str, str]]
    """Each address with its label."""
    malformed: int
    """How many of the examples in YAML, JSON or TOML don't parse."""


class Sheet:
    """`read` makes a page of any text of this file."""

    def __init__(self, source: Source, read: Callable[[str], Page]) -> None:
        self.source, self.text, self.read = source, source.text, read
        self._parses: dict[tuple[str, str], bool] = {}

    @cached_property
    def syntax(self) -> Syntax:
        name = self.source.file.lower()
        if name.endswith(MARKUP_ENDINGS):
            return "html"
        if name.endswith(SOURCE_ENDINGS):
            return "rst" if name.endswith(RST_ENDINGS) else "markdown"
        return "csv" if name.endswith((".csv", ".tsv")) else "plain"

    @property
    def data_format(self) -> str | None:
        return FORMATS.get(self.source.file.rpartition(".")[2].lower())

    @cached_property
    def page(self) -> Page:
        return self.read(self.text)

    @cached_property
    def file(self) -> File:
        return self.file_of(self.text)

    def file_of(self, text: str) -> File:
        """Any text of it, cut into statements."""
        source = Source(self.source.file, text)
        if self.syntax == "plain":
            return PlainFile(source.file, lambda: source)
        return PageFile(source.file, lambda: source, lambda: self.read(text))

    def span(self, location: Location) -> Span:
        starts = self.source.line_starts
        last = location.end_line or 0
        if not (location.exact and location.end_column and location.file == self.source.file and last <= len(starts)):
            raise UncertainError
        return starts[location.line - 1] + location.column - 1, starts[last - 1] + location.end_column - 1

    def lines(self, start: int, end: int) -> Span:
        """Widened to whole lines, without the last one's end."""
        last = self.text.find("\n", end)
        return self.text.rfind("\n", 0, start) + 1, len(self.text) if last < 0 else last

    def after(self, splices: Iterable[Splice]) -> str:
        return spliced(self.text, splices)

    def edits(self, splices: Iterable[Splice]) -> tuple[TextEdit, ...]:
        places = ((self.source.location(start, end), self.text[start:end], new) for start, end, new in sorted(splices))
        return tuple(TextEdit(at.file, at.line, at.column, old, new) for at, old, new in places if old != new)

    @cached_property
    def before(self) -> Look:
        if (look := self.look(())) is None:
            raise UncertainError
        return look

    def look(self, splices: Sequence[Splice]) -> Look | None:
        """None if the file can't be read then."""
        try:
            page = self.read(self.after(splices))
            flow, fields = page.flow, []
            with suppress(UnreadableError):  # generators show the page all the same
                fields = [setting.value for setting in page.front_matter]
        except UnreadableError:
            return None
        tags = [str(element.tag) for element in flow.elements]
        links = [(each.get("href") or each.get("src") or "", flow.folded(each)) for each in page.root.iter("a", "img")]
        examples = (
            (FORMATS.get(page.written_language(block) or ""), flow.text[slice(*flow.span(block))])
            for block in page.root.iter("pre")
        )
        return Look(
            fold(" ".join((*fields, flow.text))),
            [tag for tag in tags if tag in BLOCKS],
            [tag for tag in tags if tag not in BLOCKS],
            links,
            sum(not self._is_data(text, data_format) for data_format, text in examples if data_format),
        )

    def _is_data(self, text: str, data_format: str) -> bool:
        if (text, data_format) not in self._parses:
            self._parses[text, data_format] = False
            with suppress(DataError):
                parse(unmarked(text).replace(LINE, "\n"), data_format)
                self._parses[text, data_format] = True
        return self._parses[text, data_format]


Sheets = Callable[[str], Sheet]
"""By the name that findings give a file. Raises UncertainError for one that the repository lacks."""


def spliced(text: str, splices: Iterable[tuple[int, int, str]]) -> str:
    """Splices at one point keep their order."""
    ordered = sorted(splices, key=lambda splice: splice[:2])
    if any(one[1] > other[0] for one, other in pairwise(ordered)):
        raise UncertainError
    ends = [0, *(end for _, end, _ in ordered)]
    parts = (text[last:start] + new for last, (start, _, new) in zip(ends, ordered, strict=False))
    return "".join(parts) + text[ends[-1] :]


def reads_as(before: str, after: str, old: str, new: str) -> bool:
    """Whether `after` is `before` with one `old` made `new`. Both are folded."""
    start = -1
    while (start := before.find(old, start + 1)) >= 0:
        if fold(before[:start] + new + before[start + len(old) :]) == after:
            return True
        if old == new:
            break
    return False
