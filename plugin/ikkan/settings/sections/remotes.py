"""`remotes`: whole sites that `ikkan fetch` collects."""

import re
from dataclasses import dataclass
from urllib.parse import unquote

import yaml

from ikkan.settings.kinds import Key, Kind, Reader, Section, integer, many, record
from ikkan.settings.selections import CSS, GLOBS, URL
from ikkan.text.globs import Glob, covered, normal_name
from ikkan.text.urls import normal_url

_FILE = re.compile(r"(?i)(?<=/)[^/]*\.(?:[xs]?html?|php|aspx?|jsp|md|xml|xml\.gz)$")


@dataclass(frozen=True)
class Remote:
    url: str
    max_pages: int = 500
    exclude: tuple[Glob, ...] = ()
    content: str | None = None
    ignore: tuple[str, ...] = ()

    @property
    def start(self) -> str:
        return normal_url(self.url) or self.url

    @property
    def is_sitemap(self) -> bool:
        return self.start.partition("?")[0].lower().endswith((".xml", ".xml.gz"))

    def holds(self, url: str, landing: str) -> bool:
        """Whether a page is in the site: below its start, or below where that redirects, and not excluded."""
        page = url.partition("://")[2]
        folders = [folder_of(start).partition("://")[2] for start in (landing, self.start)]
        paths = [normal_name(unquote(page[len(folder) :])) for folder in folders if f"{page}/".startswith(folder)]
        return url == landing or (bool(paths) and not any(covered(path, self.exclude) for path in paths))


def folder_of(url: str) -> str:
    """With its closing slash. /docs/3.1 is a folder, and /docs/index.html is in one."""
    return _FILE.sub("", url.partition("?")[0]).removesuffix("/") + "/"


_IN_FULL = record(
    {
        "url": Key(URL, "The site's first page, or its sitemap. Pages in and below its folder are collected.", True),
        "max_pages": Key(integer(1), "The most pages to collect. Default 500."),
        "exclude": Key(GLOBS, "Pages to leave out, by their paths below that folder."),
        "content": Key(CSS, "CSS for the content area of this site's pages."),
        "ignore": Key(many(CSS), "CSS for noise in this site's pages."),
    },
    lambda found, _: Remote(**found.values),
    "{url: 'https://example.com/docs/', max_pages: 200}",
)


def _read(node: yaml.Node, reader: Reader, name: str) -> Remote:
    if isinstance(node, yaml.MappingNode):
        return _IN_FULL.read(node, reader, name)
    return Remote(URL.read(node, reader, name))


SECTION: Section[tuple[Remote, ...]] = Section(
    "remotes",
    "Other sites that `ikkan fetch` collects, to be compared with this one.",
    many(Kind(_read, {"anyOf": [URL.schema, _IN_FULL.schema]}), may_be_empty=True),
    (),
)
