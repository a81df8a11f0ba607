"""Whether two places were written once, so that they can't drift: one include shows both, or a generator wrote them."""

import re
from collections.abc import Sequence

from ikkan.constraints.model import Match
from ikkan.discovery.suggest.corpus import Corpus
from ikkan.discovery.weights import Suggest
from ikkan.document.flow import HEADINGS
from ikkan.document.page import Page
from ikkan.readers.pages import HtmlPage
from ikkan.selection.model import Item

_BLOCKS = ("p", "li", "dt", "dd", "td", "pre", *HEADINGS)
_BRINGS_TEXT = re.compile(r"(?:\.\. |\{)(?:auto\w+|(?:literal)?include)(?:::|\})")
_UNSHOWN = re.compile(r"(?::[\w.+-]+)+:(?=`)|\{[\w:]+\}(?=`)| <[^<>\n]+>(?=`)|(?<=\])\([^()\s]+\)")
"""Roles, and the targets of links."""
_WORD = re.compile(r"[^\W\d_]+")


class Authorship:
    """A source is traced to its files. Of built HTML, only what Sphinx publishes beside it can tell."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._words: dict[Page, str | None] = {}

    def is_written_once(self, paired: Sequence[Match]) -> bool:
        sample = sorted(paired, key=lambda match: -len(match.item.value))[:3]
        return 2 * sum(self._have_one_source(each.item, each.closest) for each in sample if each.closest) > len(sample)

    def _have_one_source(self, item: Item, other: Item) -> bool:
        if item.page is other.page and item.span[0] < other.span[1] and other.span[0] < item.span[1]:
            return True
        if _is_built(item) or _is_built(other):
            return self._is_brought_in(item) and self._is_brought_in(other)
        one, two = item.location, other.location
        return (one.file, one.line) == (two.file, two.line) or not (one.exact or two.exact)

    def _is_brought_in(self, item: Item) -> bool:
        """Whether its block comes from a docstring or an include, and not from its page's own source."""
        page = item.page
        if page not in self._words:
            self._words[page] = self._source_words(page)
        if (written := self._words[page]) is None or (block := page.flow.around(item.span[0], *_BLOCKS)) is None:
            return False
        words = _words(page.flow.folded(block))
        grams = [" ".join(words[start : start + 3]) for start in range(max(len(words) - 2, 1))][:40]
        return sum(f" {gram} " in written for gram in grams) < Suggest.LEAST_WRITTEN * len(grams)

    def _source_words(self, page: Page) -> str | None:
        """None if it brings nothing in, or can't tell: a translated page is published with the original's source."""
        source = self._corpus.sphinx_source(page)
        if not _BRINGS_TEXT.search(source):
            return None
        words, index = _words(_UNSHOWN.sub("", source)), self._corpus.indexes.get(page)
        is_its_own = len(words) < Suggest.ONLY_DIRECTIVES or (
            index is not None and set(_words(index.title)) <= set(words)
        )
        return f" {' '.join(words)} " if is_its_own else None


def _is_built(item: Item) -> bool:
    return isinstance(item.page, HtmlPage)


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())
