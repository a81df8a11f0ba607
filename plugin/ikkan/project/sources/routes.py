"""Where a link between sources leads, by the rule of the generator that publishes them."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from urllib.parse import urlsplit

from ikkan.document.page import Page
from ikkan.errors import UnreadableError
from ikkan.project.sources.layout import Layout, below, holds, joined
from ikkan.project.sources.model import Sources
from ikkan.project.sources.urls import MOVABLE, aliases_of, url_key, url_of
from ikkan.text.endings import SOURCE_ENDINGS
from ikkan.text.lazy import lazy_pattern

_LABEL = lazy_pattern(r"(?m)^[ \t]*(?:\.\. _`?([^:`\n]+)`?:|\(([^()\n]+)\)=)[ \t]*\r?$")


class SourceRoutes:
    """`named` gives the name that a file of the workspace has in the Site."""

    def __init__(self, sources: Sources, named: Callable[[str], str]) -> None:
        self._sources = sources
        self._named = named
        self._indexes: dict[tuple[str, bool], dict[str, str]] = {}

    def follow(self, page: Page, path: str) -> str:
        name = self._sources.name_of(page.file)
        layout = self._sources.layout(name)
        found = self._file(layout, name, path) or self._url(layout, name, path) or self._stem(layout, name, path)
        if found or not path.startswith("/"):
            return self._named(found or joined(posixpath.dirname(name), path))
        return self._named(joined(layout.folder, path[1:])) if path.lower().endswith(SOURCE_ENDINGS) else path

    def published(self, host: str, path: str) -> str | None:
        for layout in self._sources.layouts:
            root = urlsplit(layout.site_url)
            base = root.path.rstrip("/")
            is_below = root.netloc.lower() == host.lower() and f"{path}/".startswith(f"{base}/")
            if is_below and (found := self._at(layout, path[len(base) :])):
                return self._named(found)
        return None

    def labelled(self, page: Page, label: str) -> tuple[str, str] | None:
        layout = self._sources.layout(self._sources.name_of(page.file))
        found = layout.generator == "sphinx" and self._labels.get((layout.home, " ".join(label.lower().split())))
        return (self._named(found), re.sub(r"[\W_]+", "-", label.lower()).strip("-")) if found else None

    def _file(self, layout: Layout, name: str, path: str) -> str | None:
        """A link that names a file, or on GitHub a folder with a README."""
        folders = [] if path.startswith("/") else [posixpath.dirname(name)]
        if path.startswith("/") or (layout.generator in MOVABLE and not path.startswith(".")):
            folders += [layout.folder, layout.home, *[""] * (not layout.config)]
        paths = [joined(folder, path.removeprefix("@site/").lstrip("/")) for folder in folders]
        if layout.generator == "github":
            paths += [joined(each, readme) for each in paths for readme in ("README.md", "readme.md", "README.rst")]
        if layout.generator == "docusaurus":  # a translation links to the pages that it lacks
            inner = below(joined(posixpath.dirname(name), path), layout.folder)
            paths += [joined(each.folder, inner) for each in self._originals(layout)]
        return next((each for each in paths if each in self._sources.workspace), None)

    def _originals(self, layout: Layout) -> Iterator[Layout]:
        if "/docusaurus-plugin-content-" in layout.folder:
            route = layout.route.partition("/")[2]
            yield from (each for each in self._sources.layouts if (each.home, each.route) == (layout.home, route))

    def _url(self, layout: Layout, name: str, path: str) -> str | None:
        if not layout.endings or path.lower().endswith(SOURCE_ENDINGS):
            return None
        if not path.startswith("/"):
            own = self._sources.url(name) or url_of(layout, name, {})
            return self._at(layout, joined(posixpath.dirname(own), path))
        # With no configuration to say so, docs/ may well be published as /docs/.
        base = urlsplit(layout.site_url).path if layout.config else f"/{posixpath.basename(layout.folder)}"
        inner = f"{path}/".removeprefix(base.rstrip("/") + "/")
        locale = layout.route.partition("/")[0] if any(self._originals(layout)) else ""
        return self._at(layout, f"{locale}/{inner.lstrip('/')}") or self._at(layout, inner) or self._at(layout, path)

    def _stem(self, layout: Layout, name: str, path: str) -> str | None:
        """Sphinx's :doc: and Hugo's ref name a source without its ending, and Hugo's by its last step alone too."""
        if layout.generator not in ("sphinx", "hugo", "jekyll"):
            return None
        folders = [posixpath.dirname(name)] * (not path.startswith("/"))
        folders += [layout.folder] * (path.startswith("/") or layout.generator != "sphinx")
        tails = [*layout.endings, *("/_index.md", "/index.md") * (layout.generator == "hugo")]
        names = (joined(folder, path.strip("/")) + tail for folder in folders for tail in tails)
        found = next((each for each in names if each in self._sources.workspace), None)
        if found is None and layout.generator != "sphinx" and "/" not in path:
            alike = [each for each in self._stems.get(path.removesuffix(".md"), ()) if holds(layout.folder, each)]
            return alike[0] if len(alike) == 1 else None
        return found

    def _at(self, layout: Layout, url: str) -> str | None:
        """Every page's front matter is read only if no page's path gives the URL."""
        key = url_key(url)
        found = self._index(layout, moved=False).get(key)
        if layout.generator in MOVABLE and (found is None or url_key(self._sources.url(found) or "") != key):
            found = self._index(layout, moved=True).get(key)
        locale, _, rest = key.partition("/")
        if found is None and layout.generator == "starlight" and re.fullmatch(r"[a-z]{2}(?:-\w+)?", locale):
            has_locale = self._sources.workspace.below(joined(layout.folder, locale))
            return self._index(layout, moved=True).get(rest) if has_locale else None  # shown untranslated
        return found

    def _index(self, site: Layout, *, moved: bool) -> dict[str, str]:
        sources = self._sources
        if (site.home, moved) not in self._indexes:
            index = self._indexes[site.home, moved] = {}
            for layout in [each for each in sources.layouts if each.home == site.home] or [site]:
                for name in filter(layout.publishes, sources.workspace.below(layout.folder)):
                    front = sources.front_matter(name) if moved else {}
                    index[url_key(url := url_of(layout, name, front))] = name
                    for alias in aliases_of(front):
                        index.setdefault(url_key(joined(posixpath.dirname(url.rstrip("/")), alias)), name)
        return self._indexes[site.home, moved]

    @cached_property
    def _stems(self) -> dict[str, list[str]]:
        stems = defaultdict(list)
        for name in self._sources.pages:
            stems[posixpath.basename(re.sub(r"(?:/_?index)?\.\w+$", "", name))].append(name)
        return stems

    @cached_property
    def _labels(self) -> dict[tuple[str, str], str]:
        """The page that has each of Sphinx's labels, by its site."""
        labels: dict[tuple[str, str], str] = {}
        for name in self._sources.pages:
            if (layout := self._sources.layout(name)).generator == "sphinx":
                with suppress(UnreadableError):
                    for found in _LABEL.finditer(self._sources.workspace.text(name)):
                        labels.setdefault((layout.home, (found[1] or found[2]).lower()), name)
        return labels
