"""What a site's own code looks for without opening it: the folders that it lists, and the paths that it tests."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import FrameType
from typing import Any

from ikkan.workspace.inputs import Folder, Inputs, is_users, note_input, note_sought, recording

# No audit event tells of these. pathlib and glob go through them.
_TESTS = ((os, "stat"), (os, "access"), *((os.path, name) for name in ("exists", "lexists", "isfile", "isdir")))
_MIDDLEMEN = ("os", "genericpath", "posixpath", "ntpath", "pathlib", "glob")
_FOLLOWED_ALREADY = ("ikkan", "mkdocs", "properdocs", "jinja2", "importlib")


@contextmanager
def noting_lookups() -> Iterator[None]:
    """Around a build. A hook, a macro or mkdocstrings may show a file as soon as it is there."""
    seen = Inputs()
    try:
        with recording(seen), ExitStack() as patches:
            for module, name in _TESTS:
                test = getattr(module, name)
                patches.callback(setattr, module, name, test)
                setattr(module, name, _Noting(test))
            yield
    finally:
        for path in seen.listed:
            if not any(path.is_relative_to(folder.path) for folder in seen.folders) and path.is_dir():
                note_input(Folder(path, "*"))


class _Noting:
    """It equals the function that it stands for, as shutil looks that up in sets such as `os.supports_fd`."""

    def __init__(self, test: Callable[..., Any]) -> None:
        self._test = test

    def __call__(self, path: Any, *arguments: Any, **keywords: Any) -> Any:
        if isinstance(path, str | Path) and _asker(sys._getframe(1)) not in _FOLLOWED_ALREADY:
            file = os.path.abspath(path)  # noqa: PTH100 (a link is an input itself)
            if is_users(file + os.sep) and "\0" not in file:
                note_sought(Path(file))
        return self._test(path, *arguments, **keywords)

    def __eq__(self, other: object) -> bool:
        return other is self or other == self._test

    def __hash__(self) -> int:
        return hash(self._test)


def _asker(frame: FrameType) -> str:
    """The package whose question it is."""
    package: str = frame.f_globals.get("__name__", "").partition(".")[0]
    return _asker(frame.f_back) if package in _MIDDLEMEN and frame.f_back else package
