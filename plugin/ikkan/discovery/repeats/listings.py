"""A page's lists and tables of links."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ikkan.discovery.repeats.item_sets import Group
from ikkan.discovery.repeats.outline import Place, text_of
from ikkan.document.elements import Element

_CROSS_REFERENCES = frozenset(("reference", "xref", "autorefs"))  # Sphinx, DocBook, mkdocstrings


class Listing(NamedTuple):
    place: Place
    hrefs: tuple[str, ...]
    labels: tuple[str, ...]
    """Case-folded. Empty where a generator resolves the link, and so keeps it right."""


def listings(groups: Iterable[Group]) -> Iterator[Listing]:
    """The groups in which most items have a link within the site."""
    for group in groups:
        if group.place.kind in ("spans", "choices"):
            continue
        linked = [links for element in group.elements if (links := list(element.iter("a")))]
        if len(linked) < max(2, 0.7 * len(group.elements)):
            continue
        inward = [link for links in linked for link in links if _leads_inward(link.get("href") or "")]
        if len(inward) >= max(2, len(linked) / 2):
            hrefs = tuple(link.get("href") or "" for link in inward)
            yield Listing(group.place, hrefs, tuple(map(_label, inward)))


def _label(link: Element) -> str:
    is_resolved = not _CROSS_REFERENCES.isdisjoint((link.get("class") or "").split())
    return "" if is_resolved else text_of(link).casefold()


def _leads_inward(href: str) -> bool:
    return bool(href) and not href.startswith(("#", "http:", "https:", "mailto:", "//"))
