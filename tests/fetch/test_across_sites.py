"""The other commands, on what was fetched."""

import time

import pytest

from fetch.serving import reply
from support import MKDOCS_YML, cli, run


def test_a_url_that_was_never_fetched_is_a_finding(watcher, server):
    [finding] = watcher.name("/a").check()
    assert (finding.location.file, finding.severity, finding.help) == ("ikkan.yml", "error", "run `ikkan fetch`")
    assert server.requests == [] and not (watcher.root / ".ikkan/archive").exists()


def test_check_says_how_old_the_copy_is(watcher, server, monkeypatch):
    server.routes["/a"] = "<li>one</li>"
    watcher.name("/a").fetch()
    server.routes["/a"], later = None, time.time() + 12.5 * 86_400
    monkeypatch.setattr(time, "time", lambda: later)
    server.asked()
    result = cli("check", watcher.root, "--strict")
    assert result.exit_code == 0 and f"the copy of {server.url}/a is 12 days old" in result.stderr
    assert server.requests == []
    watcher.fetch("--all")
    assert "failed: 404 Not Found" in cli("check", watcher.root).stderr


def test_the_build_reads_the_archive(project, server):
    project.pages({"index.md": "# Ours\n\n- one\n"}, MKDOCS_YML + "plugins: [ikkan]\n")
    project.constrain(f"every: {{page: index.md}}\nin: {{url: '{server.url}/a'}}\nselect: li", "fetch: {delay: 0}")
    for item, status in (("one", 0), ("two", 1)):
        server.routes["/a"] = f"<li>{item}</li>"
        project.json("fetch", "--all")
        server.asked()
        build = run("mkdocs", "build", "--strict", cwd=project.root)
        assert build.returncode == status and "under a minute old" in build.stderr
        assert server.requests == []


@pytest.mark.parametrize(
    ("path", "content_type", "body", "steps"),
    [
        ("/release", "application/vnd.api+json", '{"tag": "one"}', "path: tag"),
        ("/pyproject.toml?raw=1", "text/plain", 'version = "one"', "path: version"),
        ("/README.md", "text/plain", "# Title\n\n- one\n", "select: li"),
        ("/list", "text/csv", "Name,Age\none,2\n", "column: Name"),
        ("/feed", "application/atom+xml", "<feed><id>one</id></feed>", "select: id"),
        ("/VERSION", "application/octet-stream", "one\n", "take: lines"),
    ],
)
def test_a_url_may_hold_any_kind_of_file(watcher, server, path, content_type, body, steps):
    server.routes[path] = reply(body, content_type=content_type)
    rule = f"every: {{url: '{server.url}{path}', {steps}}}\nin: {{page: index.html, select: li}}\nboth_ways: true"
    watcher.constrain(rule, "fetch: {delay: 0}").fetch()
    assert watcher.check() == []
