"""Checking the declared constraints."""

from dataclasses import dataclass, field

from ikkan.constraints.checking import Outcome, check_constraint
from ikkan.constraints.model import Constraint, Context
from ikkan.constraints.summary import Summary, summarise
from ikkan.errors import IkkanError, UnreadableError
from ikkan.findings import Finding
from ikkan.pages.site import Site
from ikkan.sources.project import Project
from ikkan.workflows.context import context_for, site_for
from ikkan.workflows.excusing import Excused, excuse


class NoConstraintsError(IkkanError):
    def __init__(self, project: Project) -> None:
        cause = "every constraint is turned off" if project.settings.constraints else "no constraint is declared"
        remedy = (
            f"run `ikkan suggest` to find some, or write them in {project.settings_file.name} (`ikkan init` starts one)"
        )
        super().__init__(f"nothing to check: {cause}", remedy)


@dataclass(frozen=True)
class CheckResult:
    findings: list[Finding]
    summary: Summary
    outcomes: list[Outcome] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    """For standard error: things to know that are no findings."""
    excused: Excused = field(default_factory=Excused)


def check_project(project: Project, site: Site | None = None) -> CheckResult:
    """A host that has the site already, as the plugin does, passes it in."""
    constraints = project.settings.active
    if not constraints:
        raise NoConstraintsError(project)
    context = context_for(project, site or site_for(project, constraints))
    outcomes = _check_all(constraints, context)
    findings = [finding for outcome in outcomes for finding in outcome.findings]
    # Several constraints may each come upon the same unreadable page.
    unreadable = {finding for finding in findings if finding.rule.startswith("ikkan/")}
    findings = [finding for finding in findings if finding not in unreadable] + list(unreadable)
    summary = summarise(outcomes, turned_off=len(project.settings.constraints) - len(constraints))
    off = {constraint.name for constraint in project.settings.constraints if constraint.severity == "off"}
    excused = excuse(project, context.site, findings, lambda rule: not rule.startswith("ikkan/") and rule not in off)
    return CheckResult(excused.findings, summary, outcomes, context.tokeniser.notices, excused)


def _check_all(constraints: list[Constraint], context: Context) -> list[Outcome]:
    outcomes, malformed = [], {}
    for constraint in constraints:
        try:
            outcomes.append(check_constraint(constraint, context))
        except UnreadableError as error:
            malformed[error.file] = str(error)
    if malformed:
        raise IkkanError("\n".join(malformed.values()))
    return outcomes
