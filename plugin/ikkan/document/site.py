"""All the pages of one run."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from ikkan.document.page import Page
from ikkan.findings import Location


class Routes(Protocol):
    """How links lead from one source to another. Each gives names as the Site has them."""

    def follow(self, page: Page, path: str) -> str:
        """Where a path on a page leads, whether or not anything is there."""

    def published(self, host: str, path: str) -> str | None:
        """The page at an absolute URL."""

    def labelled(self, page: Page, label: str) -> tuple[str, str] | None:
        """The page and the fragment that one of Sphinx's labels stands for."""


@dataclass(frozen=True)
class Site:
    pages: Mapping[str, Page]
    """The pages that were rendered, by name, in the order of their names."""
    names: tuple[str, ...] = ()
    """Every page's name, whether or not this run needed it rendered."""
    urls: Mapping[str, str] = field(default_factory=dict)
    """The name of the page or asset at each path below the site's root."""
    site_url: str = ""
    """Where the site is published, if that is known."""
    folder: str = ""
    """The folder that holds the pages' sources, relative to the project."""
    files: Mapping[str, Page] = field(default_factory=dict)
    """The files outside the site that constraints name."""
    remote: Mapping[str, Page] = field(default_factory=dict)
    """The stored copies of pages on other sites, by URL."""
    routes: Routes | None = field(default=None, compare=False)
    """For pages that were read as sources, whose links no build has turned into URLs."""
    outputs: Mapping[tuple[str, ...], Page] = field(default_factory=dict)
    """What each `command` prints."""

    def are_generated(self, places: Iterable[Location]) -> bool:
        """Whether programs write all of these. Then nobody keeps them in step by hand."""
        found = [(self.pages.get(place.page or "") or self.files.get(place.page or ""), place) for place in places]
        return all(page and page.is_generated_at(place) for page, place in found)
