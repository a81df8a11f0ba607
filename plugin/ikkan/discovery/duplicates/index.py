"""All that the search for duplicates needs of one page, as plain data."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from ikkan.discovery.repeats.blocks import blocks
from ikkan.discovery.repeats.left_out import is_log_title
from ikkan.document.elements import Element
from ikkan.document.flow import HEADINGS, Flow, level
from ikkan.document.page import Page
from ikkan.document.records.model import Tree
from ikkan.document.words import hashes
from ikkan.inclusion.elements import Elements, Numbers, Tokens
from ikkan.pairing.subjects import Subject
from ikkan.text.fold import EDGE, as_typed
from ikkan.text.words import Tokeniser

_LEAST_WORDS = 4
_PARAGRAPHS = ("p", "li", "dd", "div", "blockquote")


class Paragraph(NamedTuple):
    text: str
    start: int
    end: int
    under: tuple[str, ...]
    """The headings and terms that it stands under."""
    is_definition: bool
    """Whether the last of them is a term."""


@dataclass(frozen=True, slots=True)
class PageIndex:
    name: str
    title: str
    trees: list[Tree]
    paragraphs: list[Paragraph]
    words: Elements
    """Those of each paragraph."""
    vocabulary: Tokens
    """The page's distinct words, sorted."""
    counts: Numbers

    @classmethod
    def of_trees(cls, name: str, trees: list[Tree]) -> Self:
        """Without the page's prose."""
        return cls(name, "", trees, [], Elements.of_lists([]), np.empty(0, np.uint64), np.empty(0, np.int64))

    def count(self, word: str) -> int:
        """How often the page has a word, which is in lower case."""
        token = hashes([word])[0]
        index = int(np.searchsorted(self.vocabulary, token))
        return int(self.counts[index]) if index < len(self.counts) and self.vocabulary[index] == token else 0

    def subject(self, headings: tuple[str, ...], position: int = 0) -> Subject:
        """Of what stands under these headings. Given its position, the paragraph before it introduces it."""
        index = bisect_right(self.paragraphs, position, key=lambda paragraph: paragraph.end)
        titles = headings if self.title in ("", *headings[:1]) else (self.title, *headings)
        return Subject(self.name, titles, self.paragraphs[index - 1].text if index else "")


def index_page(page: Page, tokeniser: Tokeniser) -> PageIndex:
    """Without the sections that are meant to be old. Raises UnreadableError."""
    flow, found = page.flow, blocks(page, tokeniser, _LEAST_WORDS)
    under = _Outline(flow)
    kept, paragraphs = [], []
    for number, index in enumerate(found.index.tolist()):
        if (element := flow.elements[index]).tag in _PARAGRAPHS and not _is_link(element):
            start, end = flow.span(element)
            if EDGE not in (text := flow.text[start:end]) and not _is_old(above := under(element, start)):
                kept.append(number)
                paragraphs.append(Paragraph(as_typed(text), start, end, above, len(above) > len(under.titles(start))))
    trees = [tree for tree in page.document.trees if not _is_old(tree.headings)]
    title = "".join(map(flow.typed, flow.headings[:1]))
    words = found.elements.select(np.array(kept, np.int64))
    vocabulary, counts = np.unique(found.elements.tokens, return_counts=True)
    return PageIndex(page.name, title, trees, paragraphs, words, vocabulary, counts)


def _is_link(element: Element) -> bool:
    """As an entry in a table of contents is."""
    return len(element) == 1 and element[0].tag == "a" and not f"{element.text or ''}{element[0].tail or ''}".strip()


def _is_old(headings: tuple[str, ...]) -> bool:
    return any(map(is_log_title, headings[1:]))


class _Outline:
    """The headings and terms above each element."""

    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self._starts = [flow.span(heading)[0] for heading in flow.headings]
        self._titles: list[tuple[str, ...]] = [()]
        self._terms: dict[Element, str] = {}
        above: list[tuple[int, str]] = []
        for heading in flow.root.iter(*HEADINGS):
            above = [*(each for each in above if each[0] < level(heading)), (level(heading), flow.typed(heading))]
            self._titles.append(tuple(title for _, title in above))

    def __call__(self, element: Element, start: int) -> tuple[str, ...]:
        definitions = [element] if element.tag == "dd" else []
        terms = map(self._term, (*definitions, *element.iterancestors("dd")))
        return (*self.titles(start), *terms)

    def titles(self, start: int) -> tuple[str, ...]:
        return self._titles[bisect_right(self._starts, start)]

    def _term(self, definition: Element) -> str:
        if definition not in self._terms:
            term = next(definition.itersiblings("dt", preceding=True), None)
            self._terms[definition] = self._flow.typed(term) if term is not None and term in self._flow else ""
        return self._terms[definition]
