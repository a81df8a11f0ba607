"""All the checks on one site's link labels."""

from collections.abc import Callable, Container, Sequence

from ikkan.discovery.links.ambiguous import ambiguous_labels
from ikkan.discovery.links.directory import Directory
from ikkan.discovery.links.former import FormerTitles, Past
from ikkan.discovery.links.outlines import Link, Outline
from ikkan.discovery.links.targets import WrongTargets
from ikkan.discovery.links.variants import spelling_variants
from ikkan.findings import Finding


def check_links(
    links: Sequence[Link], directory: Directory, assets: Container[str], past: Callable[[Outline], Sequence[Past]]
) -> list[Finding]:
    """A link gets one finding at most, the most telling."""
    former = FormerTitles(directory, past)
    wrong = WrongTargets(directory, (link for link in links if link.target in directory.outlines))
    links = [link for link in links if directory.words.terms(link.label)]
    findings, sound = [], []
    for link in links:
        if link.target in directory.outlines and (found := former.finding(link) or wrong.finding(link)):
            findings.append(found)
        else:
            sound.append(link)
    within = [link for link in sound if link.target in directory.outlines or link.target in assets]
    findings += [*spelling_variants(sound, directory), *ambiguous_labels(within, directory)]
    # An included file shows one link on several pages.
    return list({finding.location: finding for finding in reversed(findings)}.values())
