"""The functions of the Python API."""

import os
import warnings

from ikkan.findings import Finding
from ikkan.sources.project import open_project
from ikkan.workflows.check import check_project


def check(path: str | os.PathLike[str] = ".", *, config: str | os.PathLike[str] | None = None) -> list[Finding]:
    """The findings that `ikkan check` would print. Raises IkkanError where that would exit 2.

    Rendering an MkDocs project changes the working directory for its duration, so don't call this from two threads.
    """
    result = check_project(open_project(path, config))
    for notice in result.notices:
        warnings.warn(notice, stacklevel=2)
    return result.findings
