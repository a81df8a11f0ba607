"""Arranging the containers in panels, and sending each query to the panels that may hold it."""

from collections.abc import Iterator

import numpy as np

from ikkan.inclusion.elements import Numbers, Pairs
from ikkan.inclusion.features import Sets
from ikkan.inclusion.panel import BLOCK, Panel
from ikkan.inclusion.queries import Queries

_SMALL = 256  # features in a container
_LONG = 64  # features in a query
_WIDE, _NARROW = 32, 16  # blocks in a panel of small containers, and of large ones


def search(sets: Sets, groups: list[Queries], panels: list[Numbers]) -> Iterator[Pairs]:
    """Each pair of a query and a container on another page that has enough of its features."""
    for low in range(0, len(panels), BLOCK):
        yield from _search_panels(sets, groups, panels[low : low + BLOCK])


def _search_panels(sets: Sets, groups: list[Queries], panels: list[Numbers]) -> Iterator[Pairs]:
    unions = np.zeros(sets.feature_count, np.uint64)
    distinct = [sets.distinct_features(members) for members in panels]
    for bit, features in enumerate(distinct):
        unions[features] |= np.uint64(1 << bit)
    passed = [group.rarest.passing(unions) for group in groups]
    for bit, members in enumerate(panels):
        panel = Panel(sets, members, distinct[bit])
        for group, panels_passed in zip(groups, passed, strict=True):
            columns = np.flatnonzero((panels_passed & np.uint64(1 << bit) != 0) & (group.need <= panel.longest))
            if len(columns):
                yield from panel.containing(group, columns, rarest_first=_rarest_rule_out_most(group, panel))


def _rarest_rule_out_most(group: Queries, panel: Panel) -> bool:
    """Most pairs are a short text in a long one, where they rule out little. At a low ratio they are nearly all."""
    rarest, whole = len(group.rarest.features), len(group.whole.features)
    return (panel.longest < _SMALL or whole > _LONG) and 3 * rarest < 2 * whole


def arrange(length: Numbers, containers: Numbers) -> list[Numbers]:
    """Each panel's members, so that the unions of neighbours stay small.

    Small containers keep document order, in which a parent adds little to its children. Large ones would
    make any union match everything, so they go by size class, in narrow panels with finer unions.
    """
    lengths = length[containers]
    small, large = containers[lengths < _SMALL], containers[lengths >= _SMALL]
    large = large[np.argsort(-np.log2(length[large]).astype(np.int64), kind="stable")]
    kinds = (small, _WIDE * BLOCK), (large, _NARROW * BLOCK)
    return [members[low : low + size] for members, size in kinds for low in range(0, len(members), size)]
