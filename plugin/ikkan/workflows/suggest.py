"""Suggesting constraints, and recording what the user decides."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from ikkan.discovery.suggest.model import Suggestion
from ikkan.discovery.suggest.ranking import Ranking, candidates
from ikkan.discovery.suggest.writing import constraint_yaml
from ikkan.document.site import Site
from ikkan.errors import IkkanError
from ikkan.parallel.executor import Executor, Workers
from ikkan.parallel.indexing import Track, site_bytes, untracked
from ikkan.project.corpus import Memory, read_corpus
from ikkan.project.model import Project
from ikkan.project.site import load_site
from ikkan.store import baseline
from ikkan.store.suggested import append_constraints
from ikkan.store.writing import locked

__all__ = ["Memory", "SuggestResult", "accept", "duplicated_in", "reject", "suggest_project", "suggested_file"]

_COPIES = ("passage", "set", "keyed", "records")
_SERIAL = Workers()


@dataclass(frozen=True)
class SuggestResult:
    suggestions: list[Suggestion]
    """Best first. None is covered by a declared constraint, or was rejected."""
    notices: list[str] = field(default_factory=list)
    named: dict[str, Suggestion] = field(default_factory=dict)
    """Those that were asked for by ID, wherever they rank."""


def suggest_project(
    project: Project,
    site: Site | None = None,
    *,
    top: int = 20,
    ids: Collection[str] = (),
    workers: Workers = _SERIAL,
    memory: Memory | None = None,
    track: Track = untracked,
) -> SuggestResult:
    """A host that has the site already, with all its pages, passes it in."""
    rejected = _rejected(project)
    site = site or load_site(project)
    with workers.executor(site_bytes(project.root, site.pages.values())) as executor:
        corpus, notices = read_corpus(project, site, executor, memory or Memory(), track)
        found = candidates(corpus)
    ranking = Ranking(corpus, found, project.settings.constraints, rejected)
    listed = list(track(islice(ranking.best(found), top), top, "Trying candidates"))
    listed = _in_sources(project, site, listed)
    by_id = {suggestion.id: suggestion for suggestion in listed}
    named = {name: by_id.get(name) or _unlisted(ranking, name) for name in dict.fromkeys(ids)}
    return SuggestResult(listed, notices + corpus.context.tokeniser.notices, named)


def duplicated_in(project: Project, site: Site, pages: Collection[str], memory: Memory, top: int = 5) -> SuggestResult:
    """What the text of the pages with these names duplicates elsewhere."""
    corpus, notices = read_corpus(project, site, Executor(), memory, untracked)
    found = candidates(corpus)
    ranking = Ranking(corpus, found, project.settings.constraints, _rejected(project))
    copies = (each for each in found if each.kind in _COPIES and any(page.name in pages for page in each.about))
    return SuggestResult(list(islice(ranking.best(copies), top)), notices + corpus.context.tokeniser.notices)


def suggested_file(project: Project) -> Path:
    return project.constraints_folder / "suggested.yml"


def accept(project: Project, suggestions: Sequence[Suggestion], *, keep_differences: bool = False) -> None:
    """One that doesn't hold is written as a warning; or, to keep its differences, with those under `except`."""
    written = {
        each.id: constraint_yaml(each.name, (keep_differences and each.with_differences) or each.constraint)
        for each in suggestions
    }
    # git merges equal last lines into one, which would leave one of two branches' constraints without its own.
    if texts := [f"{text.rstrip()}  # {name}\n" for name, text in written.items()]:
        with locked(project.settings_file.parent, "suggested"):
            append_constraints(suggested_file(project), texts)


def reject(project: Project, suggestions: Sequence[Suggestion]) -> None:
    if suggestions:
        descriptions = {suggestion.id: f"{suggestion.name}: {suggestion.reason}" for suggestion in suggestions}
        baseline.reject(baseline.baseline_file(project.settings_file), descriptions)


def _in_sources(project: Project, site: Site, suggestions: list[Suggestion]) -> list[Suggestion]:
    if not project.html_folder:
        return suggestions
    from ikkan.project.built.pointing import Pointer

    to = Pointer(project, site)
    return [
        replace(
            each,
            location=to.location(each.location),
            related=to.related(each.related),
            findings=tuple(map(to.finding, each.findings)),
        )
        for each in suggestions
    ]


def _rejected(project: Project) -> Mapping[str, str]:
    return baseline.read_baseline(baseline.baseline_file(project.settings_file)).rejected


def _unlisted(ranking: Ranking, name: str) -> Suggestion:
    if suggestion := ranking.by_id(name):
        return suggestion
    raise IkkanError(
        f"there is no suggestion {name}: it was accepted already, its pages have changed, or the ID is mistyped",
        "run `ikkan suggest` for today's IDs",
    )
