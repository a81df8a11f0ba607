"""The `path` and `take` steps: from elements to text."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from ikkan.errors import UnreadableError
from ikkan.findings import Location
from ikkan.pages.files import TextPage
from ikkan.pages.parsing import Element
from ikkan.pages.site import Site
from ikkan.selection import code, data
from ikkan.selection.addresses import address, anchors, target
from ikkan.selection.data.nodes import Child, DataError, Node, follow
from ikkan.selection.model import Region
from ikkan.selection.narrowing import is_section
from ikkan.text.fold import CLOSE, EDGE, LINE, OPEN
from ikkan.text.traced import Traced

TAKES = ("text", "paragraphs", "lines", "code", "name", "target", "address")

_BREAKS = {
    "lines": re.compile(f"[{EDGE}{LINE}]"),
    "paragraphs": re.compile(f"{EDGE}|{LINE}[ \t{OPEN}{CLOSE}]*{LINE}"),
}


@dataclass(frozen=True, slots=True)
class Piece:
    """Text that was taken, before the steps that rewrite and cut it."""

    region: Region
    text: Traced
    made_up: bool = False
    """Whether it is other than the page's own text: an address, an attribute, a decoded string."""
    is_code: bool | None = None
    """None where that depends on the part of it that becomes an item."""
    name: str = ""
    """A data node's path."""


class BadBlock(NamedTuple):
    """A code block that says it is YAML, JSON or TOML, and doesn't parse."""

    location: Location
    reason: str


def take(what: str, region: Region, site: Site, titled: Container[str]) -> Iterator[Piece]:
    page = region.page
    if region.value is not None:
        yield Piece(region, Traced(region.value), made_up=True, is_code=False)
    elif what == "text":
        yield Piece(region, region.text())
    elif what in _BREAKS:
        whole = region.text()
        cuts = [0, *(edge for found in _BREAKS[what].finditer(whole.text) for edge in found.span()), len(whole.text)]
        yield from (
            Piece(region, whole.cut(*span)) for span in zip(cuts[::2], cuts[1::2], strict=True) if span[1] - span[0]
        )
    elif what == "code":
        yield from _code(region)
    elif what == "target":
        for link in links_in(region):
            yield _made_up(_narrowed(region, link), target(site, page, link.get("href") or "", titled))
    elif what == "address":
        placed = _narrowed(region, region.label) if is_section(region) and region.label is not None else region
        yield _made_up(placed, address(page, placed.start, placed.element))
    elif (value := attribute(region, what[1:])) is not None:
        yield _made_up(region, value)


def links_in(region: Region) -> list[Element]:
    """The links in a region, or else the one around it."""
    inside = [link for link in region.find("a", "area") if link.get("href") is not None]
    around = None if inside else region.page.flow.around(region.start, "a")
    return [around] if around is not None and around.get("href") is not None else inside


def attribute(region: Region, name: str) -> str | None:
    element = region.label if is_section(region) else region.element
    if element is None:
        return None
    if name == "id" and element in region.page.flow.headings:
        return next(iter(anchors(element)), None)
    return element.get(name if region.page.is_xml else name.lower())


def _narrowed(region: Region, element: Element) -> Region:
    return Region.of(region.page, element, region.label, region.row)


def _made_up(region: Region, text: str) -> Piece:
    return Piece(region, Traced(text), made_up=True, is_code=True)


def _blocks(region: Region) -> list[tuple[Region, str]]:
    """The code blocks in a region, or the part of one that it is, each with its language."""
    page = region.page
    if (around := page.flow.around(region.start, "pre")) is not None:
        return [(region, code.language(page, around))]
    return [(_narrowed(region, block), code.language(page, block)) for block in region.find("pre")]


def _code(region: Region) -> Iterator[Piece]:
    blocks = _blocks(region)
    for block, language in blocks:
        yield from (Piece(block, line, is_code=True) for line in code.logical_lines(block.text(), language))
    if not blocks and region.element is not region.page.root and not is_section(region):
        spans = (_narrowed(region, element) for element in region.find("code"))
        yield from (Piece(span, span.text(), is_code=True) for span in spans)


def take_data(what: str, path: tuple[str, ...], region: Region, bad_blocks: list[BadBlock]) -> Iterator[Piece]:
    blocks = _blocks(region)
    for block, language in blocks:
        text = code.plain(block.text())
        for root in _documents(block, text, language, bad_blocks):
            for name, child in follow(root, path):
                yield from _data_pieces(what, block, text, ".".join(name), child, spread=path[-1] not in ("*", "**"))


def _documents(block: Region, text: Traced, language: str, bad_blocks: list[BadBlock]) -> list[Node]:
    page = block.page
    is_file = isinstance(page, TextPage)
    if language in data.FORMATS:
        try:
            return data.parse(text.text, data.FORMATS[language])
        except DataError as error:
            offset = min(error.offset, max(0, len(text.text.rstrip()) - 1))
            location = page.locate(*text.span(offset, offset + 1))
            reason = f"it is not valid {data.FORMATS[language].upper()}: {error.reason}"
            if is_file:
                raise UnreadableError(page.file, reason, "correct the file", location.line) from None
            bad_blocks.append(BadBlock(location, reason))
    elif not language or is_file:
        for data_format in ("json", "toml", "yaml"):
            try:
                return [root for root in data.parse(text.text, data_format) if root.children]
            except DataError:
                continue
    return []


def _data_pieces(what: str, block: Region, text: Traced, name: str, child: Child, *, spread: bool) -> Iterator[Piece]:
    def at(span: tuple[int, int]) -> Region:
        start, end = text.span(*span)
        return replace(block, start=start, end=end, element=None)

    if what == "name":
        yield Piece(at(child.name_span), Traced(name), made_up=True, is_code=True, name=name)
        return
    # A list that the path names stands for its members; one that a wildcard met is a single value.
    for node in [member.node for member in child.node.children] if child.node.is_list and spread else [child.node]:
        written = text.cut(*node.span)
        value = written.text if node.scalar is None else node.scalar
        if (start := written.text.find(value)) >= 0:
            pieces = [Piece(at(node.span), written.cut(start, start + len(value)), is_code=False, name=name)]
        else:
            pieces = [Piece(at(node.span), Traced(value), made_up=True, is_code=False, name=name)]
        yield from pieces if what == "text" else _data_lines(what, pieces[0])


def _data_lines(what: str, piece: Piece) -> Iterator[Piece]:
    """A string of several lines, such as a script in a workflow file."""
    if what == "code":
        yield from (replace(piece, text=line, is_code=True) for line in code.logical_lines(piece.text, ""))
        return
    pattern = r"[^\n]+" if what == "lines" else r"(?:[^\n]|\n(?![ \t]*\n))+"
    yield from (replace(piece, text=piece.text.cut(*found.span())) for found in re.finditer(pattern, piece.text.text))
