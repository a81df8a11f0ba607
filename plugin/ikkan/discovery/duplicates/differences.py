"""What the search for duplicates gives: clusters of copies, and what they differ in."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Kind = Literal["differs", "missing", "wording"]


class Spot(NamedTuple):
    """Some text on a page."""

    page: str
    start: int
    end: int
    """Its span of `page.flow.text`."""
    text: str


@dataclass(frozen=True)
class Difference:
    kind: Kind
    record: str
    """Empty for a paragraph."""
    attribute: str
    versions: tuple[tuple[Spot, ...], ...]
    """The copies, grouped by what they say. For `missing`: those that have the record, then the one that lacks it."""
    weight: float
    """From 0 to 1: how sure it is that the copies ought to agree. It ranks differences of one kind."""
    more: tuple["Difference", ...] = ()
    """Those of other papers in the same lists that are told with it."""


@dataclass(frozen=True)
class Cluster:
    """Near-duplicate objects, or paragraphs."""

    copies: tuple[Spot, ...]
    """The start of each, with the heading that it stands under as its text."""
    similarity: float
    """Of the most similar two."""
    differences: tuple[Difference, ...]
    is_parallel: bool = False
    """Whether the copies describe things of one kind, rather than the same thing."""


@dataclass(frozen=True)
class Summary:
    pages: int
    objects: int
    clusters: int
    left_out_pages: int
    """Changelogs, archives, generated indexes and what `exclude` names."""
    dates: dict[str, int]
    """Of the pages that have near-duplicates, how many were dated by each source, or are `unknown`."""
