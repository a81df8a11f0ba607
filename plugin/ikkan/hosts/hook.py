"""`ikkan diff` as a hook of pre-commit, which says in the environment what is being committed or pushed."""

import os

from ikkan.project.model import Project
from ikkan.workflows.diff import diff_project
from ikkan.workflows.diff.result import DiffResult
from ikkan.workspace.revisions import NoCommitError


def hooks_edit(project: Project, *, since: str | None, guesses: bool) -> DiffResult | None:
    """None for a repository's first commit or first push. No remedy could get either past the hook."""
    first, last = (os.environ.get(f"PRE_COMMIT_{end}_REF") for end in ("FROM", "TO"))
    if first and last:
        return diff_project(project, since=since or first, until=last, guesses=guesses)
    if os.environ.get("PRE_COMMIT_REMOTE_NAME"):
        return None
    try:
        return diff_project(project, staged=True, since=since, guesses=guesses)
    except NoCommitError:
        return None
