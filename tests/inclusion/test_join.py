import math
import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from scipy import sparse

from ikkan.inclusion import panel, runs, search
from ikkan.inclusion.elements import MIX, Elements, Pairs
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
    # The same words on every site, skewed like real ones; every other one lands in the hash table's first slot.
    steps = 1, pow(int(MIX), -1, 2**64)
    words = [rank * steps[rank % 2] % 2**64 for rank in range(rng.choice([1, 4, 30, 300]))]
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


@cache
def large_site(seed, ratio):
    """Thousands of elements, as only so many are looked for in unions; and their pairs, by sparse matrices."""
    rng = np.random.default_rng(seed)
    written, pages = [], []
    for _ in range(120):
        paragraphs = []
        for size in rng.choice([9, 12, 20, 35, 70, 150], rng.integers(1, 60)):
            words = (20_000 ** rng.random(size) ** 0.6).astype(int)  # skewed like real ones
            if written and rng.random() < 0.3:
                words = np.append(written[rng.integers(len(written))], words[: rng.integers(size // 3)])
            paragraphs.append(words)
        written += paragraphs
        edges = np.cumsum([0, *map(len, paragraphs)])
        spans = [*pairwise(edges), *pairwise(edges[::3]), (0, edges[-1])]
        pages.append(Elements.of_page(np.concatenate(paragraphs), *zip(*spans, strict=True)))
    site, numbers = Elements.of_pages(pages), {}
    features = [
        numbers.setdefault((word, repeat), len(numbers))
        for x in range(len(site))
        for word, count in Counter(site.tokens_of(x).tolist()).items()
        for repeat in range(count)
    ]
    sets = sparse.csr_array((np.ones(len(features), np.int32), features, np.append(0, site.sizes.cumsum())))
    shared = (sets @ sets.T).toarray()
    need = np.array([math.ceil(ratio * size) for size in site.sizes.tolist()])
    inner, outer = np.nonzero((shared >= need[:, None]) & (site.page != site.page[:, None]))
    assert len(inner) > 1000
    return site, found([Pairs(inner, outer, shared[inner, outer])])


@pytest.mark.parametrize(("seed", "ratio"), [(0, Fraction(7, 10)), (1, Fraction(2, 5)), (2, Fraction(1))])
def test_a_large_site_joins_like_a_matrix_product(seed, ratio):
    site, expected = large_site(seed, ratio)
    assert found(join(site, ratio=ratio)) == expected


@pytest.mark.parametrize("neighbours", [1, 8, 16, 32, 64])
def test_no_size_of_union_loses_a_pair(neighbours, monkeypatch):
    site, expected = large_site(0, Fraction(7, 10))
    monkeypatch.setattr(search, "_LOOKS", [look for look in search._LOOKS if look.neighbours <= neighbours])
    monkeypatch.setattr(search, "_CALLS", math.inf)  # so a finer look never pays
    assert found(join(site, ratio=0.7)) == expected


@pytest.mark.parametrize("most_bytes", [0, 1 << 20])
def test_cutting_panels_to_save_memory_changes_nothing(most_bytes, monkeypatch):
    site, expected = large_site(0, Fraction(7, 10))
    monkeypatch.setattr(panel, "_MOST_BYTES", most_bytes)
    assert found(join(site, ratio=0.7)) == expected


@pytest.mark.parametrize("count", [1, 63, 64, 65, 511, 513, 4096, 8191, 8192, 8193])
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


def test_long_elements_pair_up_by_one_word_at_a_tiny_ratio():
    site = Elements.of_lists([range(99 * number, 99 * number + 100) for number in range(1500)] * 2)
    expected = [
        (x, y, 1 if step else 100)
        for x in range(3000)
        for step in (-1, 0, 1)
        for y in (x % 1500 + step, x % 1500 + step + 1500)
        if x != y and 0 <= x % 1500 + step < 1500
    ]
    assert found(join(site, ratio=0.001)) == sorted(expected)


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
