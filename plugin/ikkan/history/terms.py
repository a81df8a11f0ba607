"""A term's frequency over time, with that of the terms used beside it; and the terms that mark a group of pages."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ikkan.history.periods import Snapshot
from ikkan.history.shingles import Hashes, Texts, joined
from ikkan.history.timeline import Version
from ikkan.text.fold import fold
from ikkan.text.scripts import LETTER
from ikkan.text.terms import is_telling

_RELATED = 5
_LIFT = 2
"""A related word is this many times likelier in a block with the term than in any block."""


@dataclass(frozen=True)
class Frequency:
    """Of a term in one snapshot."""

    count: int
    pages: int
    per_10000_words: float


@dataclass(frozen=True)
class RelatedTerm:
    term: str
    score: float
    """Dice's coefficient, over the blocks that have either term."""
    series: list[Frequency]


@dataclass(frozen=True)
class Term:
    term: str
    series: list[Frequency]
    """One for each snapshot."""
    related: list[RelatedTerm]


def follow_term(term: str, snapshots: Sequence[Snapshot], texts: Texts, sizes: Sequence[int]) -> Term:
    """`term` may be a phrase, or hold punctuation. `sizes` are the snapshots' numbers of words."""
    blocks: Counter[str] = Counter()
    for snapshot in snapshots:
        for version in snapshot.pages.values():
            blocks.update(texts.read(version).blocks)

    def series(counts: Mapping[str, int]) -> list[Frequency]:
        return [_frequency(counts, snapshot, texts, size) for snapshot, size in zip(snapshots, sizes, strict=True)]

    counts = _occurrences(term, blocks)
    related = [
        RelatedTerm(word, score, series(_occurrences(word, blocks)))
        for word, score in _related(term, counts, blocks, texts)
    ]
    return Term(term, series(counts), related)


def _occurrences(term: str, blocks: Iterable[str]) -> dict[str, int]:
    """Whole words only, but anywhere in Japanese, which has no spaces."""
    folded = fold(term).casefold()
    before = f"(?<!{LETTER})" if re.match(LETTER, folded) else ""
    after = f"(?!{LETTER})" if re.match(LETTER, folded[-1:]) else ""
    pattern = re.compile(before + re.escape(folded) + after)
    return {
        block: count
        for block in blocks
        if folded in (text := block.casefold()) and (count := len(pattern.findall(text)))
    }


def _frequency(counts: Mapping[str, int], snapshot: Snapshot, texts: Texts, words: int) -> Frequency:
    by_page = [sum(counts.get(block, 0) for block in texts.read(version).blocks) for version in snapshot.pages.values()]
    return Frequency(sum(by_page), sum(map(bool, by_page)), round(10_000 * sum(by_page) / max(words, 1), 2))


def _related(term: str, having: Mapping[str, int], blocks: Counter[str], texts: Texts) -> list[tuple[str, float]]:
    anywhere: Counter[int] = Counter()
    beside: Counter[int] = Counter()
    for block, weight in blocks.items():
        words = dict.fromkeys(texts.block(block).tolist(), weight)
        anywhere.update(words)
        beside.update(words if block in having else {})
    with_term, total = sum(blocks[block] for block in having), blocks.total()
    # A term in most blocks leaves no room for a word to be twice as likely beside it.
    lift = min(_LIFT, (1 + total / max(with_term, 1)) / 2)
    own = set(texts.block(fold(term)).tolist())
    scores = [
        (texts.spelling[word], round(2 * count / (with_term + anywhere[word]), 3))
        for word, count in beside.items()
        if word not in own and count * total >= lift * with_term * anywhere[word] and is_telling(texts.spelling[word])
    ]
    return sorted(scores, key=lambda scored: (-scored[1], scored[0]))[:_RELATED]


def marking_terms(
    groups: Sequence[Sequence[Version]], site: Iterable[Version], texts: Texts, most: int
) -> list[list[str]]:
    """For each group of pages, the words that it uses most out of proportion to the site."""
    if not groups:
        return []
    everywhere = joined([texts.words(version) for version in site])
    known, totals = np.unique(everywhere, return_counts=True)

    def marking(words: Hashes) -> list[str]:
        used, counts = np.unique(words, return_counts=True)
        expected = totals[np.searchsorted(known, used)] * len(words) / max(len(everywhere), 1)
        scores = counts * np.log(counts / expected) + np.sqrt(counts) / 10
        best = np.argsort(-scores.round(6), kind="stable")[: most * 10]
        spelt = (texts.spelling[word] for word in used[best].tolist())
        return list(filter(is_telling, spelt))[:most]

    return [marking(joined([texts.words(version) for version in group])) for group in groups]
