"""A folder of sources, and how its generator publishes it."""

import posixpath
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from ikkan.readers.generators import Generator
from ikkan.text.endings import MARKDOWN_ENDINGS, MDX_ENDINGS

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


@dataclass(frozen=True, eq=False)
class Layout:
    """Paths are names in the workspace, and its top is "". A site may have several, such as its docs and its blog."""

    generator: Generator
    folder: str
    config: str = ""
    """The file that names the generator. Empty if the generator was told from the pages."""
    home: str = ""
    """The folder that the generator runs in. The layouts of one site share it."""
    endings: tuple[str, ...] = (*MARKDOWN_ENDINGS, *MDX_ENDINGS)
    unpublished: tuple[str, ...] = ()
    """Patterns, as in .gitignore, for the sources that are no pages of their own."""
    site_url: str = ""
    """Where the site is published, or only its path there."""
    route: str = ""
    """What the URLs of these pages start with, below the site's root."""
    flat_urls: bool = False
    """Whether MkDocs publishes a.md as a.html."""
    permalinks: Mapping[str, str] = field(default_factory=dict)
    """A pattern of URLs for each section of Hugo or collection of Jekyll."""
    rewrites: tuple[tuple[str, str], ...] = ()
    """The starts of paths that VitePress replaces in URLs."""
    languages: tuple[str, ...] = ()
    """Those that Hugo publishes in a folder of their own, for a page named like a.ja.md."""
    output: str = ""
    """Where a build goes by default."""

    def publishes(self, name: str) -> bool:
        """Of a name in its folder."""
        inner = below(name, self.folder)
        if not name.lower().endswith(self.endings) or "/." in f"/{inner}" or "node_modules/" in inner:
            return False
        if self.generator in ("docusaurus", "starlight", "jekyll") and self._is_partial(inner):
            return False
        if self.generator == "mkdocs" and inner.startswith("templates/"):
            return False
        return not (self.unpublished and self._unpublished.match_file(inner))

    def _is_partial(self, inner: str) -> bool:
        *folders, file = inner.split("/")
        if self.generator == "starlight":
            return file.startswith("_")
        kept = [f"_{collection}" for collection in self.permalinks]
        return any(step.startswith("_") and step not in kept for step in (*folders, file))

    @cached_property
    def _unpublished(self) -> "GitIgnoreSpec":
        from pathspec import GitIgnoreSpec

        return GitIgnoreSpec.from_lines(self.unpublished)


def joined(*steps: str) -> str:
    path = posixpath.normpath(posixpath.join(*steps))
    return "" if path == "." else path


def holds(folder: str, name: str) -> bool:
    """A folder holds itself."""
    return not folder or name == folder or name.startswith(f"{folder}/")


def below(name: str, folder: str) -> str:
    """A name as seen from a folder, which need not hold it."""
    if holds(folder, name):
        return name[len(folder) :].lstrip("/")
    return posixpath.relpath(f"/{name}", f"/{folder}")


def common_folder(folders: list[str]) -> str:
    return posixpath.commonpath(folders) if folders else ""
