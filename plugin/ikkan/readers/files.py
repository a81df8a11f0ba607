"""Files outside the site as pages, so that every step works on them as it does on the site."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import PurePosixPath

from lxml import etree

from ikkan.document.elements import Element
from ikkan.document.page import Page
from ikkan.document.source import Source, VerbatimMap
from ikkan.errors import UnreadableError
from ikkan.readers.generators import Generator
from ikkan.readers.html.content import ContentRules
from ikkan.readers.markdown.page import MarkdownSourcePage
from ikkan.readers.pages import HtmlPage, XmlPage
from ikkan.readers.rst.page import RstPage
from ikkan.readers.sources import SourcePage
from ikkan.readers.tree import NOT_IN_XML
from ikkan.text.decoding import decode
from ikkan.text.endings import HTML_ENDINGS, MARKDOWN_ENDINGS, MDX_ENDINGS, RST_ENDINGS

_XML_ENDINGS = (".xml", ".xsd", ".svg", ".rss", ".atom", ".csproj", ".plist")


def file_page(
    name: str,
    read: Callable[[], bytes],
    rules: ContentRules,
    url: str | None = None,
    *,
    page_name: str | None = None,
    generator: Generator = "github",
    include: Callable[[str], Source | None] | None = None,
) -> Page:
    """The kind of page that the file's ending calls for.

    `page_name` is its name in the site. `include` gives a file by its path in the project, or None if there is none.
    """
    ending = PurePosixPath(name).suffix.lower()
    if ending in HTML_ENDINGS:
        return HtmlPage(page_name or name, name, url, read, rules)
    if ending in _XML_ENDINGS:
        return XmlPage(page_name or name, name, url, read)
    source = Source(name, decode(read(), name))
    if ending in (*MARKDOWN_ENDINGS, *MDX_ENDINGS):
        return MarkdownSourcePage(source, rules, page_name, url, include, generator)
    if ending in RST_ENDINGS or (ending, generator) == (".txt", "sphinx"):
        return RstPage(source, rules, page_name, url, include)
    page = CsvPage(source, url) if ending in (".csv", ".tsv") else TextPage(source, ending[1:], url)
    page.name = page_name or name
    return page


def as_text(page: Page) -> Page:
    """An MDX or reStructuredText file as it is written, markup and all. Any other page stays as it is."""
    ending = PurePosixPath(page.file).suffix.lower()
    if not isinstance(page, SourcePage) or ending not in (*MDX_ENDINGS, *RST_ENDINGS):
        return page
    text = TextPage(page.source, ending[1:], page.url)
    text.name = page.name
    return text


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

    _columns: Sequence[str] = ()

    def headed_by(self, columns: Sequence[str]) -> "CsvPage":
        """With the row that has one of these columns as its header, if it took another for that."""
        with suppress(UnreadableError):
            if not columns or self.document.tables.grid(self.root).columns(columns):
                return self
        page = CsvPage(self.source, self.url)
        page.name, page._columns = self.name, columns
        return page

    @cached_property
    def _cells(self) -> tuple[Element, dict[Element, int]]:
        from ikkan.readers.delimited import read_rows

        table, offsets = etree.Element("table"), {}
        title, rows = read_rows(self.source, self._columns)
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
