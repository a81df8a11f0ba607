import itertools
import random

import pytest

from history.making import timeline
from ikkan.history.evolution import searched, sorted_by
from ikkan.history.periods import Period
from ikkan.history.summary import summarise


def group(letter, size=8):
    return [f"{letter}{number}.md" for number in range(size)]


def linked(*groups, seed=0, density=1.0, noise=0.0):
    """Pages that link within their groups, all to a home page that links to them all."""
    chosen, pages = random.Random(seed), [page for members in groups for page in members]
    targets = {
        page: [other for other in pages if chosen.random() < (density if other in members else noise)] + ["index.md"]
        for members in groups
        for page in members
    }
    return written(targets | {"index.md": pages})


def written(targets):
    return {page: f"# topic{page[0]}\n" + "".join(f"[]({to})" for to in links) for page, links in targets.items()}


def evolution(*steps):
    return summarise(timeline(*steps), Period(), str.split).evolution


def members(column):
    return sorted(sorted(community.pages) for community in column.communities)


def of(column, page):
    return next(community for community in column.communities if page in community.pages)


A, B, C, D, E = map(group, "abcde")


@pytest.mark.parametrize("seed", range(10))
def test_planted_communities_splits_and_merges_are_recovered_through_noise(seed):
    noisy = {"seed": seed, "density": 0.8, "noise": 0.02}
    before, after = evolution(linked(A + B, C, D, E, **noisy), linked(A, B, C + D, E, **noisy))
    assert (members(before), members(after)) == ([A + B, C, D, E], [A, B, C + D, E])
    assert [of(before, pages[0]).fate for pages in (A, C, D, E)] == ["split", "merged", "merged", "stayed"]
    assert [of(after, pages[0]).event for pages in (A, B, C, E)] == ["split", "split", "merged", "stayed"]


def hubs(letter, authorities):
    return written({f"hub-{letter}{number}.md": authorities for number in range(3)} | dict.fromkeys(authorities, ()))


def test_authorities_that_never_link_to_each_other_are_joined_by_their_hubs():
    (column,) = evolution(hubs("a", A) | hubs("b", B) | written({"hub-a0.md": [*A, B[0]], "x.md": [A[3]]}))
    assert members(column) == [A, B]
    first, second = of(column, A[0]), of(column, B[0])
    assert (first.pages[0], first.hubs) == (A[3], ["hub-a0.md", "hub-a1.md", "hub-a2.md"])
    assert [(edge.source, edge.target, edge.links) for edge in column.chart] == [(first.id, second.id, 1)]


@pytest.fixture
def changed():
    gone = dict.fromkeys([A[0], *C])
    return evolution(
        hubs("a", A) | hubs("b", B) | hubs("c", C),
        gone | hubs("a", [*A[1:6], *E[:3], B[0]]) | hubs("b", [*B[1:], *A[6:]]) | hubs("d", D[:4]),
    )


def test_the_measures_of_a_step(changed):
    before, after = changed
    step = of(after, A[1]).step
    assert (step.stayed, step.appeared, step.disappeared, step.merged, step.split) == (5, 3, 1, 1, 2)
    assert (step.growth, step.novelty, step.stability) == (1, round(3 / 9, 4), round(5 / 12, 4))
    assert (of(after, A[1]).id, of(after, A[1]).event) == (of(before, A[1]).id, "stayed")
    assert (of(before, C[0]).fate, of(after, D[0]).event) == ("disappeared", "appeared")
    assert sum(band.pages for band in after.bands if band.source) == 24
    assert sum(band.pages for band in after.bands if band.target) == 22


def test_search_and_sort(changed):
    assert [members(column) for column in searched(changed, "TopicD")] == [[], [D[:4]]]
    assert [members(column) for column in searched(changed, "c3.md")] == [[C], []]
    assert [each.step.novelty for each in sorted_by(changed, "novelty")[1].communities] == [1, 0.3333, 0]


def test_small_communities_stay_apart_on_a_large_site():
    ring = [[f"{number:03}-{page}.md" for page in range(4)] for number in range(120)]
    targets = {page: members for members in ring for page in members}
    for members, neighbours in itertools.pairwise(ring):
        targets[members[0]] = targets[members[1]] = [*members, neighbours[2]]
    assert len(evolution(written(targets))[0].communities) == len(ring)
