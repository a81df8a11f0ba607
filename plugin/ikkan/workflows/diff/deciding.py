"""Finding the findings that a user names, and recording that two places may differ."""

import os
from collections.abc import Sequence
from pathlib import Path

from ikkan.discovery.diff.wording import pair_id
from ikkan.errors import IkkanError
from ikkan.findings import Finding, in_order
from ikkan.project.model import Project
from ikkan.store.baseline import baseline_file, reject
from ikkan.text.globs import normal_name
from ikkan.text.lazy import lazy_pattern
from ikkan.workflows.diff.result import DiffResult
from ikkan.workspace.disk import relative

_PLACE = lazy_pattern(r"(.+?):(\d{1,9})(?::\d+)?:?")
_SHORTEST_ID = 4


def named(project: Project, result: DiffResult, name: str) -> list[Finding]:
    """By the start of their fingerprint, or as FILE:LINE. Equal findings in one file share a fingerprint."""
    if place := _PLACE.fullmatch(name):
        found = _at(project, result, place[1], int(place[2]))
    elif len(name) >= _SHORTEST_ID:
        found = [each for each in result.behind if each.fingerprint.startswith(name.lower())]
        if len({each.fingerprint for each in found}) > 1:
            raise IkkanError(f"several findings' IDs start with {name}", "give more of it")
    else:
        raise IkkanError(f"'{name}' names no finding", "give the ID that `ikkan diff` shows, or the place as FILE:LINE")
    if not found:
        remedy = "pass the options that showed it; if the edit has been committed since, add `--since HEAD~`"
        raise IkkanError(f"there is no finding {'at ' * bool(place)}{name}", remedy)
    return in_order(found)


def _at(project: Project, result: DiffResult, file: str, line: int) -> list[Finding]:
    """Text names a file from the working directory, and JSON from the project."""
    for start in (Path.cwd(), project.root):
        name = normal_name(relative(Path(os.path.normpath(start / file)), project.root))
        if found := [each for each in result.behind if (each.location.file, each.location.line) == (name, line)]:
            return found
    return []


def let_differ(project: Project, result: DiffResult, findings: Sequence[Finding]) -> list[str]:
    """Returns a description of each pair."""
    pairs = {}
    for lead in (result.behind[finding].lead for finding in findings):
        ends = (lead.cause.spot.statement, lead.spot.statement)
        names = sorted({each.file.name + "".join(f" ({title})" for title in each.headings[-1:]) for each in ends})
        pairs[pair_id(lead)] = f"{' and '.join(names) if len(names) > 1 else f'The parts of {names[0]}'} may differ"
    reject(baseline_file(project.settings_file), pairs)
    return list(pairs.values())
