"""What a check reads, so that a host can tell when its verdict is out of date."""

import os
import sys
import sysconfig
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from ikkan.errors import UnreadableError
from ikkan.text.endings import PAGE_ENDINGS
from ikkan.text.globs import Glob
from ikkan.text.lazy import lazy_pattern
from ikkan.workspace.disk import is_hidden, walk
from ikkan.workspace.unsaved import unsaved

Stamp = tuple[int, int, int, int] | None
"""Changes whenever a file does. None if there is no such file."""

PRESENT: Stamp = (0, 0, 0, 0)
"""For a file that is listed but never read, such as an image, or the log that the watcher is writing."""

_LEAST_PAUSE = 2.0
_PAGES = (*PAGE_ENDINGS, ".xml")
_EDITORS_OWN = lazy_pattern(
    r"(?:^|/)(?:\.#.*|#.*#|4913|\.DS_Store|\.goutputstream-\w+|sed\w{6})$|(?:~|\.sw[a-px]|\.tmp|\.crswap|___jb_\w+)$"
)
_QUOTED_PATH = lazy_pattern(r"'([\w.:/\\][\w .:/\\-]{0,200})'")
_NEVER_INPUT = lazy_pattern(r"^/(?:dev|proc|sys)/|[/\\](?:\.git|\.ikkan|__pycache__|(?:site|dist)-packages)[/\\]")


@dataclass(frozen=True)
class Folder:
    """Files that count by merely being there, as a new page does."""

    path: Path
    pattern: str = "**"

    @property
    def is_deep(self) -> bool:
        return "/" in self.pattern or "**" in self.pattern or bool(_glob(self.pattern).placeholders)

    def holds(self, name: str) -> bool:
        return not _EDITORS_OWN.search(name) and _glob(self.pattern).bind(name) is not None

    def files(self) -> Iterator[Path]:
        with suppress(UnreadableError):  # the check reports it
            yield from (
                path
                for name, path in walk(self.path, lambda name: self.is_deep and not is_hidden(name))
                if self.holds(name)
            )


class Probe:
    """An input that only asking again can show to have changed, such as a program's output."""

    def __init__(self, name: str, differs: Callable[[], bool], seconds: float) -> None:
        self.name, self._differs, self._changed = name, differs, False
        self._pause = max(_LEAST_PAUSE, 10 * seconds)  # so that asking takes a tenth of the time at most
        self._asked = time.monotonic()

    def has_changed(self) -> bool:
        if not self._changed and time.monotonic() > self._asked + self._pause:
            self._changed, self._asked = self._differs(), time.monotonic()
        return self._changed


@dataclass
class Inputs:
    files: set[Path] = field(default_factory=set)
    """Also those that were looked for and not found."""
    folders: set[Folder] = field(default_factory=set)
    written: set[Path] = field(default_factory=set)
    """What the build itself writes. Following that would never end."""
    listed: set[Path] = field(default_factory=set)
    """The folders whose contents were asked for. Only `noting_lookups` makes inputs of them."""
    sought: set[Path] = field(default_factory=set)
    """Paths of which it was only asked whether they exist."""
    probes: list[Probe] = field(default_factory=list)

    def stamps(self) -> dict[Path, Stamp]:
        listed = {path for folder in self.folders for path in folder.files()} - self.files
        stamps = {path: stamp(path) and PRESENT for path in self.sought - self.written}
        stamps |= {path: stamp(path) if path.suffix.lower() in _PAGES else PRESENT for path in listed - self.written}
        return stamps | {path: stamp(path) for path in self.files - self.written}

    def changes(self, before: Mapping[Path, Stamp], now: Mapping[Path, Stamp]) -> set[Path]:
        """The files that differ between two sets of stamps. One that merely stopped being an input doesn't."""
        gone = {path for path in before.keys() - now.keys() if before[path] and not stamp(path)}
        return (gone | {path for path in now if before.get(path) != now[path]}) - self.written


def stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        status = None
    if (data := unsaved(path, status)) is not None:
        return 1, 0, len(data), hash(data)
    return None if status is None else (status.st_ctime_ns, status.st_mtime_ns, status.st_size, status.st_ino)


_recordings: list[Inputs] = []


@contextmanager
def recording(inputs: Inputs) -> Iterator[None]:
    """Adds every file that any code opens meanwhile: a site's plugins and macros read what they like."""
    _listen()
    _recordings.append(inputs)
    try:
        yield
    finally:
        _recordings.pop()


def is_recording() -> bool:
    return bool(_recordings)


@contextmanager
def unrecorded() -> Iterator[None]:
    """For work that names its own inputs."""
    paused, _recordings[:] = _recordings[:], []
    try:
        yield
    finally:
        _recordings[:] = paused


def note_input(wanted: Path | Folder | Probe) -> None:
    """For what a recording can't see: a folder that is listed, or a file that is only looked for."""
    for inputs in _recordings:
        if isinstance(wanted, Probe):
            inputs.probes.append(wanted)
        elif isinstance(wanted, Folder):
            inputs.folders.add(Folder(_absolute(wanted.path), wanted.pattern))
        else:
            inputs.files.add(_absolute(wanted))


def note_sought(path: Path) -> None:
    for inputs in _recordings:
        inputs.sought.add(path)


def note_missing(message: str, folders: Iterable[Path]) -> None:
    """The paths that a failure quotes, as seen from these folders. Creating one may be what puts it right."""
    for path in (folder / quoted for folder in folders for quoted in _QUOTED_PATH.findall(message)):
        if not stamp(path):
            note_input(Folder(path.parent, path.name))
            note_input(Folder(path))


def _absolute(path: Path) -> Path:
    if path.is_absolute() and ".." not in path.parts:
        return path
    return Path(os.path.abspath(path))  # noqa: PTH100 (a link is an input itself, so it isn't resolved)


def is_users(file: str) -> bool:
    """As opposed to a file of Python, an installed package, ikkan or the system."""
    return not file.startswith(_installed()) and not _NEVER_INPUT.search(file)


@cache
def _installed() -> tuple[str, ...]:
    return f"{sysconfig.get_path('stdlib')}{os.sep}", f"{Path(__file__).parents[1]}{os.sep}"


@cache
def _glob(pattern: str) -> Glob:
    return Glob(pattern)


@cache
def _listen() -> None:
    _installed()
    sys.addaudithook(_on_audit)


def _on_audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in ("open", "os.listdir", "os.scandir") or not _recordings or isinstance(arguments[0], int):
        return
    with suppress(OSError, TypeError, ValueError):  # an error here would pass for that of the call
        file = os.path.abspath(os.fsdecode(arguments[0] or "."))  # noqa: PTH100
        if event != "open":
            # Importing lists every folder on `sys.path`, and ikkan notes those of its own listings that matter.
            caller = sys._getframe(1).f_globals.get("__name__", "")
            if is_users(file + os.sep) and not caller.startswith(("ikkan.", "importlib", "_frozen_importlib")):
                for inputs in _recordings:
                    inputs.listed.add(Path(file))
        # `os.open` gives no mode, and its path may be relative to a descriptor.
        elif arguments[1] is not None and is_users(file):
            for inputs in _recordings:
                (inputs.written if arguments[2] & (os.O_WRONLY | os.O_RDWR) else inputs.files).add(Path(file))
