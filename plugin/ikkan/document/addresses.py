"""Where a link leads and where an element stands, both as a page name and a fragment."""

import posixpath
from collections.abc import Container, Iterator
from copy import copy
from functools import lru_cache
from itertools import takewhile
from urllib.parse import unquote, urljoin, urlsplit
from weakref import WeakKeyDictionary

from ikkan.document.elements import Element
from ikkan.document.flow import HEADINGS
from ikkan.document.page import Page
from ikkan.document.site import Site
from ikkan.errors import UnreadableError
from ikkan.text.globs import normal_name

LABEL_SCHEME = "ref:"
"""What a reader puts before one of Sphinx's labels, to make a link of it."""

_FRAGMENTS: WeakKeyDictionary[Page, dict[str, str]] = WeakKeyDictionary()


def anchors(heading: Element) -> list[str]:
    """The fragments that lead to a heading, its own id first."""
    ids = [heading.get("id"), *map(_anchor, heading.iterdescendants("a", "span"))]
    # Sphinx and DocBook put the id on a wrapper that the heading opens, or on an empty element before it.
    element = heading
    while (parent := element.getparent()) is not None and parent.tag in ("section", "div", "header"):
        if (parent.text or "").strip() or any(len(each) or each.text for each in _before(element)):
            break
        if parent.tag == "section" or "sect" in (parent.get("class") or ""):
            ids += [parent.get("id"), *(sibling.get("id") for sibling in _before(element))]
            break
        element = parent
    # In Markdown, an anchor on the line above gets a paragraph of its own.
    for sibling in takewhile(_is_bare_anchor, _before(heading)):
        ids += map(_anchor, sibling.iter("a", "span"))
    return [normal_name(anchor) for anchor in dict.fromkeys(ids) if anchor]


def _before(element: Element) -> Iterator[Element]:
    return element.itersiblings("*", preceding=True)


def _anchor(element: Element) -> str | None:
    return element.get("id") or element.get("name")


def _is_bare_anchor(element: Element) -> bool:
    return all(
        each.tag in ("a", "span", "p") and not (each.text or "").strip() and not (each.tail or "").strip()
        for each in element.iter()
    )


def title_of(page: Page) -> Element | None:
    return next(page.root.iter("h1"), None)


def address(page: Page, position: int, element: Element | None = None) -> str:
    """An element's own id, or else that of the heading above. The page and its h1 have no fragment."""
    if element is page.root:
        return page.name
    if element is not None and element.tag not in HEADINGS:
        # An API's reference has the id on the term that holds the name.
        holders = (element, *element.iterancestors("a", "dt"))
        if own := next(filter(None, (holder.get("id") for holder in holders)), None):
            return _at_fragment(page, normal_name(own))
    for heading in reversed(page.document.section_at(position).headings):
        if heading is title_of(page):
            break
        if found := anchors(heading):
            return f"{page.name}#{found[0]}"
    return page.name


def target(site: Site, page: Page, href: str, titled: Container[str] = ()) -> str:
    """A link that leaves the site stays as it is. One to a heading of a page in `titled` has that heading's address."""
    href = href.strip()
    try:
        name, fragment = _resolve(site, page, href)
    except ValueError:  # no URL at all, such as http://[
        return href
    if site.routes and name not in titled and (file := posixpath.normpath(f"{site.folder or '.'}/{name}")) in titled:
        name = file  # the other side names this page with `file`
    if fragment and name in titled and (linked := site.pages.get(name) or site.files.get(name)):
        return _at_fragment(linked, fragment)
    return f"{name}#{fragment}" if fragment else name


def _at_fragment(page: Page, fragment: str) -> str:
    """One address for all the fragments that lead to one heading."""
    if page not in _FRAGMENTS:
        # A copy is read unless the page is open anyway, or one index page would leave a whole site parsed.
        try:
            _FRAGMENTS[page] = _usual_fragments(page if page.is_open else copy(page))
        except UnreadableError:
            _FRAGMENTS[page] = {}  # reported when its own turn comes
    fragment = _FRAGMENTS[page].get(fragment, fragment)
    return f"{page.name}#{fragment}" if fragment else page.name


def _usual_fragments(page: Page) -> dict[str, str]:
    """What `address` has in place of a heading's other anchors."""
    title = title_of(page)
    usual: dict[str, str] = {}
    for heading in page.root.iter(*HEADINGS):
        found = anchors(heading)
        usual |= dict.fromkeys(found, "" if heading is title else next(iter(found), ""))
    return usual


def _resolve(site: Site, page: Page, href: str) -> tuple[str, str]:
    parts = urlsplit(href)
    fragment, path = normal_name(unquote(parts.fragment)), normal_name(unquote(parts.path))
    if not href.partition("#")[0]:
        return page.name, fragment
    if href.startswith(LABEL_SCHEME):
        return (site.routes and site.routes.labelled(page, href.removeprefix(LABEL_SCHEME))) or (href, "")
    if parts.scheme or parts.netloc or urlsplit(page.url or "").scheme:
        url = urljoin(page.url or "", href).partition("#")[0]
        return _published(site, url) or url, fragment
    if not path:
        return page.name, fragment
    if site.routes:
        name = site.routes.follow(page, path)
        # MyST lets a label stand in a path's place.
        return (name not in site.names and site.routes.labelled(page, path)) or (name, fragment)
    if page.url is None:
        file = _joined(page.file, path)
        inside = file.removeprefix(f"{site.folder}/") if site.folder else file
        return (inside if (inside != file or not site.folder) and inside in site.names else file), fragment
    if path.startswith("/"):
        below_root = path.removeprefix(urlsplit(site.site_url).path.rstrip("/") + "/").lstrip("/")
        found = _at(site, below_root) or _at(site, path[1:])
        return found or (below_root if below_root in site.names else path), fragment
    # MkDocs leaves a link to a missing page as it was written, so that one is relative to the source.
    return _at(site, _joined(unquote(page.url), path)) or _joined(page.name, path), fragment


@lru_cache(maxsize=4096)
def _joined(base: str, path: str) -> str:
    joined = posixpath.normpath(posixpath.join(posixpath.dirname(base), path)).lstrip("/")
    return "" if joined == "." else joined


def _published(site: Site, url: str) -> str | None:
    """The page at an absolute URL, if that is on this site."""
    parts, root = urlsplit(url), urlsplit(site.site_url)
    if site.routes:
        return site.routes.published(parts.netloc, normal_name(unquote(parts.path))) if parts.netloc else None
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
