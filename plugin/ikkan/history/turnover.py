"""Turnover and survival: how much of each snapshot is new, and how much of the first is left."""

from collections.abc import Hashable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import chain

import numpy as np

from ikkan.history.graph import Links
from ikkan.history.periods import Snapshot
from ikkan.history.shingles import Texts, distinct, joined, shingles

_CONTENT_WORDS = 50


@dataclass(frozen=True)
class Turnover:
    """Of pages, content or links, in one snapshot."""

    count: int
    added: int
    removed: int
    new: float | None
    """The share that the snapshot before lacked. None in the first snapshot, or where there are none."""
    surviving: float | None
    """The share of the first snapshot's that this one has. None if the first had none."""


def page_turnover(snapshots: Sequence[Snapshot]) -> list[Turnover]:
    """A renamed page is the same page."""
    return _turnover(_overlaps(snapshot.pages.keys() for snapshot in snapshots))


def link_turnover(graphs: Iterable[Links]) -> list[Turnover]:
    def pairs(links: Links) -> set[Hashable]:
        return {(page, target) for page in links.pages for target in chain(links.pages[page], links.other[page])}

    return _turnover(_overlaps(map(pairs, graphs)))


def content_turnover(snapshots: Sequence[Snapshot], texts: Texts) -> list[Turnover]:
    """Content is the distinct 50-word shingles, so text that moves to another page is not new."""
    return _turnover(_content_overlaps(snapshots, texts))


def _overlaps(sets: Iterable[Set[Hashable]]) -> Iterator[tuple[int, int, int]]:
    """Each set's size, and how much it shares with the one before and with the first."""
    first: Set[Hashable] | None = None
    before: Set[Hashable] = set()
    for items in sets:
        first = items if first is None else first
        yield len(items), len(items & before), len(items & first)
        before = items


def _content_overlaps(snapshots: Sequence[Snapshot], texts: Texts) -> Iterator[tuple[int, int, int]]:
    """The same, counting for each shingle the versions that have it: only changed pages are looked at again."""
    versions = {version.checksum: version for snapshot in snapshots for version in snapshot.pages.values()}
    hashes = {key: distinct(shingles(texts.words(version), _CONTENT_WORDS)) for key, version in versions.items()}
    known = distinct(joined(list(hashes.values())))
    holders = np.zeros(len(known), np.int32)
    first = before = holders > 0
    shown: set[str | None] = set()
    for index, snapshot in enumerate(snapshots):
        now_shown = {version.checksum for version in snapshot.pages.values()}
        for key in shown ^ now_shown:
            holders[np.searchsorted(known, hashes[key])] += 1 if key in now_shown else -1
        present = holders > 0
        first = first if index else present
        yield int(present.sum()), int((present & before).sum()), int((present & first).sum())
        shown, before = now_shown, present


def _turnover(overlaps: Iterable[tuple[int, int, int]]) -> list[Turnover]:
    series: list[Turnover] = []
    for count, kept, survivors in overlaps:
        before, first = (series[-1].count, series[0].count) if series else (0, count)
        new = share(count - kept, count) if series else None
        series.append(Turnover(count, count - kept, before - kept, new, share(survivors, first)))
    return series


def share(part: int, whole: int) -> float | None:
    return round(part / whole, 4) if whole else None
