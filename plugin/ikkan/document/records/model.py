"""Records, and the trees that they form. They are plain data: they outlive their page's tree, and cross processes."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, Self

from ikkan.document.flow import Flow
from ikkan.text.fold import as_typed
from ikkan.text.traced import Span

Structure = Literal["table", "definitions", "list", "sections", "citations", "front matter", "learned"]


class Field(NamedTuple):
    """One node of a tree: a value, as typed, under its attribute's name."""

    label: str
    value: str
    start: int
    end: int
    """Its span of the page's text. The front matter is no part of that, so its setting number n has ~n for both."""

    @property
    def span(self) -> Span:
        return self.start, self.end

    @classmethod
    def at(cls, flow: Flow, label: str, start: int, end: int) -> Self:
        return cls(label, as_typed(flow.text[start:end]), start, end)


class Record(NamedTuple):
    """One thing, such as an option or a person, and the things that it holds."""

    fields: tuple[Field, ...]
    """Never empty. The first one names the record."""
    children: tuple["Record", ...] = ()

    @property
    def name(self) -> str:
        return self.fields[0].value

    @property
    def span(self) -> Span:
        """From its first field on the page to its last."""
        return min(field.start for field in self.fields), max(field.end for field in self.fields)


class Tree(NamedTuple):
    """The records of one table, list or run of sections."""

    structure: Structure
    headings: tuple[str, ...]
    """The headings that it stands under, outermost first."""
    records: tuple[Record, ...]

    def walk(self) -> Iterator[tuple[tuple[Record, ...], Record]]:
        """Every record, in document order, after the records that hold it."""
        return _walk((), self.records)


def _walk(above: tuple[Record, ...], records: Iterable[Record]) -> Iterator[tuple[tuple[Record, ...], Record]]:
    for record in records:
        yield above, record
        yield from _walk((*above, record), record.children)
