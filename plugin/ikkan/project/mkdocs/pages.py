"""Collecting a build's pages. The plugin and the commands both use this, so they can't disagree."""

import posixpath
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ikkan.document.site import Site
from ikkan.document.source import Source
from ikkan.project.mkdocs.config import includes_of
from ikkan.project.mkdocs.includes import read_with_includes
from ikkan.project.model import Project
from ikkan.project.sources.attributes import Attributes
from ikkan.readers.pages import MarkdownPage
from ikkan.text.globs import covered, normal_name
from ikkan.text.lazy import lazy_pattern
from ikkan.workspace.disk import relative
from ikkan.workspace.files import Unlisted

if TYPE_CHECKING:
    from mkdocs.config.defaults import MkDocsConfig
    from mkdocs.structure.files import File, Files

LAST = -1000
"""The event priority that follows macros, snippets, mkdocstrings and i18n."""

_LINK = lazy_pattern(r' (?:href|src)="[^"]*"')
# Material's tags plugin holds a listing's place with this heading, until the theme is applied.
_TAGS_PLACEHOLDER = lazy_pattern(r'<(h\d) id="[^"]*:\d+-\d+/slug">.*?</\1>')


def page_name(file: "File") -> str:
    return normal_name(file.src_uri)


def localised_name(file: "File") -> str:
    """The name of a source that an i18n plugin builds again for another language."""
    return f"{page_name(file)}@{getattr(file, 'locale_alternate_of', None) or file.url.partition('/')[0]}"


class Collector:
    """Lives for one build, including the builds that an i18n plugin nests in it."""

    def __init__(
        self,
        project: Project,
        config: "MkDocsConfig",
        site_url: str | None = None,
        is_draft: Callable[["File"], bool] = lambda _: False,
    ) -> None:
        self._is_draft = is_draft
        self._project = project
        self._config = config
        self._folder = relative(Path(config.docs_dir), project.root)
        self._site_url = (config.site_url or "") if site_url is None else site_url
        self._pages: dict[str, MarkdownPage] = {}
        self._attributes = Attributes(Unlisted(project.checkout.top))
        self._root_in_checkout = relative(project.root, project.checkout.top)
        self._names: set[str] = set()
        self._urls: dict[str, str] = {}

    def is_page(self, file: "File") -> bool:
        """Drafts render under `mkdocs serve` only, so they are left out there too."""
        shown = file.is_documentation_page() and file.inclusion.is_included() and not self._is_draft(file)
        return shown and not covered(page_name(file), self._project.settings.exclude)

    def add_files(self, files: "Files") -> None:
        for file in files:
            self._urls[normal_name(file.dest_uri)] = page_name(file)
            if self.is_page(file):
                self._names.add(page_name(file))

    def add_page(self, file: "File", html: str) -> None:
        """`html` is the content as the last `on_page_content` has it: all expanded, and with no theme."""
        if not self.is_page(file):
            return
        name, html = page_name(file), _TAGS_PLACEHOLDER.sub("", html) if '/slug">' in html else html
        if (first := self._pages.get(name)) is not None and first.url != file.url:
            if _LINK.sub("", first.html) == _LINK.sub("", html):
                return  # an untranslated page, standing in for its translation
            name = localised_name(file)
        project = self._project
        if file.generated_by is None and file.abs_src_path:
            path, generated = Path(file.abs_src_path), None
        else:
            path = project.root / self._folder / file.src_uri
            generated = Source(relative(path, project.root), file.content_string)
        read = partial(read_with_includes, path, project.root, includes_of(self._config, file), generated)
        source = relative(path, project.root)
        self._pages[name] = MarkdownPage(name, source, file.url, html, read, project.settings.content_rules)
        self._pages[name].is_marked_generated = self._is_marked(source)

    def _is_marked(self, source: str) -> bool:
        name = posixpath.normpath(posixpath.join(self._root_in_checkout, source))
        return not name.startswith("../") and self._attributes.has(name, "generated")

    def site(self) -> Site:
        names = tuple(sorted(self._names | set(self._pages)))
        return Site(dict(sorted(self._pages.items())), names, self._urls, self._site_url, self._folder)
