"""Loading a site with the renderings that an earlier build left."""

from collections.abc import Callable
from functools import partial

from ikkan.document.site import Site
from ikkan.project.context import pages_needed
from ikkan.project.mkdocs.build import render
from ikkan.project.mkdocs.renderings import Renderings
from ikkan.project.model import Project
from ikkan.project.site import load_site, names_pages, with_outside_files
from ikkan.store.cache import Cache
from ikkan.workflows.check import CheckResult, NoConstraintsError, check_project


def renderings_for(project: Project, *, cached: bool) -> Renderings:
    return Renderings(Cache(project.root if cached else None))


def cached_site(project: Project, renderings: Renderings, *, whole: bool = False) -> Site:
    """The pages that the constraints read or, if `whole`, all that `load_site` gives."""
    return site_rendered_by(partial(render, renderings=renderings), project, whole=whole)


def site_rendered_by(
    renderer: Callable[[Project, Callable[[str], bool]], Site], project: Project, *, whole: bool
) -> Site:
    wanted = None if whole else pages_needed(project, project.settings.active)
    if not project.is_rendered or not (whole or names_pages(project)):
        return load_site(project, wanted)
    return with_outside_files(renderer(project, wanted or (lambda _: True)), project, whole_sites=whole)


def check_with_cache(project: Project, *, cached: bool) -> CheckResult:
    if not project.settings.active:
        raise NoConstraintsError(project)
    return check_project(project, cached_site(project, renderings_for(project, cached=cached)), cached=cached)
