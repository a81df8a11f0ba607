"""Recording today's findings as known."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from ikkan.discovery.diff.wording import RULE as LEFT_BEHIND
from ikkan.discovery.duplicates.wording import RULE as DUPLICATES
from ikkan.discovery.links.rules import RULES as LINKS
from ikkan.discovery.translations.model import RULE as TRANSLATION
from ikkan.findings import Finding
from ikkan.history.stale import RULE as STALE
from ikkan.project.known_findings import NEVER_EXCUSED, Excused, by_fingerprint, entries_for
from ikkan.project.mkdocs.config import plugin_wants_duplicates
from ikkan.project.model import Project
from ikkan.settings.sections.stale import SECTION as STALE_SETTINGS
from ikkan.store.baseline import Baseline, Entry, baseline_file, read_baseline, update_baseline
from ikkan.workflows.check import NoConstraintsError, check_project
from ikkan.workflows.check.cached import cached_site, renderings_for
from ikkan.workspace.git import NoHistoryError

if TYPE_CHECKING:
    from ikkan.workflows.diff.result import DiffResult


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
    project: Project,
    *,
    prune: bool = False,
    duplicates: bool = False,
    links: bool = False,
    translations: bool = False,
    edits: "DiffResult | None" = None,
    cached: bool = True,
) -> Recorded:
    """`prune` adds nothing, and looks for every rule that has entries. Those of a rule not looked for are kept.

    No run of `diff` sees every edit, so its entries go only when `prune` is asked of a walk through the commits.
    """
    file = baseline_file(project.settings_file)
    entries = read_baseline(file).findings
    to_prune = {entry.rule for entry in entries if prune}
    duplicates = duplicates or DUPLICATES in to_prune or plugin_wants_duplicates(project.mkdocs_config)
    links = links or not to_prune.isdisjoint(LINKS)
    stale = STALE in to_prune or project.settings.section(STALE_SETTINGS).severity == "error"
    results = list(_runs(project, duplicates, links, stale, cached))
    if translations or TRANSLATION in to_prune:
        from ikkan.workflows.translations import translation_findings

        translated = translation_findings(project)
        results.append((translated.excused, translated.notices))
    if edits:
        is_whole = prune and edits.summary.commits is not None
        results.append((replace(edits.excused, covers=lambda rule: is_whole and rule == LEFT_BEHIND), edits.notices))
    if not results:
        raise NoConstraintsError(project)
    runs = [run for run, _ in results]
    left = [finding for run in runs for finding in run.findings]
    new = [] if prune else [finding for finding in left if finding.kind not in NEVER_EXCUSED]
    found = entries_for([*new, *(finding for run in runs for finding in run.known)])

    def rewritten(old: Baseline) -> Baseline:
        unseen = [entry for entry in old.findings if not any(run.covers(entry.rule) for run in runs)]
        return replace(old, findings=tuple(by_fingerprint([*unseen, *found]).values()))

    total = _count(update_baseline(file, rewritten, create=not prune).findings)
    unrecorded = [finding for finding in left if finding.kind in NEVER_EXCUSED]
    notices = list(dict.fromkeys(notice for _, said in results for notice in said))
    return Recorded(file, total, len(new), _count(entries) + len(new) - total, unrecorded, notices)


def _runs(
    project: Project, duplicates: bool, links: bool, stale: bool, cached: bool
) -> Iterator[tuple[Excused, list[str]]]:
    """The findings and the notices of each analysis."""
    site = cache(partial(cached_site, project, renderings_for(project, cached=cached), whole=duplicates or links))
    if project.settings.active:
        checked = check_project(project, site(), cached=cached)
        yield checked.excused, checked.notices
    if duplicates:
        from ikkan.workflows.duplicates import duplicates_project

        compared = duplicates_project(project, site())
        yield compared.excused, compared.notices
    if links:
        from ikkan.workflows.links import link_findings

        linked = link_findings(project, site())
        yield linked.excused, linked.notices
    if stale:
        yield _stale_errors(project)


def _stale_errors(project: Project) -> tuple[Excused, list[str]]:
    """Not the pages that are merely overdue: they fail nothing, and come and go with the date."""
    from ikkan.workflows.stale import stale_pages

    try:
        found = stale_pages(project)
    except NoHistoryError as error:
        return Excused(), [f"stale pages were not looked for: {error.cause}"]
    return replace(found.excused, findings=[each for each in found.findings if each.severity == "error"]), found.notices


def _count(entries: Sequence[Entry]) -> int:
    return sum(entry.count for entry in entries)
