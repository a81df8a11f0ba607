"""Reading files and listing folders."""

import os
import stat
from collections.abc import Callable, Container, Iterator
from pathlib import Path

from ikkan.document.source import Source
from ikkan.errors import UnreadableError
from ikkan.text.decoding import decode
from ikkan.text.globs import normal_name
from ikkan.workspace.unsaved import never_saved, unsaved

LARGEST_FILE = 100 * 2**20

NEVER_CONTENT = ("node_modules", "__pycache__")


def relative(path: Path, root: Path) -> str:
    """As findings name a file: relative to the project, with forward slashes."""
    try:
        return os.path.relpath(path, root).replace(os.sep, "/")
    except ValueError:  # on another drive
        return path.as_posix()


def read_bytes(path: Path, file: str) -> bytes:
    if unsaved(path) is not None:
        return path.read_bytes()  # though there may be no such file
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableError(file, "it is not a regular file", "name a file, or list this one under `exclude`")
        if status.st_size > LARGEST_FILE:
            raise UnreadableError(file, f"it is over {LARGEST_FILE >> 20} MiB", "split it, or list it under `exclude`")
        return path.read_bytes()
    except OSError as error:
        remedy = "check its permissions and, if it is a link, its target"
        raise UnreadableError(file, f"it can't be read: {error.strerror}", remedy) from None


def read_source(path: Path, root: Path) -> Source:
    file = relative(path, root)
    return Source(file, decode(read_bytes(path, file), file))


def walk(
    folder: Path, enter: Callable[[str], bool] = lambda _: True, never: Container[str] = NEVER_CONTENT
) -> Iterator[tuple[str, Path]]:
    """Each file's name below the folder, and its path. `enter` is asked about each subfolder, by its name there.

    Links are followed, but a folder is listed once only, under its own name if it has one here.
    """
    seen: set[str] = set()
    pending = [(folder, "")]
    linked: list[tuple[Path, str]] = []
    while pending or linked:
        directory, prefix = pending.pop() if pending else linked.pop(0)
        real = os.path.realpath(directory)
        if real in seen or (prefix and Path(real) in folder.resolve().parents):
            continue
        seen.add(real)
        for entry in _entries(directory, prefix):
            name = prefix + normal_name(entry.name)
            if not _is_folder(entry):
                yield name, Path(entry.path)
            elif entry.name not in never and enter(name):
                (linked if entry.is_symlink() else pending).append((Path(entry.path), f"{name}/"))
    for name in never_saved(folder):
        if all(enter(parent.as_posix()) for parent in Path(name).parents[:-1]):
            yield name, folder / name


def is_hidden(name: str) -> bool:
    return name.rpartition("/")[2].startswith(".")


def _entries(directory: Path, prefix: str) -> list[os.DirEntry[str]]:
    try:
        return sorted(os.scandir(directory), key=lambda entry: entry.name)
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise UnreadableError(prefix or ".", f"it can't be listed: {error.strerror}", "check its permissions") from None


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # a link that leads to itself
        return False
