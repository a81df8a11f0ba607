"""The archive to and from WARC, the format that web archives and crawlers share."""

import gzip
import io
import re
import time
import uuid
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import redirect_stderr
from dataclasses import dataclass
from datetime import UTC, datetime
from http.client import responses
from pathlib import Path
from typing import Any

from warcio.archiveiterator import ArchiveIterator
from warcio.bufferedreaders import BufferedReader
from warcio.exceptions import ArchiveLoadFailed
from warcio.statusandheaders import StatusAndHeaders, StatusAndHeadersParserException
from warcio.warcwriter import WARCWriter

from ikkan.errors import IkkanError, UnreadableError
from ikkan.readers.served import served_text
from ikkan.store.archive import Archive, ArchiveWriter, Version
from ikkan.store.writing import write_file
from ikkan.text.urls import normal_url

_ASSET = re.compile(r"(?i)(?:image|audio|video|font)/|text/css|\w+/(?:x-)?javascript|application/(?:pdf|zip|wasm)")
_PACKINGS = {"br": "brotli, which needs the `fetch` extra", "zstd": "zstd", "compress": "compress"}
_DAMAGE = (ArchiveLoadFailed, StatusAndHeadersParserException, EOFError, zlib.error, gzip.BadGzipFile, AttributeError)


@dataclass(frozen=True)
class Imported:
    file: str
    added: int
    known: int
    """Captures that the archive had already."""
    skipped: dict[str, int]
    """By reason."""


class _Skipped(Exception):
    """A capture that gives no page, and why."""


class _Import:
    def __init__(self, archive: ArchiveWriter, max_bytes: int) -> None:
        self._archive, self._max_bytes = archive, max_bytes
        self.added: Counter[bool] = Counter()
        self.skipped: Counter[str] = Counter()
        self._by_digest: dict[str, Version] = {}
        self._revisits: list[tuple[float, str, str, str]] = []
        self._absences: list[tuple[float, str]] = []
        self._redirects: list[tuple[float, str, str]] = []

    def read(self, record: Any) -> None:
        headers, http = record.rec_headers, record.http_headers
        written = headers.get_header("WARC-Target-URI") or ""
        if record.rec_type not in ("response", "resource", "revisit") or not written.lower().startswith("http"):
            return
        if (url := normal_url(written)) is None or (when := _time(headers.get_header("WARC-Date") or "")) is None:
            raise _Skipped("with no valid URL or date")
        status, digest = http.get_statuscode() if http else "200", headers.get_header("WARC-Payload-Digest") or ""
        if status in ("404", "410"):
            self._absences.append((when, url))
        elif status in ("301", "302", "303", "307", "308"):
            self._redirects.append((when, url, normal_url(http.get_header("Location") or "", url) or url))
        elif status == "304" or (status == "200" and record.rec_type == "revisit"):
            original = normal_url(headers.get_header("WARC-Refers-To-Target-URI") or url) or url
            self._revisits.append((when, url, digest if status == "200" else "", original))
        elif status in ("200", "203"):
            content_type = re.sub("[^ -~]", "", (http or headers).get_header("Content-Type") or "")
            checksum = self._archive.add_body(self._body(record, url, content_type))
            version = self._by_digest[digest] = Version(url, when, checksum, content_type)
            self.added[self._archive.add_visit(version)] += 1
        else:
            raise _Skipped("with an error status")

    def _body(self, record: Any, url: str, content_type: str) -> bytes:
        if _ASSET.match(content_type):
            raise _Skipped("not text")
        packing = ((record.http_headers or record.rec_headers).get_header("Content-Encoding") or "").lower()
        if packing in _PACKINGS and packing not in BufferedReader.get_supported_decompressors():
            raise _Skipped(f"packed with {_PACKINGS[packing]}")
        body: bytes = record.content_stream().read(self._max_bytes + 1)
        if len(body) > self._max_bytes:
            raise _Skipped("larger than `fetch.max_megabytes`")
        if record.rec_headers.get_header("WARC-Truncated") or not body.strip():
            raise _Skipped("empty or cut short")
        try:
            served_text(body, url, content_type, url)
        except UnreadableError:
            raise _Skipped("not text") from None
        return body

    def finish(self) -> None:
        """These depend on captures that may stand anywhere in the file."""
        archive = self._archive
        for when, url, digest, original in sorted(self._revisits):
            same = self._by_digest.get(digest) if digest else None
            if same := same or archive.version_at(original, when):
                self.added[archive.add_visit(same._replace(url=url, time=when))] += 1
            else:
                self.skipped["repeating a capture that is not here"] += 1
        for when, url in self._absences:
            archive.add_absence(url, when)
        targets = {url: target for _, url, target in sorted(self._redirects)}
        for when, url, target in sorted(self._redirects):
            passed = {url}
            while target in targets and target not in passed and not archive.copy(target):
                passed.add(target)
                target = targets[target]
            if target != url and archive.copy(target):  # any other would hide the last good copy
                archive.add_redirect(url, when, target)


