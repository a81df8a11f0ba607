"""A number in prose that counts what a page lists, as in "comes with 12 checks"."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from ikkan.discovery.repeats.index import ItemSet
from ikkan.discovery.repeats.item_sets import LEAST_ITEMS
from ikkan.discovery.repeats.mentions import Count
from ikkan.discovery.suggest.candidates import Candidate, Draft, Trial, saturated
from ikkan.discovery.suggest.corpus import Corpus, describe, stem
from ikkan.discovery.suggest.selectors import selections
from ikkan.discovery.suggest.writing import literal, sides, slug
from ikkan.document.page import Page
from ikkan.selection.model import Item

_SMALL_SITE = 20
"""On a larger site, the page with the number must link to the one with the list."""
_INTRODUCTION = 400
"""On its own page, the number stands at most so many characters before the list."""
_MOST_SETS = 4
"""A noun that names more sets than this could match one by chance."""


def find(corpus: Corpus) -> Iterator[Candidate]:
    named = _by_noun(corpus)
    for page in corpus.originals:
        for count in sorted(corpus.indexes[page].mentions.counts):
            noun = _singular(count.noun)
            sets = named.get((noun, page)) or named.get((noun, None))
            if count.number < LEAST_ITEMS or not sets or len(sets) > _MOST_SETS:
                continue
            other, listed = min(sets, key=lambda each: abs(each[1].rows - count.number))
            if abs(listed.rows - count.number) <= 1 and corpus.may_pair(page, other):
                score = 0.8 * saturated(count.number, 3) * (1 if listed.rows == count.number else 0.45)
                draft = partial(_draft, page, count, other, listed)
                yield Candidate("count", (f"{page.name} {count.noun}", other.name), score, (page, other), draft)


def _by_noun(corpus: Corpus) -> dict[tuple[str, Page | None], list[tuple[Page, ItemSet]]]:
    """On its own page, a set goes by the last word of its section or column. A page's largest goes by the page's."""
    named: dict[tuple[str, Page | None], list[tuple[Page, ItemSet]]] = defaultdict(list)
    for page in corpus.originals:
        index = corpus.indexes[page]
        sets = [each for each in index.sets if each.place.kind not in ("example", "spans", "choices")]
        for each in sets:
            for noun in {_singular(each.place.section), _singular(each.place.name * (each.place.kind == "column"))}:
                named[noun, page].append((page, each))
        for noun in {_singular(stem(page)), _singular(index.title)} if sets else ():
            named[noun, None].append((page, max(sets, key=lambda each: each.rows)))
    return named


def _singular(words: str) -> str:
    return re.sub(r"(?s)の?(?:一覧|リスト)$|.*(?:[\W_]|の(?!一覧|リスト))|(?:ies|y|e?s|e)$", "", words.casefold())


def _introduces(number: Item, first: Item) -> bool:
    return 0 < first.span[0] - number.span[0] < _INTRODUCTION


def _draft(page: Page, count: Count, other: Page, listed: ItemSet, trial: Trial) -> Draft | None:
    if page is not other and len(trial.corpus.originals) > _SMALL_SITE:
        links = trial.items(page, {"select": "a", "take": "target", "replace": {"#.*": ""}})
        if all(link.value != other.name for link in links):
            return None
    # The fewer words the pattern has, the more rewordings it outlasts.
    patterns = [rf"\b{before}(\d+) {literal(count.noun)}\b" for before in ("", f"{count.before} ")]
    if not count.noun.isascii():
        patterns = [rf"(\d+) ?{literal(count.noun)}"]
    stating = (
        each for each in patterns if {i.value for i in trial.items(page, {"match": each})} == {str(count.number)}
    )
    listing = (each for each, _ in selections(listed.place) if len(trial.items(other, each)) == listed.rows)
    if (pattern := next(stating, None)) is None or (narrowing := next(listing, None)) is None:
        return None
    if page is other and not _introduces(trial.items(page, {"match": pattern})[0], trial.items(page, narrowing)[0]):
        return None
    constraint = sides(
        trial.corpus.source(page) | {"match": pattern},
        trial.corpus.source(other) | narrowing | {"count": True},
        why="This number counts what the other place lists.",
    )
    reason = f"{page.name} says “{count.number} {count.noun}”, and {describe(listed.place, other)} has {listed.rows}"
    return Draft(f"{slug('number-of', count.noun)}-in-{slug(stem(page))}", constraint, reason)
