"""How much of what a site repeats is compared by a constraint."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ikkan.constraints.checking import Outcome
from ikkan.discovery.copied_prose import repeated_words
from ikkan.discovery.repeats.left_out import left_out
from ikkan.document.page import Page
from ikkan.document.site import Site
from ikkan.document.words import page_words
from ikkan.errors import UnreadableError
from ikkan.inclusion.elements import Elements, Tokens
from ikkan.report.html.model import PageShare, Protection
from ikkan.text.traced import Span
from ikkan.text.words import Tokeniser

Flags = NDArray[np.bool_]

RUN = 8
"""A word is repeated if it is among this many in a row that another page has too."""


class _Words(NamedTuple):
    tokens: Tokens
    compared: Flags


def protection(site: Site, outcomes: Iterable[Outcome], tokeniser: Tokeniser) -> Protection:
    """Changelogs and archives are left out, as nobody keeps them in step."""
    spans, old = _compared_spans(outcomes), left_out(site.pages)
    pages = {name: _words(page, spans[name], tokeniser) for name, page in site.pages.items() if name not in old}
    others = [_words(page, (), tokeniser) for page in dict.fromkeys(site.remote.values())]
    repeated = repeated_words([words.tokens for words in (*pages.values(), *others)], RUN)
    shares = (
        PageShare(name, int(flags.sum()), int((flags & words.compared).sum()))
        for (name, words), flags in zip(pages.items(), repeated, strict=False)
    )
    return Protection(sum(len(words.compared) for words in pages.values()), [each for each in shares if each.repeated])


def _compared_spans(outcomes: Iterable[Outcome]) -> dict[str, set[Span]]:
    """An item that is checked, and what it was found in. A link's target or a count guards no words."""
    spans: dict[str, set[Span]] = defaultdict(set)
    comparisons = (each for outcome in outcomes if not outcome.constraint.forbidden for each in outcome.comparisons)
    for comparison in comparisons:
        for match in (*comparison.forward, *comparison.backward):
            for item in (match.item, match.closest if match.found or match.close else None):
                if item and not item.made_up:
                    spans[item.page.name].add(item.span)
    return spans


def _words(page: Page, spans: Iterable[Span], tokeniser: Tokeniser) -> _Words:
    try:
        words = page_words(page.flow, tokeniser)
        return _Words(words.tokens, _compared(page, words, list(spans)))
    except UnreadableError:  # the analyses name it
        return _Words(np.empty(0, np.uint64), np.empty(0, np.bool_))
    finally:
        page.release()


def _compared(page: Page, words: Elements, spans: Sequence[Span]) -> Flags:
    """A word is compared if most of the letters of the innermost element around it are."""
    flags = np.zeros(len(words.tokens), np.bool_)
    if not spans:
        return flags
    flow = page.flow
    letters = np.fromiter(map(str.isalnum, flow.text), np.bool_, len(flow.text))
    inside = np.zeros_like(letters)
    for start, end in spans:
        inside[start:end] = letters[start:end]
    starts, ends = np.array([flow.span(element) for element in flow.elements]).T
    sums = (np.concatenate([[0], each.cumsum()]) for each in (letters, inside))
    total, covered = (each[ends] - each[starts] for each in sums)
    # In document order, so that an element overrules those around it.
    for first, stop, is_compared in zip(words.start, words.stop, 2 * covered > total, strict=True):
        flags[first:stop] = is_compared
    return flags
