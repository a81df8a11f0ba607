"""Choosing among the drafts, by what the checker makes of each."""

from collections.abc import Iterator, Sequence

from ikkan.constraints.outcome import Outcome
from ikkan.discovery.diff.leads import Lead
from ikkan.discovery.suggest.candidates import is_sound
from ikkan.discovery.tying.bench import Bench, is_within
from ikkan.discovery.tying.drafts import Draft, drafts
from ikkan.discovery.tying.rehearsal import Rehearsal, rehearsals

_MOST_EXCEPTIONS = 3


def proven(bench: Bench, lead: Lead, others: Sequence[Lead]) -> Iterator[Draft]:
    """Each fails at the place now, holds once that is repaired, and fails after the next such edit."""
    rehearsed = list(rehearsals(bench, lead, others))
    nearly = []
    for draft in drafts(bench, lead):
        if fails_there(bench.check(draft.constraint, {}), lead):
            if _guards(bench, draft, rehearsed):
                yield draft
            elif draft.may_except:
                nearly.append(draft)
    for draft in nearly:
        outcomes = (bench.check(draft.constraint, each.repaired) for each in rehearsed)
        known = min((each.known_differences for each in outcomes if each and is_sound(each)), key=len, default=[])
        draft = draft._replace(constraint=draft.constraint | {"except": known})
        is_fit = 0 < len(known) <= _MOST_EXCEPTIONS and fails_there(bench.check(draft.constraint, {}), lead)
        if is_fit and _guards(bench, draft, rehearsed):
            yield draft


def fails_there(outcome: Outcome | None, lead: Lead) -> bool:
    """What a list lacks is reported at the list that has it, and two values that differ at either of them."""
    if outcome is None or not is_sound(outcome):
        return False
    place = lead.spot.statement
    if not lead.cause.old and lead.cause.kind != "copy":
        return any(place.file.name in {each.page.file for each in side.pages} for _, side in outcome.failures)
    return any(is_within(finding.location, place) for finding in outcome.findings)


def _guards(bench: Bench, draft: Draft, rehearsed: Sequence[Rehearsal]) -> bool:
    for repaired, drifted in rehearsed:
        if (outcome := bench.check(draft.constraint, repaired)) and not outcome.findings:
            later = (bench.check(draft.constraint, texts) for texts in drifted)
            if any(each and each.findings and is_sound(each) for each in later):
                return True
    return False
