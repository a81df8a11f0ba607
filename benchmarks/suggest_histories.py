"""Accepting suggestions at one commit of a history, and checking another. Not a script of its own."""

import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import ikkan
from ikkan.project.model import open_project
from ikkan.project.sources import site
from ikkan.workflows.suggest import accept, suggested_file


def git(folder, *arguments):
    return subprocess.run(["git", "-C", folder, *arguments], check=True, capture_output=True, text=True).stdout


@contextmanager
def clone(bundle):
    with tempfile.TemporaryDirectory() as folder:
        git(folder, "clone", "--quiet", bundle.resolve(), ".")
        yield Path(folder)


def accepted_at(folder, commit, **options):
    """As `ikkan suggest --accept all --keep-differences` would. It reads only the history up to that commit."""
    git(folder, "checkout", "--force", "--detach", commit)
    suggested_file(open_project(folder)).unlink(missing_ok=True)
    suggestions = ikkan.suggest(folder, **options)
    accept(open_project(folder), suggestions, keep_differences=True)
    for finding in checked_at(folder, commit):
        print(f"! what was accepted at {commit} fails there: {finding.rule}: {finding.message}")
    return suggestions


@contextmanager
def reusing_pages():
    """A page whose bytes are those of the last commit is not parsed again."""
    read, pages = site.source_page, {}

    def source_page(sources, name, called=None, includes=None, data=None):
        if data is not None:
            return read(sources, name, called, includes, data)
        version = called, sources.layout(name).generator, sources.workspace.read(name)
        if name not in pages or pages[name][0] != version:
            pages[name] = version, read(sources, name, called, includes)
        return pages[name][1]

    with mock.patch.object(site, "source_page", source_page):
        yield


def checked_at(folder, commit):
    git(folder, "checkout", "--force", "--detach", commit)
    findings = ikkan.check(folder) if suggested_file(open_project(folder)).exists() else []
    return [each for each in findings if each.rule != "ikkan/not-included"]  # the histories hold only the pages
