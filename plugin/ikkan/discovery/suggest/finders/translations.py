"""For each language: that its pages translate their originals, and that they keep the headings' ids."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from ikkan.discovery.repeats.translations import Layout
from ikkan.discovery.suggest.candidates import Candidate, Draft, Trial, candidate_id, holds, saturated
from ikkan.discovery.suggest.corpus import Corpus
from ikkan.discovery.suggest.model import Steps
from ikkan.discovery.suggest.writing import sides, slug, so_many, steps
from ikkan.discovery.weights import Translations
from ikkan.text.globs import Glob

_REPLACED = ("code lines", "link targets", "code spans", "table numbers", "flags", "section counts", "item counts")
"""Each was once a suggestion of its own, and may have been rejected."""


def find(corpus: Corpus) -> Iterator[Candidate]:
    sizes = {layout: sum(not _is_copy(corpus, *pair) for pair in layout.pairs) for layout in corpus.layouts}
    for rank, layout in enumerate(sorted(sizes, key=lambda layout: -sizes[layout])):
        pages = [corpus.site.pages[name] for pair in layout.pairs for name in pair]
        score = saturated(sizes[layout], 0.3) * max(0.3, Translations.NEXT_LANGUAGE**rank)
        formerly = tuple(candidate_id("translation", (layout.translation, noun)) for noun in _REPLACED)
        places, worth = (layout.translation, "pages"), Translations.WORTH["pages"]
        yield Candidate(
            "translation", places, worth * score, (), partial(_pages, layout), pages, formerly, has_past=False
        )
        places, worth = (layout.translation, "heading ids"), Translations.WORTH["heading ids"]
        yield Candidate("translation", places, worth * score, (), partial(_heading_ids, layout), pages, has_past=False)


def _is_copy(corpus: Corpus, original: str, translation: str) -> bool:
    """A build may stand the original in for a page that nobody has translated."""
    one, other = (corpus.indexes[corpus.site.pages[name]] for name in (original, translation))
    has_prose = any(text.kind != "code" for text in one.texts)
    return has_prose and np.array_equal(one.passages.words.tokens, other.passages.words.tokens)


def _pages(layout: Layout, trial: Trial) -> Draft:
    """Where every page is translated today, the next one is expected to be."""
    corpus = trial.corpus
    paired = {name for each in corpus.layouts for _, name in each.pairs} | {name for name, _ in layout.pairs}
    globs = (Glob(layout.original), Glob(layout.translation))
    named = (name for name in corpus.site.pages if any(glob.bind(name) is not None for glob in globs))
    is_whole = all(name in paired or name in corpus.left_out for name in named)
    # The pattern of unmarked originals also covers the pages of a third language.
    is_whole = is_whole and not any(globs[0].bind(each.pairs[0][1]) for each in corpus.layouts if each != layout)
    options: Steps = {"compare": "translation", "both_ways": True, **({"needs_partner": True} if is_whole else {})}
    constraint = sides(*_sides(corpus, layout), **options, why="A translation has the same parts and the same facts.")
    reason = f"{layout.translation} translates {layout.original}: sections, rows, items and their facts go together"
    return Draft(slug(layout.language, "translation"), constraint, reason)


def _heading_ids(layout: Layout, trial: Trial) -> Draft | None:
    both = _sides(trial.corpus, layout, select="h2, h3, h4", take="@id")
    constraint = sides(*both, both_ways=True, why="A translation keeps these as they are.")
    tallies = trial.compare_pairs(constraint)
    found, missing = (sum(tally[side] for tally in tallies) for side in (0, 1))
    if not found or (found < Translations.KEPT_IDS * (found + missing) and (missing > 2 or found < missing)):
        return None
    agreeing, pairs = sum(map(holds, tallies)), len(tallies)
    state = (
        f"differ in {so_many(pairs - agreeing, pairs, 'pair')}"
        if missing
        else f"agree in {so_many(pairs, pairs, 'pair')}"
    )
    reason = f"{layout.translation} translates {layout.original}, and their heading ids {state} of pages"
    fit = saturated(found, 0.5) * (0.5 + 0.5 * agreeing / pairs)
    return Draft(slug(layout.language, "keeps", "heading ids"), constraint, reason, fit)


def _sides(corpus: Corpus, layout: Layout, **more: str) -> tuple[Steps, Steps]:
    def side(glob: str) -> Steps:
        covered = Glob(glob)
        exclude = corpus.merged(text for name, text in corpus.left_out.items() if covered.bind(name) is not None)
        return steps(page=glob, exclude=exclude, **more)

    return side(layout.original), side(layout.translation)
