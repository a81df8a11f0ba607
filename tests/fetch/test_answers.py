"""What `fetch` makes of each thing that a server can do."""

import gzip
import ssl
import subprocess
import time
import tracemalloc

import pytest

from fetch.serving import HTML, in_turn, redirect, reply
from support import cli

GOOD = "<ul><li>one</li></ul>"
MODIFIED = "Wed, 01 Jan 2025 00:00:00 GMT"


@pytest.mark.parametrize(
    ("given", "asked", "value"), [("etag", "If-None-Match", 'W/"é1"'), ("last_modified", "If-Modified-Since", MODIFIED)]
)
def test_a_304_confirms_the_copy(watcher, server, given, asked, value):
    fresh = reply(GOOD, **{given: value})
    server.routes["/a"] = lambda handler: (reply(status=304) if handler.headers[asked] == value else fresh)(handler)
    first = watcher.name("/a").json("fetch")["pages"][0]
    assert first["status"] == "new"
    for _ in range(2):  # a 304 need not repeat its validators
        assert watcher.fetch("--all") == {"/a": "unchanged"}
        assert server.requests[-1].headers[asked] == value
    assert watcher.stored("/a") == [GOOD.encode()]


def test_only_a_change_is_stored(watcher, server):
    def page(token, item):
        return f"<meta name=csrf content={token}><script nonce={token}>{token}</script><!-- {token} --><li>{item}</li>"

    server.routes["/a"] = in_turn(*(reply(page(*each)) for each in ((1, "x"), (1, "x"), (2, "x"), (3, "y"), (1, "x"))))
    watcher.name("/a")
    assert [watcher.fetch("--all")["/a"] for _ in range(5)] == ["new", "unchanged", "unchanged", "changed", "changed"]
    assert watcher.stored("/a") == [page(1, "x").encode(), page(3, "y").encode(), page(1, "x").encode()]


def stall(handler):
    handler.server.stopped.wait()


def drip(opening):
    def send(handler):
        handler.wfile.write(opening)
        while not handler.server.stopped.wait(0.02):
            handler.wfile.write(b"x")

    return send


def endless(handler):
    handler.start(200, content_type=HTML)
    while True:
        handler.wfile.write(b"<p>more</p>" * 1000)


def hang_up(handler):
    handler.close_connection = True


FAILURES = {
    "404": (reply("Sorry", 404), "404 Not Found"),
    "410": (reply("Sorry", 410), "410 Gone"),
    "403": (reply("Sorry", 403), "403 Forbidden"),
    "429": (reply("Slow down", 429), "429 Too Many Requests"),
    "500": (reply("Oops", 500), "500 Internal Server Error"),
    "a challenge": (reply("Prove it", 202), "202 Accepted"),
    "a part": (reply("<ul>", 206), "206 Partial Content"),
    "a 304 that was not asked for": (reply(status=304), "304 Not Modified"),
    "an empty page": (reply(" \n"), "empty"),
    "a loop": (redirect("/b"), "in a loop"),
    "a chain": (redirect("/1"), "more than 5 times"),
    "a redirect to a file": (redirect("file:///no/such/file"), "no plain http or https URL"),
    "a redirect to no URL": (redirect("http://["), "URL"),
    "a redirect to a missing page": (redirect("/missing"), "404 Not Found"),
    "a stall": (stall, "within 0.5 s"),
    "dripping headers": (drip(b"HTTP/1.1 200 OK\r\nX: "), "within 0.5 s"),
    "a dripping body": (drip(b"HTTP/1.1 200 OK\r\n\r\n"), "within 0.5 s"),
    "an endless body": (endless, "larger than 0.1 MB"),
    "a body cut short": (reply("<ul>", content_length=99, connection="close"), "the connection failed"),
    "gzip cut short": (reply(gzip.compress(b"<ul>" * 99)[:-9], content_encoding="gzip"), "cut short"),
    "damaged gzip": (reply(b"<ul>", content_encoding="gzip"), "damaged"),
    "no answer": (hang_up, "the connection failed"),
    "no text": (reply(bytes(range(256)) * 4, content_type="application/pdf"), "binary"),
}


@pytest.mark.parametrize(("route", "reason"), FAILURES.values(), ids=FAILURES)
def test_a_failure_keeps_the_last_good_copy(watcher, server, route, reason):
    server.routes |= {"/a": GOOD, "/b": redirect("/a")} | {f"/{n}": redirect(f"/{n + 1}") for n in range(1, 9)}
    watcher.name("/a").fetch()
    server.routes["/a"] = route
    outcome = watcher.name("/a", timeout=0.5 if "within" in reason else 20, max_megabytes=0.1).fetch("--all")["/a"]
    assert outcome.startswith("failed: ") and reason in outcome
    assert [body for body in watcher.stored("/a") if body] == [GOOD.encode()]
    checked = cli("check", watcher.root, "--strict")
    assert (checked.exit_code, "warning:" in checked.stderr) == (0, reason.startswith(("404", "410")))
    server.routes["/a"] = "<li>two</li>"
    assert watcher.name("/a").fetch()["/a"] in ("changed", "new")  # tried again, though not due
    assert [finding.kind for finding in watcher.check()] == ["differs"]


