"""A folder's files by name, wherever their bytes are. Nothing is checked out."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from ikkan.errors import UnreadableError
from ikkan.text.globs import normal_name
from ikkan.workspace.disk import read_bytes, walk
from ikkan.workspace.git import NoHistoryError, Repository


class Workspace(ABC):
    """Names are relative to the folder, with forward slashes."""

    @property
    @abstractmethod
    def _files(self) -> Mapping[str, object]: ...

    @abstractmethod
    def read(self, name: str) -> bytes:
        """Raises UnreadableError, also for a name that isn't here."""

    @cached_property
    def names(self) -> list[str]:
        """Sorted."""
        return sorted(self._files)

    def __contains__(self, name: str) -> bool:
        return name in self._files


class Disk(Workspace):
    """The files that git doesn't ignore or, outside a repository, all of them."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cached_property
    def _files(self) -> dict[str, Path]:
        try:
            listed = Repository(self.folder).working_files(self.folder)
        except NoHistoryError:
            listed = []
        # Where git lists nothing, it ignores the whole folder, and the user has named that on purpose.
        found = {normal_name(name): path for name in listed if (path := self.folder / name).is_file()}
        return found or dict(walk(self.folder, lambda name: name.rpartition("/")[2] != ".git"))

    def read(self, name: str) -> bytes:
        return read_bytes(self._files.get(name) or self.folder / name, name)


class GitFiles(Workspace):
    """The files of a commit, or of git's index, from the top of the repository."""

    def __init__(self, repository: Repository, blobs: Mapping[str, str]) -> None:
        self._repository = repository
        self.blobs = blobs

    @classmethod
    def at(cls, repository: Repository, revision: str) -> "GitFiles":
        return cls(repository, repository.tree(revision))

    @classmethod
    def staged(cls, repository: Repository) -> "GitFiles":
        return cls(repository, repository.index())

    @property
    def _files(self) -> Mapping[str, str]:
        return self.blobs

    def read(self, name: str) -> bytes:
        if name not in self.blobs:
            raise UnreadableError(name, "git has no such file in this version", "check its name")
        return self._repository.read(self.blobs[name])


class Buffers(Workspace):
    """An editor's unsaved texts, over another workspace."""

    def __init__(self, saved: Workspace, texts: Mapping[str, str]) -> None:
        self._saved = saved
        self._texts = texts

    @cached_property
    def _files(self) -> dict[str, object]:
        return dict.fromkeys((*self._saved.names, *self._texts))

    def read(self, name: str) -> bytes:
        return self._texts[name].encode("utf-8", "replace") if name in self._texts else self._saved.read(name)
