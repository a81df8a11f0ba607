"""Link communities: groups of much-linked pages that the same hubs link to (Toyoda and Kitsuregawa).

Pages are numbered in the order of their names, which settles every tie.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import combinations
from typing import NamedTuple

import numpy as np

Graph = Sequence[Set[int]]
"""The pages that each page links to."""
Weights = dict[int, dict[int, float]]

_SEED_LINKS = 2
_COMMON_HUBS = 2
_ATTACHED = 0.2
_APART = 0.3
_LOYALTY = 0.1
_SITE_MAP_LINKS = 150
"""A page with more links than this is an index of everything: its many votes are too small to be worth counting."""


class Group(NamedTuple):
    authorities: list[int]
    """The members, best first."""
    hubs: list[int]
    """The pages that link to several members, best first. They need not be members."""


def find_communities(graph: Graph) -> list[Group]:
    """Disjoint, and largest first."""
    linking: dict[int, list[int]] = defaultdict(list)
    for page, targets in enumerate(graph):
        for target in targets:
            linking[target].append(page)
    seeds = {page for page, sources in linking.items() if len(sources) >= _SEED_LINKS}
    weights = _cocitations(graph, seeds)
    groups = [_ranked(members, linking) for members in _loyal(_partition(weights), weights) if len(members) > 1]
    return sorted(groups, key=lambda group: (-len(group.authorities), group.authorities))


def chart(groups: Sequence[Group], graph: Graph) -> dict[tuple[int, int], int]:
    """The number of links from each community to each other. A hub that is no member speaks for its main community."""
    member_of = {page: index for index, group in enumerate(groups) for page in group.authorities}
    edges: Counter[tuple[int, int]] = Counter()
    for page, targets in enumerate(graph):
        linked = Counter(sorted(member_of[target] for target in targets if target in member_of))
        main = next((index for index, count in linked.items() if count > max(1, linked.total() / 2)), None)
        if (source := member_of.get(page, main)) is not None:
            edges.update({(source, target): count for target, count in linked.items() if target != source})
    return dict(sorted(edges.items()))


def _cocitations(graph: Graph, seeds: Set[int]) -> Weights:
    """How strongly hubs tie each two seeds. A hub shares one vote a link among the pairs that it makes."""
    hubs: dict[int, set[int]] = defaultdict(set)
    votes: dict[tuple[int, int], float] = defaultdict(float)
    for page, targets in enumerate(graph):
        # A seed counts as linking to itself, so that pages which link to one another belong together.
        cited = sorted(seeds & {page, *targets})
        for seed in cited:
            hubs[seed].add(page)
        for pair in combinations(cited, 2) if len(cited) <= _SITE_MAP_LINKS else ():
            votes[pair] += 1 / (len(cited) - 1)
    weights: Weights = defaultdict(dict)
    for (one, other), vote in votes.items():
        if (common := len(hubs[one] & hubs[other])) >= _COMMON_HUBS:
            # One stray link ties its target to all that the hub links; sharing most of their hubs is what counts.
            weights[one][other] = weights[other][one] = vote * common**2 / (len(hubs[one]) * len(hubs[other]))
    return dict(weights)


def _partition(weights: Weights) -> list[list[int]]:
    """Groups tied more densely than their pages' popularity explains, by Louvain's method.

    Plain hubs and authorities would drift, from any seed, to the site's most linked pages.
    """
    members = {node: [node] for node in weights}
    while len(set((group_of := _regroup(weights)).values())) < len(weights):
        merged: dict[int, list[int]] = defaultdict(list)
        between: Weights = defaultdict(lambda: defaultdict(float))
        for node, group in group_of.items():
            merged[group] += members[node]
            for other, weight in weights[node].items():
                between[group][group_of[other]] += weight
        members, weights = merged, between
    return _rejoined(members, weights)


def _rejoined(members: dict[int, list[int]], between: Weights) -> list[list[int]]:
    """Modularity cuts even an evenly tied group somewhere. Join the parts that are nearly as dense across as within."""

    def density(one: int, other: int) -> float:
        return between[one].get(other, 0) / max(1, len(members[one]) * (len(members[other]) - (one == other)))

    def closeness(one: int, other: int) -> float:
        return density(one, other) / max(density(one, one), density(other, other), 1e-12)

    while pairs := [(closeness(one, other), one, other) for one in members for other in between[one] if one < other]:
        best, kept, gone = max(pairs)
        if best < _APART:
            break
        members[kept] += members.pop(gone)
        for other, weight in between.pop(gone).items():
            between[kept][other] = between[kept].get(other, 0) + weight
        for ties in between.values():
            ties[kept] = ties.get(kept, 0) + ties.pop(gone, 0)
    return [sorted(group) for group in members.values()]


def _regroup(weights: Weights) -> dict[int, int]:
    """Move each node to the neighbouring group that gains most modularity, until none moves."""
    strength = {node: sum(weights[node].values()) for node in sorted(weights)}
    total, group_strength = sum(strength.values()), dict(strength)
    group_of = {node: node for node in strength}
    moved = True
    while moved:
        moved = False
        for node, own in strength.items():
            group_strength[home := group_of[node]] -= own
            ties = {home: 1e-9}  # a draw leaves it at home, so that rounding can't keep it moving
            for other, weight in weights[node].items():
                if other != node:
                    ties[group_of[other]] = ties.get(group_of[other], 0) + weight
            # On a large site, modularity would join a close group to any other that it barely touches.
            least = _ATTACHED * weights[node].get(node, 0)
            choices = (group for group, tie in ties.items() if group == home or tie >= least)
            _, best = max((ties[group] - own * group_strength[group] / total, group) for group in choices)
            group_of[node] = best
            group_strength[best] += own
            moved |= best != home
    return group_of


def _loyal(groups: Sequence[Sequence[int]], weights: Weights) -> Iterator[list[int]]:
    """The groups without the pages, such as a home page, that are tied to them little more than to the rest."""
    strength = {page: sum(ties.values()) for page, ties in weights.items()}
    total = sum(strength.values())
    for group in groups:
        by_chance, members = sum(strength[page] for page in group) / total, set(group)
        least = by_chance + _LOYALTY * (1 - by_chance) - 1e-9
        inside = {page: sum(tie for other, tie in weights[page].items() if other in members) for page in group}
        yield [page for page in group if inside[page] >= least * strength[page]]


def _ranked(members: Sequence[int], linking: Mapping[int, Sequence[int]]) -> Group:
    """Kleinberg's iteration: good authorities are linked by good hubs, and good hubs link to good authorities."""
    sources = np.array([source for page in members for source in linking[page]])
    targets = np.array([index for index, page in enumerate(members) for _ in linking[page]])
    authority = np.ones(len(members))
    for _ in range(20):
        hub = np.bincount(sources, authority[targets])
        authority = np.bincount(targets, hub[sources]).astype(np.float64)
        authority /= authority.max()
    hubs = np.flatnonzero(np.bincount(sources) > 1)
    return Group(
        [members[index] for index in np.argsort(-authority.round(9), kind="stable")],
        hubs[np.argsort(-hub[hubs].round(9), kind="stable")].tolist(),
    )
