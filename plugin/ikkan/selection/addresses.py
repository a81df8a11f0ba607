"""Where a link leads and where an element stands, both as a page name and a fragment."""

import posixpath
from collections.abc import Container
from copy import copy
from functools import lru_cache
from urllib.parse import unquote, urljoin, urlsplit
from weakref import WeakKeyDictionary

from ikkan.errors import UnreadableError
from ikkan.pages.flow import HEADINGS
from ikkan.pages.page import Page
from ikkan.pages.parsing import Element
from ikkan.pages.site import Site
from ikkan.text.globs import normal_name

_TITLE_ANCHORS: WeakKeyDictionary[Page, list[str]] = WeakKeyDictionary()


def anchors(heading: Element) -> list[str]:
    """The fragments that lead to a heading, its own id first."""
    ids = [heading.get("id"), *(inner.get("id") or inner.get("name") for inner in heading.iterdescendants("a", "span"))]
    # Sphinx and DocBook put the id on a wrapper that the heading opens, or on an empty element before it.
    element = heading
    while (parent := element.getparent()) is not None and parent.tag in ("section", "div", "header"):
        before = list(element.itersiblings("*", preceding=True))
        if (parent.text or "").strip() or any(len(sibling) or sibling.text for sibling in before):
            break
        if parent.tag == "section" or "sect" in (parent.get("class") or ""):
            ids += [parent.get("id"), *(sibling.get("id") for sibling in before)]
            break
        element = parent
    if (previous := heading.getprevious()) is not None and previous.tag == "a" and not previous.text:
        ids.append(previous.get("id") or previous.get("name"))
    return [normal_name(anchor) for anchor in ids if anchor]


def title_of(page: Page) -> Element | None:
    return next(page.root.iter("h1"), None)


def address(page: Page, position: int, element: Element | None = None) -> str:
    """An element's own id, or else that of the heading above. The page and its h1 have no fragment."""
    if element is page.root:
        return page.name
    if element is not None and element.tag not in HEADINGS and (own := element.get("id")):
        return f"{page.name}#{normal_name(own)}"
    for heading in page.flow.headings_above(position):
        if heading is title_of(page):
            break
        if found := anchors(heading):
            return f"{page.name}#{found[0]}"
    return page.name


def target(site: Site, page: Page, href: str, titled: Container[str] = ()) -> str:
    """A link that leaves the site stays as it is. A link to the h1 of a page in `titled` leads to that page."""
    href = href.strip()
    try:
        name, fragment = _resolve(site, page, href)
    except ValueError:  # no URL at all, such as http://[
        return href
    if fragment and name in titled:
        linked = site.pages.get(name) or site.files.get(name)
        if linked and fragment in _title_anchors(linked):
            return name
    return f"{name}#{fragment}" if fragment else name


def _title_anchors(page: Page) -> list[str]:
    if page not in _TITLE_ANCHORS:
        # A copy is read unless the page is open anyway, or one index page would leave a whole site parsed.
        try:
            title = title_of(page if page.is_open else copy(page))
        except UnreadableError:
            title = None  # reported when its own turn comes
        _TITLE_ANCHORS[page] = [] if title is None else anchors(title)
    return _TITLE_ANCHORS[page]


def _resolve(site: Site, page: Page, href: str) -> tuple[str, str]:
    parts = urlsplit(href)
    fragment, path = normal_name(unquote(parts.fragment)), normal_name(unquote(parts.path))
    if not href.partition("#")[0]:
        return page.name, fragment
    if parts.scheme or parts.netloc or urlsplit(page.url or "").scheme:
        url = urljoin(page.url or "", href).partition("#")[0]
        return _published(site, url) or url, fragment
    if not path:
        return page.name, fragment
    if page.url is None:
        file = _joined(page.file, path)
        inside = file.removeprefix(f"{site.folder}/") if site.folder else file
        return (inside if (inside != file or not site.folder) and inside in site.names else file), fragment
    if path.startswith("/"):
        below_root = path.removeprefix(urlsplit(site.site_url).path.rstrip("/") + "/").lstrip("/")
        return _at(site, below_root) or _at(site, path[1:]) or (
            below_root if below_root in site.names else path
        ), fragment
    # MkDocs leaves a link to a missing page as it was written, so that one is relative to the source.
    return _at(site, _joined(unquote(page.url), path)) or _joined(page.name, path), fragment


@lru_cache(maxsize=4096)
def _joined(base: str, path: str) -> str:
    joined = posixpath.normpath(posixpath.join(posixpath.dirname(base), path)).lstrip("/")
    return "" if joined == "." else joined


def _published(site: Site, url: str) -> str | None:
    """The page at an absolute URL, if that is on this site."""
    parts, root = urlsplit(url), urlsplit(site.site_url)
    prefix = root.path.rstrip("/") + "/"
    if not root.netloc or parts.netloc.lower() != root.netloc.lower() or not f"{parts.path}/".startswith(prefix):
        return None
    return _at(site, normal_name(unquote(parts.path))[len(prefix) :])


def _at(site: Site, path: str) -> str | None:
    path = path.rstrip("/")
    folder = f"{path}/" if path else ""
    urls = site.urls
    return (
        urls.get(path) or urls.get(f"{folder}index.html") or urls.get(f"{folder}index.htm") or urls.get(f"{path}.html")
    )
