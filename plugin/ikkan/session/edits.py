"""Adding what the edit in hand left behind to a check, in the plugin and the watcher."""

import time
from dataclasses import replace
from pathlib import Path

from ikkan.discovery.diff.wording import RULE
from ikkan.errors import IkkanError
from ikkan.project.edits.snapshots import is_code
from ikkan.project.known_findings import Excused
from ikkan.project.model import Project
from ikkan.session.advice import joined
from ikkan.session.failures import failure_findings
from ikkan.workflows.check import CheckResult
from ikkan.workflows.diff import diff_project
from ikkan.workspace.git import Repository
from ikkan.workspace.inputs import Probe, is_recording, note_input, stamp, unrecorded
from ikkan.workspace.pending import unsettled
from ikkan.workspace.revisions import commit_named


class LeftBehind:
    """`since` is as for `ikkan diff`."""

    def __init__(self, since: str | None = None) -> None:
        self.since = since
        self._base: str | None = None

    def added_to(self, checked: CheckResult, project: Project) -> CheckResult:
        """If git can't tell, that is a warning, and the constraints' verdict stands."""
        if is_recording():
            self._follow_git(project.root)
        try:
            # It reads every data file, and one of them may be where the watcher's own output goes.
            with unrecorded():
                found = diff_project(project, since=self.since)
        except Exception as error:
            failures = [
                replace(each, severity="warning", message=f"edits were not compared: {each.message}")
                for each in failure_findings(error, project.settings_file.name)
            ]
            return replace(joined(checked, Excused(failures), []), changed=0)
        for page in found.pages:
            note_input(project.root / page)
        # A commit takes the edit out of hand, which fixes nothing.
        is_same_edit, self._base = found.base == self._base, found.base
        excused = replace(found.excused, covers=lambda rule: is_same_edit and rule == RULE)
        return replace(joined(checked, excused, found.notices), changed=found.summary.changed_files)

    def _follow_git(self, root: Path) -> None:
        """A commit changes no page, and code may be anywhere in the repository."""
        started, state = time.monotonic(), self._state(root)
        note_input(Probe("git status", lambda: self._state(root) != state, time.monotonic() - started))

    def _state(self, root: Path) -> object:
        try:
            repository = Repository(root)
            commits = [commit_named(repository, name) for name in ("HEAD", self.since) if name]
            statuses = unsettled(repository)
        except IkkanError as error:
            return error.cause
        # A log that git doesn't track may change all the time, and new pages are followed as files.
        edited = [name for name, status in statuses.items() if status != "??" and is_code(name)]
        return commits, sorted(statuses), [stamp(repository.top / name) for name in edited]
