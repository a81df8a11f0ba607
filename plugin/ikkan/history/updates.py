"""Which versions are real updates: not markup, not a rename, and not part of a site-wide reformatting."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from ikkan.history.timeline import Content, Life, Timeline, Version

_RESTYLED_PAGES = 3
"""Only punctuation or case changed on this many pages, and on a tenth of the site, is reformatting."""
_STAMPED_PAGES = 10
_STAMP_WORDS = 24
"""The same few words changed on this many pages, and on half the site, are boilerplate such as a date."""

_WORD = re.compile(r"[^\W_]+")

Change = tuple[Version, Version]


class Updates:
    """Judges versions on demand, so that asking for a page's last update reads little of its past."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._changes: dict[int, list[Change]] = defaultdict(list)
        self._sweeps: dict[int, set[Version]] = {}
        for life in timeline.lives:
            for before, after in _changes(life):
                self._changes[after.step].append((before, after))

    def of(self, life: Life) -> list[Version]:
        """The page's creation and each real update, oldest first."""
        return list(self.newest_first(life))[::-1]

    def newest_first(self, life: Life) -> Iterator[Version]:
        for before, after in reversed(_changes(life)):
            if self._reworded(before, after) and not self.is_sweep(after):
                yield after
        yield life.versions[0]

    def is_sweep(self, version: Version) -> bool:
        """Whether the version's change of text was made across the site."""
        if self._timeline.is_reformat(version):
            return True
        if version.step not in self._sweeps:
            self._sweeps[version.step] = self._swept(version.step)
        return version in self._sweeps[version.step]

    def _reworded(self, before: Version, after: Version) -> bool:
        return not same_text(self._timeline.read(before), self._timeline.read(after))

    def _swept(self, step: int) -> set[Version]:
        changes = self._changes[step]
        if len(changes) < _RESTYLED_PAGES:
            return set()
        read = self._timeline.read
        alike: dict[frozenset[tuple[str, bool]], list[Version]] = defaultdict(list)
        for before, after in changes:
            if self._reworded(before, after) and (edit := _edit(read(before), read(after))) is not None:
                alike[edit].append(after)
        pages = sum(life.at(step) is not None for life in self._timeline.lives)
        return {
            version
            for edit, versions in alike.items()
            if len(versions) >= (max(_STAMPED_PAGES, pages / 2) if edit else max(_RESTYLED_PAGES, pages / 10))
            for version in versions
        }


def same_text(one: Content, other: Content) -> bool:
    """Whether two versions differ in markup and spacing only."""
    old, new = _differing(one, other)
    return old.replace(" ", "") == new.replace(" ", "")


def _changes(life: Life) -> list[Change]:
    present = (version for version in life.versions if version.checksum)
    return [(before, after) for before, after in pairwise(present) if before.checksum != after.checksum]


def _differing(one: Content, other: Content) -> tuple[str, str]:
    """The two texts without the blocks that they start and end with in common."""
    old, new = one.blocks, other.blocks
    shortest = min(len(old), len(new))
    head = next((i for i in range(shortest) if old[i] != new[i]), shortest)
    tail = next((i for i in range(shortest - head) if old[~i] != new[~i]), shortest - head)
    return " ".join(old[head : len(old) - tail]), " ".join(new[head : len(new) - tail])


def _edit(before: Content, after: Content) -> frozenset[tuple[str, bool]] | None:
    """The words removed and added: none if only punctuation or case changed, None if the edit is the page's own."""
    old, new = (_WORD.findall(unicodedata.normalize("NFKC", text).casefold()) for text in _differing(before, after))
    if "".join(old) == "".join(new):
        return frozenset()
    had, has = Counter(old), Counter(new)
    edit = frozenset([*((word, False) for word in had - has), *((word, True) for word in has - had)])
    return edit if 0 < len(edit) <= _STAMP_WORDS else None
