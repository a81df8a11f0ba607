"""A page's sets of short items: lists, columns, a table's headers, headings and terms."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ikkan.discovery.repeats.outline import Outline, Place, Section, leading, text_of
from ikkan.document.elements import Element
from ikkan.document.flow import HEADINGS
from ikkan.document.page import Page
from ikkan.document.tables import Grid, is_data_table
from ikkan.text.fold import fold

LEAST_ITEMS = 3
FLAG = re.compile(r"--[^\W_][\w-]*")

_AFTER_THE_NAME = re.compile(r" ?\(|: | [-–—] |=")
STEPS_IN_FRONT = r"Step \d+[:.] ", r"第 ?\d+ ?[回章節] ?"
_NUMBER_IN_FRONT = re.compile(rf"(?:\d+(?:\.\d+)*\.? |{'|'.join(STEPS_IN_FRONT)})(?![\d(]|[-–—] )")
AFTER_A_COMMAND = r" (?:[<\[]|[A-Z]{2,}\b).*"
"""Its arguments."""
BEFORE_A_PATH = r"^[A-Z]+ (?=/)"
"""An HTTP method."""

_AROUND_A_NAME = re.compile(f"{AFTER_A_COMMAND}|{BEFORE_A_PATH}")
_PREFIX = re.compile(r"[a-z][\w-]*[ .](?=[a-z])")
_MOST_DIVISIONS = 10
_LONGEST_NAME = 30
_MOST_MARKS = 5
"""Different values in a matrix, such as yes, no and partly."""
_LEADS = ("code", "strong", "a")


class Column(NamedTuple):
    place: Place
    cells: list[Element | None]
    texts: list[str]
    """One for each row."""


class Group(NamedTuple):
    """Items that stand together. `texts` has what names each."""

    place: Place
    elements: Sequence[Element]
    texts: list[str]


def name_in(text: str) -> str:
    """The part of an item that two places are likely to write alike."""
    if text.startswith("-") and (flag := FLAG.search(text)):
        return flag[0]
    if number := _NUMBER_IN_FRONT.match(text):
        text = text[number.end() :]
    end = _AFTER_THE_NAME.search(text, 1)
    return (text[: end.start()] if end else text).rstrip(".:。").casefold()


def shared_prefix(texts: Collection[str]) -> str:
    """The program's name before each of its commands, or the table's before each of its keys."""
    found = _PREFIX.match(next(iter(texts), ""))
    return found[0] if found and all(text.startswith(found[0]) for text in texts) else ""


def bare(group: Group) -> Iterator[Group]:
    """The group again, if another place may well write its commands, keys or endpoints more briefly."""
    texts = group.texts
    if len(texts) >= LEAST_ITEMS and (texts[0][:1].islower() or " /" in texts[0][:9]):
        start = len(shared_prefix(texts))
        if (names := [_AROUND_A_NAME.sub("", text[start:]) for text in texts]) != texts:
            yield group._replace(texts=names)


def tables(page: Page, outline: Outline) -> list[list[Column]]:
    """Each data table's columns. A column names its section only if another table has its header too."""
    found = [
        columns
        for section in outline.current
        for table in section.parts["table"]
        if is_data_table(table) and (columns := _columns(page.document.tables.grid(table), section))
    ]
    headers = Counter(column.place.name for columns in found for column in columns)
    return [
        [
            column._replace(place=column.place._replace(section=""))
            if headers[column.place.name] == 1 and not column.place.name.isdecimal()
            else column
            for column in columns
        ]
        for columns in found
    ]


def _columns(grid: Grid, section: Section) -> list[Column]:
    rows = [row for row in grid.body if not grid.is_banner(row)]
    columns = []
    for index in range(max((len(grid.cells[row]) for row in rows), default=0)):
        header = grid.cell(grid.head[-1], index) if grid.head else None
        name = (header is not None and text_of(header)) or str(index + 1)
        cells = [grid.cell(row, index) for row in rows]
        texts = ["" if cell is None else text_of(cell) for cell in cells]
        columns.append(Column(Place("column", section.name, name), cells, texts))
    return columns


def groups(outline: Outline, page_tables: list[list[Column]]) -> Iterator[Group]:
    yield from _column_groups(page_tables)
    yield from _headers(page_tables)
    yield from _headings(outline)
    terms: list[Group] = []
    for section in outline.current:
        yield from _lists(section)
        terms += _terms(section)
    yield from with_whole_page(terms)


def with_whole_page(found: list[Group]) -> Iterator[Group]:
    """The groups of each section, merged, and those of the same name from all sections as one more."""
    by_place: dict[Place, list[Group]] = defaultdict(list)
    for group in found:
        by_place[group.place].append(group)
    for place, parts in list(by_place.items()):
        if place.section and not place.name.isdecimal():
            by_place[place._replace(section="")] += parts
    seen = set()
    for place, parts in by_place.items():
        if (identity := tuple(map(id, parts))) not in seen:
            seen.add(identity)
            elements = [element for part in parts for element in part.elements]
            yield Group(place, elements, [text for part in parts for text in part.texts])


