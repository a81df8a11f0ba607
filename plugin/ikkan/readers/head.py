"""What an HTML page tells machines: its title, `meta` and `link` elements, and JSON-LD."""

from dataclasses import replace
from functools import cached_property
from html import escape

from lxml import etree

from ikkan.document.elements import Element
from ikkan.document.page import Page
from ikkan.document.source import Source, VerbatimMap
from ikkan.findings import Location
from ikkan.readers.html.parsing import parse_html
from ikkan.readers.pages import HtmlPage


class HeadPage(Page):
    """A list of fields, and a code block for each script of JSON-LD. It is empty for a page that isn't HTML."""

    def __init__(self, page: Page) -> None:
        super().__init__(page.name, page.file, page.url)
        self._page = page

    @property
    def source(self) -> Source:
        return self._page.source

    def locate(self, start: int, end: int, hint: str = "") -> Location:
        """With no span, which would be taken for one in the page's content."""
        return replace(super().locate(start, end, hint), span=None)

    @cached_property
    def root(self) -> Element:
        root = etree.Element("div")
        fields = etree.SubElement(root, "dl")
        if not isinstance(self._page, HtmlPage):
            return root
        for element in parse_html(self.source.text, self.file).iter("title", "meta", "link", "script"):
            if element.tag == "script":
                if (element.get("type") or "").strip().lower() == "application/ld+json":
                    etree.SubElement(root, "pre", {"data-lang": "json"}).text = element.text
            elif all(field := _field(element)):
                for tag, text in zip(("dt", "dd"), field, strict=True):
                    etree.SubElement(fields, tag).text = text
        return root

    @cached_property
    def _map(self) -> VerbatimMap:
        """A value is looked for after its name, and points to the name if it is written with other escapes."""
        text, anchors, position = self.source.text, [], 0
        for element in self.root.iter("dt", "dd", "pre"):
            wanted = element.text or ""
            if element.tag == "dt":
                position = min(
                    _found(text, [f"<{wanted}", *(f"={quote}{wanted}" for quote in ('"', "'", ""))], position),
                    default=position,
                )
                continue
            start = max(0, text.rfind("<", 0, position + 1)) if element.tag == "dd" else 0
            spellings = [each for form in (wanted, wanted.replace("\n", "\r\n")) for each in (form, escape(form))]
            anchors.append((self.flow.span(element)[0], min(_found(text, spellings, start), default=position)))
            position += 1
        return VerbatimMap(self.source, anchors)


def _found(text: str, spellings: list[str], start: int) -> list[int]:
    return [position for spelling in spellings if (position := text.find(spelling, start)) >= 0]


def _field(element: Element) -> tuple[str | None, str | None]:
    if element.tag == "title":
        return "title", element.text if next(element.iterancestors("svg"), None) is None else None
    if element.tag == "link":
        return element.get("rel"), element.get("href")
    return element.get("name") or element.get("property") or element.get("itemprop"), element.get("content")
