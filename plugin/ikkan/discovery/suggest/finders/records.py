"""Two tables that say the same about the same things, row by row."""

from collections.abc import Sequence
from functools import partial

from ikkan.discovery.duplicates.proposals import record_proposals
from ikkan.discovery.repeats.outline import Place
from ikkan.discovery.suggest.candidates import Candidate, Draft, Trial
from ikkan.discovery.suggest.corpus import stem
from ikkan.discovery.suggest.model import Steps
from ikkan.discovery.suggest.parallel import in_each
from ikkan.discovery.suggest.writing import sides, slug, so_many, steps
from ikkan.document.page import Page
from ikkan.document.records.model import Tree

_BETTER = 1.05


def instead_of(names: Candidate, inner: Place, outer: Place) -> Candidate:
    """Where two tables have the same names, their whole rows may agree too. That is tried first, and covers more."""
    draft = partial(_draft, (names.about[0], inner), (names.about[1], outer), names.reads)
    return Candidate("records", names.places, min(1, names.score * _BETTER), names.about, draft, names.reads)


def _draft(
    inner: tuple[Page, Place], outer: tuple[Page, Place], parallel: Sequence[Page], trial: Trial
) -> Draft | None:
    tables = {page.name: _tables(trial, page, place) for page, place in (inner, outer)}
    proposal = next(iter(record_proposals(tables)), None)
    if proposal is None or proposal.records - proposal.agreeing > max(1, proposal.records // 6):
        return None
    ordered = (inner, outer) if proposal.every.page == inner[0].name else (outer, inner)
    every, other = (trial.corpus.source(page) | _selection(place, tables[page.name]) for page, place in ordered)
    severity = "warning" if _has_prose(tables[inner[0].name]) else None
    options = {"compare": "records", "both_ways": proposal.both_ways, "severity": severity}
    constraint = sides(every, other, **options, why="These tables are copies.")
    found, differing = trial.compare(constraint)
    if not found or differing > max(1, found // 4):
        return None
    (page, place), (other_page, _) = ordered
    constraint, more = in_each(
        trial, constraint, other_page, [] if differing else [each for each in parallel if each is not page]
    )
    is_narrower = len(parallel) > 1 and "in_each" not in constraint
    rows = so_many(proposal.agreeing, proposal.records, "row")
    reason = f"{rows} of a table in {page.name} agree, cell by cell, with a table in {other_page.name}{more}"
    name = slug(stem(page), place.section, "table-as-in", stem(other_page))
    return Draft(name, constraint, reason, 0.85 if differing or is_narrower else 1)


def _tables(trial: Trial, page: Page, place: Place) -> list[Tree]:
    cells = [item.region for item in trial.items(page, steps(section=place.section, column=place.name))]
    return [
        tree
        for tree in page.document.trees
        if tree.structure == "table" and tree.records and len(tree.records[0].fields) > 1
        if any(
            cell.start <= field.end and field.start <= cell.end for field in tree.records[0].fields for cell in cells
        )
    ]


def _selection(place: Place, tables: list[Tree]) -> Steps:
    headers = (field.label for tree in tables for _, record in tree.walk() for field in record.fields)
    return steps(section=place.section, column=list(dict.fromkeys(filter(None, headers))))


def _has_prose(tables: list[Tree]) -> bool:
    values = [field.value for tree in tables for _, record in tree.walk() for field in record.fields]
    return 8 * sum(value.count(" ") > 6 for value in values) > len(values)
