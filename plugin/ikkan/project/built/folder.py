"""A folder of built HTML."""

from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from functools import partial
from itertools import product
from pathlib import Path
from urllib.parse import quote, unquote, urljoin, urlsplit

from ikkan.document.page import Page
from ikkan.document.site import Site
from ikkan.errors import IkkanError, UnreadableError
from ikkan.project.built.redirects import LARGEST_STUB, redirect_of
from ikkan.project.model import Project
from ikkan.readers.pages import HtmlPage, XmlPage
from ikkan.text.endings import HTML_ENDINGS
from ikkan.text.globs import covered, normal_name
from ikkan.text.lazy import lazy_pattern
from ikkan.workspace.disk import is_hidden, read_bytes, relative, walk

_THEME_FOLDERS = ("_static", "_sources")
# XML that a site generator writes for machines repeats the pages, and is not one.
_FOR_MACHINES = lazy_pattern(rb"<(?:urlset|sitemapindex|rss|feed|rdf:RDF|OpenSearchDescription|browserconfig)[\s>]")
_REPORT = lazy_pattern(r"(?:^|/)(?:__\w*snapshots__|__fixtures__|htmlcov|lcov-report)/")
_TEMPLATE_FOLDER = lazy_pattern(r"(?:^|/)_?(?:layouts|templates|includes|partials|overrides|themes)/")
_TEMPLATE_TAG = lazy_pattern(rb"\{\{|\{%|<%")
_EXAMPLE = lazy_pattern(rb"(?is)<(pre|code|tt|script|style)\b.*?(?:</\1>|\Z)")


def read_folder(folder: Path, project: Project) -> Site:
    """Lists the pages; each is read when it is first needed."""
    base = relative(folder, project.root)
    if not folder.is_dir():
        place = project.settings.places.get("site")
        raise IkkanError(
            f"{f'{place}: ' if place else ''}the folder {base} doesn't exist", "build the site first, or correct `site`"
        )
    exclude = project.settings.exclude
    paths = dict(
        sorted(walk(folder, lambda name: not is_hidden(name) and name.rpartition("/")[2] not in _THEME_FOLDERS))
    )
    pages = {
        name: page
        for name, path in paths.items()
        if not is_hidden(name) and not covered(name, exclude) and (page := _page(name, path, project))
    }
    urls = {name: name for name in paths}
    for name, url in _stubs(pages, paths, project).items():
        del pages[name]
        urls[name] = _destination(name, url, paths)
    if not pages:
        raise IkkanError(
            f"found no MkDocs project, no Markdown and no HTML page in {folder}",
            "name a project's folder, or set `sources` or `site` in ikkan.yml",
        )
    urls = {url: urls.get(name, name) for url, name in urls.items()}  # a stub may lead to another
    return Site(pages, tuple(pages), urls, folder="" if base == "." else base)


def _stubs(pages: Iterable[str], paths: Mapping[str, Path], project: Project) -> dict[str, str]:
    """Each with where it leads. One that a constraint names in full stays a page."""
    sides = (side for constraint in project.settings.constraints for side in (constraint.every, constraint.other))
    named = {glob.pattern for side in sides for glob in side.page}
    return {
        name: url for name in pages if name not in named and (url := redirect_of(_start(paths[name], LARGEST_STUB)))
    }


def _destination(name: str, url: str, names: Container[str]) -> str:
    """A page of the site, wherever that is published, or else the URL itself."""
    with suppress(ValueError):
        parts = urlsplit(urljoin(f"/{name}", url))
        steps = normal_name(unquote(parts.path)).strip("/").split("/")
        tails = ["/".join(steps[start:]) for start in range(len(steps))]
        for tail in filter(None, tails) if parts.netloc else tails:
            for page in (tail, f"{tail}/index.html".lstrip("/"), f"{tail}.html"):
                if page in names and page != name:
                    return page
    return url


def sphinx_source(folder: Path | None, page: Page) -> str:
    """The copy of a page's source that Sphinx puts in the built folder. Empty if there is none that can be read."""
    if folder is None or not isinstance(page, HtmlPage) or "://" in page.name:
        return ""
    stem = page.name.rpartition(".")[0]
    for name, ending in product((stem, stem.removesuffix("/index")), (".rst.txt", ".md.txt", ".txt")):
        with suppress(UnreadableError):
            return read_bytes(folder / "_sources" / f"{name}{ending}", name).decode("utf-8", "replace")
    return ""


def _page(name: str, path: Path, project: Project) -> Page | None:
    ending = path.suffix.lower()
    if ending not in HTML_ENDINGS and (ending != ".xml" or _FOR_MACHINES.search(_start(path, 1000))):
        return None
    if project.settings.site is None and _is_scaffolding(name, path):
        return None
    file, url = relative(path, project.root), quote(name, errors="surrogateescape")
    read = partial(read_bytes, path, file)
    return (
        XmlPage(name, file, url, read)
        if ending == ".xml"
        else HtmlPage(name, file, url, read, project.settings.content_rules)
    )


def _is_scaffolding(name: str, path: Path) -> bool:
    """A template, a test's snapshot or a coverage report. A site may have a chapter on templates, with examples."""
    if _REPORT.search(name):
        return True
    text = _start(path, 2**16) if _TEMPLATE_FOLDER.search(name) else b""
    return _TEMPLATE_TAG.search(_EXAMPLE.sub(b"", text)) is not None


def _start(path: Path, length: int) -> bytes:
    """One byte more than `length`, if it has that many."""
    with suppress(OSError):  # reported by name, if a constraint reads it
        if path.is_file():
            with path.open("rb") as file:
                return file.read(length + 1)
    return b""
