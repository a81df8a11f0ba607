"""What a page is called, and the links that it makes."""

import posixpath
import re
from dataclasses import dataclass
from functools import cached_property

from ikkan.document.addresses import anchors, target, title_of
from ikkan.document.elements import Element
from ikkan.document.flow import HEADINGS
from ikkan.document.page import Page
from ikkan.document.site import Site
from ikkan.findings import Location
from ikkan.text.fold import EDGE, LINE, as_typed, fold
from ikkan.text.traced import Span

_INDEXES = ("index", "readme", "_index")
_MARGIN = 80
_BREAK = re.compile(f"[{EDGE}{LINE}]")
_LETTER = re.compile(r"[^\W\d_]")
_CITING = re.compile(r"(?i)(?:\b(?:see|see also|read|refer to)(?: the)?:?|[\"'「『])$")
_CITED = re.compile(r"(?i) ?(?:page|section|chapter|guide)\b|[\"'」』]| ?(?:を参照|をご覧|をご参照|の(?:ページ|章))")
_LISTED = re.compile(r" ?(?:$|[-–—:(|/])")
_ADDRESS = re.compile(r"\w+://|www\.|\S*\.(?:md|html?)(?:#\S*)?$|\.{0,2}/")


@dataclass(frozen=True, slots=True)
class Link:
    page: Page
    span: Span
    label: str
    """Folded."""
    typed: str
    target: str
    """A page's or asset's name, or a URL."""
    fragment: str
    is_code: bool
    is_name: bool
    """Whether the label is set as the name of something, and is not just words of a sentence."""

    @property
    def address(self) -> str:
        return f"{self.target}#{self.fragment}" if self.fragment else self.target

    @property
    def location(self) -> Location:
        return self.page.locate(*self.span)


@dataclass(frozen=True, slots=True)
class Heading:
    text: str
    anchors: tuple[str, ...]
    above: tuple[str, ...]
    span: Span


@dataclass(frozen=True)
class Outline:
    """Holds no element, so that the page's tree can be freed."""

    page: Page
    h1: Heading | None
    declared_title: str
    """From the front matter, or HTML's `title`."""
    headings: tuple[Heading, ...]
    links: tuple[Link, ...]

    @property
    def titles(self) -> list[str]:
        """The one that a reader sees comes first."""
        return list(filter(None, (self.h1.text if self.h1 else "", self.declared_title)))

    @cached_property
    def path(self) -> str:
        """Its name without the ending; for an index page, its folder."""
        path = posixpath.splitext(self.page.name)[0]
        return posixpath.dirname(path) if posixpath.basename(path).lower() in _INDEXES else path

    @property
    def location(self) -> Location:
        return self.page.locate(*self.h1.span) if self.h1 else Location(self.page.file, page=self.page.name)

    def heading_at(self, fragment: str) -> Heading | None:
        return next((heading for heading in self.headings if fragment in heading.anchors), None)


def outline_of(page: Page, site: Site, declared_title: str = "") -> Outline:
    headings = {
        each.element: Heading(each.title, tuple(anchors(each.element)), each.path[:-1], page.flow.span(each.element))
        for each in page.document.sections
        if each.element is not None
    }
    title = title_of(page)
    links = (_link(page, site, link.element) for link in page.document.links)
    h1 = None if title is None else headings[title]
    return Outline(page, h1, declared_title, tuple(headings.values()), tuple(filter(None, links)))


def _link(page: Page, site: Site, element: Element) -> Link | None:
    flow = page.flow
    # A card is a link around a heading and a summary. The heading is its label.
    heading = next(element.iter(*HEADINGS), None)
    start, end = flow.span(element if heading is None else heading)
    label = fold(flow.text[start:end])
    if not _LETTER.search(label) or _ADDRESS.match(label):
        return None
    if site.routes and element.get("class") == "reference":
        return None  # Sphinx will write the target's title here
    name, _, fragment = target(site, page, element.get("href") or "").partition("#")
    is_code = any(flow.folded(code) == label for code in element.iter("code", "tt")) or (
        next(element.iterancestors("code", "tt", "pre"), None) is not None
    )
    before = fold(_BREAK.split(flow.text[max(0, start - _MARGIN) : start])[-1])
    after = fold(_BREAK.split(flow.text[end : end + _MARGIN])[0])
    is_name = is_code or _is_name(before, label, after)
    return Link(page, (start, end), label, as_typed(flow.text[start:end]), name, fragment, is_code, is_name)


def _is_name(before: str, label: str, after: str) -> bool:
    opens = not _LETTER.search(before) or before.endswith((".", "!", "?", ":", "。"))
    if (opens and (_LISTED.match(after) or not _LETTER.search(after))) or _CITING.search(before) or _CITED.match(after):
        return True
    # The capital that opens a sentence says nothing.
    return label.isascii() and any(letter.isupper() for letter in (label[1:] if opens else label.split()[0]))


def text_at(page: Page, fragment: str) -> str:
    """What a link to the page or to this part of it leads to. Its own links are left out: they speak of elsewhere."""
    flow = page.flow
    start, end = _extent(page, fragment)
    parts = []
    for link in flow.within(start, end):
        if link.tag == "a" and not (link.get("href") or "#").startswith("#"):
            parts.append(flow.text[start : flow.span(link)[0]])
            start = flow.span(link)[1]
    return fold(" ".join([*parts, flow.text[start:end]]))


def _extent(page: Page, fragment: str) -> Span:
    for section in page.document.sections:
        if section.element is not None and fragment in anchors(section.element):
            return page.flow.span(section.element)[0], section.span[1]
    return page.document.root.span
