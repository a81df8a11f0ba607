"""Checking the declared constraints."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from ikkan.constraints.checking import NOT_INCLUDED, Outcome, check_constraints
from ikkan.constraints.model import Context
from ikkan.constraints.summary import Summary, summarise
from ikkan.document.site import Site
from ikkan.errors import IkkanError
from ikkan.findings import Finding
from ikkan.project.context import context_for, site_for
from ikkan.project.known_findings import Excused, excuse
from ikkan.project.model import Project
from ikkan.project.settings_files import has_settings
from ikkan.project.site import declared_urls, names_pages
from ikkan.readers.ignores import ignore_comments
from ikkan.text.nearest import nearest
from ikkan.workflows.check.repairs import CheckRepairs
from ikkan.workflows.repairs import Repairs


class NoConstraintsError(IkkanError):
    def __init__(self, project: Project) -> None:
        cause = "every constraint is turned off" if project.settings.constraints else "no constraint is declared"
        remedy = (
            f"run `ikkan suggest` to find some, or write them in {project.settings_file.name} (`ikkan init` starts one)"
        )
        if not project.settings.constraints and (folders := _sites_with_settings(project)):
            remedy = f"name a site that has settings of its own: {', '.join(folders)}"
        super().__init__(f"nothing to check: {cause}", remedy)


def _sites_with_settings(project: Project) -> list[str]:
    homes = () if project.named_config else {layout.home for layout in project.sources.own} - {project.sources.root}
    return sorted(project.sources.file(home) for home in homes if has_settings(project.path(home)))


@dataclass(frozen=True)
class CheckResult:
    findings: list[Finding]
    summary: Summary
    outcomes: list[Outcome] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    """For standard error: things to know that are no findings."""
    excused: Excused = field(default_factory=Excused)
    notes: list[str] = field(default_factory=list)
    """Like notices, but nothing is amiss: how old the copies of other sites are."""
    compared: int | None = None
    """How many pages were searched for duplicates, if that was asked for."""
    changed: int | None = None
    """How many changed files were followed to what they left behind, if that was asked for."""
    repaired: Repairs = field(default_factory=Repairs, compare=False)


def check_project(
    project: Project,
    site: Site | None = None,
    *,
    cached: bool = True,
    prepare: Callable[[Context], Context] = lambda context: context,
) -> CheckResult:
    """A host that has the site already, as the plugin does, passes it in. One that stays warm adds its memory."""
    constraints = project.settings.active
    if not constraints:
        raise NoConstraintsError(project)
    context = prepare(context_for(project, site or site_for(project, constraints), cached=cached))
    repairs = CheckRepairs(project)
    outcomes = check_constraints(constraints, replace(context, renamed=repairs.renamed))
    findings = [finding for outcome in outcomes for finding in outcome.findings]
    # Several constraints may each come upon the same unreadable page.
    unreadable = {finding for finding in findings if finding.rule.startswith("ikkan/")}
    findings = [finding for finding in findings if finding not in unreadable] + list(unreadable)
    findings += _stale_build(project)
    summary = summarise(outcomes, turned_off=len(project.settings.constraints) - len(constraints))
    off = {constraint.name for constraint in project.settings.constraints if constraint.severity == "off"}

    def covers(rule: str) -> bool:
        return not off if rule == NOT_INCLUDED else not rule.startswith("ikkan/") and rule not in off

    excused = excuse(project, context.site, findings, covers)
    notes, gone = _about_copies(project)
    notes += [note for outcome in outcomes for note in outcome.notes]
    notices = [*context.tokeniser.notices, *_misnamed_comments(project, outcomes), *gone]
    repairs.take(outcomes, excused.moved)
    return CheckResult(excused.findings, summary, outcomes, notices, excused, notes, repaired=repairs)


def _stale_build(project: Project) -> list[Finding]:
    if not project.html_folder or not names_pages(project):
        return []
    from ikkan.project.built.staleness import stale_build

    return stale_build(project)


def _about_copies(project: Project) -> tuple[list[str], list[str]]:
    if not declared_urls(project):
        return [], []
    from ikkan.workflows.check.copies import copy_notes, gone_notices

    return copy_notes(project), gone_notices(project)


def _misnamed_comments(project: Project, outcomes: list[Outcome]) -> list[str]:
    """Only on pages with findings, where the writer will wonder why the comment does nothing."""
    names = [constraint.name for constraint in project.settings.constraints]
    named = {finding.location.page for outcome in outcomes for finding in outcome.findings}
    pages = {page for outcome in outcomes for page in (*outcome.every, *outcome.other) if page.name in named}
    notices = set()
    for comment in (comment for page in pages if "://" not in page.file for comment in ignore_comments(page)):
        if not comment.names:
            notices.add(f"{comment.location}: this comment names no rule: write <!-- ikkan: ignore NAME -->")
        for name in comment.names:
            if name not in names and not name.startswith("ikkan/") and (closest := nearest(name, names, 0.8)):
                notices.add(f"{comment.location}: no constraint is named {name}; the nearest is {closest}")
    return sorted(notices)
