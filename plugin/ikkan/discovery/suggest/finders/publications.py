"""Papers that are listed on people's or projects' pages and in the full list, each time cited in its own style."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from ikkan.discovery.suggest.candidates import Candidate, Draft, Trial, saturated
from ikkan.discovery.suggest.corpus import Corpus, stem
from ikkan.discovery.suggest.writing import sides, slug, so_many, steps
from ikkan.document.page import Page
from ikkan.text.globs import Glob

# Two styles of citation share words but few 3-grams, so these lists are found by their headings.
_HEADING = re.compile(r"(?i)(?:\w+ )?(?:publications|papers)(?: list)?|\w{0,4}(?:業績|論文)(?:一覧|リスト)?")
_LOOSE = 0.8
"""The ratio for a style that has a word or two more than the other."""


def find(corpus: Corpus) -> Iterator[Candidate]:
    pages = list(filter(corpus.is_own, corpus.originals))
    for whole in (page for page in pages if _HEADING.fullmatch(corpus.indexes[page].title)):
        parts = defaultdict(list)
        for page in pages:
            for section in filter(_HEADING.fullmatch, corpus.indexes[page].sections if page is not whole else ()):
                parts[section].append(page)
        for section, citing in parts.items():
            draft = partial(_draft, whole, section, citing)
            yield Candidate("publications", (whole.name, section), saturated(len(citing), 1), (whole,), draft, citing)


def _draft(whole: Page, section: str, citing: list[Page], trial: Trial) -> Draft | None:
    every = steps(page=_names(trial.corpus, whole, citing), section=section, select="li")
    for ratio in (None, _LOOSE):
        other = steps(page=whole.name, select="li")
        constraint = sides(every, other, compare="words", ratio=ratio, why="The full list has every paper.")
        found, missing = trial.compare(constraint)
        if found > 1 and missing <= max(1, found // 5):
            where = citing[0].name if len(citing) == 1 else f"{len(citing)} pages"
            items = so_many(found, found + missing, "item")
            reason = f"{items} under “{section}” in {where} are cited in {whole.name}, with the same words"
            return Draft(slug(section, "listed-in", stem(whole)), constraint, reason)
    return None


def _names(corpus: Corpus, whole: Page, citing: list[Page]) -> list[str]:
    """A folder of such pages is named by a glob, so that a new page is checked too."""
    globs = {posixpath.join(posixpath.dirname(page.name), f"*{posixpath.splitext(page.name)[1]}") for page in citing}
    glob = Glob(min(globs))
    others = (whole.name, *corpus.translated, *corpus.left_out)
    is_folder = len(globs) == 1 < len(citing) and not any(map(glob.covers, others))
    return [glob.text] if is_folder else [page.name for page in citing]
