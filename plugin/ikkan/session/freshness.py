"""Telling when a verdict is out of date."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from ikkan.project.model import Project
from ikkan.project.site import declared_urls, has_remotes
from ikkan.store.baseline import baseline_file
from ikkan.workspace.inputs import PRESENT, Folder, Inputs, Stamp, note_input, recording, stamp

_CLOCK_TICK = 10_000_000  # in nanoseconds: a file's time may lag the clock by this much
_UNKNOWN: Stamp = (-1, 0, 0, 0)


class Follower:
    """Learns each check's inputs by watching it run, and keeps what they looked like before it read them."""

    def __init__(self) -> None:
        self.inputs = Inputs()
        self._stamps: dict[Path, Stamp] = {}
        self._seen, self._started = Inputs(), 0

    def changes(self) -> set[Path]:
        probed = {Path(probe.name) for probe in self.inputs.probes if probe.has_changed()}
        return probed | self.inputs.changes(self._stamps, self.inputs.stamps())

    def begin(self, *, lists: bool = True) -> set[Path]:
        """Before a check reads anything. Returns the files that changed since the last one began.

        Unless it `lists` the folders, a file that was added to one is left for `changes` to find.
        """
        self._seen, self._started, before = Inputs(), time.time_ns() - _CLOCK_TICK, self._stamps
        if lists:
            self._stamps = self.inputs.stamps()
        else:
            self._stamps = {path: was if was == PRESENT else stamp(path) for path, was in before.items()}
        return self.inputs.changes(before, self._stamps)

    def recording(self) -> AbstractContextManager[None]:
        return recording(self._seen)

    def end(self, *, failed: bool) -> None:
        known, seen = self.inputs, self._seen
        # A warm check doesn't open again what it remembers, and one that failed didn't get to name everything.
        kept = {path for path in known.files if failed or self._stamps.get(path)}
        written = {path for path in known.written | seen.written if path.exists()}
        self.inputs = Inputs(kept | seen.files, seen.folders | known.folders if failed else seen.folders, written)
        self.inputs.probes, self.inputs.sought = seen.probes, seen.sought | known.sought if failed else seen.sought
        self._stamps = Inputs(sought=seen.sought - known.sought).stamps() | self._stamps
        for path, now in Inputs(seen.files - known.files, seen.folders - known.folders).stamps().items():
            if self._stamps.get(path, PRESENT) == PRESENT:
                self._stamps[path] = _UNKNOWN if now and now[0] >= self._started else now

    @contextmanager
    def run(self, *, lists: bool = True) -> Iterator[set[Path]]:
        """All three, around one check."""
        changed, failed = self.begin(lists=lists), True
        try:
            with self.recording():
                yield changed
            failed = False
        finally:
            self.end(failed=failed)


def note_settings(root: Path, settings_file: Path | None) -> None:
    """The files that make up the settings, whether or not they exist or can be parsed."""
    for name in ("ikkan", "mkdocs", "properdocs"):
        note_input(root / f"{name}.yml")
        note_input(root / f"{name}.yaml")
    settings_file = settings_file or root / "ikkan.yml"
    note_input(settings_file)
    note_input(baseline_file(settings_file))
    for ending in ("yml", "yaml"):
        note_input(Folder(settings_file.parent / "constraints", f"*.{ending}"))


def note_sources(project: Project) -> None:
    """What the settings name, and may not be there yet."""
    if project.html_folder:
        note_input(Folder(project.html_folder))
    elif not project.is_rendered:
        for folder in [layout.folder for layout in project.sources.own] or [project.sources.root]:
            note_input(Folder(project.path(folder)))
    if declared_urls(project) or has_remotes(project):
        from ikkan.store.database import archive_file

        note_input(archive_file(project.root))
    sides = (side for constraint in project.settings.active for side in (constraint.every, constraint.other))
    for glob in (glob.widest for side in sides for glob in side.file):
        folder, rest = glob.split()
        note_input(project.root / glob.pattern if glob.is_literal else Folder(project.root / folder, rest))
