"""How widespread a name or a run of words is. What stands everywhere is no copy, and would make a join quadratic."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ikkan.discovery.copied_prose import Passages
from ikkan.discovery.weights import Suggest
from ikkan.inclusion.elements import Elements, ranges


def pages_with(elements: Elements) -> NDArray[np.int32]:
    """For each token of elements that lie end to end, how many pages have it."""
    # A hash can spare its top bits, so one sort orders by token and then by page.
    bits = np.uint64(int(elements.page.max()).bit_length())
    keys = elements.tokens << bits | np.repeat(elements.page.astype(np.uint64), elements.sizes)
    order = np.argsort(keys)
    keys = keys[order]
    changes = keys ^ np.roll(keys, 1)
    changes[0] = ~np.uint64(0)
    firsts = np.flatnonzero(changes >> bits)
    pages = np.add.reduceat(changes != 0, firsts, dtype=np.int32)
    counts = np.empty(len(order), np.int32)
    counts[order] = np.repeat(pages, np.diff(firsts, append=len(order)))
    return counts


def elements_with(elements: Elements) -> NDArray[np.int32]:
    return pages_with(replace(elements, page=np.arange(len(elements))))


def rarely_repeated(pages: Sequence[Passages], run: int) -> list[list[int]]:
    """For each page, its passages of which a good part stands in a few other places."""
    long = [np.flatnonzero(page.words.sizes >= Suggest.LEAST_WORDS) for page in pages]
    grams = (page.words.grams(run).select(numbers) for page, numbers in zip(pages, long, strict=True))
    site = Elements.of_pages(
        [Elements.end_to_end(each.tokens[ranges(each.start, each.sizes)], each.sizes) for each in grams]
    )
    if not len(site):
        return [[] for _ in pages]
    counts = elements_with(site)
    rare = np.add.reduceat((counts > 1) & (counts <= 2 * Suggest.BOILERPLATE), site.start, dtype=np.int64)
    kept = np.split(rare >= Suggest.RARE * site.sizes, np.cumsum(list(map(len, long)))[:-1])
    return [numbers[chosen].tolist() for numbers, chosen in zip(long, kept, strict=True)]
