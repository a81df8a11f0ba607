"""Pages that are made of HTML or XML: as a file has it, or as MkDocs rendered it."""

from abc import abstractmethod
from bisect import bisect_right
from collections.abc import Callable, Iterator
from copy import copy
from functools import cached_property, partial
from typing import TYPE_CHECKING, Self, TypeVar

from ikkan.document.elements import Element
from ikkan.document.model import Setting
from ikkan.document.page import Page
from ikkan.document.source import Source
from ikkan.errors import UnreadableError
from ikkan.readers.html.content import ContentArea, ContentRules
from ikkan.readers.html.parsing import StartTag, html_start_tags, parse_html, parse_xml, xml_start_tags
from ikkan.readers.markdown.front_matter import front_matter
from ikkan.text.decoding import decode

if TYPE_CHECKING:
    from ikkan.readers.html.markup_map import MarkupMap
    from ikkan.readers.rendered.source_map import MarkdownMap

Content = TypeVar("Content")


class MarkdownPage(Page):
    """Rendered Markdown, with no theme around it."""

    def __init__(
        self, name: str, file: str, url: str | None, html: str, read_source: Callable[[], Source], rules: ContentRules
    ) -> None:
        super().__init__(name, file, url)
        self.html = html
        self._read_source = read_source
        self._rules = rules

    @cached_property
    def _area(self) -> ContentArea:
        return ContentArea(parse_html(f"<body>{self.html}", self.file), self._rules, themed=False)

    @property
    def root(self) -> Element:
        return self._area.root

    @cached_property
    def source(self) -> Source:
        return self._read_source()

    @cached_property
    def front_matter(self) -> list[Setting]:
        return front_matter(self.source)

    @cached_property
    def _map(self) -> "MarkdownMap":
        from ikkan.readers.rendered.source_map import MarkdownMap

        return MarkdownMap(self.source, self.document)

    def xpath(self, element: Element) -> str:
        return self._area.xpath(element)

    def detached(self) -> Self:
        page = copy(self)
        page._read_source = _read_now(self._read_source)
        return page

    def written_language(self, block: Element) -> str | None:
        return self._map.language(*self.flow.span(block))


class _MarkupPage(Page):
    def __init__(
        self, name: str, file: str, url: str | None, read: Callable[[], bytes], charset: str | None = None
    ) -> None:
        super().__init__(name, file, url)
        self.read = read
        self._charset = charset

    @abstractmethod
    def _start_tags(self) -> Iterator[StartTag]: ...

    @property
    @abstractmethod
    def _elements(self) -> list[Element]:
        """All of them as they were parsed, noise too."""

    @cached_property
    def source(self) -> Source:
        return Source(self.file, decode(self.read(), self.file, markup=True, charset=self._charset))

    @cached_property
    def _offsets(self) -> dict[Element, int]:
        from ikkan.readers.html.markup_map import tag_offsets

        return tag_offsets(self._elements, self._start_tags())

    @cached_property
    def _map(self) -> "MarkupMap":
        from ikkan.readers.html.markup_map import MarkupMap

        return MarkupMap(self.source, self.flow, self._offsets)

    def line(self, element: Element) -> tuple[str, int]:
        """One that the parser supplied, such as a `tr`, stands at the first tag within it."""
        offset = next((self._offsets[each] for each in element.iter() if each in self._offsets), None)
        return super().line(element) if offset is None else (self.file, bisect_right(self.source.line_starts, offset))

    def detached(self) -> Self:
        page = copy(self)
        page.read = _read_now(self.read)
        return page


class HtmlPage(_MarkupPage):
    """A whole HTML document. `charset` is what a server said of it."""

    def __init__(
        self,
        name: str,
        file: str,
        url: str | None,
        read: Callable[[], bytes],
        rules: ContentRules,
        charset: str | None = None,
    ) -> None:
        super().__init__(name, file, url, read, charset)
        self._rules = rules

    def _start_tags(self) -> Iterator[StartTag]:
        return html_start_tags(self.source.text)

    @cached_property
    def _elements(self) -> list[Element]:
        return list(parse_html(self.source.text, self.file).iter("*"))

    @cached_property
    def area(self) -> ContentArea:
        return ContentArea(self._elements[0], self._rules, themed=True)

    @property
    def root(self) -> Element:
        return self.area.root

    def xpath(self, element: Element) -> str:
        return self.area.xpath(element)


class XmlPage(_MarkupPage):
    is_xml = True

    def _start_tags(self) -> Iterator[StartTag]:
        return xml_start_tags(self.source.text)

    @property
    def _elements(self) -> list[Element]:
        return self.flow.elements

    @cached_property
    def root(self) -> Element:
        return parse_xml(self.source.text, self.file)


def _read_now(read: Callable[[], Content]) -> Callable[[], Content]:
    try:
        return partial(_replay, read())
    except UnreadableError as error:
        return partial(_replay, error)


def _replay(outcome: Content | UnreadableError) -> Content:
    if isinstance(outcome, UnreadableError):
        raise outcome
    return outcome
