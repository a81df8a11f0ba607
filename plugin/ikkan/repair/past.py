"""What a repair asks of history. Files are named as findings name them, and "" is the commit yet to be made."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

from ikkan.repair.sheets import Sheet


class Older(NamedTuple):
    """An earlier version of a file, under the name that it had."""

    sheet: Sheet
    ended_by: str
    """The commit that changed, moved or deleted it."""


class Past(Protocol):
    def versions(self, file: str) -> Iterator[Older]:
        """The newest first, through renames. The file may be gone."""

    def moves(self, file: str) -> Mapping[str, str]:
        """Today's name for a file that is gone, or for those of a folder that is, by the name that each had."""

    def written_by(self, commit: str) -> Sequence[str]:
        """The pages that it added or changed."""

    def age(self, commit: str) -> int:
        """In commits."""
