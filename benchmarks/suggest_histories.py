"""Accepting suggestions at one commit of a history, and checking another. Not a script of its own."""

import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import ikkan
from ikkan.project.model import open_project
from ikkan.workflows.suggest import accept, suggested_file


def git(folder, *arguments):
    return subprocess.run(["git", "-C", folder, *arguments], check=True, capture_output=True, text=True).stdout


@contextmanager
def clone(bundle):
    with tempfile.TemporaryDirectory() as folder:
        git(folder, "clone", "--quiet", bundle.resolve(), ".")
        yield Path(folder)


def accepted_at(folder, commit):
    """As `ikkan suggest --accept all --keep-differences` would. It reads only the history up to that commit."""
    git(folder, "checkout", "--force", "--detach", commit)
    suggested_file(open_project(folder)).unlink(missing_ok=True)
    suggestions = ikkan.suggest(folder)
    accept(open_project(folder), suggestions, keep_differences=True)
    left = checked_at(folder, commit)
    assert not left, f"what was accepted at {commit} fails there: {left[0].rule}: {left[0].message}"
    return suggestions


def checked_at(folder, commit):
    git(folder, "checkout", "--force", "--detach", commit)
    return ikkan.check(folder) if suggested_file(open_project(folder)).exists() else []
