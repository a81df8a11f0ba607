"""Sparing the parser a menu that is most of the page."""

from collections.abc import Callable
from copy import copy
from functools import partial

from ikkan.pages.content import ContentRules
from ikkan.pages.page import HtmlPage, Page

# Material writes the whole site's menu before this, on every page.
_ARTICLE = b'<article class="md-content__inner'


def trimmed(page: Page, rules: ContentRules) -> Page:
    """The same content on the same lines, though not at the same XPath. The user's selectors need the whole page."""
    if not isinstance(page, HtmlPage) or rules != ContentRules():
        return page
    view = copy(page)
    view.read = partial(_without_menu, page.read)
    return view


def _without_menu(read: Callable[[], bytes]) -> bytes:
    data = read()
    body, article = data.find(b"<body"), data.find(_ARTICLE)
    line = data.rfind(b"\n", 0, max(article, 0))
    if not 0 <= body < line or data[line:article].strip() or data.find(_ARTICLE, article + 1) >= 0:
        return data
    return b"".join((data[:body], b"<body>", b"\n" * data.count(b"\n", body, line), data[line:]))
