import gzip
import io

import brotlicffi
import pytest
from warcio.archiveiterator import ArchiveIterator
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from fetch.serving import Watcher, in_turn, redirect, reply
from ikkan.store.archive import read_archive
from support import cli


def warc(url, *captures, packed=False):
    """As a crawler writes it. Each capture is a path, a day of January, a body, and maybe a status and headers."""
    writer = WARCWriter(out := io.BytesIO(), gzip=packed)
    writer.write_record(writer.create_warcinfo_record("crawl.warc", {"software": "a crawler"}))
    for path, day, body, *more in captures:
        status, headers = more or ("200 OK", {})
        http = StatusAndHeaders(status, list(({"Content-Type": "text/html"} | headers).items()), "HTTP/1.1")
        date = {"WARC-Date": f"2020-01-{day:02}T00:00:00Z"}
        writer.write_record(
            writer.create_warc_record(
                url + path, "response", io.BytesIO(body), len(body), warc_headers_dict=date, http_headers=http
            )
        )
    return out.getvalue()


def imported(watcher, data):
    return watcher.write({"in.warc": data}).json("fetch", "--import", watcher.root / "in.warc")["imported"][0]


def contents(root):
    with read_archive(root) as archive:
        return [each.version for each in archive.sightings()], archive.redirects()


@pytest.mark.parametrize("name", ["out.warc", "out.warc.gz"])
def test_an_export_holds_all_and_imports_as_it_was(watcher, server, tmp_path, name):
    japanese = reply("<li>日本語</li>".encode("cp932"), content_type="text/html; charset=Shift_JIS")
    server.routes |= {"/a": in_turn(*[reply("<li>one</li>")] * 2, reply("", 404), japanese)}
    server.routes |= {"/b": redirect("/c"), "/c": "<li>one</li>"}
    for _ in range(4):
        watcher.name("/a", "/b").fetch("--all")
    file = tmp_path / name
    assert watcher.json("fetch", "--export", file)["exported"]["versions"] == 3
    with file.open("rb") as stream:
        records = ArchiveIterator(stream, check_digests="raise")
        bodies = [record.content_stream().read() for record in records if record.rec_type == "response"]
    assert "<li>日本語</li>".encode("cp932") in bodies

    other = Watcher(tmp_path / "other", server).name("/a", "/b")
    assert imported(other, file.read_bytes())["added"] == 7
    assert contents(other.root) == contents(watcher.root)
    assert other.check() == []
    assert imported(other, file.read_bytes())["added"] == 0
    other.json("fetch", "--export", again := tmp_path / f"again-{name}")
    assert again.read_bytes() == file.read_bytes()


@pytest.mark.parametrize("packing", ["none", "each record", "the whole file"])
def test_a_crawlers_file(watcher, server, packing):
    packed = gzip.compress(b"<li>one</li>")
    chunked = b"%x\r\n%s\r\n0\r\n\r\n" % (len(packed), packed)
    data = warc(
        server.url,
        ("/old", 1, b"", "301 Moved", {"Location": "/older"}),
        ("/older", 1, b"", "301 Moved", {"Location": "a"}),
        ("/a", 2, chunked, "200 OK", {"Transfer-Encoding": "chunked", "Content-Encoding": "gzip"}),
        ("/a", 3, b"Oops", "500 Error", {}),
        ("/a", 4, b"", "302 Found", {"Location": "/not-captured"}),
        ("/logo", 1, b"GIF89a", "200 OK", {"Content-Type": "image/gif"}),
        packed=packing == "each record",
    )
    result = imported(watcher.name("/old"), gzip.compress(data) if packing == "the whole file" else data)
    assert (result["added"], result["skipped"]) == (1, {"not text": 1, "with an error status": 1})
    assert watcher.stored("/a") == [b"<li>one</li>"]
    assert watcher.check() == [] and server.requests == []


def test_captures_may_come_in_any_order(watcher, server):
    imported(watcher, warc(server.url, ("/a", 3, b"A"), ("/a", 1, b"A")))
    assert watcher.stored("/a") == [b"A"]
    imported(watcher, warc(server.url, ("/a", 2, b"B"), ("/a", 4, b"C"), ("/a", 4, b"D")))
    assert watcher.stored("/a") == [b"A", b"B", b"A", b"C", b"D"]


@pytest.mark.parametrize("packed", [False, True])
def test_a_file_cut_short_imports_nothing(watcher, server, packed):
    first = len(warc(server.url, ("/a", 1, b"A"), packed=packed))
    data = warc(server.url, ("/a", 1, b"A"), ("/b", 1, b"<p>B</p>" * 9), packed=packed)
    for end in (0, 3, *range(first + 15, len(data) - 4, 31), len(data) - 5):
        result = cli("fetch", watcher.write({"in.warc": data[:end]}).root, "--import", watcher.root / "in.warc")
        assert result.exit_code == 2 and "in.warc is not a WARC file, or is damaged" in result.stderr, end
    assert watcher.stored("/a") == []


def test_wrong_files(watcher, server):
    assert "can't be read" in cli("fetch", watcher.root, "--import", watcher.root / "absent.warc").stderr
    assert "the archive is empty" in cli("fetch", watcher.root, "--export", watcher.root / "a.warc").stderr
    imported(watcher, warc(server.url, ("/a", 1, b"A")))
    assert "end it in .warc" in cli("fetch", watcher.root, "--export", watcher.root / "index.html").stderr


def test_a_packed_capture_is_unpacked_or_its_packing_is_named(watcher, server):
    page = b"<li>one</li>"
    packed = {"br": brotlicffi.compress(page), "gzip": gzip.compress(page), "zstd": b"(\xb5/\xfd\0"}
    captures = [(f"/{name}", 1, body, "200 OK", {"Content-Encoding": name}) for name, body in packed.items()]
    assert imported(watcher, warc(server.url, *captures))["skipped"] == {"packed with zstd": 1}
    assert watcher.stored("/br") == watcher.stored("/gzip") == [page]
