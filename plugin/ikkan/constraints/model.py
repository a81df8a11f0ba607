"""A constraint as the settings state it, and what checking needs from outside."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

from ikkan.document.page import Page
from ikkan.document.site import Site
from ikkan.findings import Finding, Location, Related, Severity, TextEdit, fingerprint
from ikkan.selection.model import Item, Selection
from ikkan.selection.narrowing import LearnedFields
from ikkan.selection.selecting import Selected, select
from ikkan.text.words import Tokeniser


class Exemption(NamedTuple):
    """One entry of `except`, folded. A bare entry has `either`, which stands for an item or for a key."""

    typed: str
    location: Location
    either: str | None = None
    key: tuple[str, ...] | None = None
    item: str | None = None
    page: str | None = None


@dataclass(frozen=True)
class Constraint:
    name: str
    every: Selection
    other: Selection
    """`in` or `not_in`."""
    location: Location
    forbidden: bool = False
    """Whether the other side is `not_in`."""
    both_ways: bool = False
    in_each: bool = False
    compare: str = "items"
    ratio: Fraction = Fraction(1)
    shared: tuple[tuple[str, ...], ...] = ()
    """For `compare: passages`: the marks of each run of shared passages."""
    exemptions: tuple[Exemption, ...] = ()
    only_shared_keys: bool = False
    needs_partner: bool = False
    wildcards: bool = False
    severity: Literal["error", "warning", "off"] = "error"
    why: str | None = None

    @property
    def compares_whole(self) -> bool:
        """Whether an item is found or not as a whole, so that `ratio` is a share of the items."""
        return self.compare in ("items", "values")

    @property
    def other_name(self) -> str:
        return "not_in" if self.forbidden else "in"

    def finding(
        self,
        kind: str,
        message: str,
        place: Location,
        key: Iterable[str],
        item: str = "",
        *,
        related: Iterable[Related] = (),
        remedy: str | None = None,
        named_as: str = "",
    ) -> Finding:
        """`key` and `item` go into its fingerprint. Checking nothing is an error whatever the `severity`."""
        is_error = kind == "empty" or (self.severity == "error" and kind != "unused-exception")
        name = fingerprint(self.name, named_as or kind, place.file, key, item)
        severity: Severity = "error" if is_error else "warning"
        return Finding(self.name, severity, kind, message, place, tuple(related), name, self.why, remedy)


class Gone(NamedTuple):
    """The names under a step of a selection that find nothing, and the pages that were searched for them."""

    selection: Selection
    step: str
    names: tuple[str, ...]
    pages: Sequence[Page] = ()


class Renamed(NamedTuple):
    said: str
    edits: tuple[TextEdit, ...]
    """To the settings."""


@dataclass(frozen=True)
class Context:
    """All that a check reads besides the constraint."""

    site: Site
    tokeniser: Tokeniser = field(default_factory=Tokeniser)
    synonyms: tuple[tuple[str, ...], ...] = ()
    learned: LearnedFields | None = None
    select: Callable[[Selection, Page, Site, frozenset[str], LearnedFields | None], Selected] = select
    """A host that stays warm passes one that remembers its results."""
    renamed: Callable[[Constraint, Gone, "Context"], Renamed | None] = field(default=lambda *_: None)
    """What history says became of a name."""


class Match(NamedTuple):
    """How one item fared against the other side's items with the same key."""

    item: Item
    found: bool
    closest: Item | None = None
    """What it was found in or, if it wasn't, the near miss."""
    close: bool = False
    """Whether the near miss is so near that the two are probably one thing, written differently."""
    detail: str = ""
    """The evidence in words, such as the ratio and the missing words."""
    remark: str = ""
    """A doubt about a match that holds, which `explain` shows."""
    complaint: str = ""
    """What is wrong with the item, if that is not that it is missing or differs."""
    help: str | None = None
    named_as: str = ""
    """The kind in its fingerprint, where that is not its own: baselines know a changed cell as a missing item."""
    message: str = ""
    related: tuple[Related, ...] = ()
    """Those of its finding, where the comparison words that itself."""

    @property
    def kind(self) -> str:
        """Of a match that wasn't found."""
        return "differs" if self.close and self.closest else "missing"
