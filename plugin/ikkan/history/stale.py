"""Pages that are overdue by their own rhythm, first those whose counterparts have moved on."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ikkan.findings import Finding, Location, Related, Severity, fingerprint
from ikkan.history.rhythm import Rhythm
from ikkan.history.timeline import DAY, date_of

RULE = "ikkan/stale"
LEFT_BEHIND = "left-behind"
_SHOWN_TIES = 5


class Tie(NamedTuple):
    """A reason for one source file to change when another does."""

    file: str
    other: str
    reason: str
    """Completes "tied to it ...", such as "as a translation"."""


@dataclass(frozen=True)
class Overdue:
    page: str
    file: str
    updated: int
    silence: int
    rhythm: Rhythm
    ever_updated: bool


def days_between(earlier: int, later: int) -> int:
    """By their dates, so that a verdict doesn't change within a day."""
    return later // DAY - earlier // DAY


def stale_findings(
    overdue: Iterable[Overdue], ties: Iterable[Tie], updated: Mapping[str, int], severity: Severity = "warning"
) -> list[Finding]:
    """Most suspect first. `updated` has each file's last update; `severity` is for the pages left behind."""
    reasons: dict[str, dict[str, str]] = defaultdict(dict)
    for tie in ties:
        reasons[tie.file].setdefault(tie.other, tie.reason)
    ranked = []
    for page in overdue:
        tied = reasons[page.file]
        newer = sorted((-updated[other], other) for other in tied if updated.get(other, 0) > page.updated)
        if not newer and not page.ever_updated:
            continue  # it may simply be finished
        related = [
            Related(Location(other), f"tied to it {tied[other]}, and updated on {date_of(-time)}")
            for time, other in newer
        ]
        # A borrowed rhythm is a guess about the page, so those with evidence of their own go first.
        rank = (not newer, page.rhythm.borrowed_from is not None, -page.silence / page.rhythm.overdue_after, page.file)
        ranked.append((rank, _finding(page, related, severity)))
    return [finding for _, finding in sorted(ranked, key=lambda pair: pair[0])]


def _finding(page: Overdue, newer: Sequence[Related], severity: Severity) -> Finding:
    message = f"{page.page} was last updated {_days(page.silence)} ago, on {date_of(page.updated)}"
    if newer:
        more = f" and {len(newer) - 1} more have" if len(newer) > 1 else " has"
        message += f", and {newer[0].location.file}{more} changed since"
    kind = LEFT_BEHIND if newer else "overdue"
    return Finding(
        rule=RULE,
        severity=severity if newer else "warning",
        kind=kind,
        message=f"{message}; {_usual(page.rhythm)}",
        location=Location(page.file, page=page.page),
        related=tuple(newer[:_SHOWN_TIES]),
        fingerprint=fingerprint(RULE, kind, page.file, (), ""),
    )


def _usual(rhythm: Rhythm) -> str:
    mean, low, high = rhythm.interval
    usual = f"every {_days(mean)} ({low:.0f} to {high:.0f})"
    if rhythm.borrowed_from is None:
        return f"it usually changes {usual}"
    section = "the whole site" if rhythm.borrowed_from == "/" else f"its section {rhythm.borrowed_from}"
    return f"with few edits of its own, it borrows from {section}: {usual}"


def _days(days: float) -> str:
    return "1 day" if days < 1.5 else f"{days:,.0f} days"
