"""An editor's unsaved texts, in the place of their files for everything that this process reads.

A build's plugins, macros and snippets open what they like, so a workspace of ikkan's own would not reach them.
Python's imports don't use `open`, so half-typed code is never run.
"""

import builtins
import io
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

_open = io.open
_texts: dict[Path, bytes] = {}
_by_identity: dict[object, bytes] = {}
_new: list[Path] = []


@contextmanager
def standing_in(texts: Mapping[Path, str]) -> Iterator[None]:
    """The paths are real ones, with no link in them. A file need not exist."""
    _texts.update((path, text.encode("utf-8", "replace")) for path, text in texts.items())
    _new.extend(path for path in texts if not path.exists())
    _by_identity.update((_identity(path), data) for path, data in _texts.items())
    builtins.open = io.open = _open_unsaved  # type: ignore[assignment]
    try:
        yield
    finally:
        builtins.open = io.open = _open
        for kept in (_texts, _by_identity, _new):
            kept.clear()


def unsaved(path: str | os.PathLike[str], status: os.stat_result | None = None) -> bytes | None:
    """`status` is the file's, if the caller has it."""
    return _by_identity.get(_identity(path, status)) if _by_identity else None


def saved_bytes(path: str) -> bytes:
    """What an import reads."""
    with _open(path, "rb") as file:
        return file.read()


def unsaved_names(folder: Path) -> list[str]:
    """Those at any depth in a folder, by their names there."""
    return _names(list(_texts), folder)


def never_saved(folder: Path) -> list[str]:
    """Those of `unsaved_names` that no listing of the disk has."""
    return _names(_new, folder)


def _names(paths: list[Path], folder: Path) -> list[str]:
    real = folder.resolve() if paths else folder
    return sorted(path.relative_to(real).as_posix() for path in paths if path.is_relative_to(real))


def _identity(path: str | os.PathLike[str], status: os.stat_result | None = None) -> object:
    """The same by whatever link a file is reached."""
    try:
        status = status or os.stat(path)  # noqa: PTH116 (asked of every page at every key)
    except OSError:
        return os.path.realpath(path) if _new else None
    except ValueError:
        return None
    return (status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(path)


def _open_unsaved(file: Any, mode: str = "r", *arguments: Any, **options: Any) -> IO[Any]:
    data = unsaved(file) if isinstance(file, str | os.PathLike) and set(mode) <= set("rbt") else None
    if data is None:
        return _open(file, mode, *arguments, **options)
    sys.audit("open", file, mode, os.O_RDONLY)  # by which a check learns its inputs
    stream = io.BytesIO(data)
    stream.name = os.fspath(file)
    return stream if "b" in mode else io.TextIOWrapper(stream, "utf-8-sig")
