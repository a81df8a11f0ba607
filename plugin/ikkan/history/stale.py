"""Pages that are overdue by their own rhythm, first those whose counterparts have moved on."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ikkan.findings import Finding, Location, Related, Severity, fingerprint
from ikkan.history.rhythm import Rhythm
from ikkan.history.timeline import DAY, Content, date_of
from ikkan.text.fold import fold

RULE = "ikkan/stale"
LEFT_BEHIND = "left-behind"
_SHOWN_TIES = 5
_AROUND = 60
"""Characters on each side of an item: about its row or sentence, as history keeps a table or list in one piece."""


class Tie(NamedTuple):
    """A reason for one source file to change when another does."""

    file: str
    other: str
    reason: str
    """Completes "tied to it ...", such as "as a translation"."""
    remedy: str
    items: frozenset[str] = frozenset()
    """What the other file has of what they share, if only a change around that counts."""

    def is_touched(self, then: Content, now: Content) -> bool:
        """By what happened to the other file between these versions."""
        before, items = "\n".join((*then.blocks, *then.links)), list(map(fold, self.items))
        return any(
            text[max(0, found.start() - _AROUND) : found.end() + _AROUND] not in before
            for text in {*now.blocks, *now.links} - {*then.blocks, *then.links}
            for item in items
            if item in text
            for found in re.finditer(rf"(?a)(?<!\w){re.escape(item)}(?!\w)", text)
        )


@dataclass(frozen=True)
class Overdue:
    page: str
    file: str
    updated: int
    silence: int
    rhythm: Rhythm
    ever_updated: bool

    def was_overdue(self, time: int) -> bool:
        return days_between(self.updated, time) > self.rhythm.overdue_after


def days_between(earlier: int, later: int) -> int:
    """By their dates, so that a verdict doesn't change within a day."""
    return later // DAY - earlier // DAY


def stale_findings(
    overdue: Iterable[Overdue], ties: Iterable[Tie], updated: Mapping[str, int], severity: Severity, as_of: int
) -> list[Finding]:
    """Most suspect first. `updated` has each file's last update; `severity` is for the pages left behind.

    A page that fell overdue only after `as_of` counts if something tied to it changed later still.
    """
    reasons: dict[str, dict[str, Tie]] = defaultdict(dict)
    for tie in ties:
        reasons[tie.file].setdefault(tie.other, tie)
    ranked = []
    for page in overdue:
        tied = reasons[page.file]
        newer = sorted((-updated[other], other) for other in tied if updated.get(other, 0) > page.updated)
        if not newer and not page.ever_updated:
            continue  # it may simply be finished
        if not page.was_overdue(max([as_of, *(-time for time, _ in newer)])):
            continue
        related = [
            Related(Location(other), f"tied to it {tied[other].reason}, and updated on {date_of(-time)}")
            for time, other in newer
        ]
        # A borrowed rhythm is a guess about the page, so those with evidence of their own go first.
        rank = (not newer, page.rhythm.borrowed_from is not None, -page.silence / page.rhythm.overdue_after, page.file)
        ranked.append((rank, _finding(page, related, severity, tied[newer[0][1]].remedy if newer else None)))
    return [finding for _, finding in sorted(ranked, key=lambda pair: pair[0])]


def _finding(page: Overdue, newer: Sequence[Related], severity: Severity, remedy: str | None) -> Finding:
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
        help=remedy,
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
