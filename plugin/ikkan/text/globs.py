"""Globs over page and file names: `*`, `**`, `{name}` and `[a-z]`."""

import posixpath
import re
import unicodedata
from collections.abc import Iterable
from fnmatch import translate
from functools import cached_property

_CLASS = r"\[[^][/]+\]"
_TOKEN = r"(?:(?<=/)|^)\*\*/|\*\*+|\*|\{[^\W\d]\w*\}|."
_WILDCARDS = {"**/": "(?:.*/)?", "*": "[^/]*"}

Binding = tuple[tuple[str, str], ...]
"""What each `{name}` stood for, sorted by name."""


class Glob:
    """`*` stays within a folder; `**` and `{name}` cross folders. A closing slash means all that is below.

    Brackets stand for themselves, as in `[slug].md`, until `among` finds no such name.
    """

    def __init__(self, text: str, *, classes: bool = False) -> None:
        self.text = text
        self.pattern = normal_name(text).removeprefix("./") + ("**" if text.endswith("/") else "")
        self.placeholders: set[str] = set()
        tokens = re.findall(f"{_CLASS}|{_TOKEN}" if classes else _TOKEN, self.pattern, re.DOTALL)
        self.is_literal = all(len(token) == 1 and token != "*" for token in tokens)
        self._regex = re.compile("".join(map(self._translate, tokens)), re.DOTALL)

    def __repr__(self) -> str:
        return f"Glob({self.text!r})"

    def _translate(self, token: str) -> str:
        if token.startswith("*"):
            return _WILDCARDS.get(token, ".*")
        if len(token) == 1:
            return re.escape(token)
        if token.startswith("["):
            return "(?!/)" + translate(token)[:-2]  # without its mark for the end of the text
        name = token[1:-1]
        if name in self.placeholders:
            return f"(?P={name})"
        self.placeholders.add(name)
        return f"(?P<{name}>.+)"

    def among(self, names: Iterable[str]) -> "Glob":
        """With its brackets as character classes, unless one of these names has them as they are written."""
        is_as_written = self.widest is self or any(map(self.covers, names))
        return self if is_as_written else Glob(self.text, classes=True)

    @cached_property
    def widest(self) -> "Glob":
        """Matches all that it may, whichever way its brackets are read."""
        text = re.sub(rf"(?:{_CLASS})+", "*", self.text)
        return self if text == self.text else Glob(text)

    def split(self) -> tuple[str, str]:
        """The folder that holds all its matches, and the pattern below that."""
        folder = posixpath.dirname(re.split(r"[*{]", self.pattern)[0])
        return folder, self.pattern[len(folder) :].lstrip("/")

    def filled(self, binding: Binding) -> str:
        """With each `{name}` replaced by what it stands for."""
        return re.sub(r"\{(\w+)\}", lambda found: dict(binding).get(found[1], found[0]), self.pattern)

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
