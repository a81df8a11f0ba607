"""Every version that was fetched of pages on other sites. These can't be had again, so none is ever deleted."""

import hashlib
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import NamedTuple

from ikkan.errors import IkkanError
from ikkan.store import database


class Version(NamedTuple):
    """What a URL held at a time, in Unix seconds. With no checksum, the page was gone, or had moved."""

    url: str
    time: float
    checksum: str | None
    content_type: str
    """The Content-Type header, with its charset."""


class Sighting(NamedTuple):
    """One visit to a URL."""

    version: Version
    is_new: bool
    """Whether it found something else than the visit before."""
    cosmetic: bool
    """New, but with the same words in its content area."""


class Copy(NamedTuple):
    """The last good copy of a page."""

    url: str
    checked: float
    """When the server last gave or confirmed it."""
    checksum: str
    content_type: str
    size: int
    gone: float | None
    """When the page was first found gone, if it still is."""


class Miss(NamedTuple):
    """Why the last attempt at a URL gave no page. A lasting reason, such as 404, won't pass by tomorrow."""

    time: float
    reason: str
    lasting: bool


class Archive:
    """For reading. URLs are as `text.urls.normal_url` gives them."""

    def __init__(self, file: Path, connection: sqlite3.Connection) -> None:
        self.file = file
        self._database = connection

    def sightings(self) -> Iterator[Sighting]:
        """By URL, then by time."""
        last = None
        for *columns, cosmetic in self._database.execute(
            "SELECT url, time, checksum, content_type, cosmetic FROM visits LEFT JOIN bodies ON id = body"
            " ORDER BY url, time"
        ):
            version = Version(*columns)
            found = version.url, version.checksum, version.content_type
            yield Sighting(version, found != last, bool(cosmetic))
            last = found

    def versions(self) -> list[Version]:
        """Each change of each page, by URL, then by time."""
        return [sighting.version for sighting in self.sightings() if sighting.is_new]

    def urls(self) -> list[str]:
        return [url for (url,) in self._database.execute("SELECT DISTINCT url FROM visits ORDER BY url")]

    def copy(self, url: str) -> Copy | None:
        row = self._database.execute(
            "SELECT url, time, checksum, content_type, size,"
            " (SELECT min(time) FROM visits AS later WHERE later.url = good.url AND later.time > good.time)"
            " FROM visits AS good JOIN bodies ON id = body WHERE url = ? ORDER BY time DESC LIMIT 1",
            (url,),
        ).fetchone()
        return Copy(*row) if row else None

    def version_at(self, url: str, time: float) -> Version | None:
        """The last good copy that there was by then."""
        row = self._database.execute(
            "SELECT url, time, checksum, content_type FROM visits JOIN bodies ON id = body"
            " WHERE url = ? AND time <= ? ORDER BY time DESC LIMIT 1",
            (url, time),
        ).fetchone()
        return Version(*row) if row else None

    def last_visit(self, url: str) -> float:
        """0 if there was none."""
        return float(self._database.execute("SELECT max(time) FROM visits WHERE url = ?", (url,)).fetchone()[0] or 0)

    def body(self, checksum: str) -> bytes:
        row = self._database.execute("SELECT zlib FROM bodies WHERE checksum = ?", (checksum,)).fetchone()
        try:
            return zlib.decompress(row[0] if row else b"")
        except zlib.error:
            raise IkkanError(f"{self.file} is damaged: a page in it can't be unpacked", database.RESTORE) from None

    def destination(self, url: str) -> str:
        """Where the URL led when it last gave a page."""
        passed = set()
        while url not in passed:
            passed.add(url)
            row = self._database.execute("SELECT target FROM redirects WHERE url = ?", (url,)).fetchone()
            url = row[0] if row else url
        return url

    def redirects(self) -> list[tuple[str, float, str]]:
        """Each URL that redirects, when it was last seen to, and its target."""
        return self._database.execute("SELECT url, time, target FROM redirects ORDER BY url").fetchall()

    def miss(self, url: str) -> Miss | None:
        row = self._database.execute("SELECT time, reason, lasting FROM misses WHERE url = ?", (url,)).fetchone()
        return Miss(*row) if row else None

    def validators(self, copy: Copy) -> tuple[str | None, str | None]:
        """The ETag and Last-Modified that came with this copy."""
        row = self._database.execute(
            "SELECT etag, last_modified FROM validators JOIN bodies ON id = body WHERE url = ? AND checksum = ?",
            (copy.url, copy.checksum),
        ).fetchone()
        return (row[0], row[1]) if row else (None, None)

    def holds(self) -> dict[str, float]:
        """Until when each host asked to be left alone."""
        return dict(self._database.execute("SELECT host, until FROM holds"))

    def listing(self, url: str) -> tuple[float, list[str]] | None:
        """When a site's sitemaps were last read, and the pages in them."""
        row = self._database.execute("SELECT time, pages FROM listings WHERE url = ?", (url,)).fetchone()
        return (row[0], row[1].split()) if row else None


