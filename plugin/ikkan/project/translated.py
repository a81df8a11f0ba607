"""A project's pages that exist in several languages. Sources are read wherever there are any, and nothing is built."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ikkan.discovery.translations.editions import Editions, editions
from ikkan.document.page import Page
from ikkan.project.model import Project
from ikkan.project.site import load_site
from ikkan.project.sources.layout import below, holds
from ikkan.project.sources.names import is_customary
from ikkan.project.sources.site import is_shown, source_page
from ikkan.readers.files import file_page
from ikkan.settings.sections.translations import SECTION
from ikkan.text.globs import covered


@dataclass(frozen=True)
class Translated:
    """Every name is a file as findings name it."""

    pages: list[Editions]
    open: Callable[[str], Page]
    open_version: Callable[[str, bytes], Page]
    """The page as it would be with other bytes."""


def translated_pages(project: Project) -> Translated:
    found = _sources(project) if project.settings.site is None or project.sources.own else None
    return found if found and (found.pages or not project.html_folder) else _html(project)


def _sources(project: Project) -> Translated:
    """From the whole repository, as each language may be a project of its own."""
    sources = project.sources

    def is_wanted(page: Editions) -> bool:
        """Nobody is asked to translate a draft, or what a program writes."""
        first, *more = names = list(page.names.values())
        is_near = any(holds(sources.root, name) or "/" not in name for name in names)
        return is_near and (bool(more) or (is_shown(sources, first) and not sources.is_generated(first)))

    def names_of(name: str) -> list[str]:
        return [sources.file(name), below(name, sources.folder)]

    found = _without_excluded(project, editions(sources.pages, is_customary), names_of)
    return Translated(
        [page.renamed(sources.file) for page in found if is_wanted(page)],
        lambda file: source_page(sources, sources.name_of(file)),
        lambda file, data: source_page(sources, sources.name_of(file), data=data),
    )


def _html(project: Project) -> Translated:
    pages = load_site(project).pages if project.html_folder else {}
    by_file = {page.file: page for page in pages.values()}
    folder = next((page.file.removesuffix(name) for name, page in pages.items()), "")
    found = _without_excluded(project, editions(pages, is_customary), lambda name: [name, folder + name])
    return Translated(
        [page.renamed(lambda name: folder + name) for page in found],
        by_file.__getitem__,
        lambda file, data: file_page(file, partial(bytes, data), project.settings.content_rules, by_file[file].url),
    )


def _without_excluded(project: Project, pages: list[Editions], names_of: Callable[[str], list[str]]) -> list[Editions]:
    globs = project.settings.section(SECTION).exclude

    def kept(names: dict[str, str]) -> dict[str, str]:
        return {key: name for key, name in names.items() if not any(covered(each, globs) for each in names_of(name))}

    wanted = (page for page in pages if kept({"": page.page}))
    left = (Editions(page.page, page.main, kept(page.names), kept(page.lacking)) for page in wanted)
    return [page for page in left if page.names] if globs else pages
