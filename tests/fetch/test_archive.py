"""The archive loses nothing, and checking needs nothing else."""

import random
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing

import pytest

from fetch.serving import links, reply
from ikkan.store.archive import read_archive, write_archive
from ikkan.store.database import archive_file
from support import cli, run


def everything_in(root):
    with read_archive(root) as archive:
        return {(version, archive.body(version.checksum)) for version in archive.versions()}


def assert_whole(root, served):
    """Also that each version is one that the server sent."""
    versions = everything_in(root)
    assert {body for _, body in versions} <= served
    with closing(sqlite3.connect(archive_file(root))) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return versions


@pytest.fixture
def changing(watcher, server):
    """A site whose pages differ at every request. Gives the bodies that it has sent."""
    served, chance = set(), random.Random(1)

    def page(handler):
        served.add(body := links("/a", "/b", "/c", text=chance.randbytes(20_000).hex()).encode())
        reply(body, etag=f'"{len(served)}"')(handler)

    server.routes |= dict.fromkeys(("/", "/a", "/b", "/c"), page)
    watcher.name(remotes=[server.url])
    return served


# Each child kills itself just before its nth SQL statement. A one-page cache makes SQLite write to the file mid-way.
KILL_AT_EACH_STATEMENT = """
import itertools, os, signal, sqlite3, sys
import anyio._backends._asyncio, httpcore, ikkan.remote.sites
from ikkan.project.model import open_project
from ikkan.workflows.fetch import fetch_project

project, connect = open_project(sys.argv[1]), sqlite3.connect
for line in sys.stdin:
    if not (child := os.fork()):
        left = itertools.count(int(line), -1)
        def trace(statement):
            if statement.split()[0] not in ("SELECT", "--") and not next(left):
                os.kill(os.getpid(), signal.SIGKILL)
        def traced(*arguments, **options):
            database = connect(*arguments, **options)
            database.execute("PRAGMA cache_size = 1")
            database.set_trace_callback(trace)
            return database
        sqlite3.connect = traced
        fetch_project(project, everything=True)
        os._exit(0)
    print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
def test_a_kill_before_any_write_loses_nothing(watcher, server, changing):
    watcher.name(remotes=[{"url": server.url, "max_pages": 2}])
    command = [sys.executable, "-c", KILL_AT_EACH_STATEMENT, watcher.root]
    kept, half_written = set(), 0
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as killer:
        for statement in range(100):
            print(statement, file=killer.stdin, flush=True)
            status = int(killer.stdout.readline())
            half_written += archive_file(watcher.root).with_suffix(".sqlite-journal").exists()
            assert kept <= (kept := assert_whole(watcher.root, changing))
            if status != -9:
                break
    assert status == 0 and statement > 12 and half_written > 5 and len(kept) >= 2


def test_a_kill_from_outside_loses_nothing(watcher, server, changing):
    watcher.fetch()
    kept, page, answered = everything_in(watcher.root), server.routes["/b"], threading.Event()
    server.routes["/b"] = lambda handler: (page(handler), answered.set())
    server.routes["/c"] = lambda handler: server.stopped.wait()
    for pause in (0, 0.01):
        answered.clear()
        with subprocess.Popen([sys.executable, "-m", "ikkan", "fetch", "--all", watcher.root]) as fetch:
            assert answered.wait(60)
            time.sleep(pause)
            fetch.kill()
        assert kept < (kept := assert_whole(watcher.root, changing))  # what came before the kill is there too
    server.routes["/c"] = page
    assert set(watcher.fetch("--all").values()) == {"changed"}


def test_bodies_are_compressed_and_out_of_git(watcher, server):
    server.routes["/a"] = "<p>The same again.</p>" * 50_000
    watcher.name("/a").fetch()
    assert archive_file(watcher.root).stat().st_size < 100_000
    assert (watcher.root / ".ikkan/.gitignore").read_text() == "*\n"


def test_one_fetch_at_a_time(watcher, server):
    server.routes["/a"] = "<li>one</li>"
    watcher.name("/a").fetch()
    with write_archive(watcher.root):
        result = cli("fetch", watcher.root)
        assert watcher.check() == []
    assert result.exit_code == 2 and "another `ikkan fetch`" in result.stderr


@pytest.mark.parametrize(
    ("spoil", "message"),
    [("PRAGMA user_version = 99", "upgrade ikkan"), ("PRAGMA application_id = 1", "not an archive"), (None, "damaged")],
)
def test_an_archive_that_cannot_be_read_is_left_alone(watcher, server, spoil, message):
    server.routes["/a"] = "<li>one</li>"
    watcher.name("/a").fetch()
    file = archive_file(watcher.root)
    if spoil:
        with closing(sqlite3.connect(file)) as database:
            database.execute(spoil)
    else:
        file.write_bytes(file.read_bytes()[:5000])
    before = file.read_bytes()
    for command in ("check", "fetch"):
        result = cli(command, watcher.root)
        assert result.exit_code == 2 and message in result.stderr
    assert file.read_bytes() == before


def test_the_last_fetched_is_the_latest_though_the_clock_went_back(watcher, server, monkeypatch):
    server.routes["/a"] = "<li>two</li>"
    watcher.name("/a").fetch()
    server.routes["/a"], earlier = "<li>one</li>", time.time() - 400 * 86_400
    monkeypatch.setattr(time, "time", lambda: earlier)
    assert watcher.fetch() == {"/a": "changed"}
    assert watcher.check() == []


WITHOUT_THE_EXTRA = """
import sys
sys.modules.update(httpx=None, protego=None, warcio=None)
from ikkan.hosts.cli import main
main()
"""


def test_only_fetching_needs_the_extra(watcher, server):
    server.routes["/a"] = "<li>one</li>"
    watcher.name("/a").fetch()
    assert run("python", "-c", WITHOUT_THE_EXTRA, "check", watcher.root).returncode == 0
    result = run("python", "-c", WITHOUT_THE_EXTRA, "fetch", watcher.root)
    assert result.returncode == 2 and "pip install httpx" in result.stderr


def test_a_project_with_no_other_site_pays_nothing(project):
    project.write({"index.html": "<p>a</p>"}).constrain("every: {page: index.html}\nin: {page: index.html}")
    code = "import sys, ikkan; ikkan.check(); print(*sys.modules)"
    loaded = set(run("python", "-c", code, cwd=project.root).stdout.split())
    assert "ikkan.project.site" in loaded
    assert not loaded & {"sqlite3", "httpx", "ikkan.project.stored_copies", "ikkan.settings.sections.remotes"}
