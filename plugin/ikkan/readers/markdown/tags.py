"""HTML within Markdown, and the components that stand for boxes, tabs and links."""

import html
from collections.abc import Callable, Collection, Mapping
from functools import partial

from ikkan.document.elements import Element
from ikkan.document.flow import BLOCKS, HEADINGS
from ikkan.document.source import Piece
from ikkan.readers.markdown.marks import Mark, Value
from ikkan.readers.markdown.writing import MarkdownTree
from ikkan.text.lazy import lazy_pattern

_VOID = frozenset(
    ("area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr")
)
_CELLS = ("td", "th")
_PARTS = ("thead", "tbody", "tfoot")
# The open elements that a start tag ends, where HTML lets their end tags be left out, and how far out it looks.
_ENDS = {
    "a": (("a",), BLOCKS),
    "li": (("li",), ("ul", "ol", "menu")),
    **dict.fromkeys(("dt", "dd"), (("dt", "dd"), ("dl",))),
    **dict.fromkeys(_CELLS, (_CELLS, ("table",))),
    "tr": (("tr",), ("table",)),
    **dict.fromkeys(_PARTS, (_PARTS, ("table",))),
}
_NAME = lazy_pattern(r"[A-Za-z_][A-Za-z0-9_.-]*")
_MAY_BE_NOISE = ("script", "style", "template", "noscript", "nav", "div", "pre")
_FILE_ONLY = ("html", "head", "body")


def is_component(name: str) -> bool:
    return not name or (name[0].isupper() and not name.isupper()) or "." in name


def html_attributes(options: Mapping[str, Value]) -> dict[str, str]:
    """Those that a selector can name."""
    return {
        "class" if name == "className" else name.lower(): html.unescape(given.text)
        for name, given in options.items()
        if _NAME.fullmatch(name)
    }


def open_tag(tree: MarkdownTree, tag: Mark, start: int, end: int, place: Callable[[int, int], Piece]) -> None:
    """`place` takes the offsets of the tag's attributes."""
    name, attributes = tag.name.lower(), html_attributes(tag.options)
    if is_component(tag.name):
        name = "a" if "href" in attributes else "span" if tree.leaf or tree.paragraph else "div"
        attributes["data-component"] = tag.name
    elif not _NAME.fullmatch(name):
        name = "span"
    element = open_element(tree, name, attributes, tag.key, start, end)
    if element is not None and (address := tag.options.get("href") or tag.options.get("src")):
        tree.targets[element] = partial(place, *address.span)


def open_element(
    tree: MarkdownTree, name: str, attributes: dict[str, str], key: str, start: int, end: int
) -> Element | None:
    """`key` is what closes it, and is empty if it closes itself."""
    if name in _FILE_ONLY:
        return None
    if name in BLOCKS:
        tree.break_text()
        _end_implied(tree, ("p", *HEADINGS) if name in HEADINGS else ("p",), BLOCKS)
    elif not tree.leaf and tree.in_line:
        tree.begin_text(start, end)
    if name in _ENDS:
        _end_implied(tree, *_ENDS[name])
        _open_implied(tree, name, start)
    element = tree.open(name, start, end, attributes)
    if "class" in attributes or name in _MAY_BE_NOISE:
        tree.has_authored_markup = True
    if not key or name in _VOID:
        return tree.close()
    tree.keys[element] = key
    tree.unclosed.add(element)
    if tree.in_line and name in BLOCKS:
        tree.bare = element
    return element


def _end_implied(tree: MarkdownTree, ended: tuple[str, ...], within: Collection[str]) -> None:
    for depth in range(len(tree.opened) - 1, tree.floor - 1, -1):
        if tree.opened[depth].tag in ended:
            if depth < tree.leaf:
                tree.end_text()
            tree.close_to(depth)
            return
        if tree.opened[depth].tag in within:
            return


def _open_implied(tree: MarkdownTree, name: str, start: int) -> None:
    if name in ("tr", *_CELLS) and tree.opened[-1].tag == "table":
        tree.open("tbody", start, start)
    if name in _CELLS and tree.opened[-1].tag in _PARTS:
        tree.open("tr", start, start)
