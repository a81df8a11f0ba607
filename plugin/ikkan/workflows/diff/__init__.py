"""Saying what an edit left behind."""

import time
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from ikkan.discovery.diff.judging import left_behind, with_translations
from ikkan.discovery.diff.model import Behind, DiffSummary
from ikkan.discovery.weights import Diff
from ikkan.errors import IkkanError
from ikkan.project.edits.reading import Edits, Step
from ikkan.project.model import Project
from ikkan.text.ages import DAY, ago, moment
from ikkan.text.globs import normal_name
from ikkan.text.lazy import lazy_pattern
from ikkan.workflows.diff.repairs import DiffRepairs
from ikkan.workflows.diff.result import DiffResult, result_of
from ikkan.workflows.diff.walking import Track, walk
from ikkan.workflows.garbage import without_collecting
from ikkan.workspace.git import Commit, Repository
from ikkan.workspace.reformats import Reformats
from ikkan.workspace.revisions import commits_since, head, is_tag_or_branch, known_commit, merge_base

_LIKE_A_DATE = lazy_pattern(r"\d{1,4}(?:[-/]\d{1,4}){1,2}")


class NoPagesError(IkkanError):
    """There is nothing that could be left behind."""


def diff_project(
    project: Project,
    *,
    staged: bool = False,
    since: str | None = None,
    until: str | None = None,
    guesses: bool = False,
    track: Track = lambda items, *_: items,
) -> DiffResult:
    """The working tree, the index or the commit `until`, against HEAD or the revision `since`.

    A date or an age as `since` walks the commits.
    """
    least = Diff.GUESS if guesses else Diff.SURE
    with Repository(project.root) as repository:
        edits, now = Edits(repository, project.root, project.settings), int(time.time())
        last = known_commit(repository, until) if until else head(repository)
        start = None if since is None else _date(repository, since, now)
        base = last if since is None or start is not None else merge_base(repository, since, last)
        step = edits.between(base, last) if until else edits.in_hand(base, staged=staged)
        pages = _count_pages(project, step)
        if start is None:
            return _judged(project, repository, step, base, least)
        first, commits = commits_since(repository, start)
        reformats = Reformats(repository)

        def skipped(commit: Commit, name: str) -> bool:
            # The first commit of all changes nothing that was there.
            return (first is None and commit is commits[0]) or reformats.covers(commit.id, name)

        found, anchors = walk(
            lambda lasts: track(edits.commits(first, commits, lasts), len(commits), "Commits"),
            commits,
            skipped,
            step,
            least,
            now,
        )
        changed = len({change.new or change.old for commit in commits for change in commit.changes})
        result = result_of(project, step, base, found, DiffSummary(changed, pages, len(commits)), least, anchors)
        return replace(result, repaired=DiffRepairs(project, repository, step, result.behind))


def _judged(project: Project, repository: Repository, step: Step, base: str, least: int) -> DiffResult:
    def retyped(paths: Iterable[Path]) -> DiffResult | None:
        with repository:
            later = step.retyped({normal_name(repository.path_of(path) or "") for path in paths})
            return _judged(project, repository, later, base, least) if later else None

    with without_collecting():
        found = [Behind(lead) for lead in with_translations(step.edit, left_behind(step.edit, least))]
    summary = DiffSummary(len(step.edit.pairs), len(step.version.pages))
    result = result_of(project, step, base, found, summary, least)
    return replace(result, retyped=retyped, repaired=DiffRepairs(project, repository, step, result.behind))


def _date(repository: Repository, since: str, now: int) -> int | None:
    """None for a revision. A tag may be called 2024, but 2024 is not meant to shorten a commit's id."""
    start = moment(since) or ago(since, now)
    if (start is None and not _LIKE_A_DATE.fullmatch(since)) or is_tag_or_branch(repository, since):
        return None
    remedy = "write a past date like 2025, 2025-03 or 2025-03-31, or an age like 10d, 2w, 6m or 1y"
    if start is None:
        raise IkkanError(f"{since} is no date", remedy)
    if start > now + DAY:  # it is tomorrow somewhere
        raise IkkanError(f"{since} lies in the future", remedy)
    return start


def _count_pages(project: Project, step: Step) -> int:
    if not step.version.pages:
        remedy = "run it where the pages' sources are, and see that neither .gitignore nor `exclude` hides them"
        raise NoPagesError(f"found no page in {project.root}", remedy)
    return len(step.version.pages)
