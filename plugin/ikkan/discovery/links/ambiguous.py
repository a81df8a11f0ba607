"""One specific label that leads to several pages."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ikkan.discovery.links.directory import Directory, shared_folders
from ikkan.discovery.links.outlines import Link
from ikkan.discovery.links.rules import finding
from ikkan.discovery.weights import Links
from ikkan.findings import Finding, Related


def ambiguous_labels(links: Sequence[Link], directory: Directory) -> Iterator[Finding]:
    """One finding for each further page that a label leads to, unless that page's own names explain the label."""
    by_label = defaultdict(list)
    for link in links:
        is_named = link.is_name or not link.label.isascii()
        if is_named and not link.is_code and link.target != link.page.name and directory.words.is_specific(link.label):
            by_label[link.label.casefold()].append(link)
    for uses in by_label.values():
        if 1 < len({directory.versions(link.target)[0] for link in uses}) <= Links.MOST_TARGETS:
            yield from _strays(uses, directory)


def _strays(uses: list[Link], directory: Directory) -> Iterator[Finding]:
    def page_of(link: Link) -> str:
        return directory.versions(link.target)[0]

    def is_explained(link: Link) -> bool:
        if link.target not in directory.outlines:
            return False
        return (
            directory.fits(link)
            or directory.is_within_named(link)
            or bool(
                link.fragment
                and (not directory.outlines[link.target].heading_at(link.fragment) or directory.mentions(link))
            )
        )

    counts = Counter(map(page_of, uses))
    usual = max(uses, key=lambda link: (is_explained(link), counts[page_of(link)]))
    shown = {page_of(usual)}
    for link in uses:
        if page_of(link) not in shown and not _are_parallel(link, usual) and not is_explained(link):
            shown.add(page_of(link))
            message = f'"{link.typed}" leads to {link.target} here, and to {usual.target} elsewhere'
            related = [Related(usual.location, f"this leads to {usual.target}")]
            yield finding("ambiguous-label", link, message, related, "correct one link, or tell the labels apart")


def _are_parallel(one: Link, other: Link) -> bool:
    """Each product or version may have its own "Advanced guide", to a page of the same file name."""
    return one.target.rpartition("/")[2] == other.target.rpartition("/")[2] and all(
        shared_folders(link.page.name, link.target) > shared_folders(link.page.name, rival.target)
        for link, rival in ((one, other), (other, one))
    )
