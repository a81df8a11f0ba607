"""Two links of one page that have each other's targets."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ikkan.discovery.links.directory import Claim, Directory
from ikkan.discovery.links.outlines import Link
from ikkan.discovery.weights import Links


def crossings(links: Iterable[Link], directory: Directory) -> Iterator[tuple[Link, Link]]:
    """Each link whose label doesn't fit its target, with the link of its page that has the target it wants."""
    doubtful: dict[str, dict[tuple[str, str], Link]] = defaultdict(dict)
    for link in links:
        if directory.share(link, link) < 1:
            doubtful[link.page.name][link.label, link.address] = link
    for on_page in doubtful.values():
        some = list(on_page.values())[: Links.MOST_CROSSINGS_TRIED]
        having: dict[str, list[int]] = {}
        for link in some:
            lacking = directory.lacking(link)
            having |= {term: directory.having(term, some) for term in lacking if term not in having}
            better = [some[index] for index in sorted({index for term in lacking for index in having[term]})]
            if swapped := [other for other in better if _are_swapped(link, other, directory)]:
                yield link, max(swapped, key=lambda other: directory.share(link, other) + directory.share(other, link))


def _are_swapped(link: Link, other: Link, directory: Directory) -> bool:
    """Both labels would fit better, however they are worded. If the other says nothing, the first must say more."""
    own, across = directory.share(link, link), directory.share(link, other)
    others_own, others_across = directory.share(other, other), directory.share(other, link)
    if across <= own:
        return False
    if any(each.is_code and directory.mentions(each) and each.fragment for each in (link, other)):
        return False  # an option may lead to the section that explains it, as well as to its own heading
    if others_across > others_own and (across - own + others_across - others_own >= 1 or across == others_across == 1):
        return True
    if across < 1 or others_across < others_own or directory.words.is_generic(link.label):
        return False
    if not (link.is_name or directory.words.is_specific(link.label)):
        return False  # one word of a sentence may lead anywhere
    if own == 0 and not directory.touches_on(link) and not directory.half_fits(link):
        return True
    return own <= 0.5 and others_own == 0 and _names_exactly(link, other, directory) and not directory.mentions(link)


def _names_exactly(link: Link, other: Link, directory: Directory) -> bool:
    """Whether the label is the very title, file name or heading of the other link's target."""
    outline = directory.outlines[other.target]
    heading = outline.heading_at(other.fragment)
    return any(
        named.outline is outline and named.heading is heading and named.claim != Claim.PART_OF_TITLE
        for named in directory.named_by(link.label)
    )
