"""Finding and reading ikkan.yml and the files of constraints/."""

import os
from pathlib import Path

from ikkan.document.source import Source
from ikkan.errors import IkkanError, Mistake, SettingsError, UnreadableError
from ikkan.settings.model import Settings
from ikkan.workspace.disk import is_hidden, read_source
from ikkan.workspace.unsaved import never_saved, unsaved

YAML = (".yml", ".yaml")
_OWN_FILES = ("ikkan.yml", "ikkan.yaml", "constraints/suggested.yml", "ikkan-baseline.json")


def has_settings(folder: Path) -> bool:
    """Other programs have a constraints/ too, so that alone doesn't count."""
    return any(os.path.lexists(folder / name) for name in _OWN_FILES)


def settings_file_in(root: Path) -> Path:
    found = [file for ending in YAML if (file := root / f"ikkan{ending}").exists()]
    if len(found) > 1:
        raise IkkanError("both ikkan.yml and ikkan.yaml exist", "merge them into one")
    return found[0] if found else root / "ikkan.yml"


def constraint_files(folder: Path) -> list[Path]:
    folder /= "constraints"
    files = (*folder.glob("*"), *(folder / name for name in never_saved(folder) if "/" not in name))
    return sorted(file for file in files if file.suffix.lower() in YAML and not is_hidden(file.name))


def read_settings(settings_file: Path, root: Path) -> Settings:
    exists = os.path.lexists(settings_file) or unsaved(settings_file) is not None
    main = _read(settings_file, root) if exists else None
    others = [_read(file, root) for file in constraint_files(settings_file.parent)]
    if main is None and not others:
        return Settings()
    from ikkan.settings.parsing import parse_settings  # with it comes the whole constraint language

    return parse_settings(main, others)


def _read(path: Path, root: Path) -> Source:
    try:
        return read_source(path, root)
    except UnreadableError as error:
        raise SettingsError([Mistake(error.file, error.line, 1, error.reason, error.remedy)]) from None
