"""A page that links to every page of a folder."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ikkan.discovery.suggest.candidates import Candidate, Draft, Trial, saturated
from ikkan.discovery.suggest.corpus import Corpus, stem
from ikkan.discovery.suggest.writing import sides, slug, so_many, steps
from ikkan.document.addresses import target
from ikkan.document.page import Page
from ikkan.readers.pages import MarkdownPage

_LINKS = {"column": "table a", "list": "li a", "terms": "dt a"}
_INDEXES = ("index", "readme", "overview")


def find(corpus: Corpus) -> Iterator[Candidate]:
    folders = defaultdict(list)
    for name in corpus.site.pages:
        for glob in _globs(name):
            folders[glob].append(name)
    sizes = Counter(glob for page in corpus.originals for glob in _globs(page.name))
    for page in corpus.originals:
        for selector, linked in _linked(corpus, page).items():
            for glob, count in sorted(Counter(glob for name in linked for glob in _globs(name)).items()):
                if 2 * count + 2 >= sizes[glob]:
                    yield from _candidate(corpus, page, selector, linked, glob, folders[glob])
    for page in corpus.originals:
        # Links in running text are not indexed. Those of built HTML may be a generator's.
        if isinstance(page, MarkdownPage) and corpus.is_own(page) and not corpus.indexes[page].listings:
            yield from _in_prose(corpus, page, folders)


def is_index(name: str) -> bool:
    return posixpath.splitext(posixpath.basename(name))[0].lower() in _INDEXES


def _in_prose(corpus: Corpus, page: Page, folders: dict[str, list[str]]) -> Iterator[Candidate]:
    glob = _globs(page.name)[0]
    if "/" in glob and is_index(page.name):
        linked = {name for name in folders[glob] if not _excuse(corpus, page, glob, name)}
        for found in _candidate(corpus, page, "a", linked, glob, folders[glob]):
            yield replace(found, score=0.6 * found.score)


def _globs(name: str) -> list[str]:
    """A built site has a folder for each page."""
    folder, file = posixpath.split(name)
    base, ending = posixpath.splitext(file)
    beside = posixpath.join(folder, f"*{ending}")
    return [beside, posixpath.join(posixpath.dirname(folder), "*", file)] if folder and base == "index" else [beside]


def _linked(corpus: Corpus, page: Page) -> dict[str, set[str]]:
    linked: dict[str, set[str]] = defaultdict(set)
    for listing in corpus.indexes[page].listings:
        names = (target(corpus.site, page, href).partition("#")[0] for href in set(listing.hrefs))
        selector = _LINKS.get(listing.place.kind, f"{listing.place.name} a")
        linked[selector] |= {
            name for name in names if corpus.site.pages.get(name) in corpus.indexes and name != page.name
        }
    return linked


def _candidate(
    corpus: Corpus, page: Page, selector: str, linked: set[str], glob: str, members: list[str]
) -> Iterator[Candidate]:
    unlinked = {name: _excuse(corpus, page, glob, name) for name in members if name not in linked}
    listed, missing = len(members) - len(unlinked), sum(not excuse for excuse in unlinked.values())
    folder = glob.partition("*")[0].rstrip("/")
    is_within = posixpath.dirname(page.name) == folder
    is_its_index = (is_within and is_index(page.name)) or page.name.startswith(f"{folder}.")
    if listed < (2 if is_its_index and folder else 3) or missing > max(1, listed // 6):
        return
    worth = 1.0 if is_its_index else 0.8 * min(1, 2 * listed / len(linked)) * saturated(listed, 2)
    score = (
        worth * saturated(listed, 2) * (1 if not missing else 0.85 if is_its_index else 0.6) * (1 if folder else 0.6)
    )
    exclude = sorted(set(filter(None, unlinked.values())))
    draft = partial(_draft, page, selector, glob, exclude)
    yield Candidate("folder", (page.name, glob), score, (page,), draft, [corpus.site.pages[name] for name in members])


def _excuse(corpus: Corpus, page: Page, glob: str, name: str) -> str | None:
    """What to exclude, if this page is one that an index has no need to list."""
    is_another_index = "*/" not in glob and is_index(name)
    return name if name == page.name or is_another_index else corpus.translated.get(name) or corpus.left_out.get(name)


def _draft(page: Page, selector: str, glob: str, exclude: list[str], trial: Trial) -> Draft | None:
    constraint = sides(
        steps(page=glob, exclude=exclude, take="address"),
        trial.corpus.source(page) | {"select": selector, "take": "target", "replace": {"#.*": ""}},
        why="The index links to every page of the folder.",
    )
    listed, missing = trial.compare(constraint)
    if missing > max(1, listed // 6) or (selector == "a" and listed < 3):
        return None
    reason = (
        f"{page.name} links to {so_many(listed, listed + missing, 'page')} {glob}, and a new page is easily forgotten"
    )
    folder = posixpath.basename(glob.partition("*")[0].rstrip("/"))
    return Draft(slug(folder, "pages-listed-in", "index" if stem(page) == folder else stem(page)), constraint, reason)
