"""What differs between versions of a repository, and whether a version still has a name."""

import os
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ikkan.text.globs import normal_name
from ikkan.workspace.git import Commit, NoHistoryError, PartialHistoryError, Repository

_DEEPEN = "run `git fetch --unshallow`; in GitHub Actions, give actions/checkout `fetch-depth: 0`"


class Pending(NamedTuple):
    """Files by name, from the top of the repository."""

    changed: set[str]
    unmerged: set[str]


def commit_named(repository: Repository, revision: str) -> str | None:
    found = repository.run("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
    return None if found.returncode else found.stdout.decode().strip()


def head(repository: Repository) -> str:
    if commit := commit_named(repository, "HEAD"):
        return commit
    raise NoHistoryError(f"{repository.top} has no commit yet to compare with", "commit the pages first")


def merge_base(repository: Repository, revision: str) -> str:
    """Where HEAD left the revision's line, as a pull request has it."""
    own = head(repository)
    if (other := commit_named(repository, revision)) is None:
        if repository.cuts:
            raise PartialHistoryError(f"this shallow clone doesn't have {revision}", _DEEPEN)
        remedy = "name a branch, tag or commit (fetch it first), a date such as 2025-01-01, or an age such as 1y"
        raise NoHistoryError(f"git doesn't know the revision {revision}", remedy)
    if base := repository.run("merge-base", own, other).stdout.decode().strip():
        return base
    if repository.cuts:
        raise PartialHistoryError(f"this shallow clone ends before HEAD and {revision} meet", _DEEPEN)
    raise NoHistoryError(f"HEAD and {revision} have no commit in common", "name the branch that this one started from")


def pending(repository: Repository, base: str, *, staged: bool) -> Pending:
    """By git's own comparison, which knows its line-ending rules and filters."""
    differing = _names(
        repository, "diff", "--name-only", "--no-renames", "--no-ext-diff", *["--cached"] * staged, base, "--"
    )
    untracked = set() if staged else _names(repository, "ls-files", "--others", "--exclude-standard")
    unmerged = {entry.partition("\t")[2] for entry in _names(repository, "ls-files", "--unmerged")}
    return Pending(differing | untracked, unmerged)


def _names(repository: Repository, command: str, *arguments: str) -> set[str]:
    listing = repository.checked(command, "-z", *arguments)
    return set(map(normal_name, os.fsdecode(listing).split("\0")[:-1]))


def commits_since(repository: Repository, time: int) -> tuple[str | None, list[Commit]]:
    """The first-parent commits from a time on, oldest first, and the one before them if there is one."""
    dated = repository.checked("rev-list", "--first-parent", "--timestamp", head(repository)).decode().split()
    stamps, commits = dated[::2], dated[1::2]
    # Clocks may be wrong, so the walk starts at the oldest commit that is new enough.
    count = max((number for number, stamp in enumerate(stamps, 1) if int(stamp) >= time), default=0)
    if count == len(commits) and commits[-1] in repository.cuts:
        raise PartialHistoryError("this shallow clone doesn't go back to that date", _DEEPEN)
    base = commits[count] if count < len(commits) else None
    return base, repository.commits([""], f"{base}..HEAD" if base else "HEAD")


def lines_with(repository: Repository, where: str, names: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each file that has one of the names, with the name. Case, and what separates a name's words, don't count.

    `where` is a commit, `--cached` or `--untracked`.
    """
    spelt = {"".join(_parts(name)): name for name in names}
    patterns = [argument for name in names for argument in ("-e", "[-_.]?".join(_parts(name)))]
    options = ("-z", "-I", "-i", "-o", "-w", "-E", "--no-color", "--no-line-number", "--no-column", "--full-name")
    for line in os.fsdecode(repository.run("grep", *options, *patterns, where, "--").stdout).splitlines():
        file, _, found = line.rpartition("\0")
        letters = "".join(_parts(found))
        if letters in spelt:
            yield from (
                (normal_name(file.removeprefix(f"{where}:")), name)
                for name in names
                if "".join(_parts(name)) == letters
            )


def _parts(name: str) -> list[str]:
    return [part.lower() for part in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", name)]
