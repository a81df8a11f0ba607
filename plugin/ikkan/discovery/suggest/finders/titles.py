"""A list that names every page of a folder without linking to them, as a program's help names its commands' pages."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import filterfalse

from ikkan.discovery.repeats.index import ItemSet
from ikkan.discovery.repeats.item_sets import LEAST_ITEMS, name_in
from ikkan.discovery.suggest.candidates import Candidate, Draft, Trial, saturated
from ikkan.discovery.suggest.corpus import Corpus, describe, stem
from ikkan.discovery.suggest.finders.folders import is_index
from ikkan.discovery.suggest.model import Steps
from ikkan.discovery.suggest.selectors import Reading, best_pair, lasting, readings
from ikkan.discovery.suggest.writing import sides, slug, so_many, steps
from ikkan.document.page import Page
from ikkan.document.words import hashes

_BY_FILE = {"take": "address", "match": r"([^/]+)\.\w+$"}
_BY_TITLE = {"select": "h1"}


def find(corpus: Corpus) -> Iterator[Candidate]:
    folders = {frozenset(hashes(names).tolist()): (members, way) for members, way, names in _folders(corpus)}
    sizes = set(map(len, folders))
    for page in filterfalse(corpus.is_remote, corpus.originals):
        index = corpus.indexes[page]
        linked = {listing.place for listing in index.listings}
        for number, (each, size) in enumerate(zip(index.sets, index.items.sizes.tolist(), strict=True)):
            if size not in sizes or each.place in linked or each.place.kind == "example":
                continue
            if found := folders.get(frozenset(index.items.tokens_of(number).tolist())):
                members, way = found
                places = page.name, posixpath.dirname(members[0].name)
                score = 0.9 * saturated(size * each.telling, 3)
                yield Candidate("titles", places, score, (page,), partial(_draft, page, each, members, way), members)


def _folders(corpus: Corpus) -> Iterator[tuple[list[Page], Steps, list[str]]]:
    """Each folder's pages, a way to select a name for each, and those names."""
    folders = defaultdict(list)
    for page in filter(corpus.is_own, corpus.originals):
        if "/" in page.name and not is_index(page.name):
            folders[posixpath.dirname(page.name)].append(page)
    for members in folders.values():
        if len(members) >= LEAST_ITEMS:
            titles = [name_in(corpus.indexes[page].title) for page in members]
            ways = (_BY_TITLE, titles), (_BY_FILE, [stem(page).casefold() for page in members])
            yield from ((members, way, names) for way, names in ways if all(names))


def _draft(page: Page, listed: ItemSet, members: list[Page], way: Steps, trial: Trial) -> Draft | None:
    folder, ending = posixpath.dirname(members[0].name), posixpath.splitext(members[0].name)[1]
    names = Reading(way, frozenset(item.value for member in members for item in trial.items(member, way)), 0)
    best = best_pair([names], readings(trial, page, listed.place))
    if best is None or best[0].values != best[1].values:
        return None
    beside = {name for name in trial.corpus.site.pages if posixpath.dirname(name) == folder and name.endswith(ending)}
    constraint = sides(
        steps(page=f"{folder}/*{ending}", exclude=sorted(beside - {member.name for member in members})) | way,
        trial.corpus.source(page) | lasting(trial, page, listed.place, best[1], must_all_be_found=True),
        both_ways=True,
        ignore_case=best[2],
        why="Each of these has a page of its own.",
    )
    reason = f"{describe(listed.place, page)} names {so_many(len(members), len(members), 'page')} in {folder}/"
    return Draft(slug(posixpath.basename(folder), "pages-named-in", stem(page)), constraint, reason)
