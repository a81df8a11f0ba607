"""Each page's rhythm: its mean interval between updates, borrowed from its section where it has few of its own."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ikkan.history.intervals import Days, Distribution, Interval, borrowed_interval, mean_interval
from ikkan.history.timeline import DAY

ENOUGH_GAPS = 5
_SITTING = DAY / 2
"""Edits this soon after an update are part of it. An afternoon's corrections are not a rhythm."""


@dataclass(frozen=True)
class Rhythm:
    """All in days."""

    interval: Interval
    borrowed_from: str | None
    """The section that lent gaps, such as `guide/`; `/` for the whole site."""
    overdue_after: float
    """The silence that would be unusual for this page."""


def gaps_between(times: Sequence[int]) -> Days:
    sittings: list[int] = []
    for time in sorted(times):
        if not sittings or time - sittings[-1] >= _SITTING:
            sittings.append(time)
    return np.diff(np.array(sittings, np.float64)) / DAY


class Rhythms:
    """The rhythms of a site's pages, given the times of each one's updates."""

    def __init__(self, updates: Mapping[str, Sequence[int]], distribution: Distribution) -> None:
        self._distribution = distribution
        self._gaps = {name: gaps_between(times) for name, times in sorted(updates.items())}
        self._lenders: dict[str, list[str]] = defaultdict(list)
        for name, gaps in self._gaps.items():
            for section in _sections(name) if len(gaps) else ():
                self._lenders[section].append(name)

    def gaps(self, name: str) -> int:
        return len(self._gaps[name])

    def of(self, name: str, silence: float = 0) -> Rhythm | None:
        """None if neither the page nor the site has been updated enough to tell.

        `silence` is the days since the last update. Where gaps are few, a long one is most of the evidence: a licence
        that never changes doesn't have the rhythm of the busy pages beside it.
        """
        own = self._gaps[name]
        section = None if len(own) >= ENOUGH_GAPS else self._section_to_borrow_from(name)
        if section is None:
            if len(own) < 2:
                return None
            interval = mean_interval(own, self._distribution if len(own) >= ENOUGH_GAPS else "exponential")
            return Rhythm(interval, None, _unusual(interval, own))
        lenders = [self._gaps[other] for other in self._lenders[section] if other != name]
        lent = np.concatenate(lenders)
        # Each page has an equal say, or the section's busiest would speak for all.
        weights = np.concatenate([np.full(len(gaps), 1 / len(gaps) / len(lenders)) for gaps in lenders])
        interval = borrowed_interval(own, lent, weights, ENOUGH_GAPS)
        if silence > interval.mean:
            interval = borrowed_interval(np.append(own, silence), lent, weights, ENOUGH_GAPS)
        return Rhythm(interval, section, _unusual(interval, own))

    def _section_to_borrow_from(self, name: str) -> str | None:
        for section in _sections(name):
            if sum(len(self._gaps[other]) for other in self._lenders[section] if other != name) >= ENOUGH_GAPS:
                return section
        return None


def _unusual(interval: Interval, gaps: Days) -> float:
    """Longer than 19 in 20 of the page's gaps; and one missed beat is no alarm, however regular the page."""
    beats = 2 if len(gaps) >= ENOUGH_GAPS else 3
    return max(beats * interval.mean, interval.high, float(np.quantile(gaps, 0.95)) if len(gaps) else 0)


def _sections(name: str) -> Iterator[str]:
    """The folders above a page, nearest first. A URL's stop at its host."""
    parts = name.rstrip("/").split("/")[:-1]
    if "://" in name:
        parts = parts if len(parts) > 2 else name.split("/")[:3]
    for depth in range(len(parts), 2 if "://" in name else -1, -1):
        yield "/".join(parts[:depth]) + "/"
