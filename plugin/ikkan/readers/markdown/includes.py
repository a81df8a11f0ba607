"""The text that an include stands for."""

import posixpath
import re
from collections.abc import Callable, Iterator, Mapping

from ikkan.document.source import Piece, Source
from ikkan.errors import UnreadableError
from ikkan.readers.markdown.marks import Value
from ikkan.text.lazy import lazy_pattern

MAX_INCLUDED = 10_000_000
"""Characters in one page. Each include counts for at least a thousand."""

_SNIPPET = lazy_pattern(r"(?P<path>.*?)(?::(?P<lines>[-\d:,]*)|[:#](?P<section>[a-zA-Z][-\w]*))?")
_SECTION_MARKS = {
    "start": r"-+8<-+[ \t]+\[[ \t]*start[ \t]*:[ \t]*{0}[ \t]*\]|ANCHOR:[ \t]*{0}\b|#region[ \t]+{0}\b",
    "end": r"-+8<-+[ \t]+\[[ \t]*end[ \t]*:[ \t]*{0}[ \t]*\]|ANCHOR_END:[ \t]*{0}\b|#endregion[ \t]+{0}\b",
}
_NO_FILE_OF_OURS = lazy_pattern(r"^;|\.html$")
"""A snippet that is commented out, and a template, which a theme may bring."""
_FOLDERS = ("", "_includes", "docs")


class Includes:
    """`read` gives a file by its path in the project, or None if there is none."""

    def __init__(self, read: Callable[[str], Source | None] | None) -> None:
        self._read = read
        self._sources: dict[str, Source | None] = {}
        self._spent = 0

    def pieces(
        self, written: str, options: Mapping[str, Value], chain: tuple[str, ...], lacking: Callable[[str], None]
    ) -> Iterator[Piece]:
        """`chain` is the files that include each other, from the page's own. `lacking` hears why one gives nothing."""
        for line in written.splitlines():
            path, lines, section = snippet(line)
            source = next(filter(None, map(self._source, _candidates(path, chain[-1]))), None) if path else None
            if source is None and self._read and path and not _NO_FILE_OF_OURS.search(path):
                lacking(f"{path} is on another site" if "://" in path else f"{path} was not found")
            if source is None or (source.file in chain and not (lines or section)):
                continue
            marks = {name.partition("-")[0]: given.text for name, given in options.items() if name != "start-line"}
            parts = snippet_parts(source, lines, section) if lines or section else [between(source, marks)]
            if not parts:
                lacking(f"{source.file} has no section {section}" if section else f"{source.file} has no lines {lines}")
            for piece in parts:
                self._spent += max(1000, piece.end - piece.start)
                if self._spent > MAX_INCLUDED or len(chain) > 20:
                    reason = f"its includes nest over 20 deep, or come to over {MAX_INCLUDED:,} characters"
                    raise UnreadableError(chain[0], reason, "see whether a file includes itself, or exclude the page")
                yield piece

    def _source(self, name: str) -> Source | None:
        if name not in self._sources:
            self._sources[name] = self._read(name) if self._read else None
        return self._sources[name]


def _candidates(path: str, including: str) -> Iterator[str]:
    """Each generator has its own base folder: it is the page's, or one above it."""
    folder = including
    while folder and "://" not in path:
        folder = posixpath.dirname(folder).rstrip("/")
        for below in _FOLDERS:
            name = posixpath.normpath(posixpath.join(folder, below, path.removeprefix("@").lstrip("/")))
            if not name.startswith("../"):
                yield name


def snippet(line: str) -> tuple[str, str | None, str | None]:
    """The file, lines and section of `file:3:8` or `file:name`."""
    found = _SNIPPET.fullmatch(line.strip())
    return (found["path"], found["lines"], found["section"]) if found else ("", None, None)


def between(source: Source, marks: Mapping[str, str]) -> Piece:
    """What follows the text `start`, up to the text `end`."""
    start = found + len(marks["start"]) if "start" in marks and (found := source.text.find(marks["start"])) >= 0 else 0
    end = found if "end" in marks and (found := source.text.find(marks["end"], start)) >= 0 else len(source.text)
    return Piece(source, start, end)


def snippet_parts(source: Source, lines: str | None, section: str | None) -> list[Piece]:
    text = source.text
    if section:
        start, end = (re.search(mark.format(re.escape(section)), text) for mark in _SECTION_MARKS.values())
        if start is None:
            return []
        first = len(text) if (newline := text.find("\n", start.end())) < 0 else newline
        return [Piece(source, first, max(first, text.rfind("\n", 0, end.start()) + 1) if end else len(text))]
    starts = [offset for offset in source.line_starts if offset < len(text)]
    ends = [*starts[1:], len(text)]
    parts = []
    for selection in (lines or "").split(","):
        first, last = (int(number) if number.strip("-").isdecimal() else 0 for number in f"{selection}:".split(":")[:2])
        if chosen := range(len(starts))[first - (first > 0) : last or None]:
            parts.append(Piece(source, starts[chosen[0]], ends[chosen[-1]]))
    return parts
