"""Turning findings into constraints."""

from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import count, islice
from pathlib import PurePosixPath
from typing import NamedTuple

from ikkan.constraints.model import Constraint
from ikkan.discovery.diff.leads import Lead
from ikkan.discovery.suggest.writing import constraint_yaml, slug
from ikkan.discovery.tying.choosing import fails_there, proven
from ikkan.discovery.tying.drafts import Draft
from ikkan.errors import IkkanError
from ikkan.findings import Finding
from ikkan.project.bench import SourceBench, check_as_declared
from ikkan.project.model import Project
from ikkan.settings.parsing import parse_constraint
from ikkan.workflows.diff.result import DiffResult

_MOST_BUILDS = 3
_BY_HAND = "repair the place; `ikkan diff` sees the next such edit too, or write a constraint by hand"


class Tie(NamedTuple):
    name: str
    yaml: str
    is_new: bool


def ties_for(project: Project, result: DiffResult, findings: Sequence[Finding]) -> list[Tie]:
    """One for each finding, unless an earlier one's catches it too. Raises IkkanError if one can't be written."""
    benches = [SourceBench(project, by_page=by_page) for by_page in (True, False)[bool(project.html_folder) :]]
    declared = {_meaning(constraint): constraint.name for constraint in project.settings.active}
    taken = {constraint.name for constraint in project.settings.constraints}
    chosen: list[tuple[SourceBench, Draft]] = []
    ties = []
    for finding in findings:
        lead = result.behind[finding].lead
        if not lead.cause.old or not any(fails_there(bench.check(each.constraint, {}), lead) for bench, each in chosen):
            chosen.append(_choose(project, benches, finding, result))
            draft = chosen[-1][1]
            meaning = _meaning(parse_constraint(constraint_yaml("trial", draft.constraint)))
            is_new = meaning not in declared
            taken.add(name := declared.setdefault(meaning, _name(lead, draft, taken)))
            ties.append(Tie(name, constraint_yaml(name, draft.constraint), is_new))
    return list({tie.name: tie for tie in reversed(ties)}.values())[::-1]


def _choose(
    project: Project, benches: Sequence[SourceBench], finding: Finding, result: DiffResult
) -> tuple[SourceBench, Draft]:
    lead, refusal = result.behind[finding].lead, f"no constraint can be written for {finding.location}"
    if finding.kind == "generated":
        raise IkkanError(f"{refusal}: that text is generated", "regenerate it, and have CI check that nothing changes")
    leads = (each.lead for each in result.behind.values() if each.lead is not lead)
    others = [each for each in leads if _files(each) == _files(lead)]
    for bench in benches:
        for draft in islice(proven(bench, lead, others), _MOST_BUILDS):
            outcome = check_as_declared(project, parse_constraint(constraint_yaml("trial", draft.constraint)))
            rehearsed = bench.check(draft.constraint, {})
            # A build may show more than the sources do, which no repair of this place would settle.
            if fails_there(outcome, lead) and rehearsed and len(outcome.findings) <= len(rehearsed.findings):
                return bench, draft
    raise IkkanError(f"{refusal}: {_obstacle(lead)}", _BY_HAND)


def _obstacle(lead: Lead) -> str:
    if lead.cause.kind == "tab":
        return "the tabs say it in different languages, so they have no text that must be equal"
    if not lead.cause.new:
        return "once that is removed, the two places share nothing of its kind that could be selected"
    return "none that was tried fails there now, holds once that is repaired, and catches the next such edit"


def _files(lead: Lead) -> tuple[str, str]:
    return lead.spot.statement.file.name, lead.cause.spot.statement.file.name


def _meaning(constraint: Constraint) -> str:
    sides = (replace(side, places={}) for side in (constraint.every, constraint.other))
    return repr((*sides, constraint.compare, constraint.both_ways, constraint.forbidden, constraint.shared))


def _name(lead: Lead, draft: Draft, taken: Container[str]) -> str:
    place, edited = map(PurePosixPath, _files(lead))
    name = slug(place.stem, edited.stem, draft.noun) if lead.cause.former else slug(edited.parent.name, draft.noun)
    return next(each for number in count(1) if (each := name if number == 1 else f"{name}-{number}") not in taken)
