"""Which pages ought to change together: by a constraint, as translations, or as near-duplicates."""

from collections.abc import Iterable, Iterator
from itertools import product

from ikkan.constraints.model import Constraint
from ikkan.constraints.sides import pages_of, pair_up
from ikkan.history.stale import Tie
from ikkan.pages.page import Page
from ikkan.pages.site import Site
from ikkan.sources.project import Project

_FEW = 3
"""A constraint between two sets of more pages than this is a rule for the site, and ties no page to any other."""


def ties_in(project: Project, site: Site) -> list[Tie]:
    """Between source files, each way."""
    pairs = list(_constrained(project.settings.active, site))
    return [
        tie
        for one, other, reason in pairs
        if one.file != other.file
        for tie in (Tie(one.file, other.file, reason), Tie(other.file, one.file, reason))
    ]


def _constrained(constraints: Iterable[Constraint], site: Site) -> Iterator[tuple[Page, Page, str]]:
    for constraint in constraints:
        for pairing in pair_up(pages_of(constraint.every, site), pages_of(constraint.other, site))[0]:
            if min(len(pairing.every), len(pairing.other)) <= _FEW:
                yield from product(pairing.every, pairing.other, [f"by the constraint {constraint.name}"])
