"""Boxes and tabs, which every dialect writes in its own way, marked up as Material for MkDocs does."""

from collections.abc import Callable

from lxml import etree

from ikkan.document.elements import Element
from ikkan.readers.markdown.marks import BOXES, TAB_SETS, TABS, Mark, Value
from ikkan.readers.markdown.writing import MarkdownTree

_LABELS = ("label", "title", "name", "header", "tabName", "0", "value")


def is_container(component: str) -> bool:
    name = component.lower()
    return name in BOXES or name in TABS or name in TAB_SETS


def open_container(
    tree: MarkdownTree, mark: Mark, start: int, end: int, write: Callable[[str, Value], None]
) -> Element:
    """`write` puts a title into a new element with the tag that it is given."""
    name, options = mark.name.lower(), mark.options
    title = mark.argument or options.get("title")
    tree.break_text()
    if name in TABS:
        element = tree.open("div", start, end, {"class": "tabbed-block"})
        tree.tabs.append(element)
        if "new" in options:
            tree.first_tabs.add(element)
        named = (options[option] for option in (*_LABELS, *options) if option in options)
        write("label", mark.argument or next(named, Value("", (mark.start, mark.start))))
    else:
        if name in BOXES or mark.kind == "indented" or (mark.key == ":::" and name not in TAB_SETS and title):
            kind = options.get("type") or options.get("class")
            name = f"admonition {kind.text if kind else name}"
        element = tree.open("div", start, end, {"class": "tabbed-set" if name in TAB_SETS else name})
        if title and title.text.strip() and name not in TAB_SETS:
            write("p", title)
        if name == "list-table":
            rows = options.get("header-rows")
            tree.list_tables.append((element, int(rows.text) if rows and rows.text.isdecimal() else 0))
    if anchor := options.get("name") if name not in TABS else None:
        element.set("id", "".join(filter(str.isprintable, anchor.text)))
    tree.keys[element] = mark.key
    tree.containers.add(element)
    return element


def gather_tabs(tree: MarkdownTree) -> None:
    """Tabs that follow each other make one set, which shows all its labels first."""
    contents: set[Element] = set()
    for tab in tree.tabs:
        previous = tab.getprevious()
        follows = previous is not None and len(previous) > 0 and previous[-1] in contents
        if previous is None or not follows or (previous.tail or "").strip() or tab in tree.first_tabs:
            previous = etree.Element("div", {"class": "tabbed-set"})
            tab.addprevious(previous)
            etree.SubElement(previous, "div", {"class": "tabbed-labels"})
            contents.add(etree.SubElement(previous, "div", {"class": "tabbed-content"}))
            tree.extents[previous] = tree.extents[tab]
        origin, start, _ = tree.extents[previous]
        if origin is tree.extents[tab][0]:
            tree.extents[previous] = origin, start, tree.extents[tab][2]
        previous.tail, tab.tail = (previous.tail or "") + (tab.tail or "") or None, None
        label = tab[0]
        tab.text, label.tail = label.tail, None
        previous[0].append(label)
        previous[1].append(tab)
    for group in [content.getparent() for content in contents]:
        # The element that named the set stays, for its place in the source.
        if group is not None and (named := group.getparent()) is not None and named.get("class") == "tabbed-set":
            named.set("class", "tabs")


def make_list_tables(tree: MarkdownTree) -> None:
    """MyST's list-table: a list of rows, each a list of cells."""
    for holder, headers in tree.list_tables:
        if (rows := holder.find("ul")) is None:
            continue
        table = etree.Element("table")
        rows.addprevious(table)
        table.append(rows)
        rows.tag = "tbody"
        head = etree.Element("thead")
        if headers:
            table.insert(0, head)
        for number, row in enumerate(list(rows)):
            row.tag = "tr"
            for cells in row.findall("ul"):
                for cell in list(cells):
                    cell.tag = "th" if number < headers else "td"
                    cells.addprevious(cell)
                if not cells.tail:
                    row.remove(cells)
            if number < headers:
                head.append(row)


def gather_footnotes(tree: MarkdownTree) -> None:
    """At the end, where they are shown."""
    if tree.footnotes:
        notes = etree.SubElement(etree.SubElement(tree.body, "section", {"class": "footnotes"}), "ol")
        notes.extend(note for note in tree.footnotes if not note.tail)
