"""Paragraphs and code blocks that one section has from another."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from ikkan.pages.page import Page
from ikkan.pages.parsing import Element
from ikkan.repeats.outline import raw_text
from ikkan.repeats.passages import Copy, Passages, copies
from ikkan.suggestions.corpus import Corpus, stem
from ikkan.suggestions.model import Steps
from ikkan.suggestions.parallel import in_each
from ikkan.suggestions.trial import Candidate, Draft, Trial, holds, saturated
from ikkan.suggestions.writing import containing, sides, slug, steps

_LEAST_SHARE = 0.65
_MOST_NAMED = 4
"""So many blocks can be named one by one in a selector that is still readable."""
_WORD = re.compile(r"(?<![A-Za-z0-9])[A-Za-z][A-Za-z_]{3,}(?![A-Za-z0-9])|[^\W\d_a-zA-Z]{4,8}")


class _Section(NamedTuple):
    page: Page
    name: str

    def __str__(self) -> str:
        return f"“{self.name}” in {self.page.name}" if self.name else self.page.name


class _Pair(NamedTuple):
    """Indexes into each page's elements."""

    inner: int
    outer: int
    weight: float


def find(corpus: Corpus) -> Iterator[Candidate]:
    grouped = _by_sections(corpus)
    parallel = defaultdict(list)
    for inner, outer, is_code in grouped:
        parallel[inner, outer.name, is_code].append(outer.page)
    for (inner, outer, is_code), pairs in grouped.items():
        others = parallel[inner, outer.name, is_code]
        weight = sum(pair.weight for pair in pairs) * len(others) ** 0.5
        is_readme = not (corpus.is_own(inner.page) and corpus.is_own(outer.page))
        score = (0.75 if is_code else 0.8) * saturated(weight * (3 if is_readme else 1), 30 if is_code else 50)
        places = tuple(f"{section.page.name} {section.name}" for section in (inner, outer))
        draft = partial(_code if is_code else _prose, inner, outer, pairs, others)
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
        weight = copy.weight * copy.share**3 * (0.4 if page.is_cell[copy.inner[1]] else 1)
        pairs.append(_Pair(int(page.index[copy.inner[1]]), int(found[copy.outer[0]].index[copy.outer[1]]), weight))
    pairs.sort(key=lambda pair: -pair.weight)
    return pairs if len(pairs) >= 0.9 * siblings else pairs[:_MOST_NAMED]


def _prose(inner: _Section, outer: _Section, pairs: list[_Pair], others: Sequence[Page], trial: Trial) -> Draft | None:
    states = {pair: _state(trial, inner, outer, pair) for pair in pairs}
    kept = [pair for pair in pairs if states[pair] != "adapted"]
    if not kept:
        return None
    options = {"compare": "words", "severity": "warning", "why": "This text is a copy of the other."}
    slips = sum(states[pair] == "slipped" for pair in kept)
    return _copied(trial, inner, outer, kept, {}, options, slips, others, _weight(kept) / _weight(pairs))


