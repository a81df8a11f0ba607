"""The plugin that a command adds to a build: it blanks the pages that aren't needed, and collects the rest."""

import os
from collections.abc import Callable, Sequence, Set
from contextlib import ExitStack, chdir
from functools import partial
from pathlib import Path

from jinja2 import BytecodeCache, Environment, FileSystemLoader, FunctionLoader
from jinja2.bccache import Bucket
from mkdocs.commands.build import _populate_page
from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from ikkan.document.site import Site
from ikkan.document.source import Source
from ikkan.project.mkdocs.config import includes_of, macro_files
from ikkan.project.mkdocs.includes import read_with_includes
from ikkan.project.mkdocs.pages import LAST, Collector, localised_name, page_name
from ikkan.project.mkdocs.renderings import Renderings, render_blank, renders_as_usual
from ikkan.project.model import Project
from ikkan.text.endings import MARKDOWN_ENDINGS
from ikkan.workspace.disk import is_hidden, walk
from ikkan.workspace.inputs import Folder, note_input, stamp
from ikkan.workspace.unsaved import never_saved

# Not empty: some plugins fail on a page with no body.
_NO_THEME = "<html><head><title></title></head><body></body></html>"
_BEFORE_CONTENT = (
    "startup", "config", "pre_build", "files", "nav", "pre_page", "page_read_source", "page_markdown", "page_content",
)  # fmt: skip
_NO_SAY = ("ikkan.", "mkdocs.contrib.search", "properdocs.contrib.search", "material.plugins.search.")


class AllRendered(Exception):
    """Ends the build once every page has its content. The theme and the assets would only cost time."""


class Capture(BasePlugin[LegacyConfig]):
    """`folders` are those in which the site's owner may run MkDocs, the likelier first."""

    def __init__(
        self, project: Project, wanted: Callable[[str], bool], renderings: Renderings | None, folders: Sequence[Path]
    ) -> None:
        self._project, self._wanted, self._renderings, self._folders = project, wanted, renderings, folders
        self._while_rendering = ExitStack()
        self.has_skipped = False
        """Whether any page was blanked, or may have come from the cache."""
        self._collector: Collector | None = None
        self._build: tuple[MkDocsConfig, Files] | None = None

    def site(self) -> Site:
        return self._collector.site() if self._collector else Site({})

    def render_again(self, edited: Set[Path]) -> Site | None:
        """The site after these pages were edited, without another build. None if only a build can tell."""
        if self._build is None or self._renderings is None:
            return None
        config, files = self._build
        pages = {file.abs_src_path: file for file in files.documentation_pages()}
        names = set(map(os.fspath, edited))
        if not _only_markdown_matters(config) or not all(name in pages and stamp(Path(name)) for name in names):
            return None
        _note_inputs(config)
        for name, file in pages.items():
            if name in names or (not self._renderings.is_self_contained(file) and self._is_wanted(file)):
                assert file.page is not None
                _populate_page(file.page, config, files)
        return self.site()

    def _is_wanted(self, file: File) -> bool:
        named = self._wanted(page_name(file)) or self._wanted(localised_name(file))
        return named and self._collector is not None and self._collector.is_page(file)

    @event_priority(-LAST)
    def on_config(self, config: MkDocsConfig) -> None:
        if "get_env" not in vars(config.theme):
            config.theme.get_env = partial(_quickened, config.theme.get_env)  # type: ignore[method-assign]

    @event_priority(-LAST)
    def _turn_off_the_plugin(self, *, config: MkDocsConfig) -> None:
        """No sooner, as Material's `group` loads its plugins in `on_config`."""
        for name, plugin in config.plugins.items():
            if name.split()[0] == "ikkan":
                plugin.config["enabled"] = False

    @event_priority(LAST)
    def _start_collecting(self, *, config: MkDocsConfig) -> None:
        self._collector = self._collector or Collector(self._project, config)
        _note_inputs(config)

    on_pre_build = CombinedEvent(_turn_off_the_plugin, _start_collecting)

    @event_priority(-LAST)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        for name in never_saved(Path(config.docs_dir)):
            if name.endswith(MARKDOWN_ENDINGS):
                files.append(File(name, config.docs_dir, config.site_dir, config.use_directory_urls))

    @event_priority(LAST)
    def on_page_markdown(self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        wanted = self._is_wanted(page.file)
        render = render_blank if not wanted else self._renderings and self._renderings.render
        if render and renders_as_usual(page):
            page.render = partial(render, page)  # type: ignore[method-assign]
        self.has_skipped |= bool(render)
        if wanted and len(self._folders) > 1:
            self._go_to_its_includes(page.file, markdown, config)
        return markdown if wanted else ""

    def _go_to_its_includes(self, file: File, markdown: str, config: MkDocsConfig) -> None:
        """Their paths follow the working directory, and one that isn't found vanishes without a word."""
        found = {}
        for folder in self._folders:
            with chdir(folder):
                includes = includes_of(config, file)
            path, source = Path(config.docs_dir, file.src_uri), Source(file.src_uri, markdown)
            found[folder] = len(read_with_includes(path, self._project.root, includes, source).pieces)
        if max(found.values()) > 1:
            self._while_rendering.enter_context(chdir(max(found, key=found.__getitem__)))

    @event_priority(LAST)
    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> None:
        if self._collector and self._is_wanted(page.file):
            self._collector.add_page(page.file, html)
        self._while_rendering.close()

    @event_priority(-LAST)
    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> Environment:
        if self._collector:
            self._collector.add_files(files)
        # An i18n plugin builds the other languages once this build is over, so then it has to go on.
        if not any("i18n" in name for name in config.plugins):
            self._build = config, files
            raise AllRendered
        env.loader, env.bytecode_cache = FunctionLoader(lambda _: _NO_THEME), None
        files.copy_static_files = lambda *_, **__: None  # type: ignore[method-assign]
        return env


def _note_inputs(config: MkDocsConfig) -> None:
    note_input(Folder(Path(config.docs_dir)))
    for path in (*map(Path, config.watch), *macro_files(config)):
        note_input(Folder(path) if path.is_dir() else path)


def _only_markdown_matters(config: MkDocsConfig) -> bool:
    """Whether no plugin or hook has a say before the pages are rendered. If one has, an edit may change any page."""
    handlers = (handler for event in _BEFORE_CONTENT for handler in config.plugins.events[event])
    return all(getattr(handler, "__module__", "").startswith(_NO_SAY) for handler in handlers)


class _Compiled(BytecodeCache):
    """A theme's templates, which Material's search compiles again in every build. Jinja checks that they still fit."""

    def __init__(self) -> None:
        self._code: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._code.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key] = bucket.bytecode_to_string()


_COMPILED = _Compiled()


def _quickened(get_env: Callable[[], Environment]) -> Environment:
    env = get_env()
    env.bytecode_cache = _COMPILED
    # MkDocs lists a theme's hidden folders only to drop them, and Material keeps 14,000 icons in one.
    if type(loader := env.loader) is FileSystemLoader:

        def templates() -> list[str]:
            listed = (walk(Path(folder), lambda name: not is_hidden(name)) for folder in loader.searchpath)
            return sorted({name for files in listed for name, _ in files})

        loader.list_templates = templates  # type: ignore[method-assign]
    return env
