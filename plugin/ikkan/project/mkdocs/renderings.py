"""Reusing the one slow step of a build: turning a page's Markdown into HTML.

Every plugin event still runs, so macros and hooks have had their say before this step and have it again after.
A rendering is reused only if all that went into it is known: the Markdown with its snippets, the extensions with their
settings and versions, and where each of its links led.
"""

import json
import os
import sys
from collections.abc import Iterable
from copy import copy
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ikkan.project.mkdocs.config import includes_of
from ikkan.store.cache import Cache, cache_key
from ikkan.workspace.inputs import note_input, note_missing
from ikkan.workspace.unsaved import saved_bytes, unsaved

if TYPE_CHECKING:
    from mkdocs.config.defaults import MkDocsConfig
    from mkdocs.structure.files import File, Files
    from mkdocs.structure.pages import Page

Rendering = dict[str, Any]

_SNIPPETS, _PREVIEW = "pymdownx.snippets", "material.extensions.preview"
# Extensions that read nothing but the text and their settings.
_BUILT_IN = (
    "abbr admonition attr_list codehilite def_list extra fenced_code footnotes legacy_attrs legacy_em md_in_html meta "
    "nl2br sane_lists smarty tables toc wikilinks"
)
_PYMDOWN = (
    "arithmatex betterem blocks.admonition blocks.caption blocks.definition blocks.details blocks.html blocks.tab "
    "bracketspan caret critic details emoji escapeall extra fancylists highlight inlinehilite keys magiclink mark "
    "progressbar quotes saneheaders smartsymbols snippets striphtml superfences tabbed tasklist tilde"
)
_PURE = frozenset((
    *_BUILT_IN.split(), *(f"pymdownx.{name}" for name in _PYMDOWN.split()),
    _PREVIEW, "mdx_truly_sane_lists", "mdx_gh_links", "callouts", "github-callouts", "mkdocs_autorefs",
))  # fmt: skip
# Extensions that read more, but only for a page that holds their mark.
_MARKS = {"mkdocstrings": ":::", "mkdocs-click": ":::", "mdx_include": "{!", "markdown_include.include": "{!"}
_LIBRARIES = ("markdown", "pymdownx", "material", "materialx")


class _Unknown(Exception):
    """A rendering depends on something that can't be told from outside."""


class Renderings:
    """Those of the last build, in memory, in front of the cache."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._former: dict[str, Rendering] = {}
        self._current: dict[str, Rendering] = {}
        self._setup: _Setup | None = None
        self._self_contained: set[str] = set()

    def finish(self) -> None:
        """Forget what the build that just ended had no use for."""
        self._former, self._current, self._setup = self._current, {}, None

    def is_self_contained(self, file: "File") -> bool:
        """Whether the page's last rendering read nothing but its own Markdown."""
        return file.url in self._self_contained

    def render(self, page: "Page", config: "MkDocsConfig", files: "Files") -> None:
        """In place of `page.render`."""
        url = page.file.url
        self._self_contained.discard(url)
        if self._setup is None or not self._setup.is_of(config):
            self._setup = _Setup(config)
        if (key := self._setup.key(page)) is None:
            _render_as_usual(page, config, files)
            return
        rendering = self._recall(url, key)
        if rendering and all(_url(files.get_file_from_path(path)) == led for path, led in rendering["links"].items()):
            _restore(page, rendering)
        elif (rendering := _render(page, config, files)) and unsaved(page.file.abs_src_path or "") is None:
            self._cache.put(key, json.dumps(rendering).encode())
        if rendering:
            self._current[url] = rendering | {"key": key}
            if not self._setup.has_snippets(page.markdown or ""):
                self._self_contained.add(url)

    def _recall(self, url: str, key: str) -> Rendering | None:
        kept = self._current.get(url) or self._former.get(url)
        rendering: Rendering | None = (
            kept if kept and kept["key"] == key else json.loads(self._cache.get(key) or "null")
        )
        return rendering


def renders_as_usual(page: "Page") -> bool:
    """Not so if a plugin has put its own rendering in, as for a notebook."""
    return "render" not in vars(page) and type(page).render.__module__.endswith("docs.structure.pages")


def render_blank(page: "Page", *_: object) -> None:
    """What rendering "" gives, without the cost of setting up every extension."""
    _restore(page, {"content": "", "toc": [], "title": None, "anchors": []})


def _render_as_usual(page: "Page", config: "MkDocsConfig", files: "Files") -> None:
    # Material's previews add to this list with every page, which would make the next page's settings differ.
    previews = config.mdx_configs.get(_PREVIEW, {}).get("configurations", [])
    as_given = copy(previews)
    type(page).render(page, config, files)
    previews[:] = as_given


def _render(page: "Page", config: "MkDocsConfig", files: "Files") -> Rendering | None:
    lookups: Any = _Lookups(files)
    _render_as_usual(page, config, lookups)
    if lookups.incomplete:
        return None
    return {
        "content": page.content,
        "toc": _tokens(page.toc),
        "title": page._title_from_render,
        # MkDocs takes `<Client ID>` for a tag whose id is None.
        "anchors": sorted(filter(None, page.present_anchor_ids or ())),
        "links": lookups.links,
    }


