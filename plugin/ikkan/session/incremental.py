"""A project that is checked again and again in one process, and redoes only what changed."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ikkan.constraints.summary import Summary
from ikkan.document.site import Site
from ikkan.findings import Finding
from ikkan.project.checkout import Checkout
from ikkan.project.known_findings import NEVER_EXCUSED, compare, entries_for
from ikkan.project.mkdocs.build import WarmBuild
from ikkan.project.mkdocs.config import plugin_options, plugin_settings_file
from ikkan.project.mkdocs.renderings import Renderings
from ikkan.project.mkdocs.site_code import SiteCode
from ikkan.project.model import Project, open_project
from ikkan.project.root import project_root
from ikkan.session.advice import Duplicates, JustWritten
from ikkan.session.freshness import Follower, note_settings, note_sources
from ikkan.session.memory import KeptPages, KeptSelections
from ikkan.store.cache import Cache
from ikkan.text.endings import MARKDOWN_ENDINGS
from ikkan.workflows.check import CheckResult, NoConstraintsError, check_project
from ikkan.workflows.check.cached import site_rendered_by
from ikkan.workspace.inputs import note_input

if TYPE_CHECKING:
    from ikkan.discovery.suggest.model import Suggestion
    from ikkan.session.edits import LeftBehind


@dataclass(frozen=True)
class Round:
    """One check, and how it differs from the last one that finished."""

    result: CheckResult
    new: list[Finding] = field(default_factory=list)
    fixed: list[Finding] = field(default_factory=list)
    suggestions: list["Suggestion"] | None = None
    """What the text just saved duplicates, if that was asked for."""


class WarmProject:
    """`path` and `config` are as for `open_project`, and absolute. By default `duplicates` and `diff` follow
    the plugin's. `diff` may be the revision to compare with.
    """

    def __init__(
        self,
        path: Path,
        config: Path | None = None,
        *,
        cached: bool = True,
        duplicates: bool | None = None,
        suggest: bool = False,
        diff: bool | str | None = None,
        allow_commands: bool = False,
        build: bool = True,
    ) -> None:
        self.root = path if path.is_dir() else path.parent
        if path.is_dir() and config is None:
            self.root = project_root(path, Checkout(path))
        self._may_build = build
        self.follower = Follower()
        self._path, self._config, self._cached = path, config, cached
        self._allow_commands = allow_commands
        self._wants_duplicates, self._wants_suggestions, self._wants_diff = duplicates, suggest, diff
        self._build = WarmBuild(Renderings(Cache(self.root if cached else None)))
        self._code, self._pages, self._selections = SiteCode(), KeptPages(), KeptSelections()
        self._duplicates: Duplicates | None = None
        self._just_written: JustWritten | None = None
        self._left_behind: LeftBehind | None = None
        self._changed: set[Path] = set()  # since the site was last read
        self._findings: list[Finding] = []

    def check(self, opened: Project | None = None) -> Round:
        """Raises where `ikkan check` would exit 2, and can be called again after that.

        A host that knows that only pages' texts have changed since the last check passes what `open` gave it before.
        """
        with self.follower.run(lists=opened is None) as changed:
            self._pages.forget(changed)
            self._changed |= changed
            project = self._noted(replace(opened)) if opened else self.open()  # a copy has read no page yet
            duplicates, diff = self._additions(project)
            whole = duplicates or self._wants_suggestions
            if diff and not whole and not project.settings.active:
                site, result = Site({}), CheckResult([], Summary())
            else:
                site = self._site(project, whole=whole)
                result = self._result(project, site, duplicates)
            if diff:
                result = self._with_edits(result, project, None if diff is True else diff)
        result, suggestions = self._suggest(project, site, result) if self._wants_suggestions else (result, None)
        before, self._findings = self._findings, result.findings
        return Round(result, _new(result.findings, before), _fixed(before, result), suggestions)

    def _site(self, project: Project, *, whole: bool) -> Site:
        only_markdown = all(path.suffix.lower() in MARKDOWN_ENDINGS for path in self._changed)
        self._code.forget()  # whatever changed: a module may have read Markdown, or gathered it from the last build
        render = partial(self._build.render, edited=self._changed if only_markdown else None)
        with self._code.noting_imports():
            site = site_rendered_by(render, project, whole=whole)
        site = self._pages.merged(site, project, thorough=not only_markdown)
        self._changed = set()
        return site

    def _result(self, project: Project, site: Site, duplicates: bool) -> CheckResult:
        check = partial(check_project, project, site, cached=self._cached, prepare=self._selections.prepare)
        if duplicates:
            self._duplicates = self._duplicates or Duplicates()
            return self._duplicates.added_to(check, project, site)
        if self._wants_suggestions and not project.settings.active:
            return CheckResult([], Summary(), notices=[NoConstraintsError(project).cause])
        return check()

    def _suggest(self, project: Project, site: Site, result: CheckResult) -> tuple[CheckResult, list["Suggestion"]]:
        """Advice that fails must not cost the verdict."""
        self._just_written = self._just_written or JustWritten()
        try:
            advice = self._just_written.suggestions(project, site)
        except Exception as error:
            return replace(result, notices=[*result.notices, f"no suggestions: {error}"]), []
        return replace(result, notices=list(dict.fromkeys(result.notices + advice.notices))), advice.suggestions

    def _with_edits(self, result: CheckResult, project: Project, since: str | None) -> CheckResult:
        from ikkan.session.edits import LeftBehind

        if self._left_behind is None or self._left_behind.since != since:
            self._left_behind = LeftBehind(since)
        return self._left_behind.added_to(result, project)

    def _additions(self, project: Project) -> tuple[bool, bool | str]:
        """Whether to look for duplicates, and for what the edit left behind."""
        duplicates, diff = self._wants_duplicates, self._wants_diff
        options = plugin_options(project.mkdocs_config) if project.mkdocs_config and None in (duplicates, diff) else {}
        if diff is None:
            diff = wanted if isinstance(wanted := options.get("diff"), bool | str) else False
        return options.get("duplicates") is True if duplicates is None else duplicates, diff

    def open(self) -> Project:
        try:
            project = open_project(
                self.root if self._path.is_dir() else self._path,
                self._config,
                build=self._may_build,
                allow_commands=self._allow_commands,
            )
        except Exception:
            for config in (self._config, *map(plugin_settings_file, self.root.glob("*docs.y*ml"))):
                note_settings(self.root, config)
            raise
        finally:
            if not self._path.is_dir():
                note_input(self._path)
        return self._noted(project)

    def _noted(self, project: Project) -> Project:
        for config in {self._config, project.settings_file}:
            note_settings(self.root, config)
        note_sources(project)
        return project


def _new(findings: Sequence[Finding], before: Sequence[Finding]) -> list[Finding]:
    """A finding whose message changed is worth showing again."""

    def worded(listed: Sequence[Finding]) -> list[Finding]:
        return [replace(each, fingerprint=f"{each.fingerprint} {each.message}") for each in listed]

    new = compare(worded(findings), entries_for(worded(before), without=()))[1]
    return [replace(each, fingerprint=each.fingerprint.partition(" ")[0]) for each in new]


def _fixed(before: Sequence[Finding], result: CheckResult) -> list[Finding]:
    """Not those that were only excused, or that this check couldn't look for."""
    excused = result.excused
    gone = compare(before, entries_for([*result.findings, *excused.known, *excused.ignored], without=()))[1]
    return [finding for finding in gone if finding.kind in NEVER_EXCUSED or excused.covers(finding.rule)]
