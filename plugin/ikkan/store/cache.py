"""Results that can be worked out again. A cache that is missing, damaged, read-only or shared only costs time."""

import hashlib
import os
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ikkan.errors import IkkanError
from ikkan.store.writing import state_folder, write_file

_HEADER = b"ikkan cache 1\n"
_BUDGET = 256 * 2**20


def cache_key(*parts: str | bytes) -> str:
    """For a result that depends on these parts and on ikkan's own code, and on nothing else."""
    digest = hashlib.sha256(_code_version())
    for part in parts:
        data = part.encode("utf-8", "surrogatepass") if isinstance(part, str) else part
        digest.update(b"%d:" % len(data))
        digest.update(data)
    return digest.hexdigest()[:32]


@dataclass(frozen=True)
class Cache:
    """`.ikkan/cache/` of the project at `root`. With no root it holds nothing."""

    root: Path | None = None

    def get(self, key: str) -> bytes | None:
        if self.root is None:
            return None
        path = self.root / ".ikkan" / "cache" / key
        try:
            stored = path.read_bytes() if path.is_file() else b""
        except OSError:
            return None
        data = stored[len(_seal(key, b"")) :]
        if not stored.startswith(_seal(key, data)):
            return None
        with suppress(OSError):
            os.utime(path)  # the entries unused for longest are dropped first
        return data

    def put(self, key: str, data: bytes) -> None:
        if self.root is None:
            return
        with suppress(OSError, IkkanError):
            folder = state_folder(self.root, "cache")
            (folder / key).unlink(missing_ok=True)  # were it a link, writing would follow it
            write_file(folder / key, _seal(key, data) + data)
            if key.startswith("00") or len(data) > _BUDGET >> 8:  # keys are hashes, so this is now and then
                _trim(folder)


def _seal(key: str, data: bytes) -> bytes:
    return _HEADER + hashlib.sha256(key.encode() + data).digest()


def _trim(folder: Path) -> None:
    entries = [(entry.stat(), entry) for entry in folder.iterdir() if len(entry.name) == 32]
    total = 0
    for status, entry in sorted(entries, key=lambda pair: -pair[0].st_mtime_ns):
        total += max(status.st_size, 2**14)  # which bounds their number too
        if total > _BUDGET:
            entry.unlink()


@cache
def _code_version() -> bytes:
    """Changes with every release, and with every edit to a checkout."""
    digest = hashlib.sha256()
    for file in sorted(Path(__file__).parents[1].rglob("*.py")):
        digest.update(file.read_bytes())
    return digest.digest()
