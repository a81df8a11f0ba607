"""Failures that ikkan expects: each has a cause and a remedy, and is shown without a traceback."""

from collections.abc import Iterable
from typing import NamedTuple


class IkkanError(Exception):
    """ikkan could not do the job. The command line exits 2."""

    def __init__(self, cause: str, remedy: str = "") -> None:
        super().__init__(cause, remedy)
        self.cause = cause
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.cause}\n  help: {self.remedy}" if self.remedy else self.cause


class UnreadableError(IkkanError):
    """A page or file can't be read whole."""

    def __init__(self, file: str, reason: str, remedy: str, line: int = 1) -> None:
        super().__init__(f"{file}:{line}: {reason}", remedy)
        self.args = (file, reason, remedy, line)  # so that it crosses process boundaries
        self.file = file
        self.reason = reason
        self.line = line


class Mistake(NamedTuple):
    """One thing wrong in a settings file."""

    file: str
    line: int
    column: int
    cause: str
    remedy: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.cause}\n  help: {self.remedy}"


class SettingsError(IkkanError):
    """All the mistakes in the settings, together."""

    def __init__(self, mistakes: Iterable[Mistake]) -> None:
        self.mistakes = sorted(set(mistakes))
        count = "1 mistake" if len(self.mistakes) == 1 else f"{len(self.mistakes)} mistakes"
        super().__init__("\n".join([f"{count} in the settings", *map(str, self.mistakes)]))


_EXTRAS = {
    "ja": "fugashi unidic-lite",
    "learn": "python-crfsuite",
    "fetch": "httpx protego warcio",
    "editor": "pygls",
    "cluster": '"dask[distributed]"',
}


def missing_extra(extra: str, need: str) -> IkkanError:
    """The error for an optional dependency that `need` (such as "Fetching") can't do without."""
    return IkkanError(f"{need} needs ikkan's [{extra}] extra, which is not installed", f"pip install {_EXTRAS[extra]}")
