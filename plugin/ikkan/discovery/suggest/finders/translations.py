"""For each language, one constraint for each kind of thing that its pages keep from their originals."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from ikkan.discovery.repeats.translations import Layout
from ikkan.discovery.suggest.candidates import Candidate, Draft, Trial, holds, saturated
from ikkan.discovery.suggest.corpus import Corpus
from ikkan.discovery.suggest.model import Steps
from ikkan.discovery.suggest.writing import literal, sides, slug, so_many, steps
from ikkan.text.globs import Glob

_KEPT = 0.75
"""The share of the items that a translation keeps, where it is meant to keep them all."""
_SAMPLE = 12
_NEXT_LANGUAGE = 0.8
"""Each smaller language ranks lower, so that a site with many has other suggestions too."""


class _Kept(NamedTuple):
    noun: str
    steps: Steps
    worth: float


_KINDS = (
    _Kept("code lines", {"select": "pre", "take": "code"}, 0.98),
    _Kept("heading ids", {"select": "h2, h3, h4", "take": "@id"}, 0.95),
    _Kept("link targets", {"select": 'a:not([href^="#"])', "take": "target"}, 0.93),
    _Kept("code spans", {"select": ":not(pre) > code"}, 0.9),
    _Kept("table numbers", {"select": "td", "match": r"\d+(?:[.,]\d+)*"}, 0.88),
    _Kept("flags", {"match": r"(?a)--\w[\w-]*"}, 0.85),
    _Kept("section counts", {"select": "h2, h3", "count": True}, 0.6),
    _Kept("item counts", {"select": "li, tr", "count": True}, 0.5),
)


def find(corpus: Corpus) -> Iterator[Candidate]:
    sizes = {layout: sum(not _is_copy(corpus, *pair) for pair in layout.pairs) for layout in corpus.layouts}
    for rank, layout in enumerate(sorted(sizes, key=lambda layout: -sizes[layout])):
        pages = [corpus.site.pages[name] for pair in layout.pairs for name in pair]
        for kind in _KINDS:
            score = kind.worth * saturated(sizes[layout], 0.3) * max(0.3, _NEXT_LANGUAGE**rank)
            draft = partial(_draft, layout, kind)
            yield Candidate("translation", (layout.translation, kind.noun), score, (), draft, pages)


def _is_copy(corpus: Corpus, original: str, translation: str) -> bool:
    """A build may stand the original in for a page that nobody has translated."""
    one, other = (corpus.indexes[corpus.site.pages[name]] for name in (original, translation))
    has_prose = any(text.kind != "code" for text in one.texts)
    return has_prose and np.array_equal(one.passages.words.tokens, other.passages.words.tokens)


def _draft(layout: Layout, kind: _Kept, trial: Trial) -> Draft | None:
    corpus = trial.corpus
    constraint = _constraint(corpus, layout, kind)
    sample = layout.pairs[:: max(1, len(layout.pairs) // _SAMPLE)]
    if len(sample) < len(layout.pairs):
        sampled = Trial(corpus, (corpus.site.pages[name] for pair in sample for name in pair))
        found, missing = _total(sampled.compare_pairs(constraint))
        if found and found < missing:
            return None
    tallies = trial.compare_pairs(constraint)
    (found, missing), agreeing, pairs = _total(tallies), sum(map(holds, tallies)), len(tallies)
    if not found or (found < _KEPT * (found + missing) and (missing > 2 or found < missing)):
        return None
    state = (
        f"agree in {so_many(pairs, pairs, 'pair')}"
        if not missing
        else f"differ in {so_many(pairs - agreeing, pairs, 'pair')}"
    )
    reason = f"{layout.translation} translates {layout.original}, and their {kind.noun} {state} of pages"
    fit = saturated(found, 0.5) * (0.5 + 0.5 * agreeing / pairs)
    return Draft(slug(layout.language, "keeps", kind.noun), constraint, reason, fit)


def _constraint(corpus: Corpus, layout: Layout, kind: _Kept) -> Steps:
    def side(glob: str) -> Steps:
        covered = Glob(glob)
        exclude = corpus.merged(text for name, text in corpus.left_out.items() if covered.bind(name) is not None)
        replace = _without_language(layout) if kind.steps.get("take") == "target" else None
        return steps(page=glob, exclude=exclude, **kind.steps, replace=replace)

    options = {"both_ways": not kind.steps.get("count"), "why": "A translation keeps these as they are."}
    return sides(side(layout.original), side(layout.translation), **options)


def _without_language(layout: Layout) -> dict[str, str]:
    """A translation may link to an original or to its translation, here or on another site, and fragments differ."""
    (before, after), (own_before, own_after) = (glob.split("{path}") for glob in (layout.original, layout.translation))
    page = {f"^{literal(own_before)}": before} if own_before else {f"{literal(own_after)}$": after}
    return {"#.*": "", **page, rf"/(?:{layout.language}|en)(?:-[A-Za-z]{{2}})?(?=/|$)": "", "/$": ""}


def _total(tallies: list[tuple[int, int]]) -> tuple[int, int]:
    return sum(found for found, _ in tallies), sum(missing for _, missing in tallies)
