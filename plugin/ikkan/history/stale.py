"""Pages that are overdue by their own rhythm, first those whose counterparts have moved on."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ikkan.findings import Finding, Location, Related, Severity, fingerprint
from ikkan.history.intervals import Distribution
from ikkan.history.rhythm import Rhythm, Rhythms
from ikkan.history.timeline import DAY, date_of

RULE = "ikkan/stale"
_SHOWN_TIES = 5


class Tie(NamedTuple):
    """A reason for `page` to change when `other` does."""

    page: str
    other: str
    reason: str
    """Completes "tied to it ...", such as "as a translation"."""


@dataclass(frozen=True)
class Overdue:
    page: str
    updated: int
    silence: float
    rhythm: Rhythm


def overdue_pages(updates: Mapping[str, Sequence[int]], now: float, distribution: Distribution) -> list[Overdue]:
    """`updates` holds the times of each page's real updates."""
    rhythms = Rhythms(updates, distribution)
    overdue = []
    for page, times in sorted(updates.items()):
        silence = (now - max(times)) / DAY
        if (rhythm := rhythms.of(page)) and silence > rhythm.overdue_after:
            overdue.append(Overdue(page, max(times), silence, rhythm))
    return overdue


def stale_findings(
    overdue: Iterable[Overdue],
    ties: Iterable[Tie],
    updated: Mapping[str, int],
    files: Mapping[str, str],
    tied_severity: Severity = "warning",
) -> list[Finding]:
    """Most suspect first. `updated` and `files` give the last update and the source of each page or file."""
    others: dict[str, dict[str, str]] = defaultdict(dict)
    for tie in ties:
        others[tie.page].setdefault(tie.other, tie.reason)
    ranked = []
    for page in overdue:
        newer = sorted((-updated[other], other) for other in others[page.page] if updated.get(other, 0) > page.updated)
        related = [
            Related(Location(files[other]), f"tied to it {others[page.page][other]}, and updated on {date_of(-time)}")
            for time, other in newer
        ]
        # A borrowed rhythm is a guess about the page, so its own evidence goes first.
        rank = (not newer, page.rhythm.borrowed_from is not None, -page.silence / page.rhythm.overdue_after)
        finding = _finding(page, files[page.page], [other for _, other in newer], related, tied_severity)
        ranked.append((rank, finding))
    return [finding for _, finding in sorted(ranked, key=lambda pair: pair[0])]


def _finding(page: Overdue, file: str, newer: Sequence[str], related: Sequence[Related], tied: Severity) -> Finding:
    message = (
        f"{page.page} was last updated on {date_of(page.updated)}, {_days(page.silence)} ago; {_usual(page.rhythm)}"
    )
    if newer:
        rest = f" and {len(newer) - 1} more tied to it have" if len(newer) > 1 else ", which is tied to it, has"
        message += f". {newer[0]}{rest} changed since"
    kind = "left-behind" if newer else "overdue"
    return Finding(
        rule=RULE,
        severity=tied if newer else "warning",
        kind=kind,
        message=message,
        location=Location(file, page=page.page),
        related=tuple(related[:_SHOWN_TIES]),
        fingerprint=fingerprint(RULE, kind, file, (), ""),
    )


def _usual(rhythm: Rhythm) -> str:
    mean, low, high = rhythm.interval
    usual = f"every {_days(mean)} ({low:.0f} to {high:.0f})"
    if rhythm.borrowed_from is None:
        return f"it usually changes {usual}"
    section = "the whole site" if rhythm.borrowed_from == "/" else f"its section, {rhythm.borrowed_from}"
    return f"an update is expected {usual}, a rhythm borrowed from {section}, as the page has few edits"


def _days(days: float) -> str:
    return "1 day" if days < 1.5 else f"{days:,.0f} days"
