"""Reading and indexing the pages that suggestions are drawn from."""

import posixpath
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from textwrap import indent
from weakref import WeakKeyDictionary

from ikkan.constraints.model import Constraint
from ikkan.discovery.repeats.data_files import is_data_file
from ikkan.discovery.repeats.index import PageIndex, index_data_file, index_page
from ikkan.discovery.repeats.left_out import is_log_title, left_out
from ikkan.discovery.suggest.corpus import Corpus
from ikkan.discovery.suggest.finders.versions import MANIFESTS
from ikkan.document.page import Page
from ikkan.document.site import Site
from ikkan.document.source import Source
from ikkan.errors import UnreadableError
from ikkan.parallel.executor import Executor
from ikkan.parallel.indexing import Track, index_pages
from ikkan.project.built.folder import sphinx_source
from ikkan.project.companions import folders_around, readmes
from ikkan.project.context import context_for
from ikkan.project.model import Project
from ikkan.readers.files import file_page
from ikkan.settings.parsing import parse_settings
from ikkan.settings.sections.suggest import SECTION, SuggestSettings
from ikkan.text.globs import Glob, covered
from ikkan.workspace.disk import read_bytes


@dataclass(frozen=True)
class Memory:
    """For a host that stays warm: the index of each page, for as long as the host keeps that Page."""

    indexes: WeakKeyDictionary[Page, PageIndex] = field(default_factory=WeakKeyDictionary)


def read_corpus(
    project: Project, site: Site, executor: Executor, memory: Memory, track: Track
) -> tuple[Corpus, list[str]]:
    """Also the notices. The corpus has copies of the pages, so that freeing their trees disturbs no host."""
    settings = project.settings.section(SECTION)
    unreadable: list[UnreadableError] = []
    guides = list(_files(project, _readme_names(project, site), unreadable))
    data = list(_files(project, _data_names(project, site, settings), unreadable))
    around = folders_around(project)
    manifests = [
        page for page in data if posixpath.basename(page.name) in MANIFESTS and posixpath.dirname(page.name) in around
    ]
    aside = _set_aside(project, site)
    wanted = [page for name, page in site.pages.items() if name not in aside]
    wanted += [page for page in (*guides, *_remote(site)) if not covered(page.name, settings.exclude)]
    site, copies = _copied(replace(site, files={**site.files, **{page.name: page for page in guides + data}}))
    context = context_for(project, site)
    fresh = {page: copies[page] for page in wanted if page not in memory.indexes}
    indexed = index_pages(index_page, list(fresh.values()), context.tokeniser, executor)
    for page, (_, index) in zip(fresh, track(indexed, len(fresh), "Reading pages"), strict=True):
        if isinstance(index, UnreadableError):
            unreadable.append(index)
        else:
            memory.indexes[page] = index
    read = {copies[page]: memory.indexes[page] for page in wanted if page in memory.indexes}
    indexes = {page: index for page, index in read.items() if _is_searched(page, index, site, settings)}
    for page in map(copies.__getitem__, data):
        try:
            indexes[page] = index_data_file(page, context.tokeniser)
        except UnreadableError as error:
            unreadable.append(error)
    unread = [name for name, page in site.pages.items() if name not in aside and page not in read]
    aside = {name: aside.get(name, name) for name, page in site.pages.items() if page not in indexes}
    manifests, sources = [copies[page] for page in manifests], partial(sphinx_source, project.html_folder)
    corpus = Corpus(context, indexes, aside, unread, manifests, _parse, sources, executor.map)
    return corpus, [f"{error.file} was left out: {error.reason}" for error in unreadable]


def _is_searched(page: Page, index: PageIndex, site: Site, settings: SuggestSettings) -> bool:
    """Not if its title shows a changelog, or its name has a * or {x}, which no glob can say literally."""
    if is_log_title(index.title) and not covered(page.name, settings.include):
        return False
    return page.name in site.remote or Glob(page.name).is_literal


def _set_aside(project: Project, site: Site) -> dict[str, str]:
    """The pages that are not searched, each with a glob that covers it and no page that is."""
    settings = project.settings.section(SECTION)
    globs = left_out(site.pages)
    split = {glob for name, glob in globs.items() if covered(name, settings.include)}
    aside = {
        name: name if glob in split else glob for name, glob in globs.items() if not covered(name, settings.include)
    }
    return aside | {name: glob.text for glob in settings.exclude for name in site.pages if glob.covers(name)}


def _remote(site: Site) -> list[Page]:
    pages = {page.name: page for page in site.remote.values()}
    old = left_out(pages)
    return [pages[name] for name in sorted(pages) if name not in old]


def _readme_names(project: Project, site: Site) -> list[str]:
    """Not one that is a page of the site too, under a link."""
    shallow = [project.root / page.file for page in site.pages.values() if page.name.count("/") < 2]
    return [name for name in readmes(project) if not any(_is_same_file(project.root / name, each) for each in shallow)]


def _data_names(project: Project, site: Site, settings: SuggestSettings) -> list[str]:
    """Beside the settings, or beside the pages of an MkDocs site. Built HTML has only copies."""
    beside_pages = () if project.html_folder else (page.file for page in site.pages.values())
    folders = {
        *folders_around(project),
        *(folder for folder in map(posixpath.dirname, beside_pages) if not folder.startswith("..")),
    }
    names = (posixpath.join(folder, path.name) for folder in folders for path in (project.root / folder).glob("*"))
    return sorted(
        name for name in names if is_data_file(name) and Glob(name).is_literal and not covered(name, settings.exclude)
    )


def _is_same_file(path: Path, other: Path) -> bool:
    try:
        return path.samefile(other)
    except OSError:
        return False


def _files(project: Project, names: Iterable[str], unreadable: list[UnreadableError]) -> Iterator[Page]:
    for name in names:
        if (path := project.root / name).is_file():
            try:
                yield file_page(name, partial(read_bytes, path, name), project.settings.content_rules)
            except UnreadableError as error:
                unreadable.append(error)


def _copied(site: Site) -> tuple[Site, dict[Page, Page]]:
    groups = site.pages, site.files, site.remote
    copies = {page: copy(page) for group in groups for page in group.values()}
    pages, files, remote = ({name: copies[page] for name, page in group.items()} for group in groups)
    return replace(site, pages=pages, files=files, remote=remote), copies


def _parse(text: str) -> Constraint:
    return parse_settings(
        None, [Source("constraints/suggested.yml", f"constraints:\n{indent(text, '  ')}")]
    ).constraints[0]
