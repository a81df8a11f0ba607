"""Every contained pair of blocks: what is looked for, what a page contributes, and what is found."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ikkan.discovery.repeats.blocks import blocks
from ikkan.document.page import Page
from ikkan.inclusion.elements import Elements, Numbers, Pairs
from ikkan.inclusion.runs import Task
from ikkan.text.words import Tokeniser, Tokens

Place = tuple[str, int, str]
"""A block's file, line and XPath."""

_ORDERED_AT_ONCE = 1 << 20
_MOST_PACKED = 1 << 24  # pairs, of 12 bytes


@dataclass(frozen=True, slots=True)
class Search:
    ratio: Fraction
    tokens: Tokens
    min_words: int
    same_page: bool


class Indexed(NamedTuple):
    elements: Elements
    places: list[Place]


class Found(NamedTuple):
    """Some pairs. Their numbers index the places, and `sizes`, which are those of the inner blocks."""

    pairs: Pairs
    inner: Sequence[Place]
    outer: Sequence[Place]
    sizes: Numbers


def index_page(search: Search, page: Page, tokeniser: Tokeniser, *, with_places: bool) -> Indexed:
    found = blocks(page, tokeniser, search.min_words, search.tokens)
    elements = [page.flow.elements[index] for index in found.index.tolist()] if with_places else []
    return Indexed(found.elements, [(*page.line(element), page.xpath(element)) for element in elements])


def ordered(task: Task) -> Iterator[Pairs]:
    """The task's pairs in large batches, each in document order."""
    waiting: list[Pairs] = []
    count = 0
    for batch in task.pairs():
        waiting.append(batch)
        count += len(batch.inner)
        if count >= _ORDERED_AT_ONCE:
            yield Pairs.collect(waiting)
            waiting, count = [], 0
    if waiting:
        yield Pairs.collect(waiting)


def packed(task: Task) -> list[Pairs] | None:
    """All of `ordered`, to be sent to another process; or None if that would take too much memory."""
    batches, count = [], 0
    for batch in ordered(task):
        if (count := count + len(batch.inner)) > _MOST_PACKED:
            return None
        batches.append(Pairs._make(column.astype(np.int32) for column in batch))
    return batches
