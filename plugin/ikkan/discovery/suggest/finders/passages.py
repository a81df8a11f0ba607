"""Paragraphs and code blocks that one section has from another."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from ikkan.discovery.repeats.passages import Copy, Passages, copies, passage_block
from ikkan.discovery.suggest.blocks import MOST_NAMED, selections, tags
from ikkan.discovery.suggest.candidates import Candidate, Draft, Trial, saturated
from ikkan.discovery.suggest.corpus import Corpus, stem
from ikkan.discovery.suggest.model import Steps
from ikkan.discovery.suggest.parallel import in_each
from ikkan.discovery.suggest.writing import sides, slug, steps
from ikkan.document.elements import Element
from ikkan.document.page import Page
from ikkan.selection.code import language, logical_lines
from ikkan.selection.model import Region
from ikkan.text.fold import fold

_LEAST_SHARE = 0.65
_LONG_PAGE = 50_000


class _Section(NamedTuple):
    page: Page
    name: str

    def block(self, index: int) -> Element:
        return passage_block(self.page, index)

    def __str__(self) -> str:
        return f"“{self.name}” in {self.page.name}" if self.name else self.page.name


class _Pair(NamedTuple):
    """Indexes into each page's elements."""

    inner: int
    outer: int
    weight: float


class _Copied(NamedTuple):
    inner: _Section
    outer: _Section
    pairs: list[_Pair]
    parallel: Sequence[Page]
    """The pages with such a copy in a section of the same name."""


class _Form(NamedTuple):
    noun: str
    label: str
    take: Steps
    options: Steps


_CODE = _Form("code line", "code", {"take": "code"}, {"why": "This code is a copy of the other."})
_PROSE = _Form(
    "paragraph", "text", {}, {"compare": "words", "severity": "warning", "why": "This text is a copy of the other."}
)


def find(corpus: Corpus) -> Iterator[Candidate]:
    grouped = _by_sections(corpus)
    parallel = defaultdict(list)
    for inner, outer, is_code in grouped:
        parallel[inner, outer.name, is_code].append(outer.page)
    for (inner, outer, is_code), pairs in grouped.items():
        others = parallel[inner, outer.name, is_code]
        weight = sum(pair.weight for pair in pairs) * len(others) ** 0.5
        is_readme = not (corpus.is_own(inner.page) and corpus.is_own(outer.page))
        score = (0.75 if is_code else 0.8) * saturated(weight * (3 if is_readme else 1), 27 if is_code else 45)
        places = tuple(f"{section.page.name} {section.name}" for section in (inner, outer))
        draft = partial(_code if is_code else _prose, _Copied(inner, outer, pairs, others))
        yield Candidate("code" if is_code else "passage", places, score, (inner.page, outer.page), draft, others)


def _by_sections(corpus: Corpus) -> dict[tuple[_Section, _Section, bool], list[_Pair]]:
    """Each block with its closest copy in the other section, heaviest first; code apart from prose."""
    pages = corpus.originals
    found = [corpus.indexes[page].passages for page in pages]

    def section(page: int, block: int) -> _Section:
        return _Section(pages[page], corpus.indexes[pages[page]].sections[found[page].section[block]])

    closest: dict[tuple[_Section, _Section, bool], dict[tuple[int, int], Copy]] = defaultdict(dict)
    for copy in copies(found, corpus.spread):
        inner, outer = section(*copy.inner), section(*copy.outer)
        if copy.share >= _LEAST_SHARE and corpus.may_pair(inner.page, outer.page):
            blocks = closest[inner, outer, bool(found[copy.inner[0]].is_code[copy.inner[1]])]
            blocks[copy.inner] = max(blocks.get(copy.inner, copy), copy, key=lambda each: each.share)
    return {sections: _pairs(found, list(blocks.values())) for sections, blocks in closest.items()}


def _pairs(found: list[Passages], blocks: list[Copy]) -> list[_Pair]:
    """All of them if they are most of their section, or else as many as a selector can name."""
    page, first = found[blocks[0].inner[0]], blocks[0].inner[1]
    siblings = np.count_nonzero((page.section == page.section[first]) & (page.is_code == page.is_code[first]))
    pairs = []
    for copy in blocks:
        # Text that is only alike was seldom meant to be the same, and a table is better compared as a table.
        weight = (
            copy.weight * (1 if copy.share == 1 else 0.7 * copy.share) * (0.4 if page.is_cell[copy.inner[1]] else 1)
        )
        pairs.append(_Pair(int(page.index[copy.inner[1]]), int(found[copy.outer[0]].index[copy.outer[1]]), weight))
    pairs.sort(key=lambda pair: -pair.weight)
    return pairs if len(pairs) >= 0.9 * siblings else pairs[:MOST_NAMED]


