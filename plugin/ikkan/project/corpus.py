"""Reading and indexing the pages that suggestions are drawn from."""

import os
import posixpath
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from weakref import WeakKeyDictionary

from ikkan.discovery.repeats.data_files import is_data_file
from ikkan.discovery.repeats.index import PageIndex, index_data_file, index_page
from ikkan.discovery.repeats.left_out import is_log_title, left_out
from ikkan.discovery.suggest.corpus import Corpus
from ikkan.discovery.suggest.evidence import Past
from ikkan.discovery.weights import Suggest
from ikkan.document.page import Page
from ikkan.document.site import Site
from ikkan.errors import UnreadableError
from ikkan.history.together import EditLog
from ikkan.parallel.executor import Executor
from ikkan.parallel.indexing import Track, index_pages
from ikkan.project.built.folder import sphinx_source
from ikkan.project.companions import folders_around, readmes
from ikkan.project.context import context_for
from ikkan.project.model import Project
from ikkan.project.past.edit_log import edit_log
from ikkan.project.sources.names import may_be_home
from ikkan.readers.files import TextPage, file_page
from ikkan.settings.parsing import parse_constraint
from ikkan.settings.sections.suggest import SECTION, SuggestSettings
from ikkan.store.baseline import baseline_file
from ikkan.text.globs import Glob, covered
from ikkan.text.words import Tokeniser
from ikkan.workspace.disk import read_bytes, relative
from ikkan.workspace.git import NoHistoryError, Repository


@dataclass(frozen=True)
class Memory:
    """For a host that stays warm: the index of each page, for as long as the host keeps that Page."""

    indexes: WeakKeyDictionary[Page, PageIndex] = field(default_factory=WeakKeyDictionary)
    data: dict[str, tuple[str, PageIndex | UnreadableError]] = field(default_factory=dict)
    """By a data file's name: its text, and what came of indexing that."""


def read_corpus(
    project: Project, site: Site, executor: Executor, memory: Memory, track: Track
) -> tuple[Corpus, list[str]]:
    """Also the notices. The corpus has copies of the pages, so that freeing their trees disturbs no host."""
    settings = project.settings.section(SECTION)
    unreadable: list[UnreadableError] = []
    guides = list(_files(project, _readme_names(project, site), unreadable))
    around = folders_around(project)
    data = list(_files(project, _data_names(project, around), []))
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
    indexes |= (defining := _index_data({page.name: copies[page] for page in data}, context.tokeniser, memory))
    manifests = [page for page in defining if posixpath.dirname(page.name) in around]
    # Deeper down, a file that doesn't parse is as often a template.
    failed = (memory.data[page.name][1] for page in data if posixpath.dirname(page.name) in around)
    unreadable += [error for error in failed if isinstance(error, UnreadableError)]
    unread = [name for name, page in site.pages.items() if name not in aside and page not in read]
    aside = {name: aside.get(name, name) for name, page in site.pages.items() if page not in indexes}
    sources, past = partial(sphinx_source, project.html_folder), _past(project, list(indexes))
    corpus = Corpus(context, indexes, aside, unread, defining, manifests, parse_constraint, sources, past, executor.map)
    return corpus, [f"{error.file} was left out: {error.reason}" for error in unreadable]


def _index_data(pages: dict[str, Page], tokeniser: Tokeniser, memory: Memory) -> dict[Page, PageIndex]:
    stale = [page for name, page in pages.items() if memory.data.get(name, (None,))[0] != page.source.text]
    for page, index in index_pages(index_data_file, stale, tokeniser, Executor()):
        memory.data[page.name] = page.source.text, index
    return {page: index for name, page in pages.items() if isinstance(index := memory.data[name][1], PageIndex)}


def _past(project: Project, pages: list[Page]) -> Past | None:
    """Not of a large folder of HTML: that is built, and each build rewrites all of it."""
    if project.html_folder and len(pages) > Suggest.READ_WHOLE:
        return None
    try:
        repository = Repository(project.root)
    except NoHistoryError:
        return None
    # By their endings, so that a page is followed through a change of name.
    files = {page.file: isinstance(page, TextPage) for page in pages if "://" not in page.file}
    paths = {
        f":(top,literal){repository.path_of(project.root / file)}" if is_data else f":(top)*{Path(file).suffix}"
        for file, is_data in files.items()
    }
    log: Callable[[], EditLog] = cache(lambda: edit_log(repository, project.root, sorted(paths)))
    return lambda one, other, skip: log().evidence(one, other, skip)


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


def _data_names(project: Project, around: list[str]) -> Iterator[str]:
    """Those nearest to the top, up to a budget of bytes. A built site has only copies."""
    checkout, settings = project.checkout, project.settings.section(SECTION)
    paths = [path for folder in around for path in (project.root / folder).glob("*")]
    if not project.html_folder and not checkout.is_ignored(project.root):
        top = os.path.normpath(project.root / max(around, key=lambda folder: folder.count("..")))
        below = (name for name in checkout.disk.names if is_data_file(name) and may_be_home(posixpath.dirname(name)))
        paths += [path for name in below if (path := checkout.top / name).is_relative_to(top)]
    own = {project.settings_file, baseline_file(project.settings_file), *project.constraints_folder.glob("*")}
    names = {relative(path, project.root) for path in paths if is_data_file(path.name) and path not in own}
    left = Suggest.DATA_BYTES
    for name in sorted(names, key=lambda name: (posixpath.dirname(name) not in around, name.count("/"), name)):
        is_wanted = Glob(name).is_literal and not covered(name, settings.exclude) and (project.root / name).is_file()
        if is_wanted and (size := (project.root / name).stat().st_size) <= left / 2:
            left -= size
            yield name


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
