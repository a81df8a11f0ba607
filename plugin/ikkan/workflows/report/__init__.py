"""Every analysis of a site, written as one HTML page."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from ikkan.document.site import Site
from ikkan.errors import IkkanError
from ikkan.findings import Finding
from ikkan.parallel.executor import Workers
from ikkan.project.mkdocs.config import written_texts
from ikkan.project.model import Project
from ikkan.project.settings_files import constraint_files
from ikkan.project.site import with_outside_files
from ikkan.report.html.document import render
from ikkan.report.html.model import Absent, Contents, LeftBehind
from ikkan.store.writing import write_file
from ikkan.text.fold import fold
from ikkan.workflows.check import CheckResult
from ikkan.workflows.check.cached import cached_site, renderings_for
from ikkan.workflows.report.addresses import addresses_for
from ikkan.workflows.report.commit import commit_of
from ikkan.workflows.report.output import refuse_to_replace
from ikkan.workflows.report.parts import Part, Parts
from ikkan.workspace.disk import relative

_SERIAL = Workers()


@dataclass(frozen=True)
class Written:
    findings: list[Finding]
    """Of every analysis."""
    notices: list[str]
    unchecked: Absent | None
    """Why the declared constraints could not be checked."""


def write_report(
    project: Project,
    output: Path,
    site: Site | None = None,
    checked: CheckResult | None = None,
    *,
    site_dir: Path | None = None,
    terms: Sequence[str] = (),
    since: str | None = None,
    workers: Workers = _SERIAL,
    cached: bool = False,
) -> Written:
    """A host that has the whole site, and has checked it, passes those in; its pages are left as they are.

    What edits left behind counts among the findings only if `since` asks for it.
    """
    if not all(map(fold, terms)):
        raise IkkanError("--term is empty", "give it a word or a phrase")
    parts, renderings = Parts(project, workers), renderings_for(project, cached=cached)
    edits = parts.attempt("the edits", partial(parts.left_behind, None)) if since is None else parts.left_behind(since)
    loaded = site or parts.attempt("the site's pages", lambda: cached_site(project, renderings, whole=True))
    refuse_to_replace(output, project, loaded)
    if not isinstance(loaded, Absent):
        loaded = _without(loaded, relative(output, project.root))
    contents = _contents(project, parts, loaded, checked, edits, terms, output, site_dir)
    write_file(output, render(contents))
    unchecked = contents.check if isinstance(contents.check, Absent) and project.settings.active else None
    asked = edits.findings if since and not isinstance(edits, Absent) else ()
    return Written([*contents.findings, *asked], [*contents.notices, *parts.failures], unchecked)


def _contents(
    project: Project,
    parts: Parts,
    loaded: Site | Absent,
    checked: CheckResult | None,
    edits: LeftBehind | Absent,
    terms: Sequence[str],
    output: Path,
    site_dir: Path | None,
) -> Contents:
    site = None if isinstance(loaded, Absent) else _apart(loaded, project)

    def of_site(name: str, analysis: Callable[[Site], Part]) -> Part | Absent:
        return loaded if isinstance(loaded, Absent) else parts.attempt(name, partial(analysis, site or loaded))

    history = parts.attempt("the history", partial(parts.history, site, terms))
    if isinstance(loaded, Absent) and isinstance(history, Absent):
        raise IkkanError(loaded.cause, loaded.remedy)
    # The check's items point into its pages' trees, which the other analyses would free.
    check = loaded if isinstance(loaded, Absent) else parts.attempt("the check", partial(parts.check, loaded, checked))
    options = written_texts(project.mkdocs_config) if project.mkdocs_config else {}
    return Contents(
        title=options.get("site_name") or project.root.name,
        commit=commit_of(project.root, output, _files_read(project, site)),
        site=site or Site({}),
        addresses=addresses_for(project, site or Site({}), options, output, site_dir),
        constraints=project.settings.constraints,
        check=check,
        protection=of_site("the repeated content", partial(parts.protection, check=check)),
        suggestions=of_site("suggestions", parts.suggestions),
        duplicates=of_site("near-duplicates", parts.duplicates),
        links=of_site("link labels", parts.links),
        translations=parts.attempt("translations", parts.translations),
        history=history,
        stale=history if isinstance(history, Absent) else parts.attempt("stale pages", partial(parts.stale, site)),
        left_behind=edits,
        notices=parts.distinct_notices(),
    )


def _files_read(project: Project, site: Site | None) -> list[Path]:
    pages = (*site.pages.values(), *site.files.values()) if site else ()
    settings = (project.settings_file, *constraint_files(project.settings_file.parent))
    return [*settings, *(project.root / page.file for page in pages)]


def _apart(site: Site, project: Project) -> Site:
    pages = {name: copy(page) for name, page in site.pages.items()}
    return with_outside_files(replace(site, pages=pages), project, whole_sites=True)


def _without(site: Site, file: str) -> Site:
    """A report that is kept in the folder of built HTML is no page of the site."""
    own = {name for name, page in site.pages.items() if page.file == file}
    return replace(
        site,
        pages={name: page for name, page in site.pages.items() if name not in own},
        names=tuple(name for name in site.names if name not in own),
        urls={url: name for url, name in site.urls.items() if name not in own},
    )