def _prose(copied: _Copied, trial: Trial) -> Draft | None:
    states = {pair: _state(trial, copied, pair) for pair in copied.pairs}
    kept = [pair for pair in copied.pairs if states[pair] != "adapted"]
    slips = sum(states[pair] == "slipped" for pair in kept)
    return _draft(trial, copied._replace(pairs=kept), _PROSE, slips, _weight(kept) / _weight(copied.pairs))


def _state(trial: Trial, copied: _Copied, pair: _Pair) -> str:
    """Whether a copy is the "same", has "slipped" by a word or two, or was "adapted" to its page."""
    words, sections = trial.corpus.context.tokeniser.words, (copied.inner, copied.outer)
    one, other = (
        Counter(words(each.page.flow.folded(each.block(index)))) for each, index in zip(sections, pair[:2], strict=True)
    )
    if not (lost := one - other):
        return "same"
    own, theirs = (set(words(f"{each} {trial.corpus.indexes[each.page].title}")) for each in sections)
    subjects, changed = ([word for word in each if len(word) > 2] for each in (own ^ theirs, lost + (other - one)))
    is_adapted = any(word in subject or subject in word for subject in subjects for word in changed)
    return "slipped" if lost.total() <= max(1, min(3, one.total() // 10)) and not is_adapted else "adapted"


def _code(copied: _Copied, trial: Trial) -> Draft | None:
    blocks = {pair: (_lines(copied.inner, pair.inner), _lines(copied.outer, pair.outer)) for pair in copied.pairs}
    same = [pair for pair, (one, other) in blocks.items() if one <= other and 2 * len(one) > len(other)]
    # An example with a line changed is more often the next step of a tutorial than a slip.
    slipped = [
        pair for pair, (one, other) in blocks.items() if len(one - other) == 1 == len(other - one) < len(one) / 2
    ]
    kept = same or slipped
    fit = (
        _weight(kept)
        / _weight(copied.pairs)
        * (1 if all(len(blocks[pair][0]) == len(blocks[pair][1]) for pair in kept) else 0.6)
    )
    return _draft(trial, copied._replace(pairs=kept), _CODE, 0 if same else len(kept), fit)


def _lines(section: _Section, index: int) -> set[str]:
    block = section.block(index)
    lines = logical_lines(Region.of(section.page, block).text(), language(section.page, block))
    return {fold(line.text) for line in lines}


def _weight(pairs: list[_Pair]) -> float:
    return sum(pair.weight for pair in pairs) or 1e-9


def _draft(trial: Trial, copied: _Copied, form: _Form, slips: int, fit: float) -> Draft | None:
    inner, outer, pairs, parallel = copied
    for constraint in _constraints(trial, copied, form) if pairs else ():
        found, missing = trial.compare(constraint)
        if found + missing and missing <= (0 if "both_ways" in constraint else slips) and (found or form is _PROSE):
            break
    else:
        return None
    constraint, more = in_each(trial, constraint, outer.page, () if missing else parallel)
    total = found + missing
    amount = f"a {form.noun} of {inner} stands" if total == 1 else f"{total} {form.noun}s of {inner} stand"
    reason = f"{amount} {'almost ' if missing else ''}word for word in {outer}{more or ', and on few other pages'}"
    name = f"{slug(stem(inner.page), inner.name, form.label)}-as-in-{slug(stem(outer.page))}"
    fit *= min(1, total / len(pairs)) * (0.9 if missing else 1) * (0.8 if "nth" in constraint["every"] else 1)
    return Draft(name, constraint, reason, fit)


def _constraints(trial: Trial, copied: _Copied, form: _Form) -> Iterator[Steps]:
    """The whole section if all of it is copied, or else the blocks that are. Both ways where an addition is drift."""
    inner, outer, pairs, _ = copied
    ours, theirs = [inner.block(pair.inner) for pair in pairs], [outer.block(pair.outer) for pair in pairs]
    source, other_source = (trial.corpus.source(section.page) for section in (inner, outer))
    whole = steps(section=outer.name, select=tags(theirs))
    for every in selections(trial, inner.page, inner.name, ours):
        is_whole = every["select"] == tags(ours) and "nth" not in every
        if form is _CODE or (is_whole and len(pairs) > 1):
            mirrors = [whole, *([] if is_whole else [whole | {"select": every["select"]}])]
            for mirror in mirrors if outer.name else mirrors[::-1]:  # a whole page will gain other code
                yield sides(
                    source | every | form.take, other_source | mirror | form.take, both_ways=True, **form.options
                )
        # A paragraph may move on its page. A line of code, or anything on a long page, might be found by chance.
        other = whole if form is _CODE or len(outer.page.flow.text) > _LONG_PAGE else {"select": whole["select"]}
        yield sides(source | every | form.take, other_source | other | form.take, **form.options)
