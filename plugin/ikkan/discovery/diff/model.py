"""What `diff` gives besides its findings."""

from dataclasses import dataclass
from typing import NamedTuple

from ikkan.discovery.diff.leads import Lead


class Past(NamedTuple):
    """The commit that made an edit."""

    commit: str
    days: int
    """Its age."""


class Behind(NamedTuple):
    """What a finding was made from."""

    lead: Lead
    past: Past | None = None


@dataclass(frozen=True)
class DiffSummary:
    changed_files: int
    pages: int
    commits: int | None = None
    """How many were walked, if history was."""
    may_differ: int = 0
    """The places that were passed over, as the user has said that they may."""
    doubted: int = 0
    """Those that were not shown because the edit is large."""
