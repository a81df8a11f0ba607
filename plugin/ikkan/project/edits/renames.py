"""Which new file a deleted one became. Git sees no rename to a file that it doesn't track yet."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache

from ikkan.discovery.diff.changes import likeness
from ikkan.discovery.weights import Diff
from ikkan.project.edits.snapshots import Version, is_code

_MOST_PAIRS = 10_000
"""Of a deleted and a new file, to compare line by line."""

Names = tuple[str | None, str | None]


def with_renames(changed: Sequence[str], before: Version, after: Version) -> Iterator[Names]:
    """Each file's name before and after."""
    gone = [name for name in changed if name in before.workspace and name not in after.workspace]
    new = [name for name in changed if name in after.workspace and name not in before.workspace]
    renamed = _renamed(gone, new, before, after) if gone and new else {}
    taken = set(renamed.values())
    yield from ((name, name) for name in changed if name in before.workspace and name in after.workspace)
    yield from ((name, renamed.get(name)) for name in gone)
    yield from ((None, name) for name in new if name not in taken)


def _renamed(gone: list[str], new: list[str], before: Version, after: Version) -> dict[str, str]:
    """Files of one name first, as when a folder moves; then the likest of the rest."""

    @cache
    def lines(version: Version, name: str) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, version.open(name).source.text.split("\n"))))

    traits: list[Callable[[Version, str], Hashable]] = [
        lambda _, name: tuple(name.split("/")[-2:]),
        lambda _, name: posixpath.basename(name),
        lambda *_: None,
        lines,
    ]
    renamed: dict[str, str] = {}
    taken: set[str] = set()
    for trait in traits:
        groups: dict[Hashable, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
        for side, (version, names) in enumerate(((before, gone), (after, new))):
            for name in names:
                if name not in renamed and name not in taken and (kind := _kind(version, name)):
                    groups[kind, trait(version, name)][side].append(name)
        pairs = (
            (old, name)
            for olds, news in groups.values()
            if len(olds) * len(news) <= _MOST_PAIRS
            for old in olds
            for name in news
        )
        scored = ((-likeness(lines(before, old), lines(after, name)), old, name) for old, name in pairs)
        for score, old, name in sorted(scored):
            if -score >= Diff.REWORDED and old not in renamed and name not in taken:
                renamed[old] = name
                taken.add(name)
    return renamed


def _kind(version: Version, name: str) -> str | None:
    """A page may change its format. Code and data keep theirs, and nothing else is read."""
    if name in version.pages:
        return "page"
    return f"*{posixpath.splitext(name)[1]}" if is_code(name) else None
