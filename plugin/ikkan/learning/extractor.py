"""One kind of object, learned from its examples."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import comb

from ikkan.document.page import Page
from ikkan.document.records.model import Field, Record
from ikkan.errors import SettingsError
from ikkan.learning.examples import Example, Finder
from ikkan.learning.labelling import Labeller, Train
from ikkan.learning.layout import Layout
from ikkan.learning.lines import lines_of
from ikkan.learning.structure import Found, Grammar, records


class Extractor:
    """Raises SettingsError for the examples that are not on their pages."""

    def __init__(self, examples: Mapping[Page, Sequence[Example]], train: Train) -> None:
        self._lines = {page: lines_of(page.flow) for page in examples}
        finders = {page: Finder(page, lines) for page, lines in self._lines.items()}
        pages = [finder.find(examples[page]) for page, finder in finders.items()]
        if mistakes := [mistake for finder in finders.values() for mistake in finder.mistakes]:
            raise SettingsError(mistakes)
        self._labeller = Labeller(pages, train)
        every = [example for each in examples.values() for example in each]
        layouts = [self._labeller.layout, *(Layout([page]) for page in pages if len(pages) > 1)]
        self._grammars = [_grammar(layout, self._labeller.layout, every) for layout in layouts]

    def records(self, page: Page) -> list[Record]:
        values = self._labeller.label(self._lines.get(page) or lines_of(page.flow))
        found = [Found(Field.at(page.flow, value.attribute, *value.span), value.line.number) for value in values]
        # One page of examples may give a record one line and another three, in another order.
        return max((records(found, grammar) for grammar in self._grammars), key=_fullness)


def _fullness(found: Sequence[Record]) -> int:
    """How many pairs of values stand in one record."""
    return sum(comb(len(record.fields), 2) + _fullness(record.children) for record in found)


def _grammar(layout: Layout, whole: Layout, examples: Sequence[Example]) -> Grammar:
    joined = {later for each in layout.labelled for _, later in pairwise(each.attributes)}
    counts = [Counter(quote.attribute for quote in example) for example in examples]
    return Grammar(
        list(dict.fromkeys((*layout.order, *whole.order))),
        naming=list(dict.fromkeys(quote.attribute for example in examples for quote in example)),
        heading=frozenset(whole.heading),
        joined=frozenset(joined),
        usual=frozenset(layout.order).intersection(*counts),
        repeated=frozenset(attribute for count in counts for attribute in count if count[attribute] > 1),
    )
