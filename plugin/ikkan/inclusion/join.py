"""The inclusion join: every pair of elements in which the first has enough of its tokens in the second.

1. Repeats are numbered, so that a multiset becomes a set of features. A word that occurs on one page only is a certain
   miss, and is dropped with the elements that it rules out. Where many are, `screening` drops most elements first.
2. Containers are cut into panels. A feature's slice has one bit for each container of a panel that has it. Shorter
   slices have one bit for the union of 8, 16, 32 or 64 neighbours, and one for a whole panel's.
3. For thousands of elements at once, the slices of their features are added with carry-save adders. Their rarest
   features are counted in the unions first: coarse ones for long elements, finer ones for short.
4. All features are then counted in the containers whose union passed, or in whole slices where too many did. Those
   counts are exact, so nothing is left to verify.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from ikkan.inclusion.elements import Elements, Numbers, Pairs
from ikkan.inclusion.features import Vocabulary, page_starts
from ikkan.inclusion.panel import arrange
from ikkan.inclusion.queries import queries
from ikkan.inclusion.screening import screen
from ikkan.inclusion.search import search

_SELDOM_SHARED = 0.75
"""Screening pays if less than this share of the tokens is on a second page."""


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
    elif same_page:
        yield from _within_pages_too(inner, need)
    else:
        pages = page_starts(inner)
        vocabulary = Vocabulary.across(inner.tokens, pages, keep_all=False)
        yield from _pairs(vocabulary, inner, need, np.ones(len(inner), np.bool_), pages)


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
    out_of_reach, pages = outer.sizes + 1, page_starts(outer) + len(inner.tokens)
    for x, y, shared in _pairs(vocabulary, both, np.concatenate([need, out_of_reach]), both.page == 1, pages):
        yield Pairs(x, y - len(inner), shared)


def _within_pages_too(elements: Elements, need: Numbers) -> Iterator[Pairs]:
    vocabulary = Vocabulary.across(elements.tokens, page_starts(elements), keep_all=True)
    each_alone = replace(elements, page=np.arange(len(elements)))
    for x, y, shared in _pairs(vocabulary, each_alone, need, np.ones(len(elements), np.bool_)):
        apart = (elements.stop.take(x) <= elements.start.take(y)) | (elements.stop.take(y) <= elements.start.take(x))
        if apart.any():
            yield Pairs(x[apart], y[apart], shared[apart])


def _pairs(
    vocabulary: Vocabulary, elements: Elements, need: Numbers, is_outer: NDArray[np.bool_], pages: Numbers | None = None
) -> Iterator[Pairs]:
    """The pairs across pages. Elements with too few shareable tokens to be in any are set aside first.

    `pages` is where the containers' pages begin in the tokens, if they don't overlap.
    """
    length = vocabulary.lengths(elements.start, elements.stop)
    is_inner = length >= need
    if pages is not None and is_inner.any() and len(vocabulary.words) < _SELDOM_SHARED * len(elements.tokens):
        inner = np.flatnonzero(is_inner)
        is_inner[inner], vocabulary = screen(vocabulary, pages, elements.select(inner), need[inner])
        length = vocabulary.lengths(elements.start, elements.stop)
    if not is_inner.any():
        return
    is_outer = is_outer & (length >= need[is_inner].min())
    batches = arrange(length, np.flatnonzero(is_outer))
    order = np.concatenate([*batches, np.flatnonzero(is_inner & ~is_outer)])
    sets = vocabulary.sets(elements.start, length, elements.page, order)
    yield from search(sets, list(queries(sets, np.flatnonzero(is_inner), need)), batches)
