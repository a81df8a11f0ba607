import time
from email.utils import formatdate
from itertools import pairwise

import pytest

from fetch.serving import in_turn, links, redirect, reply
from support import cli


def gaps(requests):
    return [later.time - earlier.time for earlier, later in pairwise(requests)]


def test_robots_txt_is_obeyed_at_each_hop(watcher, server):
    robots = "\ufeffUser-agent: ikkan\nDisallow: /private/\nAllow: /private/open\n\nUser-agent: *\nDisallow: /\n"
    server.routes |= {"/robots.txt": robots, "/hop": redirect("/private/b")}
    server.otherwise = "<li>one</li>"
    assert watcher.name("/private/a", "/private/open", "/hop", "/x/../%70rivate/c").fetch() == {
        "/hop": "failed: robots.txt forbids it",
        "/private/a": "failed: robots.txt forbids it",
        "/private/c": "failed: robots.txt forbids it",
        "/private/open": "new",
    }
    assert [each.path for each in server.requests] == ["/robots.txt", "/hop", "/private/open"]
    assert server.requests[0].headers["User-Agent"].startswith("ikkan/")


@pytest.mark.parametrize(("status", "asked"), [(404, ["/a"]), (403, ["/a"]), (429, []), (500, []), (503, [])])
def test_without_robots_txt(watcher, server, status, asked):
    server.routes |= {"/robots.txt": reply("Disallow: /", status), "/a": "<li>one</li>"}
    assert watcher.name("/a").fetch()["/a"].startswith("new" if asked else "failed")
    assert server.asked() == asked


def test_requests_to_a_host_are_spaced(watcher, server):
    server.routes |= {"/a": redirect("/c"), "/b": "b", "/c": "c"}
    watcher.name("/a", "/b", delay=0.1).fetch()
    assert len(server.requests) == 4 and min(gaps(server.requests)) >= 0.1


def test_crawl_delay(watcher, server):
    server.routes |= {"/robots.txt": "User-agent: *\nCrawl-delay: 0.2", "/a": "a", "/b": "b"}
    watcher.name("/a", "/b").fetch()
    assert gaps(server.requests)[-1] >= 0.2
    server.routes["/robots.txt"] = "User-agent: *\nCrawl-delay: 3600"
    outcomes = watcher.fetch("--all")
    assert outcomes["/a"] == "unchanged" and outcomes["/b"].startswith("not-due: the host's Crawl-delay")
    server.requests.clear()
    result = cli("fetch", watcher.root, "--all")
    assert (result.exit_code, server.requests) == (0, []) and "left 2 URLs for a later run" in result.stderr


def test_a_long_crawl_delay_is_waited_out_if_the_settings_ask_for_as_much(watcher, server, monkeypatch):
    monkeypatch.setattr("ikkan.remote.web.PATIENCE", 0)
    server.routes |= {"/robots.txt": "User-agent: *\nCrawl-delay: 0.1", "/a": "a", "/b": "b"}
    assert watcher.name("/a", "/b", delay=0.1).fetch() == {"/a": "new", "/b": "new"}


@pytest.mark.parametrize("status", [429, 503])
def test_a_short_retry_after_is_waited_out(watcher, server, status):
    server.routes["/a"] = in_turn(reply("", status, retry_after=1), reply("<li>one</li>"))
    assert watcher.name("/a").fetch() == {"/a": "new"}
    assert gaps(server.requests)[-1] >= 1


@pytest.mark.parametrize("as_date", [False, True])
def test_a_long_retry_after_outlasts_the_run(watcher, server, serve, monkeypatch, as_date):
    now, other = time.time(), serve()
    wait = formatdate(now + 3600, usegmt=True) if as_date else 3600
    server.routes |= {"/a": in_turn(reply("", 429, retry_after=wait), reply("a")), "/b": "b"}
    other.routes["/c"] = "c"
    outcomes = watcher.name("/a", "/b", f"{other.url}/c").fetch()
    assert "not to be visited until" in outcomes["/a"] and outcomes[f"{other.url}/c"] == "new"
    assert server.asked() == ["/a"]
    watcher.fetch("--all")
    assert server.requests == []
    monkeypatch.setattr(time, "time", lambda: now + 3700)
    outcomes = watcher.fetch()
    assert outcomes["/a"] == outcomes["/b"] == "new"


