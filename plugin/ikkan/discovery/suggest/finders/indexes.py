"""A page that lists other pages: it lists all of a folder, by links or by name, and calls each by its title."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial

from ikkan.discovery.repeats.index import LinkList, NameList
from ikkan.discovery.repeats.lists import name_in
from ikkan.discovery.repeats.searched import Place
from ikkan.discovery.suggest.candidates import Candidate, Draft, Trial, saturated, tally
from ikkan.discovery.suggest.corpus import Corpus, describe, is_index, stem
from ikkan.discovery.suggest.model import Steps
from ikkan.discovery.suggest.selectors import Reading, best_pair, lasting, readings
from ikkan.discovery.suggest.writing import sides, slug, so_many, steps
from ikkan.discovery.weights import Suggest
from ikkan.document.addresses import target
from ikkan.document.page import Page
from ikkan.document.words import hashes
from ikkan.readers.pages import HtmlPage
from ikkan.text.endings import RST_ENDINGS

_LINKS = {"column": "table a", "list": "li a", "sublist": "li a", "terms": "dt a"}
_BY_FILE = {"take": "address", "match": r"([^/]+)\.\w+$"}
_BY_TITLE = {"select": "h1"}


def find(corpus: Corpus) -> Iterator[Candidate]:
    folders = defaultdict(list)
    for name in corpus.site.pages:
        for glob in _globs(name):
            folders[glob].append(name)
    sizes = Counter(glob for page in corpus.originals for glob in _globs(page.name))
    for page in corpus.originals:
        for selector, linked in _linked(corpus, page, folders).items():
            for glob, count in sorted(Counter(glob for name in linked for glob in _globs(name)).items()):
                if 2 * count + 2 >= sizes[glob]:
                    yield from _linking(corpus, page, selector, linked, glob, folders[glob])
        for links in corpus.indexes[page].links if corpus.is_own(page) else ():
            if links.place.lead == "a" and links.place.kind in ("list", "column"):
                yield from _labelled(corpus, page, links)
    yield from _naming(corpus, folders)


def _globs(name: str) -> list[str]:
    """A built site has a folder for each page."""
    folder, file = posixpath.split(name)
    base, ending = posixpath.splitext(file)
    beside = posixpath.join(folder, f"*{ending}")
    return [beside, posixpath.join(posixpath.dirname(folder), "*", file)] if folder and base == "index" else [beside]


def _linked(corpus: Corpus, page: Page, folders: dict[str, list[str]]) -> dict[str, set[str]]:
    """By the selector of the links. Those in running text aren't indexed: a folder's index may have them all."""
    linked: dict[str, set[str]] = defaultdict(set)
    for links in corpus.indexes[page].links:
        names = {target(corpus.site, page, href).partition("#")[0] for href in set(links.hrefs)} - {page.name}
        selector = _LINKS.get(links.place.kind, f"{links.place.name} a")
        linked[selector] |= {name for name in names if corpus.site.pages.get(name) in corpus.indexes}
    glob = _globs(page.name)[0]
    # Sphinx warns of a page that no toctree has, and the links of built HTML may be a generator's.
    is_markdown = not isinstance(page, HtmlPage) and not page.file.endswith(RST_ENDINGS)
    if not linked and "/" in glob and is_index(page.name) and corpus.is_own(page) and is_markdown:
        return {"a": {name for name in folders[glob] if not _excuse(corpus, page, glob, name)}}
    return linked


def _linking(
    corpus: Corpus, page: Page, selector: str, linked: set[str], glob: str, members: list[str]
) -> Iterator[Candidate]:
    unlinked = {name: _excuse(corpus, page, glob, name) for name in members if name not in linked}
    listed, missing = len(members) - len(unlinked), sum(not excuse for excuse in unlinked.values())
    folder = glob.partition("*")[0].rstrip("/")
    is_its_index = (posixpath.dirname(page.name) == folder and is_index(page.name)) or page.name.startswith(
        f"{folder}."
    )
    least, share = (2, Suggest.UNLISTED_BY_ITS_INDEX) if is_its_index and folder else (3, Suggest.UNLISTED)
    if listed < least or missing > max(1, share * (listed + missing)):
        return
    worth = 1 if is_its_index else Suggest.WORTH["index"] * min(1, 2 * listed / len(linked)) * saturated(listed, 2)
    worth *= (Suggest.ALMOST if missing else 1) * (1 if folder and selector != "a" else Suggest.LOOSE_INDEX)
    draft = partial(_links_draft, page, selector, glob, sorted(set(filter(None, unlinked.values()))))
    reads = [corpus.site.pages[name] for name in members]
    yield Candidate("folder", (page.name, glob), worth * saturated(listed, 2), (page,), draft, reads, has_past=False)


def _excuse(corpus: Corpus, page: Page, glob: str, name: str) -> str | None:
    """What to exclude, if this page is one that an index has no need to list."""
    is_another_index = "*/" not in glob and is_index(name)
    return name if name == page.name or is_another_index else corpus.translated.get(name) or corpus.left_out.get(name)


def _links_draft(page: Page, selector: str, glob: str, exclude: list[str], trial: Trial) -> Draft | None:
    constraint = sides(
        steps(page=glob, exclude=exclude, take="address"),
        trial.corpus.source(page) | {"select": selector, "take": "target", "replace": {"#.*": ""}},
        why="The index links to every page of the folder.",
    )
    listed, missing = trial.compare(constraint)
    if not listed or (selector == "a" and (listed < Suggest.LEAST_ITEMS or not Suggest.is_near(listed, missing))):
        return None
    reason = f"{page.name} links to {so_many(listed, listed + missing, 'page')} {glob}"
    folder = posixpath.basename(glob.partition("*")[0].rstrip("/"))
    return Draft(slug(folder, "pages-listed-in", "index" if stem(page) == folder else stem(page)), constraint, reason)


def _naming(corpus: Corpus, folders: dict[str, list[str]]) -> Iterator[Candidate]:
    """As a program's help names the pages of its commands."""
    named = {}
    for glob, names in folders.items():
        members = [page for name in names if (page := corpus.site.pages[name]) in corpus.indexes and not is_index(name)]
        titles, stems = [name_in(corpus.indexes[page].title) for page in members], list(map(stem, members))
        for way, texts in ((_BY_TITLE, titles), (_BY_FILE, list(map(str.casefold, stems)))):
            if "/" in glob and len(members) >= Suggest.LEAST_ITEMS and all(texts):
                every = steps(page=glob, exclude=sorted({*names} - {page.name for page in members})) | way
                named[frozenset(hashes(texts).tolist())] = members, every
    sizes = set(map(len, named))
    for page in corpus.originals:
        index = corpus.indexes[page]
        linked = {links.place for links in index.links}
        for number, (each, size) in enumerate(zip(index.lists, index.names.sizes.tolist(), strict=True)):
            if size not in sizes or each.place in linked or each.place.kind == "example" or corpus.is_remote(page):
                continue
            if found := named.get(frozenset(index.names.tokens_of(number).tolist())):
                places = page.name, posixpath.dirname(found[0][0].name)
                score = Suggest.WORTH["index"] * saturated(size * each.telling, Suggest.HALF_ITEMS)
                yield Candidate("titles", places, score, (page,), partial(_names_draft, page, each, *found), found[0])


