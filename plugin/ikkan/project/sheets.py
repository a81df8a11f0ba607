"""A workspace's files as repairs read them, and which of them a repair may write."""

import os
from pathlib import Path

from ikkan.document.source import Source
from ikkan.findings import TextEdit
from ikkan.project.model import Project
from ikkan.project.sources.layout import holds
from ikkan.project.sources.model import Sources
from ikkan.project.sources.site import source_page
from ikkan.repair.sheets import Sheet, UncertainError
from ikkan.text.decoding import decode
from ikkan.text.endings import MARKUP_ENDINGS


def sheet_of(sources: Sources, name: str, data: bytes) -> Sheet:
    text = decode(data, sources.file(name), markup=name.lower().endswith(MARKUP_ENDINGS))
    return Sheet(Source(sources.file(name), text), lambda new: source_page(sources, name, data=new.encode()))


class SourceSheets:
    """Only the files of the workspace, which has none that git ignores."""

    def __init__(self, project: Project, sources: Sources) -> None:
        self._project, self._sources = project, sources
        self._sheets: dict[str, Sheet] = {}

    def __call__(self, file: str) -> Sheet:
        if (name := self._sources.name_of(file)) not in self._sources.workspace:
            raise UncertainError("it is no file of the repository")
        if file not in self._sheets:
            self._sheets[file] = sheet_of(self._sources, name, self._sources.workspace.read(name))
        return self._sheets[file]

    def see_to(self, edit: TextEdit) -> None:
        """Raises UncertainError unless people write this line, in this repository."""
        project, sources = self._project, self._sources
        real, top = Path(os.path.realpath(project.root / edit.file)), project.checkout.top.resolve()
        if not real.is_relative_to(top) or ".git" in real.relative_to(top).parts:
            raise UncertainError("it is a link that leads out of the repository")
        is_in_the_site = (
            project.settings.site is not None and (folder := project.html_folder) and folder != project.root
        )
        if is_in_the_site and folder and real.is_relative_to(folder.resolve()):
            raise UncertainError("it is a built page")
        for name in (sources.name_of(edit.file), real.relative_to(top).as_posix()):
            if any(holds(each.output, name) for each in sources.layouts if not holds(each.output, each.folder)):
                raise UncertainError("it is a built page")
            if any(sources.is_generated(name, line) for line in (edit.line, edit.end[0])):
                raise UncertainError("it is generated")
