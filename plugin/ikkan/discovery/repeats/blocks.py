"""The elements of a page that are compared as wholes: paragraphs, list items, cells, sections and their kind."""

from dataclasses import dataclass

import numpy as np

from ikkan.document.flow import BLOCKS
from ikkan.document.page import Page
from ikkan.document.words import page_letters, page_words
from ikkan.inclusion.elements import Elements, Numbers
from ikkan.text.words import Tokeniser, Tokens


@dataclass(frozen=True, slots=True)
class Blocks:
    """One page's blocks, in document order. Only arrays: it can outlive the page's tree, and cross processes."""

    elements: Elements
    index: Numbers
    """Block `i` is `page.flow.elements[index[i]]`."""


def blocks(page: Page, tokeniser: Tokeniser, min_words: int, tokens: Tokens = "words") -> Blocks:
    """The block-level elements of `min_words` or more. Of wrappers with the same words, the innermost is kept."""
    words = page_words(page.flow, tokeniser)
    elements = page.flow.elements
    long_enough = np.flatnonzero(words.sizes >= max(min_words, 1)).tolist()
    index = np.array([i for i in long_enough if i == 0 or page.is_xml or elements[i].tag in BLOCKS], np.int64)
    start, stop = words.start[index], words.stop[index]
    wraps_next = np.zeros(len(index), np.bool_)
    wraps_next[:-1] = (start[:-1] == start[1:]) & (stop[:-1] == stop[1:])
    index = index[~wraps_next]
    return Blocks(_as_tokens(words, page, tokens).select(index), index)


def _as_tokens(words: Elements, page: Page, tokens: Tokens) -> Elements:
    """N-grams run on across inline markup."""
    if tokens == "words":
        return words
    if tokens == "word-3-grams":
        return words.grams(3)
    return page_letters(page.flow).grams(2 if tokens == "char-2-grams" else 3)
