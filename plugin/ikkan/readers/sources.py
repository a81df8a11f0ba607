"""A page that is read from its source, with no build."""

from abc import abstractmethod
from functools import cached_property

from ikkan.document.elements import Element
from ikkan.document.page import Page
from ikkan.document.source import Source
from ikkan.findings import Location
from ikkan.readers.html.content import ContentArea, ContentRules
from ikkan.readers.tree import Tree, TreeMap


class SourcePage(Page):
    """Each format's reader says how to make the tree."""

    def __init__(self, source: Source, rules: ContentRules, name: str | None = None, url: str | None = None) -> None:
        super().__init__(name or source.file, source.file, url)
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