def _column_groups(page_tables: list[list[Column]]) -> Iterator[Group]:
    found = []
    for column in (column for columns in page_tables for column in columns):
        filled = [(cell, text) for cell, text in zip(column.cells, column.texts, strict=True) if text]
        found.append(Group(column.place, [cell for cell, _ in filled if cell is not None], [t for _, t in filled]))
    return map(_by_lead, with_whole_page(found))


def _headers(page_tables: list[list[Column]]) -> Iterator[Group]:
    """A matrix has a column for each thing that it compares, after the one that names its rows."""
    for first, *others in page_tables:
        if len(others) < LEAST_ITEMS or first.place.name.isdecimal():
            continue
        if len({text for column in others for text in column.texts}) <= _MOST_MARKS:
            yield Group(Place("headers", name=first.place.name), [], [column.place.name for column in others])


def _headings(outline: Outline) -> Iterator[Group]:
    found = [
        Group(Place("headings", section.parent.name, str(section.heading.tag)), [section.heading], [section.title])
        for section in outline.current
        if section.heading is not None and section.parent and section.name
    ]
    return (_by_lead(group) for group in with_whole_page(found) if len(group.texts) >= LEAST_ITEMS)


def _lists(section: Section) -> Iterator[Group]:
    for tag in ("ul", "ol"):
        outer = [each for each in section.parts[tag] if not _is_in_a_list(each)]
        for nth, each in enumerate(outer, 1):
            # A list of whole sections only lays them out.
            if len(items := each.findall("li")) > 1 and next(items[0].iter(*HEADINGS), None) is None:
                yield _by_lead(Group(Place("list", section.name, tag, nth), items, list(map(text_of, items))))


def roster(outline: Outline) -> Iterator[Group]:
    """A page that is one list of names, divided under a few headings."""
    lists = [section.parts["ul"] for section in outline.current if section.parts["ul"]]
    if 1 < len(lists) <= _MOST_DIVISIONS and len(lists) >= len(outline.current) - 3:
        items = [item for parts in lists for each in parts for item in each.iterchildren("li")]
        group = _by_lead(Group(Place("list", name="ul"), items, list(map(text_of, items))))
        if all(len(name_in(text)) <= _LONGEST_NAME for text in group.texts):
            yield group


def sublists(outline: Outline) -> Iterator[Group]:
    """Those below an item that is only their label. One of links is a menu."""
    for section in outline.current:
        for each in section.parts["ul"]:
            parent = each.getparent()
            if len(each) >= LEAST_ITEMS and parent is not None and parent.tag == "li":
                label, items = fold(parent.text or "") or text_of(parent[0]), each.findall("li")
                if 0 < len(label) <= _LONGEST_NAME and each.find("li/a") is None:
                    yield _by_lead(Group(Place("sublist", section.name, label), items, list(map(text_of, items))))


def informal_terms(outline: Outline) -> Iterator[Group]:
    """Where there are no definition lists, a paragraph starts with its term in bold, or folds away under it."""
    found = []
    for section in outline.current:
        bold = (each[0] for each in section.parts["p"] if not each.text and len(each) and each[0].tag == "strong")
        for term in (*section.parts["summary"], *(each for each in bold if not _is_in_a_list(each))):
            found.append(Group(Place("terms", section.name, str(term.tag)), [term], [text_of(term)]))
    return with_whole_page(found)


def _is_in_a_list(element: Element) -> bool:
    return next(element.iterancestors("li"), None) is not None


def _terms(section: Section) -> Iterator[Group]:
    """Sphinx marks the name within a signature."""
    for term in section.parts["dt"]:
        name = next((child for child in term if "descname" in (child.get("class") or "")), None)
        place = Place("terms", section.name, lead="" if name is None else ".descname")
        yield Group(place, [term], [text_of(term if name is None else name)])


def _by_lead(group: Group) -> Group:
    """Where most items start with code, bold text or a link, that names them."""
    leads = [lead for lead in map(leading, group.elements) if lead is not None and lead.tag in _LEADS]
    if not leads:
        return group
    tag, count = Counter(str(lead.tag) for lead in leads).most_common(1)[0]
    if count < 0.7 * len(group.elements):
        return group
    texts = [text_of(lead) for lead in leads if lead.tag == tag]
    # A link may be an empty anchor, and "`-f`, `--format`" is named by its long form.
    if not all(texts) or any(text.startswith("-") for text in texts):
        texts = group.texts
    return Group(group.place._replace(lead=tag), group.elements, texts)
