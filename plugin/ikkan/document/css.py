"""CSS selectors, compiled when first used."""

from collections.abc import Iterator
from functools import cache

from lxml import etree

from ikkan.document.elements import Element
from ikkan.text.lazy import lazy_pattern

_NAMED = lazy_pattern(
    r"""(?P<tag>\w*)(?:\.(?P<class>[\w-]+)|#(?P<id>[\w-]+)|\[(?P<attribute>\w+)\*?="?(?P<value>[^"\]]+)"?\])"""
)
_ATTRIBUTES = etree.XPath("//@*", smart_strings=False)


@cache
def _compiled(css: str, xml: bool) -> etree.XPath:
    from lxml.cssselect import CSSSelector

    # :contains calls a function in a namespace, which libxml2 goes on using after lxml has freed it. So it gets none.
    path = CSSSelector(css, translator="xml" if xml else "html").path.replace("__lxml_internal_css:", "")
    return etree.XPath(path, extensions={(None, "lower-case"): lambda _, text: text.lower()})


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


class Finder:
    """`select` for many simple selectors, when a page has few of the classes, ids and values that they name."""

    def __init__(self, document: Element) -> None:
        # One walk over all the attributes costs less than two selectors, which each test every element.
        words = " ".join(set(_ATTRIBUTES(document))).split()
        self._words = f" {' '.join(words)} "

    def select(self, css: str, within: Element) -> Iterator[Element]:
        """As they are found, so that asking for the first doesn't cost a walk over the page."""
        if (condition := _condition(css)) is None:
            return iter(select(css, within))
        tag, attribute, value, is_all = condition
        if (value if "*=" in css else f" {value} ") not in self._words:
            return iter(())
        if not is_all:
            return iter(select(css, within))
        if attribute == "class":
            return (each for each in within.iter(tag) if value in each.get("class", "").split())
        return (each for each in within.iter(tag) if each.get(attribute) == value)


@cache
def _condition(css: str) -> tuple[str, str, str, bool] | None:
    """A tag, an attribute and a value that the selector asks for, and whether it asks nothing else."""
    if (found := _NAMED.search(css)) is None:
        return None
    attribute = found["attribute"] or str(found.lastgroup)
    value = found["class"] or found["id"] or found["value"]
    return found["tag"] or "*", attribute, value, found[0] == css and "*=" not in css
