"""From every rule's leads to one verdict for each place."""

from collections import Counter, defaultdict
from dataclasses import replace

from ikkan.discovery.diff.edit import Edit
from ikkan.discovery.diff.leads import Lead, clues
from ikkan.discovery.diff.quiet import is_in_a_log, tells_of_an_upgrade
from ikkan.discovery.diff.rules import (
    code,
    copies,
    counts,
    indexes,
    items,
    links,
    names,
    references,
    removals,
    tabs,
    translations,
    values,
)
from ikkan.discovery.diff.statements import Statement
from ikkan.discovery.weights import Diff
from ikkan.history.together import Place

# Of two leads to one place that are as strong, the earlier rule's is told.
_RULES = (links, names, values, code, items, indexes, references, counts, tabs, copies, removals)
_OF_TWO_PLACES = frozenset(("copy_of_prose", "copy_of_code", "removed_from_a_copy", "lists_agreed", "changed_value"))
"""These rest on two places belonging together, which their past can tell. A name is out of date wherever it stands."""

_INFERRED = frozenset(("replaced_name", "changed_value", "copy_of_prose", "copy_of_code", "other_tab"))
"""These take a change to be meant for every place. The more an author reworks, the less often it is."""
_WRONG_ANYWHERE = frozenset(("certain", "translation", "respelt", "upgrade"))


def left_behind(edit: Edit, least: int) -> list[Lead]:
    """The strongest lead to each place, if it has this score or is only doubted for the edit's size."""
    edit = replace(edit, wants_guesses=least < Diff.SURE)
    found = (lead for rule in _RULES for lead in rule.leads(edit))
    leads = [lead for lead in found if lead.score + Diff.HISTORY_SWAYS >= least and _is_current(lead)]
    strongest = _strongest(leads)
    _consult_code(edit, [lead for lead in strongest if lead.score >= least])
    _consult_history(edit, [lead for lead in strongest if abs(lead.score + 0.5 - Diff.SURE) < Diff.HISTORY_SWAYS])
    _doubt(edit, [lead for lead in strongest if lead.score >= Diff.SURE])
    return [lead for lead in strongest if lead.score >= least or lead.is_doubted]


def with_translations(edit: Edit, found: list[Lead]) -> list[Lead]:
    """Adds the translated sections that the edit has put behind, unless a lead already says what to change there."""
    told = {_section(lead) for lead in found if not lead.is_doubted}
    return [*found, *(lead for lead in translations.leads(edit) if _section(lead) not in told and _is_current(lead))]


def _section(lead: Lead) -> tuple[str, int]:
    return lead.spot.statement.file.name, lead.spot.statement.section


def _is_current(lead: Lead) -> bool:
    """A link breaks in a record of the past too, and a guide to upgrading may copy a paragraph of today."""
    ends = (lead.spot.statement, lead.cause.spot.statement)
    is_copied = "translation" in lead.clues or {"copy_of_prose", "long_copy"} <= lead.clues
    is_past = any(is_in_a_log(each) or (tells_of_an_upgrade(each.file.name) and not is_copied) for each in ends)
    return "certain" in lead.clues or not is_past


def _strongest(leads: list[Lead]) -> list[Lead]:
    """A list may lack several items at one place, and a paragraph have several broken links."""
    by_place: dict[tuple[Statement, object], list[Lead]] = defaultdict(list)
    for lead in leads:
        which = lead.cause.new if lead.cause.kind == "added" else lead.spot.part if "certain" in lead.clues else None
        by_place[lead.spot.statement, which].append(lead)
    strongest = {key: max(some, key=lambda lead: lead.score) for key, some in by_place.items()}
    # What is said of the whole statement is most often the same again.
    told = {place for (place, which), lead in strongest.items() if which and lead.score >= Diff.SURE}
    return [lead for (place, which), lead in strongest.items() if which or place not in told]


def _doubt(edit: Edit, leads: list[Lead]) -> None:
    """A doubt makes a guess of a warning, and never less. Code and data state facts, however much of them changes."""
    inferred = [lead for lead in leads if lead.clues & _INFERRED and lead.clues.isdisjoint(_WRONG_ANYWHERE)]
    inferred = [lead for lead in inferred if lead.cause.spot.statement.kind != "line"]
    if not inferred or not edit.changes.exceed(Diff.SMALL_EDIT):
        return
    causes = Counter(cause.spot.statement.file for cause in {lead.cause for lead in inferred})
    for lead in inferred:
        lead.clues |= clues(large_edit=True)
        is_adapted = causes[lead.cause.spot.statement.file] > Diff.FEW_CAUSES
        lead.clues |= clues(adapted_page=is_adapted and lead.score >= Diff.SURE)


def _consult_code(edit: Edit, leads: list[Lead]) -> None:
    """A name that the code still has is still valid."""
    signs = frozenset(("replaced_name", "definition_removed"))
    named = [
        lead for lead in leads if lead.clues & signs and lead.clues.isdisjoint(("address", "upgrade", "plain_word"))
    ]
    named = [lead for lead in named if lead.spot.statement.kind != "line" and "/" not in lead.cause.old]
    valid = edit.in_code(sorted({lead.cause.old for lead in named})) if named else set()
    for lead in named:
        lead.clues |= clues(still_in_the_code=lead.cause.old in valid)


def _consult_history(edit: Edit, leads: list[Lead]) -> None:
    """Only where it may change the verdict, as it takes longer than all the rest."""
    pairs = [
        (lead, _place(former), _place(lead.spot.statement))
        for lead in leads
        if (former := lead.cause.former) and lead.clues & _OF_TWO_PLACES
    ]
    pairs = [(lead, one, other) for lead, one, other in pairs if one.file != other.file][: Diff.MOST_CONSULTED]
    if pairs:
        evidence = edit.past(sorted({place.file for _, *places in pairs for place in places}))
        for lead, one, other in pairs:
            past = evidence(one, other)
            lead.clues |= clues(changed_together=past.kept > past.apart + 1, changed_apart=past.apart > past.kept)


def _place(statement: Statement) -> Place:
    """With what stands around it, and all of its list."""
    group = statement.block.group if statement.block else None
    around = (
        each
        for each in statement.file.statements
        if abs(each.index - statement.index) <= 2 * Diff.NEIGHBOURHOOD
        or (group is not None and each.block and each.block.group is group)
    )
    return Place(statement.file.name, "\n".join(" ".join(each.content) for each in around))
