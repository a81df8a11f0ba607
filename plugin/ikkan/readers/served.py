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
_DEFAULT_CHARSETS = ("iso-8859-1", "latin1", "us-ascii")
_SHIFT_JIS = ("shift_jis", "shift-jis", "sjis", "x-sjis", "windows-31j")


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
    """Nobody can correct another's server, so a wrong charset and a few stray bytes are put up with."""
    charset = _charset(content_type)
    markup = kind_of(url, content_type) in ("html", "xml")
    # Servers put Latin-1 on everything by default, and it never fails, so the page's own word comes first.
    for label in (None, charset) if charset in _DEFAULT_CHARSETS and markup else (charset, None):
        with suppress(UnreadableError):
            return decode(body, name, markup=markup, charset=label)
    for label in (charset, _charset(body[:4096].decode("latin-1")) if markup else None, "utf-8"):
        if label and label not in _DEFAULT_CHARSETS and (text := _nearly(body, label)):
            return decode(text.encode("utf-8", "replace"), name)
    raise UnreadableError(
        name, "it is not text, or its encoding can't be told", "name a page, or a text file, that declares its charset"
    )


def _charset(text: str) -> str | None:
    found = re.search(r"""(?i)\bcharset\s*=\s*["']?([\w.:-]+)""", text)
    return found[1].lower() if found else None


def _nearly(body: bytes, label: str) -> str | None:
    """The text, if no more than one character in fifty is broken."""
    try:
        text = body.decode("cp932" if label in _SHIFT_JIS else label, "replace").replace("\0", "\ufffd")
    except (LookupError, ValueError):
        return None
    return text if text.count("\ufffd") * 50 <= len(text) else None


def _as_utf8(read: Callable[[], bytes], url: str, content_type: str, name: str) -> bytes:
    return served_text(read(), url, content_type, name).encode()
