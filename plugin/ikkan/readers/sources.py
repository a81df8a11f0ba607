"""A page that is read from its source, with no build."""

from abc import abstractmethod
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from functools import cached_property
from typing import Self

from ikkan.document.elements import Element
from ikkan.document.page import Page
from ikkan.document.source import Source
from ikkan.errors import UnreadableError
from ikkan.findings import Location
from ikkan.readers.html.content import ContentArea, ContentRules
from ikkan.readers.tree import Tree, TreeMap
from ikkan.text.lazy import lazy_pattern

_MAY_INCLUDE = lazy_pattern(r"include|8<|<<<|\{!|readfile|:file:")


class SourcePage(Page):
    """Each format's reader says how to make the tree.

    `include` gives a file by its path in the project, or None. Without it, includes are left out.
    """

    def __init__(
        self,
        source: Source,
        rules: ContentRules,
        name: str | None = None,
        url: str | None = None,
        include: Callable[[str], Source | None] | None = None,
    ) -> None:
        super().__init__(name or source.file, source.file, url)
        self._include = include
        self._source = source
        self._rules = rules

    @abstractmethod
    def _read(self) -> Tree:
        """The finished tree."""

    @cached_property
    def tree(self) -> Tree:
        return self._read()

    @property
    def source(self) -> Source:
        return self._source

    @cached_property
    def _area(self) -> ContentArea:
        return ContentArea(self.tree.body.getroottree().getroot(), self._rules, themed=False)

    @cached_property
    def root(self) -> Element:
        return self._area.root if self._rules.ignore or self.tree.has_authored_markup else self.tree.body

    @cached_property
    def _map(self) -> TreeMap:
        return TreeMap(self.tree, self.flow)

    @property
    def lacking_includes(self) -> list[tuple[Location, str]]:
        return [(origin(*span).trimmed().location(self.name), why) for (origin, *span), why in self.tree.lacking]

    def detached(self) -> Self:
        page, read, included = copy(self), self._include, dict[str, Source | None]()
        if read and _MAY_INCLUDE.search(self.source.text):
            page._include = lambda file: included.setdefault(file, read(file))
            with suppress(UnreadableError):  # it is raised again for whoever reads the copy
                page._read()
        page._include = read and included.get
        return page

    def xpath(self, element: Element) -> str:
        return self._area.xpath(element)

    def extent(self, element: Element) -> Location:
        if element not in self.tree.extents:
            return self.location(element)
        return self.tree.extent(element).trimmed().location(self.name)

    def target_location(self, link: Element) -> Location:
        return self.tree.targets[link]().location(self.name) if link in self.tree.targets else self.location(link)

    def written_language(self, block: Element) -> str | None:
        classes = (name for code in block.iterchildren("code") for name in code.get("class", "").split())
        return next((name[9:].lower() for name in classes if name.startswith("language-")), None)
