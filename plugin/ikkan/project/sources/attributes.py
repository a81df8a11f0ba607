"""The marks that .gitattributes puts on files, as GitHub's Linguist reads them."""

from collections.abc import Callable
from contextlib import suppress

from ikkan.errors import UnreadableError
from ikkan.project.sources.layout import below, joined
from ikkan.text.lazy import lazy_pattern
from ikkan.workspace.files import Workspace

_LINE = lazy_pattern(r'(?m)^[ \t]*(?:"([^"\n]+)"|([^\s#]\S*))[ \t]+(.*linguist-.*)')
_MARK = lazy_pattern(r"(?<!\S)([-!]?)linguist-(generated|vendored)(?:=(\S+))?(?!\S)")

_Rule = tuple[str, Callable[[str], bool], bool]


class Attributes:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._rules: dict[str, list[tuple[str, _Rule]]] = {}

    def has(self, name: str, mark: str) -> bool:
        """`mark` is `generated` or `vendored`. The last line of the nearest file counts."""
        for folder, (named, matches, is_set) in self._in_force(name.rpartition("/")[0]):
            if named == mark and matches(below(name, folder)):
                return is_set
        return False

    def _in_force(self, folder: str) -> list[tuple[str, _Rule]]:
        """Each with the folder that sets it, the strongest first."""
        if folder not in self._rules:
            own = [(folder, rule) for rule in reversed(self._read(joined(folder, ".gitattributes")))]
            self._rules[folder] = own + (self._in_force(folder.rpartition("/")[0]) if folder else [])
        return self._rules[folder]

    def _read(self, name: str) -> list[_Rule]:
        lines = []
        with suppress(UnreadableError):
            lines = _LINE.findall(self._workspace.text(name)) if name in self._workspace else []
        rules: list[_Rule] = []
        for quoted, bare, marks in lines:
            from pathspec import GitIgnoreSpec

            with suppress(ValueError):  # git passes over a malformed pattern too
                matches = GitIgnoreSpec.from_lines([quoted or bare]).match_file
                rules += [(mark, matches, not sign and value != "false") for sign, mark, value in _MARK.findall(marks)]
        return rules
