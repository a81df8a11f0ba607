import gzip
import time

import pytest

from fetch.serving import links, redirect, reply
from ikkan.project.model import open_project
from ikkan.project.site import load_site
from ikkan.remote import sitemaps
from ikkan.remote.http import Appetite
from support import cli


def sitemap(server, *paths, tag="url"):
    entries = "".join(f"<{tag}><loc>\n {server.url}{path} </loc></{tag}>" for path in paths)
    return f'\n<?xml version="1.0"?><urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</urlset>'


def collected(watcher):
    return [url.removeprefix(watcher.server.url) for url in load_site(open_project(watcher.root)).remote]


def test_links_are_followed_below_the_start(watcher, server):
    passed_over = "../blog/", "/docs-old/", "logo.png", "?q=1", "mailto:a@b", "index.html", "#top", "old/x", "http://["
    server.routes |= {
        "/docs": redirect("/docs/"),
        "/docs/": links("a", "a/#part", "日本語", "data", "broken", "out", *passed_over) + "<a rel=nofollow href=no>",
        "/docs/a": redirect("a/"),
        "/docs/a/": links("../deep/b.html", "../"),
        "/docs/deep/b.html": '<meta name=ROBOTS content="noindex, nofollow">' + links("c.html"),
        "/docs/%E6%97%A5%E6%9C%AC%E8%AA%9E": "<p>日本語</p>",
        "/docs/data": reply("{}", content_type="application/json"),
        "/docs/out": redirect("/blog/"),
    }
    outcomes = watcher.name(remotes=[{"url": f"{server.url}/docs", "exclude": "old/"}]).fetch()
    assert collected(watcher) == ["/docs/", "/docs/%E6%97%A5%E6%9C%AC%E8%AA%9E", "/docs/a/", "/docs/deep/b.html"]
    assert outcomes["/docs/broken"] == "skipped: 404 Not Found"
    assert sorted(server.asked()) == sorted([*server.routes, "/docs/broken"])
    assert {outcome.partition(":")[0] for outcome in watcher.fetch().values()} == {"not-due"}
    assert server.requests == []


def test_sitemaps_add_pages_that_no_link_reaches(watcher, server):
    server.routes |= {
        "/robots.txt": f"Sitemap: {server.url}/sitemaps.xml",
        "/sitemaps.xml": sitemap(server, "/sitemap-1.xml.gz", "/sitemaps.xml", tag="sitemap"),
        "/sitemap-1.xml.gz": reply(gzip.compress(sitemap(server, "/docs/lone", "/blog/x").encode())),
        "/docs/": links("linked"),
        "/docs/linked": "Linked",
        "/docs/lone": "Lone",
    }
    watcher.name(remotes=[f"{server.url}/docs/"]).fetch()
    assert server.asked() == ["/docs/", "/docs/lone", "/docs/linked"]


def test_a_sitemap_may_be_the_whole_list(watcher, server):
    server.routes |= {"/sitemap.xml": sitemap(server, "/a"), "/a": links("b"), "/b": "B"}
    assert watcher.name(remotes=[f"{server.url}/sitemap.xml"]).fetch() == {"/a": "new"}
    assert watcher.name(remotes=[f"{server.url}/x/sitemap.xml"]).fetch() == {"/x/sitemap.xml": "failed: 404 Not Found"}
    server.routes["/x/sitemap.xml"] = "<html>Welcome"
    assert "lists no page" in watcher.fetch()["/x/sitemap.xml"]


def test_a_site_moves_with_its_start(watcher, server):
    server.routes |= {"/latest/": redirect("/v2/"), "/v2/": links("a"), "/v2/a": "A"}
    watcher.name(remotes=[f"{server.url}/latest/"]).fetch()
    assert collected(watcher) == ["/v2/", "/v2/a"]


def test_exclude_starts_from_the_folder_that_was_written(watcher, server):
    server.routes |= {"/docs/": redirect("intro/"), "/docs/intro/": links("a", "../b"), "/docs/b": "B"}
    watcher.name(remotes=[{"url": f"{server.url}/docs/", "exclude": "intro/a"}]).fetch()
    assert server.asked() == ["/docs/", "/docs/intro/", "/docs/b"]


