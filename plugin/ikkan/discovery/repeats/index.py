"""All that suggestions need to know of a page without opening it again. It is plain data, and small."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from typing import NamedTuple

from ikkan.discovery.copied_prose import Passages
from ikkan.discovery.repeats.data_files import defined
from ikkan.discovery.repeats.examples import examples
from ikkan.discovery.repeats.keyed import Keyed, example_values, keyed_values
from ikkan.discovery.repeats.lists import Listed, lists, name_in, shared_prefix, tables
from ikkan.discovery.repeats.mentions import Mentions, mentions
from ikkan.discovery.repeats.searched import Place, Searched
from ikkan.discovery.repeats.stated import Count, Stated, stated_values
from ikkan.discovery.weights import Suggest
from ikkan.document.elements import Element
from ikkan.document.model import Block
from ikkan.document.page import Page
from ikkan.document.records.model import Tree
from ikkan.document.source import Source
from ikkan.document.words import word_lists
from ikkan.inclusion.elements import Elements
from ikkan.readers.files import TextPage
from ikkan.text.lexicon import PUBLICATIONS
from ikkan.text.words import Tokeniser

_PLAIN_WORD = re.compile(r"[A-Za-z][a-z]*")
_RARE_NUMBER = re.compile(r"(?!19|20)\d{4,5}(?<!00)|\d{4}-\d\d-\d\d|\d+\.\d+")
"""Such as a port, a date or a version."""
_CODES = re.compile(r"(?i)\b(?:exit|return|error|status) (?:code|status)|^ (?:code|status)$|終了(?:コード|ステータス)")
_NO_NAME = re.compile(r"(?i)[\W\d_]*|.|yes|no|true|false|none|n/a")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_WRITTEN = ("list", "sublist", "column", "terms", "headings", "headers", "sentence")
_CROSS_REFERENCES = frozenset(("reference", "xref", "autorefs"))  # Sphinx, DocBook, mkdocstrings


class NameList(NamedTuple):
    place: Place
    rows: int
    """Its entries, repeats included."""
    telling: float
    """From 0 to 1: how unlikely its names are to meet by chance."""


class LinkList(NamedTuple):
    place: Place
    hrefs: tuple[str, ...]
    labels: tuple[str, ...]
    """Case-folded. Empty where a generator resolves the link, and so keeps it right."""


class Text(NamedTuple):
    """What is known of a passage besides its words."""

    block: int
    section: str
    kind: str
    """Its block's."""


@dataclass(frozen=True, slots=True)
class PageIndex:
    title: str
    headings: frozenset[str]
    """Case-folded."""
    lists: list[NameList]
    names: Elements
    """The hashes of each list's names."""
    links: list[LinkList]
    keyed: list[Keyed]
    mentions: Mentions
    stated: list[Stated]
    counts: list[Count]
    texts: list[Text]
    passages: Passages
    tabs: dict[tuple[str, str], list[bool]]
    """For the labels of two tabs, and each example that has both: whether the second has the words of the first."""
    citations: list[tuple[str, Tree]]
    """Each list of them, with the name of its section."""


def index_page(page: Page, tokeniser: Tokeniser) -> PageIndex:
    searched = Searched(page.document)
    page_tables, code = list(tables(searched)), list(examples(searched))
    listed = list(lists(searched, page_tables))
    blocks = [each for each in searched.of_kind("paragraph", "item", "code") if _is_a_passage(each)]
    return PageIndex(
        searched.title,
        frozenset(section.title.casefold() for section in page.document.sections),
        *_name_lists([*listed, *(each.listed for each in code)]),
        list(_link_lists(searched, listed)),
        [*keyed_values(searched, page_tables), *example_values(code)],
        mentions(searched, listed),
        *stated_values(searched),
        [Text(each.index, searched.names[each.section], each.kind) for each in blocks],
        Passages.of([each.text for each in blocks], tokeniser),
        _tabs(searched),
        list(_citations(searched)),
    )


def index_data_file(page: Page, tokeniser: Tokeniser) -> PageIndex:
    """Only the names and values that it defines: the rest of it is no documentation."""
    found = list(defined(page))
    listed, names = _name_lists([each.listed for each in found])
    empty = index_page(TextPage(Source(page.name, ""), ""), tokeniser)
    return replace(empty, lists=listed, names=names, keyed=list(example_values(found)))


def _is_a_passage(block: Block) -> bool:
    return len(block.text) * (1 if block.text.isascii() else 2) >= Suggest.SHORTEST_PASSAGE


