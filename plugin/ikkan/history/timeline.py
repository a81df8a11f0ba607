"""The one notion of a site's past, whether it comes from git, from dated folders or from the archive."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal, NamedTuple

DAY = 86_400

Origin = Literal["git", "folders", "archive"]


def date_of(time: float) -> str:
    """The day in UTC, as YYYY-MM-DD."""
    return datetime.fromtimestamp(time, UTC).date().isoformat()


class Version(NamedTuple):
    """A page as it stood from one step of the timeline on."""

    step: int
    time: int
    """Seconds since 1970."""
    name: str
    checksum: str | None
    """Names the bytes of the source. None once the page is gone."""
    shown: bool = True
    """False while the file lay outside the site, as a README does before it is moved in."""


@dataclass(frozen=True, eq=False)
class Life:
    """One page from its creation on, across renames."""

    versions: Sequence[Version]

    @property
    def name(self) -> str:
        """The name that it had last."""
        return self.versions[-1].name

    def at(self, step: int) -> Version | None:
        """The version that the site showed at `step`, if it had the page then."""
        index = bisect_right(self.versions, step, key=lambda version: version.step)
        version = self.versions[index - 1] if index else None
        return version if version and version.checksum and version.shown else None


class Content(NamedTuple):
    """What a reader sees of one version."""

    title: str
    blocks: tuple[str, ...]
    """The text without markup, a paragraph at a time. Versions share most, so work is cached by block."""
    links: tuple[str, ...]
    """Targets, as written."""


@dataclass(frozen=True)
class Timeline:
    """Every version of every page. A step is a commit, a dated folder or a fetch that found a change."""

    origin: Origin
    folder: str
    """Where the pages now are, relative to the project."""
    times: Sequence[int]
    """The time of each step. Commit times need not ascend."""
    lives: Sequence[Life]
    read: Callable[[Version], Content]
    is_reformat: Callable[[Version], bool] = field(default=lambda _: False)
    """Whether the site's owner declared the change that made a version to be reformatting."""

    def file(self, name: str) -> str:
        """A page's source, relative to the project."""
        return f"{self.folder}/{name}" if self.folder else name

    def pages_at(self, step: int) -> dict[Life, Version]:
        """The pages that the site had after a step, in the order of their names."""
        present = ((life, version) for life in self.lives if (version := life.at(step)))
        return dict(sorted(present, key=lambda page: page[1].name))
