"""The names that a page lists: in lists, columns, headings, terms and sentences."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from ikkan.discovery.repeats.searched import Place, Searched, by_place
from ikkan.discovery.weights import Suggest
from ikkan.document.elements import Element
from ikkan.document.model import Block

FLAG = r"--[^\W_][\w-]*"
NUMBERS_IN_FRONT = r"Step \d+[:.] ", r"第 ?\d+ ?[回章節] ?", r"\d[\d.]* "
AFTER_A_NAME = r" ?\(|: | [-–—] |[<>~!]?="
ARGUMENTS = r" (?:[<\[]|[A-Z]{2,}\b).*"
HTTP_METHOD = r"^[A-Z]+ (?=/)"
SEPARATOR = ",? (?:or|and) |, "

_AROUND_A_NAME = re.compile(
    rf"^(?:{'|'.join(NUMBERS_IN_FRONT)})(?![\d(]|[-–—] )|{HTTP_METHOD}|(?!^)(?:{AFTER_A_NAME}).*"
)
_PREFIX = re.compile(r"[a-z][\w-]*[ .](?=[a-z])")
_RUN = re.compile(r"(\w{2,}):? ((?:[^\s,]+, )+[^\s,]+,? (?:and|or) [^\s,]*[^\s,.;:])")
_PROPER = re.compile(r"(?:[A-Z]|[a-z]+[A-Z]|\d+\.\d)(?:[\w+#.]|-(?!\d))*")
_BETWEEN_SPANS = re.compile(r"""['"]?\s*[,、/|]?\s*(?:and|or|と|または)?\s*['"]?""")


class Entry(NamedTuple):
    text: str
    """Folded."""
    element: Element | None = None


class Listed(NamedTuple):
    """Entries that stand together. Their text is what names them."""

    place: Place
    entries: Sequence[Entry]


Column = tuple[Place, list[Entry]]


def name_in(text: str) -> str:
    """The part of an entry that two places are likely to write alike."""
    if text.startswith("-") and (flag := re.search(FLAG, text)):
        return flag[0]
    name = _AROUND_A_NAME.sub("", text)
    return (re.sub(ARGUMENTS, "", name) if " " in name and name[0].islower() else name).rstrip(".:。").casefold()


def shared_prefix(texts: Collection[str]) -> str:
    """The program's name before each of its commands, or the table's before each of its keys."""
    found = _PREFIX.match(next(iter(texts), ""))
    return found[0] if found and all(text.startswith(found[0]) for text in texts) else ""


def tables(page: Searched) -> Iterator[list[Column]]:
    """Each table's columns, with an entry for each row."""
    for table, section in {row.group: row.section for row in page.of_kind("row")}.items():
        if table is None:
            continue
        grid = page.document.tables.grid(table)
        rows = [row for row in grid.body if not grid.is_banner(row)]
        columns = []
        for index in range(max((len(grid.cells[row]) for row in rows), default=0)):
            header = grid.cell(grid.head[-1], index) if grid.head else None
            name = (header is not None and page.flow.folded(header)) or str(index + 1)
            cells = (grid.cell(row, index) for row in rows)
            entries = [Entry("" if cell is None else page.flow.folded(cell), cell) for cell in cells]
            columns.append((Place("column", page.names[section], name), entries))
        yield from [columns] if columns else []


def lists(page: Searched, page_tables: list[list[Column]]) -> Iterator[Listed]:
    cells = ((place, cell) for table in page_tables for place, column in table for cell in column if cell.text)
    for place, entries in by_place(chain(cells, _headings(page), _items(page), _terms(page))):
        if len(entries) > 1:
            yield _by_lead(page, Listed(place, entries))
    yield from _headers(page_tables)
    for block in page.of_kind("paragraph"):
        yield from _enumerated(page, block)


def _headings(page: Searched) -> Iterator[tuple[Place, Entry]]:
    for block in page.of_kind("heading"):
        if block.section.parent and page.names[block.section]:
            place = Place("headings", page.names[block.section.parent], str(block.element.tag))
            yield place, Entry(block.text, block.element)


