"""A workspace's files as repairs read them."""

from collections.abc import Callable
from dataclasses import replace

from ikkan.document.source import Source
from ikkan.errors import UnreadableError
from ikkan.findings import Finding, TextEdit
from ikkan.project.sources.model import Sources
from ikkan.project.sources.site import source_page
from ikkan.repair.sheets import Sheet, UncertainError
from ikkan.text.decoding import decode
from ikkan.text.endings import HTML_ENDINGS


class SourceSheets:
    """Only the files of the workspace, which has none from outside the repository and none that git ignores."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._sheets: dict[str, Sheet] = {}

    def __call__(self, file: str) -> Sheet:
        sources = self._sources
        if (name := sources.name_of(file)) not in sources.workspace:
            raise UncertainError
        if file not in self._sheets:
            text = decode(sources.workspace.read(name), file, markup=name.lower().endswith((*HTML_ENDINGS, ".xml")))
            self._sheets[file] = Sheet(Source(file, text), lambda new: source_page(sources, name, data=new.encode()))
        return self._sheets[file]

    def repaired(self, finding: Finding, repair: Callable[[], tuple[TextEdit, ...]]) -> Finding:
        """With its edits, if they are certain and people write the lines that they change."""
        try:
            edits = repair()
        except (UncertainError, UnreadableError):
            return finding
        lines = ((self._sources.name_of(edit.file), line) for edit in edits for line in (edit.line, edit.end[0]))
        return finding if any(self._sources.is_generated(*each) for each in lines) else replace(finding, edits=edits)
