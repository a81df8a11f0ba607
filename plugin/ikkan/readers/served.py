"""What a server sent, as a page."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from ikkan.document.page import Page
from ikkan.document.source import Source
from ikkan.errors import UnreadableError
from ikkan.readers.files import CsvPage, TextPage
from ikkan.readers.html.content import ContentRules
from ikkan.readers.markdown.page import MarkdownSourcePage
from ikkan.readers.pages import HtmlPage, XmlPage
from ikkan.text.decoding import decode
from ikkan.text.endings import MARKDOWN_ENDINGS

_KINDS = {
    "html": "html",
    "xhtml+xml": "html",
    "xml": "xml",
    "markdown": "md",
    "json": "json",
    "yaml": "yaml",
    "toml": "toml",
    "csv": "csv",
    "tab-separated-values": "tsv",
}
_ENDINGS = {"htm": "html", "xhtml": "html", "xsd": "xml"} | {ending[1:]: "md" for ending in MARKDOWN_ENDINGS}
# Servers put Latin-1 on everything by default, so it says nothing.
_CHARSET = re.compile(r"""(?i)\bcharset\s*=\s*["']?+(?!(?:iso-8859-1|latin1|us-ascii)\b)([\w.:-]+)""")


def kind_of(url: str, content_type: str) -> str:
    """As a file's ending would name it. Raw files are often served as plain text, so then the URL decides."""
    subtype = content_type.partition(";")[0].strip().lower().rpartition("/")[2].removeprefix("x-")
    if kind := _KINDS.get(subtype) or _KINDS.get(subtype.rpartition("+")[2]):
        return kind
    ending = PurePosixPath(urlsplit(url).path).suffix[1:].lower()
    return _ENDINGS.get(ending, ending) or ("txt" if subtype else "html")


def served_page(name: str, url: str, content_type: str, read: Callable[[], bytes], rules: ContentRules) -> Page:
    """`url` is where it was found, after any redirects. Like any page, it raises UnreadableError only when read."""
    kind = kind_of(url, content_type)
    as_utf8 = partial(_as_utf8, read, url, content_type, name)
    if kind == "xml":
        return XmlPage(name, name, url, as_utf8, "utf-8")
    if kind != "html":
        with suppress(UnreadableError):
            source = Source(name, served_text(read(), url, content_type, name))
            if kind == "md":
                return MarkdownSourcePage(source, rules, url=url)
            return CsvPage(source, url) if kind in ("csv", "tsv") else TextPage(source, kind, url)
    return HtmlPage(name, name, url, as_utf8, rules, "utf-8")


def served_text(body: bytes, url: str, content_type: str, name: str) -> str:
    """Nobody can correct another's server, so a few stray bytes are put up with."""
    found = _CHARSET.search(content_type)
    markup = kind_of(url, content_type) in ("html", "xml")
    return decode(body, name, markup=markup, charset=found[1] if found else None, strays=1 / 50)


def _as_utf8(read: Callable[[], bytes], url: str, content_type: str, name: str) -> bytes:
    return served_text(read(), url, content_type, name).encode()
