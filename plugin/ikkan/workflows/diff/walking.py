"""What each of many commits left behind, as far as it still stands today."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ikkan.discovery.diff.edit import Edit
from ikkan.discovery.diff.files import File
from ikkan.discovery.diff.judging import left_behind
from ikkan.discovery.diff.leads import Cause, Lead
from ikkan.discovery.diff.model import Behind, Past
from ikkan.discovery.diff.standing import edited_today, today
from ikkan.discovery.diff.statements import Statement
from ikkan.findings import Location
from ikkan.project.edits.reading import Step
from ikkan.text.ages import DAY
from ikkan.workspace.git import Commit

Track = Callable[[Iterable[Any], int, str], Iterable[Any]]
Now = Callable[[str], File | None]
"""Today's version of a file, by the name that it had."""


def walk(
    steps: Callable[[Callable[[Commit, str], bool]], Iterable[tuple[Commit, Step]]],
    commits: Sequence[Commit],
    skipped: Callable[[Commit, str], bool],
    last: Step,
    least: int,
    now: int,
) -> tuple[list[Behind], dict[Cause, Location]]:
    """Each place with the oldest edit that left it, and where those edits were whose own text is gone today.

    `skipped` says whether what a commit did to a file is no edit.
    """
    versions = _TodaysVersions(last, commits)
    oldest: dict[object, Behind] = {}
    anchors: dict[Cause, Location] = {}
    for commit, step in steps(versions.lasts):
        if not all(skipped(commit, change.new or change.old or "") for change in commit.changes):
            past = Past(commit.id, max(0, now - commit.time) // DAY)
            for lead in _standing(step, versions.after(commit), least, anchors, partial(skipped, commit)):
                # A list may lack several items, and a paragraph have several broken links.
                which = lead.cause.new if not lead.cause.old else lead.spot.text if lead.cause.kind == "link" else ""
                known = oldest.get(place := (lead.spot.statement, which))
                if known is None or known.lead.score < least <= lead.score:  # one that is only counted hides none
                    oldest[place] = Behind(lead, past)
    return list(oldest.values()), anchors


class _TodaysVersions:
    def __init__(self, last: Step, commits: Sequence[Commit]) -> None:
        self._version = last.version
        self._files: dict[str, File] = {new.name: new for _, new in last.edit.pairs if new} | {**last.edit.after.files}
        self._names: dict[str, dict[str, str | None]] = {}
        """After each commit, today's name for the files that were renamed or deleted later."""
        name_of = last.version.sources.name_of
        later = {name_of(old.name): name_of(new.name) if new else None for old, new in last.edit.pairs if old}
        for commit in reversed(commits):
            self._names[commit.id] = later
            renamed = [change for change in commit.changes if change.old and change.new and change.old != change.new]
            if renamed:
                later = later | {str(each.old): later.get(str(each.new), each.new) for each in renamed}

    def lasts(self, commit: Commit, name: str) -> bool:
        """Whether a file of that time is still here, under any name. Nothing in another can be behind today."""
        return (self._names[commit.id].get(name, name) or "") in self._version.workspace

    def after(self, commit: Commit) -> Now:
        version, names = self._version, self._names[commit.id]

        def now(file: str) -> File | None:
            then = version.sources.name_of(file)
            if (name := names.get(then, then)) is None or name not in version.workspace:
                return None
            if version.file(name) not in self._files:
                self._files[version.file(name)] = version.open(name)
            return self._files[version.file(name)]

        return now


def _standing(
    step: Step, now: Now, least: int, anchors: dict[Cause, Location], skipped: Callable[[str], bool]
) -> Iterator[Lead]:
    edit, causes = step.edit, dict[Cause, Cause]()
    for lead in left_behind(edit, least):
        edited = step.version.sources.name_of(_edited_name(edit, lead.cause.spot.statement.file))
        if not skipped(edited) and (standing := today(lead, now)):
            if lead.cause not in causes:
                spot = edited_today(lead, now)
                causes[lead.cause] = cause = replace(lead.cause, spot=spot or lead.cause.spot)
                if not spot and (file := now(_edited_name(edit, cause.spot.statement.file))):
                    anchors[cause] = _beside(cause.spot.statement, file)
            yield replace(standing, cause=causes[lead.cause])


def _edited_name(edit: Edit, file: File) -> str:
    return (edit.successors.get(file) or file).name


def _beside(gone: Statement, file: File) -> Location:
    """The nearest of its neighbours that is still there, and is like no other statement."""
    by_content = defaultdict(list)
    for statement in file.statements:
        by_content[statement.content].append(statement)
    nearest = sorted(gone.file.statements, key=lambda each: abs(each.index - gone.index))
    found = next((same[0] for each in nearest if len(same := by_content[each.content]) == 1), None)
    return file.locate(found) if found else Location(file.name)
