"""Following each section of a page back through the versions of its source.

Parsing every version would take twenty times as long as git takes to give them. So a section is followed by the line
that holds its heading, whatever the format, and a version is parsed only to show what has changed since.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz import fuzz, process

from ikkan.discovery.translations.typos import Swap, swaps
from ikkan.discovery.weights import Translations
from ikkan.document.page import Page
from ikkan.errors import UnreadableError
from ikkan.pairing.translation.aligning import Alignment
from ikkan.pairing.translation.outline import Outline, Part, Unit, outline_of
from ikkan.text.fold import fold
from ikkan.text.tokens import token_texts

_LINE = re.compile(r"\S[^\n]*")
_TARGET = re.compile(r"\]\([^)\n]*\)")


class Revision(NamedTuple):
    """One version of a file."""

    step: int
    """Its commit's place in the history. What isn't committed comes after them all."""
    commit: str
    time: int
    text: Callable[[], str]
    page: Callable[[], Page]
    is_reformatting: bool = False


class Touch:
    """What one revision did to one section's source."""

    def __init__(self, revision: Revision, old: str | None, new: str) -> None:
        self.revision = revision
        self.old = old
        """None if it made the section."""
        self.new = new

    @cached_property
    def swaps(self) -> list[Swap]:
        return [] if self.revision.is_reformatting else swaps(*self._tokens(lambda text: text))

    @cached_property
    def wording(self) -> list[tuple[Swap, list[str]]]:
        """Without the links' targets. Each with the new tokens in and around it."""
        old, new = self._tokens(lambda text: _TARGET.sub(" ", text))
        found = [] if self.revision.is_reformatting else swaps(old, new)
        return [(swap, new[max(0, swap.new.start - 2) : swap.new.stop + 2]) for swap in found]

    def _tokens(self, cleaned: Callable[[str], str]) -> tuple[list[str], list[str]]:
        """Of the lines that the other version doesn't have."""
        old, new = (Counter(map(str.strip, text.split("\n"))) for text in (self.old or "", self.new))
        went, came = (token_texts(fold(cleaned("\n".join(lines.elements())))) for lines in (old - new, new - old))
        return went, came


