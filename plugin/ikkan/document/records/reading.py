"""Walking a page: what stands under a heading, a term or a list item describes it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING

from ikkan.document.elements import Element
from ikkan.document.flow import HEADINGS
from ikkan.document.labels import read_labels
from ikkan.document.model import Section
from ikkan.document.records.citations import read_citations
from ikkan.document.records.lines import CODE, Lead, lead, opening, plain_fields, short_labels, stated_default
from ikkan.document.records.model import Field, Record, Structure, Tree
from ikkan.document.records.profiles import with_profile
from ikkan.document.records.tables import read_table
from ikkan.document.tables import is_data_table
from ikkan.errors import UnreadableError
from ikkan.text.attributes import DEFAULT, DESCRIPTION, NAME, VALUE, attribute, is_aside, is_usual
from ikkan.text.traced import Span
from ikkan.text.values import is_literal

if TYPE_CHECKING:
    from ikkan.document.document import Document

_STRUCTURES = ("table", "dl", "ul", "ol")
_LONGEST_PLAIN_NAME = 60
_DEEPEST = 30


@dataclass
class _Body:
    """What stands under one name."""

    description: Span | None = None
    default: Field | None = None
    """As the description states it, or a short paragraph of its own."""
    fields: list[Field] = field(default_factory=list)
    held: list[tuple[Structure, list[Record]]] = field(default_factory=list)
    _run: list[Record] | None = None

    def add(self, structure: Structure, fields: list[Field]) -> None:
        """Fields with a name among them are a record in themselves."""
        names = [found for found in fields if attribute(found.label) == NAME and found.value]
        if names and len(fields) > 1:
            others = (found for found in fields if found is not names[0] and found.value)
            self.hold(structure, [Record((names[0], *others))])
        else:
            self.fields += fields

    def hold(self, structure: Structure, records: list[Record]) -> None:
        """A list or table for each record, as generators write them, makes one tree."""
        if len(records) == 1 and self.held and self.held[-1][0] == structure and self.held[-1][1] is self._run:
            self.held[-1][1].extend(records)
        elif records:
            self.held.append((structure, records))
        self._run = self.held[-1][1] if len(records) == 1 else None


def read_trees(document: "Document") -> list[Tree]:
    trees, flow = sorted(_Reader(document).trees(), key=lambda tree: tree.records[0].fields[0].start), document.flow
    title = Field.at(flow, NAME, *flow.span(flow.headings[0])) if flow.headings else None
    try:
        return with_profile(trees, document.page.front_matter, title)
    except UnreadableError:  # the page was shown all the same
        return trees


class _Reader:
    def __init__(self, document: "Document") -> None:
        self._document, self._flow, self._tables = document, document.flow, document.tables
        self._around_headings = {above for heading in self._flow.headings for above in heading.iterancestors()}

    def trees(self) -> list[Tree]:
        trees: list[Tree] = []
        children: dict[Section, list[Record]] = defaultdict(list)
        for section, blocks in groupby(self._blocks(self._flow.root), self._section_of):
            cited, rest = self._citations(section, list(blocks))
            body = self._body(rest, 0)
            body.held += [("citations", cited)] if cited else []
            trees += [Tree(structure, section.typed_path, tuple(records)) for structure, records in body.held]
            if not section.parent or section.element is None:
                trees += [Tree("sections", (), (Record(tuple(body.fields)),))] if len(body.fields) > 1 else []
            elif record := self._section(section.element, body):
                children[section.parent].append(record)
        return trees + [Tree("sections", parent.typed_path, tuple(records)) for parent, records in children.items()]

    def _citations(self, section: Section, blocks: list[Element]) -> tuple[list[Record], list[Element]]:
        """Those of a section, and its other blocks. They stand in lists, or else each in a paragraph."""
        found = {block: self._listed(block, section.headings, 0) for block in blocks if block.tag in ("ul", "ol")}
        if cited := [record for records in found.values() for record in records]:
            return cited, [block for block in blocks if not found.get(block)]
        paragraphs = [block for block in blocks if block.tag == "p"]
        cited = read_citations(self._flow, paragraphs, section.headings) if len(paragraphs) > 1 else []
        return cited, [block for block in blocks if not cited or block.tag != "p"]

    def _listed(self, items: Element, headings: Sequence[Element], depth: int) -> list[Record]:
        """An outer list may only group them, by year or by kind."""
        groups = items.xpath("li/ul | li/ol") if depth < 2 else []
        inner = [record for group in groups for record in self._listed(group, headings, depth + 1)]
        if len(inner) >= len(groups) > 0:
            return inner
        return read_citations(self._flow, list(items.iterchildren("li")), headings)

    def _section_of(self, element: Element) -> Section:
        return self._document.section_at(self._flow.span(element)[0])

    def _section(self, heading: Element, body: _Body) -> Record | None:
        """If it has labelled values, or is named by one word and states a default."""
        if not (body.fields or body.default):
            return None
        name = Field.at(self._flow, NAME, *self._flow.span(heading))
        is_record = name.value and (body.fields or " " not in name.value)
        return self._record(name, replace(body, held=[])) if is_record else None

    def _blocks(self, container: Element) -> Iterator[Element]:
        """Paragraphs and structures. A table or list with headings in it only lays out the page."""
        pending = list(container.iterchildren("*", reversed=True))
        while pending:
            child = pending.pop()
            if child.tag in ("p", *_STRUCTURES) and child not in self._around_headings:
                yield child
            elif child.tag not in ("pre", *HEADINGS) and len(child):
                pending += child.iterchildren("*", reversed=True)

    def _body(self, blocks: Iterable[Element], depth: int) -> _Body:
        body = _Body()
        for block in blocks if depth < _DEEPEST else ():
            if block.tag == "p":
                self._paragraph(block, self._flow.span(block), body)
            elif block.tag == "table":
                self._table(block, body)
            elif block.tag == "dl":
                self._definitions(block, body, depth)
            else:
                self._list(block, body, depth)
        return body

    def _record(self, name: Field, body: _Body) -> Record:
        fields = {NAME: name._replace(label=NAME)}
        for found in body.fields:
            label = attribute(found.label)
            if label == NAME:
                fields[NAME] = found
            elif found.value:
                fields.setdefault(label, found)
        if body.description and (text := Field.at(self._flow, DESCRIPTION, *body.description)).value:
            is_value = is_literal(text.value) or (text.value.isascii() and " " not in text.value)
            fields.setdefault(DESCRIPTION, text._replace(label=VALUE) if is_value else text)
        stated = stated_default(self._flow, fields[DESCRIPTION]) if DESCRIPTION in fields else None
        if default := stated or body.default:
            fields.setdefault(DEFAULT, default)
        return Record(tuple(fields.values()), tuple(record for _, records in body.held for record in records))

    def _paragraph(self, block: Element, span: Span, body: _Body) -> None:
        text = self._flow.text[slice(*span)]
        found: list[Field] = []
        if ":" in text or "：" in text:
            found = self._bold_fields(block, span) or plain_fields(self._flow, *span, self._is_label)
        body.add("sections", found)
        if not (found or body.default) and (body.description is None or len(text) < _LONGEST_PLAIN_NAME):
            body.default = stated_default(self._flow, Field("", text, *span))
        first_label = span[0] + max(0, text.find(found[0].label)) if found else span[1]
        if body.description is None and Field.at(self._flow, "", span[0], first_label).value:
            body.description = span[0], first_label

    def _is_label(self, text: str) -> bool:
        return is_usual(text) or text in self._repeated_labels

    @cached_property
    def _repeated_labels(self) -> set[str]:
        """Those that come once in each of several runs of labelled lines."""
        runs: dict[tuple[Element | None, int], list[str]] = defaultdict(list)
        headings = 0
        for block in self._flow.root.iter("p", "dd", *HEADINGS):
            if block.tag in HEADINGS:
                headings += 1
            elif ":" in (text := block.text or "") or "：" in text:
                terms = block.itersiblings("dt", preceding=True) if block.tag == "dd" else iter(())
                holder = next(terms, block.getparent())
                runs[holder, headings] += short_labels(self._flow, *self._flow.span(block))
        counts = Counter(label for labels in runs.values() if len(set(labels)) == len(labels) > 1 for label in labels)
        return {label for label, count in counts.items() if count > 1}

    def _bold_fields(self, block: Element, span: Span) -> list[Field]:
        if next(block.iter("strong", "b"), None) is None:
            return []
        within = self._flow.within(*span)
        return [
            Field.at(self._flow, label.text, *value.span)
            for label in read_labels(self._flow, self._tables, lambda *tags: (e for e in within if e.tag in tags))
            if len(label.text.split()) <= 4 and not is_aside(label.text)
            for value in label.values[:1]
        ]

    def _table(self, table: Element, body: _Body) -> None:
        if is_data_table(table):
            records, fields = read_table(self._flow, self._tables.grid(table))
            body.add("table", fields)
            body.held += [("table", records)] if records else []

    def _definitions(self, definitions: Element, body: _Body, depth: int) -> None:
        entries = [(term, texts) for term, texts in _entries(definitions) if self._flow.typed(term)]
        labels = [(self._flow.typed(term), next(term.iter(*CODE), None) is not None) for term, _ in entries]
        if self._are_attributes(labels) and not definitions.get("class", "").startswith(("py ", "c ", "cpp ", "std ")):
            pairs = ((label.rstrip(":： "), texts[0]) for (label, _), (_, texts) in zip(labels, entries, strict=True))
            found = [
                Field.at(self._flow, label, *self._flow.span(text)) for label, text in pairs if not is_aside(label)
            ]
            body.add("definitions", found)
            return
        body.hold("definitions", [self._defined(term, texts, depth) for term, texts in entries])

    def _defined(self, term: Element, texts: list[Element], depth: int) -> Record:
        body, *further = (self._within(text, None, depth) for text in texts)
        for more in further:
            body.description = body.description or more.description
            body.fields += more.fields
            body.held += more.held
        return self._record(Field.at(self._flow, NAME, *self._flow.span(term)), body)

    def _within(self, block: Element, rest: Span | None, depth: int) -> _Body:
        """A definition or a list item, whose opening text is `rest` if a name was cut from it."""
        span = opening(self._flow, block)
        body = self._body((inner for inner in self._blocks(block) if self._flow.span(inner)[0] > span[1]), depth + 1)
        later, body.description = body.description, None
        self._paragraph(block, rest or span, body)
        body.description = body.description or later
        return body

    def _list(self, items: Element, body: _Body, depth: int) -> None:
        members = list(items.iterchildren("li"))
        leads = [found for item in members if (found := self._leads.get(item))]
        labels = [(found.name.value, found.is_code) for found in leads]
        if 2 * len(leads) > len(members) and self._are_attributes(labels):
            body.add("list", [Field.at(self._flow, found.name.value, *found.rest) for found in leads])
        elif not _is_menu(items) and (depth or 2 * len(leads) > len(members) or items.find("li/ul") is not None):
            records = [record for item in members if (record := self._item(item, depth))]
            if depth or any(len(record.fields) > 1 or record.children for record in records):
                body.held += [("list", records)] if records else []

    def _item(self, item: Element, depth: int) -> Record | None:
        if found := self._leads.get(item):
            return self._record(found.name, self._within(item, found.rest, depth))
        name = Field.at(self._flow, NAME, *opening(self._flow, item))
        if not name.value or len(name.value) > _LONGEST_PLAIN_NAME:
            return None
        return self._record(name, self._within(item, (name.end, name.end), depth))

    def _are_attributes(self, labels: list[tuple[str, bool]]) -> bool:
        """Whether the terms of a list label values, rather than name things. Each comes with whether it is code."""
        plain = [label for label, is_code in labels if not is_code]
        count = sum(is_usual(label) or label.endswith((":", "：")) or label in self._recurring for label in plain)
        return bool(labels) and 2 * count >= len(labels) and len(set(labels)) == len(labels)

    @cached_property
    def _leads(self) -> dict[Element, Lead]:
        found = ((item, lead(self._flow, *opening(self._flow, item))) for item in self._flow.root.iter("li"))
        return {item: start for item, start in found if start}

    @cached_property
    def _recurring(self) -> set[str]:
        """The words that label a value in several of the page's lists."""
        labels = Counter(found.name.value for found in self._leads.values() if found.rest[0] < found.rest[1])
        labels.update(map(self._flow.typed, self._flow.root.iter("dt")))
        return {label for label, count in labels.items() if count > 1 and label.replace(" ", "").isalpha()}


def _entries(definitions: Element) -> Iterator[tuple[Element, list[Element]]]:
    """Each term with its definitions. Several terms in a row share them."""
    terms: list[Element] = []
    for tag, run in groupby(definitions.xpath("dt | dd | div/dt | div/dd"), lambda child: child.tag):
        members = list(run)
        if tag == "dt":
            terms = members
        else:
            yield from ((term, members) for term in terms)


def _is_menu(items: Element) -> bool:
    return not items.xpath("boolean(.//text()[normalize-space()][not(ancestor::a)])")
