"""Finding a page's content area, and dropping the noise in it."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain, takewhile
from typing import NamedTuple

from ikkan.document.css import Finder, select
from ikkan.document.elements import Element
from ikkan.document.flow import HEADINGS

_MAIN = "[role=main]"
_CONTAINERS = (
    "article.md-content__inner",  # Material, Zensical
    "div[itemprop=articleBody]",  # Read the Docs
    "div.theme-doc-markdown",  # Docusaurus
    "div.td-content",  # Hugo's Docsy
    "div#yui-main",  # Django
    "div#page-content",  # Apache
    _MAIN,  # MkDocs, Sphinx
)
_PLAIN_CONTAINERS = ("main", "#main-content", "#content", "#main", "#contents")
_NOISE = (
    *("a.headerlink", "a.hash-link", "a.header-anchor", "a.heading-anchor", "a.permalink", "a.anchor-link"),
    *("a.footnote-ref", "a.footnote-backref", "a.footnote-reference", "sup.footnote-ref", "span.fn-bracket"),
    *("td.linenos", "span.linenos", "td.lntd:first-child", "span.ln", "span.lnt", "td.rouge-gutter"),
    *("a.md-content__button", ".md-source-file", ".md-feedback", ".md-tags", ".md-clipboard", "button.copybtn"),
    *("span.viewcode-link", "div.toc", "nav.contents", "nav#TableOfContents", "div#quickview"),
)
_UNSELECTABLE = 'pre span[style*="user-select:none"]'
_UNSHOWN = ("script", "style", "template", "noscript")
_CHROME = (
    *("[role=navigation]", "[role=banner]", "[role=contentinfo]", "[role=search]"),
    *("#header", "#footer", "#sidebar", "#nav", "#navigation", "#menu", "#breadcrumbs"),
    *(
        ".navbar",
        ".navheader",
        ".navfooter",
        ".sidebar",
        ".sphinxsidebar",
        ".breadcrumb",
        ".breadcrumbs",
        ".footer",
        ".skip-link",
    ),
)


class ContentRules(NamedTuple):
    """The `content` and `ignore` settings."""

    content: str | None = None
    ignore: tuple[str, ...] = ()


class ContentArea:
    """Cuts a parsed document down to what its author wrote. `themed` is false for a page rendered with no theme."""

    def __init__(self, document: Element, rules: ContentRules, *, themed: bool) -> None:
        self._finder = Finder(document)
        self._paths: dict[Element, str] = {}
        self._dropped_before: Counter[Element] = Counter()
        self.as_configured = False
        """Whether the `content` setting found it."""
        body = next(document.iterchildren("body"))
        self.root = self._find(body, rules.content) if themed else body
        self._drop_noise(rules.ignore)

    def xpath(self, element: Element) -> str:
        """The element's path in the document as it was parsed, noise and all."""
        unnamed = list(takewhile(lambda step: step not in self._paths, chain([element], element.iterancestors())))
        for step in reversed(unnamed):
            self._name_with_siblings(step)
        return self._paths[element]

    def _name_with_siblings(self, element: Element) -> None:
        """All of one tag at once, or a long table would take quadratic time."""
        tag, parent = str(element.tag), element.getparent()
        above = "" if parent is None else self._paths[parent]
        for number, sibling in enumerate([element] if parent is None else parent.iterchildren(tag), 1):
            place = "" if tag in ("html", "body") else f"[{number + self._dropped_before[sibling]}]"
            self._paths[sibling] = f"{above}/{tag}{place}"

    def _find(self, body: Element, configured: str | None) -> Element:
        if configured and (found := select(configured, body.getroottree().getroot())):
            self.as_configured = True
            return self._keep_only(found)
        for css in _CONTAINERS:
            if (first := next(self._finder.select(css, body), None)) is not None:
                if first.tag == "main":
                    break
                return self._keep_only(self._shown(css, body) if css == _MAIN else [first])
        candidates = (element for css in _PLAIN_CONTAINERS for element in self._finder.select(css, body))
        area = next(filter(_can_hold_the_content, candidates), body)
        areas = _outermost(self._shown("main", body)) if area.tag == "main" else [area]
        for each in areas:
            self._drop_chrome(each)
        return self._keep_only(areas)

    def _shown(self, css: str, body: Element) -> list[Element]:
        """A page should have one `main`, and a browser shows all that aren't hidden."""
        mains = list(self._finder.select(css, body))
        return [main for main in mains if main.get("hidden") is None] or mains[:1]

    def _keep_only(self, areas: list[Element]) -> Element:
        """Several matches make one area: their common ancestor, with nothing else left in it."""
        chosen = set(areas := _outermost(areas))
        if len(areas) == 1:
            return areas[0]
        around = {ancestor for area in areas for ancestor in area.iterancestors()}
        for ancestor in around:
            self._drop(child for child in ancestor if child not in around and child not in chosen)
            ancestor.text = None
            for child in ancestor:
                child.tail = None
        return next(ancestor for ancestor in areas[0].iterancestors() if ancestor in set(areas[-1].iterancestors()))

    def _drop_chrome(self, area: Element) -> None:
        """With no theme to go by, drop what is plainly the site's frame, unless the page's only title is in it."""
        frame = list(area.iter("nav"))
        if area.tag == "body":
            frame += area.xpath(
                ".//*[self::header or self::footer or self::aside][not(ancestor::article or ancestor::section)]"
            )
        frame += [element for css in _CHROME for element in self._finder.select(css, area)]
        titles = list(area.iter("h1"))
        title = set(titles[0].iterancestors()) if len(titles) == 1 else set()
        self._drop(
            element for element in frame if element is not area and element not in title and not _is_topic(element)
        )

    def _drop_noise(self, ignore: tuple[str, ...]) -> None:
        for css in ignore:
            for element in select(css, self.root.getroottree().getroot()):
                if self.root in element.iterancestors():
                    self._drop([element])
        self._drop(self.root.iter(*_UNSHOWN))
        for css in _NOISE:
            self._drop(self._finder.select(css, self.root))
        if numbers := list(self._finder.select(_UNSELECTABLE, self.root)):
            blocks = {block for number in numbers for block in number.iterancestors("pre")}
            self._drop(numbers)
            self._drop(block for block in blocks if not "".join(block.itertext()).strip())

    def _drop(self, elements: Iterable[Element]) -> None:
        for element in list(elements):
            if (parent := element.getparent()) is None:
                continue
            if element.tag not in ("a", "span"):
                self._dropped_before.update(element.itersiblings(str(element.tag)))
            if element.tail:
                if (previous := element.getprevious()) is None:
                    parent.text = (parent.text or "") + element.tail
                else:
                    previous.tail = (previous.tail or "") + element.tail
            parent.remove(element)


def _is_topic(element: Element) -> bool:
    """A heading or a section whose id comes from its title, such as Navigation or Contents, and not from the layout."""
    if element.tag in HEADINGS:
        return True
    heading = next(element.iterchildren(*HEADINGS), None) if element.tag == "section" else None
    return heading is not None and "".join(heading.itertext()).strip("¶# \n").lower() == element.get("id")


def _outermost(areas: list[Element]) -> list[Element]:
    chosen = set(areas)
    return [area for area in areas if chosen.isdisjoint(area.iterancestors())]


def _can_hold_the_content(element: Element) -> bool:
    """Not a skip link's target, nor a table of contents."""
    if element.tag == "main":
        return True
    links = element.xpath("self::*[@id='contents']//a/@href")
    is_contents = bool(links) and all(link.startswith("#") for link in links) and element.find(".//p") is None
    is_empty = not any(text.strip() for text in element.itertext())
    return element.tag not in ("a", "span") and not (is_contents or is_empty or _is_topic(element))
