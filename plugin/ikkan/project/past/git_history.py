"""The past of a project's files, from git: their versions across renames, and when each was really updated."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, NamedTuple

from ikkan.history.timeline import Content, Life, Timeline, Version
from ikkan.history.updates import Updates, same_text
from ikkan.project.past.versions import VersionReader
from ikkan.readers.html.content import ContentRules
from ikkan.text.endings import MARKDOWN_ENDINGS
from ikkan.text.globs import normal_name
from ikkan.workspace.git import Commit, Repository
from ikkan.workspace.reformats import Reformats


class LastUpdate(NamedTuple):
    """When a file's text last changed."""

    time: int | None
    """Seconds since 1970; None unless the state is `committed`."""
    state: Literal["committed", "uncommitted", "unknown"]
    """`uncommitted`: the working file is new or reworded. `unknown`: a shallow clone, or a file not in git."""


_HEADING_LINE = re.compile(
    rb"(?im)^(?:[ >]*#.*|\W*title\W.*|.*<(?:h\d|title).*\n?.*|.+(?=\n[!-/:-@^-`~]{2,}\s*$))|\A.+"
)
"""Finds whatever may be a heading, in any format that is read."""


class FormerVersion(NamedTuple):
    """One committed version of a file."""

    time: int
    path: str
    """From the top of the repository."""
    content: Content


class FileHistory:
    """The past of the files under a project's root, which are named relative to that root."""

    def __init__(self, repository: Repository, root: Path, suffixes: Sequence[str], rules: ContentRules) -> None:
        self._repository = repository
        self._root = root
        self._commits = repository.commits(suffixes)
        self._reader = blob_reader(repository, rules)
        self._timeline = timeline_of(repository, self._commits, "", self._reader)
        self._updates = Updates(self._timeline)
        self._lives = {life.name: life for life in self._timeline.lives if life.versions[-1].checksum}
        self.shallow = bool(repository.cuts)

    def last_update(self, file: str, until: int | None = None) -> LastUpdate:
        """The last change of the file's text, up to `until`. Markup, renames and site-wide reformatting don't count."""
        life, working = self._life(file), self._working(file)
        if life is None:
            return LastUpdate(None, "uncommitted" if working and self._could_commit(file) else "unknown")
        if until is None and working and not same_text(working, self._timeline.read(life.versions[-1])):
            return LastUpdate(None, "uncommitted")
        version = next((each for each in self._updates.newest_first(life) if until is None or each.time <= until), None)
        if version is None or self._commits[version.step].id in self._repository.cuts:
            return LastUpdate(None, "unknown")
        return LastUpdate(version.time, "committed")

    def versions(self, file: str) -> list[FormerVersion]:
        """Every committed version, oldest first and across renames. A shallow clone lacks the older ones."""
        life = self._life(file)
        present = [version for version in life.versions if version.checksum] if life else []
        return [FormerVersion(version.time, version.name, self._timeline.read(version)) for version in present]

    def retitlings(self, file: str) -> list[FormerVersion]:
        """Of its `versions`, the last to have each title or heading. Parsing all the others would take minutes."""
        life, seen, found = self._life(file), set[bytes](), []
        for version in reversed(life.versions if life else ()):
            headings = _HEADING_LINE.findall(self._repository.read(version.checksum)) if version.checksum else []
            if not seen.issuperset(headings):
                seen.update(headings)
                found.append(FormerVersion(version.time, version.name, self._timeline.read(version)))
        return found[::-1]

    def _could_commit(self, file: str) -> bool:
        """Not if it lies outside the repository, or in another one within it."""
        path = self._repository.path_of(self._root / file)
        return bool(path) and not any(
            (self._repository.top / up / ".git").exists() for up in Path(path or "").parents[:-1]
        )

    def _life(self, file: str) -> Life | None:
        life = self._lives.get(normal_name(self._repository.path_of(self._root / file) or ""))
        if life is None and (working := self._working(file)):
            # A rename that is not committed yet.
            gone = (life for name, life in self._lives.items() if not (self._repository.top / name).exists())
            return next((life for life in gone if same_text(working, self._timeline.read(life.versions[-1]))), None)
        return life

    def _working(self, file: str) -> Content | None:
        try:
            return self._reader.parse(Version(0, 0, file, None), (self._root / file).read_bytes())
        except OSError:
            return None


