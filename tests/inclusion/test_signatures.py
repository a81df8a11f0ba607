from collections import Counter
from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from ikkan.inclusion.signatures import Containers, also_missed, most_shared, signature, surplus, threshold, words_needed

HASHES = [0, 0, 1, 2, 3], [0, 0, 1, 1, 2, 3, 3, 4, 4, 5], [1, 1, 1, 1, 3, 3, 4, 5, 6, 7]


def test_the_papers_signatures_and_bounds():
    first, second, third = map(signature, HASHES)
    assert [f"{bits:08b}" for bits in (first, second, third)] == ["00001111", "00111111", "11111010"]
    assert Fraction(most_shared(first, 5, second), 5) == 1
    assert Fraction(most_shared(first, 5, third), 5) == Fraction("0.6")
    assert most_shared(first, 5, third) < words_needed(Fraction("0.7"), 5)


def test_every_word_on_a_missing_bit_counts_as_a_miss():
    first, _, third = HASHES
    assert most_shared(signature(first), 5, signature(third)) - also_missed(surplus(first), signature(third)) == 2


BITS = st.lists(st.integers(0, 7), max_size=40)


@given(BITS, BITS, st.integers(1, 4))
def test_the_tighter_bound_allows_a_missing_bit_fewer_than_t_words(inner, outer, t):
    theirs = signature(outer, t)
    bound = most_shared(signature(inner, t), len(inner), theirs) - also_missed(surplus(inner, t), theirs)
    assert bound == sum(count if theirs >> bit & 1 else min(count, t - 1) for bit, count in Counter(inner).items())
    assert bound >= (Counter(inner) & Counter(outer)).total()


def test_t_is_one_until_the_smallest_element_outgrows_the_signature():
    assert [threshold(smallest, 8) for smallest in (0, 8, 15, 16, 25)] == [1, 1, 1, 2, 3]
    assert signature(HASHES[1], t=2) == 0b11011


def test_ratios_are_compared_in_integers():
    assert words_needed(Fraction("0.55"), 100) == 55


WORDS = st.lists(st.sampled_from("abcdefghijkl"), max_size=30)


@settings(max_examples=300)
@given(WORDS, st.lists(WORDS, max_size=8), st.fractions(0, 1), st.integers(1, 600), st.integers(1, 5))
def test_signatures_and_verification_equal_brute_force(words, containers, ratio, size, t):
    shared = [(Counter(words) & Counter(container)).total() for container in containers]
    searched = Containers(containers, size, t)
    best = max(range(len(containers)), key=lambda i: (shared[i], -len(containers[i]), -i), default=None)
    closest = searched.closest(words)
    assert closest == (None if best is None else (best, shared[best]))
    is_held = closest is not None and closest[1] >= words_needed(ratio, len(words))
    assert is_held == any(count >= ratio * len(words) for count in shared)
