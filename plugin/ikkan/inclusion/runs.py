"""Cutting a large join into tasks. A run is some consecutive pages; a task joins one run with one run of containers."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise, product

import numpy as np

from ikkan.inclusion.elements import Elements, Pairs
from ikkan.inclusion.features import cut
from ikkan.inclusion.join import join

RUN_WEIGHT = 9_000_000
"""A run ends with the page that takes it to this weight. Joining two such takes about 400 MB."""


@dataclass(frozen=True, slots=True)
class Task:
    """The arguments of one `join`."""

    inner: Elements
    outer: Elements | None
    ratio: Fraction | float
    same_page: bool = False

    def pairs(self) -> Iterator[Pairs]:
        return join(self.inner, self.outer, ratio=self.ratio, same_page=self.same_page)

    def count(self) -> int:
        return sum(len(batch.inner) for batch in self.pairs())

    def collect(self) -> Pairs:
        return Pairs.collect(self.pairs())


def weight(elements: Elements) -> int:
    """What the join's memory grows with: a token counts once, and once more for each element around it."""
    return len(elements.tokens) + int(elements.sizes.sum())


def join_pages(
    elements: Elements,
    *,
    ratio: Fraction | float,
    same_page: bool = False,
    spread: Callable[[Callable[[Task], Pairs], Iterable[Task]], Iterable[Pairs]] = map,
) -> Pairs:
    """All the pairs of `join` at once and in order, for joins that find few. `spread` is an executor's `map`.

    The elements must stand in the order of their pages.
    """
    edges = _edges(elements)
    runs = [_alone(elements.select(slice(low, high))) for low, high in pairwise(edges)]
    order = list(product(range(len(runs)), repeat=2))
    results = spread(Task.collect, (Task(runs[i], None if i == j else runs[j], ratio, same_page) for i, j in order))
    return Pairs.collect(
        Pairs(found.inner + edges[i], found.outer + edges[j], found.shared)
        for (i, j), found in zip(order, results, strict=True)
    )


def _edges(elements: Elements) -> list[int]:
    """The first element of each run, and the number of elements."""
    if not len(elements):
        return []
    firsts = np.flatnonzero(np.diff(elements.page, prepend=-1))
    tokens = np.maximum.reduceat(elements.stop, firsts) - np.minimum.reduceat(elements.start, firsts)
    pages = cut(tokens + np.add.reduceat(elements.sizes, firsts), RUN_WEIGHT)
    return [*firsts[pages[:-1]].tolist(), len(elements)]


def _alone(run: Elements) -> Elements:
    """Without the tokens of other runs."""
    low = run.start.min()
    return Elements(run.tokens[low : run.stop.max()], run.start - low, run.stop - low, run.page - run.page[0])
