"""Text that stands twice: on two pages, in two sections of one, or in the tabs of an example."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations, product
from typing import NamedTuple

from ikkan.constraints.marks import digest
from ikkan.discovery.copied_prose import Copy, Passages, Place, copies
from ikkan.discovery.repeats.index import Text
from ikkan.discovery.repeats.rarity import rarely_repeated
from ikkan.discovery.suggest.candidates import Candidate, Draft, Trial, matches, saturated
from ikkan.discovery.suggest.corpus import Corpus, stem
from ikkan.discovery.suggest.writing import more_pages, sides, slug, so_many, steps
from ikkan.discovery.weights import Suggest
from ikkan.document.model import Block
from ikkan.document.page import Page
from ikkan.text.words import words


class _Side(NamedTuple):
    page: Page
    section: str

    def __str__(self) -> str:
        return f"“{self.section}” in {self.page.name}" if self.section else self.page.name


@dataclass
class _Shared:
    """Weights are in words, each of which counts less the more places have it."""

    same: dict[Place, float] = field(default_factory=dict)
    """By the first place of each text."""
    alike: dict[tuple[int, int], float] = field(default_factory=dict)
    """By the numbers of the two blocks."""


def find(corpus: Corpus) -> Iterator[Candidate]:
    yield from _copied(corpus)
    yield from _tabs(corpus)


def _copied(corpus: Corpus) -> Iterator[Candidate]:
    found = _shared(corpus)
    parallel = defaultdict(list)
    for (one, other), shared in found.items():
        parallel[one, frozenset(shared.same)].append(other.page)
    for (one, other), shared in found.items():
        others = parallel[one, frozenset(shared.same)] if shared.same else []
        same, alike = sum(shared.same.values()) * max(1, len(others)), sum(shared.alike.values())
        # Pages that have much in almost the same words were adapted from one another, and may go on parting.
        weight = same * (same / (same + alike)) ** 0.5 if same else min(Suggest.SLIPPED, max(shared.alike.values()))
        if one.page is other.page or not (corpus.is_own(one.page) and corpus.is_own(other.page)):
            weight *= Suggest.WITHIN_A_PAGE if one.page is other.page else Suggest.OUTSIDE_THE_SITE
        score = Suggest.WORTH["passage"] * saturated(weight, Suggest.HALF_WORDS)
        places = tuple(f"{side.page.name} {side.section}" for side in (one, other))
        draft = partial(_draft, one, other, shared, others)
        yield Candidate("passage", places, score, (one.page, other.page), draft, others, has_past=bool(same))
        if same and any(_is_a_readme(corpus, side.page) for side in (one, other)):
            pages = one.page, other.page
            yield Candidate("addresses", places, score, pages, partial(_links_draft, *pages), has_past=False)


def _is_a_readme(corpus: Corpus, page: Page) -> bool:
    return not corpus.is_remote(page) and posixpath.splitext(page.name)[0].rpartition("/")[2].casefold() == "readme"


def _shared(corpus: Corpus) -> dict[tuple[_Side, _Side], _Shared]:
    pages, found = corpus.originals, defaultdict[tuple[_Side, _Side], _Shared](_Shared)
    texts, passages = _chosen(corpus, pages, rarely_repeated([corpus.indexes[page].passages for page in pages], 3))
    for copy in copies(passages, run=3, ratio=Suggest.ALIKE, least_words=Suggest.LEAST_WORDS, spread=corpus.spread):
        first = copy.inner[0]
        for one, other, weight in _pairs(copy, texts[first.page][first.passage].kind):
            ends = [texts[place.page][place.passage] for place in (one, other)]
            sections = [end.section if one.page == other.page else "" for end in ends]
            are_apart = one.page != other.page or (all(sections) and sections[0] != sections[1])
            if are_apart and corpus.may_pair(pages[one.page], pages[other.page]):
                shared = found[_Side(pages[one.page], sections[0]), _Side(pages[other.page], sections[1])]
                if copy.inner is copy.outer:
                    shared.same[first] = weight
                else:
                    shared.alike[ends[0].block, ends[1].block] = weight
    return found


def _chosen(corpus: Corpus, pages: list[Page], numbers: list[list[int]]) -> tuple[list[list[Text]], list[Passages]]:
    indexes = [(corpus.indexes[page], chosen) for page, chosen in zip(pages, numbers, strict=True)]
    texts = [[index.texts[number] for number in chosen] for index, chosen in indexes]
    return texts, [index.passages.select(chosen) for index, chosen in indexes]


def _pairs(copy: Copy, kind: str) -> Iterator[tuple[Place, Place, float]]:
    places = {*copy.inner, *copy.outer}
    others = max(1, len({place.page for place in places}) - 1, len(places) // 2)
    if others < Suggest.BOILERPLATE and min(copy.sizes) >= Suggest.ALIKE * max(copy.sizes):
        weight = copy.sizes[0] * copy.share * (Suggest.CODE_WORD if kind == "code" else 1) / others
        pairs = (
            combinations(copy.inner, 2) if copy.inner is copy.outer else map(sorted, product(copy.inner, copy.outer))
        )
        yield from ((one, other, weight) for one, other in pairs)


def _draft(one: _Side, other: _Side, shared: _Shared, parallel: Sequence[Page], trial: Trial) -> Draft | None:
    corpus = trial.corpus
    every, within = (corpus.source(side.page) | steps(section=side.section) for side in (one, other))
    names = [page.name for page in parallel if page is not one.page and corpus.is_own(page)]
    if in_each := len(names) > 1 and other.page.name in names:
        within = {"page": names}
    constraint = sides(every, within, in_each=in_each, compare="passages")
    outcome = trial.check(constraint)
    alike = [(one.page.document.blocks[ours], other.page.document.blocks[theirs]) for ours, theirs in shared.alike]
    slipped = {pair[0].span[0] for pair in alike if not shared.same and _has_slipped(corpus, one, other, *pair)}
    items = outcome.every[one.page].items
    marks = outcome.shared or [digest(item.value) for item in items if item.region.start in slipped]
    if not marks or bool(shared.same) != bool(outcome.shared):
        return None
    count = sum(len(run.split()) for run in marks)
    amount = f"{count} passages" if count > 1 else "a passage"
    return Draft(
        f"{slug(stem(one.page), one.section)}-as-in-{slug(other.section or stem(other.page))}",
        constraint | {"shared": marks, "severity": "warning", "why": "What these places share stays the same."},
        f"{one} shares {amount} with {other}{more_pages(len(names) - 1) * in_each}",
        nearby=[block for pair in alike for block in pair],
    )


def _links_draft(one: Page, other: Page, trial: Trial) -> Draft | None:
    """Passages are compared without their links' targets. A README's links into the site are written otherwise."""
    links = {"select": 'a[href^="http"]', "take": "@href", "key": {"take": "text"}}
    constraint = sides(trial.corpus.source(one), trial.corpus.source(other), **links, only_shared_keys=True)
    constraint |= {"both_ways": True, "severity": "warning", "why": "Links with one label lead to one address."}
    found, differing = trial.compare(constraint)
    if found < Suggest.LEAST_ITEMS or not Suggest.is_near(found, differing // 2):
        return None
    reason = f"{one.name} and {other.name} share text, and {found} links with the same label and address"
    name = f"{slug(stem(one))}-links-as-in-{slug(stem(other))}"
    return Draft(name, constraint, reason, saturated(found, Suggest.HALF_PAGES) * Suggest.ALMOST ** bool(differing))


def _has_slipped(corpus: Corpus, one: _Side, other: _Side, *blocks: Block) -> bool:
    """Whether a copy differs by a word or two, and not because each names its own subject."""
    ours, theirs = (Counter(words(block.text)) for block in blocks)
    changed = (ours - theirs) + (theirs - ours)
    own, others = (
        set(words(f"{side.page.name} {corpus.indexes[side.page].title} {block.section.title}".replace("_", " ")))
        for side, block in zip((one, other), blocks, strict=True)
    )
    is_adapted = any(word in subject or subject in word for subject in own ^ others for word in changed if subject[2:])
    return 0 < changed.total() <= Suggest.SLIP and not is_adapted


def _tabs(corpus: Corpus) -> Iterator[Candidate]:
    """For two labels, all the site's examples at once."""
    examples: dict[tuple[str, str], dict[Page, list[bool]]] = defaultdict(dict)
    for page in filter(corpus.is_own, corpus.originals):
        for labels, contained in corpus.indexes[page].tabs.items():
            examples[labels][page] = contained
    counts = {labels: Counter(each for found in pages.values() for each in found) for labels, pages in examples.items()}
    tied: set[str] = set()  # one partner is enough for a label
    for labels, pages in sorted(examples.items(), key=lambda each: (-counts[each[0]][True], each[0])):
        agreeing, backward = counts[labels][True], counts[labels[1], labels[0]][True]
        is_wanted = all(labels) and not tied.issuperset(labels)
        if is_wanted and agreeing >= max(backward, Suggest.MOST * counts[labels].total()):
            tied.update(labels)
            score = Suggest.WORTH["tabs"] * saturated(agreeing, Suggest.HALF_ITEMS)
            draft = partial(_tabs_draft, labels, list(pages), backward >= Suggest.NEARLY_ALL * agreeing)
            yield Candidate("tabs", labels, score, (), draft, list(pages), has_past=False)


