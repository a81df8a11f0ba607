"""Cutting a page's text into blocks."""

from collections.abc import Callable, Iterator
from itertools import filterfalse

from ikkan.document.elements import Element
from ikkan.document.flow import BLOCKS, BOXES, HEADINGS, Flow
from ikkan.document.model import Block, BlockKind, Section
from ikkan.document.tables import is_data_table
from ikkan.text.fold import CLOSE, EDGE, OPEN, fold
from ikkan.text.lazy import lazy_pattern
from ikkan.text.traced import Span

_RUN = lazy_pattern(f"[^\\s{OPEN}{CLOSE}][^{EDGE}]*")
_HOLDERS = BLOCKS | BOXES
_KINDS: dict[str, BlockKind] = {
    **dict.fromkeys(HEADINGS, "heading"),
    **dict.fromkeys((*BOXES, "summary", "caption", "figcaption", "legend"), "label"),
    "pre": "code",
    "tr": "row",
    "dt": "term",
}
_WHOLE = ("tr", "pre", *HEADINGS)
"""These are one block, whatever they hold."""


def read_blocks(flow: Flow, section_at: Callable[[int], Section]) -> list[Block]:
    """In document order."""
    blocks: list[Block] = []
    opened: set[Element] = set()
    for element, span in _runs(flow):
        kind, group = _KINDS.get(str(element.tag), "paragraph"), None
        if kind in ("row", "term"):
            group = next(element.iterancestors("table", "dl"), None)
        elif kind == "paragraph":
            item = element if element.tag == "li" else element.getparent()
            if item is not None and item.tag == "li" and item not in opened:
                kind, group = "item", item.getparent()
                opened.add(item)
            elif element.get("class", "").startswith("admonition-title"):
                kind = "label"
        text = fold(flow.text[span[0] : span[1]])
        blocks.append(Block(kind, text, span, element, section_at(span[0]), len(blocks), group))
    return blocks


def _runs(flow: Flow) -> Iterator[tuple[Element, Span]]:
    """Each stretch of text between the edges of blocks, with the block element that holds it."""
    text, position = flow.text, 0
    layout = _layout_rows(flow.root)
    wholes = (element for element in flow.root.iter(*_WHOLE) if element not in layout)
    for whole in (*wholes, None):
        start, end = (len(text), len(text)) if whole is None else flow.span(whole)
        if start < position:
            continue  # within the one before
        for run in _RUN.finditer(text, position, start):
            element = flow.element_at(run.start())
            while element.tag not in _HOLDERS and element is not flow.root:
                element = next(element.iterancestors())
            # From the edge, so that the span holds an inline element that opens it.
            yield element, (text.rfind(EDGE, 0, run.start()) + 1, run.end())
        if whole is not None and _RUN.search(text, start, end):
            yield whole, (start, end)
        position = end


def _layout_rows(root: Element) -> set[Element]:
    """The rows that lay out the page: they hold a table or a heading, or code beside its line numbers."""
    rows = {row for inner in root.iter("table", *HEADINGS) for row in inner.iterancestors("tr")}
    for table in filterfalse(is_data_table, root.iter("table")):
        rows.update(row for row in table.iter("tr") if next(row.iterancestors("table")) is table)
    return rows