def test_an_endless_site_stops_at_its_limit(watcher, server):
    server.otherwise = lambda handler: reply(links("a/", "b/", text=handler.path))(handler)
    watcher.name(remotes=[{"url": server.url, "max_pages": 6}])
    for _ in range(2):
        result = cli("fetch", watcher.root, "--all")
        assert result.exit_code == 0 and "cut off at 6 pages" in result.stderr
        assert len(server.asked()) == len(collected(watcher)) == 6


def test_dead_ends_are_limited_too(watcher, server):
    server.routes["/"] = links(*range(500))
    watcher.name(remotes=[{"url": server.url, "max_pages": 2}]).fetch()
    assert len(server.asked()) < 60


def test_pages_come_and_go(watcher, server, monkeypatch):
    server.routes |= {"/": links("a", "b", "c"), "/a": "A", "/b": "B", "/c": "C"}
    watcher.name(remotes=[server.url]).fetch()
    server.routes |= {"/": links("d"), "/a": None, "/b": redirect("/d", 301), "/c": reply("", 500), "/d": "B again"}
    later = time.time() + 100 * 86_400
    monkeypatch.setattr(time, "time", lambda: later)
    outcomes = watcher.fetch()
    assert (outcomes["/"], outcomes["/a"]) == ("changed", "gone: 404 Not Found")
    assert collected(watcher) == ["/", "/c", "/d"]
    assert (watcher.stored("/a"), watcher.stored("/b")) == ([b"A", None], [b"B", None])


def test_a_remote_has_its_own_content_area(watcher, server):
    server.routes["/"] = "<li>one</li><div class=text><li>two</li><li class=ad>one</li></div>"
    watcher.name("/", remotes=[{"url": server.url, "content": ".text", "ignore": ".ad"}]).fetch()
    assert [finding.message for finding in watcher.check()] == [f"says one, but {server.url}/ has two"]


def test_a_sitemap_that_is_down_fails_and_loses_no_page(watcher, server):
    parts = {f"/sitemap-{number}.xml": sitemap(server, f"/{number}") for number in range(22)}
    server.routes |= {"/sitemap.xml": sitemap(server, *parts, tag="sitemap"), **parts}
    server.otherwise = lambda handler: reply(handler.path)(handler)
    assert set(watcher.name(remotes=[f"{server.url}/sitemap.xml"]).fetch()) == {f"/{number}" for number in range(22)}
    server.routes["/sitemap-3.xml"] = reply("", 503)
    assert watcher.fetch("--all")["/sitemap-3.xml"] == "failed: 503 Service Unavailable"
    assert "/3" in collected(watcher)
    server.routes |= parts
    assert "/sitemap-3.xml" not in watcher.fetch()


@pytest.mark.parametrize(
    ("kind", "said"),
    [("cut", "cut short"), ("large", "larger than"), ("many", "it and 1 more"), ("absent", "404"), ("text", None)],
)
def test_a_sitemap_is_read_whole_or_named(watcher, server, monkeypatch, kind, said):
    monkeypatch.setattr(sitemaps, "_PROTOCOL", Appetite(2000))
    monkeypatch.setattr(sitemaps, "_MOST_SITEMAPS", 1)
    routes = {
        "cut": sitemap(server, "/a", "/b")[:-30],
        "large": reply(gzip.compress(sitemap(server, *["/a"] * 99).encode())),
        "many": sitemap(server, "/1.xml", "/2.xml", tag="sitemap"),
        "absent": None,
        "text": f"\ufeff{server.url}/a\r\n{server.url}/b\r\n",
    }
    server.routes |= {"/robots.txt": "Sitemap: /map", "/map": routes[kind], "/": "Top", "/a": "A", "/b": "B"}
    result = cli("fetch", watcher.name(remotes=[server.url], max_megabytes=0.0001).root)
    assert result.exit_code == 0
    assert said in result.stderr if said else (result.stderr, collected(watcher)) == ("", ["/", "/a", "/b"])
