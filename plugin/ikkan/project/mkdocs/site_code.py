"""The Python modules that a site's hooks and macros import, in a process that builds it again and again."""

import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ikkan.workspace.inputs import is_users, note_input


class SiteCode:
    def __init__(self) -> None:
        self._files: dict[str, Path] = {}

    @contextmanager
    def noting_imports(self) -> Iterator[None]:
        before = set(sys.modules)
        try:
            yield
        finally:
            for name in sys.modules.keys() - before:
                file = getattr(sys.modules[name], "__dict__", {}).get("__file__")
                if isinstance(file, str) and file.endswith(".py") and is_users(file):
                    self._files[name] = Path(file)
            for path in self._files.values():
                note_input(path)
            sys.path[:] = dict.fromkeys(sys.path)  # some plugins add their folder in every build

    def forget(self) -> None:
        """So that the next build imports them afresh, as a new process would."""
        for name in self._files:
            sys.modules.pop(name, None)
        importlib.invalidate_caches()
