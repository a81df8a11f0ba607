"""Which pages ought to change together: by a constraint's items, as translations, or as copies that differ."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations

from ikkan.constraints.checking import Outcome, check_constraint
from ikkan.discovery.repeats.translations import translation_pairs
from ikkan.document.page import Page
from ikkan.document.site import Site
from ikkan.errors import IkkanError
from ikkan.history.stale import Tie
from ikkan.project.context import context_for
from ikkan.project.model import Project

_FEW = 3
"""An item that more pages than this might have had is missing from none in particular."""


def ties_in(project: Project, site: Site) -> list[Tie]:
    """Between source files."""
    ties = (*_constrained(project, site), *_translated(site), *_duplicated(project, site))
    return [tie for tie in ties if tie.file != tie.other]


def _source(page: Page) -> str:
    """The archive knows a remote page by where it was found, whatever URL a constraint gives."""
    return page.url if page.url and "://" in page.file else page.file


def _translated(site: Site) -> Iterator[Tie]:
    """One way: an original owes its translations nothing."""
    for pages in (site.pages, site.remote):
        for original, translation in translation_pairs(pages):
            remedy = "`ikkan translations` lists the sections that are behind"
            yield Tie(_source(pages[translation]), _source(pages[original]), "as a translation", remedy)


def _duplicated(project: Project, site: Site) -> Iterator[Tie]:
    """Copies that still agree have left nothing behind."""
    from ikkan.workflows.duplicates import duplicates_project

    try:
        found = duplicates_project(project, site)
    except IkkanError:  # no page can be compared
        return
    for difference in (each for cluster in found.clusters if not cluster.is_parallel for each in cluster.differences):
        for ours, theirs in permutations(difference.versions, 2):
            for name in dict.fromkeys(spot.page for spot in ours):
                one, other = _source(found.pages[name]), _source(found.pages[theirs[0].page])
                yield Tie(one, other, "by a near-duplicate", "`ikkan duplicates` shows where they differ")


def _constrained(project: Project, site: Site) -> Iterator[Tie]:
    if not project.settings.active:
        return
    context = context_for(project, site)
    for constraint in project.settings.active:
        if constraint.forbidden or constraint.every.command or constraint.other.command:
            continue
        with suppress(IkkanError):  # `check` says what is wrong with it
            yield from _by_items(check_constraint(constraint, context))


def _by_items(outcome: Outcome) -> Iterator[Tie]:
    name = outcome.constraint.name
    reason, remedy = f"by the constraint {name}", f"`ikkan explain {name}` shows the items that they share"
    shared: dict[tuple[Page, Page], set[str]] = defaultdict(set)
    for comparison in outcome.comparisons:
        for match in (*comparison.forward, *comparison.backward):
            if match.found and match.closest:
                shared[match.item.page, match.closest.page].add(match.closest.typed)
                shared[match.closest.page, match.item.page].add(match.item.typed)
    broken: dict[tuple[Page, Page], None] = {}
    for match, side in outcome.failures:
        expected_in = [each.page for each in side.pages] if len(side.pages) <= _FEW else []
        for page in [match.closest.page] if match.close and match.closest else expected_in:
            broken[match.item.page, page] = broken[page, match.item.page] = None
    for one, other in broken:
        yield Tie(_source(one), _source(other), reason, "`ikkan check` shows where they disagree")
    for (one, other), items in shared.items():
        yield Tie(_source(one), _source(other), reason, remedy, frozenset(items))
