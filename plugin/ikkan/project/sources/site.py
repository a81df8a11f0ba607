"""Sources as a Site, whose pages are made when they are asked for."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import TypeVar

from ikkan.document.page import Page
from ikkan.document.site import Site
from ikkan.document.source import Source
from ikkan.errors import UnreadableError
from ikkan.project.built.redirects import redirect_of
from ikkan.project.sources.layout import below, holds, joined
from ikkan.project.sources.model import Sources
from ikkan.project.sources.options import text_of
from ikkan.project.sources.routes import SourceRoutes
from ikkan.project.sources.urls import MOVABLE
from ikkan.readers.files import file_page
from ikkan.readers.unreadable import UnreadablePage
from ikkan.text.decoding import decode
from ikkan.text.endings import SOURCE_ENDINGS
from ikkan.text.lazy import lazy_pattern
from ikkan.workspace.files import Disk, Unlisted, Workspace

Value = TypeVar("Value")

_MAY_BE_UNSHOWN = lazy_pattern(rb"(?i)draft|published|redirect_to|http-equiv")


def source_page(
    sources: Sources, name: str, called: str | None = None, includes: Workspace | None = None, data: bytes | None = None
) -> Page:
    """Any file of the workspace, read as its generator would. It is named as findings name its file, or `called`.

    `data` stands in for its bytes, such as those of an older version.
    """
    file, url, layout = sources.file(name), sources.url(name), sources.layout(name)
    try:
        page = file_page(
            file,
            sources.workspace.reader(name, file) if data is None else partial(bytes, data),
            sources.settings.content_rules,
            url,
            page_name=called,
            generator=layout.generator if name.lower().endswith((*SOURCE_ENDINGS, *layout.endings)) else "github",
            include=partial(_included, includes or sources.workspace, sources.root),
        )
    except UnreadableError as error:
        page = UnreadablePage(UnreadableError(file, error.reason, error.remedy, error.line), called or file, url)
    page.is_marked_generated = sources.is_marked_generated(name)
    return page


def _included(workspace: Workspace, root: str, file: str) -> Source | None:
    name = joined(root, file)
    return Source(file, decode(workspace.reader(name, file)(), file)) if name in workspace else None


def every_page(sources: Sources) -> Site:
    """All the writing in the workspace, each page named as findings name its file. Nothing is read yet."""
    names = {sources.file(name): name for name in sources.pages}
    pages = _OnDemand(names, lambda file: source_page(sources, names[file]))
    return Site(pages, tuple(names), routes=SourceRoutes(sources, sources.file))


def own_site(sources: Sources, wanted: Callable[[str], bool] | None = None) -> Site:
    """The project's own site, with the pages that `wanted` accepts."""
    named = partial(_site_name, sources)
    names = {named(name): name for name in sources.site_pages if is_shown(sources, name)}
    # A page may go to another process, and takes along what it reads its includes from.
    includes = Unlisted(sources.workspace.folder) if isinstance(sources.workspace, Disk) else None
    read = filter(wanted, names) if wanted else names
    pages = {called: source_page(sources, names[called], called, includes) for called in read}
    urls = {called: called for called in map(named, sources.workspace.below(sources.folder))}
    urls |= {url: called for called, name in names.items() if (url := sources.url(name))}
    site_url = sources.own[0].site_url if sources.own else ""
    return Site(pages, tuple(names), urls, site_url, sources.file(sources.folder), routes=SourceRoutes(sources, named))


def _site_name(sources: Sources, name: str) -> str:
    return below(name, sources.folder) if holds(sources.folder, name) else sources.file(name)


def is_shown(sources: Sources, name: str) -> bool:
    """Not a draft, nor a stub that sends its reader elsewhere."""
    with suppress(UnreadableError):  # reported when the page is read
        if _MAY_BE_UNSHOWN.search(data := sources.workspace.read(name)):
            front = sources.front_matter(name) if sources.layout(name).generator in MOVABLE else {}
            is_draft = text_of(front, "draft") == "true" or text_of(front, "published") == "false"
            return not (is_draft or "redirect_to" in front or redirect_of(data))
    return True


class _OnDemand(Mapping[str, Value]):
    def __init__(self, keys: Iterable[str], make: Callable[[str], Value]) -> None:
        self._values: dict[str, Value | None] = dict.fromkeys(keys)
        self._make = make

    def __getitem__(self, key: str) -> Value:
        if (value := self._values[key]) is None:
            value = self._values[key] = self._make(key)
        return value

    def __contains__(self, key: object) -> bool:
        return key in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)
