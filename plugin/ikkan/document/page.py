"""A page, which is read, parsed and mapped to its source only as far as someone asks."""

from abc import ABC, abstractmethod
from dataclasses import replace
from functools import cached_property
from typing import Any, Self

from ikkan.document.document import Document
from ikkan.document.elements import Element
from ikkan.document.flow import Flow
from ikkan.document.generated import generated_lines, says_generated
from ikkan.document.model import Setting
from ikkan.document.source import Source, SourceMap
from ikkan.findings import Location
from ikkan.text.endings import HTML_ENDINGS, SOURCE_ENDINGS


class Page(ABC):
    """Anything that a selection can read. Asking for its content may raise UnreadableError.

    `name` is what constraints call it, `file` its source relative to the project, and `url` what its links are
    relative to: from the site's root, or absolute for a page on another site. A file outside the site has none.
    """

    is_xml = False
    is_marked_generated = False
    """Whether .gitattributes says that a program writes its source."""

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

    @cached_property
    def document(self) -> Document:
        return Document(self)

    @cached_property
    def front_matter(self) -> list[Setting]:
        """Raises UnreadableError if it is malformed."""
        return []

    @property
    def lacking_includes(self) -> list[tuple[Location, str]]:
        """The includes whose text it was read without, and why."""
        return []

    @cached_property
    def generated(self) -> bool:
        """Whether a program writes its source. Built HTML often says so of every page, which tells nothing."""
        is_prose = self.file.lower().endswith(SOURCE_ENDINGS) or self.url is not None
        return self.is_marked_generated or (not self._is_markup and says_generated(self.source.text, is_prose=is_prose))

    @cached_property
    def generated_lines(self) -> list[range]:
        """The regions of its own file that a program writes."""
        return [] if self._is_markup else generated_lines(self.source.own_text)

    @property
    def _is_markup(self) -> bool:
        return self.file.lower().endswith((*HTML_ENDINGS, ".xml"))

    def is_generated_at(self, location: Location) -> bool:
        in_region = location.file == self.file and any(location.line in lines for lines in self.generated_lines)
        return in_region or self.generated

    def locate(self, start: int, end: int, hint: str = "") -> Location:
        """Where a span of `flow.text` was written, or a field of the front matter."""
        if start < 0:
            return replace(self.front_matter[~start].location, page=self.name)
        return replace(self._map.locate(start, end, hint), page=self.name, span=(start, end))

    def location(self, element: Element) -> Location:
        """Where an element's text starts."""
        return self.locate(*self.flow.span(element), element.get("src") or element.get("href") or "")

    def extent(self, element: Element) -> Location:
        """An element with its markup, such as a fence or a row's bars. Just its text, if the page can't tell."""
        return self.location(element)

    def target_location(self, link: Element) -> Location:
        """Where a link's address is written, which may be in a definition. Its label, if the page can't tell."""
        return self.location(link)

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
