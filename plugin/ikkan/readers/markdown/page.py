"""A Markdown, MDX or MyST file as a page."""

from collections.abc import Callable
from functools import cached_property

from ikkan.document.flow import HEADINGS
from ikkan.document.model import Setting
from ikkan.document.source import Source
from ikkan.readers.generators import Anchors, Generator
from ikkan.readers.html.content import ContentRules
from ikkan.readers.markdown.front_matter import front_matter
from ikkan.readers.sources import SourcePage
from ikkan.readers.tree import Tree


class MarkdownSourcePage(SourcePage):
    def __init__(
        self,
        source: Source,
        rules: ContentRules,
        name: str | None = None,
        url: str | None = None,
        include: Callable[[str], Source | None] | None = None,
        generator: Generator = "github",
    ) -> None:
        super().__init__(source, rules, name, url, include)
        self._generator = generator

    def _read(self) -> Tree:
        from ikkan.readers.markdown.reading import read_markdown

        tree = read_markdown(self.source, self._generator, self._include)
        anchors = Anchors(self._generator)
        headings = list(tree.body.iter(*HEADINGS))
        anchors.taken.update(filter(None, (heading.get("id") for heading in headings)))
        for heading in headings:
            if heading.get("id") is None and heading not in tree.keys:
                heading.set("id", anchors.new("".join(heading.itertext())))
        return tree

    @cached_property
    def front_matter(self) -> list[Setting]:
        return front_matter(self.source)
