"""Which pages and sections a label names, and how well it fits the place that it leads to."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from ikkan.discovery.links.outlines import Heading, Link, Outline, text_at
from ikkan.discovery.links.terms import Names, Terms, Vocabulary, steps_of
from ikkan.discovery.repeats.translations import layouts
from ikkan.findings import Location
from ikkan.text.synonyms import Synonyms
from ikkan.text.terms import stems


class Claim(IntEnum):
    """How surely a label names a place."""

    HEADING = 1
    PART_OF_TITLE = 2
    FILE_NAME = 3
    TITLE = 4


class Named(NamedTuple):
    claim: Claim
    outline: Outline
    heading: Heading | None = None

    @property
    def location(self) -> Location:
        return self.outline.page.locate(*self.heading.span) if self.heading else self.outline.location


class Directory:
    """The names of a site's pages."""

    def __init__(self, outlines: Iterable[Outline], synonyms: Synonyms) -> None:
        self.outlines = {outline.page.name: outline for outline in outlines}
        titles = [" ".join(outline.titles) for outline in self.outlines.values()]
        self.words = Vocabulary(synonyms, titles)
        self._versions = {name: {name} for name in self.outlines}
        self._languages: dict[str, str] = {}
        for layout in layouts(self.outlines):
            self._languages |= {name: layout.language for _, name in layout.pairs}
            for original, translation in layout.pairs:
                self._versions[original].add(translation)
                self._versions[translation] = self._versions[original]
        self._by_key: dict[str, list[Named]] = defaultdict(list)
        self._by_term: dict[str, list[Outline]] = defaultdict(list)
        self._names: dict[str, Names] = {}
        self._texts: dict[tuple[str, str], str] = {}
        for outline in self.outlines.values():
            self._enter(outline)

    def _enter(self, outline: Outline) -> None:
        for key in {self.words.key(title) for title in outline.titles}:
            self._by_key[key].append(Named(Claim.TITLE, outline))
        self._by_key[self.words.key(posixpath.basename(outline.path))].append(Named(Claim.FILE_NAME, outline))
        for heading in outline.headings:
            if heading is not outline.h1:
                self._by_key[self.words.key(heading.text)].append(Named(Claim.HEADING, outline, heading))
        for term in {term for name in self.own_names(outline) for term in self.words.terms(name)}:
            self._by_term[term].append(outline)

    @property
    def links(self) -> list[Link]:
        return [link for outline in self.outlines.values() for link in outline.links]

    @cached_property
    def wording(self) -> str:
        """All the site's headings and labels, in lower case."""
        headings = (heading.text for outline in self.outlines.values() for heading in outline.headings)
        return "\n".join((*headings, *(link.label for link in self.links))).lower()

    @staticmethod
    def own_names(outline: Outline) -> list[str]:
        return [*outline.titles, posixpath.basename(outline.path)]

    def versions(self, name: str) -> list[str]:
        """A page in all its languages."""
        return sorted(self._versions.get(name, {name}))

    def language(self, name: str) -> str:
        """Empty for a page that translates none."""
        return self._languages.get(name, "")

    def _names_at(self, link: Link) -> Names:
        """All that a link to this place may fairly be called by."""
        if link.address not in self._names:
            names = [link.fragment] if link.target in self.outlines else [link.target]
            for outline in filter(None, map(self.outlines.get, self.versions(link.target))):
                names += [*outline.titles, outline.path]
                if heading := outline.heading_at(link.fragment):
                    names += [heading.text, *heading.above]
            self._names[link.address] = self.words.names(*names)
        return self._names[link.address]

    def fits(self, link: Link) -> bool:
        """Whether the target's names have all the label's terms, as they have those of a shortened title."""
        return not self.lacking(link)

    def lacking(self, link: Link) -> list[str]:
        return self.words.lacking(link.label, self._names_at(link))

    def having(self, term: str, links: Iterable[Link]) -> list[int]:
        """The positions of the links whose targets' names have the term."""
        return [index for index, link in enumerate(links) if self._names_at(link).has(term)]

    def share(self, link: Link, leading_as: Link) -> float:
        """How many of the label's terms the names of that link's target have, from 0 to 1."""
        terms = self.words.terms(link.label)
        return 1 - len(self.words.lacking(link.label, self._names_at(leading_as))) / len(terms) if terms else 0.0

    def has_file_name(self, link: Link) -> bool:
        """Whether the label holds a name such as `mod_md`, whose parts mean nothing, that is its target's."""
        name = posixpath.basename(self.outlines[link.target].path)
        return "_" in name and name in re.findall(r"(?a)\w+", link.label)

    def half_fits(self, link: Link) -> bool:
        words = [stem for stem in stems(link.label) if len(stem) > 2 or not stem.isascii()]
        return 2 * sum(map(self._names_at(link).has, words)) >= len(words) > 0

    def is_within_named(self, link: Link) -> bool:
        """A label such as "User Guide" may lead to any page of the user guide."""
        titled = (named.outline for named in self._by_key.get(self.words.key(link.label), ()) if not named.heading)
        return any(link.target.startswith(f"{outline.path}/") for outline in titled)

    def has_heading(self, link: Link) -> bool:
        """Whether a heading somewhere on the target's page says what the label does."""
        key = self.words.key(link.label)
        return any(named.outline.page.name == link.target for named in self._by_key.get(key, ()))

    def mentions(self, link: Link) -> bool:
        """Whether the text that a link leads to has the words of its label, together."""
        return self.words.key(link.label) in self._text_at(link)

    def touches_on(self, link: Link) -> bool:
        """Whether it has each term that the target's names lack."""
        return all(term in self._text_at(link) for term in self.lacking(link))

    def _text_at(self, link: Link) -> str:
        outline = self.outlines[link.target]
        place = link.target, link.fragment if outline.heading_at(link.fragment) else ""
        if place not in self._texts:
            self._texts[place] = "".join(self.words.terms(text_at(outline.page, link.fragment)))
        return self._texts[place]

    def named_by(self, label: str) -> Iterator[Named]:
        whole, *steps = self.words.keys(label) or [""]
        if not whole:
            return
        for named in self._by_key.get(whole, ()):
            # Headings are many, so one is named only in its very words.
            if named.heading is None or stems(named.heading.text) == stems(label):
                yield named
        for named in (named for step in steps for named in self._by_key.get(step, ())):
            if named.claim == Claim.TITLE and not self.words.lacking(label, self._all_names(named.outline)):
                yield named
        if (last := steps_of(label)[-1]) != label and self.words.is_specific(last):
            yield from (named for named in self._by_key.get(self.words.key(last), ()) if named.claim == Claim.TITLE)
        terms = self.words.terms(label)
        for outline in {id(each): each for term in terms for each in self._by_term.get(term, ())}.values():
            if self._is_short_for(terms, outline):
                yield Named(Claim.PART_OF_TITLE, outline)

    def _is_short_for(self, terms: Terms, outline: Outline) -> bool:
        """Whether the terms are half of one of the page's names or more, and any others are in the rest."""
        names = [set(self.words.terms(name)) for name in self.own_names(outline)]
        return set(terms) <= set(self.words.terms(outline.path)).union(*names) and any(
            name and 2 * len(name.intersection(terms)) >= len(name) for name in names
        )

    def _all_names(self, outline: Outline) -> Names:
        return self.words.names(*outline.titles, outline.path, *(heading.text for heading in outline.headings))


def shared_folders(one: str, other: str) -> int:
    """How near two pages are: the depth of the innermost folder that holds both."""
    folders = zip(one.split("/")[:-1], other.split("/")[:-1], strict=False)
    return next((depth for depth, (a, b) in enumerate(folders) if a != b), min(one.count("/"), other.count("/")))
