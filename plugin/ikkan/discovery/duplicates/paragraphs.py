"""Repeated paragraphs that differ by a word or a number."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ikkan.discovery.duplicates.conflicts import sureness
from ikkan.discovery.duplicates.copies import Spread
from ikkan.discovery.duplicates.differences import Cluster, Difference, Spot
from ikkan.discovery.duplicates.index import PageIndex, Paragraph
from ikkan.inclusion.elements import Elements
from ikkan.inclusion.runs import join_pages
from ikkan.pairing.prose import Change, is_negated, sole_change, words
from ikkan.pairing.subjects import Relation, Subject, parts, relation
from ikkan.text.scripts import is_japanese

_LEAST_WORDS = {"number": 7, "meaning": 8, "word": 10}
_LEAST_ON_ONE_SUBJECT = {"number": 5, "meaning": 7, "word": 8}
_DIGITS = re.compile(r"\d+(?:[.,]\d+)*")
_SINCE = re.compile(r"(?i)\b(?:added|new|introduced|changed|deprecated|removed|available) (?:in|since)\b")
_MOST_VARIANTS = 8
_MOST_COPIES = 20
_SHORT = 60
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
    """Equal texts go into the join as one, so that boilerplate costs nothing."""
    uses: dict[tuple[bytes, int], list[_Use]] = defaultdict(list)
    for page in pages:
        for number, paragraph in enumerate(page.paragraphs):
            if len(hashed := page.words.tokens_of(number)) >= _LEAST_WORDS["number"]:
                # The join's words have no signs, and -1 is not 1.
                uses[hashed.tobytes(), paragraph.text.count(" -")].append(_Use(page, paragraph))
    texts = list(uses.values())
    sizes = np.array([len(key) // 8 for key, _ in uses], np.int64)
    tokens = np.frombuffer(b"".join(key for key, _ in uses), np.uint64)
    elements = Elements(tokens, sizes.cumsum() - sizes, sizes.cumsum(), np.arange(len(sizes)))
    inner, outer, _ = join_pages(elements.grams(2), ratio=0.65, spread=spread)
    near = np.abs(sizes[inner] - sizes[outer]) <= 4
    pairs = np.unique(np.sort(np.column_stack((inner[near], outer[near])), axis=1), axis=0)
    variants = np.bincount(pairs.ravel(), minlength=len(sizes))
    for first, second in pairs[(variants[pairs] <= _MOST_VARIANTS).all(axis=1)].tolist():
        if change := sole_change(texts[first][0].paragraph.text, texts[second][0].paragraph.text):
            yield _Variants(texts[first], texts[second], change)


def _short_variants(pages: Sequence[PageIndex]) -> Iterator[_Variants]:
    """One number changes too many of a short sentence's word pairs for the join, so these meet by their other words."""
    forms: dict[str, dict[str, list[_Use]]] = defaultdict(lambda: defaultdict(list))
    for page in pages:
        for paragraph in page.paragraphs:
            if len(text := paragraph.text) < _SHORT and text.endswith((".", "。")) and _DIGITS.search(text):
                forms[_DIGITS.sub("0", text)][text].append(_Use(page, paragraph))
    for texts in forms.values():
        if len(texts) == 2 and (change := sole_change(*texts)):
            one, other = texts.values()
            yield _Variants(one, other, change)


def _is_drift(variants: _Variants) -> bool:
    one, other, change = variants
    length = len(words(one[0].paragraph.text))
    if length < _LEAST_ON_ONE_SUBJECT[change.kind] or min(len(one), len(other)) > 2:
        return False
    if (
        _COPYRIGHT.search(one[0].paragraph.text)
        or len({is_japanese(uses[0].paragraph.text) for uses in (one, other)}) > 1
    ):
        return False
    # A page that says both means both.
    if {use.page.name for use in one} & {use.page.name for use in other}:
        return False
    sides = (one, change.one, other), (other, change.other, one)
    if any(_is_own(text, use, theirs[0]) for ours, text, theirs in sides for use in ours[:_MOST_COPIES]):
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
    if length < _LEAST_WORDS[change.kind]:
        return _relation(variants) == Relation.SAME
    return _relation(variants) != Relation.PARALLEL


def _relation(variants: _Variants) -> Relation:
    one, other = variants.one[:_MOST_COPIES], variants.other[:_MOST_COPIES]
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
    weight = sureness(variants.change) * (2 + _relation(variants)) / 4 * length / (length + 4)
    copies = (use.spot._replace(text="".join(use.paragraph.under[-1:])) for use in (*variants.one, *variants.other))
    return Cluster(tuple(sorted(copies)), 1 - 1 / length, (Difference("wording", "", "", versions, weight),))