@contextmanager
def file_history(root: Path, files: Iterable[str] = (), rules: ContentRules | None = None) -> Iterator[FileHistory]:
    """Open the history of the Markdown under `root`, and of whatever other kinds of file `files` names.

    Raises NoHistoryError without git, a repository or a commit.
    """
    suffixes = sorted({*MARKDOWN_ENDINGS, *(Path(file).suffix.lower() or Path(file).name for file in files)})
    with Repository(root) as repository:
        yield FileHistory(repository, root, suffixes, rules or ContentRules())


def timeline_of(repository: Repository, commits: Sequence[Commit], folder: str, reader: VersionReader) -> Timeline:
    """The timeline of the files under `folder`, named relative to it."""
    reformats, prefixes = Reformats(repository), _prefixes(commits, f"{folder}/" if folder else "")

    def is_reformat(version: Version) -> bool:
        path = prefixes[version.step] + version.name if version.shown else version.name
        return reformats.covers(commits[version.step].id, path)

    return Timeline(
        origin="git",
        folder=folder,
        times=[commit.time for commit in commits],
        lives=_lives(commits, prefixes),
        read=reader.content,
        is_reformat=is_reformat,
    )


def blob_reader(repository: Repository, rules: ContentRules) -> VersionReader:
    return VersionReader(lambda version: repository.read(version.checksum or ""), rules)


def _lives(commits: Sequence[Commit], prefixes: Sequence[str]) -> list[Life]:
    lives: list[list[Version]] = []
    by_path: dict[str, list[Version]] = {}
    removed: dict[str, list[Version]] = {}
    for step, (commit, prefix) in enumerate(zip(commits, prefixes, strict=True)):
        # Every old path is given up before a new one is taken, as one commit may pass a name along.
        former = [by_path.pop(change.old, None) if change.old else None for change in commit.changes]
        for change, versions in zip(commit.changes, former, strict=True):
            if change.new is None:
                if versions and change.old:
                    versions.append(versions[-1]._replace(step=step, time=commit.time, checksum=None))
                    removed[change.old] = versions
                continue
            restored = removed.pop(change.new, None)
            if versions is None and restored and restored[-2].checksum == change.blob:
                versions = restored  # a deletion was reverted
            if versions is None:
                lives.append(versions := [])
            name = normal_name(change.new.removeprefix(prefix))
            versions.append(Version(step, commit.time, name, change.blob, change.new.startswith(prefix)))
            by_path[change.new] = versions
    return [Life(versions) for versions in lives if any(version.shown for version in versions)]


def _prefixes(commits: Sequence[Commit], prefix: str) -> list[str]:
    """The site's folder at each commit: where a commit made the folder by moving another, it was that other."""
    prefixes = [prefix] * len(commits)
    end = len(commits)
    while prefix:
        made = (s for s in range(end) if any((change.new or "").startswith(prefix) for change in commits[s].changes))
        end = next(made, 0)
        former = _moved_from(commits[end], prefix) if end else None
        if former is None:
            break
        prefix = former
        prefixes[:end] = [prefix] * end
    return prefixes


def _moved_from(commit: Commit, prefix: str) -> str | None:
    arrived = [(old, new.removeprefix(prefix)) for old, new, _ in commit.changes if new and new.startswith(prefix)]
    origins = Counter(old.removesuffix(name) for old, name in arrived if old and f"/{old}".endswith(f"/{name}"))
    return next((origin for origin, count in origins.most_common(1) if 2 * count > len(arrived)), None)
