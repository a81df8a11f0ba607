"""ikkan-baseline.json: the findings that a team knows of, and the suggestions that it has rejected."""

import json
import os
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from ikkan.errors import IkkanError
from ikkan.store.writing import locked, write_file
from ikkan.text.conflicts import CONFLICT, conflict_line

VERSION = 1
_REMEDY = "correct it, or restore it from version control"
_MERGING = (
    "keep the entries of both sides, with a comma between any two, and delete the lines that start with "
    "<<<<<<<, ======= and >>>>>>>; then run `ikkan baseline --prune`"
)


@dataclass(frozen=True, order=True)
class Entry:
    """The known findings that share a fingerprint."""

    file: str
    rule: str
    kind: str
    message: str
    fingerprint: str
    count: int = 1
    context: tuple[str, ...] = ()
    """Hashes of their source lines. When there is one more of them, these tell which one is new."""


@dataclass(frozen=True)
class Baseline:
    findings: tuple[Entry, ...] = ()
    rejected: Mapping[str, str] = field(default_factory=dict)
    """A description of each rejected suggestion, by its ID."""


def baseline_file(settings_file: Path) -> Path:
    return settings_file.with_name("ikkan-baseline.json")


def read_baseline(path: Path) -> Baseline:
    """An empty one, if there is no file."""
    if not os.path.lexists(path):
        return Baseline()
    try:
        if not path.is_file():
            raise IkkanError(f"{path} is not a file", _REMEDY)
        return _parsed(json.loads(path.read_bytes()), path)
    except OSError as error:
        raise IkkanError(f"{path} can't be read: {error.strerror}", "check its permissions") from None
    except json.JSONDecodeError as error:
        if line := conflict_line(error.doc):
            raise IkkanError(f"{path}:{line}:1: {CONFLICT}", _MERGING) from None
        raise IkkanError(f"{path}:{error.lineno}:{error.colno}: it is not valid JSON: {error.msg}", _REMEDY) from None
    except (ValueError, RecursionError):
        raise IkkanError(f"{path} is not JSON in UTF-8", _REMEDY) from None


def update_baseline(path: Path, change: Callable[[Baseline], Baseline], *, create: bool = False) -> Baseline:
    """Read, change and write under a lock, so that no writer loses another's part.

    With nothing to change, nothing is written, unless there is no file and `create` asks for one.
    """
    with locked(path.parent, "baseline"):
        before = read_baseline(path)
        after = change(before)
        if _text(after) != _text(before) or (create and not path.exists()):
            write_file(path, _text(after).encode("utf-8", "backslashreplace"))
    return after


def reject(path: Path, suggestions: Mapping[str, str]) -> None:
    """Remember these suggestions, each a description by ID, as rejected."""
    update_baseline(path, lambda old: Baseline(old.findings, {**old.rejected, **suggestions}))


def _parsed(data: Any, path: Path) -> Baseline:
    if not isinstance(data, dict) or type(data.get("version")) is not int:
        raise IkkanError(f"{path} is not a baseline: it has no `version`", _REMEDY)
    if data["version"] != VERSION:
        raise IkkanError(f"{path} has version {data['version']}, and this ikkan reads {VERSION}", "upgrade ikkan")
    findings = _rows(data, "findings", path, dict.fromkeys(("file", "rule", "kind", "message", "fingerprint"), str))
    rejected = _rows(data, "rejected", path, {"id": str, "description": str})
    return Baseline(tuple(_entry(row, path) for row in findings), {row["id"]: row["description"] for row in rejected})


def _rows(data: dict[str, Any], name: str, path: Path, needed: Mapping[str, type]) -> list[dict[str, Any]]:
    rows = data.get(name, [])
    if not isinstance(rows, list):
        raise IkkanError(f"{path}: `{name}` is not a list", _REMEDY)
    for number, row in enumerate(rows, 1):
        for key, kind in needed.items():
            if not isinstance(row, dict) or not isinstance(row.get(key), kind):
                raise IkkanError(f"{path}: entry {number} of `{name}` has no text under `{key}`", _REMEDY)
    return rows


def _entry(row: dict[str, Any], path: Path) -> Entry:
    count, context = row.get("count"), row.get("context")
    if type(count) is not int or count < 1:
        raise IkkanError(f"{path}: the `count` of {row['fingerprint']} is not a whole number above 0", _REMEDY)
    hashes = tuple(map(str, context)) if isinstance(context, list) else ()
    return Entry(row["file"], row["rule"], row["kind"], row["message"], row["fingerprint"], count, hashes)


def _text(baseline: Baseline) -> str:
    """One entry a line, so that a diff shows whole entries and merges seldom conflict."""

    def listed(rows: list[dict[str, Any]]) -> str:
        lines = ",\n".join(f"    {json.dumps(row, ensure_ascii=False)}" for row in rows)
        return f"[\n{lines}\n  ]" if rows else "[]"

    findings = listed([asdict(entry) for entry in sorted(baseline.findings)])
    rejected = listed([{"id": name, "description": text} for name, text in sorted(baseline.rejected.items())])
    return f'{{\n  "version": {VERSION},\n  "findings": {findings},\n  "rejected": {rejected}\n}}\n'