def test_one_failure_stops_no_other_page(watcher, server, serve):
    closed = serve()
    closed.stop()
    server.routes |= {"/a": reply("Oops", 500), "/b": GOOD}
    result = cli("fetch", watcher.name("/a", "/b", f"{closed.url}/c").root)
    assert result.exit_code == 1
    assert f"new      {server.url}/b\n" in result.stdout
    assert f"failed   {closed.url}/c: the connection failed: Connection refused\n" in result.stdout
    assert result.stdout.endswith("\n3 URLs: 1 new, 2 failed.\n")


def test_a_bomb_is_never_unpacked(watcher, server):
    server.routes |= {"/a": reply(gzip.compress(bytes(50_000_000)), content_encoding="gzip")}
    server.routes |= {"/b": reply(gzip.compress(b"<li>") + gzip.compress(b"one"), content_encoding="gzip")}
    assert watcher.name("/b").fetch() == {"/b": "new"}
    assert watcher.stored("/b") == [b"<li>one"]
    tracemalloc.start()
    outcome = watcher.name("/a", max_megabytes=1).fetch()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "larger than 1 MB" in outcome["/a"]
    assert peak < 10_000_000


JAPANESE = "①番目の設定ファイルを表示する"


@pytest.mark.parametrize(
    ("charset", "meta", "codec"),
    [
        ("Shift_JIS", "", "cp932"),
        ('"Windows-31J"', "utf-8", "cp932"),
        ("", "Shift_JIS", "cp932"),
        ("", "", "cp932"),
        ("ISO-8859-1", "Shift_JIS", "cp932"),
        ("EUC-JP", "Shift_JIS", "euc_jis_2004"),
        ("no-such-thing", "", "utf-8"),
    ],
)
def test_japanese_is_read_in_its_encoding(watcher, server, charset, meta, codec):
    body = f"{f'<meta charset={meta}>' if meta else ''}\n<li>{JAPANESE}</li>".encode(codec)
    server.routes["/a"] = reply(body, content_type=f"text/html; charset={charset}" if charset else "text/html")
    watcher.name("/a").fetch()
    assert watcher.stored("/a") == [body]
    assert watcher.write({"index.html": f"<li>{JAPANESE}</li>"}).check() == []
    [finding] = watcher.write({"index.html": "<li>別のもの</li>"}).check()
    assert "番目の設定ファイルを表示する" in finding.message
    assert str(finding.related[0].location) == f"{server.url}/a:2:5"


def test_a_server_that_names_the_wrong_encoding_is_a_failure(watcher, server):
    server.routes["/a"] = reply(f"<meta charset=Shift_JIS><li>{JAPANESE}".encode("cp932"))
    assert watcher.name("/a").fetch() == {"/a": "failed: it is not valid utf-8"}


@pytest.mark.parametrize(("meta", "codec"), [("", "utf-8"), ("<meta charset=Shift_JIS>", "cp932")])
def test_a_stray_byte_is_put_up_with(watcher, server, meta, codec):
    body = f"{meta}{f'<li>{JAPANESE}</li>' * 3}".encode(codec) + b"\x81<p>"
    server.routes["/a"] = reply(body, content_type="text/html")
    assert watcher.name("/a").fetch() == {"/a": "new"}
    assert watcher.write({"index.html": f"<li>{JAPANESE}</li>"}).check() == []


def test_a_redirect_is_followed_and_may_change(watcher, server):
    server.routes |= {"/latest": redirect("v1/"), "/v1/": GOOD, "/v2/": "<li>two</li>"}
    assert watcher.name("/latest#list").fetch() == {"/latest": "new"}
    assert watcher.check() == []
    assert watcher.fetch() == {"/latest": "not-due"}
    server.routes["/latest"] = redirect("/v2/")
    watcher.fetch("--all")
    assert len(watcher.check()) == 1
    server.routes["/latest"] = GOOD
    watcher.fetch("--all")
    assert watcher.check() == []


def test_https_is_verified(watcher, serve, tmp_path, monkeypatch):
    pem = tmp_path / "server.pem"
    options = (
        "-x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run(["openssl", "req", *options.split(), "-keyout", pem, "-out", pem], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem)
    secure = serve(tls=tls)
    secure.routes["/a"] = GOOD
    assert "certificate is not trusted" in watcher.name(url := f"{secure.url}/a").fetch()[url]
    monkeypatch.setenv("SSL_CERT_FILE", str(pem))
    assert watcher.fetch() == {url: "new"}


def test_a_page_is_fetched_when_it_is_due(watcher, server, serve, monkeypatch):
    """A page that keeps changing is followed closely, and one that only has a new footer is not."""
    start, day, quiet = time.time(), 0, serve()
    monkeypatch.setattr(time, "time", lambda: start + day * 86_400)
    server.routes["/a"] = lambda handler: reply(f"<main>Day {day}</main>")(handler)
    quiet.routes["/a"] = lambda handler: reply(f"<main>The same</main><footer>Day {day}</footer>")(handler)
    assert set(watcher.name("/a", f"{quiet.url}/a").fetch().values()) == {"new"}
    assert server.asked() == quiet.asked() == ["/a"]
    assert set(watcher.fetch().values()) == {"not-due"}
    assert server.requests == quiet.requests == []
    while (day := day + 6) <= 90:
        watcher.fetch()
    assert len(server.asked()) > 2 * len(quiet.asked()) > 0
