"""Findings in reviewdog's `rdjson`, from which it makes suggestions on a pull request."""

from collections.abc import Callable, Sequence
from typing import Any

from ikkan.findings import Finding, Location, TextEdit, edited
from ikkan.report.json import Json
from ikkan.report.services import ServiceReport


def rdjson(service: ServiceReport, findings: Sequence[Finding], text_of: Callable[[str], str]) -> Json:
    """`text_of` gives a file's text: its columns count bytes of UTF-8, and a suggestion replaces whole lines."""
    diagnostics = []
    for finding in map(service.anchored, findings):
        place = finding.location
        if finding.edits and finding.edits[0].file != place.file:  # a suggestion is for its diagnostic's file
            place = Location(finding.edits[0].file, finding.edits[0].line, finding.edits[0].column)
        text = text_of(place.file)
        diagnostic: dict[str, Any] = {
            "message": service.text(finding, "\n"),
            "location": {"path": service.path(place), "range": _range(place, text.split("\n"))},
            "severity": finding.severity.upper(),
            "code": {"value": finding.rule},
        }
        if suggestion := _suggestion(finding.edits, text):
            diagnostic["suggestions"] = [suggestion]
            # A review's comment and its suggestion must have the same lines.
            diagnostic["location"]["range"] = suggestion["range"]
        diagnostics.append(diagnostic)
    return {"source": {"name": "ikkan"}, "diagnostics": diagnostics}


def _range(place: Location, lines: Sequence[str]) -> Json:
    def position(line: int, column: int) -> Json:
        if line > len(lines) or column > len(lines[line - 1]) + 1:
            return {"line": line}
        return {"line": line, "column": len(lines[line - 1][: column - 1].encode("utf-8", "replace")) + 1}

    end = {"end": position(place.end_line, place.end_column)} if place.end_line and place.end_column else {}
    return {"start": position(place.line, place.column)} | end


def _suggestion(edits: Sequence[TextEdit], text: str) -> Json | None:
    """One for all, as they apply together."""
    if not edits or (after := edited(text, edits)) is None:
        return None
    old, new = text.split("\n"), after.split("\n")
    first, last = min(edit.line for edit in edits), min(max(edit.end[0] for edit in edits), len(old))
    if last > first and old[last - 1 :] == new[last - 1 - len(old) :] and all(each.end <= (last, 1) for each in edits):
        last -= 1
    lines = new[first - 1 : len(new) - len(old) + last]
    return {"range": {"start": {"line": first}, "end": {"line": last}}, "text": "\n".join(lines)}
