"""Sending each query to the panels that may hold it, and there to the containers that may.

The choices made here change the time alone: a union has all that its members have, so no pair is lost.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from ikkan.inclusion import counters
from ikkan.inclusion.candidates import Candidates, SingleWords, WholeSlices
from ikkan.inclusion.counters import Bits
from ikkan.inclusion.elements import Numbers, Pairs
from ikkan.inclusion.features import Sets
from ikkan.inclusion.panel import Panel, Plan, Slices, plans, union_width
from ikkan.inclusion.queries import Queries

_PANELS_AT_ONCE = 64
_QUICK, _THOROUGH = 0.6, 1.2  # margins for `Queries.rarest`
_CALLS = 300_000  # about the nanoseconds that any count takes, however small
_LONG = 48  # features in a query


class _Look(NamedTuple):
    """A filter: the queries' rarest features, with this margin, are counted in the unions of so many neighbours."""

    neighbours: int
    margin: float

    def cost(self, panel: Panel, group: Queries) -> float:
        return WholeSlices.cost_of(len(group), panel.width / self.neighbours) * len(group.rarest(self.margin))


_LOOKS = _Look(64, _QUICK), *(_Look(neighbours, _THOROUGH) for neighbours in (64, 32, 16, 8, 1))


def search(sets: Sets, groups: list[Queries], batches: list[Numbers]) -> Iterator[Pairs]:
    """Each pair of a query and a container on another page that has enough of its features."""
    left = (plan for members in batches for plan in plans(sets, members))
    while some := list(islice(left, _PANELS_AT_ONCE)):
        yield from _search_panels(sets, groups, some)


def _search_panels(sets: Sets, groups: list[Queries], panels: list[Plan]) -> Iterator[Pairs]:
    unions = np.zeros((sets.feature_count, union_width(len(panels))), np.uint8)
    for number, plan in enumerate(panels):
        unions[:, number // 8][plan.features] |= 1 << number % 8
    unions[sets.in_all :] = 0xFF
    passed = [_passing(Slices(unions), group, _QUICK) for group in groups]
    for number, plan in enumerate(panels):
        panel = Panel(sets, plan)
        yield from _search_panel(panel, _hopeful(groups, passed, number, panel.longest))


def _hopeful(groups: list[Queries], passed: list[Bits], panel: int, longest: int) -> Iterator[Queries]:
    for group, panels in zip(groups, passed, strict=True):
        which = np.flatnonzero((panels[:, panel // 8] & 1 << panel % 8 != 0) & (group.need <= longest))
        if len(which) > 0.6 * len(group):  # picking most costs more than counting the rest in vain
            yield group
        elif len(which):
            yield group.select(which)


def _passing(unions: Slices, group: Queries, margin: float) -> Bits:
    """For each query, the unions that have enough of its rarest features."""
    passed = [some.count(group.rarest(margin)).enough for some in WholeSlices.batches(unions, group)]
    return np.concatenate(passed).reshape(len(group), -1)


def _search_panel(panel: Panel, groups: Iterator[Queries]) -> Iterator[Pairs]:
    """The shorter the queries, the more unions they pass by chance, so the look gets finer from group to group.

    How soon depends on the tokens and the ratio. It is found out on the way, from what each look lets through.
    """
    looks = [look for look in _LOOKS if panel.width >= 8 * look.neighbours]
    for group in groups:
        word_cost = SingleWords.COST * group.length
        while len(looks) > 1:
            look, finer = looks[:2]
            passed = _passing(panel.slices(look.neighbours), group, look.margin)
            in_vain = int(np.bitwise_count(passed).sum())  # as far as is known
            if in_vain * word_cost > 1.5 * finer.cost(panel, group) + _CALLS:
                del looks[0]
                continue
            for words in SingleWords.batches(panel, group, passed, look.neighbours):
                for pairs in _pairs(panel, words):
                    in_vain -= len(pairs.inner)
                    yield pairs
            if in_vain * word_cost > (finer.cost(panel, group) - look.cost(panel, group)) / 2 + _CALLS:
                del looks[0]
            break
        else:
            for whole in WholeSlices.batches(panel.slices(1), group):
                yield from _pairs(panel, whole)


def _pairs(panel: Panel, candidates: Candidates) -> Iterator[Pairs]:
    """Count all the features. Where that takes long, stop after the rarest and drop the bytes that they rule out."""
    group = candidates.group
    if group.length < _LONG or candidates.cost * group.length < 2 * _CALLS:
        return candidates.pairs(candidates.count(range(group.length)), panel.members)
    rarest = group.rarest((_QUICK + _THOROUGH) / 2)
    planes, enough = candidates.count(rarest)
    left = np.count_nonzero(enough)
    if not left:
        return iter(())
    if left * SingleWords.COST < candidates.cost:
        busy = counters.busy_bytes(enough)
        candidates = SingleWords(panel, group, *candidates.locate(busy), bits=8)
        planes = [plane.take(busy) for plane in planes]
    return candidates.pairs(candidates.count(range(rarest.stop, group.length), planes), panel.members)
