"""How communities evolve from one snapshot to the next."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, pairwise
from typing import Literal

from ikkan.history.communities import Group, chart, find_communities
from ikkan.history.graph import Links
from ikkan.history.periods import Snapshot
from ikkan.history.shingles import Texts
from ikkan.history.terms import marking_terms
from ikkan.history.timeline import Life
from ikkan.text.fold import fold

Event = Literal["stayed", "appeared", "disappeared", "merged", "split"]
Order = Literal["size", "growth", "novelty", "stability"]

_TERMS = 8
_HUBS = 5


@dataclass(frozen=True)
class Step:
    """From a community's predecessor to it, in pages."""

    stayed: int
    appeared: int
    """Were in no community."""
    disappeared: int
    """Left the predecessor for no community."""
    merged: int
    """Came from other communities."""
    split: int
    """Left the predecessor for other communities."""
    growth: int
    novelty: float
    stability: float


@dataclass
class Community:
    id: int
    """Kept from one snapshot to the next where predecessor and successor choose each other."""
    name: str
    """The title of its best authority."""
    pages: list[str]
    """Best authority first."""
    hubs: list[str]
    terms: list[str]
    event: Event | None = None
    """How it came about. None in the first snapshot, as is `step`."""
    predecessor: int | None = None
    step: Step | None = None
    fate: Event | None = None
    """What became of it. None in the last snapshot."""
    successor: int | None = None


@dataclass(frozen=True)
class Edge:
    """Of the chart: links from one community to another."""

    source: int
    target: int
    links: int


@dataclass(frozen=True)
class Band:
    """Pages that went from a community of the snapshot before to one of this. None stands for no community."""

    source: int | None
    target: int | None
    pages: int
    event: Event


@dataclass
class Column:
    """The communities of one snapshot."""

    snapshot: str
    communities: list[Community]
    chart: list[Edge]
    bands: list[Band] = field(default_factory=list)


@dataclass(frozen=True)
class _Found:
    """A column in the making. Communities are known by their positions until they have their ids."""

    column: Column
    member_of: dict[Life, int]
    edges: dict[tuple[int, int], int]


def evolve(snapshots: Sequence[Snapshot], graphs: Iterable[Links], texts: Texts) -> list[Column]:
    found = list(_find(snapshots, graphs, texts))
    ids = count(1)
    for community in found[0].column.communities:
        community.id = next(ids)
    for before, after in pairwise(found):
        _follow(before, after, ids)
    for each in found:
        own = [community.id for community in each.column.communities]
        each.column.chart = [Edge(own[source], own[target], links) for (source, target), links in each.edges.items()]
    return [each.column for each in found]


def _find(snapshots: Sequence[Snapshot], graphs: Iterable[Links], texts: Texts) -> Iterator[_Found]:
    former: list[set[int]] = []
    groups: list[Group] = []
    for snapshot, links in zip(snapshots, graphs, strict=True):
        lives, versions = list(snapshot.pages), list(snapshot.pages.values())
        number = {life: index for index, life in enumerate(lives)}
        graph = [{number[target] for target in links.pages[life]} for life in lives]
        groups, former = groups if graph == former else find_communities(graph), graph
        members = [[versions[page] for page in group.authorities] for group in groups]
        communities = [
            Community(
                id=0,
                name=texts.read(pages[0]).title or pages[0].name,
                pages=[page.name for page in pages],
                hubs=[versions[hub].name for hub in group.hubs[:_HUBS]],
                terms=terms,
            )
            for group, pages, terms in zip(
                groups, members, marking_terms(members, versions, texts, _TERMS), strict=True
            )
        ]
        member_of = {lives[page]: index for index, group in enumerate(groups) for page in group.authorities}
        yield _Found(Column(snapshot.label, communities, []), member_of, chart(groups, graph))


class _Flows:
    """How many pages went from each community to each. None is no community."""

    def __init__(self, before: _Found, after: _Found) -> None:
        pages = {**before.member_of, **after.member_of}
        self.pages = Counter((before.member_of.get(page), after.member_of.get(page)) for page in pages)
        self.successor: dict[int, int] = {}
        self.predecessor: dict[int, int] = {}
        shared = ((-count, old, new) for (old, new), count in self.pages.items() if old is not None and new is not None)
        for _, old, new in sorted(shared):
            self.successor.setdefault(old, new)
            self.predecessor.setdefault(new, old)

    def event(self, old: int | None, new: int | None) -> Event:
        """What one flow of pages amounts to."""
        if old is None or new is None:
            return "appeared" if old is None else "disappeared"
        if self.successor[old] != new:
            return "split"
        return "stayed" if self.predecessor[new] == old else "merged"

    def outcome(self, old: int, new: int) -> Event:
        """What became of a whole community. A page or two changing sides is neither a merge nor a split."""
        if (event := self.event(old, new)) != "stayed":
            return event
        if list(self.successor.values()).count(new) > 1:
            return "merged"
        return "split" if list(self.predecessor.values()).count(old) > 1 else "stayed"


def _follow(before: _Found, after: _Found, ids: Iterator[int]) -> None:
    flows, olds, news = _Flows(before, after), before.column.communities, after.column.communities
    for new, community in enumerate(news):
        size, appeared = len(community.pages), flows.pages[None, new]
        if (old := flows.predecessor.get(new)) is None:
            community.id, community.event = next(ids), "appeared"
            community.step = _step(0, size, 0, appeared, 0)
            continue
        community.id = olds[old].id if flows.successor[old] == new else next(ids)
        community.event, community.predecessor = flows.outcome(old, new), olds[old].id
        community.step = _step(len(olds[old].pages), size, flows.pages[old, new], appeared, flows.pages[old, None])
    for index, community in enumerate(olds):
        heir = flows.successor.get(index)
        community.fate = "disappeared" if heir is None else flows.outcome(index, heir)
        community.successor = None if heir is None else news[heir].id
    bands = (
        Band(None if old is None else olds[old].id, None if new is None else news[new].id, pages, flows.event(old, new))
        for (old, new), pages in flows.pages.items()
    )
    after.column.bands = sorted(bands, key=lambda band: (band.source or 0, band.target or 0))


def _step(before: int, after: int, stayed: int, appeared: int, disappeared: int) -> Step:
    merged, split = after - stayed - appeared, before - stayed - disappeared
    novelty, stability = appeared / after, stayed / (before + after - stayed)
    return Step(stayed, appeared, disappeared, merged, split, after - before, round(novelty, 4), round(stability, 4))


def searched(columns: Sequence[Column], query: str) -> list[Column]:
    """Only the communities that at some time had the query in their name, their terms or a page's name."""

    def matches(community: Community) -> bool:
        return any(wanted in text.casefold() for text in (community.name, *community.terms, *community.pages))

    wanted = fold(query).casefold()
    found = {community.id for column in columns for community in column.communities if matches(community)}
    kept = {None, *found}
    return [
        Column(
            column.snapshot,
            [community for community in column.communities if community.id in found],
            [edge for edge in column.chart if {edge.source, edge.target} <= kept],
            [band for band in column.bands if {band.source, band.target} <= kept],
        )
        for column in columns
    ]


def measure(community: Community, order: Order) -> float:
    return len(community.pages) if order == "size" else getattr(community.step, order, float("-inf"))


def sorted_by(columns: Sequence[Column], order: Order) -> list[Column]:
    """Each snapshot's communities, highest first."""
    return [replace(each, communities=sorted(each.communities, key=lambda c: -measure(c, order))) for each in columns]
