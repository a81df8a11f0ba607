"""XPath, with a region as its context."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import cache
from typing import Any

from lxml import etree

from ikkan.document.elements import Element
from ikkan.errors import IkkanError
from ikkan.selection.model import Region
from ikkan.text.fold import CLOSE, OPEN, unmarked


@cache
def _compiled(xpath: str) -> etree.XPath:
    return etree.XPath(xpath, regexp=False)


def check_xpath(xpath: str) -> None:
    """Raise ValueError if `xpath` can't be run."""
    try:
        _compiled(xpath)(etree.Element("p"))
    except (etree.XPathError, ValueError) as error:
        raise ValueError(str(error)) from None


def evaluate(xpath: str, region: Region) -> list[Region]:
    try:
        found = list(in_context(region, _compiled(xpath)))
    except etree.XPathError as error:
        raise IkkanError(
            f"the XPath '{xpath}' failed on {region.page.name}: {error}", "correct it; it is XPath 1.0"
        ) from None
    # `//li` starts from the document's root, but a step works within what the last one left.
    if xpath.lstrip("( ").startswith("/"):
        return [inner for inner in found if region.start <= inner.start and inner.end <= region.end]
    return found


def in_context(region: Region, find: Callable[[Element], Any]) -> Iterator[Region]:
    """What `find` gives for the region's element. A section has none, so it gets a stand-in."""
    page = region.page
    context, originals = (region.element, None) if region.element is not None else _stand_in(region)
    result = find(context)
    for node in result if isinstance(result, list) else [result]:
        is_element = isinstance(node, etree._Element)
        owner = node if is_element else node.getparent() if hasattr(node, "getparent") else None
        if owner is not None and originals is not None:
            owner = originals.get(owner)
        if owner is None:
            yield region if is_element else region._replace(value=_as_text(node))
        elif owner in page.flow:
            found = Region.of(page, owner, region.label, region.row)
            yield found if is_element else _text_node(found, node)


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _text_node(owner: Region, node: Any) -> Region:
    if node.is_attribute:
        return owner._replace(value=str(node))
    text = owner.page.flow.text
    start = owner.end + 1 if node.is_tail else owner.start
    ends = [end for mark in (OPEN, CLOSE) if (end := text.find(mark, start)) >= 0]
    return owner._replace(start=start, end=min(ends, default=start), element=None)


def _stand_in(region: Region) -> tuple[Element, dict[Element, Element]]:
    """A `section` element with copies of the region's content, and each copy's original."""
    flow = region.page.flow
    wrapper, position = etree.Element("section"), region.start
    originals: dict[Element, Element] = {}
    last: Element | None = None
    for element in [*flow.within(region.start, region.end), None]:
        start, end = (region.end, region.end) if element is None else flow.span(element)
        if start < position:
            continue  # within the element copied last
        between = unmarked(flow.text[position:start]).replace("\u2029", "").replace("\u2028", "\n")
        if last is None:
            wrapper.text = between
        else:
            last.tail = between
        if element is not None:
            last, position = deepcopy(element), end
            wrapper.append(last)
            originals |= dict(zip(last.iter("*"), element.iter("*"), strict=True))
    return wrapper, originals
