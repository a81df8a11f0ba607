"""What the report is made from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ikkan.constraints.checking import Outcome
from ikkan.constraints.model import Constraint
from ikkan.discovery.diff.model import Behind
from ikkan.discovery.duplicates.differences import Cluster, Spot
from ikkan.discovery.suggest.model import Suggestion
from ikkan.discovery.translations.model import TranslatedPage
from ikkan.document.site import Site
from ikkan.findings import Finding, Location
from ikkan.history.summary import History
from ikkan.report.html.addresses import Addresses


@dataclass(frozen=True)
class Absent:
    """Why a part has no data, and how to get some."""

    cause: str
    remedy: str
    failed: bool = True
    """False where there is simply nothing to read, such as no constraint or no history."""


@dataclass(frozen=True)
class Found:
    """An analysis's findings, and a sentence on what it looked at."""

    findings: Sequence[Finding]
    summary: str
    known: Sequence[Finding] = ()
    """Those in the baseline."""


@dataclass(frozen=True, kw_only=True)
class Checked(Found):
    outcomes: Sequence[Outcome]


@dataclass(frozen=True, kw_only=True)
class Duplicates(Found):
    clusters: Sequence[Cluster]
    places: Mapping[Spot, Location]


@dataclass(frozen=True, kw_only=True)
class Stale(Found):
    date: str
    judged: int
    """How many pages have a rhythm."""


@dataclass(frozen=True, kw_only=True)
class LeftBehind(Found):
    behind: Mapping[Finding, Behind]
    command: str
    """That which finds the same."""
    files: Sequence[str]
    """Those that it counts as pages."""


@dataclass(frozen=True, kw_only=True)
class Translations(Found):
    pages: Sequence[TranslatedPage]


class PageShare(NamedTuple):
    """In words."""

    page: str
    repeated: int
    protected: int


@dataclass(frozen=True)
class Protection:
    words: int
    pages: Sequence[PageShare]
    """Those that repeat something."""


class Commit(NamedTuple):
    id: str
    date: str
    is_edited: bool
    """Whether there are uncommitted changes."""


@dataclass(frozen=True)
class Contents:
    title: str
    commit: Commit | None
    site: Site
    addresses: Addresses
    constraints: Sequence[Constraint]
    check: Checked | Absent
    protection: Protection | Absent
    suggestions: Sequence[Suggestion] | Absent
    duplicates: Duplicates | Absent
    links: Found | Absent
    translations: Translations | Absent
    history: History | Absent
    stale: Stale | Absent
    left_behind: LeftBehind | Absent
    """Not among `analyses`: the site's verdict doesn't depend on what is committed."""
    notices: Sequence[str]

    @classmethod
    def lacking(cls, title: str, commit: Commit | None, gap: Absent) -> "Contents":
        """Where no analysis could run."""
        return cls(title, commit, Site({}), Addresses(".", "."), (), gap, gap, gap, gap, gap, gap, gap, gap, gap, ())

    @property
    def findings(self) -> list[Finding]:
        return [finding for part in self.analyses.values() for finding in part.findings]

    @property
    def analyses(self) -> dict[str, Found]:
        """Those that give findings, and ran."""
        parts = {"check": self.check, "duplicates": self.duplicates, "links": self.links, "stale": self.stale}
        parts["translations"] = self.translations
        return {name: part for name, part in parts.items() if not isinstance(part, Absent)}
