"""Text to an lxml tree, whole or not at all. HTML is parsed by turbohtml, which builds the tree that a browser does."""

import html
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from lxml import etree

from ikkan.document.elements import Element
from ikkan.document.source import Source
from ikkan.errors import UnreadableError
from ikkan.readers.tree import MAX_DEPTH
from ikkan.text.fold import CLOSE, OPEN
from ikkan.text.lazy import lazy_pattern
from ikkan.text.traced import Traced

if TYPE_CHECKING:
    import turbohtml

StartTag = tuple[str, int | None]
"""An element's name, and the offset of its tag unless the parser supplied it."""

# Like a browser, turbohtml stops nesting at 512, and leaves deeper elements empty.
_TOO_DEEP = etree.XPath("/".join("*" * (MAX_DEPTH + 1)))
_CONTROLS = bytes(32 if byte < 32 and byte not in b"\t\n" else byte for byte in range(256))
_VOID = "area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr"
_SELF_CLOSED = lazy_pattern(rf"""(?i)<(?!(?:{_VOID})[\s/])([a-z][\w:-]*+)(?:\s[^<>]*(?<=["'\s]))?/>""")
_CDATA = lazy_pattern(r"<!\[CDATA\[(.*?)\]\]>", re.DOTALL)
_NAMESPACE = lazy_pattern(rb' xmlns(?::[^\s=<>]+)?="[^"<>]*"(?=[^<>]*>)')
_XML_DECLARATION = lazy_pattern(r"\A\s*<\?xml[^>]*>")
_NAMED_ENTITY = lazy_pattern(r"(?s)<!\[CDATA\[.*?\]\]>|&(?!(?:lt|gt|amp|quot|apos);)(\w+);")
_XML_TAG = lazy_pattern(r"(?s)<!--.*?-->|<!\[CDATA\[.*?\]\]>|<!ENTITY[^>]*>|<(?:[^\s/>!?:]+:)?([^\s/>!?]+)")


def parse_html(text: str, file: str) -> Element:
    """The `html` element, which always has a body."""
    from turbohtml import Html

    # Written out and read again, the tree reaches lxml several times sooner than if it is copied node by node.
    data = _browsed(_without_xml_syntax(text).text).encode(options=Html(xml=True))
    data = _unmarked(_NAMESPACE.sub(b"", data))
    # It recovers from names such as `o:p`, whose prefix nothing declares.
    parser = etree.XMLParser(recover=True, huge_tree=True, collect_ids=False, remove_pis=True, resolve_entities=False)
    root = etree.fromstring(data, parser)
    if fatal := parser.error_log.filter_from_fatals():
        raise UnreadableError(file, f"it can't be parsed: {fatal[0].message}", "list the page under `exclude`")
    if _TOO_DEEP(root):
        remedy = "close its unclosed tags, or list the page under `exclude`"
        raise UnreadableError(file, f"its elements nest over {MAX_DEPTH} deep", remedy)
    if root.find("body") is None:
        etree.SubElement(root, "body")
    return root


def html_start_tags(text: str) -> Iterator[StartTag]:
    """In the order of the tree's elements."""
    plain = _without_xml_syntax(text)
    root, lines = _browsed(plain.text), Source("", plain.text).line_starts
    for element in (root, *root.iter_elements()):
        start = lines[place[0] - 1] + place[1] if (place := element.position) else None
        yield element.tag, start if start is None or plain.text is text else plain.span(start, start + 1)[0]


def _browsed(text: str) -> "turbohtml.Element":
    import turbohtml

    document = turbohtml.parse(_encoded(text), encoding="utf-8", allow_declarative_shadow_roots=False)
    assert document.root is not None
    return document.root


def _without_xml_syntax(text: str) -> Traced:
    """XHTML's `<a id="x"/>` is an empty element, and its CDATA is text. As HTML, they would swallow what follows."""
    traced = Traced(text)
    if "<![CDATA[" in text:
        traced = traced.spliced((*found.span(), html.escape(found[1], quote=False)) for found in _CDATA.finditer(text))
    return traced.spliced(_end_tags(traced.text))


def _end_tags(text: str) -> Iterator[tuple[int, int, str]]:
    last = 0
    while (end := text.find("/>", last) + 2) > 1:
        if (start := text.rfind("<", last, end)) >= 0 and (tag := _SELF_CLOSED.fullmatch(text, start, end)):
            yield end - 2, end, f"></{tag[1]}>"
        last = end


def parse_xml(text: str, file: str) -> Element:
    """The root, without namespaces, so that selectors can name elements as they are written."""
    text = _XML_DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text)
    text = _NAMED_ENTITY.sub(lambda found: _character_reference(found, text), text)
    # Only entities defined within the file are expanded: none reads a file or the network.
    parser = etree.XMLParser(resolve_entities="internal", no_network=True, huge_tree=True, remove_pis=True)
    try:
        root = etree.fromstring(_unmarked(_encoded(text)) if text.strip() else b"<empty/>", parser)
    except etree.XMLSyntaxError as error:
        remedy = "correct the XML; entities must be defined within the file, and be of a modest size"
        raise UnreadableError(file, f"it is not well-formed XML: {error.msg}", remedy, error.lineno or 1) from None
    for element in root.iter(etree.Element):
        element.tag = etree.QName(element).localname
    return root


def xml_start_tags(text: str) -> Iterator[StartTag]:
    """Of well-formed XML. lxml gives no columns, and no lines past 65,535."""
    return ((found[1], found.start()) for found in _XML_TAG.finditer(text) if found[1])


def _character_reference(found: re.Match[str], text: str) -> str:
    """&nbsp; and its kind are defined in a DTD, which is never fetched."""
    known = found[1] and html.unescape(found[0]) != found[0] and f"<!ENTITY {found[1]} " not in text[:65_536]
    return "".join(f"&#{ord(character)};" for character in html.unescape(found[0])) if known else found[0]


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "replace").translate(_CONTROLS)


def _unmarked(data: bytes) -> bytes:
    return data.replace(OPEN.encode(), b" ").replace(CLOSE.encode(), b" ")
