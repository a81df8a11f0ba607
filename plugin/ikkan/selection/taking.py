"""The `take` step: from elements to text."""

from bisect import bisect_right
from collections.abc import Callable, Container, Iterator
from itertools import islice
from typing import NamedTuple

from ikkan.document.addresses import address, anchors, target
from ikkan.document.elements import Element
from ikkan.document.site import Site
from ikkan.selection import code
from ikkan.selection.model import Region
from ikkan.selection.narrowing import is_section
from ikkan.text.fold import CLOSE, EDGE, LINE, OPEN
from ikkan.text.lazy import lazy_pattern
from ikkan.text.traced import Traced

TAKES = ("text", "paragraphs", "passages", "lines", "code", "options", "defaults", "name", "target", "address")

_SHOWN = lazy_pattern(f"[^\\s{OPEN}{CLOSE}]")
_BREAKS = {
    "lines": lazy_pattern(f"[{EDGE}{LINE}]"),
    "paragraphs": lazy_pattern(f"{EDGE}|{LINE}[ \t{OPEN}{CLOSE}]*{LINE}"),
}


class Piece(NamedTuple):
    """Text that was taken, before the steps that rewrite and cut it."""

    region: Region
    text: Traced
    made_up: bool = False
    """Whether it is other than the page's own text: an address, an attribute, a decoded string."""
    is_code: bool | None = None
    """None where that depends on the part of it that becomes an item."""
    name: str = ""
    """A data node's path, or the option that a default is for."""
    member: Callable[[str], str | None] | None = None
    """For a data node, the value under a name in the nearest mapping around it that has one."""


def take(what: str, region: Region, site: Site, titled: Container[str]) -> Iterator[Piece]:
    page = region.page
    if region.value is not None:
        yield Piece(region, Traced(region.value), made_up=True, is_code=False)
    elif what == "text":
        text = region.text()
        emoji = "" if _SHOWN.search(text.text) else region.emoji()
        yield _made_up(region, emoji) if emoji else Piece(region, text)
    elif what in _BREAKS:
        whole = region.text()
        cuts = [0, *(edge for found in _BREAKS[what].finditer(whole.text) for edge in found.span()), len(whole.text)]
        yield from (
            Piece(region, whole.cut(*span)) for span in zip(cuts[::2], cuts[1::2], strict=True) if span[1] - span[0]
        )
    elif what == "passages":
        yield from _passages(region)
    elif what == "code":
        yield from _code(region)
    elif what in ("options", "defaults"):
        yield from _options(region, defaults=what == "defaults")
    elif what == "target":
        for link in links_in(region):
            yield _made_up(_narrowed(region, link), target(site, page, link.get("href") or "", titled))
    elif what == "address":
        placed = _standing_for(region)
        yield _made_up(placed, address(page, placed.start, placed.element))
    elif (value := attribute(region, what[1:])) is not None:
        yield _made_up(_standing_for(region), value)


def _passages(region: Region) -> Iterator[Piece]:
    """Headings and labels, and the comments of code, are left out: each place words its own."""
    blocks = region.page.document.blocks
    for block in islice(blocks, bisect_right(blocks, region.start, key=lambda block: block.span[1]), None):
        if block.span[0] >= region.end:
            break
        if block.kind not in ("heading", "label"):
            passage = Region(region.page, max(block.span[0], region.start), min(block.span[1], region.end))
            language = code.language(region.page, block.element) if block.kind == "code" else None
            yield Piece(passage, passage.text() if language is None else code.uncommented(passage.text(), language))


def links_in(region: Region) -> list[Element]:
    """The links in a region, or else the one around it."""
    inside = [link for link in region.find("a", "area") if link.get("href") is not None]
    around = None if inside else region.page.flow.around(region.start, "a")
    return [around] if around is not None and around.get("href") is not None else inside


def attribute(region: Region, name: str) -> str | None:
    element = _standing_for(region).element
    if element is None:
        return None
    if name == "id" and element in region.page.flow.headings:
        return next(iter(anchors(element)), None)
    return element.get(name if region.page.is_xml else name.lower())


def _standing_for(region: Region) -> Region:
    """A section's heading has its address and its attributes."""
    return _narrowed(region, region.label) if is_section(region) and region.label is not None else region


def _narrowed(region: Region, element: Element) -> Region:
    return Region.of(region.page, element, region.label, region.row)


def _made_up(region: Region, text: str) -> Piece:
    return Piece(region, Traced(text), made_up=True, is_code=True)


def code_blocks(region: Region) -> list[tuple[Region, str]]:
    """The code blocks in a region, or the part of one that it is, each with its language."""
    page = region.page
    if (around := page.flow.around(region.start, "pre")) is not None:
        return [(region, code.language(page, around))]
    return [(_narrowed(region, block), code.language(page, block)) for block in region.find("pre")]


def _options(region: Region, *, defaults: bool) -> Iterator[Piece]:
    from ikkan.document.options import options_in

    for block, _ in code_blocks(region):
        text = code.plain(block.text())
        for option in options_in(text.text):
            spans = filter(None, [option.default] if defaults else option.names)
            name = text.text[slice(*option.names[0])]
            yield from (Piece(block, text.cut(*span), is_code=True, name=name) for span in spans)


def _code(region: Region) -> Iterator[Piece]:
    blocks = code_blocks(region)
    for block, language in blocks:
        yield from (Piece(block, line, is_code=True) for line in code.logical_lines(block.text(), language))
    if not blocks and region.element is not region.page.root and not is_section(region):
        spans = (_narrowed(region, element) for element in region.find("code"))
        yield from (Piece(span, span.text(), is_code=True) for span in spans)
