"""The files around a folder: its repository's, or else its own."""

import os
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ikkan.settings.model import Settings
from ikkan.workspace.files import Disk

if TYPE_CHECKING:
    from ikkan.project.sources.model import Sources


class Checkout:
    """The files are listed once, when they are first needed."""

    def __init__(self, folder: Path) -> None:
        top = next((each for each in (folder, *folder.parents) if (each / ".git").exists()), folder)
        # A repository of someone's dotfiles is not the project of every folder below it.
        is_home = os.fspath(top) == os.path.expanduser("~")  # noqa: PTH111 (Path's raises where there is no home)
        self.top = folder if is_home else top

    @cached_property
    def disk(self) -> Disk:
        return Disk(self.top)

    def name(self, folder: Path) -> str:
        return "/".join(folder.relative_to(self.top).parts)

    def is_ignored(self, folder: Path) -> bool:
        return folder != self.top and not self.disk.below(self.name(folder))

    def sources(self, root: Path, settings: Settings) -> "Sources":
        """A folder that git ignores was named on purpose, and is read by itself."""
        from ikkan.project.sources.finding import find_sources  # the plugin is told its site

        if self.is_ignored(root):
            return find_sources(Disk(root), settings)
        return find_sources(self.disk, settings, self.name(root))
