"""Which folder is the project, for someone who stands anywhere in a repository."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ikkan.errors import IkkanError
from ikkan.project.checkout import Checkout
from ikkan.project.html_or_sources import html_pages, is_html_site
from ikkan.project.mkdocs.config import mkdocs_config_in, plugin_settings_file
from ikkan.project.settings_files import constraint_files, has_settings, read_settings, settings_file_in
from ikkan.project.sources.layout import common_folder, holds
from ikkan.project.sources.names import is_customary
from ikkan.settings.model import Settings

if TYPE_CHECKING:
    from ikkan.project.sources.model import Sources


def project_root(given: Path, checkout: Checkout) -> Path:
    """The nearest folder with settings; else the nearest in which a generator runs; else the repository's top."""
    if _is_set_up(given) or constraint_files(given):
        return given
    if mkdocs_config_in(given):
        return _governing(given, checkout) or given
    if given == checkout.top:
        return _set_up_below(checkout.sources(given, Settings()), checkout) or given
    near = checkout.sources(given, Settings())
    if _stands_alone(near, given, checkout):
        return given
    ways_up = [folder for folder in (given, *given.parents) if folder.is_relative_to(checkout.top)]
    homes = {checkout.top / layout.home for layout in near.layouts if not checkout.is_ignored(given)}
    # An example's or a fixture's site is seen only from within.
    homes |= {folder for folder in ways_up[1:-1] if _runs_generator(folder, checkout)}
    root = next((folder for folder in ways_up if folder in homes or _is_set_up(folder)), checkout.top)
    if _is_set_up(root):
        return root
    if root != checkout.top:
        return _governing(root, checkout) or root
    return project_root(root, checkout)


def _is_set_up(folder: Path) -> bool:
    config = mkdocs_config_in(folder)
    return has_settings(folder) or bool(config and plugin_settings_file(config))


def _runs_generator(folder: Path, checkout: Checkout) -> bool:
    if checkout.is_ignored(folder):
        return mkdocs_config_in(folder) is not None
    return any(layout.home == checkout.name(folder) for layout in checkout.sources(folder, Settings()).own)


def _stands_alone(near: "Sources", given: Path, checkout: Checkout) -> bool:
    """A folder of HTML, or one whose pages no project above it would read."""
    if checkout.is_ignored(given):
        return bool(near.site_pages or html_pages(near))
    if any(holds(layout.folder, near.root) and layout.generator != "jekyll" for layout in near.layouts):
        return False
    whole = checkout.sources(checkout.top, Settings())
    if pages := html_pages(near) if is_html_site(near, given) else []:
        return len(pages) > 1 or all(map(is_customary, whole.pages))
    return bool(near.site_pages) and not any(map(whole.is_page, near.site_pages))


def _governing(home: Path, checkout: Checkout) -> Path | None:
    """The folder above a site that has settings for it."""
    above = (folder for folder in home.parents if folder.is_relative_to(checkout.top))
    root = next(filter(has_settings, above), None)
    if root and not mkdocs_config_in(root):
        with suppress(IkkanError):  # they may well be another site's
            settings = read_settings(settings_file_in(root), root)
            own = checkout.sources(root, settings).own if settings.site is None else ()
            return root if any(layout.home == checkout.name(home) for layout in own) else None
    return None


def _set_up_below(sources: "Sources", checkout: Checkout) -> Path | None:
    """The folder that holds the repository's whole site, if that has the settings."""
    places = [layout.home for layout in sources.own] or [name for name in sources.pages if not is_customary(name)]
    folder = checkout.top / common_folder(places)
    below = (each for each in (folder, *folder.parents) if checkout.top in each.parents)
    return next(filter(_is_set_up, below), None)
