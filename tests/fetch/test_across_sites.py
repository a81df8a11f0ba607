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


PROSE = (
    "The gateway signs every outgoing request with the rotating key of its region, and retries three times before "
    "it hands the failure to the caller together with the identifier of the last attempt."
)
PLANS = (
    ("Starter", "Shared runners for small hobby projects", "Community forum", "5 GB"),
    ("Team", "Dedicated runners with private caches", "Email within two days", "50 GB"),
    ("Business", "Audit logs and single sign on", "Chat during office hours", "500 GB"),
    ("Enterprise", "Isolated region under your own keys", "Telephone around the clock", "5000 GB"),
)


def plans_page(title):
    rows = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in PLANS)
    head = "<tr><th>Plan</th><th>Summary</th><th>Support</th><th>Storage</th></tr>"
    return f"<h1>{title}</h1><h2>Signing</h2><p>{PROSE}</p><h2>Plans</h2><table>{head}{rows}</table>"


@pytest.fixture
def copied(watcher, server):
    """Our page is a copy of a page deep in a remote site."""
    server.routes |= {"/": '<a href="plans/">Plans</a>', "/plans/": plans_page("Pricing")}
    watcher.write({"index.html": plans_page("What we resell")}).name(remotes=[server.url]).fetch()
    server.asked()
    yield watcher
    assert not server.requests


def test_inclusions_across_sites(copied, server):
    result = cli("inclusions", copied.root)
    assert any(f"{server.url}/plans/" in line and "index.html" in line for line in result.stdout.splitlines())
    assert f"2 pages of {server.url}" in result.stderr


def test_duplicates_across_sites(copied, server):
    copied.write({"index.html": plans_page("What we resell").replace(">500 GB", ">400 GB")})
    [finding] = copied.json("duplicates")["findings"]
    assert "400" in finding["message"] and "500" in finding["message"]
    assert {finding["location"]["file"], finding["related"][0]["file"]} == {"index.html", f"{server.url}/plans/"}


def test_suggestions_across_sites_hold_until_the_other_site_changes(copied, server):
    assert cli("suggest", copied.root, "--accept", "all").exit_code == 0
    assert copied.check() == []
    server.routes["/plans/"] = plans_page("Pricing").replace("three", "four").replace("Starter", "Free")
    copied.fetch("--all")
    server.asked()
    assert copied.check()


def test_history_of_a_remote_site(copied, server):
    pages = copied.json("history", "--source", "archive")["pages"]
    assert {page["page"] for page in pages} == {f"{server.url}/", f"{server.url}/plans/"}
