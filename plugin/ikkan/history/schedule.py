"""When to fetch a page again, from nothing but past visits and whether each saw a change.

A version is lost only if the page changes again before it is fetched. So a page is due once the changes that it is
expected to have had since its last visit, weighed by how soon another may follow, pass a threshold.
"""

import math
import zlib
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import urlsplit

from ikkan.history.timeline import DAY

SHORTEST_DAYS = 0.8
"""Under a day, so that a daily job that starts a little early still finds a busy page due."""
LONGEST_DAYS = 90

# These and the exponents below were fitted by replaying real edit times: see benchmarks/schedule.py.
_THRESHOLD = 0.107
_SITE_MEMORY_DAYS = 300
_PAGE_MEMORY_DAYS = 1000
_BORROWED_DAYS = 220


class Visit(NamedTuple):
    """One successful fetch. A page's first visit has nothing to compare with, so its `changed` is ignored."""

    time: float
    changed: bool


@dataclass
class _Rate:
    """Changes seen, and the days of watching that it took."""

    changes: float = 0
    days: float = 0

    def add(self, changed: bool, days: float, fading: float = 0) -> None:
        kept = math.exp(-fading)
        self.changes = self.changes * kept + changed
        self.days = self.days * kept + days

    def per_day(self, prior: float, weight: float) -> float:
        """The rate, as if `weight` more days had been watched at the rate `prior`."""
        return (self.changes + prior * weight) / (self.days + weight)


@dataclass
class _News:
    """What the visits to a group of pages saw, as running totals."""

    times: list[float] = field(default_factory=list)
    totals: list[tuple[int, float]] = field(default_factory=lambda: [(0, 0.0)])

    def add(self, visit: Visit, days: float) -> None:
        self.times.append(visit.time)
        self.totals.append((self.totals[-1][0] + visit.changed, self.totals[-1][1] + days))

    def surprise(self, since: float, rate: float) -> float:
        """Changes seen after `since`, over those expected. One merge or release changes many pages at once."""
        (changes, days), (old_changes, old_days) = self.totals[-1], self.totals[bisect_right(self.times, since)]
        return (changes - old_changes + 1) / ((days - old_days) * rate + 1)


@dataclass
class _Site:
    visited: float = 0
    rate: _Rate = field(default_factory=_Rate)
    follow_ups: _Rate = field(default_factory=_Rate)
    """Of the visits that came next after a change: high where edits come in bursts."""
    news: _News = field(default_factory=_News)
    sections: defaultdict[str, _News] = field(default_factory=lambda: defaultdict(_News))


@dataclass
class _Page:
    site: _Site
    section: _News
    visited: float
    changed: float
    rate: _Rate = field(default_factory=_Rate)


class Schedule:
    """The due dates of pages, given each URL's visits. Pages on one host inform one another."""

    def __init__(self, visits: Mapping[str, Sequence[Visit]]) -> None:
        self._sites: defaultdict[str, _Site] = defaultdict(_Site)
        self._pages: dict[str, _Page] = {}
        for visit, url in sorted((visit, url) for url, log in visits.items() for visit in log):
            self.record(url, visit)

    def record(self, url: str, visit: Visit) -> None:
        """Learn from a visit, which must be the latest so far."""
        page = self._pages.get(url)
        if page is None:
            parts = urlsplit(url)
            site = self._sites[parts.netloc]
            section = site.sections[parts.path.rstrip("/").rpartition("/")[0]]
            self._pages[url] = _Page(site, section, visit.time, visit.time)
            return
        site, days = page.site, (visit.time - page.visited) / DAY
        if page.rate.days and page.changed == page.visited:
            site.follow_ups.add(visit.changed, days)
        site.rate.add(visit.changed, days, (visit.time - site.visited) / DAY / _SITE_MEMORY_DAYS)
        page.rate.add(visit.changed, days, days / _PAGE_MEMORY_DAYS)
        site.news.add(visit, days)
        page.section.add(visit, days)
        site.visited = page.visited = visit.time
        if visit.changed:
            page.changed = visit.time

    def is_due(self, url: str, now: float) -> bool:
        """Whether to fetch the page now. A last visit in the future means a wrong clock, and holds nothing back."""
        page = self._pages.get(url)
        return page is None or not page.visited - DAY <= now < self.next_visit(url)

    def next_visit(self, url: str) -> float:
        """When a page that has been visited falls due, unless news of its neighbours comes first."""
        page = self._pages[url]
        days = _THRESHOLD / _urgency(page)
        if not page.rate.days:
            # Pages found together are spread out, so that each day some bring news of the rest.
            days *= 0.65 + 0.6 * zlib.crc32(url.encode("utf-8", "replace")) / 2**32
        return page.visited + min(max(days, SHORTEST_DAYS), LONGEST_DAYS) * DAY


def _urgency(page: _Page) -> float:
    """What each day of waiting risks."""
    site = page.site
    usual = site.rate.per_day(1 / 100, 100)
    since = page.visited + DAY / 2  # what the same run saw is no news
    news = math.pow(site.news.surprise(since, usual), 0.75) * math.pow(page.section.surprise(since, usual), 0.62)
    monthly_bursts = site.follow_ups.per_day(1 / 50, 50) * 30
    quiet_months = ((page.visited - page.changed) / DAY + 4) / 30
    cooling = math.pow(quiet_months, max(0.0, 0.33 + 0.2 * math.log(monthly_bursts)))
    return page.rate.per_day(usual, _BORROWED_DAYS) * news * math.pow(monthly_bursts, 0.35) / cooling
