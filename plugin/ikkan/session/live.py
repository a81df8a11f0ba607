"""A project as an editor has it: what `check` and `diff` would find if its texts were saved."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from pathlib import Path

from ikkan.errors import IkkanError
from ikkan.findings import Finding
from ikkan.project.edits.snapshots import is_code
from ikkan.project.model import Project
from ikkan.session.failures import failure_findings
from ikkan.session.freshness import note_settings
from ikkan.session.incremental import WarmProject
from ikkan.text.endings import PAGE_ENDINGS
from ikkan.workflows.check import NoConstraintsError
from ikkan.workflows.diff import NoPagesError, diff_project
from ikkan.workflows.diff.result import DiffResult
from ikkan.workflows.repairs import Repairs
from ikkan.workspace.disk import relative
from ikkan.workspace.git import NoHistoryError, Repository
from ikkan.workspace.inputs import Inputs, recording, stamp
from ikkan.workspace.pending import unsettled
from ikkan.workspace.revisions import commit_named
from ikkan.workspace.unsaved import standing_in


@dataclass(frozen=True)
class Verdict:
    root: Path
    """The findings name files from here."""
    findings: Sequence[Finding]
    project: Project | None = None
    """None while the settings have a mistake."""
    edit: DiffResult | None = None
    notices: Sequence[str] = ()
    warning: str | None = None
    """Why nothing is looked for, where the lack of findings would mislead."""
    check_repairs: Repairs = field(default_factory=Repairs)

    def repairs(self, finding: Finding) -> Repairs:
        """What works out its edits. Call that within `standing_in`."""
        return self.edit.repaired if self.edit and finding in self.edit.behind else self.check_repairs


class LiveProject:
    """`config` is that of the warm project, and `since` is as for `ikkan diff`."""

    def __init__(self, warm: WarmProject, config: Path | None = None, since: str | None = None) -> None:
        self._warm, self._config, self._since = warm, config, since
        self._texts: Mapping[Path, str] = {}
        self._disk: object = None
        self._compared: Verdict | None = None
        """That of `diff` alone. None when all must be read again."""
        self._whole: Verdict | None = None
        self._checked: Project | None = None
        """That of the last check, for as long as only pages are typed in."""

    def verdict(self, texts: Mapping[Path, str], is_superseded: Callable[[], bool] = lambda: False) -> Verdict | None:
        """`texts` are the unsaved ones, by their real paths. None if it gave up, as others have come since."""
        if self._compared and self._whole and texts == self._texts:
            return self._whole
        former, self._texts, self._whole = self._texts, texts, None
        typed = {path for path in former.keys() | texts.keys() if former.get(path) != texts.get(path)}
        if not all(path.exists() for path in former.keys() ^ texts.keys()):
            self._compared = None  # a file came or went with its text
        with standing_in(texts):
            compared = self._retyped(typed)
        if compared is None:
            self._disk = self._disk_state()
        with standing_in(texts):
            self._compared = compared or self._compare()
            self._whole = None if is_superseded() else self._with_check(self._compared)
        return self._whole

    def is_out_of_date(self) -> bool:
        """Looks at the disk and asks git, which `verdict` spares itself while only pages are typed in."""
        if self._compared is None or self._disk != self._disk_state():
            self._compared = None
            return True
        project = self._compared.project
        with standing_in(self._texts):
            if has_changed := bool(project and project.settings.active and self._warm.follower.changes()):
                self._compared = None
        return has_changed

    def _retyped(self, typed: Set[Path]) -> Verdict | None:
        last = self._compared
        if last is None or last.project is None:
            return None
        homes = last.project.checkout.top.resolve(), last.project.settings_file.parent.resolve()
        if not (typed := {path for path in typed if any(map(path.is_relative_to, homes))}):
            return last
        try:
            edit = last.edit and last.edit.retyped(typed)
        except Exception:
            return None  # it comes up again when all is read, and is reported then
        return replace(last, findings=edit.findings, edit=edit, notices=edit.notices) if edit else None

    def _compare(self) -> Verdict:
        try:
            project = self._warm.open()
        except Exception as error:
            return Verdict(self._warm.root, failure_findings(error, "ikkan.yml"))
        try:
            edit = diff_project(project, since=self._since)
        except (NoHistoryError, NoPagesError) as error:
            notice = f"edits are not compared: {error}"
            if project.settings.active and not self._since:
                return Verdict(project.root, [], project, notices=[notice])
            unchecked = "" if project.settings.active else f"\n{NoConstraintsError(project)}"
            return Verdict(project.root, [], project, warning=notice + unchecked)
        except Exception as error:
            blamed = relative(project.settings_file, project.root)
            return Verdict(project.root, failure_findings(error, blamed), project)
        return Verdict(project.root, edit.findings, project, edit, edit.notices)

    def _with_check(self, compared: Verdict) -> Verdict:
        project = compared.project
        if project is None or not project.settings.active:
            return compared
        opened, self._checked = project if self._checked is project else None, None
        try:
            checked, self._checked = self._warm.check(opened).result, project
            findings, notices = checked.findings, checked.notes + checked.notices
            compared = replace(compared, check_repairs=checked.repaired)
        except Exception as error:
            blamed = relative(project.mkdocs_config or project.settings_file, project.root)
            findings, notices = failure_findings(error, blamed), []
        said = {each.message for each in findings if each.kind == "unreadable"}  # a damaged baseline stops both
        findings = [*findings, *(each for each in compared.findings if each.message not in said)]
        return replace(compared, findings=findings, notices=[*notices, *compared.notices])

    def _disk_state(self) -> object:
        """Equal for as long as `diff` would read the same from the disk and from git."""
        with recording(settings := Inputs()):
            note_settings(self._warm.root, self._config)
        try:
            repository = Repository(self._warm.root)
            commits = [commit_named(repository, name) for name in ("HEAD", self._since) if name]
            statuses = unsettled(repository)
        except IkkanError as error:
            return settings.stamps(), error.cause
        read = (name for name in statuses if is_code(name) or name.lower().endswith(PAGE_ENDINGS))
        return settings.stamps(), commits, statuses, [stamp(repository.top / name) for name in read]
