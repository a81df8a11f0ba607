"""Which page of a side answers for another page: the one in its folder and its language."""

from collections import defaultdict
from collections.abc import Iterable

from ikkan.text.languages import without_language


class Nearby:
    def __init__(self, names: Iterable[str]) -> None:
        """There must be at least one name."""
        self._first_below: dict[str, str] = {}
        self._editions: dict[str, list[str]] = defaultdict(list)
        for name in names:
            self._editions[_in_any_language(name)].append(name)
            for folder in _folders(name):
                self._first_below.setdefault(folder, name)

    def page(self, own: str) -> str:
        folder = next(folder for folder in reversed(_folders(own)) if folder in self._first_below)
        return self.edition(self._first_below[folder], own)

    def edition(self, name: str, own: str) -> str:
        """The page `name` in the language of `own`, if the side has that."""

        def nearness(other: str) -> tuple[int, bool, int]:
            # Where the names tell nothing else, the one with no tag of a language is the shortest.
            return len(folders.intersection(_folders(other))), _endings(other) == _endings(own), -len(other)

        folders = set(_folders(own))
        return max((name, *self._editions.get(_in_any_language(name), ())), key=nearness)


def _in_any_language(name: str) -> str:
    return without_language(name.partition("@")[0])


def _folders(name: str) -> list[str]:
    """From the top down."""
    return ["", *(name[:index] for index, character in enumerate(name) if character == "/")]


def _endings(name: str) -> str:
    return name.rpartition("/")[2].partition(".")[2]
