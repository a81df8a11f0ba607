"""The inclusion join: every pair of elements in which the first has enough of its tokens in the second."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from ikkan.inclusion.elements import Elements, Numbers, Pairs
from ikkan.inclusion.features import Vocabulary, page_starts
from ikkan.inclusion.queries import queries
from ikkan.inclusion.slices import search


def join(
    inner: Elements, outer: Elements | None = None, *, ratio: Fraction | float, same_page: bool = False
) -> Iterator[Pairs]:
    """All pairs at `ratio` (above 0, at most 1) or more, in batches whose order depends on the input alone.

    Without `outer` the elements are joined with each other: across pages and, with `same_page`, also within a
    page, but never with their own ancestors or descendants. An empty element is in no pair.
    """
    need = needed(inner.sizes, ratio)
    if not inner.sizes.any():
        return
    if outer is not None:
        yield from _between(inner, outer, need)
        return
    vocabulary = Vocabulary.across(inner.tokens, page_starts(inner), keep_all=same_page)
    for x, y, shared in _pairs(vocabulary, inner.start, inner.stop, need, np.ones(len(inner), np.bool_)):
        apart = inner.page.take(x) != inner.page.take(y)
        if same_page:
            apart |= (inner.stop.take(x) <= inner.start.take(y)) | (inner.stop.take(y) <= inner.start.take(x))
        if apart.any():
            yield Pairs(x[apart], y[apart], shared[apart])


def needed(sizes: Numbers, ratio: Fraction | float) -> Numbers:
    """The fewest shared tokens that reach `ratio`, in exact arithmetic: 0.55 of 100 is 55."""
    exact = Fraction(str(ratio))
    if not 0 < exact <= 1:
        raise ValueError(f"a ratio is above 0 and at most 1, not {ratio}")
    distinct, which = np.unique(sizes, return_inverse=True)
    need = [max(-(-size * exact.numerator // exact.denominator), 1) for size in distinct.tolist()]
    return np.array(need, np.int64)[which]


def _between(inner: Elements, outer: Elements, need: Numbers) -> Iterator[Pairs]:
    both = Elements.of_pages([inner, outer])
    vocabulary = Vocabulary.across(both.tokens, np.array([len(inner.tokens)]), keep_all=False)
    need = np.concatenate([need, outer.sizes + 1])
    for x, y, shared in _pairs(vocabulary, both.start, both.stop, need, both.page == 1):
        if len(x):
            yield Pairs(x, y - len(inner), shared)


def _pairs(
    vocabulary: Vocabulary, start: Numbers, stop: Numbers, need: Numbers, contains: NDArray[np.bool_]
) -> Iterator[Pairs]:
    length = vocabulary.lengths(start, stop)
    contained = length >= need
    if not contained.any():
        return
    if 2 * length[contained].sum() < length.sum():
        vocabulary = vocabulary.within(start[contained], stop[contained])
        length = vocabulary.lengths(start, stop)
    contains &= length >= need[contained].min()
    sets = vocabulary.sets(start, length * (contained | contains))
    groups = list(queries(sets, np.flatnonzero(contained), need))
    yield from search(sets, groups, np.flatnonzero(contains))
