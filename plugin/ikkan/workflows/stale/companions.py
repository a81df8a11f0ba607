"""Which pages ought to change together: by a constraint, as translations, or as near-duplicates."""

from collections.abc import Iterable, Iterator
from itertools import chain, combinations, product

from ikkan.constraints.model import Constraint
from ikkan.constraints.sides import pages_of, pair_up
from ikkan.discovery.repeats.translations import translation_pairs
from ikkan.document.page import Page
from ikkan.document.site import Site
from ikkan.errors import IkkanError
from ikkan.history.stale import Tie
from ikkan.project.model import Project

_FEW = 3
"""A constraint between two sets of more pages than this is a rule for the site, and ties no page to any other."""
_BOILERPLATE = 8
"""What is copied to more pages than this says nothing of their subjects."""


def ties_in(project: Project, site: Site) -> list[Tie]:
    """Between source files, each way."""
    pairs = chain(_constrained(project.settings.active, site), _translated(site), _duplicated(project, site))
    files = [(_source(one), _source(other), reason) for one, other, reason in pairs]
    return [
        tie
        for one, other, reason in files
        if one != other
        for tie in (Tie(one, other, reason), Tie(other, one, reason))
    ]


def _source(page: Page) -> str:
    """The archive knows a remote page by where it was found, whatever URL a constraint gives."""
    return page.url if page.url and "://" in page.file else page.file


def _translated(site: Site) -> Iterator[tuple[Page, Page, str]]:
    for pages in (site.pages, site.remote):
        for original, translation in translation_pairs(pages):
            yield pages[original], pages[translation], "as a translation"


def _duplicated(project: Project, site: Site) -> Iterator[tuple[Page, Page, str]]:
    from ikkan.workflows.duplicates import duplicates_project

    try:
        found = duplicates_project(project, site)
    except IkkanError:  # no page can be compared
        return
    for cluster in found.clusters:
        names = sorted({copy.page for copy in cluster.copies})
        if not cluster.is_parallel and len(names) <= _BOILERPLATE:
            yield from (
                (found.pages[one], found.pages[other], "by a near-duplicate") for one, other in combinations(names, 2)
            )


def _constrained(constraints: Iterable[Constraint], site: Site) -> Iterator[tuple[Page, Page, str]]:
    for constraint in constraints:
        for pairing in pair_up(pages_of(constraint.every, site), pages_of(constraint.other, site))[0]:
            if min(len(pairing.every), len(pairing.other)) <= _FEW:
                yield from product(pairing.every, pairing.other, [f"by the constraint {constraint.name}"])
