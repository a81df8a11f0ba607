"""Saying how old the stored copies of other sites are."""

import time
from typing import TYPE_CHECKING

from ikkan.report.fetch import moment
from ikkan.report.terminal import counted
from ikkan.sources.project import Project
from ikkan.sources.site import declared_urls, has_remotes

if TYPE_CHECKING:
    from ikkan.settings.sections.remotes import Remote
    from ikkan.store.archive import Archive

_UNITS = (("day", 86_400), ("hour", 3600), ("minute", 60))


def copy_notes(project: Project, *, whole_sites: bool = False) -> list[str]:
    """A line for each declared URL that has a copy; with `whole_sites`, for each of `remotes` too. Not warnings."""
    urls = declared_urls(project)
    if not urls and not (whole_sites and has_remotes(project)):
        return []
    from ikkan.settings.sections.remotes import SECTION
    from ikkan.store.archive import read_archive

    now, remotes = time.time(), project.settings.section(SECTION) if whole_sites else ()
    with read_archive(project.root) as archive:
        notes = [_page_note(url, archive, now) for url in urls] + [_site_note(each, archive, now) for each in remotes]
    return [note for note in notes if note]


def _page_note(url: str, archive: "Archive", now: float) -> str | None:
    from ikkan.sources.remote import copy_of
    from ikkan.text.urls import normal_url

    copy, miss = copy_of(url, archive), archive.miss(normal_url(url) or url)
    failure = f"the last fetch, on {moment(miss.time)}, failed: {miss.reason}" if miss else None
    if copy is None:
        return failure and f"{url} has no copy; {failure}"
    note = f"the copy of {url} is {_age(copy.checked, now)}"
    if miss and miss.time >= copy.checked:
        return f"{note}; {failure}"
    return f"{note}; the page has been gone since {moment(copy.gone)}" if copy.gone else note


def _site_note(remote: "Remote", archive: "Archive", now: float) -> str:
    from ikkan.sources.remote import site_copies

    if not (copies := site_copies(remote, archive)):
        return f"no page of {remote.url} is stored, so it is left out: run `ikkan fetch`"
    oldest = min(copy.checked for copy in copies)
    return f"{counted(len(copies), 'page')} of {remote.url}; the oldest copy is {_age(oldest, now)}"


def _age(then: float, now: float) -> str:
    spans = (counted(int((now - then) // length), unit) for unit, length in _UNITS if now - then >= length)
    return f"{next(spans, 'under a minute')} old (fetched {moment(then)})"
