"""Waiting until a check's inputs change.

An event is only a hint to look: what decides is whether the files differ. So it doesn't matter how an editor saves, or
how many events a branch switch loses.
"""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver

from ikkan.session.freshness import Follower
from ikkan.workspace.inputs import Folder, Inputs, stamp

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)

_POLL_INTERVAL = 0.5
_QUIET = 0.02
"""A save is several events. It is taken to be over after this many seconds without one."""
_LONGEST_BURST, _LONGEST_EMPTY = 2.0, 0.5
_IDLE = 1.0  # a wait with no end can miss Ctrl-C, and on Windows always does
# Reading a file is an event too, and the check reads.
_WRITES: list[type[events.FileSystemEvent]] = [
    *(events.FileCreatedEvent, events.FileModifiedEvent, events.FileDeletedEvent, events.FileMovedEvent),
    *(events.DirCreatedEvent, events.DirDeletedEvent, events.DirMovedEvent),
]


class Waiter(events.FileSystemEventHandler):
    """Use it in a `with` block. If the system refuses to watch, it tells `notify` and polls."""

    def __init__(self, follower: Follower, notify: Callable[[str], None], *, poll: bool = False) -> None:
        self._follower, self._notify, self._poll = follower, notify, poll
        self._observer: BaseObserver | None = None
        self._plan = _Plan(Inputs())
        self._woken = threading.Event()
        self._folders_moved = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with _uninterrupted():
            self._stop()

    def wait(self) -> None:
        """Returns once an input differs from what the last check read."""
        changed: set[Path] = set()
        while not changed:
            self._woken.clear()
            with _uninterrupted():
                self._arm()
            if self._poll or not self._follower.changes():  # a change made before the watch was set sends no event
                self._sleep()
            self._settle()
            changed = self._follower.changes()
        # Saving in place empties the file first, and the writer may be held up just then.
        deadline = time.monotonic() + _LONGEST_EMPTY
        while any((now := stamp(path)) and not now[2] for path in changed) and time.monotonic() < deadline:
            time.sleep(_QUIET)

    def _sleep(self) -> None:
        if self._poll:
            time.sleep(_POLL_INTERVAL)
            return
        while not self._woken.wait(_IDLE) and not self._follower.inputs.probes:
            pass

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        paths = [Path(os.fsdecode(path)) for path in (event.src_path, event.dest_path) if path]
        if any(self._plan.concerns(path, event.is_directory) for path in paths):
            self._folders_moved |= event.is_directory
            self._woken.set()

    def _settle(self) -> None:
        deadline = time.monotonic() + _LONGEST_BURST
        while self._woken.wait(_QUIET) and time.monotonic() < deadline:
            self._woken.clear()

    def _arm(self) -> None:
        """A folder that was replaced, as by a rebuild or a branch switch, has lost its watch."""
        if self._poll:
            return
        former, self._plan = self._plan, _Plan(self._follower.inputs)
        if self._observer and self._plan.watches == former.watches and not self._folders_moved:
            return
        self._stop()
        self._folders_moved, self._observer = False, Observer()
        self._observer.start()
        try:
            for folder, deep in sorted(self._plan.watches.items()):
                self._observer.schedule(self, os.fspath(folder), recursive=deep, event_filter=_WRITES)
        except (FileNotFoundError, NotADirectoryError):
            self._folders_moved = True  # just now; look again
            self._woken.set()
        except OSError as error:
            self._stop()
            self._poll = True
            self._notify(f"the system can't watch these files ({error.strerror}), so they are polled")

    def _stop(self) -> None:
        if self._observer:
            self._observer.stop()
            self._observer.join()
        self._observer = None


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Holds Ctrl-C back until the end. An observer that is interrupted as it starts or stops can never be stopped."""
    caught: list[int] = []
    handlers = {each: signal.signal(each, lambda number, _: caught.append(number)) for each in STOP_SIGNALS}
    try:
        yield
    finally:
        for each, handler in handlers.items():
            signal.signal(each, handler)
    if caught:
        signal.raise_signal(caught[0])


class _Plan:
    """The folders to watch: deeply only where pages may appear, so never all of a large repository for one file."""

    def __init__(self, inputs: Inputs) -> None:
        self._folders = [Folder(each.path.resolve(), each.pattern) for each in inputs.folders]
        named = inputs.files | inputs.sought | {each.path for each in inputs.folders}
        real = {parent: parent.resolve() for parent in {path.parent for path in named}}
        for parent, target in real.items():
            linked = target != parent and not any(target.is_relative_to(each.path) for each in self._folders)
            if linked and any(parent.is_relative_to(each.path) and parent != each.path for each in inputs.folders):
                self._folders.append(Folder(target))
        self._paths = {real[path.parent] / path.name for path in named} | _links_and_targets(named)
        parents = {path.parent for path in self._paths}
        self._paths |= {above for parent in parents for above in (parent, *parent.parents)}
        deep = {each.path for each in self._folders if each.is_deep and each.path.is_dir()}
        flat = {_nearest_folder(path) for path in parents | {each.path for each in self._folders}} - deep
        self.watches = {path: path in deep for path in deep | flat if deep.isdisjoint(path.parents)}

    def concerns(self, path: Path, is_folder: bool) -> bool:
        if path in self._paths:
            return True
        for folder in self._folders:
            if path.is_relative_to(folder.path):
                name = path.relative_to(folder.path)
                hidden = any(part.startswith(".") for part in (name if is_folder else name.parent).parts)
                if not hidden and (folder.is_deep if is_folder else folder.holds(name.as_posix())):
                    return True
        return False


def _links_and_targets(paths: set[Path]) -> set[Path]:
    """Each link on the way to these paths changes in its own folder, and its target in another."""
    found, visited, waiting = set(), set(), list(paths)
    while waiting:
        if (path := waiting.pop()) not in visited:
            visited.add(path)
            waiting.append(path.parent)
            with suppress(OSError, ValueError):  # it is no link
                target = path.readlink()
                link = Path(os.path.realpath(path.parent), path.name)
                found |= {link, Path(os.path.realpath(link))}
                waiting.append(link.parent / target)
    return found


def _nearest_folder(path: Path) -> Path:
    return next((folder for folder in (path, *path.parents) if os.path.isdir(folder)), path)  # noqa: PTH112 (no error)
