"""Gathering what constraints are checked against."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from ikkan.constraints.model import Constraint, Context
from ikkan.constraints.sides import names_page
from ikkan.document.page import Page
from ikkan.document.site import Site
from ikkan.errors import IkkanError, UnreadableError
from ikkan.project.model import Project
from ikkan.project.site import load_site
from ikkan.readers.pages import HtmlPage
from ikkan.selection.narrowing import LearnedFields
from ikkan.text.words import Tokeniser

if TYPE_CHECKING:
    from ikkan.settings.sections.objects import ObjectKind


def site_for(project: Project, constraints: Iterable[Constraint]) -> Site:
    """The site, with the pages that these constraints read."""
    return load_site(project, pages_needed(project, constraints))


def pages_needed(project: Project, constraints: Iterable[Constraint]) -> Callable[[str], bool]:
    """Accepts the pages that these constraints name, and those with the examples of a learned field that they use."""
    constraints = list(constraints)
    kinds = _kinds_used(project, constraints)
    return lambda name: names_page(constraints, name) or any(kind.has_examples_on(name) for kind in kinds)


def context_for(project: Project, site: Site, *, cached: bool = True) -> Context:
    settings = project.settings
    _require_content_area(project, site)
    if sides := [side for each in settings.constraints for side in (each.every, each.other) if side.command]:
        from ikkan.project.commands import CommandPage

        outputs = {side.command: CommandPage(side.command, side.places["command"], project) for side in sides[::-1]}
        site = replace(site, outputs=outputs)
    return Context(site, Tokeniser(settings.japanese), settings.synonyms, _learned(project, site, cached))


def _learned(project: Project, site: Site, cached: bool) -> LearnedFields | None:
    if not _kinds_used(project, project.settings.constraints):
        return None
    from ikkan.project.learned import Learned
    from ikkan.store.cache import Cache

    return Learned(project, site, None if cached else Cache())


def _kinds_used(project: Project, constraints: Iterable[Constraint]) -> list["ObjectKind"]:
    if "objects" not in project.settings.sections:
        return []
    from ikkan.settings.sections.objects import SECTION

    sides = [side for constraint in constraints for side in (constraint.every, constraint.other)]
    named = {
        name.casefold()
        for side in sides
        for names in (side.field, *(part.field for part in side.key))
        for name in names
    }
    return [kind for _, kind in project.settings.section(SECTION) if kind.attributes & named]


def _require_content_area(project: Project, site: Site) -> None:
    """A page without the `content` element falls back on the usual search. If all do, the setting is a mistake."""
    selector = project.settings.content_rules.content
    if selector and project.html_folder and not any(map(_has_content_area, site.pages.values())):
        place = project.settings.places["content"]
        raise IkkanError(
            f"{place}: `content: {selector}` matches nothing on any page", "correct the selector, or remove it"
        )


def _has_content_area(page: Page) -> bool:
    try:
        return isinstance(page, HtmlPage) and page.area.as_configured
    except UnreadableError:
        return False
