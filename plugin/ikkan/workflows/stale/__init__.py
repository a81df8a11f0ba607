"""Finding the pages that are overdue by their own rhythm."""

import math
import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from unicodedata import normalize

from ikkan.document.site import Site
from ikkan.errors import IkkanError
from ikkan.findings import Finding
from ikkan.history.periods import Period, choose_snapshots
from ikkan.history.rhythm import Rhythm, Rhythms
from ikkan.history.stale import RULE, Overdue, Tie, days_between, stale_findings
from ikkan.history.timeline import Life, Origin, Timeline, Version, date_of
from ikkan.history.updates import Updates
from ikkan.project.context import pages_needed
from ikkan.project.known_findings import Excused, excuse
from ikkan.project.model import Project
from ikkan.project.past.git_history import file_history
from ikkan.project.past.snapshots import Snapshots, from_archive, open_snapshots
from ikkan.project.site import load_site, names_pages, with_outside_files
from ikkan.settings.sections import history, stale
from ikkan.text.globs import covered
from ikkan.workflows.stale.companions import ties_in
from ikkan.workspace.git import NoHistoryError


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
    excused: Excused
    notices: list[str]


def stale_pages(
    project: Project, source: Origin | None = None, period: Period | None = None, site: Site | None = None
) -> StaleResult:
    """A host that has the whole site already passes it in. Raises NoHistoryError where there is no history."""
    period = period or Period()
    with open_snapshots(project, source) as snapshots:
        timeline, seen = snapshots.timeline, snapshots.last_seen
        now = int(min(period.until or math.inf, max(seen.values(), default=time.time())))
        pages = choose_snapshots(timeline, Period("year", until=period.until))[1][-1].pages
        times = _update_times(timeline, pages)
        updated = {name: own[-1] for name, own in times.items()}
        if timeline.origin == "git" and period.until is None:
            updated |= dict.fromkeys(_being_edited(project, snapshots, pages.values()), now)
        rhythms = _rhythms(project, times, period)
        overdue = [
            Overdue(name, timeline.file(name), last, days_between(last, now), rhythm, len(times[name]) > 1)
            for name, last in updated.items()
            if (rhythm := rhythms.get(name))
            and days_between(last, min(now, seen.get(name, now))) > rhythm.overdue_after
        ]
        judged = sum(map(bool, rhythms.values()))
        notices = [] if judged else ["no page has been updated often enough to have a rhythm, so none was judged"]
        as_of = _fell_silent(project, timeline, now) or now
        if not all(page.was_overdue(as_of) for page in overdue):
            notices.append(f"the repository has had no commit to any page since {date_of(as_of)}: judged as of then")
        site = site or (_site(project, snapshots, pages.values(), notices) if overdue else Site({}))
        by_file = {timeline.file(name): last for name, last in updated.items()}
        suspects = {page.file for page in overdue}
        ties = [tie for tie in ties_in(project, site) if tie.file in suspects] if suspects else []
        ties = list(_touched(ties, timeline, pages, by_file))
    outside = {tie.other for tie in ties} - set(by_file)
    urls = {name for name in outside if "://" in name}
    by_file |= _file_updates(project, outside - urls, period.until, now) | _remote_updates(project, urls, now)
    findings = stale_findings(overdue, ties, by_file, project.settings.section(stale.SECTION).severity, as_of)
    # A page that other dates or another source leave out has not been fixed.
    excused = excuse(project, site, findings, lambda rule: rule == RULE and source is None and period == Period())
    left = {finding.fingerprint for finding in excused.findings}
    summary = StaleSummary(date_of(as_of), judged, len(rhythms) - judged)
    return StaleResult(
        [each for each in findings if each.fingerprint in left], summary, excused, notices + snapshots.notices
    )