@pytest.mark.parametrize(
    ("route", "requests"), [(reply("", 429), 1), (reply("", 429, retry_after=0), 3), (reply("", 500), 5)]
)
def test_a_host_in_trouble_is_left_alone(watcher, server, route, requests):
    server.routes["/robots.txt"], server.otherwise = "#", route
    outcomes = watcher.name(*(f"/{number}" for number in range(9))).fetch()
    assert len(server.asked()) == requests
    assert outcomes["/8"].startswith("failed: not asked")


@pytest.mark.parametrize("stranger", ["another address", "another port", "another name"])
def test_nothing_leads_to_a_host_that_was_not_named(watcher, server, serve, stranger):
    other = serve("127.0.0.2" if stranger == "another address" else "127.0.0.1")
    url = server.url.replace("127.0.0.1", "localhost") if stranger == "another name" else other.url
    disguised = f"{server.url}@{url.removeprefix('http://')}/x"
    sitemap = f"<urlset><url><loc>{url}/x</loc></url><sitemap><loc>{url}/x.xml</loc></sitemap></urlset>"
    server.routes |= {
        "/robots.txt": in_turn(redirect(f"{url}/x"), reply(f"Sitemap: {url}/x.xml")),
        "/a": redirect(f"{url}/x"),
        "/b": redirect(disguised),
        "/": links(f"{url}/x", url.removeprefix("http:") + "/x", disguised, "hop", "based", "refresh"),
        "/hop": redirect(f"{url}/x"),
        "/based": f'<base href="{url}/">' + links("x"),
        "/refresh": f'<meta http-equiv=refresh content="0; url={url}/x">',
        "/sitemap.xml": sitemap,
    }
    watcher.name("/a", "/b", remotes=[server.url])
    for _ in range(2):
        outcomes = watcher.fetch("--all")
        assert outcomes["/a"] == f"failed: it leads to {url}/x, on a host that no `url` or `remotes` names"
        assert outcomes["/b"].startswith("failed") and outcomes["/hop"].startswith("skipped")
    assert other.requests == []
    assert {each.headers["Host"] for each in server.requests} == {server.url.removeprefix("http://")}


def test_a_redirect_may_lead_to_another_named_host(watcher, server, serve):
    other = serve("127.0.0.2")
    server.routes["/a"] = redirect(f"{other.url}/x")
    other.routes |= {"/x": "<li>one</li>", "/y": "y"}
    assert watcher.name("/a", f"{other.url}/y").fetch()["/a"] == "new"
    assert watcher.check() == []


def test_loopback_goes_past_a_proxy(watcher, server, serve, monkeypatch):
    proxy = serve()
    monkeypatch.setenv("http_proxy", proxy.url)
    server.routes["/a"] = "a"
    assert watcher.name("/a").fetch() == {"/a": "new"}
    assert proxy.requests == []


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("remotes: [file:///no/such/file]", "ikkan.yml:1:11: `remotes` must be an http or https URL"),
        ("remotes: [{url: 'http://127.0.0.1/', max_page: 3}]", "did you mean `max_pages`?"),
        ("fetch: {timeout: 0}", "`timeout` must be a number above 0"),
        ("remotes: ['http://me:secret@127.0.0.1/']", "holds a user name or password"),
        ("remotes: []", "nothing to fetch"),
    ],
)
def test_bad_settings(project, settings, message):
    result = cli("fetch", project.write({"ikkan.yml": settings}).root)
    assert result.exit_code == 2 and message in result.stderr and "secret" not in result.stderr
    assert not (project.root / ".ikkan").exists()
