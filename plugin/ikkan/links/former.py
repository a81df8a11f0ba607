"""Labels that are what their target used to be called."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ikkan.findings import Finding, Related
from ikkan.links.directory import Directory
from ikkan.links.outlines import Link, Outline
from ikkan.links.rules import finding
from ikkan.links.terms import stems

_LONGEST_HEADING = 120


class Past(NamedTuple):
    """One former version of a page."""

    title: str
    """The declared title, or else the h1."""
    blocks: Sequence[str]


class _Names(NamedTuple):
    """Each by its key, as it was last written."""

    declared: dict[str, str]
    shown: dict[str, str]
    blocks: dict[str, str]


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
        if not self._words.lacking(link.label, self._words.names(outline.titles[0], heading.text if heading else "")):
            return None
        for former in self._titles(link, outline):
            if not link.is_name and stems(former) != stems(link.label):
                continue
            message = f'"{link.typed}" is a former title of {link.target}, which is now "{outline.titles[0]}"'
            note = "retitled" if former.casefold() == link.label.casefold() else f'this was "{former}"'
            return finding("former-title", link, message, [Related(outline.location, note)], "reword the label")
        if heading and heading is not outline.h1 and self._was_heading(link, outline):
            message = f'"{link.typed}" is a former heading of {link.address}, which is now "{heading.text}"'
            related = [Related(outline.page.locate(*heading.span), "retitled")]
            return finding("former-title", link, message, related, "reword the label")
        return None

    def _may_be_title(self, link: Link) -> bool:
        """One lower-case word in a sentence is just a word. Japanese has no capitals to tell by."""
        return link.is_name or not link.label[0].islower() or self._words.is_specific(link.label)

    def _titles(self, link: Link, outline: Outline) -> Iterator[str]:
        """The former titles that the label, or a step of it, repeats. One that lives on as a heading still holds."""
        names = self._former_names(outline)
        headings = {heading.text.casefold() for heading in outline.headings}
        titles = set(map(self._words.key, outline.titles))
        for key in self._words.keys(link.label):
            former = names.shown.get(key) if outline.h1 else None
            if former is None and key not in titles:
                former = names.declared.get(key)
            if former and former.casefold() not in headings and key != self._words.key(outline.titles[0]):
                yield former

    def _was_heading(self, link: Link, outline: Outline) -> bool:
        """History keeps no markup, so a heading is a short block that the page has no more."""
        key = self._words.key(link.label)
        present = [*(heading.text for heading in outline.headings), *(own.label for own in outline.links)]
        return (
            self._former_names(outline).blocks.get(key, "").casefold() == link.label.casefold()
            and key not in map(self._words.key, present)
            and not self._directory.mentions(link)
        )

    def _former_names(self, outline: Outline) -> _Names:
        if outline.page.name not in self._names:
            versions = self._past(outline)

            def by_key(texts: Iterator[str]) -> dict[str, str]:
                return {self._words.key(text): text for text in texts if len(text) <= _LONGEST_HEADING}

            self._names[outline.page.name] = _Names(
                by_key(version.title for version in versions),
                by_key(block for version in versions for block in version.blocks[:1]),
                by_key(block for version in versions for block in version.blocks),
            )
        return self._names[outline.page.name]
