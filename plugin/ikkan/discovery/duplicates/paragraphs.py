"""Repeated paragraphs that differ by a word or a number."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ikkan.discovery.copied_prose import Spread, copies
from ikkan.discovery.duplicates.differences import Cluster, Difference, Spot
from ikkan.discovery.duplicates.index import PageIndex, Paragraph
from ikkan.discovery.duplicates.subjects import Relation, Subject, parts, relation
from ikkan.discovery.weights import Paragraphs
from ikkan.inclusion.elements import Numbers, Pairs
from ikkan.pairing.prose import Change, is_negated, sole_change
from ikkan.text.scripts import HIRAGANA, is_japanese
from ikkan.text.words import words

_DIGITS = re.compile(r"\d+(?:[.,]\d+)*")
_KANA = re.compile(f"[{HIRAGANA}]")
_SINCE = re.compile(r"(?i)\b(?:added|new|introduced|changed|deprecated|removed|available) (?:in|since)\b")
_COPYRIGHT = re.compile(r"(?i)©|copyright|last (?:updated|modified)|最終更新")


class _Use(NamedTuple):
    page: PageIndex
    paragraph: Paragraph

    @property
    def subject(self) -> Subject:
        return self.page.subject(self.paragraph.under)

    @property
    def spot(self) -> Spot:
        return Spot(self.page.name, self.paragraph.start, self.paragraph.end, self.paragraph.text)


class _Variants(NamedTuple):
    """The uses of two texts."""

    one: list[_Use]
    other: list[_Use]
    change: Change


def paragraph_clusters(
    pages: Sequence[PageIndex], may_compare: Callable[[str, str], bool], spread: Spread
) -> Iterator[Cluster]:
    either = (*_short_variants(pages), *_variants(pages, spread))
    found = list({frozenset((each.one[0].spot, each.other[0].spot)): each for each in either}.values())
    # A text with several variants is a form that each page fills in.
    forms = Counter(uses[0].paragraph.text for each in found for uses in (each.one, each.other))
    swaps = Counter(_swap(each.change) for each in found if each.change.kind == "word")
    for each in found:
        one, other, change = each
        if forms[one[0].paragraph.text] > 1 or forms[other[0].paragraph.text] > 1 or swaps[_swap(change)] > 1:
            continue
        if _is_drift(each) and any(may_compare(first.page.name, second.page.name) for first in one for second in other):
            yield _cluster(each)


def _swap(change: Change) -> frozenset[str]:
    return frozenset((change.one.casefold(), change.other.casefold()))


def _variants(pages: Sequence[PageIndex], spread: Spread) -> Iterator[_Variants]:
    found = copies(
        [page.passages for page in pages],
        run=2,
        ratio=Paragraphs.RATIO,
        least_words=Paragraphs.LEAST_TO_DIFFER["number"],
        spread=spread,
        sift=_with_few_variants,
    )
    for texts in sorted(sorted(map(list, (copy.inner, copy.outer))) for copy in found if copy.inner is not copy.outer):
        one, other = ([_Use(pages[page], pages[page].paragraphs[number]) for page, number in text] for text in texts)
        if change := sole_change(one[0].paragraph.text, other[0].paragraph.text):
            yield _Variants(one, other, change)


def _with_few_variants(pairs: Pairs, sizes: Numbers) -> Pairs:
    """Those of about one length, in one direction only, and not of a text with many such."""
    inner, outer, _ = pairs
    near = np.flatnonzero(abs(sizes[inner] - sizes[outer]) <= Paragraphs.MOST_WORDS_APART)
    near = near[np.unique((np.minimum(inner, outer) << 32 | np.maximum(inner, outer))[near], return_index=True)[1]]
    has_few = np.bincount(np.concatenate([inner[near], outer[near]])) <= Paragraphs.MOST_VARIANTS
    kept = near[has_few[inner[near]] & has_few[outer[near]]]
    return Pairs(*(column[kept] for column in pairs))


def _short_variants(pages: Sequence[PageIndex]) -> Iterator[_Variants]:
    """One number changes too many of a short sentence's word pairs for the join, so these meet by their other words."""
    forms: dict[str, dict[str, list[_Use]]] = defaultdict(lambda: defaultdict(list))
    for page in pages:
        for paragraph in page.paragraphs:
            if len(text := paragraph.text) < Paragraphs.SHORT and text.endswith((".", "。")) and _DIGITS.search(text):
                forms[_DIGITS.sub("0", text)][text].append(_Use(page, paragraph))
    for texts in forms.values():
        if len(texts) == 2 and (change := sole_change(*texts)):
            one, other = texts.values()
            yield _Variants(one, other, change)


def _is_drift(variants: _Variants) -> bool:
    one, other, change = variants
    length = len(words(one[0].paragraph.text))
    if length < Paragraphs.LEAST_ON_ONE_SUBJECT[change.kind] or min(len(one), len(other)) > 2:
        return False
    if (
        _COPYRIGHT.search(one[0].paragraph.text)
        or len({is_japanese(uses[0].paragraph.text) for uses in (one, other)}) > 1
    ):
        return False
    # Chinese has no kana to show where a word ends.
    if change.kind == "word" and is_japanese(change.one) and not _KANA.search(one[0].paragraph.text):
        return False
    # A page that says both means both.
    if {use.page.name for use in one} & {use.page.name for use in other}:
        return False
    sides = (one, change.one, other), (other, change.other, one)
    if any(
        _is_own(text, use, theirs[0]) for ours, text, theirs in sides for use in ours[: Paragraphs.MOST_COPIES_WEIGHED]
    ):
        return False
    first, second = one[0].paragraph, other[0].paragraph
    is_about_its_name = (first.is_definition and second.is_definition) or _SINCE.search(first.text)
    if is_about_its_name and first.under[-1:] != second.under[-1:]:
        return False
    # As `--no-inherit` negates what `--inherit` says.
    if len({is_negated(words("".join(uses[0].paragraph.under[-1:]))) for uses in (one, other)}) > 1:
        return False
    if change.kind == "word" and any(_is_usual(text, ours[0], theirs[0]) for ours, text, theirs in sides):
        return False
    if length < Paragraphs.LEAST_TO_DIFFER[change.kind]:
        return _relation(variants) == Relation.SAME
    return _relation(variants) != Relation.PARALLEL


def _relation(variants: _Variants) -> Relation:
    one, other = variants.one[: Paragraphs.MOST_COPIES_WEIGHED], variants.other[: Paragraphs.MOST_COPIES_WEIGHED]
    return max(relation(first.subject, second.subject) for first in one for second in other)


def _is_own(text: str, use: _Use, other: _Use) -> bool:
    """Whether the word that differs is what its section is about."""
    return any(use.subject.mentions(word) and not other.subject.mentions(word) for word in parts(text))


def _is_usual(text: str, use: _Use, other: _Use) -> bool:
    """Whether one page keeps using a word that the other hardly has."""
    pieces = words(text.replace("_", " "))
    return any(use.page.count(piece) > 2 * max(1, other.page.count(piece)) for piece in pieces)


def _cluster(variants: _Variants) -> Cluster:
    versions = tuple(tuple(sorted(use.spot for use in uses)) for uses in (variants.one, variants.other))
    length = len(words(versions[0][0].text))
    weight = Paragraphs.SURENESS[variants.change.kind] * (2 + _relation(variants)) / 4 * length / (length + 4)
    places = (use.spot._replace(text="".join(use.paragraph.under[-1:])) for use in (*variants.one, *variants.other))
    return Cluster(tuple(sorted(places)), 1 - 1 / length, (Difference("wording", "", "", versions, weight),))
