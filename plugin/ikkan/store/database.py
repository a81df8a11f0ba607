"""The archive's SQLite file: its layout, and opening it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ikkan.errors import IkkanError
from ikkan.store.writing import state_folder

FORMAT = 1
_APPLICATION = int.from_bytes(b"ikka")
_TABLES = (
    "bodies (id INTEGER PRIMARY KEY, checksum TEXT NOT NULL UNIQUE, size INTEGER NOT NULL, zlib BLOB NOT NULL)",
    # Versions are worked out from visits, so captures can be imported in any order. No body: the page was gone.
    "visits (url TEXT, time REAL, body INTEGER REFERENCES bodies, content_type TEXT NOT NULL,"
    " cosmetic INTEGER NOT NULL, PRIMARY KEY (url, time)) WITHOUT ROWID",
    "validators (url TEXT PRIMARY KEY, body INTEGER NOT NULL, etag TEXT, last_modified TEXT)",
    "redirects (url TEXT PRIMARY KEY, time REAL NOT NULL, target TEXT NOT NULL)",
    "misses (url TEXT PRIMARY KEY, time REAL NOT NULL, reason TEXT NOT NULL, lasting INTEGER NOT NULL)",
    "holds (host TEXT PRIMARY KEY, until REAL NOT NULL)",
    "listings (url TEXT PRIMARY KEY, time REAL NOT NULL, pages TEXT NOT NULL)",
)
RESTORE = "restore it from a backup, or move it aside and run `ikkan fetch` to start another"


def archive_file(root: Path) -> Path:
    return root / ".ikkan" / "archive" / "archive.sqlite"


@contextmanager
def reading(file: Path) -> Iterator[sqlite3.Connection]:
    """Makes no file: an archive that doesn't exist is an empty one."""
    with _explained(file):
        if file.exists():
            # Not `ro`: after a writer was killed, the next reader has to roll its transaction back.
            with closing(_connect(f"{file.absolute().as_uri()}?mode=rw")) as database:
                if _is_laid_out(database, file):
                    yield database
                    return
        with closing(_connect(":memory:")) as database:
            _lay_out(database)
            yield database


@contextmanager
def writing(root: Path) -> Iterator[sqlite3.Connection]:
    file = archive_file(root)
    try:
        folder = state_folder(root, "archive")
    except OSError as error:
        raise IkkanError(f"{file.parent} can't be made: {error.strerror}", "check its permissions") from None
    with _explained(file), _alone(folder), closing(_connect(file.absolute().as_uri())) as database:
        if not _is_laid_out(database, file):
            _lay_out(database)
        yield database


@contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    """All or nothing. One within another is part of the outer one."""
    if database.in_transaction:
        yield
        return
    database.execute("BEGIN IMMEDIATE")
    with database:
        yield


def _connect(uri: str) -> sqlite3.Connection:
    return sqlite3.connect(uri, timeout=60, isolation_level=None, uri=True)


@contextmanager
def _alone(folder: Path) -> Iterator[None]:
    """Two fetches at once would double the rate."""
    from filelock import FileLock, Timeout

    try:
        lock = FileLock(folder / "lock").acquire(blocking=False)
    except Timeout:
        raise IkkanError(f"another `ikkan fetch` is writing to {folder}", "wait for it to finish") from None
    except OSError as error:
        raise IkkanError(f"{folder} can't be used: {error.strerror}", "check its permissions") from None
    with lock:
        yield


def _is_laid_out(database: sqlite3.Connection, file: Path) -> bool:
    application, version, tables = database.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if tables and application != _APPLICATION:
        raise IkkanError(f"{file} is not an archive of ikkan's", RESTORE)
    if version > FORMAT:
        raise IkkanError(f"{file} has format {version}, and this ikkan reads up to {FORMAT}", "upgrade ikkan")
    return bool(tables)


def _lay_out(database: sqlite3.Connection) -> None:
    with transaction(database):
        for table in _TABLES:
            database.execute(f"CREATE TABLE {table}")
        database.execute(f"PRAGMA application_id = {_APPLICATION}")
        database.execute(f"PRAGMA user_version = {FORMAT}")


@contextmanager
def _explained(file: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise IkkanError(f"{file} can't be used: {error}", "check its permissions and the free space") from None
    except sqlite3.DatabaseError as error:
        raise IkkanError(f"{file} is damaged: {error}", RESTORE) from None
