"""Text to an lxml tree, whole or not at all."""

import html
import re
from itertools import dropwhile

from lxml import etree

from ikkan.document.elements import Element
from ikkan.errors import UnreadableError
from ikkan.readers.html.unclosed import close_unclosed
from ikkan.text.fold import CLOSE, OPEN

MAX_DEPTH = 2000
"""Close to libxml2's own limit, past which it drops the rest of a page without raising."""

_HEAD_TAGS = ("base", "link", "meta", "noscript", "script", "style", "template", "title", etree.Comment)
_CONTROLS = bytes(32 if byte < 32 and byte not in b"\t\n" else byte for byte in range(256))
_DOCUMENT_END = re.compile(rb"</(?:[bB][oO][dD][yY]|[hH][tT][mM][lL])\s*>")
_CDATA = re.compile(r"<!\[CDATA\[(.*?)\]\]>", re.DOTALL)
_XML_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_NAMED_ENTITY = re.compile(r"(?s)<!\[CDATA\[.*?\]\]>|&(?!(?:lt|gt|amp|quot|apos);)(\w+);")


def parse_html(text: str, file: str) -> Element:
    """The `html` element, which always has a body."""
    if "<![CDATA[" in text:
        text = _CDATA.sub(lambda found: html.escape(found[1], quote=False), text)
    # A browser shows what follows </html>; libxml2 leaves it out of the tree.
    data = _DOCUMENT_END.sub(b"", _encoded(text))
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, collect_ids=False, remove_pis=True)
    try:
        root = etree.fromstring(data, parser) if data.strip() else None
    except etree.XMLSyntaxError:
        root = None
    _refuse_if_cut_short(parser, file)
    if root is None:
        root = etree.Element("html")
    body = root.find("body")
    _move_out_of_head(root, etree.SubElement(root, "body") if body is None else body)
    close_unclosed(root)
    return root


def _move_out_of_head(root: Element, body: Element) -> None:
    """Where <body> is left out, libxml2 doesn't know that `main` or `section` starts it, and keeps them in the head."""
    children = [child for head in root.iterchildren("head") for child in head]
    if strays := list(dropwhile(lambda child: child.tag in _HEAD_TAGS, children)):
        strays[-1].tail = (strays[-1].tail or "") + (body.text or "")
        body.text = None
        body[:0] = strays


def parse_xml(text: str, file: str) -> Element:
    """The root, without namespaces, so that selectors can name elements as they are written."""
    text = _XML_DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text)
    text = _NAMED_ENTITY.sub(lambda found: _character_reference(found, text), text)
    # Only entities defined within the file are expanded: none reads a file or the network.
    parser = etree.XMLParser(resolve_entities="internal", no_network=True, huge_tree=True, remove_pis=True)
    try:
        root = etree.fromstring(_encoded(text) if text.strip() else b"<empty/>", parser)
    except etree.XMLSyntaxError as error:
        remedy = "correct the XML; entities must be defined within the file, and be of a modest size"
        raise UnreadableError(file, f"it is not well-formed XML: {error.msg}", remedy, error.lineno or 1) from None
    for element in root.iter(etree.Element):
        element.tag = etree.QName(element).localname
    return root


def _character_reference(found: re.Match[str], text: str) -> str:
    """&nbsp; and its kind are defined in a DTD, which is never fetched."""
    known = found[1] and html.unescape(found[0]) != found[0] and f"<!ENTITY {found[1]} " not in text[:65_536]
    return "".join(f"&#{ord(character)};" for character in html.unescape(found[0])) if known else found[0]


def _encoded(text: str) -> bytes:
    if not text.isascii():
        text = text.replace(OPEN, " ").replace(CLOSE, " ")
    return text.encode("utf-8", "replace").translate(_CONTROLS)


def _refuse_if_cut_short(parser: etree.HTMLParser, file: str) -> None:
    for entry in parser.error_log:
        if entry.level >= etree.ErrorLevels.FATAL or entry.type_name == "ERR_RESOURCE_LIMIT":
            deep = "depth" in entry.message
            reason = (
                f"its elements nest over {MAX_DEPTH:,} deep" if deep else f"it can't be parsed: {entry.message.strip()}"
            )
            raise UnreadableError(
                file, reason, "close its unclosed tags, or list the page under `exclude`", entry.line or 1
            )
