"""The changes that .git-blame-ignore-revs declares to be reformatting, as the first-parent line has them."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from ikkan.text.globs import normal_name
from ikkan.workspace.git import Repository


class Reformats:
    """A listed commit may have come in by a merge, with other work. Then only what it alone changed is excused."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._listed: set[str] = set()
        with suppress(OSError):
            lines = (repository.top / ".git-blame-ignore-revs").read_text("utf-8-sig", "replace").splitlines()
            self._listed = {line.partition("#")[0].strip().lower() for line in lines} - {""}
        self._merged = {merge: self._only_reformatted(merge) for merge in self._merges()} if self._listed else {}

    def covers(self, commit: str, path: str) -> bool:
        """Whether that commit only reformatted the file, which is named from the top of the repository."""
        return commit in self._listed or normal_name(path) in self._merged.get(commit, ())

    def _merges(self) -> Iterator[str]:
        """Those of the first-parent line that brought in a listed commit."""
        rows = map(str.split, self._repository.run("rev-list", "--parents", "HEAD", "--").stdout.decode().splitlines())
        parents = {commit: others for commit, *others in rows}
        line = list(parents)[:1]
        while line and parents[line[-1]]:
            line.append(parents[line[-1]][0])
        for commit in reversed(line):
            brought, waiting = set(), parents.pop(commit)[1:]
            while waiting:
                if (other := waiting.pop()) in parents:
                    brought.add(other)
                    waiting += parents.pop(other)
            if brought & self._listed:
                yield commit

    def _only_reformatted(self, merge: str) -> set[str]:
        changers = defaultdict(set)
        for commit in self._repository.commits([""], f"{merge}^..{merge}", merged=True):
            for change in commit.changes:
                changers[normal_name(change.new or change.old or "")].add(commit.id)
        return {path for path, commits in changers.items() if commits <= self._listed}
