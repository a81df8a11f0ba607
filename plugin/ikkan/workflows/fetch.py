"""Collecting the remote pages that are due, and exchanging the archive with other tools."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from ikkan.errors import IkkanError, missing_extra
from ikkan.project.model import Project
from ikkan.project.site import declared_urls
from ikkan.report.fetch import Fetched
from ikkan.report.terminal import counted
from ikkan.settings.sections import fetch, remotes
from ikkan.store.archive import read_archive, write_archive
from ikkan.text.urls import host_of, normal_url

if TYPE_CHECKING:
    from ikkan.remote.pages import Collector
    from ikkan.store.warc import Imported

_HOSTS_AT_ONCE = 8


@dataclass(frozen=True)
class FetchResult:
    pages: list[Fetched]
    notices: list[str]


def fetch_project(
    project: Project, *, everything: bool = False, on_page: Callable[[str], None] = lambda url: None
) -> FetchResult:
    """`everything` asks for pages that are not due, too. `on_page` is told of each URL as its turn comes."""
    urls, sites = [_fetchable(url) for url in declared_urls(project)], project.settings.section(remotes.SECTION)
    hosts = {host_of(url) for url in (*urls, *(_fetchable(site.url) for site in sites))}
    if not hosts:
        remedy = f"give a constraint a `url`, or list sites under `remotes`, in {project.settings_file.name}"
        raise IkkanError("nothing to fetch: no other site is named", remedy)
    _require("Fetching", "httpx", "protego")
    from ikkan.remote.pages import Collector
    from ikkan.remote.web import Web

    with write_archive(project.root) as archive:
        web = Web(hosts, project.settings.section(fetch.SECTION), archive)
        collector = Collector(project, archive, web, everything, on_page)
        notices = asyncio.run(_collect(collector, urls, sites))
        return FetchResult(_standing(collector), sorted(notices))


def import_warcs(project: Project, files: Sequence[str]) -> list["Imported"]:
    """All of them or, if one is damaged, none."""
    _require("Reading WARC", "warcio")
    from ikkan.store.warc import import_warc

    max_bytes = project.settings.section(fetch.SECTION).max_bytes
    with write_archive(project.root) as archive, archive.together():
        return [import_warc(Path(file), archive, max_bytes) for file in files]


def export_warc(project: Project, file: str) -> int:
    """Returns the number of versions written."""
    _require("Writing WARC", "warcio")
    from ikkan.store.warc import write_warc

    with read_archive(project.root) as archive:
        if not archive.urls():
            raise IkkanError("nothing to export: the archive is empty", "run `ikkan fetch` first")
        return write_warc(Path(file), archive)


def _require(need: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise missing_extra("fetch", need)


def _fetchable(url: str) -> str:
    if (normal := normal_url(url)) is not None:
        return normal
    if "@" in url.split("/")[2]:
        raise IkkanError(
            f"a URL on {url.split('/')[2].rpartition('@')[2]} holds a user name or password",
            "remove it: URLs are stored and shown in findings",
        )
    raise IkkanError(f"{url} can't be fetched", "correct its host name")


async def _collect(collector: "Collector", urls: Sequence[str], sites: Sequence[remotes.Remote]) -> list[str]:
    """Hosts side by side. On each, what the user named comes before what a crawl finds."""
    from ikkan.remote.sites import Crawl

    named: defaultdict[str, list[str]] = defaultdict(list)
    for url in (*urls, *(site.start for site in sites if not site.is_sitemap)):
        named[host_of(url)].append(url)
    room, notices = asyncio.Semaphore(_HOSTS_AT_ONCE), list[str]()

    async def collect(host: str) -> None:
        async with room:
            for url in named[host]:
                await collector.visit(url)
            for site in sites:
                if host_of(site.start) == host:
                    notices.extend(await Crawl(site, collector).run())

    try:
        await asyncio.gather(*map(collect, sorted({*named, *(host_of(site.start) for site in sites)})))
    finally:
        await collector.web.close()
    for host, count in Counter(map(host_of, collector.postponed)).items():
        left = f"{host} has a long Crawl-delay, which left {counted(count, 'URL')} for a later run"
        notices.append(f"{left}; to wait instead, set `fetch.delay` to the delay in its robots.txt")
    return notices


def _standing(collector: "Collector") -> list[Fetched]:
    from ikkan.remote.pages import schedule_of

    archive, schedule, pages = collector.archive, schedule_of(collector.archive), []
    for url, outcome in sorted(collector.outcomes.items()):
        copy = archive.copy(archive.destination(url))
        due = schedule.next_visit(copy.url) if copy and not outcome.reason else None
        pages.append(Fetched(url, outcome.status, outcome.reason, copy.checked if copy else None, due))
    return pages
