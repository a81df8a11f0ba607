"""A folder of built HTML."""

import re
from contextlib import suppress
from functools import partial
from itertools import product
from pathlib import Path
from urllib.parse import quote

from ikkan.document.page import Page
from ikkan.document.site import Site
from ikkan.errors import IkkanError, UnreadableError
from ikkan.project.model import Project
from ikkan.readers.pages import HtmlPage, XmlPage
from ikkan.text.endings import HTML_ENDINGS
from ikkan.text.globs import covered
from ikkan.workspace.disk import is_hidden, read_bytes, relative, walk

_THEME_FOLDERS = ("_static", "_sources")
# XML that a site generator writes for machines repeats the pages, and is not one.
_FOR_MACHINES = re.compile(rb"<(?:urlset|sitemapindex|rss|feed|rdf:RDF|OpenSearchDescription|browserconfig)[\s>]")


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
    if not pages:
        remedy = "name a folder that holds mkdocs.yml or built HTML, or set `site` in ikkan.yml to the built folder"
        raise IkkanError(f"found no MkDocs project and no HTML page in {folder}", remedy)
    return Site(pages, tuple(pages), {name: name for name in paths}, folder="" if base == "." else base)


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
    if ending not in HTML_ENDINGS and (ending != ".xml" or _is_for_machines(path)):
        return None
    file, url = relative(path, project.root), quote(name, errors="surrogateescape")
    read = partial(read_bytes, path, file)
    return (
        XmlPage(name, file, url, read)
        if ending == ".xml"
        else HtmlPage(name, file, url, read, project.settings.content_rules)
    )


def _is_for_machines(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return _FOR_MACHINES.search(file.read(1000)) is not None
    except OSError:
        return False  # reported by name, if a constraint reads it
