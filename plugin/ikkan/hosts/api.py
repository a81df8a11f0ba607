"""The functions of the Python API."""

import os
import warnings

from ikkan.discovery.suggest.model import Suggestion
from ikkan.findings import Finding
from ikkan.project.model import open_project
from ikkan.workflows.check import check_project


def check(
    path: str | os.PathLike[str] = ".", *, config: str | os.PathLike[str] | None = None, allow_commands: bool = False
) -> list[Finding]:
    """The findings that `ikkan check` would print. Raises IkkanError where that would exit 2.

    Rendering an MkDocs project changes the working directory for its duration, so don't call this from two threads.
    """
    result = check_project(open_project(path, config, allow_commands=allow_commands))
    for notice in result.notices:
        warnings.warn(notice, stacklevel=2)
    return result.repaired.affordable(result.findings)


def diff(
    path: str | os.PathLike[str] = ".",
    *,
    config: str | os.PathLike[str] | None = None,
    staged: bool = False,
    since: str | None = None,
    guesses: bool = False,
) -> list[Finding]:
    """The findings that `ikkan diff` would print. `guesses` is its `--all`. It writes and builds nothing."""
    from ikkan.workflows.diff import diff_project

    result = diff_project(open_project(path, config), staged=staged, since=since, guesses=guesses)
    for notice in result.notices:
        warnings.warn(notice, stacklevel=2)
    return result.repaired.affordable(result.findings)


def suggest(
    path: str | os.PathLike[str] = ".", *, config: str | os.PathLike[str] | None = None, top: int = 20
) -> list[Suggestion]:
    """The suggestions that `ikkan suggest` would list, best first. It writes nothing, and is otherwise like `check`."""
    from ikkan.workflows.suggest import suggest_project

    result = suggest_project(open_project(path, config), top=top)
    for notice in result.notices:
        warnings.warn(notice, stacklevel=2)
    return result.suggestions
