"""Finding a repository's commits, and whether a version of it still has a name."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from ikkan.text.globs import normal_name
from ikkan.workspace.git import Commit, FileChange, NoHistoryError, PartialHistoryError, Repository
from ikkan.workspace.unsaved import unsaved_names

_DEEPEN = "run `git fetch --unshallow`; in GitHub Actions, give actions/checkout `fetch-depth: 0`"
_GREP = (
    *("grep", "-z", "-I", "-i", "-o", "-w", "-E"),
    *("--no-color", "--no-line-number", "--no-column", "--full-name", "--no-recurse-submodules"),
)
_NAMES_AT_ONCE = 300
"""Windows limits a command line to 32,767 characters."""


class NoCommitError(NoHistoryError):
    """The branch has no commit yet."""


def commit_named(repository: Repository, revision: str) -> str | None:
    found = repository.run("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
    name = found.stdout.decode().strip()
    return name if name.isalnum() and not found.returncode else None  # `^main` and `a..b` are answered too


def is_tag_or_branch(repository: Repository, name: str) -> bool:
    return any(commit_named(repository, f"refs/{kind}/{name}") for kind in ("tags", "heads"))


def head(repository: Repository) -> str:
    if commit := commit_named(repository, "HEAD"):
        return commit
    raise NoCommitError(f"{repository.top} has no commit yet to compare with", "commit the pages first")


def known_commit(repository: Repository, revision: str) -> str:
    if commit := commit_named(repository, revision):
        return commit
    if repository.cuts:
        remedy = f"if the name is right, fetch that branch or commit, and {_DEEPEN}"
        raise PartialHistoryError(f"this shallow clone doesn't have the revision '{revision}'", remedy)
    remedy = "name one branch, tag or commit (fetch it first), a date such as 2025-01-01, or an age such as 1y"
    raise NoHistoryError(f"git doesn't know the revision '{revision}'", remedy)


def merge_base(repository: Repository, revision: str, own: str) -> str:
    """Where the commit `own` left the revision's line, as a pull request has it."""
    if base := repository.run("merge-base", own, known_commit(repository, revision)).stdout.decode().strip():
        return base
    if repository.cuts:
        raise PartialHistoryError(f"this shallow clone ends before HEAD and {revision} meet", _DEEPEN)
    raise NoHistoryError(f"HEAD and {revision} have no commit in common", "name the branch that this one started from")


def commits_since(repository: Repository, time: int) -> tuple[str | None, list[Commit]]:
    """The first-parent commits from a time on, oldest first, and the one before them if there is one."""
    last = head(repository)
    dated = repository.checked("rev-list", "--first-parent", "--timestamp", last, "--").decode().split()
    stamps, commits = dated[::2], dated[1::2]
    # Clocks may be wrong, so the walk starts at the oldest commit that is new enough.
    count = max((number for number, stamp in enumerate(stamps, 1) if int(stamp) >= time), default=0)
    if count == len(commits) and commits[-1] in repository.cuts:
        raise PartialHistoryError("this shallow clone doesn't go back to that date", _DEEPEN)
    base = commits[count] if count < len(commits) else None
    found = repository.commits([""], f"{base}..{last}" if base else last)
    return base, [commit._replace(changes=list(map(_normal, commit.changes))) for commit in found]


def _normal(change: FileChange) -> FileChange:
    return FileChange(change.old and normal_name(change.old), change.new and normal_name(change.new), change.blob)


def lines_with(repository: Repository, where: str, names: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each file that has one of the names, with the name. Case, and what separates a name's words, don't count.

    `where` is a commit, `--cached` or `--untracked`.
    """
    spelt = defaultdict(list)
    for name in names:
        spelt["".join(_parts(name))].append(name)
    patterns = [f"-e{'[-_.]?'.join(parts)}" for parts in map(_parts, names) if parts]
    typed = unsaved_names(repository.top) if where == "--untracked" else []
    for file in typed:  # git would search what was saved
        text = (repository.top / file).read_text("utf-8")
        for found in (each for pattern in patterns for each in re.findall(rf"(?ai)\b{pattern[2:]}\b", text)):
            yield from ((normal_name(file), name) for name in spelt["".join(_parts(found))])
    others = [f":(exclude,literal){file}" for file in typed]
    for start in range(0, len(patterns), _NAMES_AT_ONCE):
        done = repository.run(*_GREP, *patterns[start : start + _NAMES_AT_ONCE], where, "--", *others)
        # Finding nothing would pass for the names' being gone.
        if done.returncode > 1 or b"unable to read" in done.stderr:
            reason = done.stderr.decode("utf-8", "replace").strip().rpartition("\n")[2]
            remedy = "if this is a partial clone, clone it again without --filter"
            raise PartialHistoryError(f"git can't search the code: {reason}", remedy)
        for file, found in re.findall(r"([^\0]*)\0(.*)\n", os.fsdecode(done.stdout)):
            file = normal_name(file.removeprefix(f"{where}:"))
            yield from ((file, name) for name in spelt["".join(_parts(found))])


def _parts(name: str) -> list[str]:
    return [part.lower() for part in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", name)]
