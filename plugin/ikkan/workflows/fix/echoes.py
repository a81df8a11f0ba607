"""Warnings that only `fix`'s own repairs have brought about.

To `diff`, an edit that is made again is a sign that it belongs everywhere, so one wrong repair would spread. No later
run can tell repairs from what a person typed, so these warnings are written down.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ikkan.errors import IkkanError
from ikkan.store.writing import state_folder, write_file

WHY = "it follows only from a repair, so confirm it with --interactive"
_FOLDER, _FILE, _VERSION = "fix", "echoes.json", 1


def read_echoes(root: Path) -> set[str]:
    with suppress(OSError, ValueError, TypeError, KeyError):  # at worst a warning is repaired, as any other is
        stored = json.loads((root / ".ikkan" / _FOLDER / _FILE).read_bytes())
        return set(stored["echoes"]) if stored["version"] == _VERSION else set()
    return set()


def write_echoes(root: Path, names: Iterable[str]) -> None:
    if set(names := sorted(names)) != read_echoes(root):
        with suppress(OSError, IkkanError):
            write_file(state_folder(root, _FOLDER) / _FILE, json.dumps({"version": _VERSION, "echoes": names}))