def _fell_silent(project: Project, timeline: Timeline, now: int) -> int | None:
    """The last commit, if the whole site is overdue since. That is then no page's own fault."""
    times = [version.time for life in timeline.lives for version in life.versions if version.time <= now]
    rhythm = Rhythms({"": times}, project.settings.section(history.SECTION).gaps).of("")
    is_silent = timeline.origin == "git" and rhythm and days_between(max(times), now) > rhythm.overdue_after
    return max(times) if is_silent else None


def _touched(
    ties: Iterable[Tie], timeline: Timeline, pages: Mapping[Life, Version], updated: Mapping[str, int]
) -> Iterator[Tie]:
    """Without those whose other page has changed only away from what the two share."""
    lives = {timeline.file(version.name): life for life, version in pages.items()}
    for tie in ties:
        if tie.items and (life := lives.get(tie.other)) and updated[tie.other] <= pages[life].time:
            earlier = [version for version in life.versions if version.checksum and version.time <= updated[tie.file]]
            if earlier and not tie.is_touched(timeline.read(earlier[-1]), timeline.read(pages[life])):
                continue
        yield tie


def _update_times(timeline: Timeline, pages: Mapping[Life, Version]) -> dict[str, list[int]]:
    updates = Updates(timeline)
    return {
        version.name: sorted(update.time for update in updates.of(life) if update.step <= version.step)
        for life, version in pages.items()
    }


def _being_edited(project: Project, snapshots: Snapshots, versions: Iterable[Version]) -> list[str]:
    """The pages that are reworded or deleted in the working tree."""

    def is_edited(version: Version) -> bool:
        file = snapshots.timeline.file(version.name)  # composed, which a name written on a Mac may not be
        return all(snapshots.reader.differs(version, project.root / each) for each in (file, normalize("NFD", file)))

    return [version.name for version in versions if is_edited(version)]


def _rhythms(project: Project, times: Mapping[str, list[int]], period: Period) -> dict[str, Rhythm | None]:
    within = {name: list(filter(period.holds, own)) for name, own in times.items()}
    rhythms = Rhythms(within, project.settings.section(history.SECTION).gaps)
    exclude = project.settings.section(stale.SECTION).exclude
    return {name: rhythms.of(name) for name in times if not covered(name, exclude)}


def _site(project: Project, snapshots: Snapshots, versions: Iterable[Version], notices: list[str]) -> Site:
    """The real build if there is one, or else the pages as the history has them."""
    timeline = snapshots.timeline
    if timeline.origin == "archive" or (timeline.origin == "git" and not project.html_folder):
        try:
            site = load_site(project)
            # With no generator, history names pages by their path below docs/, and constraints may too.
            if (
                not site.routes
                or not names_pages(project)
                or any(map(pages_needed(project, project.settings.active), site.names))
            ):
                return site
        except IkkanError as error:
            if project.mkdocs_config:
                notices.append(f"ties were sought in the pages' sources, as the site doesn't build: {error.cause}")
    pages = {version.name: snapshots.reader.page(version, timeline.file(version.name)) for version in versions}
    return with_outside_files(Site(pages, tuple(pages), folder=timeline.folder), project)


def _file_updates(project: Project, files: set[str], until: int | None, now: int) -> dict[str, int]:
    """The last updates of files that are tied to a page, and are none themselves."""
    if not files:
        return {}
    try:
        with file_history(project.root, files, project.settings.content_rules) as past:
            found = {file: past.last_update(file, until) for file in sorted(files)}
            # A file that git never had may be generated, so it says nothing.
            edited = {file for file, last in found.items() if last.state == "uncommitted" and past.versions(file)}
    except NoHistoryError:
        return {}
    return {file: last.time for file, last in found.items() if last.time} | dict.fromkeys(edited, now)


def _remote_updates(project: Project, urls: set[str], now: int) -> dict[str, int]:
    """When each page on another site was last found changed. Being fetched for the first time is no change."""
    if not urls:
        return {}
    with from_archive(project, urls) as snapshots:
        updates = Updates(snapshots.timeline)
        lives = snapshots.timeline.lives
        return {life.name: each.time for life in lives for each in updates.of(life)[1:] if each.time <= now}
