"""Pairing the papers of two lists, whatever their styles, and even where their fields were cut wrongly."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from rapidfuzz.fuzz import partial_ratio, ratio

from ikkan.pairing.authors import same_authors, surnames
from ikkan.pairing.entries import Entry, Pair
from ikkan.pairing.venues import same_venue, telling_words
from ikkan.text.fold import fold
from ikkan.text.terms import is_function_word, stem
from ikkan.text.words import Tokeniser, letters_of

_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_LOOKED_UP, _TRIED = 6, 30
"""A paper's rarest words find its candidates, and those with the most of them are scored."""
_LEAST_TITLE = 0.5
_LEAST_SCORE, _LEAST_FOR_A_COPY = 0.75, 0.8
_LARGER, _ORDER = 0.6, 0.4
"""In the likeness of two titles: the weight of the one that is more wholly in the other, and that of their order."""
_AUTHORS, _REST, _SHORT_TITLE = 0.15, 0.1, 0.8
_OTHER_YEAR, _OTHER_VENUE, _OTHER_VERSION = 0.2, 0.02, 0.15
"""With another year and another venue too, it is likelier the journal's version of a conference paper than a slip."""
_HABIT = 2
_MISSPELT = 96
"""Percent. Titles whose letters are so alike are one, however rare the word that has the slip."""
_SAME_CUT = 90
"""Percent. Two citations whose titles are less alike may have been cut into fields at different places."""


class _Paper(NamedTuple):
    entry: Entry
    title: frozenset[str]
    letters: str
    text: str
    words: frozenset[str]
    """Of all its fields."""
    authors: frozenset[str]
    years: frozenset[str]


