"""Pairing the pages of two sites by what each site calls them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from ikkan.discovery.links.directory import Directory
from ikkan.discovery.links.outlines import Link
from ikkan.discovery.weights import Links
from ikkan.text.distance import Labels
from ikkan.text.synonyms import Synonyms


class Pair(NamedTuple):
    page: str
    other: str
    label: str
    other_label: str
    similarity: Fraction


class PageName(NamedTuple):
    page: str
    label: str
    is_title: bool


def pair_pages(one: list[PageName], other: list[PageName], synonyms: Synonyms) -> list[Pair]:
    """One to one, the most similar first. Of equals, titles count before labels, and then the same file name."""
    pairs: list[Pair] = []
    while found := _best_pairs(one, other, synonyms):
        pairs += found
        paired, other_paired = {pair.page for pair in found}, {pair.other for pair in found}
        one = [name for name in one if name.page not in paired]
        other = [name for name in other if name.page not in other_paired]
    return sorted(pairs)


def page_names(directory: Directory, menus: Iterable[Link]) -> list[PageName]:
    """Each page's title, and the labels of the links to it."""
    names = [
        PageName(name, title, True) for name, outline in directory.outlines.items() for title in outline.titles[:1]
    ]
    labels = dict.fromkeys(
        PageName(link.target, link.label, False)
        for link in (*menus, *directory.links)
        if link.is_name and not link.fragment and link.target in directory.outlines
    )
    pages = Counter(name.label for name in labels)
    return names + [
        name for name in labels if pages[name.label] <= Links.MOST_NAMESAKES and directory.words.terms(name.label)
    ]


def _best_pairs(one: list[PageName], other: list[PageName], synonyms: Synonyms) -> list[Pair]:
    def rank(candidate: tuple[Fraction, PageName, PageName]) -> tuple[Fraction, int, bool]:
        score, name, partner = candidate
        return score, name.is_title + partner.is_title, name.page == partner.page

    pairs, paired, other_paired = [], set(), set()
    for score, name, partner in sorted(_candidates(one, other, synonyms), key=rank, reverse=True):
        if name.page not in paired and partner.page not in other_paired:
            pairs.append(Pair(name.page, partner.page, name.label, partner.label, score))
            paired.add(name.page)
            other_paired.add(partner.page)
    return pairs


def _candidates(
    one: list[PageName], other: list[PageName], synonyms: Synonyms
) -> Iterator[tuple[Fraction, PageName, PageName]]:
    namesakes = defaultdict(list)
    for name in other:
        namesakes[synonyms.comparable(name.label)].append(name)
    labels, groups = Labels(list(namesakes)), list(namesakes.values())
    for name in one:
        if (best := labels.closest(synonyms.comparable(name.label))) and best[1] >= Links.LEAST_SIMILARITY:
            yield from ((best[1], name, partner) for partner in groups[best[0]])
