"""From leads to the findings that are shown."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ikkan.discovery.diff.edit import Edit
from ikkan.discovery.diff.files import PageFile
from ikkan.discovery.diff.leads import Cause
from ikkan.discovery.diff.model import Behind, DiffSummary
from ikkan.discovery.diff.wording import RULE, finding_of, pair_id, regenerate
from ikkan.document.site import Site
from ikkan.findings import Finding, Location, fingerprint
from ikkan.project.edits.reading import Step
from ikkan.project.known_findings import Excused, excuse
from ikkan.project.model import Project
from ikkan.store.baseline import baseline_file, read_baseline
from ikkan.workflows.repairs import Repairs


@dataclass(frozen=True)
class DiffResult:
    excused: Excused
    summary: DiffSummary
    notices: list[str]
    behind: dict[Finding, Behind]
    """Also for those that are excused."""
    base: str
    """The commit that the edit in hand starts from."""
    pages: list[str]
    retyped: Callable[[Iterable[Path]], "DiffResult | None"] = lambda _: None
    """The result once only these files' texts have changed, which spends this one. None if all must be read again."""
    repaired: Repairs = field(default_factory=Repairs)

    @property
    def findings(self) -> list[Finding]:
        return self.excused.findings


def result_of(
    project: Project,
    step: Step,
    base: str,
    found: Sequence[Behind],
    summary: DiffSummary,
    least: int,
    anchors: Mapping[Cause, Location] = {},
) -> DiffResult:
    """`anchors` says where to point for an edit whose text is gone."""
    allowed = read_baseline(baseline_file(project.settings_file)).rejected
    unsettled = [each for each in found if pair_id(each.lead) not in allowed]
    wanted = [each for each in unsettled if each.lead.score >= least]
    summary = replace(summary, may_differ=len(found) - len(unsettled), doubted=len(unsettled) - len(wanted))
    behind = {_anchored(finding, anchors.get(each.lead.cause)): each for finding, each in _told(wanted, step).items()}
    files = {each.lead.spot.statement.file for each in wanted}
    site = Site({file.name: file.page for file in files if isinstance(file, PageFile)})
    # A walk finds the same places run after run, so a known one can be recognised in a renamed page.
    is_walk = summary.commits is not None
    findings = [*behind, *_unreadable(step.edit)]
    excused = excuse(project, site, findings, lambda rule: is_walk and rule == RULE, at_source=True)
    # No run sees every edit, so none can tell that a known finding is fixed.
    excused = replace(excused, fixed=[], covers=lambda _: False)
    notices = [*step.notices, *_not_searched(step.edit)]
    pages = sorted(map(step.version.file, step.version.pages))
    return DiffResult(excused, summary, notices, behind, base, pages)


def _told(found: Sequence[Behind], step: Step) -> dict[Finding, Behind]:
    """A generated file gets one finding, whatever it lacks."""
    sources = step.version.sources
    told: dict[Finding, Behind] = {}
    regenerated = set()
    for each in found:
        place = each.lead.spot.location
        if not sources.is_generated(sources.name_of(place.file), place.line):
            told.setdefault(finding_of(each.lead, place, each.past), each)
        elif place.file not in regenerated:
            regenerated.add(place.file)
            told[regenerate(each.lead, place, each.past)] = each
    return told


def _anchored(finding: Finding, place: Location | None) -> Finding:
    if place is None:
        return finding
    return replace(finding, related=(replace(finding.related[0], location=place), *finding.related[1:]))


def _unreadable(edit: Edit) -> Iterator[Finding]:
    for _, new in edit.pairs:
        if isinstance(new, PageFile) and not new.statements and (error := new.problem):
            rule, message = "ikkan/unreadable", f"was changed, and can't be compared: {error.reason}"
            name = fingerprint(rule, "unreadable", new.name, (), "")
            place = Location(new.name, error.line)
            yield Finding(rule, "warning", "unreadable", message, place, (), name, help=error.remedy)


def _not_searched(edit: Edit) -> Iterator[str]:
    changed = {new for _, new in edit.pairs}
    for file in edit.after.files.values():
        if file.problem and isinstance(file, PageFile) and file not in changed:
            yield f"not searched: {file.problem.cause}"
