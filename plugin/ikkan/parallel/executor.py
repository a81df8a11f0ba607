"""Where tasks run: in this process, on this machine's cores, or on a Dask cluster. The results are the same."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_BYTES_PER_JOB = 32 << 20  # of pages; with less, starting a process costs more than it saves


class Pool(Protocol):
    """Other processes that run tasks."""

    def size(self) -> int:
        """How many tasks run at once."""

    def start(self, call: Callable[[], Result]) -> Callable[[], Result]:
        """Begin a task. Calling what is returned waits for its result."""

    def close(self) -> None:
        """Abandon the tasks that remain."""


@dataclass(frozen=True, slots=True)
class Executor:
    """Runs pure tasks. `Executor()` runs them in this process."""

    pool: Pool | None = None

    def map(self, task: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """`task(item)` for each item, in order. Only a few items are drawn ahead of the results that are consumed.

        `task` is a module's function or a `partial` of one; it, the items and the results travel between processes.
        """
        if self.pool is None:
            yield from map(task, items)
            return
        running: deque[Callable[[], Any]] = deque()
        for item in items:
            running.append(self.pool.start(partial(task, item)))
            while len(running) > 2 * self.pool.size():
                yield running.popleft()()
        while running:
            yield running.popleft()()


@dataclass(frozen=True, slots=True)
class Workers:
    """What `--jobs` and `--scheduler` ask for. With `jobs=None` the size of the site decides."""

    jobs: int | None = 1
    scheduler: str | None = None

    @contextmanager
    def executor(self, site_bytes: int) -> Iterator[Executor]:
        pool = self._pool(site_bytes)
        try:
            yield Executor(pool)
        finally:
            if pool:
                pool.close()

    def _pool(self, site_bytes: int) -> Pool | None:
        if self.scheduler is not None:
            from ikkan.parallel.pools import Cluster

            return Cluster(self.scheduler)
        jobs = self.jobs or min(_cores(), site_bytes // _BYTES_PER_JOB)
        if jobs > 1:
            from ikkan.parallel.pools import Processes

            return Processes(jobs)
        return None


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