def _citations(searched: Searched) -> Iterator[tuple[str, Tree]]:
    """Records are dear to read, so only a page that may have papers is asked."""
    document = searched.document
    is_dated = any(_YEAR.search(block.text) for block in searched.of_kind("item", "heading"))
    if is_dated or any(PUBLICATIONS.search(section.title) for section in document.sections):
        for tree in (tree for tree in document.trees if tree.structure == "citations"):
            section = document.section_at(tree.records[0].span[0])
            while section.parent and PUBLICATIONS.search(" ".join(section.parent.path)):
                section = section.parent  # "Papers", rather than each year below it
            yield searched.names[section], tree


def _name_lists(found: Iterable[Listed]) -> tuple[list[NameList], Elements]:
    about, names = [], []
    for place, texts, distinct in _without_forms(list(_named(found))):
        # A column of few values in many rows holds attributes, and names nothing.
        if len(distinct) >= max(Suggest.LEAST_ITEMS, Suggest.DISTINCT * len(texts)):
            telling = sum(_telling(name, text, place) for name, text in distinct.items()) / len(distinct)
            about.append(NameList(place, len(texts), telling))
            names.append(list(distinct))
    words = word_lists(names)
    return about, Elements.of_page(words.tokens, words.start, words.stop)


_Named = tuple[Place, Sequence[str], dict[str, str]]


def _named(found: Iterable[Listed]) -> Iterator[_Named]:
    """Each list with its entries by name; and again without a prefix that all have, as another place may."""
    for place, entries in found:
        if len(texts := [entry.text for entry in entries]) >= Suggest.LEAST_ITEMS:
            for start in sorted({0, len(shared_prefix(texts))}):
                yield place, texts, {name: text[start:] for text in texts if (name := name_in(text[start:]))}


def _without_forms(found: list[_Named]) -> Iterator[_Named]:
    """Labels that section after section repeats, such as Type, Default and Since, are a form that each fills in.

    So is a column of labels with colons, as at the top of a proposal.
    """
    sections = defaultdict(set)
    for place, _, names in found:
        for name in names if place.section and place.kind in _WRITTEN else ():
            sections[place.kind, name].add(place.section)
    for place, texts, names in found:
        repeated = sum(len(sections.get((place.kind, name), ())) >= Suggest.FORM for name in names)
        if 2 * repeated <= len(names) and not (place.kind == "column" and all(text.endswith(":") for text in texts)):
            yield place, texts, names


def _telling(name: str, text: str, place: Place) -> float:
    if _RARE_NUMBER.fullmatch(name) or (name.isdecimal() and _CODES.search(f"{place.section} {place.name}")):
        return Suggest.TELLING["word"]
    if _NO_NAME.fullmatch(name):
        return Suggest.TELLING["number"]
    if name.count(" ") > 3 and place.kind == "column":
        return Suggest.TELLING["description"]
    is_code = place.lead == "code" or place.kind not in _WRITTEN
    return Suggest.TELLING["word"] if not is_code and _PLAIN_WORD.fullmatch(text[: len(name)]) else 1


def _link_lists(page: Searched, found: Iterable[Listed]) -> Iterator[LinkList]:
    """Those in which most entries have a link within the site."""
    for place, entries in found:
        linked = [links for entry in entries if entry.element is not None and (links := list(entry.element.iter("a")))]
        inward = [link for links in linked for link in links if not re.match(r"$|#|//|\w+:", link.get("href") or "")]
        if len(linked) >= Suggest.MOST * len(entries) and len(inward) >= max(2, len(linked) / 2):
            labels = ("" if _is_resolved(link) else page.flow.folded(link).casefold() for link in inward)
            yield LinkList(place, tuple(link.get("href") or "" for link in inward), tuple(labels))


def _is_resolved(link: Element) -> bool:
    return not _CROSS_REFERENCES.isdisjoint((link.get("class") or "").split())


def _tabs(page: Searched) -> dict[tuple[str, str], list[bool]]:
    groups: dict[Element, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for block in page.of_kind("code"):
        if tab := page.document.tab(block):
            groups[tab.group][tab.label].update(re.findall(r"\w+", block.text.casefold()))
    found = defaultdict(list)
    for words in groups.values():
        for one, other in permutations(words, 2):
            found[one, other].append(len(words[one] & words[other]) >= Suggest.NEARLY_ALL * len(words[one]))
    return dict(found)
