"""Gathering what constraints are checked against."""

from collections.abc import Iterable
from functools import partial

from ikkan.constraints.model import Constraint, Context
from ikkan.constraints.sides import names_page
from ikkan.errors import IkkanError, UnreadableError
from ikkan.pages.page import HtmlPage, Page
from ikkan.pages.site import Site
from ikkan.sources.project import Project
from ikkan.sources.site import load_site
from ikkan.text.words import Tokeniser


def site_for(project: Project, constraints: Iterable[Constraint]) -> Site:
    """The site, with the pages that these constraints read."""
    return load_site(project, partial(names_page, list(constraints)))


def context_for(project: Project, site: Site) -> Context:
    settings = project.settings
    _require_content_area(project, site)
    return Context(site, Tokeniser(settings.japanese), settings.synonyms)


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
