"""Streaming every contained pair of a site, or of two. The index lies on disk in runs, and a task sees two of them."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import product
from pathlib import Path

import numpy as np

from ikkan.discovery.repeats.inclusions import Found, Indexed, Place, Search, index_page, ordered, packed
from ikkan.document.page import Page
from ikkan.errors import IkkanError, UnreadableError
from ikkan.inclusion import runs
from ikkan.inclusion.elements import Elements
from ikkan.inclusion.runs import Task
from ikkan.parallel.executor import Executor, Workers
from ikkan.parallel.indexing import Track, index_pages, site_bytes, untracked
from ikkan.project.model import Project
from ikkan.project.site import load_site
from ikkan.store.spool import Spool, Ticket, open_spool
from ikkan.text.words import Tokeniser
from ikkan.workspace.disk import relative


@dataclass(frozen=True, slots=True)
class _Run:
    elements: Ticket
    places: Ticket


class Inclusions:
    """The pairs of an indexed site. Their order depends on the pages alone."""

    def __init__(self, search: Search, executor: Executor, spool: Spool, track: Track) -> None:
        self._search, self._executor, self._spool, self._track = search, executor, spool, track
        self._sites: list[list[_Run]] = []
        self.notices: list[str] = []

    def add_site(self, pages: list[Page], tokeniser: Tokeniser, name_file: Callable[[str], str] | None = None) -> None:
        """Index the first site, or the one to join it with. Without `name_file`, pairs can only be counted."""
        task = partial(index_page, self._search, with_places=name_file is not None)
        readable = self._readable(index_pages(task, pages, tokeniser, self._executor), len(pages))
        self._sites.append([self._set_aside(run, name_file or str) for run in _in_runs(readable)])

    def count(self) -> int:
        steps = self._steps()
        return sum(self._track(self._executor.map(Task.count, map(self._task, steps)), len(steps), "Joining"))

    def found(self) -> Iterator[Found]:
        steps = self._steps()
        results = self._executor.map(packed, map(self._task, steps)) if self._executor.pool else (None for _ in steps)
        places = lru_cache(2)(self._places)
        for step, result in zip(self._track(steps, len(steps), "Joining"), results, strict=True):
            inner, outer = step
            sizes = self._elements(inner).sizes
            # A task that finds too much to send is done here: writing its pairs takes longer than finding them.
            for pairs in ordered(self._task(step)) if result is None else result:
                yield Found(pairs, places(inner), places(outer), sizes)

    def _readable(self, results: Iterable[tuple[Page, Indexed | UnreadableError]], total: int) -> Iterator[Indexed]:
        unreadable = []
        for _, result in self._track(results, total, "Reading pages"):
            if isinstance(result, UnreadableError):
                unreadable.append(result)
            else:
                yield result
        if unreadable and len(unreadable) == total:
            raise IkkanError(f"no page can be read; {unreadable[0].cause}", unreadable[0].remedy)
        self.notices += [f"left out {error.cause}; {error.remedy}" for error in unreadable]

    def _set_aside(self, pages: list[Indexed], name_file: Callable[[str], str]) -> _Run:
        run = Elements.of_pages([page.elements for page in pages])
        places = json.dumps([(name_file(file), line, xpath) for page in pages for file, line, xpath in page.places])
        return _Run(
            self._spool.put([run.tokens, run.start, run.stop, run.page]),
            self._spool.put([np.frombuffer(places.encode(), np.uint8)]),
        )

    def _elements(self, run: _Run) -> Elements:
        return Elements(*self._spool.get(run.elements))

    def _places(self, run: _Run) -> list[Place]:
        places: list[Place] = json.loads(self._spool.get(run.places)[0].tobytes())
        return places

    def _steps(self) -> list[tuple[_Run, _Run]]:
        """Each run of inner blocks with each run of containers."""
        first, last = self._sites[0], self._sites[-1]
        return [*product(first, last), *(() if first is last else product(last, first))]

    def _task(self, step: tuple[_Run, _Run]) -> Task:
        inner, outer = step
        containers = None if outer is inner else self._elements(outer)
        return Task(self._elements(inner), containers, self._search.ratio, self._search.same_page)


@contextmanager
def open_inclusions(
    project: Project,
    against: Project | None,
    search: Search,
    workers: Workers,
    track: Track = untracked,
    *,
    count_only: bool = False,
) -> Iterator[Inclusions]:
    """Index the site, and the other one if there is one. Both are cut into words as `project` says."""
    sites = [(each.root, _pages(each)) for each in (project, against) if each]
    tokeniser = Tokeniser(project.settings.japanese)
    with workers.executor(sum(site_bytes(*site) for site in sites)) as executor, open_spool() as spool:
        inclusions = Inclusions(search, executor, spool, track)
        for root, pages in sites:
            name_file = lru_cache(64)(partial(_name_file, root, project.root))
            inclusions.add_site(pages, tokeniser, None if count_only else name_file)
        inclusions.notices += tokeniser.notices
        yield inclusions


def _pages(project: Project) -> list[Page]:
    site = load_site(project)
    return [*site.pages.values(), *dict.fromkeys(site.remote.values())]


def _name_file(own_root: Path, root: Path, file: str) -> str:
    """A fetched page's file is its URL."""
    return file if "://" in file else relative(own_root / file, root)


def _in_runs(pages: Iterable[Indexed]) -> Iterator[list[Indexed]]:
    run, weight = [], 0
    for page in pages:
        run.append(page)
        weight += runs.weight(page.elements)
        if weight >= runs.RUN_WEIGHT:
            yield run
            run, weight = [], 0
    if run:
        yield run
