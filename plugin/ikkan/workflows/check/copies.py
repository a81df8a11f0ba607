"""Saying how old the stored copies of other sites are."""

import time

from ikkan.project.model import Project
from ikkan.project.site import declared_urls, has_remotes
from ikkan.project.stored_copies import copy_of, site_copies
from ikkan.report.fetch import moment
from ikkan.report.terminal import counted
from ikkan.settings.sections.remotes import SECTION, Remote
from ikkan.store.archive import Archive, read_archive
from ikkan.text.urls import normal_url

_UNITS = (("day", 86_400), ("hour", 3600), ("minute", 60))


def copy_notes(project: Project, *, whole_sites: bool = False) -> list[str]:
    """A line for each declared URL that has a copy; with `whole_sites`, for each of `remotes` too. Not warnings."""
    urls = declared_urls(project)
    if not urls and not (whole_sites and has_remotes(project)):
        return []
    now, remotes = time.time(), project.settings.section(SECTION) if whole_sites else ()
    with read_archive(project.root) as archive:
        notes = [_page_note(url, archive, now) for url in urls] + [_site_note(each, archive, now) for each in remotes]
    return [note for note in notes if note]


def gone_notices(project: Project) -> list[str]:
    """Warnings: a constraint that holds to a page that is gone would pass for ever."""
    with read_archive(project.root) as archive:
        return [
            f"{url} is gone, so its last copy was checked: "
            "give the constraint the page's new address, or run `ikkan fetch` if it is back"
            for url in declared_urls(project)
            if _is_gone(url, archive)
        ]


def _is_gone(url: str, archive: Archive) -> bool:
    """Also if it now redirects to a page that isn't there."""
    copy, miss = copy_of(url, archive), archive.miss(normal_url(url) or url)
    return copy is not None and bool(copy.gone or (miss and miss.reason.startswith(("404", "410"))))


def _page_note(url: str, archive: Archive, now: float) -> str | None:
    copy, miss = copy_of(url, archive), archive.miss(normal_url(url) or url)
    failure = f"the last fetch, on {moment(miss.time)}, failed: {miss.reason}" if miss else None
    if copy is None:
        return failure and f"{url} has no copy; {failure}"
    note = f"the copy of {url} is {_age(copy.checked, now)}"
    return f"{note}; {failure}" if miss and miss.time >= copy.checked else note


def _site_note(remote: Remote, archive: Archive, now: float) -> str:
    if not (copies := site_copies(remote, archive)):
        return f"no page of {remote.url} is stored, so it is left out: run `ikkan fetch`"
    oldest = min(copy.checked for copy in copies)
    return f"{counted(len(copies), 'page')} of {remote.url}; the oldest copy is {_age(oldest, now)}"


def _age(then: float, now: float) -> str:
    spans = (counted(int((now - then) // length), unit) for unit, length in _UNITS if now - then >= length)
    return f"{next(spans, 'under a minute')} old (fetched {moment(then)})"
