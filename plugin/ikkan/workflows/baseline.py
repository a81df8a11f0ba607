"""Recording today's findings as known."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ikkan.findings import Finding
from ikkan.sources.project import Project
from ikkan.store.baseline import Baseline, Entry, baseline_file, read_baseline, update_baseline
from ikkan.workflows.cached import cached_site, renderings_for
from ikkan.workflows.check import NoConstraintsError, check_project
from ikkan.workflows.excusing import NEVER_EXCUSED, Excused, entries_for


@dataclass(frozen=True)
class Recorded:
    file: Path
    total: int
    added: int
    dropped: int
    unrecorded: list[Finding]
    """Those that no baseline excuses."""
    notices: list[str]


def record_baseline(
    project: Project, *, prune: bool = False, duplicates: bool = False, links: bool = False, cached: bool = True
) -> Recorded:
    """With `prune`, nothing is added. Entries of rules that weren't looked for are left as they are."""
    file = baseline_file(project.settings_file)
    before = _count(read_baseline(file).findings)
    runs, notices = _runs(project, duplicates, links, cached)
    left = [finding for run in runs for finding in run.findings]
    new = [] if prune else [finding for finding in left if finding.kind not in NEVER_EXCUSED]
    found = entries_for([*new, *(finding for run in runs for finding in run.known)])

    def rewritten(old: Baseline) -> Baseline:
        unseen = [entry for entry in old.findings if not any(run.covers(entry.rule) for run in runs)]
        entries = {entry.fingerprint: entry for entry in sorted([*unseen, *found], key=lambda entry: entry.count)}
        return replace(old, findings=tuple(entries.values()))

    total = _count(update_baseline(file, rewritten, create=not prune).findings)
    unrecorded = [finding for finding in left if finding.kind in NEVER_EXCUSED]
    return Recorded(file, total, len(new), before + len(new) - total, unrecorded, notices)


def _runs(project: Project, duplicates: bool, links: bool, cached: bool) -> tuple[list[Excused], list[str]]:
    if not (project.settings.active or duplicates or links):
        raise NoConstraintsError(project)
    site = cached_site(project, renderings_for(project, cached=cached), whole=duplicates or links)
    results = []
    if project.settings.active:
        checked = check_project(project, site, cached=cached)
        results.append((checked.excused, checked.notices))
    if duplicates:
        from ikkan.workflows.duplicates import duplicates_project

        compared = duplicates_project(project, site)
        results.append((compared.excused, compared.notices))
    if links:
        from ikkan.workflows.links import link_findings

        linked = link_findings(project, site)
        results.append((linked.excused, linked.notices))
    return [run for run, _ in results], list(dict.fromkeys(notice for _, notices in results for notice in notices))


def _count(entries: Sequence[Entry]) -> int:
    return sum(entry.count for entry in entries)
