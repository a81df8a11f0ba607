"""Globs over page and file names: `*`, `**` and `{name}`."""

import re
import unicodedata
from collections.abc import Iterable

_TOKEN = re.compile(r"(?:(?<=/)|^)\*\*/|\*\*+|\*|\{[^\W\d]\w*\}|.", re.DOTALL)
_WILDCARDS = {"**/": "(?:.*/)?", "*": "[^/]*"}

Binding = tuple[tuple[str, str], ...]
"""What each `{name}` stood for, sorted by name."""


class Glob:
    """`*` stays within a folder; `**` and `{name}` cross folders. A closing slash means all that is below."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.pattern = normal_name(text).removeprefix("./") + ("**" if text.endswith("/") else "")
        self.placeholders: set[str] = set()
        tokens = _TOKEN.findall(self.pattern)
        self.is_literal = all(len(token) == 1 and token != "*" for token in tokens)
        self._regex = re.compile("".join(map(self._translate, tokens)), re.DOTALL)

    def __repr__(self) -> str:
        return f"Glob({self.text!r})"

    def _translate(self, token: str) -> str:
        if token.startswith("*"):
            return _WILDCARDS.get(token, ".*")
        if len(token) == 1:
            return re.escape(token)
        name = token[1:-1]
        if name in self.placeholders:
            return f"(?P={name})"
        self.placeholders.add(name)
        return f"(?P<{name}>.+)"

    def bind(self, name: str) -> Binding | None:
        found = self._regex.fullmatch(name)
        return None if found is None else tuple(sorted(found.groupdict().items()))

    def covers(self, name: str) -> bool:
        """Whether it matches the name or, as in .gitignore, is the name of a folder above it."""
        return self.bind(name) is not None or (self.is_literal and name.startswith(self.pattern + "/"))


def covered(name: str, globs: Iterable[Glob]) -> bool:
    return any(glob.covers(name) for glob in globs)


def normal_name(name: str) -> str:
    """Some file systems store が as two characters, which nobody types."""
    return unicodedata.normalize("NFC", name)
