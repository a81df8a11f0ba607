"""Findings as JSON. Keys may be added; none is ever removed or renamed."""

from collections.abc import Iterable
from typing import Any

from ikkan.findings import Finding, Location, TextEdit

VERSION = 1

Json = dict[str, Any]


def location_json(location: Location) -> Json:
    place: Json = {"file": location.file, "line": location.line, "column": location.column}
    if location.end_line is not None:
        place |= {"end_line": location.end_line, "end_column": location.end_column}
    return place if location.exact else place | {"generated": True}


def _edit_json(edit: TextEdit) -> Json:
    place = {"file": edit.file, "line": edit.line, "column": edit.column}
    return place | {"end_line": edit.end[0], "end_column": edit.end[1], "old": edit.old, "new": edit.new}


def finding_json(finding: Finding) -> Json:
    optional = {"why": finding.why, "help": finding.help, "edits": list(map(_edit_json, finding.edits))}
    return {
        "rule": finding.rule,
        "severity": finding.severity,
        "kind": finding.kind,
        "message": finding.message,
        "location": location_json(finding.location),
        "related": [location_json(related.location) | {"note": related.note} for related in finding.related],
        "fingerprint": finding.fingerprint,
    } | {key: text for key, text in optional.items() if text}


def findings_json(findings: Iterable[Finding], **more: Any) -> Json:
    return {"version": VERSION, "findings": [finding_json(finding) for finding in findings], **more}
