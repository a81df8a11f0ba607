"""The archive of fetched pages, as a timeline."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from ikkan.document.page import Page
from ikkan.history.series import lives_in
from ikkan.history.timeline import Timeline, Version
from ikkan.project.model import Project
from ikkan.project.past.versions import VersionReader
from ikkan.project.stored_copies import rules_for
from ikkan.readers.served import served_page
from ikkan.store import archive as stored

_PAUSE = 3600
"""Seconds without a change that end one run of fetching."""


def archive_timeline(
    project: Project, archive: stored.Archive, versions: Sequence[stored.Version]
) -> tuple[Timeline, VersionReader]:
    """A step is a run of fetching, and a page is named by its URL."""
    content_types = {(version.url, version.checksum): version.content_type for version in versions}
    rules = cache(partial(rules_for, project=project, archive=archive))

    def served(version: Version, body: bytes) -> Page:
        url = version.name
        return served_page(url, url, content_types[url, version.checksum], lambda: body, rules(url))

    reader = VersionReader(lambda version: archive.body(version.checksum or ""), project.settings.content_rules, served)
    runs = _runs(versions)
    times = [int(run[-1].time) for run in runs]
    lives = lives_in(zip(times, _copies(runs), strict=True), reader.content)
    return Timeline("archive", "", times, lives, reader.content), reader


def _runs(versions: Sequence[stored.Version]) -> list[list[stored.Version]]:
    runs: list[list[stored.Version]] = []
    urls: set[str] = set()
    for version in sorted(versions, key=lambda version: (version.time, version.url)):
        if not runs or version.url in urls or version.time - runs[-1][-1].time > _PAUSE:
            runs.append([])
            urls.clear()
        runs[-1].append(version)
        urls.add(version.url)
    return runs


def _copies(runs: Sequence[Sequence[stored.Version]]) -> Iterator[dict[str, Version]]:
    """The pages as they stood after each run. One that a run passed over stands as it was."""
    pages: dict[str, Version] = {}
    for step, run in enumerate(runs):
        for url, time, checksum, _ in run:
            pages[url] = Version(step, int(time), url, checksum)
        yield {url: version for url, version in pages.items() if version.checksum}
