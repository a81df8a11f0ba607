"""What a crawler reads of a whole document: where it leads, and whether it really changed."""

import re

from lxml import etree

from ikkan.document.elements import Element
from ikkan.readers.html.parsing import parse_html
from ikkan.text.urls import normal_url

_REFRESH = re.compile(r"""(?i)url\s*=\s*["']?([^"']+)""")
_VOLATILE = "//script | //style | //meta | //link | //input[@type='hidden']"


def links_in(text: str, url: str) -> list[str]:
    """Those that a robot may follow, the theme's navigation included, in document order."""
    document = parse_html(text, url)
    if re.search(r"\b(?:nofollow|none)\b", " ".join(_meta(document, "name", "robots")).lower()):
        return []
    base = normal_url(next((tag.get("href", "") for tag in document.iter("base")), ""), url) or url
    written = [found[1] for value in _meta(document, "http-equiv", "refresh") if (found := _REFRESH.search(value))]
    written += [
        (tag.get("href") or tag.get("src") or "").partition("#")[0]
        for tag in document.iter("a", "area", "frame")
        if "nofollow" not in tag.get("rel", "").lower()
    ]
    return [link for href in dict.fromkeys(written) if href and (link := normal_url(href, base))]


def _meta(document: Element, attribute: str, name: str) -> list[str]:
    return [tag.get("content", "") for tag in document.iter("meta") if tag.get(attribute, "").lower() == name]


def essence(text: str, url: str) -> bytes:
    """An HTML document without the parts where servers put a fresh token or time at each request."""
    document = parse_html(text, url)
    for element in document.xpath(_VOLATILE):
        element.tag = "script"
    etree.strip_elements(document, "script", etree.Comment, with_tail=False)
    etree.strip_attributes(document, "nonce")
    return etree.tostring(document)
