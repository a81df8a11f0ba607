"""One file's past, followed backwards from the working tree through its renames."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import islice

from ikkan.errors import UnreadableError
from ikkan.project.edits.renames import Names, with_renames
from ikkan.project.edits.snapshots import Version
from ikkan.project.model import Project
from ikkan.project.sheets import sheet_of
from ikkan.repair.past import Older
from ikkan.repair.sheets import Sheet
from ikkan.workspace.files import GitFiles, Workspace
from ikkan.workspace.git import Commit, Repository
from ikkan.workspace.pending import pending
from ikkan.workspace.revisions import commit_named, head

_MOST_VERSIONS = 100


class Lineage:
    def __init__(self, repository: Repository, project: Project) -> None:
        self._repository, self._project, self._sources = repository, project, project.sources
        self._root = repository.path_of(project.root) or ""
        self._head = head(repository)
        self._sheet, self._ages = lru_cache(_MOST_VERSIONS)(self._read), {"": 0}
        self._logs: dict[tuple[str, str], list[Commit]] = {}
        self._changed: dict[str, list[Names]] = {}

    def versions(self, file: str) -> Iterator[Older]:
        for name, blob, ended_by in islice(self._blobs(self._sources.name_of(file)), _MOST_VERSIONS):
            with suppress(UnreadableError):
                yield Older(self._sheet(name, blob), ended_by)

    def _read(self, name: str, blob: str) -> Sheet:
        return sheet_of(self._sources, name, self._repository.read(blob))

    def _blobs(self, name: str) -> Iterator[tuple[str, str, str]]:
        ended_by, revision = "", self._head
        former = self._former("", name) if name in self._sources.workspace and name not in self._committed else name
        while former:
            name, former = former, None
            for commit in self._log(name, revision):
                change = next((each for each in commit.changes if each.new), None)
                if change:
                    yield name, change.blob, ended_by
                ended_by = commit.id
                if change and change.old is None:
                    former, revision = self._former(commit.id, name), f"{commit.id}^"
                    break

    def moves(self, file: str) -> Mapping[str, str]:
        path, sources = self._sources.name_of(file), self._sources
        gone = (name for name in self._committed if _is_at(name, path) and name not in sources.workspace)
        commit = "" if any(gone) else self._deletion(path)
        changed = self._changes(commit) if commit is not None else []
        found = ((old, self._today(new)) for old, new in changed if old and new and old != new and _is_at(old, path))
        return {sources.file(old): sources.file(new) for old, new in found if new}

    def _today(self, name: str) -> str | None:
        """It may have moved again."""
        for _ in range(_MOST_VERSIONS):
            if name in self._sources.workspace:
                return name
            commit = "" if name in self._committed else self._deletion(name)
            if commit is None or not (later := dict(self._changes(commit)).get(name)):
                break
            name = later
        return None

    def _deletion(self, path: str) -> str | None:
        log = self._log(path, self._head)
        return next((commit.id for commit in log if any(each.new is None for each in commit.changes)), None)

    def written_by(self, commit: str) -> Sequence[str]:
        names = (self._today(new) for _, new in self._changes(commit) if new and self._sources.is_page(new))
        return [self._sources.file(name) for name in names if name]

    def age(self, commit: str) -> int:
        if commit not in self._ages:
            later = self._repository.checked("rev-list", "--first-parent", "--count", f"{commit}..{self._head}")
            self._ages[commit] = 1 + int(later)
        return self._ages[commit]

    @cached_property
    def _committed(self) -> Mapping[str, str]:
        return self._repository.tree(self._head)

    def _log(self, path: str, revision: str) -> list[Commit]:
        if (path, revision) not in self._logs:
            self._logs[path, revision] = self._repository.commits_to(path, revision, _MOST_VERSIONS)
        return self._logs[path, revision]

    def _former(self, commit: str, name: str) -> str | None:
        return next((old for old, new in self._changes(commit) if new == name), None)

    def _changes(self, commit: str) -> list[Names]:
        if commit not in self._changed:
            repository = self._repository
            if commit:
                parent = commit_named(repository, f"{commit}^")
                old, new = repository.tree(parent) if parent else {}, repository.tree(commit)
                before, after = GitFiles(repository, old), self._version(GitFiles(repository, new))
                changed = {name for name, _ in old.items() ^ new.items()}
            else:
                state = pending(repository, self._head, staged=False)
                before, after, changed = (
                    GitFiles(repository, self._committed),
                    self._version(state.files),
                    state.changed,
                )
            self._changed[commit] = list(with_renames(sorted(changed), self._version(before), after))
        return self._changed[commit]

    def _version(self, workspace: Workspace) -> Version:
        return Version(workspace, self._project.settings, self._root, self._project.root)


def _is_at(name: str, path: str) -> bool:
    return f"{name}/".startswith(f"{path}/")