def _tabs_draft(labels: tuple[str, str], pages: list[Page], both_ways: bool, trial: Trial) -> Draft | None:
    """The sections whose tabs differ today are excused: most of those differ by design."""
    each = steps(page="**", exclude=trial.corpus.merged([*trial.corpus.exclusions, *trial.corpus.translated.values()]))
    each |= {"take": "code", "match": r"\w+", "key": {"take": "address"}}
    options = {"both_ways": both_ways, "only_shared_keys": True, "ignore_case": True}
    constraint = {"every": {"tab": labels[0]}, "in": {"tab": labels[1]}} | each | steps(**options)
    found = matches(trial.check(constraint))
    differing = sorted({match.item.key[0] for match in found if not match.found})
    if not (agreeing := len({match.item.key for match in found}) - len(differing)) or len(differing) > agreeing:
        return None
    sections = so_many(agreeing, agreeing + len(differing), "section")
    reason = f"in {sections} with both tabs, “{labels[1]}” has every word of “{labels[0]}”"
    known = {"except": [{"key": key} for key in differing]} if differing else {}
    constraint |= known | {"severity": "warning", "why": "The tabs show one example."}
    return Draft(
        f"{slug(labels[0])}-tabs-as-in-{slug(labels[1])}", constraint, reason, agreeing / (agreeing + len(differing))
    )
