import random
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

from ikkan.inclusion import runs
from ikkan.inclusion.elements import Elements, Pairs
from ikkan.inclusion.join import join


def found(batches):
    return list(zip(*(column.tolist() for column in Pairs.collect(batches)), strict=True))


def brute_force(inner, outer, ratio, allowed=lambda x, y: True):
    containers = [Counter(outer.tokens_of(y).tolist()) for y in range(len(outer))]
    pairs = []
    for x in range(len(inner)):
        words = Counter(inner.tokens_of(x).tolist())
        for y, container in enumerate(containers):
            shared = (words & container).total()
            if shared and shared * ratio.denominator >= ratio.numerator * words.total() and allowed(x, y):
                pairs.append((x, y, shared))
    return pairs


def random_page(rng, words):
    tokens, spans = [], []

    def element(depth):
        start = len(tokens)
        tokens.extend(rng.choices(words, k=rng.choice([0, 0, 1, 2, 3, 5, 8, 13, 30])))
        for _ in range(rng.randrange(4) if depth else 0):
            element(depth - 1)
        spans.append((start, len(tokens)))

    element(rng.randrange(4))
    return Elements.of_page(tokens, *zip(*spans, strict=True))


def random_site(rng):
    # The same words on every site, skewed like real ones; some differ in their lowest bits alone.
    words = [(rank // 2 * 0x9E3779B97F4A7C15 + rank % 2) % 2**64 for rank in range(rng.choice([1, 4, 30, 300]))]
    words += words[:3] * (len(words) // 5)
    return Elements.of_pages([random_page(rng, words) for _ in range(rng.randrange(25))])


def random_ratio(rng):
    return rng.choice([Fraction(1), Fraction(7, 10), Fraction(1, 10**30), Fraction(rng.randint(1, 100), 100)])


@pytest.mark.parametrize("seed", range(40))
def test_a_site_joins_like_brute_force(seed):
    rng = random.Random(seed)
    site, ratio = random_site(rng), random_ratio(rng)
    within = brute_force(site, site, ratio, lambda x, y: site.stop[x] <= site.start[y] or site.stop[y] <= site.start[x])
    assert found(join(site, ratio=ratio, same_page=True)) == within
    assert found(join(site, ratio=ratio)) == [pair for pair in within if site.page[pair[0]] != site.page[pair[1]]]


@pytest.mark.parametrize("seed", range(40))
def test_two_sites_join_like_brute_force(seed):
    rng = random.Random(seed)
    inner, outer, ratio = random_site(rng), random_site(rng), random_ratio(rng)
    assert found(join(inner, outer, ratio=ratio)) == brute_force(inner, outer, ratio)


@pytest.mark.parametrize("seed", range(30))
def test_screening_by_regions_loses_nothing(seed):
    """Most words occur once, as n-grams do, and some sites have more pages than there are regions."""
    rng = random.Random(seed)
    pages = [random_page(rng, range(rng.choice([3, 40, 200]))) for _ in range(rng.choice([2, 9, 90]))]
    for page in pages:
        own = [index for index in range(len(page.tokens)) if rng.random() < 0.4]
        page.tokens[own] = [rng.getrandbits(64) for _ in own]
    ratio, half = Fraction(rng.randint(1, 7), 10), len(pages) // 2
    site, inner, outer = map(Elements.of_pages, (pages, pages[:half], pages[half:]))
    assert found(join(site, ratio=ratio)) == brute_force(site, site, ratio, lambda x, y: site.page[x] != site.page[y])
    assert found(join(inner, outer, ratio=ratio)) == brute_force(inner, outer, ratio)


@pytest.mark.parametrize("count", [1, 63, 64, 65, 4095, 4096, 4097, 8200])
def test_no_container_is_lost_at_the_edge_of_a_block(count):
    outer = Elements.of_lists([[0, 1, 2 + number, 2 + number] for number in range(count)])
    inner = Elements.of_lists([[0, 1], *([0, 2 + number] for number in range(count))])
    expected = [(0, y, 2) for y in range(count)] + [(y + 1, y, 2) for y in range(count)]
    assert found(join(inner, outer, ratio=1)) == expected


def test_huge_elements_are_counted_exactly():
    rng = np.random.default_rng(0)
    lists = [rng.integers(0, 500, size).tolist() for size in (70_000, 90_000, 255, 256, 257, 0)]
    site = Elements.of_lists([*lists, [7] * 66_000, [7] * 65_536])
    assert found(join(site, ratio=0.5)) == brute_force(site, site, Fraction(1, 2), lambda x, y: x != y)


def test_the_ratio_is_compared_in_integers():
    inner = Elements.of_lists([list(range(100))])
    outer = Elements.of_lists([list(range(54)), list(range(55))])
    assert found(join(inner, outer, ratio=0.55)) == [(0, 1, 55)]


@pytest.mark.parametrize("ratio", [0, -1, 1.01])
def test_a_ratio_out_of_range_is_refused(ratio):
    with pytest.raises(ValueError, match="above 0 and at most 1"):
        list(join(Elements.of_lists([[1]]), ratio=ratio))


def test_grams_respect_order_and_the_ends_of_elements():
    site = Elements.of_lists([[1, 2, 3, 4], [9, 1, 2, 3], [4, 3, 2, 1], [2, 3], [4]]).grams(3)
    assert site.sizes.tolist() == [2, 2, 2, 0, 0]
    assert found(join(site, ratio=0.5)) == [(0, 1, 1), (1, 0, 1)]


@pytest.mark.parametrize("same_page", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_cutting_a_site_into_runs_changes_nothing(seed, same_page, monkeypatch):
    monkeypatch.setattr(runs, "RUN_WEIGHT", 600)
    site = random_site(random.Random(seed))
    whole = found(join(site, ratio=0.7, same_page=same_page))
    assert found([runs.join_pages(site, ratio=0.7, same_page=same_page)]) == whole
