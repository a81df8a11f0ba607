"""A suggestion, as users see it."""

from dataclasses import dataclass
from typing import Any

from ikkan.findings import Finding, Location, Related

Steps = dict[str, Any]
"""A constraint, or one of its sides, as plain data."""


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A constraint that the site seems to be meant to keep."""

    id: str
    """Follows from the two places, so it outlasts edits to their text."""
    name: str
    score: float
    """From 0 to 1."""
    reason: str
    holds: bool
    constraint: Steps
    """What stands under its name in the settings."""
    yaml: str
    """Its name and `constraint`, ready to go under `constraints:`."""
    location: Location
    related: tuple[Related, ...]
    findings: tuple[Finding, ...] = ()
    """What a check would report today."""
    with_differences: Steps | None = None
    """If it doesn't hold: the constraint with today's differences under `except`, so that it does."""
