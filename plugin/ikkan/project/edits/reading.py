"""The edit in hand, and each commit since a date."""

import posixpath
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from ikkan.discovery.diff.changes import FilePair, likeness
from ikkan.discovery.diff.edit import Edit
from ikkan.discovery.diff.files import File
from ikkan.discovery.weights import Diff
from ikkan.history.together import Evidence, Place
from ikkan.project.edits.snapshots import Version, is_code
from ikkan.project.past.edit_log import edit_log
from ikkan.settings.model import Settings
from ikkan.workspace.files import Disk, GitFiles
from ikkan.workspace.git import Commit, Repository
from ikkan.workspace.revisions import lines_with, pending

_MOST_RENAMES = 10_000
"""Pairs of a deleted and a new file to compare. Beyond it, only equal names count."""


class Step(NamedTuple):
    edit: Edit
    version: Version
    """After the edit."""
    unmerged: Sequence[str] = ()
    """Files that were left out, as they hold a conflict."""


class Edits:
    def __init__(self, repository: Repository, root: Path, settings: Settings) -> None:
        self._repository = repository
        self._root = root
        self._version = partial(Version, settings=settings, root=repository.path_of(root) or "")

    def in_hand(self, base: str, *, staged: bool) -> Step:
        """From a commit to the working tree, or to git's index."""
        repository = self._repository
        before = self._version(GitFiles.at(repository, base))
        after = self._version(GitFiles.staged(repository) if staged else Disk(repository.top))
        changed, unmerged = pending(repository, base, staged=staged)
        conflicts = {
            name
            for name in unmerged
            if staged or (name in after.workspace and b"\n=======" in after.workspace.read(name))
        }
        now = {name: after.open(name) for name in after.searched if name not in conflicts}
        then = {
            name: now[name] if name in now and name not in changed else before.open(name) for name in before.searched
        }
        names = _with_renames(sorted(changed - conflicts), before, after)
        past = partial(self._past, base)
        where = "--cached" if staged else "--untracked"
        return Step(
            self._edit((before, then), (after, now), names, where, past), after, sorted(map(after.file, conflicts))
        )

    def commits(self, base: str | None, commits: Sequence[Commit]) -> Iterator[tuple[Commit, Step]]:
        """Each version of a file is read once, however many commits it lasts."""
        blobs = self._repository.tree(base) if base else {}
        before = self._version(GitFiles(self._repository, blobs))
        then = {name: before.open(name) for name in before.searched}
        log = cache(lambda: edit_log(self._repository, self._root, [], most=len(commits) + Diff.MOST_COMMITS))
        later = {commit.id for commit in commits}
        for commit in commits:
            changed = {name for change in commit.changes for name in (change.old, change.new) if name}
            blobs = {name: blob for name, blob in blobs.items() if name not in changed}
            blobs |= {change.new: change.blob for change in commit.changes if change.new}
            after = self._version(GitFiles(self._repository, blobs))
            if all(change.old == change.new for change in commit.changes):
                after.keep_names_of(before)
            now = {
                name: then[name] if name in then and name not in changed else after.open(name)
                for name in after.searched
            }
            names = [(change.old, change.new) for change in commit.changes]

            def past(_: Sequence[str]) -> Callable[[Place, Place], Evidence]:
                return partial(log().evidence, skip=lambda hunk: hunk.commit in later)

            yield commit, Step(self._edit((before, then), (after, now), names, commit.id, past), after)
            before, then = after, now
            later.discard(commit.id)

    def _edit(
        self,
        before: tuple[Version, dict[str, File]],
        after: tuple[Version, dict[str, File]],
        names: Iterable[tuple[str | None, str | None]],
        where: str,
        past: Callable[[Sequence[str]], Callable[[Place, Place], Evidence]],
    ) -> Edit:
        pairs: list[FilePair] = [(_file(*before, old), _file(*after, new)) for old, new in names]
        snapshots = (version.snapshot(files.values()) for version, files in (before, after))
        in_code = partial(self._in_code, where, after[0])
        return Edit(next(snapshots), next(snapshots), [pair for pair in pairs if any(pair)], in_code, past)

    def _in_code(self, where: str, version: Version, names: Sequence[str]) -> set[str]:
        found = lines_with(self._repository, where, names)
        return {name for file, name in found if file not in version.pages and is_code(file)}

    def _past(self, base: str, files: Sequence[str]) -> Callable[[Place, Place], Evidence]:
        paths = [f":(top,literal){self._repository.path_of(self._root / file)}" for file in files]
        return edit_log(self._repository, self._root, paths, base, Diff.MOST_COMMITS).evidence


def _file(version: Version, searched: dict[str, File], name: str | None) -> File | None:
    if name is None or name in searched:
        return searched.get(name or "")
    return version.open(name) if name not in version.pages and is_code(name) else None


def _with_renames(changed: list[str], before: Version, after: Version) -> Iterator[tuple[str | None, str | None]]:
    """Git sees no rename to a file that it doesn't track yet."""
    yield from ((name, name) for name in changed if name in before.workspace and name in after.workspace)
    gone = [name for name in changed if name in before.workspace and name not in after.workspace]
    new = [name for name in changed if name in after.workspace and name not in before.workspace]
    lines = cache(lambda version, name: _lines(version.open(name)))
    is_few = len(gone) * len(new) <= _MOST_RENAMES
    for old in gone:
        pages = (name for name in new if name in after.pages) if old in before.pages else ()
        alike = [name for name in pages if is_few or posixpath.basename(name) == posixpath.basename(old)]
        scores = {name: likeness(lines(before, old), lines(after, name)) for name in alike}
        if (best := max(scores, key=scores.__getitem__, default=None)) and scores[best] >= Diff.REWORDED:
            new.remove(best)
            yield old, best
        else:
            yield old, None
    yield from ((None, name) for name in new)


def _lines(file: File) -> list[str]:
    return [line.strip() for line in file.source.text.split("\n") if line.strip()]
