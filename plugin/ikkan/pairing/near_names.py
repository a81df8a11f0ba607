"""Records whose names are nearly the same."""

from collections.abc import Iterator, Sequence
from itertools import product

from rapidfuzz.distance import OSA

from ikkan.pairing.entries import Entry, Pair
from ikkan.text.terms import overlap
from ikkan.text.words import words

_LEAST_NAME_OVERLAP = 0.55
_FEW = 400
"""Up to this many pairs, all are tried."""


def similar_names(one: Sequence[Entry], other: Sequence[Entry]) -> Iterator[Pair]:
    for first, second in product(one, other) if len(one) * len(other) <= _FEW else _joined(one, other):
        names = first.name.value, second.name.value
        if first.path != second.path and overlap(*names) >= _LEAST_NAME_OVERLAP and not _are_numbered_apart(*names):
            yield first, second


def is_misspelling(one: str, other: str) -> bool:
    """A letter at the start makes another word, as in `getsize` and `setsize`."""
    return one[:2] == other[:2] and other.isalpha() and OSA.distance(one, other) == 1


def _are_numbered_apart(one: str, other: str) -> bool:
    """As parts 1 and 2 are."""
    first, second = ({word for word in words(name) if any(map(str.isdecimal, word))} for name in (one, other))
    return bool(first - second and second - first)


def _joined(one: Sequence[Entry], other: Sequence[Entry]) -> list[Pair]:
    """The pairs in which either name has most of its words in the other."""
    # NumPy loads here, so that a constraint on two small tables does without it.
    from ikkan.document.words import word_lists
    from ikkan.inclusion.elements import Pairs
    from ikkan.inclusion.join import join

    first, second = (word_lists([words(entry.name.value) for entry in side]) for side in (one, other))
    forward, backward = (Pairs.collect(join(*sides, ratio=0.6)) for sides in ((first, second), (second, first)))
    found = {*zip(forward.inner.tolist(), forward.outer.tolist(), strict=True)}
    found |= {*zip(backward.outer.tolist(), backward.inner.tolist(), strict=True)}
    return [(one[i], other[j]) for i, j in sorted(found)]
