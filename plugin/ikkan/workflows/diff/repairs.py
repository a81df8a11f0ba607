"""The edits for what `diff` found."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from ikkan.discovery.diff.model import Behind
from ikkan.findings import Finding
from ikkan.project.edits.reading import Step
from ikkan.project.model import Project
from ikkan.workflows.repairs import Edits, Repairs
from ikkan.workspace.git import Repository

if TYPE_CHECKING:
    from ikkan.project.sources.model import Sources


class DiffRepairs(Repairs):
    def __init__(self, project: Project, repository: Repository, step: Step, behind: Mapping[Finding, Behind]) -> None:
        super().__init__(project)
        self._repository, self._step, self._behind = repository, step, behind

    def _reading(self) -> Repository:
        return self._repository

    @property
    def _sources(self) -> "Sources":
        return self._step.version.sources

    def choices(self, finding: Finding) -> Sequence[Edits]:
        with self._reading():
            return [edits] if (edits := self._tried(finding, self._possible)) else []

    def _edits(self, finding: Finding) -> Edits:
        from ikkan.repair.left_behind import doubt

        if finding in self._behind and (why := doubt(self._behind[finding].lead)):
            self.obstacles[finding] = why
            return ()
        return self._possible(finding)

    def _possible(self, finding: Finding) -> Edits:
        from ikkan.repair.left_behind import edits_for

        behind = self._behind.get(finding) if finding.kind != "generated" else None
        return edits_for(behind.lead, self._sheets, self._step.edit.after) if behind else ()
