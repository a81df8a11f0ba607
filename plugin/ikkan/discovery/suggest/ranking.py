"""One list from all the kinds of candidate. A candidate's pages are opened only when it reaches the top."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ikkan.constraints.checking import check_constraints
from ikkan.constraints.model import Constraint
from ikkan.discovery.suggest.candidates import Candidate
from ikkan.discovery.suggest.corpus import Corpus
from ikkan.discovery.suggest.coverage import Claims, ties
from ikkan.discovery.suggest.finders import (
    counts,
    folders,
    keyed,
    labels,
    names,
    passages,
    publications,
    sets,
    titles,
    translations,
    versions,
)
from ikkan.discovery.suggest.model import Suggestion
from ikkan.discovery.suggest.verifying import Verified, Verifier, named_apart
from ikkan.errors import IkkanError

_FINDERS = (sets, keyed, folders, titles, labels, names, versions, counts, passages, publications, translations)
_LEAST_SCORE = 0.15
# What is left of a score for each suggestion above it of the same kind, on the same pages, or on one of them.
_SAME_KIND, _SAME_PAGES, _SAME_PAGE = 0.96, 0.75, 0.96
_MOST_FADED = 0.2


def candidates(corpus: Corpus) -> list[Candidate]:
    """Best first, each ID once."""
    found = [each for finder in _FINDERS for each in finder.find(corpus) if each.score >= _LEAST_SCORE]
    found.sort(key=lambda candidate: (-round(candidate.score, 6), candidate.id))
    unique: dict[str, Candidate] = {}
    for candidate in found:
        unique.setdefault(candidate.id, candidate)
    return list(unique.values())


class Ranking:
    """Leaves out what the declared constraints cover, and what was rejected in any form."""

    def __init__(
        self, corpus: Corpus, found: Sequence[Candidate], declared: Sequence[Constraint], rejected: Iterable[str]
    ) -> None:
        self._candidates = {candidate.id: candidate for candidate in found}
        self._site = corpus.site
        self._verifier = Verifier(corpus)
        self._declared, self._claims = Claims(), Claims()
        self._names = {constraint.name for constraint in declared}
        self._rejected = set(rejected)
        self._shown: Counter[object] = Counter()
        for constraint in declared:
            self._claim(constraint, corpus)
        for name in self._rejected & self._candidates.keys():
            if verified := self._verifier.verify(self._candidates[name]):
                self._claims.add(verified.ties)

    def best(self, among: Iterable[Candidate]) -> Iterator[Suggestion]:
        """Best first. Scores only fall, so whatever is still on top after its score is brought up to date is next."""
        heap = [(-each.score, each.id) for each in among if each.id not in self._rejected]
        heapq.heapify(heap)
        verified: dict[str, Verified | None] = {}
        while heap:
            stale, name = heapq.heappop(heap)
            candidate, known = self._candidates[name], verified.get(name)
            score = (known.suggestion.score if known else candidate.score) * self._freshness(candidate)
            if score < -stale:
                heapq.heappush(heap, (-score, name))
            elif known is None:
                known = verified[name] = self._verifier.verify(candidate)
                if known and known.suggestion.score >= _LEAST_SCORE and not self._is_generated(known.suggestion):
                    heapq.heappush(heap, (stale, name))
            elif self._is_new(candidate, known):
                self._claims.add(known.ties)
                if _is_lookup(candidate, known):
                    self._claims.add_lookup(known.ties)
                self._shown.update(_traits(candidate))
                yield self._listed(known.suggestion, score)

    def by_id(self, name: str) -> Suggestion | None:
        """Wherever it ranks, and even if it was rejected. None if there is none, or a constraint covers it."""
        verified = self._verifier.verify(self._candidates[name]) if name in self._candidates else None
        if verified is None or self._declared.cover(verified.ties):
            return None
        return self._listed(verified.suggestion, verified.suggestion.score)

    def _is_generated(self, suggestion: Suggestion) -> bool:
        return self._site.are_generated([suggestion.location, *(each.location for each in suggestion.related)])

    def _is_new(self, candidate: Candidate, verified: Verified) -> bool:
        is_spare = _is_lookup(candidate, verified) and self._claims.are_looked_up(verified.ties)
        return not is_spare and not self._claims.cover(verified.ties)

    def _claim(self, constraint: Constraint, corpus: Corpus) -> None:
        try:
            [outcome] = check_constraints([constraint], corpus.context)
        except IkkanError:
            return  # `check` reports it
        for claims in (self._claims, self._declared):
            claims.add(ties(outcome))
        if not constraint.both_ways:
            self._claims.add_lookup(ties(outcome))
        for page in (*outcome.every, *outcome.other):
            page.release()

    def _freshness(self, candidate: Candidate) -> float:
        kind, pages, *each_page = (self._shown[trait] for trait in _traits(candidate))
        return max(_MOST_FADED, _SAME_KIND**kind * _SAME_PAGES**pages * _SAME_PAGE ** sum(each_page))

    def _listed(self, suggestion: Suggestion, score: float) -> Suggestion:
        suggestion = named_apart(replace(suggestion, score=round(score, 3)), self._names)
        self._names.add(suggestion.name)
        return suggestion


def _is_lookup(candidate: Candidate, verified: Verified) -> bool:
    """One that fails is news, whatever else checks its items."""
    return candidate.kind == "set" and verified.suggestion.holds and "both_ways" not in verified.suggestion.constraint


def _traits(candidate: Candidate) -> list[object]:
    return [candidate.kind, frozenset(candidate.about) or candidate.id, *set(candidate.about)]
