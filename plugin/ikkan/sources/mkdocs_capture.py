"""The plugin that a command adds to a build: it blanks the pages that aren't needed, and collects the rest."""

from collections.abc import Callable

from jinja2 import Environment, FunctionLoader
from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from ikkan.pages.site import Site
from ikkan.sources.mkdocs_pages import LAST, Collector, localised_name, page_name
from ikkan.sources.project import Project

# Not empty: some plugins fail on a page with no body.
_NO_THEME = "<html><head><title></title></head><body></body></html>"


class AllRendered(Exception):
    """Ends the build once every page has its content. The theme and the assets would only cost time."""


class Capture(BasePlugin[LegacyConfig]):
    def __init__(self, project: Project, wanted: Callable[[str], bool]) -> None:
        self._project, self._wanted = project, wanted
        self._collector: Collector | None = None

    def site(self) -> Site:
        return self._collector.site() if self._collector else Site({})

    def _is_wanted(self, file: File) -> bool:
        named = self._wanted(page_name(file)) or self._wanted(localised_name(file))
        return named and self._collector is not None and self._collector.is_page(file)

    @event_priority(LAST)
    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        self._collector = self._collector or Collector(self._project, config)

    @event_priority(LAST)
    def on_page_markdown(self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        return markdown if self._is_wanted(page.file) else ""

    @event_priority(LAST)
    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> None:
        if self._collector and self._is_wanted(page.file):
            self._collector.add_page(page.file, html)

    @event_priority(-LAST)
    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> Environment:
        if self._collector:
            self._collector.add_files(files)
        # An i18n plugin builds the other languages once this build is over, so then it has to go on.
        if not any("i18n" in name for name in config.plugins):
            raise AllRendered
        env.loader = FunctionLoader(lambda _: _NO_THEME)
        files.copy_static_files = lambda *_, **__: None  # type: ignore[method-assign]
        return env
