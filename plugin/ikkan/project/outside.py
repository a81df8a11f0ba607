"""The files outside the site that `file` names."""

import posixpath
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from ikkan.document.page import Page
from ikkan.project.model import Project
from ikkan.readers.files import file_page
from ikkan.selection.model import Selection
from ikkan.text.globs import Glob, covered
from ikkan.workspace.disk import NEVER_CONTENT, is_hidden, read_bytes, walk


def outside_files(project: Project, selections: Iterable[Selection]) -> dict[str, Page]:
    paths = {
        name: path
        for selection in selections
        for glob in selection.file
        for name, path in _named_by(glob, project.root).items()
        if not covered(name, selection.exclude)
    }
    rules = project.settings.content_rules
    return {name: file_page(name, partial(read_bytes, paths[name], name), rules) for name in sorted(paths)}


def _named_by(glob: Glob, root: Path) -> dict[str, Path]:
    paths = dict(_matching(glob.widest, root))
    glob = glob.among(paths)
    return {name: path for name, path in paths.items() if glob.bind(name) is not None}


def _matching(glob: Glob, root: Path) -> Iterator[tuple[str, Path]]:
    if glob.is_literal and (root / glob.pattern).is_file():
        yield glob.pattern, root / glob.pattern
        return
    folder, rest = glob.split()
    crosses_folders = "**" in rest or bool(glob.placeholders)
    steps = rest.split("/")[:-1]
    hidden = [Glob(step) for step in steps if is_hidden(step)]

    def enter(name: str) -> bool:
        """No wildcard leads into a hidden folder, but the glob may name one at any depth."""
        is_open = not is_hidden(name) or covered(posixpath.basename(name), hidden)
        return is_open and (crosses_folders or name.count("/") < len(steps))

    for name, path in walk(root / folder, enter, {*NEVER_CONTENT} - {*steps}):
        if glob.bind(name := posixpath.join(folder, name)) is not None:
            yield name, path
