"""A project that is checked again and again in one process, and redoes only what changed."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ikkan.findings import Finding
from ikkan.pages.files import MARKDOWN_ENDINGS
from ikkan.sources.inputs import note_input
from ikkan.sources.mkdocs_config import plugin_settings_file
from ikkan.sources.mkdocs_renderings import Renderings
from ikkan.sources.project import Project, open_project
from ikkan.sources.site_code import SiteCode
from ikkan.workflows.cached import cached_site, renderings_for
from ikkan.workflows.check import CheckResult, check_project
from ikkan.workflows.excusing import NEVER_EXCUSED
from ikkan.workflows.following import Follower, note_settings, note_sources
from ikkan.workflows.remembering import KeptPages, KeptSelections


@dataclass(frozen=True)
class Round:
    """One check, and how it differs from the last one that finished."""

    result: CheckResult
    new: list[Finding] = field(default_factory=list)
    fixed: list[Finding] = field(default_factory=list)


class WarmProject:
    """`path` and `config` are as for `open_project`, and absolute."""

    def __init__(self, path: Path, config: Path | None = None, *, cached: bool = True) -> None:
        self.root = path if path.is_dir() else path.parent
        self.follower = Follower()
        self._path, self._config, self._cached = path, config, cached
        self._renderings: Renderings | None = None
        self._code, self._pages, self._selections = SiteCode(), KeptPages(), KeptSelections()
        self._code_changed = False
        self._findings: list[Finding] = []

    def check(self) -> Round:
        """Raises where `ikkan check` would exit 2, and can be called again after that."""
        with self.follower.run() as changed:
            self._pages.forget(changed)
            self._code_changed |= any(path.suffix.lower() not in MARKDOWN_ENDINGS for path in changed)
            if self._code_changed:
                self._code.forget()
            project = self._open()
            self._renderings = self._renderings or renderings_for(project, cached=self._cached)
            with self._code.noting_imports():
                site = cached_site(project, self._renderings)
            site = self._pages.merged(site, project, thorough=self._code_changed)
            self._code_changed = False
            result = check_project(project, site, prepare=self._selections.prepare)
        before, self._findings = self._findings, result.findings
        return Round(result, _new(result.findings, before), _fixed(before, result))

    def _open(self) -> Project:
        note_settings(self.root, self._config)
        if self._path != self.root:
            note_input(self._path)
        try:
            project = open_project(self._path, self._config)
        except Exception:
            for config in self.root.glob("*docs.y*ml"):
                note_settings(self.root, plugin_settings_file(config))
            raise
        note_settings(self.root, project.settings_file)
        note_sources(project)
        return project


def _new(findings: Sequence[Finding], before: Sequence[Finding]) -> list[Finding]:
    """A finding whose message changed is worth showing again."""
    return _unmatched(findings, before, lambda finding: (finding.fingerprint, finding.message))


def _fixed(before: Sequence[Finding], result: CheckResult) -> list[Finding]:
    """Not those that were only excused, or that this check couldn't look for."""
    excused = result.excused
    gone = _unmatched(before, [*result.findings, *excused.known, *excused.ignored], lambda each: each.fingerprint)
    return [finding for finding in gone if finding.kind in NEVER_EXCUSED or excused.covers(finding.rule)]


def _unmatched(
    findings: Sequence[Finding], others: Sequence[Finding], name: Callable[[Finding], Hashable]
) -> list[Finding]:
    """Among equals, those on the same text are paired first."""
    left = list(findings)
    spare, lines = Counter(map(name, others)), Counter((name(other), other.location.excerpt) for other in others)
    for on_the_same_text in (True, False):
        waiting, left = left, []
        for finding in waiting:
            line = name(finding), finding.location.excerpt
            if spare[name(finding)] and (lines[line] or not on_the_same_text):
                spare[name(finding)] -= 1
                lines[line] -= 1
            else:
                left.append(finding)
    return left
