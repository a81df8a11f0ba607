"""Labels that name one place and lead to another."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from ikkan.discovery.links.crossings import crossings
from ikkan.discovery.links.directory import Claim, Directory, Named, shared_folders
from ikkan.discovery.links.outlines import Link
from ikkan.discovery.links.rules import finding
from ikkan.discovery.links.terms import is_shortened, steps_of
from ikkan.discovery.repeats.left_out import left_out
from ikkan.discovery.weights import Links
from ikkan.findings import Finding, Related
from ikkan.text.scripts import is_japanese
from ikkan.text.terms import stems


class WrongTargets:
    def __init__(self, directory: Directory, links: Iterable[Link]) -> None:
        self._directory, self._words = directory, directory.words
        self._old = left_out(directory.outlines)
        self._verdicts: dict[tuple[str, str, bool], list[Named]] = {}
        self._crossed = {link: self._reached(other) for link, other in crossings(links, directory)}

    def finding(self, link: Link) -> Finding | None:
        if (named := self._crossed.get(link) or self._meant(link)) is None:
            return None
        anchor = f"#{named.heading.anchors[0]}" if named.heading and named.heading.anchors else ""
        message = f'"{link.typed}" names {named.outline.page.name}{anchor}, but leads to {link.address}'
        related = [
            Related(replace(named.location, compared=named.outline.page.name + anchor), "what the label names"),
            Related(self._reached(link).location, "where the link leads"),
        ]
        return finding("wrong-target", link, message, related, "correct the link, or reword the label")

    def _reached(self, link: Link) -> Named:
        outline = self._directory.outlines[link.target]
        return Named(Claim.PART_OF_TITLE, outline, outline.heading_at(link.fragment))

    def _meant(self, link: Link) -> Named | None:
        def likelihood(named: Named) -> tuple[bool, int, int, int]:
            name = named.outline.page.name
            nearness = shared_folders(name, link.page.name), shared_folders(name, link.target)
            return name == link.target, named.claim, *nearness

        if self._words.is_generic(link.label) or not (link.is_name or self._words.is_specific(link.label)):
            return None
        if (place := (link.label, link.address, link.is_code)) not in self._verdicts:
            self._verdicts[place] = self._named_instead(link)
        named = (each for each in self._verdicts[place] if link.is_name or self._is_spelt_out(link, each))
        others = (each for each in named if each.heading or each.outline.page is not link.page)
        return max(others, key=likelihood, default=None)

    def _is_spelt_out(self, link: Link, named: Named) -> bool:
        """Words of a sentence may describe anything, but seldom make the whole title of an unrelated page."""
        directory = self._directory
        is_related = directory.touches_on(link) or directory.half_fits(link)
        return stems(link.label) in map(stems, named.outline.titles) and not is_related

    def _named_instead(self, link: Link) -> list[Named]:
        directory = self._directory
        if directory.fits(link) or directory.is_within_named(link) or directory.has_file_name(link):
            return []
        if self._has_a_step_that_fits(link) or self._describes(link):
            return []
        own = directory.versions(link.target)
        named = self._telling(list(directory.named_by(link.label)))
        if link.is_code or "_" in link.label:
            named = [each for each in named if each.heading or self._has_identifier(each, link.label)]
        if not link.fragment and (any(each.outline.page.name in own for each in named) or directory.has_heading(link)):
            return []
        named = [each for each in named if each.heading or each.outline.page.name not in own]
        # A blog post that announced a feature is not what a link to the feature's manual meant.
        named = [
            each
            for each in named
            if each.outline.page.name not in self._old or link.target in self._old or not link.fragment
        ]
        if named and directory.mentions(link):
            titled = (each for each in named if each.claim == Claim.TITLE and not link.fragment)
            return [
                each for each in titled if self._words.terms(link.label) in map(self._words.terms, each.outline.titles)
            ]
        return [each for each in named if each.claim == Claim.TITLE or self._is_enough(link, each)]

    def _has_identifier(self, named: Named, label: str) -> bool:
        """An identifier is never shortened or inflected."""
        names = " ".join(self._directory.own_names(named.outline))
        return named.claim != Claim.PART_OF_TITLE and is_shortened(label, names)

    def _has_a_step_that_fits(self, link: Link) -> bool:
        """In "Part 3: Templates", the first half may be the target's name and the second its summary."""
        titles, steps = self._words.names(*self._directory.outlines[link.target].titles), steps_of(link.label)
        return any(self._words.is_specific(step) and not self._words.lacking(step, titles) for step in steps)

    def _describes(self, link: Link) -> bool:
        """Words that the target uses, and half has in its name, do so whatever other page they may name."""
        return not link.is_code and self._directory.half_fits(link) and self._directory.mentions(link)

    def _is_enough(self, link: Link, named: Named) -> bool:
        """Less than a whole title is evidence only where nothing speaks for the target."""
        directory = self._directory
        if named.heading and named.outline.page.name == link.target:
            return True
        # Many a section only introduces a topic, which a link rightly leads to elsewhere.
        # A plain word, such as `name`, is the name of an option in many places.
        if named.heading and (not link.is_code or (link.label.isalpha() and link.label.islower())):
            return False
        titles = directory.outlines[link.target].titles
        if titles and is_japanese(link.label) != is_japanese(titles[0]) and not link.is_code:
            return False
        return not directory.half_fits(link) and (named.claim != Claim.PART_OF_TITLE or not directory.touches_on(link))

    def _telling(self, named: list[Named]) -> list[Named]:
        pages = {(each.claim, self._directory.versions(each.outline.page.name)[0]) for each in named}
        counts = Counter(claim for claim, _ in pages)
        return [
            each for each in named if each.claim > Claim.PART_OF_TITLE or counts[each.claim] <= Links.MOST_NAMESAKES
        ]