def _names_draft(page: Page, listed: NameList, members: list[Page], every: Steps, trial: Trial) -> Draft | None:
    names = Reading(every, frozenset(item.value for member in members for item in trial.items(member, every)), 0)
    best = best_pair([names], readings(trial, page, listed.place))
    if best is None or best[0].values != best[1].values:
        return None
    other = trial.corpus.source(page) | lasting(listed.place, best[1])
    constraint = sides(every, other, both_ways=True, ignore_case=best[2], why="Each of these has a page of its own.")
    folder = posixpath.dirname(members[0].name)
    reason = f"{describe(listed.place, page)} names all {len(members)} pages in {folder}/"
    return Draft(slug(posixpath.basename(folder), "pages-named-in", stem(page)), constraint, reason)


def _labelled(corpus: Corpus, page: Page, links: LinkList) -> Iterator[Candidate]:
    targets = [target(corpus.site, page, href).partition("#") for href in links.hrefs]
    linked = [corpus.site.pages.get(name) for name, _, _ in targets]
    titled = 0
    for label, (_, _, fragment), other in zip(links.labels, targets, linked, strict=True):
        if label and other and (index := corpus.indexes.get(other)):
            titled += label in (index.headings if fragment else (index.title.casefold(),))
    if len(linked) >= Suggest.LEAST_ITEMS and Suggest.is_near(titled, len(linked) - titled):
        pages = [other for other in dict.fromkeys(linked) if other]
        score = Suggest.WORTH["labels"] * saturated(titled, Suggest.HALF_ITEMS) * (titled / len(linked)) ** 2
        draft = partial(_labels_draft, page, links.place, pages, any(fragment for _, _, fragment in targets))
        yield Candidate("labels", (f"{page.name} {links.place.section}",), score, (page,), draft, pages)


def _labels_draft(page: Page, place: Place, linked: list[Page], has_fragments: bool, trial: Trial) -> Draft | None:
    corpus = trial.corpus
    link = 'a:first-child:not([href*="//"])'
    where = {"column": place.name, "select": link} if place.kind == "column" else {"select": f"li {link}"}
    folder = posixpath.commonpath([posixpath.dirname(other.name) for other in linked])
    pages = "**" if len(corpus.site.pages) <= Suggest.READ_WHOLE else posixpath.join(folder, "**")
    unread = sorted(name for name in corpus.unreadable if name in corpus.site.pages)
    constraint = sides(
        steps(page=page.name, section=place.section, **where, key={"take": "target"}),
        steps(page=pages, exclude=unread, select="h1, h2, h3, h4" if has_fragments else "h1", key={"take": "address"}),
        ignore_case=True,
        why="These links are labelled with the titles that they lead to.",
    )
    outcome = trial.check(constraint)
    found, differing = tally(outcome)
    read = {page.name, *(other.name for other in linked)}
    keys = {item.key[0].partition("#")[0] for selected in outcome.every.values() for item in selected.items}
    if found < 2 or not Suggest.is_near(found, differing) or not keys <= read:
        return None
    reason = (
        f"{so_many(found, found + differing, 'link')} of {describe(place, page)} repeat the title that they lead to"
    )
    return Draft(slug(stem(page), place.section, "links-are-titles"), constraint, reason)
