"""What the plugin and the watcher can add to a check: duplicates, and suggestions for the text just written.

Both need every page rendered. Their analyses are imported only when asked for.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from ikkan.constraints.summary import Summary
from ikkan.document.page import Page
from ikkan.document.site import Site
from ikkan.errors import UnreadableError
from ikkan.findings import in_order
from ikkan.project.known_findings import Excused
from ikkan.project.model import Project
from ikkan.workflows.check import CheckResult

if TYPE_CHECKING:
    from ikkan.workflows.suggest import SuggestResult

_CHUNK = re.compile(r"(?m)(?:^[^\S\n]*+\S.*+\n?)++")
_MOST_TRIED, _MOST_SHOWN = 25, 3


class Duplicates:
    def __init__(self) -> None:
        from ikkan.workflows.duplicates import Memory

        self._memory = Memory()

    def added_to(self, check: Callable[[], CheckResult], project: Project, site: Site) -> CheckResult:
        """With duplicates to look for, it is no mistake to have no constraint."""
        from ikkan.workflows.duplicates import duplicates_project

        checked = check() if project.settings.active else CheckResult([], Summary())
        found = duplicates_project(project, site, memory=self._memory)
        return replace(joined(checked, found.excused, found.notices), compared=found.summary.pages)


def joined(checked: CheckResult, other: Excused, notices: list[str]) -> CheckResult:
    """With the findings and notices of another analysis."""
    one = checked.excused
    excused = Excused(
        in_order(one.findings + other.findings),
        one.known + other.known,
        one.ignored + other.ignored,
        sorted(one.fixed + other.fixed),
        lambda rule: one.covers(rule) or other.covers(rule),
    )
    notices = list(dict.fromkeys(checked.notices + notices))
    return replace(checked, findings=excused.findings, excused=excused, notices=notices)


class JustWritten:
    """Says what a save duplicates, and keeps quiet about what the page duplicated before it."""

    def __init__(self) -> None:
        from ikkan.workflows.suggest import Memory

        self._memory = Memory()
        self._chunks: dict[str, tuple[Page, Counter[int]]] | None = None

    def suggestions(self, project: Project, site: Site) -> "SuggestResult":
        """None for the first site, which only fills the index."""
        from ikkan.workflows.suggest import SuggestResult, duplicated_in

        first = self._chunks is None
        written = self._new_lines(site)
        if not first and not written:
            return SuggestResult([])
        result = duplicated_in(project, site, () if first else set(written), self._memory, _MOST_TRIED)
        lines = set().union(*written.values())
        shown = [
            suggestion
            for suggestion in result.suggestions
            if any(
                (place.file, place.line) in lines
                for place in (suggestion.location, *(each.location for each in suggestion.related))
            )
        ]
        return replace(result, suggestions=shown[:_MOST_SHOWN])

    def _new_lines(self, site: Site) -> dict[str, set[tuple[str, int]]]:
        """By page, the lines of each stretch between blank lines that is new. Text that only moved is not."""
        former, self._chunks = self._chunks, {}
        changed = {name: page for name, page in site.pages.items() if (former or {}).get(name, (None,))[0] is not page}
        spare: Counter[int] = Counter()
        for name, (page, chunks) in (former or {}).items():
            if site.pages.get(name) is page:
                self._chunks[name] = page, chunks
            else:
                spare += chunks
        written: dict[str, set[tuple[str, int]]] = {}
        for name, page in changed.items():
            self._chunks[name] = page, (chunks := Counter())
            for chunk in _chunks(page):
                chunks[key := hash(chunk[0].strip())] += 1
                spare[key] -= 1
                if former is not None and spare[key] < 0:
                    written.setdefault(name, set()).update(_lines(page, chunk))
        return written


def _chunks(page: Page) -> Iterator[re.Match[str]]:
    with suppress(UnreadableError):
        yield from _CHUNK.finditer(page.source.text)


def _lines(page: Page, chunk: re.Match[str]) -> Iterator[tuple[str, int]]:
    for line in re.finditer(".+", chunk[0]):
        place = page.source.location(chunk.start() + line.start(), chunk.start() + line.start())
        yield place.file, place.line