def _items(page: Searched) -> Iterator[tuple[Place, Entry]]:
    """A list within an item goes by that item, if that is only a label."""
    places: dict[Element | None, Place | None] = {}
    counts: Counter[tuple[str, str]] = Counter()
    labels: dict[Element | None, str] = {}
    for block in page.of_kind("item"):
        item = block.element if block.element.tag == "li" else block.element.getparent()
        labels[item] = block.text
        if block.group is not None and block.group not in places:
            section, tag = page.names[block.section], str(block.group.tag)
            if (holder := next(block.group.iterancestors("li"), None)) is None:
                counts[section, tag] += 1
                places[block.group] = Place("list", section, tag, counts[section, tag])
            else:
                is_label = 0 < len(label := labels.get(holder, "")) <= Suggest.LONGEST_NAME
                places[block.group] = Place("sublist", section, label) if is_label else None
        if place := places.get(block.group):
            yield place, Entry(block.text, item)


def _terms(page: Searched) -> Iterator[tuple[Place, Entry]]:
    """Where there are no definition lists, a paragraph starts with its term in bold, or folds away under it."""
    for block in page.of_kind("term", "label", "paragraph"):
        term, place = block.element, Place("terms", page.names[block.section])
        if block.kind == "term":  # Sphinx marks the name within a signature
            name = next((child for child in term if "descname" in (child.get("class") or "")), None)
            text = block.text if name is None else page.flow.folded(name)
            yield place._replace(lead="" if name is None else ".descname"), Entry(text, term)
        elif term.tag == "summary":
            yield place._replace(name="summary"), Entry(block.text, term)
        elif term.tag == "p" and not term.text and len(term) and term[0].tag == "strong":
            yield place._replace(name="strong"), Entry(page.flow.folded(term[0]), term[0])


def _headers(page_tables: list[list[Column]]) -> Iterator[Listed]:
    """A matrix has a column for each thing that it compares, after the one that names its rows."""
    for (first, _), *others in page_tables:
        if not first.name.isdecimal() and len({cell.text for _, cells in others for cell in cells}) <= Suggest.MARKS:
            yield Listed(Place("headers", name=first.name), [Entry(place.name) for place, _ in others])


def _enumerated(page: Searched, block: Block) -> Iterator[Listed]:
    """A paragraph whose only code is a run of names; or else a run such as "SQLite, MySQL and Oracle"."""
    paragraph, section = block.element, page.names[block.section]
    spans = [child for child in paragraph if child.tag == "code" or (len(child) and child[0].tag == "code")]
    if len(spans) >= Suggest.LEAST_ITEMS and all(_BETWEEN_SPANS.fullmatch(span.tail or "") for span in spans[:-1]):
        word = max(re.findall(r"\w{3,12}", paragraph.text or ""), key=len, default="")
        yield Listed(Place("spans", section, word), [Entry(page.flow.folded(span)) for span in spans])
    elif ", " in block.text and (run := _RUN.search(block.text)):
        names = re.split(SEPARATOR, run[2])
        if all(map(_PROPER.fullmatch, names)) or {*map(page.flow.folded, spans)}.issuperset(names):
            yield Listed(Place("sentence", section, run[1]), list(map(Entry, names)))


def _by_lead(page: Searched, listed: Listed) -> Listed:
    """Where most entries start with code, bold text or a link, that names them."""
    leads = [(lead, entry.element) for entry in listed.entries if (lead := _leading(entry.element)) is not None]
    [(tag, count)] = Counter(str(lead.tag) for lead, _ in leads).most_common(1) or [("", 0)]
    if listed.place.lead or count < Suggest.MOST * len(listed.entries):
        return listed
    entries: Sequence[Entry] = [Entry(page.flow.folded(lead), element) for lead, element in leads if lead.tag == tag]
    # A link may be an empty anchor, and "`-f`, `--format`" is named by its long form.
    if any(not entry.text or entry.text.startswith("-") for entry in entries):
        entries = listed.entries
    return Listed(listed.place._replace(lead=tag), entries)


def _leading(element: Element | None) -> Element | None:
    while element is not None and len(element) and not (element.text or "").strip():
        element = element[0]
        if element.tag != "p":
            return element if element.tag in ("code", "strong", "a") else None
    return None
