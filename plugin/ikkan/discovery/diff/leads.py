"""A place that may have been left behind, the change that leads to it, and the clues for and against."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ikkan.discovery.diff.statements import Address, Statement
from ikkan.discovery.weights import Diff
from ikkan.findings import Location
from ikkan.text.traced import Span

Kind = Literal["copy", "name", "value", "link", "label", "added", "removed", "count", "tab", "code", "translation"]


class Spot(NamedTuple):
    """A part of a statement's text, one of its links' targets, or by default all of it."""

    statement: Statement
    part: Span | Address | None = None

    @property
    def text(self) -> str:
        if isinstance(self.part, Address):
            return self.part.href
        return self.statement.text[slice(*self.part or (None,))]

    @property
    def start(self) -> int:
        return 0 if self.part is None or isinstance(self.part, Address) else self.part[0]

    @property
    def location(self) -> Location:
        file = self.statement.file
        if isinstance(self.part, Address):
            return file.page.target_location(self.part.element)
        return file.locate(self.statement, *self.part or ())


@dataclass(frozen=True, eq=False)
class Cause:
    """One change. `old` is empty for what was added, and `new` for what was removed."""

    kind: Kind
    old: str
    new: str
    spot: Spot
    """After the edit or, where nothing is left, before it."""
    former: Statement | None
    """The statement as it was."""


@dataclass(eq=False)
class Lead:
    cause: Cause
    spot: Spot
    clues: frozenset[str]

    @property
    def score(self) -> int:
        return sum(Diff.CLUES[clue] for clue in self.clues)

    @property
    def is_doubted(self) -> bool:
        """Whether it would be a warning if the edit were smaller."""
        return "large_edit" in self.clues and self.score < Diff.SURE


def clues(**observed: object) -> frozenset[str]:
    """The names of those that hold. Each has its weight in `Diff.CLUES`."""
    assert observed.keys() <= Diff.CLUES.keys(), observed.keys() - Diff.CLUES.keys()
    return frozenset(name for name, holds in observed.items() if holds)


def span_of(statement: Statement, tokens: range) -> Span:
    """For no tokens, that of their neighbour."""
    if not statement.tokens:
        return 0, len(statement.text)
    first = min(tokens.start, len(statement.tokens) - 1)
    return statement.tokens[first].start, statement.tokens[max(first, tokens.stop - 1)].end
