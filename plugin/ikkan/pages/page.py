"""A page, which is read, parsed and mapped to its source only as far as someone asks."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Self, TypeVar

from ikkan.errors import UnreadableError
from ikkan.findings import Location
from ikkan.pages.content import ContentArea, ContentRules
from ikkan.pages.decoding import decode
from ikkan.pages.flow import Flow
from ikkan.pages.parsing import Element, parse_html, parse_xml
from ikkan.pages.source import Source, SourceMap

if TYPE_CHECKING:
    from ikkan.pages.markdown.source_map import MarkdownMap
    from ikkan.pages.markup_map import MarkupMap

_LAST_COUNTED_LINE = 65_535

Content = TypeVar("Content")


class Page(ABC):
    """Anything that a selection can read. Asking for its content may raise UnreadableError.

    `name` is what constraints call it, `file` its source relative to the project, and `url` what its links are
    relative to: from the site's root, or absolute for a page on another site. A file outside the site has none.
    """

    is_xml = False

    def __init__(self, name: str, file: str, url: str | None) -> None:
        self.name = name
        self.file = file
        self.url = url

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r})"

    @property
    @abstractmethod
    def root(self) -> Element:
        """The content area, with the noise dropped."""

    @property
    @abstractmethod
    def source(self) -> Source:
        """What the author wrote."""

    @property
    @abstractmethod
    def _map(self) -> SourceMap: ...

    @cached_property
    def flow(self) -> Flow:
        return Flow(self.root, xml=self.is_xml)

    def locate(self, start: int, end: int, hint: str = "") -> Location:
        """Where a span of `flow.text` was written."""
        return replace(self._map.locate(start, end, hint), page=self.name)

    def location(self, element: Element) -> Location:
        """Where an element's text starts."""
        return self.locate(*self.flow.span(element), element.get("src") or element.get("href") or "")

    def line(self, element: Element) -> tuple[str, int]:
        """An element's file and line, as cheaply as this kind of page allows."""
        location = self.location(element)
        return location.file, location.line

    def xpath(self, element: Element) -> str:
        return str(self.root.getroottree().getpath(element))

    def written_language(self, block: Element) -> str | None:
        """A code block's language, where the source names one that the HTML doesn't."""
        return None

    @property
    def is_open(self) -> bool:
        return "flow" in vars(self)

    def release(self) -> None:
        """Free what was worked out, so that a pass over a large site holds one tree at a time."""
        self.__dict__ = self.__getstate__()

    def detached(self) -> Self:
        """A copy that carries its content, for a process that may not see this machine's files."""
        return self

    def __getstate__(self) -> dict[str, Any]:
        kind = type(self)
        return {
            key: value for key, value in vars(self).items() if not isinstance(getattr(kind, key, None), cached_property)
        }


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
    def _map(self) -> "MarkdownMap":
        from ikkan.pages.markdown.source_map import MarkdownMap

        return MarkdownMap(self.source, self.flow)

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
    def _parse(self, text: str) -> Element: ...

    @cached_property
    def source(self) -> Source:
        return Source(self.file, decode(self.read(), self.file, markup=True, charset=self._charset))

    @cached_property
    def _map(self) -> "MarkupMap":
        from ikkan.pages.markup_map import MarkupMap

        return MarkupMap(self.source, self.flow, self._parse)

    def line(self, element: Element) -> tuple[str, int]:
        line = element.sourceline
        if line is None or line >= _LAST_COUNTED_LINE:
            line = self._map.tag_location(self.flow.span(element)[0]).line
        return self.file, line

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

    def _find_area(self, text: str) -> ContentArea:
        return ContentArea(parse_html(text, self.file), self._rules, themed=True)

    def _parse(self, text: str) -> Element:
        return self._find_area(text).root

    @cached_property
    def area(self) -> ContentArea:
        return self._find_area(self.source.text)

    @property
    def root(self) -> Element:
        return self.area.root

    def xpath(self, element: Element) -> str:
        return self.area.xpath(element)


class XmlPage(_MarkupPage):
    is_xml = True

    def _parse(self, text: str) -> Element:
        return parse_xml(text, self.file)

    @cached_property
    def root(self) -> Element:
        return self._parse(self.source.text)


def _read_now(read: Callable[[], Content]) -> Callable[[], Content]:
    try:
        return partial(_replay, read())
    except UnreadableError as error:
        return partial(_replay, error)


def _replay(outcome: Content | UnreadableError) -> Content:
    if isinstance(outcome, UnreadableError):
        raise outcome
    return outcome
