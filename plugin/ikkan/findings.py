"""The one type that every analysis reports in."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Literal, NamedTuple

Severity = Literal["error", "warning"]


class Excerpt(NamedTuple):
    """A source line, cut at the text to underline."""

    before: str
    marked: str
    after: str

    @classmethod
    def of(cls, text: str, start: int, end: int, margin: int = 200) -> "Excerpt":
        """The line of `text` that holds `start`. The margin bounds the line of a minified page."""
        before = text[max(0, start - margin) : start].rpartition("\n")[2]
        rest = text[start : min(end, start + margin) + margin].partition("\n")[0]
        length = min(end - start, margin)
        return cls(before, rest[:length], rest[length:])


@dataclass(frozen=True, order=True, slots=True)
class Location:
    """A place in a source file. Lines and columns count from 1, columns in code points."""

    file: str
    line: int = 1
    column: int = 1
    exact: bool = field(default=True, compare=False)
    """False for generated text, which points to its directive or heading."""
    excerpt: Excerpt | None = field(default=None, compare=False, repr=False)
    page: str | None = field(default=None, compare=False, repr=False)
    """The page that shows the text. An included file is not a page itself."""
    end_line: int | None = field(default=None, compare=False, repr=False)
    end_column: int | None = field(default=None, compare=False, repr=False)
    """Just past the last character. None where only a point is known."""
    span: tuple[int, int] | None = field(default=None, compare=False, repr=False)
    """In the text of `page`, by which a place in built HTML is found again in its source."""
    compared: str = field(default="", compare=False, repr=False)
    """What the text here stands for, if the finding is about that: a link's target, an id, a count, a key."""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"

    def holds(self, point: "Location") -> bool:
        """Its end counts, where a cursor stands after typing it."""
        return self <= point <= Location(self.file, self.end_line or self.line, self.end_column or self.column)


@dataclass(frozen=True, slots=True)
class Related:
    """Another place that a finding concerns, such as the other side of a constraint."""

    location: Location
    note: str


@dataclass(frozen=True, order=True, slots=True)
class TextEdit:
    """Replaces `old`, which starts at this line and column of a file's decoded text, where lines end in `\\n`."""

    file: str
    line: int
    column: int
    old: str
    new: str

    @property
    def end(self) -> tuple[int, int]:
        """The line and column just past `old`."""
        *above, last = self.old.split("\n")
        return self.line + len(above), len(last) + (1 if above else self.column)


def edited(text: str, edits: Iterable[TextEdit]) -> str | None:
    """One file's text after its edits. None if they overlap, or if it doesn't have what they replace."""
    starts = list(accumulate((len(line) + 1 for line in text.split("\n")), initial=0))
    parts, position = [], 0
    for edit in sorted(edits, key=lambda edit: (edit.line, edit.column, len(edit.old))):
        start = starts[min(edit.line, len(starts)) - 1] + edit.column - 1
        if start < position or not text.startswith(edit.old, start):
            return None
        parts += [text[position:start], edit.new]
        position = start + len(edit.old)
    return "".join(parts) + text[position:]


@dataclass(frozen=True, slots=True)
class Finding:
    """Something that a maintainer should look at."""

    rule: str
    severity: Severity
    kind: str
    message: str
    location: Location
    related: tuple[Related, ...] = ()
    fingerprint: str = ""
    why: str | None = None
    """The constraint's own explanation."""
    help: str | None = None
    """What to do about it, where the message doesn't make that plain."""
    edits: tuple[TextEdit, ...] = field(default=(), compare=False)
    """The repair, where it is certain. They apply together, and may be in another file than `location`."""


def fingerprint(rule: str, kind: str, file: str, key: Iterable[str], item: str) -> str:
    """Name a finding by what it is about, so that moving text or rewording a message keeps the name."""
    parts = "\0".join([rule, kind, file, "\1".join(key), item])
    return hashlib.sha256(parts.encode("utf-8", "surrogatepass")).hexdigest()[:16]


def in_order(findings: Iterable[Finding]) -> list[Finding]:
    """By place, then by rule: the same input gives the same bytes out."""
    return sorted(findings, key=lambda finding: (finding.location, finding.rule, finding.kind, finding.message))
