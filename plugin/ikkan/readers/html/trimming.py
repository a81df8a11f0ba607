"""Sparing the parser what discovery never looks at, which is most of many pages."""

import re
from collections.abc import Callable
from copy import copy
from functools import partial

from ikkan.document.page import Page
from ikkan.readers.html.content import ContentRules
from ikkan.readers.pages import HtmlPage

# Themes write the whole site's menu before these, on every page: Material, then Sphinx's own and Read the Docs'.
_CONTENT_STARTS = (b'<article class="md-content__inner', b'<div class="body" role="main"', b'<div role="main"')
_CONTAINER_NAMES = (b'role="main"', b"articleBody", b"-doc-markdown", b"td-content", b"yui-main", b"page-content")
_SPHINX_SIDEBAR = b'<div class="sphinxsidebar"'
_COLOURED = re.compile(
    rb'<span class="(?!ln)(?:[a-z][a-z0-9]?|pre|sig-paren)">(?:([^<]*)|<span class="pre">([^<]*)</span>)</span>'
)
_PERMALINK = re.compile(rb'<a class="headerlink" [^<>\n]*>[^<\n]*</a>')


def trimmed(page: Page, rules: ContentRules, *, colours: bool = True) -> Page:
    """The same text on the same lines, though not at the same XPath. The user's selectors need the whole page.

    Without `colours`, permalinks and the spans of code and signatures go too, so only the blocks are the page's own.
    """
    if not isinstance(page, HtmlPage) or rules != ContentRules():
        return page
    view = copy(page)
    view.read = partial(_trim, page.read, colours)
    return view


def _trim(read: Callable[[], bytes], colours: bool) -> bytes:
    data = read()
    if b"\x1b$" in data:  # in ISO-2022-JP, these bytes may be halves of kanji
        return data
    data = _without_menus(data)
    return data if colours else b"".join(filter(None, _COLOURED.split(_PERMALINK.sub(b"", data))))


def _without_menus(data: bytes) -> bytes:
    marker, start = next(((each, found) for each in _CONTENT_STARTS if (found := data.find(each)) >= 0), (b"", -1))
    body, line = data.find(b"<body"), data.rfind(b"\n", 0, max(start, 0))
    if not 0 <= body < line or data[line:start].strip() or data.find(marker, start + 1) >= 0:
        return data
    if marker != _CONTENT_STARTS[0] and any(data.find(name, body, line) >= 0 for name in _CONTAINER_NAMES):
        return data
    end = data.find(_SPHINX_SIDEBAR, start)
    content = data[line:] if end < 0 else data[line:end]
    return b"".join((data[:body], b"<body>", b"\n" * data.count(b"\n", body, line), content))
