"""Saying what an edit left behind."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from ikkan.discovery.diff.edit import Edit
from ikkan.discovery.diff.files import File, PageFile
from ikkan.discovery.diff.judging import left_behind
from ikkan.discovery.diff.leads import Cause, Lead
from ikkan.discovery.diff.model import Behind, DiffSummary, Past
from ikkan.discovery.diff.standing import edited_today, today
from ikkan.discovery.diff.wording import finding_of, pair_id, regenerate
from ikkan.discovery.weights import Diff
from ikkan.document.site import Site
from ikkan.findings import Finding, Location
from ikkan.project.edits.reading import Edits, Step
from ikkan.project.known_findings import Excused, excuse
from ikkan.project.model import Project
from ikkan.store.baseline import baseline_file, read_baseline
from ikkan.text.ages import DAY, ago, moment
from ikkan.workspace.git import Commit, Repository
from ikkan.workspace.revisions import commit_named, commits_since, head, merge_base

Track = Callable[[Iterable[Any], int, str], Iterable[Any]]


@dataclass(frozen=True)
class DiffResult:
    excused: Excused
    summary: DiffSummary
    notices: list[str] = field(default_factory=list)
    behind: dict[Finding, Behind] = field(default_factory=dict)

    @property
    def findings(self) -> list[Finding]:
        return self.excused.findings


def diff_project(
    project: Project,
    *,
    staged: bool = False,
    since: str | None = None,
    guesses: bool = False,
    track: Track = lambda items, *_: items,
) -> DiffResult:
    """The working tree or the index, against HEAD or the revision `since`. A date or an age there walks the commits."""
    least = Diff.GUESS if guesses else Diff.SURE
    with Repository(project.root) as repository:
        edits, now = Edits(repository, project.root, project.settings), int(time.time())
        start = None if since is None else moment(since) or ago(since, now)
        # A tag may be called 2024, but 2024 is not meant to shorten a commit's id.
        if (
            start is None
            or commit_named(repository, f"refs/tags/{since}")
            or commit_named(repository, f"refs/heads/{since}")
        ):
            step = edits.in_hand(head(repository) if since is None else merge_base(repository, since), staged=staged)
            found = [Behind(lead) for lead in left_behind(step.edit, least)]
            return _result(project, step, found, DiffSummary(len(step.edit.pairs), len(step.version.pages)))
        base, commits = commits_since(repository, start)
        last = edits.in_hand(head(repository), staged=staged)
        versions, reformats = _TodaysVersions(last, commits), repository.ignored_commits()
        oldest: dict[object, Behind] = {}
        for commit, step in track(edits.commits(base, commits), len(commits), "Commits"):
            if commit.id not in reformats and (base or commit is not commits[0]):
                past = Past(commit.id, max(0, now - commit.time) // DAY)
                for lead in _standing(step.edit, versions.after(commit), least):
                    oldest.setdefault(
                        (lead.spot.statement, "" if lead.cause.old else lead.cause.new), Behind(lead, past)
                    )
        changed = len({change.new for commit in commits for change in commit.changes})
        return _result(project, last, [*oldest.values()], DiffSummary(changed, len(last.version.pages), len(commits)))


class _TodaysVersions:
    def __init__(self, last: Step, commits: list[Commit]) -> None:
        self._last = last
        self._names: dict[str, dict[str, str | None]] = {}
        """After each commit, today's name for the files that were renamed or deleted later."""
        later: dict[str, str | None] = {}
        for commit in reversed(commits):
            self._names[commit.id] = later
            if moved := [change for change in commit.changes if change.old and change.old != change.new]:
                later = later | {str(each.old): each.new and later.get(each.new, each.new) for each in moved}

    def after(self, commit: Commit) -> Callable[[str], File | None]:
        version, names = self._last.version, self._names[commit.id]

        def now(file: str) -> File | None:
            then = version.sources.name_of(file)
            if (name := names.get(then, then)) is None or name not in version.workspace:
                return None
            return self._last.edit.after.files.get(version.file(name)) or version.open(name)

        return now


def _standing(edit: Edit, now: Callable[[str], File | None], least: int) -> Iterator[Lead]:
    causes: dict[Cause, Cause] = {}
    for lead in left_behind(edit, least):
        if standing := today(lead, now):
            if lead.cause not in causes:
                causes[lead.cause] = replace(lead.cause, spot=edited_today(lead, now) or lead.cause.spot)
            yield replace(standing, cause=causes[lead.cause])


def _result(project: Project, step: Step, found: list[Behind], summary: DiffSummary) -> DiffResult:
    allowed = read_baseline(baseline_file(project.settings_file)).rejected
    wanted = [each for each in found if pair_id(each.lead) not in allowed]
    behind: dict[Finding, Behind] = {}
    regenerated = set()
    for each in wanted:
        place = each.lead.spot.location
        if not step.version.sources.is_generated(step.version.sources.name_of(place.file), place.line):
            behind.setdefault(finding_of(each.lead, place, each.past), each)
        elif place.file not in regenerated:
            regenerated.add(place.file)
            behind[regenerate(each.lead, place, each.past)] = each
    files = {each.lead.spot.statement.file for each in wanted}
    site = Site({file.name: file.page for file in files if isinstance(file, PageFile)})
    # An edit is gone once it is committed, so no run can tell that a known finding is fixed.
    excused = excuse(project, site, [*behind, *_unreadable(step.edit)], lambda _: False)
    notices = [f"{file} has a merge conflict, and was left out" for file in step.unmerged]
    notices += [
        f"not searched: {file.problem.cause}"
        for file in step.edit.after.files.values()
        if file.problem and isinstance(file, PageFile) and file not in step.edit.successors.values()
    ]
    return DiffResult(excused, replace(summary, may_differ=len(found) - len(wanted)), notices, behind)


def _unreadable(edit: Edit) -> Iterator[Finding]:
    for _, new in edit.pairs:
        if isinstance(new, PageFile) and not new.statements and (error := new.problem):
            message = f"was changed, and can't be compared: {error.reason}"
            yield Finding(
                "ikkan/unreadable", "warning", "unreadable", message, Location(new.name, error.line), help=error.remedy
            )
