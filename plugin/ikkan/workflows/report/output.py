"""The report's file: what it may replace, and what it says when no analysis could run."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ikkan.document.site import Site
from ikkan.errors import IkkanError, SettingsError
from ikkan.project.model import Project
from ikkan.report.html.document import MARK, render
from ikkan.report.html.model import Absent, Contents
from ikkan.store.writing import write_file
from ikkan.workflows.report.commit import commit_of
from ikkan.workspace.disk import relative

_NOT_A_REPORT = (".md", ".markdown", ".mdx", ".rst", ".yml", ".yaml", ".json", ".toml")


def refuse_to_replace(output: Path, project: Project, site: Site | Absent) -> None:
    """A slip in `-o` must not cost a page or the settings."""
    if not output.exists():
        return
    remedy = "name another file, such as ikkan-report.html"
    if not output.is_file():
        raise IkkanError(f"{output} can't take the report, as it is no ordinary file", remedy)
    pages = () if isinstance(site, Absent) else (*site.pages.values(), *site.files.values())
    is_read = os.path.realpath(output) in {os.path.realpath(project.root / page.file) for page in pages}
    if (is_read or output.suffix.lower() in _NOT_A_REPORT) and not _is_report(output):
        raise IkkanError(f"the report would replace {relative(output, project.root)}, which is not a report", remedy)


@contextmanager
def leaving_a_gap(root: Path, output: Path) -> Iterator[None]:
    """Around making a report, so that a failure never leaves an earlier verdict standing."""
    try:
        yield
    except IkkanError as error:
        if isinstance(error, SettingsError) or output.exists():
            write_gap(root, output, error)
        raise


def write_gap(root: Path, output: Path, error: IkkanError) -> None:
    """A report of the failure alone. With the pages unknown, it replaces nothing but a report."""
    if output.exists() and not (output.is_file() and _is_report(output)):
        return
    gap = Absent(portable(error.cause, root), portable(error.remedy, root))
    write_file(output, render(Contents.lacking(root.name, commit_of(root, output), gap)))


def portable(text: str, root: Path) -> str:
    """A report is sent to others, and doesn't depend on where the project is kept."""
    for path in sorted({str(root), str(root.resolve())}, key=len, reverse=True):
        text = text.replace(f"{path}/", "./").replace(path, "the project's folder") if root.name else text
    return text


def _is_report(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return MARK in file.read(1000)
    except OSError:
        return False
