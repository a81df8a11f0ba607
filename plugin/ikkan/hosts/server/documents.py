"""The editor's texts at one moment, and places in them as the protocol counts."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types as lsp
from pygls.uris import from_fs_path, to_fs_path
from pygls.workspace import PositionCodec

from ikkan.errors import UnreadableError
from ikkan.findings import Location
from ikkan.text.decoding import decode
from ikkan.text.endings import HTML_ENDINGS
from ikkan.workspace.disk import read_bytes

_LINE_END = re.compile(r"\r\n?")  # not those of `splitlines`, which also cuts at a form feed or U+2028
_BOM = "\ufeff"


class Buffer(NamedTuple):
    uri: str
    text: str
    version: int | None


def path_of(uri: str) -> Path | None:
    """None for what is no file, such as an untitled text."""
    return Path(name) if (name := to_fs_path(uri)) else None


def real(path: Path) -> Path:
    return Path(os.path.realpath(path))


class Documents:
    """A file that isn't open is read from the disk, once."""

    def __init__(self, buffers: Iterable[Buffer], codec: PositionCodec) -> None:
        self.buffers = {real(path): each for each in buffers if (path := path_of(each.uri))}
        self._codec = codec
        self._real = cache(real)
        self._texts: dict[Path, str] = {}
        self._lines: dict[Path, list[str]] = {}
        self._saved = {path: _saved_text(path) for path in self.buffers}

    def saved(self) -> dict[Path, str]:
        """The open texts that the disk has too."""
        return {path: text for path, text in self._saved.items() if text is not None and text == self.text(path)}

    def unsaved(self, saved_before: Mapping[Path, str]) -> dict[Path, str]:
        """The others. A file that was deleted or moved is gone, though its text is still open, until it is typed in."""
        return {
            path: self.text(path)
            for path, text in self._saved.items()
            if self.text(path) != (text if path.exists() else saved_before.get(path))
        }

    def uri(self, path: Path) -> str:
        """As the editor spells it, if it has the file open."""
        buffer = self._buffer(path)
        return buffer.uri if buffer else from_fs_path(os.path.normpath(path)) or ""

    def version(self, path: Path) -> int | None:
        return buffer.version if (buffer := self._buffer(path)) else None

    def text(self, path: Path) -> str:
        """As ikkan reads it: with no byte-order mark, and every line ending in `\\n`."""
        if path not in self._texts:
            buffer = self._buffer(path)
            text = _LINE_END.sub("\n", buffer.text.removeprefix(_BOM)) if buffer else _saved_text(path)
            self._texts[path] = text or ""
        return self._texts[path]

    def lines(self, path: Path) -> list[str]:
        if path not in self._lines:
            self._lines[path] = self.text(path).split("\n")
        return self._lines[path]

    def newline(self, path: Path) -> str:
        buffer = self._buffer(path)
        with suppress(OSError):
            if "\r\n" in (buffer.text if buffer else path.read_bytes().decode("latin-1")):
                return "\r\n"
        return "\n"

    def position(self, path: Path, line: int, column: int) -> lsp.Position:
        """From a line and column as findings count them."""
        lines = self.lines(path)
        if line > len(lines):
            line, column = len(lines), len(lines[-1]) + 1
        before = self._mark(path, line) + lines[max(0, line - 1)][: max(0, column - 1)]
        return lsp.Position(max(0, line - 1), len(before) if before.isascii() else self._codec.client_num_units(before))

    def point(self, path: Path, position: lsp.Position) -> tuple[int, int]:
        """The reverse."""
        mark = self._mark(path, position.line + 1)
        text = mark + "".join(self.lines(path)[position.line :][:1]) + "\n"
        column = self._codec.position_from_client_units([text], lsp.Position(0, position.character)).character
        return position.line + 1, max(0, column - len(mark)) + 1

    def range(self, path: Path, place: Location) -> lsp.Range:
        """Where only a point is known, the rest of its line."""
        start = self.position(path, place.line, place.column)
        if place.end_line and place.end_column and (place.end_line, place.end_column) > (place.line, place.column):
            return lsp.Range(start, self.position(path, place.end_line, place.end_column))
        marked = len(place.excerpt.marked) if place.excerpt else 0
        return lsp.Range(start, self.position(path, place.line, place.column + (marked or len(self.text(path)))))

    def location(self, root: Path, place: Location) -> lsp.Location:
        path = root / place.file
        return lsp.Location(self.uri(path), self.range(path, place))

    def _buffer(self, path: Path) -> Buffer | None:
        return self.buffers.get(self._real(path))

    def _mark(self, path: Path, line: int) -> str:
        """Most editors keep a byte-order mark to themselves. One that sends it counts it."""
        buffer = self._buffer(path) if line == 1 else None
        return _BOM if buffer and buffer.text.startswith(_BOM) else ""


def _saved_text(path: Path) -> str | None:
    with suppress(UnreadableError):
        return decode(read_bytes(path, path.name), path.name, markup=path.suffix.lower() in (*HTML_ENDINGS, ".xml"))
    return None