def import_warc(file: Path, archive: ArchiveWriter, max_bytes: int) -> Imported:
    """Importing a file again adds nothing, and files may come in any order."""
    run = _Import(archive, max_bytes)
    try:
        with redirect_stderr(io.StringIO()):  # warcio prints what it finds odd
            for record in _records(file):
                try:
                    run.read(record)
                except _Skipped as reason:
                    run.skipped[str(reason)] += 1
    except _DAMAGE:
        remedy = "nothing was imported; name a whole .warc or .warc.gz file (`warcio check` tests one)"
        raise IkkanError(f"{file} is not a WARC file, or is damaged or cut short", remedy) from None
    except OSError as error:
        raise IkkanError(f"{file} can't be read: {error.strerror}", "correct the path") from None
    run.finish()
    return Imported(str(file), run.added[True], run.added[False], dict(sorted(run.skipped.items())))


def _records(file: Path) -> Iterator[Any]:
    """Unpacked here, as warcio takes a file that is cut short for whole, and refuses one that was packed in one go."""
    with file.open("rb") as raw:
        stream = gzip.GzipFile(fileobj=raw) if raw.peek(2)[:2] == b"\x1f\x8b" else raw
        if not stream.peek(5).startswith(b"WARC/"):
            raise ArchiveLoadFailed("no WARC header")
        records, end = ArchiveIterator(stream), 0
        for record in records:
            yield record
            while record.raw_stream.read(65_536):
                pass
            if record.length is None or record.raw_stream.limit:
                raise EOFError
            end = records.get_record_offset() + records.get_record_length()
        # warcio ends quietly at a record that stops within its headers, and at a cut in the compressed stream.
        stream.seek(end)
        if not stream.read(4096).isspace():
            raise EOFError


def _time(written: str) -> float | None:
    try:
        date = datetime.fromisoformat(written)
        seconds = round(date.replace(tzinfo=date.tzinfo or UTC).timestamp(), 6)
    except (ValueError, OverflowError):
        return None
    return seconds if 0 < seconds < time.time() + 86_400 else None


def write_warc(file: Path, archive: Archive) -> int:
    """A response for each version, and a revisit for each visit that found it again. Returns how many versions."""
    if not file.name.lower().endswith((".warc", ".warc.gz")):
        raise IkkanError(f"{file} is no name for a WARC file", "end it in .warc or .warc.gz")
    out = io.BytesIO()
    writer = WARCWriter(out, gzip=file.suffix.lower() == ".gz", warc_version="1.1")
    versions, first = 0, None
    for version, is_new, _ in archive.sightings():
        url, when, checksum, content_type = version
        if checksum is None:
            writer.write_record(_response(writer, url, when, 404, {}))
        elif is_new:
            first = _response(writer, url, when, 200, {"Content-Type": content_type}, archive.body(checksum))
            writer.write_record(first)
            versions += 1
        else:
            writer.write_record(_revisit(writer, version, first))
    for url, when, target in archive.redirects():
        writer.write_record(_response(writer, url, when, 302, {"Location": target}))
    write_file(file, out.getvalue())
    return versions


def _response(writer: Any, url: str, when: float, status: int, headers: dict[str, str], body: bytes = b"") -> Any:
    http = _http(status, headers | {"Content-Length": str(len(body))})
    return writer.create_warc_record(
        url, "response", io.BytesIO(body), len(body), warc_headers_dict=_identity(url, when, status), http_headers=http
    )


def _revisit(writer: Any, version: Version, first: Any) -> Any:
    digest, date = (first.rec_headers.get_header(name) for name in ("WARC-Payload-Digest", "WARC-Date"))
    http, identity = _http(200, {"Content-Type": version.content_type}), _identity(version.url, version.time, 200)
    return writer.create_revisit_record(version.url, digest, version.url, date, http, identity)


def _http(status: int, headers: dict[str, str]) -> Any:
    return StatusAndHeaders(f"{status} {responses[status]}", [pair for pair in headers.items() if pair[1]], "HTTP/1.1")


def _identity(url: str, when: float, status: int) -> dict[str, str]:
    """Nothing random, so that the same archive gives the same bytes."""
    date = f"{datetime.fromtimestamp(when, UTC):%Y-%m-%dT%H:%M:%S.%f}Z"
    return {"WARC-Date": date, "WARC-Record-ID": f"<{uuid.uuid5(uuid.NAMESPACE_URL, f'{url} {date} {status}').urn}>"}
