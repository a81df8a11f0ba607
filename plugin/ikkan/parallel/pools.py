"""The two kinds of pool behind an executor: local processes, and a Dask cluster."""

import multiprocessing
import os
import signal
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from importlib.metadata import PackageNotFoundError, version
from typing import Any, TypeVar

from ikkan.errors import IkkanError, missing_extra

Result = TypeVar("Result")

_CONNECT_SECONDS = 10
_NO_WORKER_SECONDS = 60
_POLL_SECONDS = 2


class Processes:
    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        # Forking would copy the locks of a progress bar's thread, or of a plugin's.
        self._pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _follow_parent)

    def size(self) -> int:
        return self._jobs

    def start(self, call: Callable[[], Result]) -> Callable[[], Result]:
        with self._explaining():
            return partial(self._result, self._pool.submit(call))

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _result(self, future: Future[Result]) -> Result:
        with self._explaining():
            return future.result()

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except BrokenProcessPool:
            raise IkkanError(
                "a worker process died, perhaps for lack of memory", "run again with a lower --jobs"
            ) from None


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it does, even if it is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


class Cluster:
    """Tasks carry all their input, so the scheduler can give a lost worker's tasks to another."""

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise missing_extra("cluster", "--scheduler") from None
        self._address = address
        self._dask: Any = distributed
        try:
            self._client = self._dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise IkkanError(
                f"no Dask scheduler answers at {address}: {error}",
                "start one with `dask scheduler`, and pass the address that it prints, such as tcp://HOST:8786",
            ) from None
        try:
            with self._explaining():
                self._await_workers()
                self._check_versions()
        except BaseException:
            self.close()
            raise

    def size(self) -> int:
        if time.monotonic() > self._counted + _POLL_SECONDS:  # workers come and go
            with self._explaining():
                self._await_workers()
        return self._threads

    def start(self, call: Callable[[], Result]) -> Callable[[], Result]:
        with self._explaining(), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return partial(self._result, self._client.submit(_attempt, call, pure=False))

    def close(self) -> None:
        self._client.close()

    def _result(self, future: Any) -> Any:
        with self._explaining():
            while True:
                try:
                    result = future.result(timeout=_POLL_SECONDS)
                except TimeoutError:
                    self._await_workers()
                    continue
                if isinstance(result, IkkanError):
                    raise result
                return result

    def _await_workers(self) -> None:
        deadline = time.monotonic() + _NO_WORKER_SECONDS
        while not (threads := sum(self._client.nthreads().values())):
            if time.monotonic() > deadline:
                raise IkkanError(
                    f"the scheduler at {self._address} has had no workers for {_NO_WORKER_SECONDS} seconds",
                    f"start some with `dask worker {self._address} --nthreads 1`",
                )
            time.sleep(0.1)
        self._threads, self._counted = int(threads), time.monotonic()

    def _check_versions(self) -> None:
        ours = _own_version()
        # Asked without importing ikkan, which a worker may lack.
        for worker, theirs in sorted(self._client.run(partial(version, "ikkan"), on_error="return").items()):
            if theirs != ours and isinstance(theirs, str | PackageNotFoundError):
                found = f"ikkan {theirs}" if isinstance(theirs, str) else "no ikkan"
                raise IkkanError(f"the worker at {worker} has {found}", f"install ikkan {ours} on every worker")

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except self._dask.KilledWorker:
            raise IkkanError(
                "one task killed several workers in turn, perhaps for lack of memory",
                "start the workers with a higher --memory-limit",
            ) from None
        except (OSError, CancelledError, self._dask.client.ClosedClientError) as error:
            raise IkkanError(
                f"lost the scheduler at {self._address}: {error}", "see the scheduler's log, and run again"
            ) from None


def _own_version() -> str:
    return version("ikkan")


def _attempt(call: Callable[[], Result]) -> Result | IkkanError:
    """An expected failure is the caller's to show, not a traceback for the worker's log."""
    try:
        return call()
    except IkkanError as error:
        return error
