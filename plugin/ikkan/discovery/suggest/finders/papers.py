"""Papers that people's or projects' pages cite, against the full list, each in its own style."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial

from ikkan.discovery.suggest.candidates import Candidate, Draft, Trial, saturated
from ikkan.discovery.suggest.corpus import Corpus, stem
from ikkan.discovery.suggest.writing import sides, slug, so_many, steps
from ikkan.discovery.weights import Records
from ikkan.document.page import Page
from ikkan.pairing.entries import entries
from ikkan.pairing.papers import Papers
from ikkan.text.globs import Glob
from ikkan.text.lexicon import PUBLICATIONS


def find(corpus: Corpus) -> Iterator[Candidate]:
    cited = {
        page: trees for page in filter(corpus.is_own, corpus.originals) if (trees := corpus.indexes[page].citations)
    }
    listed = {page: [(name, entry) for name, tree in cited[page] for entry in entries([tree])] for page in cited}
    # The longest lists, and of equals the one that is titled as such.
    pages = sorted(listed, key=lambda page: (-len(listed[page]), not PUBLICATIONS.search(corpus.indexes[page].title)))
    for number, whole in enumerate(pages[: Records.MOST_FULL_LISTS]):
        citing: dict[str, Counter[Page]] = defaultdict(Counter)
        for page in pages[number + 1 :]:
            found = dict(Papers(*([entry for _, entry in listed[each]] for each in (page, whole))).pairs)
            for section, entry in listed[page]:
                citing[section][page] += entry in found
        for section, counts in citing.items():
            if counts.total() > 1:
                parts = [page for page in listed if counts[page]]
                score = saturated(len(parts), 0.5) * saturated(counts.total() - 1, 0.5)
                draft = partial(_draft, whole, section, parts)
                yield Candidate("publications", (whole.name, section), score, (whole,), draft, _beside(corpus, parts))


def _beside(corpus: Corpus, pages: list[Page]) -> list[Page]:
    folders = {posixpath.dirname(page.name) for page in pages}
    return [page for page in corpus.originals if posixpath.dirname(page.name) in folders]


def _draft(whole: Page, section: str, citing: list[Page], trial: Trial) -> Draft | None:
    corpus, (folder, file) = trial.corpus, posixpath.split(citing[0].name)
    # A folder of such pages is named by a glob, so that a new page is checked too.
    glob = Glob(posixpath.join(folder, f"*{posixpath.splitext(file)[1]}"))
    is_folder = bool(section) and all(glob.covers(page.name) for page in citing) and len(citing) > 1
    is_folder = is_folder and not any(map(glob.covers, (whole.name, *corpus.translated, *corpus.left_out)))
    names = glob.text if is_folder else [page.name for page in citing]
    for select in ("li", "p"):
        every = steps(page=names, section=section, select=select)
        constraint = sides(every, steps(page=whole.name), compare="records", why="The full list has each of these.")
        found, missing = trial.compare(constraint)
        if found > 1 and found >= Records.SHARE_IN_FULL_LIST * (found + missing):
            where = citing[0].name if len(citing) == 1 else f"{len(citing)} pages"
            papers = so_many(found, found + missing, "paper") + f" under “{section}”" * bool(section)
            reason = f"{papers} in {where} are in {whole.name}, with the same year, venue and authors"
            return Draft(slug(section or stem(citing[0]), "listed-in", stem(whole)), constraint, reason)
    return None
