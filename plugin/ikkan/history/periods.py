"""Choosing the snapshots of a timeline: `--every`, `--since` and `--until`."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import accumulate
from typing import Literal, NamedTuple

from ikkan.errors import IkkanError
from ikkan.history.timeline import Life, Timeline, Version, date_of

Every = Literal["month", "quarter", "year"]

_MONTHS: dict[Every, int] = {"month": 1, "quarter": 3, "year": 12}
_READABLE = 48
"""Left to choose, take the finest period that gives no more snapshots than this."""


@dataclass(frozen=True)
class Period:
    """The stretch of time to look at, in seconds since 1970 with both ends included, and how to cut it."""

    every: Every | None = None
    since: int | None = None
    until: int | None = None

    def holds(self, time: int) -> bool:
        return (self.since is None or self.since <= time) and (self.until is None or time <= self.until)


class Snapshot(NamedTuple):
    """The site at one moment."""

    label: str
    time: int
    step: int
    pages: dict[Life, Version]


def choose_snapshots(timeline: Timeline, period: Period) -> tuple[Every | None, list[Snapshot]]:
    """The site at the end of each month, quarter or year; or after each step, where the steps are few."""
    steps = [step for step in site_steps(timeline) if period.holds(timeline.times[step])]
    if not steps:
        raise _nothing_within(timeline)
    times = [timeline.times[step] for step in steps]
    first, last = min(times), max(times)
    every = period.every
    if every is None and len(steps) > _READABLE and timeline.origin != "folders":
        every = next((every for every in _MONTHS if len(list(_ends(first, last, every))) <= _READABLE), "year")
    if every is None:
        moments = [(date_of(time), time, step) for time, step in zip(times, steps, strict=True)]
    else:
        # Like `git rev-list -1 --before`, where commit times don't ascend.
        earliest_from = list(accumulate(reversed(timeline.times), min))[::-1]
        moments = [(label, end, bisect_right(earliest_from, end) - 1) for label, end in _ends(first, last, every)]
    return every, [Snapshot(label, time, step, timeline.pages_at(step)) for label, time, step in moments]


def site_steps(timeline: Timeline) -> list[int]:
    """The steps that concern the site. Most of a repository's commits may not."""
    if timeline.origin == "folders":
        return list(range(len(timeline.times)))
    steps = set()
    for life in timeline.lives:
        steps |= {version.step for version in life.versions if version.shown or life.at(version.step - 1)}
    return sorted(steps)


def _ends(first: int, last: int, every: Every) -> Iterator[tuple[str, int]]:
    """Each period's label and last second. The final period ends with the last step."""
    start, months = datetime.fromtimestamp(first, UTC), _MONTHS[every]
    month = (start.year * 12 + start.month - 1) // months * months
    end = first - 1
    while end < last:
        year, index = divmod(month, 12)
        label = {"month": f"{year}-{index + 1:02}", "quarter": f"{year}-Q{index // 3 + 1}", "year": str(year)}[every]
        month += months
        end = int(datetime(month // 12, month % 12 + 1, 1, tzinfo=UTC).timestamp()) - 1
        yield label, min(end, last)


def _nothing_within(timeline: Timeline) -> IkkanError:
    times = [timeline.times[step] for step in site_steps(timeline)]
    return IkkanError(
        "the site has no history within those dates",
        f"choose --since and --until so that they overlap {date_of(min(times))} to {date_of(max(times))}",
    )
