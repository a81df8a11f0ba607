from fractions import Fraction

import numpy as np
import pytest

from benchmarks import join_peers
from ikkan.inclusion.elements import Elements, Pairs
from ikkan.inclusion.join import join


def letters(*texts):
    return Elements.of_lists([list(text.encode()) for text in texts])


def test_the_i_filter_drops_the_papers_example():
    elements = letters("aacdefghij", "efghikklmno", "defgxyz")
    assert join_peers.i_filter(join_peers.Sets(elements, Fraction(7, 10), chr))(0).tolist() == [True, False, True]
    assert join_peers.i_filter(join_peers.Sets(elements, Fraction(6, 10), chr))(0).all()


def test_the_i_filter_drops_by_the_last_word_too():
    elements = letters("aacdefghij", "abcdef", "abcdefg")
    assert join_peers.i_filter(join_peers.Sets(elements, Fraction(7, 10), chr))(0).tolist() == [True, False, True]


@pytest.mark.parametrize("peer", [join_peers.scipy_product, join_peers.signature_scan, join_peers.i_filter_scan])
def test_the_exact_peers_find_what_the_join_finds(peer):
    rng = np.random.default_rng(1)
    elements = Elements.of_lists([rng.zipf(1.5, int(size)).tolist() for size in 2 ** rng.uniform(1, 10, 700)])
    inner, outer = peer(join_peers.Sets(elements, Fraction(7, 10), str))(np.arange(len(elements)))
    expected = Pairs.collect([Pairs(inner[inner != outer], outer[inner != outer], inner[inner != outer])])
    found = Pairs.collect(join(elements, ratio=0.7))
    assert len(found.inner) > 1000
    assert np.array_equal(found.inner, expected.inner)
    assert np.array_equal(found.outer, expected.outer)
