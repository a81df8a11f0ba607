"""Lists of words, as the join takes them."""

from collections.abc import Sequence

import numpy as np

from ikkan.document.words import hashes
from ikkan.inclusion.elements import Elements


def elements_of(lists: Sequence[Sequence[str]]) -> Elements:
    """One element for each list, each on a page of its own."""
    sizes = np.array([len(words) for words in lists], np.int64)
    tokens = hashes([word for words in lists for word in words]) if sizes.any() else np.empty(0, np.uint64)
    return Elements(tokens, sizes.cumsum() - sizes, sizes.cumsum(), np.arange(len(lists)))
