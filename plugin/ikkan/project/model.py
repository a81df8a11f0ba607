"""A project: its folder, how its site is read, and its settings."""

import os
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ikkan.errors import IkkanError
from ikkan.project.checkout import Checkout
from ikkan.project.html_or_sources import is_html_site
from ikkan.project.mkdocs.config import mkdocs_config_in, plugin_settings_file
from ikkan.project.root import project_root
from ikkan.project.settings_files import YAML, read_settings, settings_file_in
from ikkan.settings.model import Settings
from ikkan.workspace.disk import relative

if TYPE_CHECKING:
    from ikkan.project.sources.model import Sources


@dataclass(frozen=True)
class Project:
    root: Path
    """Absolute. Findings name files relative to it."""
    named_config: Path | None
    """The mkdocs.yml or properdocs.yml that was named, or that stands in `root`."""
    settings_file: Path
    """ikkan.yml, which need not exist. constraints/ and the baseline stand beside it."""
    settings: Settings
    checkout: Checkout = field(compare=False)
    allow_commands: bool = False
    """Whether `command` may run. Only a host sets it: no file of ikkan's settings can."""
    started_at_config: bool = False
    """Whether `named_config` was given as the path, as in `mkdocs build -f`."""

    @cached_property
    def sources(self) -> "Sources":
        """Asking lists the repository's files."""
        return self.checkout.sources(self.root, self.settings)

    @cached_property
    def mkdocs_config(self) -> Path | None:
        """That of the one MkDocs site, unless it is to be read as source."""
        if not self.settings.build:
            return None
        is_alone = self.named_config and self.named_config.parent == self.root and not self.settings.sources
        if is_alone or self.settings.site is not None:
            return self.named_config
        own = self.sources.own
        if len(own) != 1 or own[0].generator != "mkdocs" or not own[0].config.endswith(YAML) or self.html_folder:
            return None
        return self.path(own[0].config)

    @cached_property
    def html_folder(self) -> Path | None:
        """The folder of HTML that is the site, or None if it is read from its sources."""
        if self.settings.site is not None:
            return Path(os.path.normpath(self.root / self.settings.site))
        is_chosen = self.named_config or self.settings.sources
        return self.root if not is_chosen and is_html_site(self.sources, self.root) else None

    @property
    def is_rendered(self) -> bool:
        """Whether MkDocs' own build makes the pages."""
        return self.mkdocs_config is not None and self.html_folder is None

    @property
    def constraints_folder(self) -> Path:
        return self.settings_file.parent / "constraints"

    def path(self, name: str) -> Path:
        """Of a name in `sources`."""
        return Path(os.path.normpath(self.root / self.sources.file(name)))


def open_project(
    path: str | os.PathLike[str] = ".",
    config: str | os.PathLike[str] | None = None,
    *,
    build: bool = True,
    allow_commands: bool = False,
) -> Project:
    """As the commands do: `path` is a folder, or an mkdocs.yml; `config` names settings kept elsewhere."""
    given = Path(os.path.abspath(path))  # noqa: PTH100 (resolving links would rename the user's files)
    if not given.exists():
        raise IkkanError(f"{os.fspath(path)} doesn't exist", "name a project folder, or a folder of built HTML")
    if not given.is_dir() and given.suffix.lower() not in YAML:
        raise IkkanError(
            f"{os.fspath(path)} is a file", "name the project's folder: ikkan reads both sides of a constraint"
        )
    root, named = (given, None) if given.is_dir() else (given.parent, given)
    if named and named.stem == "ikkan":
        named, config = None, config or named
    checkout = Checkout(root)
    if config is None and (named is None or named == mkdocs_config_in(root)):
        root = project_root(root, checkout)
    named = named or mkdocs_config_in(root)
    if config is None and named is not None:
        config = plugin_settings_file(named)
    settings_file = None if config is None else Path(os.path.abspath(config))  # noqa: PTH100
    project = load_project(root, named, settings_file, checkout)
    settings = project.settings if build else replace(project.settings, build=False)
    return replace(project, settings=settings, allow_commands=allow_commands, started_at_config=given == named)


def load_project(root: Path, named_config: Path | None, settings_file: Path | None, checkout: Checkout) -> Project:
    if settings_file is None:
        settings_file = settings_file_in(root)
    elif not settings_file.is_file():
        raise IkkanError(
            f"the settings file {relative(settings_file, root)} doesn't exist", "correct the path, or run `ikkan init`"
        )
    return Project(root, named_config, settings_file, read_settings(settings_file, root), checkout)
