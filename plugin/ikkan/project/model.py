"""A project: its folder, how its site is built, and its settings."""

import os
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path

from ikkan.document.source import Source
from ikkan.errors import IkkanError, Mistake, SettingsError, UnreadableError
from ikkan.settings.model import Settings
from ikkan.settings.parsing import parse_settings
from ikkan.workspace.disk import read_source, relative

_YAML = (".yml", ".yaml")


@dataclass(frozen=True)
class Project:
    root: Path
    """Absolute. Findings name files relative to it."""
    mkdocs_config: Path | None
    """mkdocs.yml or properdocs.yml, if there is one."""
    settings_file: Path
    """ikkan.yml, which need not exist. constraints/ and the baseline stand beside it."""
    settings: Settings
    allow_commands: bool = False
    """Whether `command` may run. Only a host sets it: no file of ikkan's settings can."""

    @property
    def html_folder(self) -> Path | None:
        """The folder of built HTML that is the site, or None if MkDocs builds it."""
        if self.settings.site is not None:
            return Path(os.path.normpath(self.root / self.settings.site))
        return None if self.mkdocs_config else self.root

    @property
    def constraints_folder(self) -> Path:
        return self.settings_file.parent / "constraints"


def open_project(
    path: str | os.PathLike[str] = ".", config: str | os.PathLike[str] | None = None, *, allow_commands: bool = False
) -> Project:
    """As the commands do: `path` is a folder, or its mkdocs.yml; `config` names settings kept elsewhere."""
    given = Path(os.path.abspath(path))  # noqa: PTH100 (resolving links would rename the user's files)
    if not given.exists():
        raise IkkanError(f"{os.fspath(path)} doesn't exist", "name a project folder, or a folder of built HTML")
    if given.is_dir():
        root, mkdocs_config = given, _find_mkdocs_config(given)
    elif given.suffix.lower() not in _YAML:
        raise IkkanError(
            f"{os.fspath(path)} is a file", "name the project's folder: ikkan reads both sides of a constraint"
        )
    elif given.stem == "ikkan":
        root, mkdocs_config, config = given.parent, _find_mkdocs_config(given.parent), config or given
    else:
        root, mkdocs_config = given.parent, given
    if config is None and mkdocs_config is not None:
        from ikkan.project.mkdocs.config import plugin_settings_file

        config = plugin_settings_file(mkdocs_config)
    project = load_project(root, mkdocs_config, None if config is None else Path(os.path.abspath(config)))  # noqa: PTH100
    return replace(project, allow_commands=allow_commands)


def load_project(root: Path, mkdocs_config: Path | None, settings_file: Path | None) -> Project:
    if settings_file is None:
        settings_file = _find_settings(root)
    elif not settings_file.is_file():
        raise IkkanError(
            f"the settings file {relative(settings_file, root)} doesn't exist", "correct the path, or run `ikkan init`"
        )
    folder = settings_file.parent / "constraints"
    others = sorted(file for file in folder.glob("[!.]*") if file.suffix.lower() in _YAML)
    main = _read(settings_file, root) if os.path.lexists(settings_file) else None
    return Project(root, mkdocs_config, settings_file, parse_settings(main, [_read(file, root) for file in others]))


def _read(path: Path, root: Path) -> Source:
    try:
        return read_source(path, root)
    except UnreadableError as error:
        raise SettingsError([Mistake(error.file, error.line, 1, error.reason, error.remedy)]) from None


def _find_settings(root: Path) -> Path:
    found = [file for ending in _YAML if (file := root / f"ikkan{ending}").exists()]
    if len(found) > 1:
        raise IkkanError("both ikkan.yml and ikkan.yaml exist", "merge them into one")
    return found[0] if found else root / "ikkan.yml"


def _find_mkdocs_config(root: Path) -> Path | None:
    hosts = ("properdocs", "mkdocs") if find_spec("properdocs") else ("mkdocs", "properdocs")
    return next((file for host in hosts for ending in _YAML if (file := root / f"{host}{ending}").is_file()), None)
