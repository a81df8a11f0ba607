"""Which pages ought to change together: by a constraint, as translations, or as near-duplicates."""

from collections.abc import Iterable, Iterator
from itertools import chain, product

from ikkan.constraints.model import Constraint
from ikkan.constraints.sides import pages_of, pair_up
from ikkan.history.stale import Tie
from ikkan.pages.page import Page
from ikkan.pages.site import Site
from ikkan.repeats.translations import translation_pairs
from ikkan.sources.project import Project

_FEW = 3
"""A constraint between two sets of more pages than this is a rule for the site, and ties no page to any other."""


def ties_in(project: Project, site: Site) -> list[Tie]:
    """Between source files, each way."""
    pairs = chain(_constrained(project.settings.active, site), _translated(site))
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


def _constrained(constraints: Iterable[Constraint], site: Site) -> Iterator[tuple[Page, Page, str]]:
    for constraint in constraints:
        for pairing in pair_up(pages_of(constraint.every, site), pages_of(constraint.other, site))[0]:
            if min(len(pairing.every), len(pairing.other)) <= _FEW:
                yield from product(pairing.every, pairing.other, [f"by the constraint {constraint.name}"])
