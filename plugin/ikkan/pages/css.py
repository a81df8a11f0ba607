"""CSS selectors, compiled when first used."""

import re
from functools import cache

from lxml import etree

from ikkan.pages.parsing import Element

_NAME = re.compile(r"""[.#]([\w-]+)|=["']?([\w:-]+)["']?\]""")


@cache
def _compiled(css: str, xml: bool) -> etree.XPath:
    from lxml.cssselect import CSSSelector

    return CSSSelector(css, translator="xml" if xml else "html")


def select(css: str, within: Element, *, xml: bool = False) -> list[Element]:
    """The matches in document order, `within` included."""
    found: list[Element] = _compiled(css, xml)(within)
    return found


def check_css(css: str) -> None:
    """Raise ValueError if `css` is no selector that can be run."""
    from cssselect import SelectorError

    try:
        select(css, etree.Element("p"))
    except (SelectorError, etree.XPathError, RecursionError) as error:
        raise ValueError(str(error)) from None


def select_if_named(css: str, within: Element, source: str) -> list[Element]:
    """As `select`, for a simple selector. Searching the page's source for its names first is far quicker."""
    return select(css, within) if all(name in source for name in _names(css)) else []


@cache
def _names(css: str) -> list[str]:
    return [name or value for name, value in _NAME.findall(css)]
