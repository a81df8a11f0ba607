"""What `ikkan history` tells of each page: its edits, rhythm, changes and forecast."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from ikkan.history.change import Degree, compare
from ikkan.history.forecast import Forecast, Observed, forecasts
from ikkan.history.intervals import Distribution
from ikkan.history.periods import Period, Snapshot
from ikkan.history.rhythm import Rhythm, Rhythms
from ikkan.history.shingles import Texts
from ikkan.history.timeline import DAY, Life, Timeline, Version, date_of
from ikkan.history.updates import Updates


@dataclass(frozen=True)
class IntervalDays:
    """The mean time between updates, with its 90% confidence interval. All None if there is too little to go on."""

    mean: float | None
    low: float | None
    high: float | None


@dataclass(frozen=True)
class PageChange:
    """From one version to the next."""

    date: str
    degree: Degree
    resemblance: float
    update: bool
    """False for markup, a rename or a site-wide reformatting."""


@dataclass(frozen=True)
class PageHistory:
    page: str
    file: str
    title: str
    former_names: list[str]
    words: int
    versions: int
    """Within the dates chosen, as are `edits`, `activity` and `changes`."""
    edits: int
    """The page's creation and its real updates."""
    created: str
    last_update: str
    interval_days: IntervalDays
    gaps: int
    """How many of the page's own the interval rests on."""
    borrowed_from: str | None
    next_update: str | None
    forecast: Forecast | None
    activity: list[int]
    """Edits up to each snapshot, since the one before."""
    changes: list[PageChange]


@dataclass(frozen=True)
class RemovedPage:
    page: str
    created: str
    removed: str


class Past:
    """A timeline's pages as of the last of its snapshots."""

    def __init__(self, timeline: Timeline, period: Period, snapshots: Sequence[Snapshot], texts: Texts) -> None:
        self._timeline = timeline
        self._period = period
        self._snapshots = snapshots
        self._texts = texts
        self._last = snapshots[-1]
        updates = Updates(timeline)
        self._updates = {life: self._so_far(updates.of(life)) for life in timeline.lives}

    def pages(self, distribution: Distribution) -> list[PageHistory]:
        present = self._last.pages
        rhythms = Rhythms({version.name: self._edit_times(life) for life, version in present.items()}, distribution)
        # Pages that are gone teach the forecast too.
        runs = {life: run for life in self._timeline.lives if (run := self._observed(life))}
        forecast = dict(zip(runs, forecasts(list(runs.values())), strict=True))
        return [self._page(life, version, rhythms, forecast[life]) for life, version in present.items()]

    def removed(self) -> list[RemovedPage]:
        removed = []
        for life in self._timeline.lives:
            versions = self._so_far(life.versions)
            ends = [(shown, end) for shown, end in pairwise(versions) if life.at(shown.step) and not life.at(end.step)]
            if ends and life not in self._last.pages and self._period.holds(ends[-1][1].time):
                shown, end = ends[-1]
                removed.append(RemovedPage(shown.name, date_of(versions[0].time), date_of(end.time)))
        return sorted(removed, key=lambda page: (page.page, page.removed))

    def _page(self, life: Life, version: Version, rhythms: Rhythms, forecast: Forecast | None) -> PageHistory:
        versions = [each for each in self._so_far(life.versions) if each.checksum]
        edits, updated = self._edit_times(life), max(update.time for update in self._updates[life])
        rhythm = rhythms.of(version.name, silence=(self._last.time - max(updated, self._period.since or 0)) / DAY)
        return PageHistory(
            page=version.name,
            file=self._timeline.file(version.name),
            title=self._texts.read(version).title,
            former_names=list(dict.fromkeys(each.name for each in versions if each.name != version.name)),
            words=self._texts.size(version),
            versions=sum(self._period.holds(each.time) for each in versions),
            edits=len(edits),
            created=date_of(versions[0].time),
            last_update=date_of(updated),
            interval_days=_rounded(rhythm),
            gaps=rhythms.gaps(version.name),
            borrowed_from=rhythm.borrowed_from if rhythm else None,
            next_update=date_of(updated + rhythm.interval.mean * DAY) if rhythm else None,
            forecast=forecast,
            activity=self._activity(life),
            changes=self._changes(versions, set(self._updates[life])),
        )

    def _changes(self, versions: Sequence[Version], updates: set[Version]) -> list[PageChange]:
        pairs = [(before, after) for before, after in pairwise(versions) if self._period.holds(after.time)]
        compared = ((after, *compare(self._texts, before, after)) for before, after in pairs)
        return [
            PageChange(date_of(new.time), degree, round(alike, 3), new in updates) for new, degree, alike in compared
        ]

    def _activity(self, life: Life) -> list[int]:
        steps = [update.step for update in self._updates[life] if self._period.holds(update.time)]
        ends = [-1, *(snapshot.step for snapshot in self._snapshots)]
        return [sum(start < step <= end for step in steps) for start, end in pairwise(ends)]

    def _observed(self, life: Life) -> list[Observed]:
        run: list[Observed] = []
        before = None
        for snapshot, edits in zip(self._snapshots, self._activity(life), strict=True):
            if version := snapshot.pages.get(life):
                loss = 1 - compare(self._texts, before, version).resemblance if before and edits else None
                run.append(Observed(self._texts.size(version), loss))
                before = version
        return run

    def _edit_times(self, life: Life) -> list[int]:
        return [update.time for update in self._updates[life] if self._period.holds(update.time)]

    def _so_far(self, versions: Sequence[Version]) -> list[Version]:
        return [version for version in versions if version.step <= self._last.step]


def _rounded(rhythm: Rhythm | None) -> IntervalDays:
    return IntervalDays(*(round(days, 2) for days in rhythm.interval)) if rhythm else IntervalDays(None, None, None)
