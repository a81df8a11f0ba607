"""A project's site, from whichever source it has."""

from collections.abc import Callable
from dataclasses import replace

from ikkan.pages.site import Site
from ikkan.sources.html_folder import read_folder
from ikkan.sources.outside import outside_files
from ikkan.sources.project import Project


def load_site(project: Project, wanted: Callable[[str], bool] | None = None) -> Site:
    """Only the pages that `wanted` accepts by name are sure to be in `pages`; by default, all are."""
    if project.html_folder is not None:
        return with_outside_files(read_folder(project.html_folder, project), project)
    from ikkan.sources.mkdocs_build import render

    return with_outside_files(render(project, wanted or (lambda _: True)), project)


def with_outside_files(site: Site, project: Project) -> Site:
    sides = [side for constraint in project.settings.active for side in (constraint.every, constraint.other)]
    return replace(site, files=outside_files(project, sides))
