"""The files that `fix` changes: in memory until all is decided, and then each written whole or not at all."""

import os
import stat
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ikkan.errors import IkkanError, UnreadableError
from ikkan.findings import TextEdit
from ikkan.store.writing import write_file
from ikkan.text.decoding import decode
from ikkan.text.encoding import with_edits
from ikkan.text.endings import MARKUP_ENDINGS
from ikkan.workspace.disk import read_bytes

CHANGED = "it changed since it was read"


@dataclass
class Draft:
    path: Path
    """The real one, where links lead."""
    file: str
    before: bytes
    after: bytes
    texts: set[str] = field(default_factory=set)
    """All that it has been."""

    @classmethod
    def of(cls, path: Path, file: str) -> "Draft":
        data = read_bytes(path, file)
        return cls(path, file, data, data)

    @property
    def text(self) -> str:
        return decode(self.after, self.file, markup=self._is_markup)

    @property
    def _is_markup(self) -> bool:
        return self.file.lower().endswith(MARKUP_ENDINGS)

    def edited(self, edits: Sequence[TextEdit]) -> bytes:
        """Raises UnreadableError."""
        if not self.path.stat().st_mode & stat.S_IWUSR:
            raise UnreadableError(self.file, "it is read-only", "make it writable")
        return with_edits(self.after, self.file, edits, markup=self._is_markup)

    def write(self) -> str | None:
        """Why it was left alone, if it was."""
        try:
            if read_bytes(self.path, self.file) != self.before or Path(os.path.realpath(self.path)) != self.path:
                return CHANGED
            write_file(self.path, self.after)
        except IkkanError as error:
            return error.cause
        return None
