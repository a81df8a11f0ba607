"""Files outside the site as pages, so that every step works on them as it does on the site."""

from collections.abc import Callable
from functools import cache, cached_property, partial
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from lxml import etree

from ikkan.document.elements import Element
from ikkan.document.page import Page
from ikkan.document.source import Source, VerbatimMap
from ikkan.readers.html.content import ContentRules
from ikkan.readers.pages import HtmlPage, MarkdownPage, XmlPage
from ikkan.readers.tree import NOT_IN_XML
from ikkan.text.decoding import decode
from ikkan.text.endings import HTML_ENDINGS, MARKDOWN_ENDINGS

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_XML_ENDINGS = (".xml", ".xsd", ".svg", ".rss", ".atom", ".csproj", ".plist")


def file_page(name: str, read: Callable[[], bytes], rules: ContentRules, url: str | None = None) -> Page:
    """The kind of page that the file's ending calls for."""
    ending = PurePosixPath(name).suffix.lower()
    if ending in HTML_ENDINGS:
        return HtmlPage(name, name, url, read, rules)
    if ending in _XML_ENDINGS:
        return XmlPage(name, name, url, read)
    source = Source(name, decode(read(), name))
    if ending in MARKDOWN_ENDINGS:
        return github_page(source, rules, url=url)
    if ending in (".csv", ".tsv"):
        return CsvPage(source, url)
    return TextPage(source, ending[1:], url)


def github_page(source: Source, rules: ContentRules, name: str | None = None, url: str | None = None) -> MarkdownPage:
    """Markdown as GitHub shows it."""
    html = _github().render(source.text)
    return MarkdownPage(name or source.file, source.file, url, html, partial(Source, source.file, source.text), rules)


@cache
def _github() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.anchors import anchors_plugin
    from mdit_py_plugins.gfm import gfm_plugin

    return (
        MarkdownIt("commonmark", {"maxNesting": 100})
        .use(gfm_plugin, front_matter=True)
        .use(anchors_plugin, max_level=6)
    )


class _VerbatimPage(Page):
    def __init__(self, source: Source, url: str | None) -> None:
        super().__init__(source.file, source.file, url)
        self._source = source

    @property
    def source(self) -> Source:
        return self._source


class TextPage(_VerbatimPage):
    """Plain text, code or data: one code block, in the language that the file's ending names."""

    def __init__(self, source: Source, language: str, url: str | None = None) -> None:
        super().__init__(source, url)
        self.language = language

    @cached_property
    def root(self) -> Element:
        block = etree.Element("pre")
        block.text = NOT_IN_XML.sub(" ", self.source.text)
        return block

    @cached_property
    def _map(self) -> VerbatimMap:
        return VerbatimMap(self.source, [(self.flow.span(self.root)[0], 0)])

    def written_language(self, block: Element) -> str | None:
        return self.language


class CsvPage(_VerbatimPage):
    """One table."""

    @cached_property
    def _cells(self) -> tuple[Element, dict[Element, int]]:
        from ikkan.readers.delimited import read_rows

        table, offsets = etree.Element("table"), {}
        title, rows = read_rows(self.source)
        for cell in title:
            caption = etree.SubElement(table, "caption")
            caption.text, offsets[caption] = NOT_IN_XML.sub(" ", cell.text), cell.offset
        head, body = etree.SubElement(table, "thead"), etree.SubElement(table, "tbody")
        for number, cells in enumerate(rows):
            row = etree.SubElement(body if number else head, "tr")
            for cell in cells:
                element = etree.SubElement(row, "td" if number else "th")
                element.text, offsets[element] = NOT_IN_XML.sub(" ", cell.text), cell.offset
        return table, offsets

    @property
    def root(self) -> Element:
        return self._cells[0]

    @cached_property
    def _map(self) -> VerbatimMap:
        return VerbatimMap(self.source, [(self.flow.span(cell)[0], offset) for cell, offset in self._cells[1].items()])
