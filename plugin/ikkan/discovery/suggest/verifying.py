"""From a candidate to a suggestion, if the checker bears it out."""

from bisect import bisect_right
from collections.abc import Container, Iterable
from dataclasses import dataclass, replace

from ikkan.constraints.checking import Outcome
from ikkan.constraints.model import Match
from ikkan.discovery.suggest.authorship import Authorship
from ikkan.discovery.suggest.candidates import Candidate, Draft, Trial, is_sound, matches
from ikkan.discovery.suggest.corpus import Corpus
from ikkan.discovery.suggest.coverage import Tie, ties
from ikkan.discovery.suggest.evidence import evidence_for, factor, in_words, weighed
from ikkan.discovery.suggest.model import Steps, Suggestion
from ikkan.discovery.suggest.rejections import is_rejected
from ikkan.discovery.suggest.writing import constraint_yaml
from ikkan.discovery.weights import Suggest
from ikkan.document.page import Page
from ikkan.errors import IkkanError
from ikkan.findings import Excerpt, Location, Related, in_order
from ikkan.history.together import Evidence
from ikkan.readers.pages import HtmlPage
from ikkan.selection.model import Item
from ikkan.text.fold import CLOSE, EDGE, LINE, OPEN

_OPEN_PAGES = 24
_MOST_RELATED = 5
_MINIFIED = 2000
"""Characters a line."""


@dataclass(frozen=True, slots=True)
class Verified:
    suggestion: Suggestion
    ties: list[Tie]
    is_rejected: bool


class Verifier:
    """Keeps the trees of the pages that it read last, and frees the rest."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self.rejected: list[str] = []
        """The descriptions of the rejections that are known only by those."""
        self._authorship = Authorship(corpus)
        self._open: dict[Page, None] = {}
        self._paired: set[Page] = set()
        """One language's pages, which each kind of thing that it keeps is checked on."""

    def verify(self, candidate: Candidate) -> Verified | None:
        if len(candidate.about) == 2 and self._corpus.is_included(*candidate.about):
            return None
        pages = (*candidate.reads, *candidate.about)
        if candidate.kind == "translation":
            for page in self._paired.difference(pages):
                page.release()
            self._paired = set(pages)
        trial = Trial(self._corpus, pages)
        try:
            draft = candidate.draft(trial)
            return self._verified(candidate, draft, trial) if draft else None
        except IkkanError:  # a page has changed or gone, or a heading is beyond what the settings can say
            return None
        finally:
            self._opened(pages)

    def _verified(self, candidate: Candidate, draft: Draft, trial: Trial) -> Verified | None:
        name = draft.name or candidate.kind
        outcome = trial.check(draft.constraint, name)
        paired = [match for match in matches(outcome) if match.closest and (match.found or match.close)]
        if not is_sound(outcome) or not paired or self._authorship.is_written_once(paired):
            return None
        # Of items that are cut from whole pages, the one on the shortest is the quickest to trace.
        shown = min(
            paired, key=lambda each: len(each.item.page.flow.text) * (each.item.region.element is each.item.page.root)
        )
        places = [_location(item) for item in (shown.item, *_other_side(outcome, shown))]
        if self._corpus.site.are_generated(places):
            return None
        is_of_a_pair = len(candidate.about) == 2
        past = self._corpus.past if candidate.has_past else None
        evidence = evidence_for(past, outcome, draft.nearby, is_of_a_pair=is_of_a_pair) if past else Evidence()
        count = len(outcome.findings)
        has_parted = bool(count) and is_of_a_pair and self._corpus.are_parallel(*candidate.about)
        constraint = _with(draft.constraint, severity="warning") if count else draft.constraint
        suggestion = Suggestion(
            candidate.id,
            name,
            weighed(candidate.score * draft.fit, factor(evidence) * Suggest.PARALLEL**has_parted),
            draft.reason + f"; {count} difference{'s' * (count > 1)} today" * bool(count) + in_words(evidence),
            not count,
            constraint,
            constraint_yaml(name, constraint),
            places[0],
            tuple(Related(place, "the other side") for place in places[1:]),
            tuple(replace(finding, severity="warning") for finding in in_order(outcome.findings)),
            _with(draft.constraint, **{"except": [*draft.constraint.get("except", ()), *outcome.known_differences]})
            if count
            else None,
        )
        return Verified(suggestion, ties(outcome), is_rejected(self.rejected, name, paired if is_of_a_pair else ()))

    def _opened(self, pages: Iterable[Page]) -> None:
        for page in pages:
            self._open.pop(page, None)
            self._open[page] = None
        for page in list(self._open)[:-_OPEN_PAGES]:
            if page not in self._paired:
                page.release()
            del self._open[page]


def named_apart(suggestion: Suggestion, taken: Container[str]) -> Suggestion:
    name, number = suggestion.name, 1
    while name in taken:
        number += 1
        name = f"{suggestion.name}-{number}"
    findings = tuple(replace(finding, rule=name) for finding in suggestion.findings)
    return replace(suggestion, name=name, yaml=constraint_yaml(name, suggestion.constraint), findings=findings)


def _with(constraint: Steps, **more: object) -> Steps:
    """`why` stays last."""
    return {key: value for key, value in constraint.items() if key != "why"} | more | {"why": constraint["why"]}


def _other_side(outcome: Outcome, shown: Match) -> list[Item]:
    """The shown item's counterpart, on each page if several are checked."""
    each_page = (match for each in outcome.comparisons for match in each.forward[:1] if outcome.constraint.in_each)
    return [match.closest for match in list(each_page) or [shown] if match.closest][:_MOST_RELATED]


def _location(item: Item) -> Location:
    """In HTML a column costs a second parse, and the item's text says more than the markup around it."""
    page = item.page
    if not isinstance(page, HtmlPage) or len(page.source.text) > _MINIFIED * (page.source.text.count("\n") + 1):
        return item.location
    flow, (start, end) = page.flow, item.span
    start = end - len(flow.text[start:end].lstrip(f" \t\n{OPEN}{CLOSE}{EDGE}{LINE}"))
    before = flow.elements[max(0, bisect_right(flow.starts, start) - 1)]
    between = flow.text[flow.span(before)[0] : start]
    line = page.line(before)[1] + between.count("\n") + (between.count(LINE) if before.tag != "br" else 0)
    return Location(page.file, line, excerpt=Excerpt("", item.typed[:200], ""), page=page.name, span=item.span)
