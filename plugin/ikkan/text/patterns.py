"""Users' regular expressions, run on folded text within a time limit."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import regex

from ikkan.errors import IkkanError
from ikkan.text.fold import fold
from ikkan.text.lazy import lazy_pattern
from ikkan.text.traced import Traced

TIME_LIMIT = 5.0
"""Seconds that one pattern may spend on one text."""

_NOT_ASCII = lazy_pattern(r"\\?([^\x00-\x7f]+)|\\.", re.DOTALL)


class Cut(NamedTuple):
    """A part of a text, and what a pattern's groups matched along with it."""

    text: Traced
    groups: Mapping[str, Traced]


class Pattern:
    """Raises ValueError if `source` is no regular expression. `where` is its place in the settings."""

    def __init__(self, source: str, *, ignore_case: bool = False, where: str = "") -> None:
        self.source = source
        self._where = where
        flags = regex.IGNORECASE if ignore_case else 0
        try:
            self._regex = regex.compile(_folded(source), flags)
        except (regex.error, RecursionError, OverflowError, KeyError) as error:
            raise ValueError(str(error)) from None

    def __repr__(self) -> str:
        return f"Pattern({self.source!r}, {self._regex.flags})"

    @property
    def has_groups(self) -> bool:
        return self._regex.groups > 0

    def group(self, name: str) -> int | None:
        """The number of the group with this name or number."""
        if name.isdecimal():
            return int(name) if len(name) < 9 and 0 < int(name) <= self._regex.groups else None
        return self._regex.groupindex.get(name)

    def ignoring_case(self) -> "Pattern":
        return Pattern(self.source, ignore_case=True, where=self._where)

    def check_replacement(self, replacement: str) -> None:
        """Raise ValueError if `replacement` has a bad escape, or names a group that the pattern lacks."""
        names = {number: f"?P<{name}>" for name, number in self._regex.groupindex.items()}
        same_groups = "".join(f"({names.get(number, '')})" for number in range(1, self._regex.groups + 1))
        try:
            regex.sub(same_groups, replacement, "")
        except (regex.error, IndexError) as error:
            raise ValueError(str(error)) from None

    def occurs_in(self, text: str) -> bool:
        return next(self._find(text), None) is not None

    def matches(self, text: Traced, keys: Sequence[str] = ()) -> list[Cut]:
        """Each match, or the first of its groups that took part in it. The groups named in `keys` come apart."""
        numbers = {name: self.group(name) or 0 for name in keys}
        others = [number for number in range(1, self._regex.groups + 1) if number not in numbers.values()]
        return [
            Cut(
                text.cut(*found.span(next((number for number in others if found.start(number) >= 0), 0))),
                {name: text.cut(*found.span(number)) for name, number in numbers.items() if found.start(number) >= 0},
            )
            for found in self._find(text.text)
        ]

    def split(self, text: Traced) -> list[Traced]:
        cuts = [0, *(position for found in self._find(text.text) for position in found.span()), len(text.text)]
        return [text.cut(start, end) for start, end in zip(cuts[::2], cuts[1::2], strict=True)]

    def replace(self, text: Traced, replacement: str) -> Traced:
        return text.spliced((*found.span(), found.expand(replacement)) for found in self._find(text.text))

    def _find(self, text: str) -> Iterator[regex.Match[str]]:
        with self._within_the_limit():
            return iter(list(self._regex.finditer(text, timeout=TIME_LIMIT)))

    @contextmanager
    def _within_the_limit(self) -> Iterator[None]:
        try:
            yield
        except (TimeoutError, MemoryError):
            raise IkkanError(
                f"{self._where}: the pattern '{self.source}' ran for over {TIME_LIMIT:g} seconds on one text",
                "remove repetition within repetition, such as (a+)+, or narrow the text with section or select",
            ) from None


def _folded(source: str) -> str:
    """The text is folded before a pattern sees it, so a pattern's （ and “ must be folded too."""

    def literal(found: re.Match[str]) -> str:
        return re.escape(fold(f"|{found[1]}|")[1:-1]) if found[1] else found[0]

    return _NOT_ASCII.sub(literal, source)
