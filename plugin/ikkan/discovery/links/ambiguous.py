"""One specific label that leads to several pages."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace

from ikkan.discovery.links.directory import Directory, shared_folders
from ikkan.discovery.links.outlines import Link
from ikkan.discovery.links.rules import finding
from ikkan.discovery.weights import Links
from ikkan.findings import Finding, Related


def ambiguous_labels(links: Sequence[Link], directory: Directory) -> Iterator[Finding]:
    """One finding for each further page that a label leads to, unless that page's own names explain the label."""
    by_label, labels = defaultdict(list), defaultdict(set)
    for link in links:
        labels[link.page.name, link.address].add(link.label.casefold())
        is_named = link.is_name or not link.label.isascii()
        if is_named and not link.is_code and link.target != link.page.name and directory.words.is_specific(link.label):
            by_label[link.label.casefold()].append(link)
    shared = {place for place, own in labels.items() if len(own) > 1}
    for uses in by_label.values():
        if 1 < len({directory.versions(link.target)[0] for link in uses}) <= Links.MOST_TARGETS:
            yield from _strays(uses, directory, shared)


def _strays(uses: list[Link], directory: Directory, shared: Container[tuple[str, str]]) -> Iterator[Finding]:
    """`shared` has each page and address that several labels lead to, as they do where a link was copied."""

    def page_of(link: Link) -> str:
        return directory.versions(link.target)[0]

    def is_explained(link: Link) -> bool:
        return link.target in directory.outlines and (directory.fits(link) or directory.is_within_named(link))

    def soundness(link: Link) -> tuple[bool, float, bool, int, bool]:
        is_spoken_of = link.target in directory.outlines and directory.touches_on(link)
        share, is_copied = directory.share(link, link), (link.page.name, link.address) in shared
        return is_explained(link), share, is_spoken_of, counts[page_of(link)], not is_copied

    def is_astray(link: Link) -> bool:
        if not (link.is_name or is_explained(usual) or counts[page_of(usual)] > 1):
            return False  # a sentence may say the same of several pages
        if link.target not in directory.outlines:
            return True
        if is_explained(link) or (directory.half_fits(link) and directory.touches_on(link)):
            return False
        if not link.fragment:
            return True
        # Sections of several pages may deal with one topic.
        is_foreign = not directory.share(link, link) and not directory.touches_on(link)
        heading = directory.outlines[link.target].heading_at(link.fragment)
        return link.is_name and is_explained(usual) and is_foreign and heading is not None

    counts = Counter(map(page_of, uses))
    usual = max(uses, key=soundness)
    shown = {page_of(usual)}
    for link in uses:
        if page_of(link) not in shown and not _are_parallel(link, usual) and is_astray(link):
            shown.add(page_of(link))
            message = f'"{link.typed}" leads to {link.target} here, and to {usual.target} elsewhere'
            related = [Related(replace(usual.location, compared=usual.address), f"this leads to {usual.target}")]
            yield finding("ambiguous-label", link, message, related, "correct one link, or tell the labels apart")


def _are_parallel(one: Link, other: Link) -> bool:
    """Each product or version may have its own "Advanced guide", to a page of the same file name."""
    return one.target.rpartition("/")[2] == other.target.rpartition("/")[2] and all(
        shared_folders(link.page.name, link.target) > shared_folders(link.page.name, rival.target)
        for link, rival in ((one, other), (other, one))
    )