class Trail:
    def __init__(self, outline: Outline, revisions: Sequence[Revision]) -> None:
        """The revisions are oldest first, and the last is the page as it stands."""
        self.outline = outline
        self.revisions = revisions
        self._cuts: list[dict[Part, str]] = []
        """Each section's source in each revision, newest first."""
        self._touches: dict[tuple[Part, int], Touch] = {}
        self._since: dict[int, Alignment] = {}
        self._later = ""

    def touches(self, part: Part) -> Iterator[Touch]:
        """Newest first, down to the one that made it. None for a section that stands in an included file."""
        for age, revision in enumerate(reversed(self.revisions)):
            if (new := self._cut(age).get(part)) is None:
                return
            if (old := self._cut(age + 1).get(part)) != new:
                yield self._touches.setdefault((part, age), Touch(revision, old, new))

    def last_change(self, part: Part) -> Touch | None:
        """That was more than a typo fix."""
        return next((touch for touch in self.touches(part) if touch.old is None or touch.swaps), None)

    def source(self, part: Part, step: int | None = None) -> str:
        """As it was after that step, or as it is. Empty if the section was not there."""
        return self._cut(0 if step is None else len(self.revisions) - 1 - self._index(step)).get(part, "")

    def line(self, part: Part, text: str) -> Unit:
        """The line of today's section that has these tokens."""
        source, section, wanted = self.outline.page.source, self.source(part).strip(), token_texts(text)
        found = next(each for each in _LINE.finditer(section) if token_texts(each[0]) == wanted)
        start = max(0, source.text.find(section)) + found.start()
        return Unit("markup", found[0], (0, 0), place=source.location(start, start + len(found[0])))

    def _index(self, step: int) -> int:
        return max(0, sum(revision.step <= step for revision in self.revisions) - 1)

    def since(self, step: int) -> Alignment:
        """The page as it was after that step, against the page of today."""
        index = self._index(step)
        if index not in self._since:
            self._since[index] = Alignment(self._readable_from(index), self.outline)
        return self._since[index]

    def _readable_from(self, index: int) -> Outline:
        """A version that can't be parsed gives way to the one that mended it."""
        for revision in self.revisions[index:-1]:
            with suppress(UnreadableError):
                outline = outline_of(revision.page())
                outline.page.release()
                return outline
        return self.outline

    def _cut(self, age: int) -> dict[Part, str]:
        while len(self._cuts) <= age < len(self.revisions):
            text = f"\n{self.revisions[~len(self._cuts)].text()}\n"
            starts = {self.outline.parts[0]: 0} | self._follow(text)
            edges = sorted({*starts.values(), len(text)})
            ends = dict(pairwise(edges))
            self._cuts.append({part: text[start : ends[start]] for part, start in starts.items()})
            self._later = text
        return self._cuts[age] if age < len(self._cuts) else {}

    @cached_property
    def _headings(self) -> dict[Part, str]:
        """The line of each heading, in the oldest version that was looked at."""
        lines = self.outline.page.source.own_text.split("\n")
        places = {part: self.outline.locate(part.units[0]) for part in self.outline.parts[1:]}
        return {part: lines[place.line - 1] for part, place in places.items() if place.file == self.outline.page.file}

    def _follow(self, text: str) -> dict[Part, int]:
        """Where each heading stands in the next older version."""
        starts: dict[Part, int] = {}
        lines: dict[str, list[Part]] = {}
        for part, line in self._headings.items():
            lines.setdefault(line, []).append(part)
        for line, parts in lines.items():
            found = _occurrences(text, line)
            if len(found) == len(parts):
                starts |= zip(parts, found, strict=True)
            elif found:
                starts |= self._likest(parts, found, text)
        if lost := [part for part in self._headings if part not in starts]:
            self._retitled(lost, text, starts)
        return starts

    def _likest(self, parts: list[Part], found: list[int], text: str) -> dict[Part, int]:
        """Sections of one title are told apart by how they go on."""
        later = self._cuts[-1] if self._cuts else {}
        ranked = sorted(
            (-fuzz.ratio(source[:400], text[start : start + len(source[:400])]), number, start)
            for number, part in enumerate(parts)
            for source in [later.get(part, part.text)]
            for start in found
        )
        starts: dict[Part, int] = {}
        for _, number, start in ranked:
            if parts[number] not in starts and start not in starts.values():
                starts[parts[number]] = start
        return starts

    def _retitled(self, lost: list[Part], text: str, starts: dict[Part, int]) -> None:
        """A heading that is not there was worded otherwise, or else its section was yet to be written."""
        lines = [line for line in text.split("\n") if line.strip()]
        kept = set(self._later.split("\n"))
        gone = [line for line in lines if line not in kept]
        for part in lost:
            heading = self._headings.pop(part)
            later = self._cuts[-1].get(part, "") if self._cuts else ""
            body = [line for line in later.split("\n") if line.strip()][1:2]
            above = [lines[index - 1] for index, line in enumerate(lines) if index and [line] == body]
            alike = process.extractOne(heading, gone, scorer=fuzz.ratio, score_cutoff=Translations.RETITLED)
            if former := next((line for line in above if line in gone and line[0] == heading[:1]), alike and alike[0]):
                self._headings[part], starts[part] = former, _occurrences(text, former)[0]
                gone.remove(former)


def _occurrences(text: str, line: str) -> list[int]:
    found = [text.find(f"\n{line}\n")]
    while found[-1] >= 0:
        found.append(text.find(f"\n{line}\n", found[-1] + 1))
    return [start + 1 for start in found[:-1]]
