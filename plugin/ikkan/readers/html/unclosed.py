"""Closing what a browser closes by itself. libxml2 nests an unclosed `dd` in the one before, and so on."""

from lxml import etree

_CELLS = ("td", "th")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_NEWER_BLOCKS = ("article", "aside", "details", "figure", "footer", "header", "main", "nav", "section")
_CLOSES = {
    "li": ("li",),
    "tr": ("tr",),
    **dict.fromkeys(("dt", "dd"), ("dt", "dd")),
    **dict.fromkeys(_CELLS, _CELLS),
    **dict.fromkeys(_HEADINGS, _HEADINGS),
    **dict.fromkeys(_NEWER_BLOCKS, ("p",)),
}
"""The open elements that each start tag ends."""
_SHELTERS = frozenset(("ul", "ol", "menu", "dl", "table", "thead", "tbody", "tfoot", "blockquote", "body"))
"""A start tag within one of these ends nothing outside it."""


def close_unclosed(root: etree._Element) -> None:
    """The order of the text, and of the start tags, stays as it is."""
    for element in list(root.iter(*_CLOSES)):
        closes = _CLOSES[str(element.tag)]
        ancestor = element.getparent()
        while ancestor is not None and (tag := ancestor.tag) not in _SHELTERS:
            if tag in closes:
                _end_before(element, ancestor)
                break
            if tag in _CLOSES and not (tag in _CELLS and element.tag == "tr"):
                break
            ancestor = ancestor.getparent()


def _end_before(element: etree._Element, unclosed: etree._Element) -> None:
    """Move `element`, and all that follows it within `unclosed`, out to just after that."""
    for parent in list(element.iterancestors()):
        moved = [element, *element.itersiblings()]
        moved[-1].tail, parent.tail = (moved[-1].tail or "") + (parent.tail or ""), None
        for each in reversed(moved):
            parent.addnext(each)
        if parent is unclosed:
            return
