"""A project's site, from whichever source it has."""

from collections.abc import Callable
from dataclasses import replace

from ikkan.document.site import Site
from ikkan.errors import IkkanError, UnreadableError
from ikkan.project.model import Project
from ikkan.project.outside import outside_files
from ikkan.selection.model import Selection


def load_site(project: Project, wanted: Callable[[str], bool] | None = None) -> Site:
    """Only the pages that `wanted` accepts by name are sure to be in `pages`; by default all are, with `remotes`."""
    return with_outside_files(_own_pages(project, wanted), project, whole_sites=wanted is None)


def with_outside_files(site: Site, project: Project, *, whole_sites: bool = False) -> Site:
    """Adds the files and the stored copies that constraints name; with `whole_sites`, those of `remotes` too."""
    site = replace(site, files=outside_files(project, _sides(project)))
    if (urls := declared_urls(project)) or (whole_sites and has_remotes(project)):
        from ikkan.project.stored_copies import remote_pages

        return replace(site, remote=remote_pages(project, urls, whole_sites=whole_sites))
    return site


def declared_urls(project: Project) -> list[str]:
    """As the constraints spell them."""
    return sorted({url for side in _sides(project) for url in side.url})


def has_remotes(project: Project) -> bool:
    return bool(project.settings.sections.get("remotes"))


def _sides(project: Project) -> list[Selection]:
    return [side for constraint in project.settings.active for side in (constraint.every, constraint.other)]


def _own_pages(project: Project, wanted: Callable[[str], bool] | None) -> Site:
    try:
        if project.html_folder:
            from ikkan.project.built.folder import read_folder

            return read_folder(project.html_folder, project)
        if project.is_rendered:
            from ikkan.project.mkdocs.build import render

            return render(project, wanted or (lambda _: True))
        return _sources(project, wanted)
    except IkkanError:
        only_watches = project.html_folder and (has_remotes(project) or declared_urls(project))
        if (only_watches and project.settings.site is None) or (wanted and not names_pages(project)):
            return Site({})
        raise


def _sources(project: Project, wanted: Callable[[str], bool] | None) -> Site:
    from ikkan.project.sources.site import own_site

    sources = project.sources
    for error in sources.problems[:1]:
        raise UnreadableError(sources.file(error.file), error.reason, error.remedy, error.line)
    if not (site := own_site(sources, wanted)).names:
        raise IkkanError(f"found no page in {project.path(sources.folder)}", "correct `sources` or `exclude`")
    return site


def names_pages(project: Project) -> bool:
    """Constraints that name only files and URLs need no site."""
    return any(side.page for side in _sides(project))