class Papers:
    """Two lists of papers. A word counts for more the fewer of them have it."""

    def __init__(self, one: Sequence[Entry], other: Sequence[Entry]) -> None:
        self._sides = [list(map(_paper, side)) for side in (one, other)]
        self._papers = {paper.entry: paper for side in self._sides for paper in side}
        self._titles = [Counter(entry.path for entry in side) for side in (one, other)]
        counts = Counter(word for side in self._sides for paper in side for word in paper.words)
        self._weights = {word: math.log(1 + (len(one) + len(other)) / count) for word, count in counts.items()}

    @cached_property
    def pairs(self) -> list[Pair]:
        """The best first. A paper that a list has twice is in two pairs."""
        scored = [(score - self._for_venues(pair), pair) for score, pair in self._scored]
        found: list[Pair] = []
        taken: set[Entry] = set()
        for score, pair in sorted(scored, key=lambda each: -each[0]):
            is_copy = score >= _LEAST_FOR_A_COPY and self._may_be_copy(pair, taken)
            if (score >= _LEAST_SCORE and taken.isdisjoint(pair)) or is_copy:
                found.append(pair)
                taken.update(pair)
        return found

    def agree(self, attribute: str, pair: Pair) -> bool:
        """Whether nothing in the two contradicts each other on `title`, `year`, `venue` or `authors`."""
        one, other = map(self._papers.__getitem__, pair)
        if attribute == "title":
            return one.letters == other.letters or (one.title <= other.words and other.title <= one.words)
        if attribute == "year":
            return not (one.years and other.years) or (one.years <= other.words and other.years <= one.words)
        if any(entry.is_citation for entry in pair) and ratio(one.letters, other.letters) < _SAME_CUT:
            return True  # one of them was cut in the wrong place, or they differ in their titles anyway
        if attribute == "venue":
            return not self._venues_differ(pair)
        values = [_value(entry, attribute) for entry in pair]
        return not all(values) or same_authors(values[0], values[1], (_whole(pair[0]), _whole(pair[1])))

    def _for_venues(self, pair: Pair) -> float:
        return self._venues_differ(pair) * (_OTHER_VENUE if self.agree("year", pair) else _OTHER_VERSION)

    def _may_be_copy(self, pair: Pair, taken: set[Entry]) -> bool:
        """Not of another year, nor where the list that has the partner repeats its title, as a column's is repeated."""
        partners = [(titles, entry) for titles, entry in zip(self._titles, pair, strict=True) if entry in taken]
        return len(partners) == 1 and partners[0][0][partners[0][1].path] == 1 and self.agree("year", pair)

    @cached_property
    def _scored(self) -> list[tuple[float, Pair]]:
        found = ((self._score(one, other), (one.entry, other.entry)) for one, other in self._candidates())
        return [(score, pair) for score, pair in found if score >= _LEAST_SCORE]

    def _candidates(self) -> Iterator[tuple[_Paper, _Paper]]:
        having = defaultdict(list)
        for number, paper in enumerate(self._sides[1]):
            for word in (*paper.words, paper.letters):
                having[word].append(number)
        for paper in self._sides[0]:
            known = [word for word in paper.title | paper.authors if word in having]
            rarest = sorted(known, key=lambda word: (word not in paper.title, len(having[word]), word))[:_LOOKED_UP]
            votes = Counter(number for word in (paper.letters, *rarest) for number in having[word])
            yield from ((paper, self._sides[1][number]) for number, _ in votes.most_common(_TRIED))

    def _score(self, one: _Paper, other: _Paper) -> float:
        """How alike the titles are, give or take what the other fields say."""
        if (title := self._title(one, other)) < _LEAST_TITLE:
            return 0
        sides = (one, other), (other, one)
        named = [self._share(ours.authors, theirs) for ours, theirs in sides if ours.authors]
        authors = max(named) - 0.5 if len(named) == 2 or any(named) else 0
        years = 0 if not (one.years and other.years) else -1 if one.years.isdisjoint(other.years) else 1
        rest = sum(self._share(ours.words, theirs) for ours, theirs in sides) / 2 - 1
        # The shorter a title, the more papers have it, and the more it needs the other fields.
        need = _SHORT_TITLE / max(min(len(one.title), len(other.title)), 1) * (0.5 - max(authors, years / 4))
        is_column = all(titles[paper.entry.path] > 1 for titles, paper in zip(self._titles, (one, other), strict=True))
        if is_column and not self.agree("authors", (one.entry, other.entry)):
            return 0
        return title + _AUTHORS * max(authors, 0) + _REST * rest + _OTHER_YEAR * min(years, 0) - need

    def _title(self, one: _Paper, other: _Paper) -> float:
        """By how far each is among the other paper's words, in any field, and by the order of its letters."""
        if (whole := ratio(one.letters, other.letters)) >= _MISSPELT:
            return whole / 100
        least, most = sorted((self._share(one.title, other), self._share(other.title, one)))
        if most < _LEAST_TITLE:
            return 0
        in_order = partial_ratio(one.letters, other.letters) / 100
        for ours, theirs in ((one, other), (other, one)):
            # A citation that was cut in the wrong place still has the other's whole title.
            if (
                theirs.entry.is_citation
                and len(ours.title) > 1
                and ours.letters in theirs.text
                and ours.letters not in theirs.letters
            ):
                return 1
        return (1 - _ORDER) * (_LARGER * most + (1 - _LARGER) * least) + _ORDER * in_order

    def _share(self, words: frozenset[str], paper: _Paper) -> float:
        """Text copied from a PDF loses spaces, so a long word may be anywhere among a title's letters."""
        found = (word for word in words if word in paper.words or (len(word) > 3 and word in paper.letters))
        weight = self._weights.__getitem__
        return math.fsum(map(weight, found)) / math.fsum(map(weight, words)) if words else 0

    def _venues_differ(self, pair: Pair) -> bool:
        """Not if one list keeps writing "SIGMOD" for the other's "Management of Data"."""
        one, other = (_value(entry, "venue") for entry in pair)
        return not same_venue(one, other) and (telling_words(one), telling_words(other)) not in self._habits

    @cached_property
    def _habits(self) -> set[tuple[tuple[str, ...], ...]]:
        sure = (pair for score, pair in self._scored if score >= 1)
        seen = Counter(tuple(telling_words(_value(entry, "venue")) for entry in pair) for pair in sure)
        uses = Counter(venues[0] for venues in seen.elements())
        return {venues for venues, count in seen.items() if count >= _HABIT and 2 * count > uses[venues[0]]}


@lru_cache(16_384)
def _paper(entry: Entry) -> _Paper:
    title, words = _terms(entry.name.value), _terms(_whole(entry))
    authors = _terms(" ".join(surnames(_value(entry, "authors")))) & words
    years = _YEAR.findall(fold(_value(entry, "year"))) or _YEAR.findall(fold(entry.name.value))[-1:]
    return _Paper(
        entry,
        title,
        letters_of(fold(entry.name.value)),
        letters_of(fold(_whole(entry))),
        words,
        authors,
        frozenset(years),
    )


def _value(entry: Entry, attribute: str) -> str:
    return entry.fields[attribute].value if attribute in entry.fields else ""


def _whole(entry: Entry) -> str:
    return " , ".join(field.value for field in sorted(entry.record.fields, key=lambda field: field.start))


def _terms(text: str) -> frozenset[str]:
    return frozenset(stem(word) for word in Tokeniser("bigrams").words(fold(text)) if not is_function_word(word))
