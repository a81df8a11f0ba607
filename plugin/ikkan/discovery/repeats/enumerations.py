"""The names that a sentence lists, as code spans or in plain text."""

import re
from collections.abc import Iterator

from ikkan.discovery.repeats.item_sets import LEAST_ITEMS, Group
from ikkan.discovery.repeats.outline import Outline, Place, Section, text_of
from ikkan.document.elements import Element

SEPARATOR = ",? (?:or|and) |, "
_BETWEEN_SPANS = re.compile(r"""['"]?\s*[,、/|]?\s*(?:and|or|と|または)?\s*['"]?""")
_NAME = r"(?:[A-Z]|[a-z]+[A-Z]|\d+\.\d)(?:[\w+#]|\.(?=\w)|-(?=[^\W\d]))*"
_MAYBE_A_RUN = re.compile(r",\s+[A-Z\d]")
_PLAIN_RUN = re.compile(rf"\b(\w{{2,}}:?) ({_NAME}(?:, {_NAME})+,? (?:and|or) {_NAME})(?=[.;]|$| [a-z(])")


def enumerations(outline: Outline) -> Iterator[Group]:
    for section in outline.current:
        for paragraph in section.parts["p"]:
            if len(paragraph) >= LEAST_ITEMS:
                yield from _code_spans(paragraph, section)
            yield from _proper_names(paragraph, section)


def _code_spans(paragraph: Element, section: Section) -> Iterator[Group]:
    """One run of them, as in "one of `a`, `b` or `c`"."""
    opening = f"{paragraph.text} {paragraph[0].tail}"
    if "one of" not in opening and not _BETWEEN_SPANS.fullmatch(paragraph[-2].tail or "?"):
        return
    spans = [child for child in paragraph if child.tag == "code" or (len(child) and child[0].tag == "code")]
    if len(spans) >= LEAST_ITEMS and all(_BETWEEN_SPANS.fullmatch(span.tail or "") for span in spans[:-1]):
        place = Place("spans", section.name, " ".join((paragraph.text or "").split()))
        yield Group(place, spans, list(map(text_of, spans)))
    elif len(run := _choices(spans)) >= LEAST_ITEMS:
        yield Group(Place("choices", section.name, text_of(run[0])), run, list(map(text_of, run)))


def _choices(spans: list[Element]) -> list[Element]:
    """Among other spans, the run that "one of" introduces."""
    start = next((n + 1 for n, span in enumerate(spans) if (span.tail or "").rstrip(": \n").endswith("one of")), 0)
    if not start and spans and "one of" not in (spans[0].getparent().text or ""):  # type: ignore[union-attr]
        return []
    ends = (n + 1 for n in range(start, len(spans)) if not _BETWEEN_SPANS.fullmatch(spans[n].tail or "?"))
    return spans[start : next(ends, None)]


def _proper_names(paragraph: Element, section: Section) -> Iterator[Group]:
    """As in "supports SQLite, MySQL and Oracle" or "Python 3.11, 3.12 or 3.13". The word before tells the run."""
    for text in (paragraph.text, *(child.tail for child in paragraph[:1])):
        if text and _MAYBE_A_RUN.search(text) and (found := _PLAIN_RUN.search(" ".join(text.split()))):
            names = re.split(SEPARATOR, found[2])
            yield Group(Place("names", section.name, found[1], lead=names[0]), [], names)
            return
