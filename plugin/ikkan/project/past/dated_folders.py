"""A series of folders of built HTML, each named for the date on which the site looked like that."""

import hashlib
import re
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path

from ikkan.document.page import Page
from ikkan.errors import IkkanError, UnreadableError
from ikkan.history.series import lives_in
from ikkan.history.timeline import Timeline, Version
from ikkan.project.built.folder import read_folder
from ikkan.project.model import Project
from ikkan.project.past.versions import VersionReader
from ikkan.text.endings import HTML_ENDINGS
from ikkan.workspace.disk import is_hidden, read_bytes

_DATE = re.compile(
    r"(?<!\d)((?:19|20)\d\d)(?:[-_.年]?(\d\d|(?<=\D)\d)(?:[-_.月]?(\d\d|(?<=\D)\d)"
    r"(?:[-_T ]?(\d\d)[-:]?(\d\d)(?:[-:]?(\d\d))?)?)?)?(?!\d)"
)


def dated_folders(root: Path) -> list[tuple[int, Path]]:
    """The subfolders with a date in their names, such as 2024-01-31, 2024-01 or site-20240131, oldest first."""
    folders = (path for path in root.iterdir() if path.is_dir() and not is_hidden(path.name))
    return sorted((time, path) for path in folders if (time := _time_in(path.name)) is not None)


def is_series(root: Path) -> bool:
    """A blog has folders named for years too, but it has pages beside them."""
    return bool(dated_folders(root)) and not any(path.suffix.lower() in HTML_ENDINGS for path in root.iterdir())


def folder_timeline(project: Project) -> tuple[Timeline, VersionReader]:
    folders = dated_folders(project.root)
    if not folders:
        remedy = "put each copy of the site in a folder named for its date, such as 2024-01-31"
        raise IkkanError(f"{project.root} has no dated folders", remedy)
    files: dict[str | None, str] = {}
    reader = VersionReader(
        lambda version: read_bytes(project.root / files[version.checksum], files[version.checksum]),
        project.settings.content_rules,
    )
    copies: list[tuple[int, dict[str, Version]]] = []
    for step, (time, folder) in enumerate(folders):
        copies.append((time, found := {}))
        for name, page in _pages(folder, project).items():
            checksum = hashlib.sha256(read_bytes(project.root / page.file, page.file)).hexdigest()
            files[checksum] = page.file
            found[name] = Version(step, time, name, checksum)
    times = [time for time, _ in folders]
    return Timeline("folders", folders[-1][1].name, times, lives_in(copies, reader.content), reader.content), reader


def _pages(folder: Path, project: Project) -> Mapping[str, Page]:
    try:
        return read_folder(folder, project).pages
    except UnreadableError:
        raise
    except IkkanError:
        remedy = "put that date's built site in it, or move it out of the series"
        raise IkkanError(f"the dated folder {folder} has no HTML page", remedy) from None


def _time_in(name: str) -> int | None:
    if (found := _DATE.search(name)) is None:
        return None
    year, month, day = (int(part or 1) for part in found.groups()[:3])
    hour, minute, second = (int(part or 0) for part in found.groups()[3:])
    try:
        return int(datetime(year, month, day, hour, minute, second, tzinfo=UTC).timestamp())
    except ValueError as error:
        raise IkkanError(
            f"the folder {name} is not named for a real date: {error}", "name it like 2024-01-31"
        ) from None
