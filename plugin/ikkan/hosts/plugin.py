"""The MkDocs plugin. It works under ProperDocs too, which stands in for the `mkdocs` modules."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from tempfile import gettempdir
from typing import TYPE_CHECKING, Literal

from jinja2 import Environment
from mkdocs.config import config_options as option
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from ikkan.constraints.summary import Summary
from ikkan.document.site import Site
from ikkan.errors import IkkanError
from ikkan.findings import Finding
from ikkan.project.checkout import Checkout
from ikkan.project.context import pages_needed
from ikkan.project.mkdocs.config import mkdocs_config_in, published_url
from ikkan.project.mkdocs.pages import LAST, Collector, localised_name, page_name
from ikkan.project.model import Project, load_project
from ikkan.project.root import project_root
from ikkan.project.site import load_site, with_outside_files
from ikkan.report.terminal import safe, safe_lines
from ikkan.report.text import TextReport
from ikkan.workflows.check import CheckResult, NoConstraintsError, check_project
from ikkan.workflows.garbage import without_collecting
from ikkan.workspace.disk import relative

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

    from ikkan.hosts.serving import Preview

log = logging.getLogger("mkdocs.plugins.ikkan")


class IkkanConfig(Config):
    enabled = option.Type(bool, default=True)
    config = option.Optional(option.Type(str))
    fail_on = option.Choice(("error", "warning", "never"), default="error")
    duplicates = option.Type(bool, default=False)
    diff = option.Type((bool, str), default=False)
    suggest = option.Type(bool, default=False)
    allow_commands = option.Type(bool, default=False)
    report = option.Optional(option.Type(str))


class IkkanPlugin(BasePlugin[IkkanConfig]):
    def __init__(self) -> None:
        self._serving = False
        self._dirty = False
        self._depth = 0  # an i18n plugin nests a build for each further language
        self._project: Project | None = None
        self._collector: Collector | None = None
        self._preview: Preview | None = None
        self._failure: list[Finding] = []
        self._unreported: Path | None = None  # the project whose report this build has yet to write

    def on_startup(self, *, command: Literal["build", "gh-deploy", "serve"], dirty: bool) -> None:
        self._serving, self._dirty = command == "serve", dirty

    def on_shutdown(self) -> None:
        if self._preview:
            self._preview.rebuilder.stop()
        self._preview = None

    def on_serve(self, server: "LiveReloadServer", /, *, config: MkDocsConfig, builder: object) -> None:
        if self._preview:
            self._preview.rebuilder.start(server, config)

    @event_priority(100)  # after Material's `group`, and before its blog turns drafts on
    def on_config(self, config: MkDocsConfig) -> None:
        self._serving = self._serving or _is_served(config)
        if self._serving and not self._depth:
            from ikkan.hosts import serving

            self._preview = self._preview or serving.Preview()
            self._preview.drafts = serving.BlogDrafts(config)

    @event_priority(LAST)
    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        self._depth += 1
        if self._depth > 1:
            return
        self._project, self._collector, self._failure = None, None, []
        if self.config.enabled:
            with self._reporting_failures():
                self._open(config)

    @without_collecting()
    def _open(self, config: MkDocsConfig) -> None:
        config_file = Path(config.config_file_path or "mkdocs.yml").absolute()
        root, preview = config_file.parent, self._preview
        settings_file = root / self.config.config if self.config.config else None
        checkout = Checkout(root)
        if settings_file is None and config_file == mkdocs_config_in(root):
            root = project_root(root, checkout)
        self._unreported = None if preview else root
        if preview:
            preview.notices.start_build()
        with preview.rebuilder.reading_settings(root, settings_file) if preview else nullcontext():
            self._project = replace(
                load_project(root, config_file, settings_file, checkout), allow_commands=self.config.allow_commands
            )
        if preview:
            self._collector = Collector(self._project, config, published_url(config_file), preview.drafts.holds)
        else:
            self._collector = Collector(self._project, config)

    @event_priority(LAST)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        """`--dirty` skips unchanged pages, but the other side of a constraint is needed all the same."""
        if self._project and self._dirty:
            needed = pages_needed(self._project, self._project.settings.active)
            for file in files.documentation_pages():
                if self._reads_every_page or needed(page_name(file)) or needed(localised_name(file)):
                    file.is_modified = lambda: True  # type: ignore[method-assign]

    @event_priority(LAST)
    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> None:
        if self._collector:
            self._collector.add_page(page.file, html)

    @event_priority(-LAST)
    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        if self._collector:
            self._collector.add_files(files)
        if self._preview:
            self._preview.notices.add_files(files)

    @event_priority(LAST)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self._depth -= 1
        if self._depth or not self.config.enabled:
            return
        preview, result = self._preview, None
        with self._reporting_failures(), preview.rebuilder.checking(self._project) if preview else nullcontext():
            if self._project and self._collector:
                result = self._check(self._project, self._collector, config)
            if preview and result and self._project:
                preview.rebuilder.follow_includes(result)
                preview.notices.show(result, self._project.root)
        if preview and not result:
            preview.notices.show_everywhere(self._failure)
        self._project = self._collector = None

    @property
    def _reads_every_page(self) -> bool:
        return self.config.duplicates or self.config.suggest or bool(self.config.report and not self._serving)

    def _check(self, project: Project, collector: Collector, config: MkDocsConfig) -> CheckResult | None:
        if not project.is_rendered or project.mkdocs_config != project.named_config:
            site = load_site(project)
        else:
            site = with_outside_files(collector.site(), project, whole_sites=self._reads_every_page)
        check = cache(without_collecting()(partial(check_project, project, site)))
        result = None
        if self.config.duplicates:
            from ikkan.session.advice import Duplicates

            result = Duplicates().added_to(check, project, site)
        elif project.settings.active:
            result = check()
        elif not self.config.diff:
            level = logging.INFO if self._reads_every_page else self._warning_level(config.strict)
            log.log(level, f"ikkan: {NoConstraintsError(project)}")
        if self.config.diff:
            from ikkan.session.edits import LeftBehind

            since = self.config.diff if isinstance(self.config.diff, str) else None
            result = LeftBehind(since).added_to(result or CheckResult([], Summary()), project)
        if self.config.suggest:
            _log_suggestions(project, site)
        if self.config.report and not self._serving:
            _write_report(project, self.config.report, site, check() if project.settings.active else None, config)
            self._unreported = None
        if result:
            self._report(result, project, config.strict)
        return result

    def on_build_error(self, *, error: Exception) -> None:
        root, self._depth, self._unreported = self._unreported, 0, None
        if root and self.config.report:
            from ikkan.workflows.report.output import write_gap

            with suppress(IkkanError):  # the build's own failure says more
                write_gap(root, root / self.config.report, IkkanError(str(error).removeprefix("ikkan: ")))

    def _report(self, result: CheckResult, project: Project, strict: bool) -> None:
        way = relative(project.root, Path.cwd())
        report = TextReport(prefix="" if way == "." else f"{way}/")
        for note in result.notes:
            log.info(safe(f"ikkan: {note}"))
        for notice in result.notices:
            log.log(self._warning_level(strict), safe(f"ikkan: {notice}"))
        failing = [finding for finding in result.findings if self._fails(finding, strict)]
        for finding in result.findings:
            # Whatever fails the build is logged as an error, which --quiet still shows.
            log.log(
                logging.ERROR if self._fails(finding, strict) else self._warning_level(strict), report.finding(finding)
            )
        for entry in result.excused.fixed:
            log.info(report.fixed(entry.file, entry.message, entry.rule))
        summary = f"ikkan: {report.summary(result.findings, result.summary, result.compared, result.changed)}"
        summary += report.excused(*result.excused.counts)
        if failing:
            raise PluginError(summary)
        log.info(summary)

    def _fails(self, finding: Finding, strict: bool) -> bool:
        if self._serving or self.config.fail_on == "never":
            return False
        return strict or self.config.fail_on == "warning" or finding.severity == "error"

    def _warning_level(self, strict: bool) -> int:
        """Under --strict MkDocs fails on any logged warning, which must not happen where nothing may fail."""
        return logging.INFO if strict and (self._serving or self.config.fail_on == "never") else logging.WARNING

    @contextmanager
    def _reporting_failures(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            expected = isinstance(error, IkkanError)
            if not self._serving:
                if expected:
                    raise PluginError(safe_lines(f"ikkan: {error}")) from None
                raise
            from ikkan.session.failures import failure_findings

            # Raising would end the server or stall its reloading, and so would a warning under --strict.
            log.info(safe_lines(f"ikkan: {error if expected else traceback.format_exc()}"))
            self._failure = failure_findings(error, self.config.config or "ikkan.yml")


def _log_suggestions(project: Project, site: Site) -> None:
    """At INFO whatever happens: advice never fails a build."""
    from ikkan.report.suggestions import one_line
    from ikkan.workflows.suggest import suggest_project

    try:
        result = suggest_project(project, site, top=3)
    except Exception as error:
        log.info(safe_lines(f"ikkan: no suggestions: {error}"))
        return
    for notice in result.notices:
        log.info(safe(f"ikkan: {notice}"))
    for suggestion in result.suggestions:
        log.info(f"ikkan suggests: {one_line(suggestion)}")


def _write_report(project: Project, file: str, site: Site, checked: CheckResult | None, config: MkDocsConfig) -> None:
    from ikkan.workflows.report import write_report

    written = write_report(project, project.root / file, site, checked, site_dir=Path(config.site_dir))
    for notice in written.notices:
        log.info(safe(f"ikkan: {notice}"))
    log.info(safe(f"ikkan: wrote {file}"))


def _is_served(config: MkDocsConfig) -> bool:
    """`mkdocs serve --clean` tells plugins that it is a build. Its folder and its address give it away."""
    site_dir = Path(config.site_dir)
    temporary = site_dir.name.startswith(("mkdocs_", "properdocs_")) and site_dir.parent == Path(gettempdir())
    return temporary and f":{config.dev_addr[1]}/" in (config.site_url or "")
