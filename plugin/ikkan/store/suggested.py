"""Adding constraints to a file that the user edits too. Every byte that was there stays."""

import os
from collections.abc import Sequence
from pathlib import Path
from textwrap import indent
from typing import Any

import yaml

from ikkan.errors import IkkanError
from ikkan.store.writing import write_file

_HEADER = "# Accepted from `ikkan suggest`, which only ever adds to this file. Edit it as you like.\n"


def append_constraints(path: Path, constraints: Sequence[str]) -> None:
    """Each is a name with its constraint, as YAML that starts in the first column."""
    before = _read(path)
    newline = "\r\n" if "\r\n" in before else "\n"
    try:
        position, opening, margin = _place(before)
        added = opening + "\n".join(indent(text, " " * margin) for text in constraints)
        after = before[:position] + added.replace("\n", newline) + before[position:]
        new = {name: body for text in constraints for name, body in _load(text).items()}
        is_intact = _constraints(after) == [*_constraints(before), *new.items()]
    except (yaml.YAMLError, AttributeError):
        is_intact = False
    if not is_intact:
        raise IkkanError(
            f"{path} can't be added to without rewriting it",
            "put `constraints:` on a line of its own with each constraint below it, or give the file another name",
        )
    write_file(path, after)


def _read(path: Path) -> str:
    try:
        return path.read_bytes().decode("utf-8") if os.path.lexists(path) else _HEADER
    except OSError as error:
        raise IkkanError(f"{path} can't be read: {error.strerror}", "check its permissions") from None
    except UnicodeDecodeError:
        raise IkkanError(f"{path} is not in UTF-8, so it can't be added to", "save it as UTF-8") from None


def _place(text: str) -> tuple[int, str, int]:
    """Where new constraints go, what must come before them, and how far they are indented."""
    root = yaml.compose(text, yaml.BaseLoader)
    pairs = root.value if isinstance(root, yaml.MappingNode) else []
    line_end = "" if not text.lstrip("\ufeff") or text.endswith("\n") else "\n"
    for number, (key, value) in enumerate(pairs):
        if key.value == "constraints":
            entries = value.value if isinstance(value, yaml.MappingNode) else []
            margin = entries[0][0].start_mark.column if entries else key.start_mark.column + 2
            gap = "\n" if entries else ""
            if number + 1 < len(pairs):
                return text.rfind("\n", 0, pairs[number + 1][0].start_mark.index) + 1, gap, margin
            return len(text), line_end + gap, margin
    return len(text), f"{line_end}constraints:\n", 2


def _load(text: str) -> Any:
    return yaml.load(text, yaml.BaseLoader) or {}


def _constraints(text: str) -> list[tuple[str, Any]]:
    return list((_load(text).get("constraints") or {}).items())
