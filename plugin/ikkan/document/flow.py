"""A content area as one string, in which every element is a span."""

import re
from bisect import bisect_left, bisect_right
from functools import cache, cached_property
from operator import itemgetter

from lxml import etree

from ikkan.document.elements import Element
from ikkan.text.fold import CLOSE, EDGE, LINE, OPEN, as_typed, fold
from ikkan.text.traced import Span, Traced

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCKS = frozenset((
    *HEADINGS, "address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "dialog",
    "div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header", "hgroup", "hr", "legend", "li",
    "main", "menu", "nav", "ol", "p", "pre", "section", "summary", "table", "tbody", "td", "tfoot", "th", "thead",
    "tr", "ul",
))  # fmt: skip
# Inline, but drawn as separate boxes: tab labels stand side by side with no space between them.
BOXES = frozenset(("button", "label", "option"))
_OPEN, _CLOSE = re.compile(OPEN), re.compile(CLOSE)


class Flow:
    """`text` has OPEN and CLOSE around each element, EDGE around each block and LINE at each line break.

    The marks make spans nest strictly, empty elements' too. `fold` and `as_typed` remove them.
    """

    def __init__(self, root: Element, *, xml: bool = False) -> None:
        self.root = root
        self.text = str(_stylesheet(xml)(root))

    @cached_property
    def elements(self) -> list[Element]:
        """In document order."""
        return list(self.root.iter(etree.Element))

    @cached_property
    def starts(self) -> list[int]:
        """Where each of `elements` starts: just after its OPEN."""
        return list(map(re.Match.end, _OPEN.finditer(self.text)))

    @cached_property
    def _start_of(self) -> dict[Element, int]:
        return dict(zip(self.elements, self.starts, strict=True))

    @cached_property
    def _end_of(self) -> dict[Element, int]:
        closing = map(itemgetter(1), etree.iterwalk(self.root, events=("end",), tag=etree.Element))
        return dict(zip(closing, map(re.Match.start, _CLOSE.finditer(self.text)), strict=True))

    def __contains__(self, element: Element) -> bool:
        return element in self._start_of

    def span(self, element: Element) -> Span:
        """Between the element's own marks."""
        if element is self.root:
            return self.text.index(OPEN) + 1, self.text.rindex(CLOSE)
        return self._start_of[element], self._end_of[element]

    def traced(self, start: int, end: int) -> Traced:
        return Traced(self.text[start:end], start)

    def folded(self, element: Element) -> str:
        return fold(self.text[slice(*self.span(element))])

    def typed(self, element: Element) -> str:
        return as_typed(self.text[slice(*self.span(element))])

    def within(self, start: int, end: int) -> list[Element]:
        """The elements that lie wholly in a span. An element lies in its own."""
        started = self.elements[bisect_left(self.starts, start) : bisect_right(self.starts, end)]
        return [element for element in started if self._end_of[element] <= end]

    def element_at(self, position: int) -> Element:
        """The innermost element around a position."""
        element = self.elements[max(0, bisect_right(self.starts, position) - 1)]
        while element is not self.root and self._end_of[element] < position:
            element = next(element.iterancestors())
        return element

    def around(self, position: int, *tags: str) -> Element | None:
        """The innermost element with one of these tags around a position."""
        element = self.element_at(position)
        found = element if element.tag in tags else next(element.iterancestors(*tags), None)
        return found if found is not None and found in self else None

    @cached_property
    def headings(self) -> list[Element]:
        return list(self.root.iter(*HEADINGS))


def level(heading: Element) -> int:
    return int(str(heading.tag)[1])


@cache
def _stylesheet(xml: bool) -> etree.XSLT:
    """One pass in C, several times quicker than walking the tree in Python."""

    def template(match: str, before: str, after: str, mode: str = "", inner: str = "") -> str:
        children = f"<x:apply-templates {inner or mode}/>"
        body = f"<x:text>{before}</x:text>{children}<x:text>{after}</x:text>"
        return f'<x:template match="{match}" {mode}>{body}</x:template>'

    block, code = (EDGE + OPEN, CLOSE + EDGE), 'mode="code"'
    if xml:
        # XML has no list of block tags: an element is inline where it stands among text.
        rules = [template("*", *block), template("*[../text()[normalize-space()]]", OPEN, CLOSE)]
    else:
        blocks = "|".join(sorted((BLOCKS | BOXES) - {"pre"}))
        rules = [
            f"<x:template match=\"text()\" {code}><x:value-of select=\"translate(., '&#10;', '{LINE}')\"/></x:template>"
        ]
        for mode in ("", code):
            rules += [template("*", OPEN, CLOSE, mode), template(blocks, *block, mode)]
            rules += [template("br", OPEN, CLOSE + LINE, mode), template("pre", *block, mode, code)]
    start = '<x:stylesheet version="1.0" xmlns:x="http://www.w3.org/1999/XSL/Transform">'
    source = f'{start}<x:output method="text" encoding="utf-8"/>{"".join(rules)}</x:stylesheet>'
    return etree.XSLT(etree.fromstring(source), access_control=etree.XSLTAccessControl.DENY_ALL)
