"""One list from all the kinds of candidate. A candidate's pages are opened only when it reaches the top."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial

from ikkan.constraints.checking import check_constraints
from ikkan.constraints.model import Constraint
from ikkan.discovery.suggest.candidates import Candidate
from ikkan.discovery.suggest.corpus import Corpus
from ikkan.discovery.suggest.coverage import Claims, Tie, ties
from ikkan.discovery.suggest.evidence import most_odds, weighed
from ikkan.discovery.suggest.finders import indexes, keyed, lists, names, papers, text, translations, values
from ikkan.discovery.suggest.model import Suggestion
from ikkan.discovery.suggest.verifying import Verified, Verifier, named_apart
from ikkan.discovery.weights import Suggest
from ikkan.errors import IkkanError

_FINDERS = (text, lists, indexes, names, keyed, values, papers, translations)


def candidates(corpus: Corpus) -> list[Candidate]:
    """Best first, each ID once."""
    found = [each for finder in _FINDERS for each in finder.find(corpus) if each.score >= Suggest.LEAST_SCORE / 2]
    found = [_doubted(each) if _is_parallel(corpus, each) else each for each in found]
    found.sort(key=lambda candidate: (-round(candidate.score, 6), candidate.id))
    unique: dict[str, Candidate] = {}
    for candidate in found:
        unique.setdefault(candidate.id, candidate)
    return list(unique.values())


def _is_parallel(corpus: Corpus, candidate: Candidate) -> bool:
    return len(candidate.about) == 2 and corpus.are_parallel(*candidate.about)


def _doubted(candidate: Candidate) -> Candidate:
    """What is said of two subjects may part at any time, unless the history shows that it doesn't."""
    return replace(candidate, score=weighed(candidate.score, Suggest.PARALLEL))


class Ranking:
    """Leaves out what the declared constraints cover, and what was rejected in any form."""

    def __init__(
        self, corpus: Corpus, found: Sequence[Candidate], declared: Sequence[Constraint], rejected: Mapping[str, str]
    ) -> None:
        self._candidates = {candidate.id: candidate for candidate in found}
        self._least = Suggest.least_score(sum(len(corpus.indexes[page].texts) for page in corpus.originals))
        self._most_odds = Suggest.MOST_EVIDENCE if corpus.past else 1
        self._odds_of = cache(partial(most_odds, corpus.past)) if corpus.past else None
        self._verifier, self._is_own = Verifier(corpus), corpus.is_own
        self._declared, self._claims = Claims(), Claims()
        self._names = {constraint.name for constraint in declared}
        self._rejected = {*rejected, *(each.id for each in found if not rejected.keys().isdisjoint(each.formerly))}
        self._shown: Counter[object] = Counter()
        for constraint in declared:
            self._claim(constraint, corpus)
        self._refused: list[list[Tie]] = []
        for name, description in rejected.items():
            if name in self._candidates and (verified := self._verifier.verify(self._candidates[name])):
                self._claims.add(verified.ties)
                self._refused.append(verified.ties)
            else:
                self._verifier.rejected.append(description)

    def best(self, among: Iterable[Candidate]) -> Iterator[Suggestion]:
        """Best first. Scores only fall, so whatever is still on top after its score is brought up to date is next."""
        hopes = {
            each.id: weighed(each.score, self._most_odds**each.has_past)
            for each in among
            if each.id not in self._rejected
        }
        heap = [(-hope, name) for name, hope in hopes.items() if hope >= self._least]
        heapq.heapify(heap)
        verified: dict[str, Verified | None] = {}
        while heap:
            stale, name = heapq.heappop(heap)
            candidate, known = self._candidates[name], verified.get(name)
            score = (known.suggestion.score if known else hopes[name]) * self._freshness(candidate)
            if score < Suggest.FADED_OUT * self._least:
                continue
            if score < -stale:
                heapq.heappush(heap, (-score, name))
            elif known is None and (hope := self._hope(candidate)) < hopes[name]:
                hopes[name] = hope
                if hope >= self._least:
                    heapq.heappush(heap, (stale, name))
            elif known is None:
                known = verified[name] = self._verifier.verify(candidate)
                if known and known.suggestion.score >= self._least and not known.is_rejected:
                    heapq.heappush(heap, (stale, name))
            elif self._is_new(candidate, known):
                self._claims.add(known.ties)
                if _is_lookup(candidate, known):
                    self._claims.add_lookup(known.ties)
                self._shown.update(self._traits(candidate))
                yield self._listed(known.suggestion, score)

    def by_id(self, name: str) -> Suggestion | None:
        """Wherever it ranks, and even if it was rejected. None if there is none, or a constraint covers it."""
        verified = self._verifier.verify(self._candidates[name]) if name in self._candidates else None
        if verified is None or self._declared.cover(verified.ties):
            return None
        return self._listed(verified.suggestion, verified.suggestion.score)

    def _hope(self, candidate: Candidate) -> float:
        """The most that the history may make of its score."""
        return weighed(candidate.score, self._odds_of(candidate.about) if self._odds_of and candidate.has_past else 1)

    def _is_new(self, candidate: Candidate, verified: Verified) -> bool:
        is_spare = _is_lookup(candidate, verified) and self._claims.are_looked_up(verified.ties)
        if is_spare or self._claims.cover(verified.ties):
            return False
        own = Claims()
        own.add(verified.ties)
        return not any(map(own.cover, self._refused))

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
        kind, pages, *each_page = (self._shown[trait] for trait in self._traits(candidate))
        return max(Suggest.MOST_FADED, Suggest.SAME_KIND ** (kind + sum(each_page)) * Suggest.SAME_PAGES**pages)

    def _traits(self, candidate: Candidate) -> list[object]:
        """A README is none: to repeat many pages is its job."""
        pages = frozenset(candidate.about)
        return [candidate.kind, (candidate.kind, pages or candidate.id), *filter(self._is_own, pages)]

    def _listed(self, suggestion: Suggestion, score: float) -> Suggestion:
        suggestion = named_apart(replace(suggestion, score=round(score, 3)), self._names)
        self._names.add(suggestion.name)
        return suggestion


def _is_lookup(candidate: Candidate, verified: Verified) -> bool:
    """Whether it only finds its items in a longer list. One that fails is shown even so, as it may be a bug."""
    return candidate.kind == "set" and verified.suggestion.holds and "both_ways" not in verified.suggestion.constraint