class ArchiveWriter(Archive):
    """Each call is kept whole or not at all, as are all the calls within `together`."""

    def together(self) -> AbstractContextManager[None]:
        return database.transaction(self._database)

    def add_body(self, body: bytes) -> str:
        """Returns its checksum. Equal bodies are stored once."""
        checksum = hashlib.sha256(body).hexdigest()
        if not self._database.execute("SELECT 1 FROM bodies WHERE checksum = ?", (checksum,)).fetchone():
            row = checksum, len(body), zlib.compress(body, 9)
            self._database.execute("INSERT INTO bodies VALUES (NULL, ?, ?, ?)", row)
        return checksum

    def add_visit(self, version: Version, *, cosmetic: bool = False) -> bool:
        """Returns false if the archive had that very visit. A page outranks older redirects and misses."""
        url, time, checksum, content_type = version
        with self.together():
            # Other tools' captures are timed to the second, so two versions may claim one time.
            while row := self._database.execute(
                "SELECT checksum FROM visits LEFT JOIN bodies ON id = body WHERE url = ? AND time = ?", (url, time)
            ).fetchone():
                if row[0] == checksum:
                    return False
                time = round(time + 0.001, 6)
            self._database.execute(
                "INSERT INTO visits VALUES (?, ?, (SELECT id FROM bodies WHERE checksum = ?), ?, ?)",
                (url, time, checksum, content_type, cosmetic),
            )
            if checksum:
                self._database.execute("DELETE FROM redirects WHERE url = ? AND time <= ?", (url, time))
                self._database.execute("DELETE FROM misses WHERE url = ? AND time <= ?", (url, time))
        return True

    def add_absence(self, url: str, time: float) -> None:
        """The page is gone, which is news only of one that was there."""
        if self._database.execute("SELECT 1 FROM visits WHERE url = ? AND time < ?", (url, time)).fetchone():
            self.add_visit(Version(url, time, None, ""))

    def add_redirect(self, url: str, time: float, target: str) -> None:
        with self.together():
            self.add_absence(url, time)
            if (copy := self.copy(url)) is None or copy.checked < time:
                self._database.execute(
                    "INSERT INTO redirects VALUES (?, ?, ?) ON CONFLICT (url) DO UPDATE"
                    " SET time = excluded.time, target = excluded.target WHERE excluded.time >= time",
                    (url, time, target),
                )
                self._database.execute("DELETE FROM misses WHERE url = ? AND time <= ?", (url, time))

    def set_validators(self, url: str, checksum: str, etag: str | None, last_modified: str | None) -> None:
        self._database.execute(
            "REPLACE INTO validators SELECT ?, id, ?, ? FROM bodies WHERE checksum = ?",
            (url, etag, last_modified, checksum),
        )

    def set_miss(self, url: str, miss: Miss) -> None:
        self._database.execute("REPLACE INTO misses VALUES (?, ?, ?, ?)", (url, *miss))

    def set_hold(self, host: str, until: float) -> None:
        self._database.execute("REPLACE INTO holds VALUES (?, ?)", (host, until))

    def set_listing(self, url: str, time: float, pages: Sequence[str]) -> None:
        self._database.execute("REPLACE INTO listings VALUES (?, ?, ?)", (url, time, "\n".join(pages)))


@contextmanager
def read_archive(root: Path) -> Iterator[Archive]:
    """A project's archive, which is empty if nothing was ever fetched."""
    file = database.archive_file(root)
    with database.reading(file) as connection:
        yield Archive(file, connection)


@contextmanager
def write_archive(root: Path) -> Iterator[ArchiveWriter]:
    with database.writing(root) as connection:
        yield ArchiveWriter(database.archive_file(root), connection)


def read_body(root: Path, checksum: str) -> bytes:
    """For a page that is read later, perhaps in another process."""
    with read_archive(root) as archive:
        return archive.body(checksum)
