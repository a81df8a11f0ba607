"""Working out findings' edits. Each costs a reading of its page, so a host asks only if it shows or applies them."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from ikkan.errors import UnreadableError
from ikkan.findings import Finding, TextEdit
from ikkan.project.model import Project

if TYPE_CHECKING:
    from ikkan.project.sheets import SourceSheets
    from ikkan.project.sources.model import Sources

Edits = tuple[TextEdit, ...]

_MOST_READ = 2_000_000
"""Bytes, of one file again and again: a hundred findings on a long page."""


class Repairs:
    """Call it with findings, to get them with their edits."""

    def __init__(self, project: Project | None = None) -> None:
        self._project = project
        self.obstacles: dict[Finding, str] = {}
        """Why a finding got no edits, where that is known."""

    def __call__(self, findings: Iterable[Finding]) -> list[Finding]:
        with self._reading():
            return [replace(each, edits=self._tried(each, self._edits)) for each in findings]

    def affordable(self, findings: Iterable[Finding]) -> list[Finding]:
        """For a host that only shows the edits. Of many findings in a long file, the later ones get none."""
        done, read = [], Counter[str]()
        with self._reading():
            for finding in findings:
                file = finding.location.file
                edits = self._tried(finding, self._edits) if read[file] < _MOST_READ else finding.edits
                if self._project and (edits or finding in self.obstacles):
                    with suppress(OSError):
                        read[file] += (self._project.root / file).stat().st_size
                done.append(replace(finding, edits=edits))
        return done

    def choices(self, finding: Finding) -> Sequence[Edits]:
        """The repairs for a person to choose from, of a finding that has no edits."""
        return []

    def text(self, file: str) -> str:
        """As it was read for the edits."""
        with self._reading():
            return self._sheets(file).text

    def _edits(self, finding: Finding) -> Edits:
        return finding.edits

    def _reading(self) -> AbstractContextManager[object]:
        return nullcontext()

    @property
    def _sources(self) -> "Sources":
        assert self._project
        return self._project.sources

    @cached_property
    def _sheets(self) -> "SourceSheets":
        from ikkan.project.sheets import SourceSheets

        assert self._project
        return SourceSheets(self._project, self._sources)

    def _tried(self, finding: Finding, repair: Callable[[Finding], Edits]) -> Edits:
        from ikkan.repair.sheets import UncertainError

        try:
            for edit in (edits := repair(finding)):
                self._sheets.see_to(edit)
        except UnreadableError as error:
            self.obstacles[finding] = error.cause
        except UncertainError as error:
            self.obstacles[finding] = str(error)
        else:
            return edits
        return ()
