"""What `translations` gives besides its findings."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ikkan.findings import Finding

RULE = "ikkan/translation"


class Row(NamedTuple):
    """A block of the original beside its translation. A side that lacks it is None."""

    kind: str
    original: str | None
    translation: str | None
    former: str | None
    """What the original said when this was translated, if that has changed."""
    findings: tuple[Finding, ...]


@dataclass
class Edition:
    """One page in one language other than its original's."""

    language: str
    file: str
    exists: bool
    findings: list[Finding] = field(default_factory=list)
    sections: list[list[Row]] = field(default_factory=list)
    """Those with a finding, if they were asked for."""

    @property
    def state(self) -> str:
        kinds = {finding.kind for finding in self.findings}
        if not self.exists:
            return "untranslated"
        return next((kind for kind in ("unreadable", "behind") if kind in kinds), "differs" if kinds else "current")


@dataclass
class TranslatedPage:
    file: str
    language: str
    """Those of the original."""
    editions: list[Edition]


@dataclass(frozen=True)
class TranslationsSummary:
    pairs: int
    sections: int
    """Those that were aligned."""
    history: bool
    original: str
    """The language that most pages were written in."""