def _restore(page: "Page", rendering: Rendering) -> None:
    from mkdocs.structure.toc import get_toc

    page.content, page.toc = rendering["content"], get_toc(rendering["toc"])
    page._title_from_render, page.present_anchor_ids = rendering["title"], set(rendering["anchors"])


def _tokens(toc: Iterable[Any]) -> list[dict[str, Any]]:
    return [
        {"name": link.title, "id": link.id, "level": link.level, "children": _tokens(link.children)} for link in toc
    ]


def _url(file: "File | None") -> str | None:
    return None if file is None else file.url


class _Lookups:
    """The site's files, noting what a rendering asks of them."""

    def __init__(self, files: "Files") -> None:
        self._files = files
        self.links: dict[str, str | None] = {}
        self.incomplete = False

    def get_file_from_path(self, path: str) -> "File | None":
        file = self._files.get_file_from_path(path)
        self.links[path] = _url(file)
        return file

    def __getattr__(self, name: str) -> Any:
        self.incomplete = True
        return getattr(self._files, name)


class _Setup:
    """One build's Markdown settings."""

    def __init__(self, config: "MkDocsConfig") -> None:
        self._config = config
        self._names = [_extension_name(extension) for extension in config.markdown_extensions]
        self._as_given = repr((config.markdown_extensions, config.mdx_configs))

    def is_of(self, config: "MkDocsConfig") -> bool:
        """A plugin may change the settings from one page to the next."""
        return config is self._config and self._as_given == repr((config.markdown_extensions, config.mdx_configs))

    def key(self, page: "Page") -> str | None:
        text = page.markdown or ""
        try:
            settings, marks, expanded = self._settings, self._marks, self._with_snippets(text, page.file)
        except Exception:
            return None  # a fault in an extension comes up again in the real rendering, and is reported there
        if settings is None or any(mark in text or mark in expanded for mark in marks):
            return None
        return cache_key("rendering", settings, page.file.src_uri, page.file.url, text, expanded)

    @cached_property
    def _settings(self) -> str | None:
        config = self._config
        if not all(name in _PURE or name in _MARKS for name in self._names):
            return None
        options = {name: value for name, value in config.mdx_configs.items() if name != _SNIPPETS}
        try:
            described = _described(options)
        except _Unknown:
            return None
        links = config.use_directory_urls, int(config.validation.links.absolute_links)
        hooks = [saved_bytes(hook.__file__) for hook in config["hooks"].values()]  # they can patch an extension
        return cache_key(repr((self._names, described, links, _environment())), *hooks)

    @cached_property
    def _marks(self) -> set[str]:
        """Text that makes a page depend on more than is known here. The site's own icons are files too."""
        folders = self._config.mdx_configs.get("pymdownx.emoji", {}).get("options", {}).get("custom_icons", ())
        icons = {f"{file.stem}:" for folder in folders for file in Path(folder).rglob("*.svg")}
        return icons | {_MARKS[name] for name in self._names if name in _MARKS}

    def has_snippets(self, text: str) -> bool:
        appended = self._config.mdx_configs.get(_SNIPPETS, {}).get("auto_append")
        return _SNIPPETS in self._names and bool("8<" in text or appended)

    def _with_snippets(self, text: str, file: "File") -> str:
        """By the extension's own preprocessor, so that no file that it reads or misses is overlooked."""
        options = self._config.mdx_configs.get(_SNIPPETS, {})
        if not self.has_snippets(text):
            return ""
        bases = includes_of(self._config, file).snippets
        for path in (base / name for base in bases for name in options.get("auto_append", ())):
            note_input(path)
        if options.get("url_download"):
            raise _Unknown
        from markdown import Markdown  # type: ignore[import-untyped]

        markdown = Markdown(extensions=[_SNIPPETS], extension_configs={_SNIPPETS: options})
        try:
            return "\n".join(markdown.preprocessors["snippet"].run(text.split("\n")))
        except Exception as error:
            note_missing(str(error), bases)
            raise


def _extension_name(extension: object) -> str:
    """Plugins add instances, whose settings can't be read. Those of these two packages don't affect other text."""
    if isinstance(extension, str):
        return extension.removeprefix("markdown.extensions.")
    package = type(extension).__module__.partition(".")[0]
    return package if package in ("mkdocstrings", "mkdocs_autorefs") else repr(extension)


def _described(value: object) -> object:
    """A setting as plain data. A function will do only if it is one of the libraries' own."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, dict):
        return [(key, _described(each)) for key, each in value.items()]
    if isinstance(value, list | tuple):
        return [_described(each) for each in value]
    if isinstance(value, partial):
        return _described([value.func, value.args, value.keywords])
    module, name = getattr(value, "__module__", None) or "", getattr(value, "__qualname__", "<")
    if module.partition(".")[0] in _LIBRARIES and "<" not in name:
        return f"{module}.{name}"
    raise _Unknown


def _environment() -> list[str]:
    """Python's version, and the name and version of every installed package: any may bring a lexer."""
    folders = filter(os.path.isdir, set(sys.path))
    names = {name for folder in folders for name in os.listdir(folder)}  # noqa: PTH208 (several times quicker)
    return [sys.version, *sorted(name for name in names if name.endswith(("-info", ".egg")))]
