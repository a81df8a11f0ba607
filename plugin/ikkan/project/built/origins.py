"""Which source each page of a built site was made from."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from ikkan.project.model import Project
from ikkan.project.sources.finding import find_sources
from ikkan.project.sources.layout import Layout, holds
from ikkan.project.sources.model import Sources
from ikkan.project.sources.names import is_customary
from ikkan.project.sources.urls import url_key, url_of
from ikkan.settings.model import Settings
from ikkan.workspace.disk import relative

_FOLDER_PAGES = ("{}/index.html", "{}.html")


class Origins(NamedTuple):
    sources: Sources
    layouts: list[Layout]
    """Of the site that was built. None if it is not in the repository."""
    pages: Mapping[str, str]
    """The source of each built page that has one."""


def pages_at(built: Path, url: str) -> list[str]:
    """The files of a built folder that a server may answer with."""
    pages = (form.format(url_key(url)).lstrip("/") for form in _FOLDER_PAGES)
    return [page for page in pages if (built / page).is_file()]


def origins_of(project: Project) -> Origins:
    """The site whose URLs are the most of the folder's pages. One that `site` doesn't name must build into it."""
    checkout, built = project.checkout, project.html_folder or project.root
    sources = find_sources(checkout.disk, Settings(sources=project.settings.sources), checkout.name(project.root))
    folder, is_named = relative(built, checkout.top), project.settings.site is not None
    by_home: dict[str, dict[str, str]] = defaultdict(dict)
    for name in sources.pages if is_named or sources.layouts else ():
        layout = sources.layout(name)
        is_candidate = (is_named and not holds(folder, name)) or (layout.output and holds(layout.output, folder))
        if is_candidate and layout.publishes(name) and (layout.config or not is_customary(name)):
            by_home[layout.home].update(
                dict.fromkeys(pages_at(built, sources.url(name) or url_of(layout, name, {})), name)
            )
    found = max(by_home.values(), key=len, default={})
    layouts = list(dict.fromkeys(map(sources.layout, found.values())))
    # Any two folders may each have an index.
    is_chance = found.keys() <= {"index.html"} and not any(holds(each.output or "/", folder) for each in layouts)
    return Origins(sources, [], {}) if is_chance else Origins(sources, layouts, found)
