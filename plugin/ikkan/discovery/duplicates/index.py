"""All that the search for duplicates needs of one page, as plain data."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from ikkan.discovery.copied_prose import Passages
from ikkan.discovery.duplicates.data_records import defines_options, option_trees
from ikkan.discovery.duplicates.subjects import Subject
from ikkan.discovery.repeats.left_out import is_log_title
from ikkan.discovery.weights import Paragraphs
from ikkan.document.document import Document
from ikkan.document.model import Block
from ikkan.document.page import Page
from ikkan.document.records.model import Tree
from ikkan.document.words import hashes
from ikkan.inclusion.elements import Elements, Numbers, Tokens
from ikkan.text.words import Tokeniser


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
    passages: Passages
    """One for each paragraph."""
    vocabulary: Tokens
    """The page's distinct words, sorted."""
    counts: Numbers

    @classmethod
    def of_trees(cls, name: str, trees: list[Tree]) -> Self:
        """Without the page's prose."""
        nothing = Elements.of_lists([])
        return cls(name, "", trees, [], Passages(nothing, []), nothing.tokens, nothing.sizes)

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
    if defines_options(page.name):
        return PageIndex.of_trees(page.name, option_trees(page))
    document = page.document
    every = Passages.of([block.text for block in document.blocks], tokeniser)
    titles = {section: path for section in document.sections if not _is_old(path := section.typed_path)}
    long = (document.blocks[index] for index in np.flatnonzero(every.words.sizes >= Paragraphs.LEAST_WORDS).tolist())
    trees = [tree for tree in document.trees if not _is_old(tree.headings)]
    cited = {
        document.block_at(field.start)
        for tree in trees
        if tree.structure == "citations"
        for record in tree.records
        for field in record.fields
    }
    blocks = [block for block in long if block.section in titles and block not in cited and _is_prose(block)]
    paragraphs = [_paragraph(document, block, titles[block.section]) for block in blocks]
    first = next(iter(document.sections[1:2]), document.root)
    title = "".join(first.typed_path) if first.level == 1 else document.title or "".join(first.typed_path)
    passages = every.select([block.index for block in blocks])
    return PageIndex(page.name, title, trees, paragraphs, passages, *np.unique(every.words.tokens, return_counts=True))


def _is_prose(block: Block) -> bool:
    """Not if it is only a link, as an entry in a table of contents is."""
    element = block.element
    is_link = len(element) and element[0].tag == "a" and not f"{element.text or ''}{element[0].tail or ''}".strip()
    return block.kind in ("paragraph", "item") and not (is_link and (len(element) == 1 or element[1].tag == "ul"))


def _is_old(headings: tuple[str, ...]) -> bool:
    return any(map(is_log_title, headings[1:]))


def _paragraph(document: Document, block: Block, titles: tuple[str, ...]) -> Paragraph:
    holders = (each for each in (block.element, *block.element.iterancestors("dd")) if each.tag == "dd")
    terms = (next(holder.itersiblings("dt", preceding=True), None) for holder in holders)
    names = [document.flow.typed(term) for term in terms if term is not None and term in document.flow]
    return Paragraph(document.typed(block), *block.span, (*titles, *names), bool(names))
