"""Labels that are what their target used to be called."""

import posixpath
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ikkan.discovery.links.directory import Directory
from ikkan.discovery.links.outlines import Link, Outline
from ikkan.discovery.links.rules import finding
from ikkan.discovery.links.terms import is_shortened, steps_of
from ikkan.discovery.weights import Links
from ikkan.findings import Finding, Related
from ikkan.text.terms import stems


class Past(NamedTuple):
    """One former version of a page."""

    title: str
    """The declared title, or else the h1."""
    blocks: Sequence[str]


class _Names(NamedTuple):
    """The newest first."""

    declared: list[str]
    shown: list[str]
    blocks: set[str]
    """In lower case."""


class FormerTitles:
    """`past` gives a page's versions, oldest first. It is asked only of pages that a doubtful label leads to."""

    def __init__(self, directory: Directory, past: Callable[[Outline], Sequence[Past]]) -> None:
        self._directory, self._words, self._past = directory, directory.words, past
        self._names: dict[str, _Names] = {}

    def finding(self, link: Link) -> Finding | None:
        outline = self._directory.outlines[link.target]
        if not outline.titles or not self._may_be_title(link):
            return None
        heading = outline.heading_at(link.fragment)
        shown = f"{outline.titles[0]} {heading.text if heading else ''}"
        # In "Section - Page", only the last step is the page's name.
        if is_shortened(link.label, shown) or stems(steps_of(link.label)[-1]) == stems(outline.titles[0]):
            return None
        if self._borrows_from_the_original(link, outline):
            return None
        fits = not self._words.lacking(link.label, self._words.names(shown))
        if former := next((title for title in self._titles(outline) if self._repeats(link, title, fits)), None):
            message = f'"{link.typed}" is a former title of {link.target}, which is now "{outline.titles[0]}"'
            note = "retitled" if former.casefold() == link.label.casefold() else f'this was "{former}"'
            return finding("former-title", link, message, [Related(outline.location, note)], "reword the label")
        if heading and heading is not outline.h1 and not fits and self._was_heading(link, outline):
            message = f'"{link.typed}" is a former heading of {link.address}, which is now "{heading.text}"'
            related = [Related(outline.page.locate(*heading.span), "retitled")]
            return finding("former-title", link, message, related, "reword the label")
        return None

    def _borrows_from_the_original(self, link: Link, outline: Outline) -> bool:
        """A translation may keep a word of the original's title, or write it in its own script."""
        versions = (self._directory.outlines[name] for name in self._directory.versions(link.target))
        originals = [
            title for each in versions if not self._directory.language(each.page.name) for title in each.titles
        ]
        is_translation = bool(self._directory.language(link.target))
        return is_translation and is_shortened(link.label, " ".join([outline.titles[0], *originals]))

    def _may_be_title(self, link: Link) -> bool:
        """One lower-case word in a sentence is just a word. Japanese has no capitals to tell by."""
        if link.label.isascii() and link.label.isupper() and self._directory.mentions(link):
            return False  # an acronym has its capitals anyway, and the page is still about it
        return link.is_name or not link.label[0].islower() or self._words.is_specific(link.label)

    def _repeats(self, link: Link, title: str, fits: bool) -> bool:
        """A label that is the old title letter for letter was copied from it, even if it still says much the same."""
        if link.label.casefold() == title.casefold():
            return not fits or link.is_name or not link.label[0].islower()
        key, current = self._words.key(title), self._directory.outlines[link.target].titles[0]
        is_quoted = link.is_name and key in self._words.keys(link.label) and is_shortened(title, link.label)
        return is_quoted and not fits and key != self._words.key(current)

    def _titles(self, outline: Outline) -> list[str]:
        """A title still holds if it lives on as a heading or the declared title, or as a file name that fits."""
        names = self._former_names(outline)
        headings, file = [heading.text for heading in outline.headings], posixpath.basename(outline.path)
        file = file.replace("-", " ").replace("_", " ")
        still = [file] if set(stems(file)) <= set(stems(outline.titles[0])) else []

        def gone(titles: list[str], present: list[str]) -> list[str]:
            kept = set(map(str.casefold, (*present, *still)))
            return [title for title in titles if title.casefold() not in kept]

        return [*gone(names.shown if outline.h1 else [], headings), *gone(names.declared, [*headings, *outline.titles])]

    def _was_heading(self, link: Link, outline: Outline) -> bool:
        """History keeps no markup, so a heading is a block that the page has no more."""
        present = [*(heading.text for heading in outline.headings), *(own.label for own in outline.links)]
        return (
            link.label.casefold() in self._former_names(outline).blocks
            and self._words.key(link.label) not in map(self._words.key, present)
            and not self._directory.mentions(link)
        )

    def _former_names(self, outline: Outline) -> _Names:
        if outline.page.name not in self._names:
            versions = self._past(outline)[::-1]

            def short(texts: Iterator[str]) -> list[str]:
                return [text for text in dict.fromkeys(texts) if 0 < len(text) <= Links.LONGEST_HEADING]

            self._names[outline.page.name] = _Names(
                short(version.title for version in versions),
                short(block for version in versions for block in version.blocks[:1]),
                set(map(str.casefold, short(block for version in versions for block in version.blocks))),
            )
        return self._names[outline.page.name]