def _state(trial: Trial, inner: _Section, outer: _Section, pair: _Pair) -> str:
    """Whether a copy is the "same", has "slipped" by a word or two, or was "adapted" to its page."""
    words = trial.corpus.context.tokeniser.words
    one, other = (
        Counter(words(page.flow.folded(page.flow.elements[index])))
        for page, index in ((inner.page, pair.inner), (outer.page, pair.outer))
    )
    if not (lost := one - other):
        return "same"
    subjects = (f"{each.page.name} {trial.corpus.indexes[each.page].title} {each.name}" for each in (inner, outer))
    own, theirs = (set(words(subject)) for subject in subjects)
    changed = {*lost, *(other - one)}
    is_adapted = any(
        len(word) > 2 and (word in name or name in word) for name in own ^ theirs if len(name) > 2 for word in changed
    )
    return "slipped" if lost.total() <= min(3, one.total() // 10) and not is_adapted else "adapted"


def _code(inner: _Section, outer: _Section, pairs: list[_Pair], others: Sequence[Page], trial: Trial) -> Draft | None:
    lines: list[dict[Element | None, set[str]]] = [defaultdict(set), defaultdict(set)]
    for section, by_block in zip((inner, outer), lines, strict=True):
        for item in trial.items(section.page, steps(section=section.name, select="pre", take="code")):
            by_block[item.region.element].add(item.value)
    blocks = {
        pair: (lines[0][inner.page.flow.elements[pair.inner]], lines[1][outer.page.flow.elements[pair.outer]])
        for pair in pairs
    }
    same = [pair for pair, (one, other) in blocks.items() if one and one <= other and 2 * len(one) > len(other)]
    # An example with a line changed is more often the next step of a tutorial than a slip.
    slipped = [
        pair for pair, (one, other) in blocks.items() if len(one - other) == 1 == len(other - one) < len(one) / 3
    ]
    if not (kept := same or slipped):
        return None
    options = {"why": "This code is a copy of the other."}
    fit = _weight(kept) / _weight(pairs) * (1 if all(blocks[pair][0] == blocks[pair][1] for pair in kept) else 0.6)
    return _copied(trial, inner, outer, kept, {"take": "code"}, options, 0 if same else len(kept), others, fit)


def _weight(pairs: list[_Pair]) -> float:
    return sum(pair.weight for pair in pairs) or 1e-9


def _copied(
    trial: Trial,
    inner: _Section,
    outer: _Section,
    pairs: list[_Pair],
    take: Steps,
    options: Steps,
    slips: int,
    others: Sequence[Page],
    fit: float,
) -> Draft | None:
    """The whole section if all of it is copied, or else the blocks that are; both ways if the copy has no more."""
    ours = [inner.page.flow.elements[pair.inner] for pair in pairs]
    theirs = [outer.page.flow.elements[pair.outer] for pair in pairs]
    for every in _selections(trial, inner, ours):
        sources = [trial.corpus.source(section.page) for section in (inner, outer)]
        other = steps(section=outer.name, select=_tags(theirs))
        constraint = sides(sources[0] | every | take, sources[1] | other | take, **options)
        found, missing = trial.compare(constraint)
        if found + missing and missing <= slips and (found or not take):
            break
    else:
        return None
    for mirror in () if missing else (other, other | {"select": every["select"]}):
        mutual = sides(sources[0] | every | take, sources[1] | mirror | take, both_ways=True, **options)
        if (take or every["select"] == _tags(ours)) and holds(trial.compare(mutual)):
            constraint = mutual
            break
    constraint, more = in_each(trial, constraint, outer.page, () if missing else others)
    noun = ("line of code", "lines of code") if take else ("paragraph", "paragraphs")
    amount = (
        f"{found + missing} {noun[0]} of {inner} stands"
        if found + missing == 1
        else f"{found + missing} {noun[1]} of {inner} stand"
    )
    reason = f"{amount} {'almost ' if missing else ''}word for word in {outer}{more or ', and on few other pages'}"
    name = slug(stem(inner.page), inner.name, "code" if take else "text", "as-in", stem(outer.page))
    return Draft(
        name,
        constraint,
        reason,
        min(1, fit)
        * (0.75 if missing else 1)
        * (0.8 if "nth" in every else 1)
        * min(1, (found + missing) / len(pairs)),
    )


def _tags(blocks: list[Element]) -> str:
    return ", ".join(sorted({_tag(block) for block in blocks}))


def _tag(block: Element) -> str:
    classes = (block.get("class") or "").split() if block.tag == "div" else []
    return f"div.{classes[0]}" if classes and re.fullmatch(r"[a-zA-Z][\w-]*", classes[0]) else str(block.tag)


def _selections(trial: Trial, section: _Section, blocks: list[Element]) -> Iterator[Steps]:
    """From the one that outlasts most edits: all such blocks, then each by a word of its own, then one by position."""
    whole = steps(section=section.name, select=_tags(blocks))
    yield whole
    everything = [item.region.element for item in trial.items(section.page, whole)]
    rest = " ".join(raw_text(block) for block in everything if block is not None and block not in blocks).lower()
    named = {containing(_tag(block), word): None for block in blocks[:_MOST_NAMED] if (word := _own_word(block, rest))}
    if named:
        yield whole | {"select": ", ".join(named)}
    if blocks[0] in everything:
        yield whole | {"nth": everything.index(blocks[0]) + 1}


def _own_word(block: Element, rest: str) -> str | None:
    """A word that no other block has. A name in code is the least likely to be reworded."""
    names = " ".join(map(raw_text, block.iterdescendants("code")))
    words = [word for word in _WORD.findall(raw_text(block)) if word.lower() not in rest and len(word) < 30]
    return max(words, key=lambda word: (word in names, len(word)), default=None)
