"""What is not committed yet: the files that a commit would hold, and which of them differ from an earlier one."""

import os
from collections.abc import Mapping, Set
from functools import cached_property
from typing import NamedTuple

from ikkan.text.globs import normal_name
from ikkan.workspace.files import Disk, GitFiles, Workspace
from ikkan.workspace.git import Repository
from ikkan.workspace.unsaved import unsaved_names

_LINK, _SUBMODULE = "120000", "160000"


class Pending(NamedTuple):
    """Names are from the top of the repository."""

    files: Workspace
    changed: set[str]
    unmerged: Set[str] = frozenset()
    links: Set[str] = frozenset()
    """Symbolic links are not among `files`, which has what they lead to."""
    submodules: Set[str] = frozenset()
    sparse: Set[str] = frozenset()
    """The files that a sparse checkout keeps off the disk."""
    unfetched: Set[str] = frozenset()
    """Those of them that a partial clone doesn't have either."""


class _Entry(NamedTuple):
    tag: str
    mode: str
    blob: str
    stage: str
    name: str


class _WorkingTree(Workspace):
    """As git would commit it, so that it differs from a commit by the edit alone."""

    def __init__(self, disk: Disk, sparse: GitFiles, links: set[str]) -> None:
        self._disk, self._sparse, self._links = disk, sparse, links

    @cached_property
    def _files(self) -> Mapping[str, Workspace]:
        on_disk = (name for name in self._disk.names if name not in self._links)
        return dict.fromkeys(self._sparse.blobs, self._sparse) | dict.fromkeys(on_disk, self._disk)

    def read(self, name: str) -> bytes:
        return self._files.get(name, self._disk).read(name)


def pending(repository: Repository, base: str, *, staged: bool) -> Pending:
    """The index or the working tree. Git compares them with `base`, as it knows its line-ending rules and filters."""
    entries = list(map(_entry, _fields(repository, "ls-files", "-t", "--stage")))
    links, submodules = ({each.name for each in entries if each.mode == mode} for mode in (_LINK, _SUBMODULE))
    blobs = {each.name: each.blob for each in entries if each.mode not in (_LINK, _SUBMODULE)}
    sparse = {each.name for each in entries if each.tag == "S" and each.name in blobs}
    missing = _missing_objects(repository) if sparse else set()
    unfetched = {name for name in sparse if blobs[name] in missing}
    changed = set(_fields(repository, "diff-index", "--cached", "--name-only", "--no-renames", base, "--"))
    files: Workspace = GitFiles(repository, {name: blob for name, blob in blobs.items() if name not in unfetched})
    if not staged:
        disk = Disk(repository.top)
        links = {name for name in disk.names if disk.original(name) is not None} | (links - changed)
        files = _WorkingTree(disk, GitFiles(repository, {name: blobs[name] for name in sparse - unfetched}), links)
        changed |= {*unsettled(repository), *map(normal_name, unsaved_names(repository.top))}
    unmerged = {each.name for each in entries if each.stage != "0"}
    return Pending(files, changed, unmerged, links, submodules, sparse, unfetched)


def unsettled(repository: Repository) -> dict[str, str]:
    """The status of each file that is not as in HEAD. `git diff` would tell too, but it rewrites the index."""
    options = ("--porcelain", "--untracked-files=all", "--no-renames", "--ignore-submodules=untracked")
    return {line[3:]: line[:2] for line in _fields(repository, "status", *options)}


def _entry(line: str) -> _Entry:
    about, _, name = line.partition("\t")
    return _Entry._make((*about.split(), name))


def _fields(repository: Repository, command: str, *arguments: str) -> list[str]:
    return normal_name(os.fsdecode(repository.checked(command, "-z", *arguments))).split("\0")[:-1]


def _missing_objects(repository: Repository) -> set[str]:
    listing = repository.checked("rev-list", "--objects", "--missing=print", "--no-walk", "HEAD", "--")
    return {line[1:].decode() for line in listing.split(b"\n") if line.startswith(b"?")}
