"""The MkDocs plugin. It works under ProperDocs too, which stands in for the `mkdocs` modules."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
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

from ikkan.constraints.sides import names_page
from ikkan.errors import IkkanError
from ikkan.findings import Finding
from ikkan.report.terminal import safe, safe_lines
from ikkan.report.text import TextReport
from ikkan.sources.files import relative
from ikkan.sources.mkdocs_config import published_url
from ikkan.sources.mkdocs_pages import LAST, Collector, localised_name, page_name
from ikkan.sources.project import Project, load_project
from ikkan.sources.site import load_site, with_outside_files
from ikkan.workflows.check import CheckResult, NoConstraintsError, check_project

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

    from ikkan.hosts.serving import Preview

log = logging.getLogger("mkdocs.plugins.ikkan")


class IkkanConfig(Config):
    enabled = option.Type(bool, default=True)
    config = option.Optional(option.Type(str))
    fail_on = option.Choice(("error", "warning", "never"), default="error")


class IkkanPlugin(BasePlugin[IkkanConfig]):
    def __init__(self) -> None:
        self._serving = False
        self._dirty = False
        self._depth = 0  # an i18n plugin nests a build for each further language
        self._project: Project | None = None
        self._collector: Collector | None = None
        self._preview: Preview | None = None
        self._failure: list[Finding] = []

    def on_startup(self, *, command: Literal["build", "gh-deploy", "serve"], dirty: bool) -> None:
        self._serving, self._dirty = command == "serve", dirty

    def on_shutdown(self) -> None:
        if self._preview:
            self._preview.rebuilder.stop()
        self._preview = None

    def on_serve(self, server: "LiveReloadServer", /, *, config: MkDocsConfig, builder: object) -> None:
        if self._preview:
            self._preview.rebuilder.start(server, config)

    @event_priority(LAST)
    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        self._depth += 1
        if self._depth > 1:
            return
        self._project, self._collector, self._failure = None, None, []
        self._serving = self._serving or _is_served(config)
        if self._serving and not self._preview:
            from ikkan.hosts import serving

            self._preview = serving.Preview()
        if self.config.enabled:
            with self._reporting_failures():
                self._open(config)

    def _open(self, config: MkDocsConfig) -> None:
        config_file = Path(config.config_file_path or "mkdocs.yml").absolute()
        root, preview = config_file.parent, self._preview
        settings_file = root / self.config.config if self.config.config else None
        if preview:
            preview.notices.start_build()
        with preview.rebuilder.reading_settings(root, settings_file) if preview else nullcontext():
            self._project = load_project(root, config_file, settings_file)
        self._collector = Collector(self._project, config, published_url(config_file) if preview else None)

    @event_priority(LAST)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        """`--dirty` skips unchanged pages, but the other side of a constraint is needed all the same."""
        if self._project and self._dirty:
            constraints = self._project.settings.active
            for file in files.documentation_pages():
                if names_page(constraints, page_name(file)) or names_page(constraints, localised_name(file)):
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
                result = self._check(self._project, self._collector, config.strict)
            if preview and result:
                preview.rebuilder.follow_includes(result)
                preview.notices.show(result)
        if preview and not result:
            preview.notices.show_everywhere(self._failure)
        self._project = self._collector = None

    def _check(self, project: Project, collector: Collector, strict: bool) -> CheckResult | None:
        site = load_site(project) if project.html_folder else with_outside_files(collector.site(), project)
        try:
            result = check_project(project, site)
        except NoConstraintsError as error:
            log.log(self._warning_level(strict), f"ikkan: {error}")
            return None
        self._report(result, project, strict)
        return result

    def on_build_error(self, *, error: Exception) -> None:
        self._depth = 0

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
        summary = f"ikkan: {report.summary(result.findings, result.summary)}{report.excused(*result.excused.counts)}"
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
            from ikkan.workflows.failures import failure_findings

            # Raising would end the server or stall its reloading, and so would a warning under --strict.
            log.info(safe_lines(f"ikkan: {error if expected else traceback.format_exc()}"))
            self._failure = failure_findings(error, self.config.config or "ikkan.yml")


def _is_served(config: MkDocsConfig) -> bool:
    """`mkdocs serve --clean` tells plugins that it is a build. Its folder and its address give it away."""
    site_dir = Path(config.site_dir)
    temporary = site_dir.name.startswith(("mkdocs_", "properdocs_")) and site_dir.parent == Path(gettempdir())
    return temporary and f":{config.dev_addr[1]}/" in (config.site_url or "")
