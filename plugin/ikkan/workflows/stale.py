"""Finding the pages that are overdue by their own rhythm."""

import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ikkan.errors import IkkanError
from ikkan.findings import Finding
from ikkan.history.periods import Period, choose_snapshots
from ikkan.history.rhythm import Rhythm, Rhythms
from ikkan.history.stale import overdue_pages, stale_findings
from ikkan.history.timeline import Life, Origin, Timeline, Version, date_of
from ikkan.history.updates import Updates
from ikkan.pages.site import Site
from ikkan.settings.sections import history, stale
from ikkan.sources.git import NoHistoryError
from ikkan.sources.git_history import file_history
from ikkan.sources.project import Project
from ikkan.sources.site import load_site, with_outside_files
from ikkan.sources.snapshots import Snapshots, open_snapshots
from ikkan.text.globs import covered
from ikkan.workflows.ties import ties_in


@dataclass(frozen=True)
class StaleSummary:
    date: str
    pages: int
    """That have a rhythm to be judged by."""
    without_rhythm: int


@dataclass(frozen=True)
class StaleResult:
    findings: list[Finding]
    """Most suspect first."""
    summary: StaleSummary
    notices: list[str]


def stale_pages(
    project: Project, source: Origin | None = None, period: Period | None = None, site: Site | None = None
) -> StaleResult:
    """A host that has the whole site already passes it in. Raises NoHistoryError where there is no history."""
    period = period or Period()
    with open_snapshots(project, source) as snapshots:
        timeline = snapshots.timeline
        now = min(period.until or float("inf"), snapshots.known_until or time.time())
        pages = choose_snapshots(timeline, Period("year", until=period.until))[1][-1].pages
        times = _update_times(timeline, pages)
        updated = {name: own[-1] for name, own in times.items()}
        if timeline.origin == "git" and period.until is None:
            updated |= dict.fromkeys(_being_edited(project, snapshots, pages.values()), int(now))
        rhythms = _rhythms(project, times, period)
        judged = {name: rhythm for name, rhythm in rhythms.items() if rhythm}
        notices = [] if judged else ["no page has been updated often enough to have a rhythm, so none was judged"]
        overdue = overdue_pages(judged, updated, timeline.file, now)
        ties = ties_in(project, site or _site(project, snapshots, pages.values(), notices)) if overdue else []
    by_file = {timeline.file(name): last for name, last in updated.items()}
    suspects = {page.file for page in overdue}
    by_file |= _last_updates(project, {tie.other for tie in ties if tie.file in suspects} - set(by_file), period, now)
    findings = stale_findings(overdue, ties, by_file, project.settings.section(stale.SECTION).severity)
    summary = StaleSummary(date_of(now), len(judged), len(rhythms) - len(judged))
    return StaleResult(findings, summary, notices + snapshots.notices)


def _update_times(timeline: Timeline, pages: Mapping[Life, Version]) -> dict[str, list[int]]:
    updates = Updates(timeline)
    return {
        version.name: sorted(update.time for update in updates.of(life) if update.step <= version.step)
        for life, version in pages.items()
    }


def _being_edited(project: Project, snapshots: Snapshots, versions: Iterable[Version]) -> list[str]:
    """The pages that are reworded or deleted in the working tree."""
    paths = {version: project.root / snapshots.timeline.file(version.name) for version in versions}
    return [version.name for version, path in paths.items() if snapshots.reader.differs(version, path)]


def _rhythms(project: Project, times: Mapping[str, list[int]], period: Period) -> dict[str, Rhythm | None]:
    within = {name: list(filter(period.holds, own)) for name, own in times.items()}
    rhythms = Rhythms(within, project.settings.section(history.SECTION).gaps)
    exclude = project.settings.section(stale.SECTION).exclude
    return {name: rhythms.of(name) for name in times if not covered(name, exclude)}


def _site(project: Project, snapshots: Snapshots, versions: Iterable[Version], notices: list[str]) -> Site:
    """The real build if there is one, or else the pages as the history has them."""
    timeline = snapshots.timeline
    if timeline.origin == "git" and project.mkdocs_config and not project.html_folder:
        try:
            return load_site(project)
        except IkkanError as error:
            notices.append(f"ties were sought in the pages' sources, as the site doesn't build: {error.cause}")
    pages = {version.name: snapshots.reader.page(version, timeline.file(version.name)) for version in versions}
    return with_outside_files(Site(pages, tuple(pages), folder=timeline.folder), project)


def _last_updates(project: Project, files: set[str], period: Period, now: float) -> dict[str, int]:
    """Of files that are tied to a page and are none themselves."""
    if not files:
        return {}
    try:
        with file_history(project.root, files, project.settings.content_rules) as past:
            found = {file: past.last_update(file, period.until) for file in sorted(files)}
            edited = {file for file, last in found.items() if last.state == "uncommitted" and past.versions(file)}
    except NoHistoryError:
        return {}
    return {file: last.time for file, last in found.items() if last.time} | dict.fromkeys(edited, int(now))
