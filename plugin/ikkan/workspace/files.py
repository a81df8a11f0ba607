"""A folder's files by name, wherever their bytes are. Nothing is checked out."""

import os
import stat
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from ikkan.errors import UnreadableError
from ikkan.text.decoding import decode
from ikkan.text.globs import normal_name
from ikkan.workspace.disk import is_hidden, read_bytes, relative, walk
from ikkan.workspace.inputs import note_input
from ikkan.workspace.unsaved import never_saved, unsaved

if TYPE_CHECKING:
    from ikkan.workspace.git import Repository

_HIDDEN_BUT_READ = (".github", ".vitepress")


class Workspace(ABC):
    """Names are relative to the folder, with forward slashes."""

    @property
    @abstractmethod
    def _files(self) -> Mapping[str, object]: ...

    @abstractmethod
    def read(self, name: str) -> bytes:
        """Raises UnreadableError, also for a name that isn't here."""

    def reader(self, name: str, file: str) -> Callable[[], bytes]:
        """Reads the file later. `file` is what a failure to read the disk calls it."""
        return partial(self.read, name)

    def text(self, name: str) -> str:
        return decode(self.read(name), name)

    @cached_property
    def names(self) -> list[str]:
        """Sorted."""
        return sorted(self._files)

    def below(self, folder: str) -> list[str]:
        """The names at any depth in a folder, sorted."""
        names = self.names
        # "0" is the character after "/".
        return names[bisect_left(names, f"{folder}/") : bisect_left(names, f"{folder}0")] if folder else names

    def original(self, name: str) -> str | None:
        """What a symbolic link leads to. None for any other file."""
        return None

    def __contains__(self, name: str) -> bool:
        return name in self._files


class Disk(Workspace):
    """The files that git doesn't ignore or, outside a repository, all but those in hidden folders.

    A submodule or a link to a folder is not in `names`, but `below` finds its files in any folder but the top.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._links: set[str] = set()
        self._mounts: dict[str, Disk] = {}

    @cached_property
    def _files(self) -> dict[str, str]:
        """Each name as the file system spells it."""
        from ikkan.workspace.git import NoHistoryError, Repository  # the plugin lists nothing

        listed, files, new = [], {}, never_saved(self.folder)
        with suppress(NoHistoryError):
            repository = Repository(self.folder)
            listed = repository.working_files(self.folder)
            new = [name for name in new if repository.run("check-ignore", f"{self.folder.resolve()}/{name}").returncode]
        # Where git lists nothing, it ignores the whole folder, and the user has named that on purpose.
        for spelled in listed or (relative(path, self.folder) for _, path in walk(self.folder, _is_entered)):
            name, path = normal_name(spelled.rstrip("/")), f"{self.folder}/{spelled}"
            with suppress(OSError):  # deleted
                mode = os.lstat(path).st_mode
                if stat.S_ISLNK(mode):
                    self._links.add(name)
                if stat.S_ISREG(mode) or not Path(path).is_dir():
                    files[name] = spelled
                elif not Path(path).parent.resolve().is_relative_to(real := Path(path).resolve()):
                    self._mounts[name] = Disk(real)
        return files | {normal_name(spelled): spelled for spelled in new}

    def below(self, folder: str) -> list[str]:
        names = super().below(folder)
        for mount, disk in self._mounts.items() if folder else ():
            if f"{folder}/".startswith(f"{mount}/") or mount.startswith(f"{folder}/"):
                names = sorted([*names, *(f"{mount}/{name}" for name in disk.below(folder[len(mount) + 1 :]))])
        return names

    def original(self, name: str) -> str | None:
        is_link = name in self._files and name in self._links
        return relative(Path(os.path.realpath(self.path(name))), self.folder.resolve()) if is_link else None

    def __contains__(self, name: str) -> bool:
        return name in self._files or any(
            name.startswith(f"{mount}/") and name[len(mount) + 1 :] in disk for mount, disk in self._mounts.items()
        )

    def path(self, name: str) -> Path:
        return self.folder / self._files.get(name, name)

    def read(self, name: str) -> bytes:
        return read_bytes(self.path(name), name)

    def reader(self, name: str, file: str) -> Callable[[], bytes]:
        """It holds no list of names, so a page that carries it is cheap to send to another process."""
        return partial(read_bytes, self.path(name), file)


class Unlisted(Disk):
    """For asking about a few files by name, which needs neither git nor a listing. Ignored files are here too."""

    def __contains__(self, name: str) -> bool:
        if name.startswith(("/", "../")):
            return False
        note_input(self.path(name))  # a watcher has to see it appear
        return self.path(name).is_file() or unsaved(self.path(name)) is not None

    def path(self, name: str) -> Path:
        return self.folder / name


def _is_entered(folder: str) -> bool:
    return not is_hidden(folder) or folder.endswith(_HIDDEN_BUT_READ)


class GitFiles(Workspace):
    """The files of a commit, or of git's index, from the top of the repository."""

    def __init__(self, repository: "Repository", blobs: Mapping[str, str]) -> None:
        self._repository = repository
        self.blobs = blobs

    @classmethod
    def at(cls, repository: "Repository", revision: str) -> "GitFiles":
        return cls(repository, repository.tree(revision))

    @classmethod
    def staged(cls, repository: "Repository") -> "GitFiles":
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
