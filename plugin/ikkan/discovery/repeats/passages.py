"""Paragraphs and code blocks that stand on more than one page."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import compress, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ikkan.discovery.repeats.blocks import blocks
from ikkan.discovery.repeats.outline import Outline
from ikkan.document.elements import Element
from ikkan.document.page import Page
from ikkan.inclusion.elements import Elements, Numbers, Pairs, ranges
from ikkan.inclusion.runs import Task, join_pages
from ikkan.text.words import Tokeniser

Spread = Callable[[Callable[[Task], Pairs], Iterable[Task]], Iterable[Pairs]]
"""An executor's `map`."""

_PROSE = frozenset(("p", "li", "dd", "td", "div", "blockquote"))
_LEAST_WORDS = {"code": 6, "prose": 12}
_MOST_PAGES = 4
"""Text on more pages than this is boilerplate."""
_LARGEST_CONTAINER = 3
_RATIO = 0.5


@dataclass(frozen=True, slots=True)
class Passages:
    """One page's innermost blocks, as word 3-grams."""

    grams: Elements
    index: Numbers
    """For `passage_block`."""
    section: Numbers
    """Into the outline's sections."""
    is_code: NDArray[np.bool_]
    is_cell: NDArray[np.bool_]


class Copy(NamedTuple):
    """Most of one block stands in another. Each is a page's number and the number of a passage there."""

    inner: tuple[int, int]
    outer: tuple[int, int]
    share: float
    weight: float
    """Its 3-grams that the other has, each counting less the more pages have it."""


def passages(page: Page, outline: Outline, tokeniser: Tokeniser) -> Passages:
    found = blocks(page, tokeniser, min(_LEAST_WORDS.values()))
    elements, words = page.flow.elements, found.elements
    is_innermost = np.append(words.start[1:] >= words.stop[:-1], True)[: len(words)]
    starts = [0]
    for section in outline.sections[1:]:
        starts.append(elements.index(section.heading, starts[-1]))  # type: ignore[arg-type]
    sections = np.searchsorted(starts, found.index, "right") - 1
    chosen = [elements[index] for index in found.index.tolist()]
    is_code = np.array([element.tag == "pre" for element in chosen], np.bool_)
    is_prose = np.array([element.tag in _PROSE for element in chosen], np.bool_)
    is_cell = np.array([element.tag == "td" for element in chosen], np.bool_)
    keep = is_innermost & (is_code | (is_prose & (words.sizes >= _LEAST_WORDS["prose"])))
    keep &= np.array([element not in outline.skipped for element in chosen], np.bool_)
    keep &= ~np.array([section.is_old for section in outline.sections])[sections]
    numbers = {element: number for number, element in enumerate(page.root.iter("pre", *_PROSE))}
    index = np.array([numbers[element] for element in compress(chosen, keep)], np.int64)
    return Passages(_packed(words.grams(3).select(keep)), index, sections[keep], is_code[keep], is_cell[keep])


def passage_block(page: Page, index: int) -> Element:
    """Only blocks are counted, as the index may have been made from a trimmed page."""
    return next(islice(page.root.iter("pre", *_PROSE), index, None))


def copies(pages: Sequence[Passages], spread: Spread) -> list[Copy]:
    site = Elements.of_pages([page.grams for page in pages])
    if not len(site):
        return []
    others = pages_with(site) - 1
    rare = (others > 0) & (others < _MOST_PAGES)
    kept = np.flatnonzero(np.add.reduceat(rare, site.start, dtype=np.int64) >= 0.3 * site.sizes)
    weights = np.add.reduceat(rare / np.maximum(others, 1, dtype=np.float32), site.start)
    pairs = join_pages(_packed(site.select(kept)), ratio=_RATIO, spread=spread)
    inner, outer, sizes = kept[pairs.inner], kept[pairs.outer], site.sizes
    is_code = np.concatenate([page.is_code for page in pages])
    fits = (sizes[outer] <= _LARGEST_CONTAINER * sizes[inner]) & (is_code[inner] == is_code[outer])
    inner, outer, share = inner[fits], outer[fits], (pairs.shared / sizes[inner])[fits]
    number = np.arange(len(site)) - np.searchsorted(site.page, site.page)
    places = [zip(site.page[side].tolist(), number[side].tolist(), strict=True) for side in (inner, outer)]
    return list(map(Copy, *places, share.tolist(), (weights[inner] * share).tolist()))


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


def _packed(elements: Elements) -> Elements:
    """The same elements, end to end, without the tokens between them."""
    sizes = elements.sizes
    stop = sizes.cumsum()
    return Elements(elements.tokens[ranges(elements.start, sizes)], stop - sizes, stop, elements.page)
