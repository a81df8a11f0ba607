"""A list or table whose links are labelled with the titles of the pages that they lead to."""

import posixpath
from collections.abc import Iterator
from functools import partial

from ikkan.discovery.repeats.item_sets import LEAST_ITEMS
from ikkan.discovery.repeats.listings import Listing
from ikkan.discovery.repeats.outline import Place
from ikkan.discovery.suggest.candidates import Candidate, Draft, Trial, saturated, tally
from ikkan.discovery.suggest.corpus import Corpus, describe, stem
from ikkan.discovery.suggest.writing import sides, slug, so_many, steps
from ikkan.document.addresses import target
from ikkan.document.page import Page

_SMALL_SITE = 300
"""Up to this many pages, a check can afford to read them all."""


def find(corpus: Corpus) -> Iterator[Candidate]:
    for page in filter(corpus.is_own, corpus.originals):
        for listing in corpus.indexes[page].listings:
            if listing.place.lead == "a" and listing.place.kind in ("list", "column"):
                yield from _candidate(corpus, page, listing)


def _candidate(corpus: Corpus, page: Page, listing: Listing) -> Iterator[Candidate]:
    targets = [target(corpus.site, page, href).partition("#") for href in listing.hrefs]
    linked = [corpus.site.pages.get(name) for name, _, _ in targets]
    titled = 0
    for label, (_, _, fragment), other in zip(listing.labels, targets, linked, strict=True):
        if label and other and (index := corpus.indexes.get(other)):
            titled += label in (title.casefold() for title in (index.title, *(index.sections if fragment else ())))
    if titled >= max(LEAST_ITEMS - 1, 0.75 * len(linked) - 0.5) and len(linked) >= LEAST_ITEMS:
        pages = [other for other in dict.fromkeys(linked) if other]
        score = 0.75 * saturated(titled, 3) * (titled / len(linked)) ** 2
        draft = partial(_draft, page, listing.place, pages, any(fragment for _, _, fragment in targets))
        yield Candidate("labels", (f"{page.name} {listing.place.section}",), score, (page,), draft, pages)


def _draft(page: Page, place: Place, linked: list[Page], has_fragments: bool, trial: Trial) -> Draft | None:
    corpus = trial.corpus
    link = 'a:first-child:not([href*="//"])'
    where = {"column": place.name, "select": link} if place.kind == "column" else {"select": f"li {link}"}
    folder = posixpath.commonpath([posixpath.dirname(other.name) for other in linked])
    pages = "**" if len(corpus.site.pages) <= _SMALL_SITE else posixpath.join(folder, "**")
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
    if found < LEAST_ITEMS - 1 or differing > max(1, found // 5) or not keys <= read:
        return None
    reason = (
        f"{so_many(found, found + differing, 'link')} of {describe(place, page)} repeat the title that they lead to"
    )
    return Draft(slug(stem(page), place.section, "links-are-titles"), constraint, reason)
