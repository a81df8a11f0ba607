"""Everything that `ikkan history` reports. These classes, field for field, are its JSON."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import get_args

from ikkan.history.change import Degree, compare
from ikkan.history.evolution import Column, evolve
from ikkan.history.graph import links_of
from ikkan.history.intervals import Distribution
from ikkan.history.pages import PageHistory, Past, RemovedPage
from ikkan.history.periods import Every, Period, Snapshot, choose_snapshots, site_steps
from ikkan.history.records import RecordHistory
from ikkan.history.shingles import Texts
from ikkan.history.terms import Term, follow_term
from ikkan.history.timeline import Origin, Timeline, date_of
from ikkan.history.turnover import Turnover, content_turnover, link_turnover, page_turnover


@dataclass(frozen=True)
class SnapshotSummary:
    label: str
    date: str
    words: int
    changes: dict[Degree, int]
    """The pages that the snapshot before had too, by their degree of change since."""
    pages: Turnover
    content: Turnover
    links: Turnover


@dataclass(frozen=True)
class History:
    source: Origin
    folder: str
    steps: int
    """The commits, folders or fetches read."""
    every: Every | None
    """None if each step is a snapshot."""
    snapshots: list[SnapshotSummary]
    pages: list[PageHistory]
    """Those of the last snapshot."""
    removed_pages: list[RemovedPage]
    terms: list[Term]
    evolution: list[Column]
    """The link communities of each snapshot."""
    objects: list[RecordHistory] | None = None
    """None unless asked for."""


def summarise(
    timeline: Timeline,
    period: Period,
    words: Callable[[str], list[str]],
    terms: Sequence[str] = (),
    distribution: Distribution = "resampled",
) -> History:
    every, snapshots = choose_snapshots(timeline, period)
    texts = Texts(timeline.read, words)
    past = Past(timeline, period, snapshots, texts)
    graphs = [links_of(snapshot, timeline.read) for snapshot in snapshots]
    sizes = [sum(map(texts.size, snapshot.pages.values())) for snapshot in snapshots]
    changes = map(_changes, [texts] * len(snapshots), [None, *snapshots], snapshots)
    turnovers = page_turnover(snapshots), content_turnover(snapshots, texts), link_turnover(graphs)
    return History(
        source=timeline.origin,
        folder=timeline.folder,
        steps=sum(period.holds(timeline.times[step]) for step in site_steps(timeline)),
        every=every,
        snapshots=[
            SnapshotSummary(snapshot.label, date_of(snapshot.time), *measures)
            for snapshot, *measures in zip(snapshots, sizes, changes, *turnovers, strict=True)
        ],
        pages=past.pages(distribution),
        removed_pages=past.removed(),
        terms=[follow_term(term, snapshots, texts, sizes) for term in terms],
        evolution=evolve(snapshots, graphs, texts),
    )


def _changes(texts: Texts, before: Snapshot | None, after: Snapshot) -> dict[Degree, int]:
    former = before.pages if before else {}
    counts = Counter(compare(texts, former[life], new).degree for life, new in after.pages.items() if life in former)
    return {degree: counts[degree] for degree in get_args(Degree)}
