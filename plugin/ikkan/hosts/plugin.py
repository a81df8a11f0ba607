"""The MkDocs plugin. It works under ProperDocs too, which stands in for the `mkdocs` modules."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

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
from ikkan.report.terminal import safe_lines
from ikkan.report.text import TextReport
from ikkan.sources.files import relative
from ikkan.sources.mkdocs_pages import LAST, Collector, localised_name, page_name
from ikkan.sources.project import Project, load_project
from ikkan.sources.site import load_site, with_outside_files
from ikkan.workflows.check import CheckResult, NoConstraintsError, check_project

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

    def on_startup(self, *, command: Literal["build", "gh-deploy", "serve"], dirty: bool) -> None:
        self._serving, self._dirty = command == "serve", dirty

    @event_priority(LAST)
    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        self._depth += 1
        if self._depth > 1:
            return
        self._project = self._collector = None
        if self.config.enabled:
            with self._reporting_failures():
                config_file = Path(config.config_file_path or "mkdocs.yml").absolute()
                settings_file = config_file.parent / self.config.config if self.config.config else None
                self._project = load_project(config_file.parent, config_file, settings_file)
                self._collector = Collector(self._project, config)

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

    @event_priority(LAST)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self._depth -= 1
        if self._depth or not (project := self._project) or not self._collector:
            return
        with self._reporting_failures():
            site = load_site(project) if project.html_folder else with_outside_files(self._collector.site(), project)
            try:
                self._report(check_project(project, site), project, config.strict)
            except NoConstraintsError as error:
                log.log(self._warning_level(config.strict), f"ikkan: {error}")

    def on_build_error(self, *, error: Exception) -> None:
        self._depth = 0

    def _report(self, result: CheckResult, project: Project, strict: bool) -> None:
        way = relative(project.root, Path.cwd())
        report = TextReport(prefix="" if way == "." else f"{way}/")
        for notice in result.notices:
            log.log(self._warning_level(strict), f"ikkan: {notice}")
        failing = [finding for finding in result.findings if self._fails(finding, strict)]
        for finding in result.findings:
            # Whatever fails the build is logged as an error, which --quiet still shows.
            log.log(
                logging.ERROR if self._fails(finding, strict) else self._warning_level(strict), report.finding(finding)
            )
        summary = f"ikkan: {report.summary(result.findings, result.summary)}"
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
        except IkkanError as error:
            message = safe_lines(f"ikkan: {error}")
            if not self._serving:
                raise PluginError(message) from None
            log.info(message)  # raising would end the server, or stall its reloading
