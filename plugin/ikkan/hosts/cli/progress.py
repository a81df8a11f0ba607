"""Progress on standard error: a bar on a terminal, and a line now and then in a log. A short run shows nothing."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any, TypeVar

import click

Item = TypeVar("Item")

_SECONDS_TO_BAR = 1
_SECONDS_BETWEEN_LINES = 10


@contextmanager
def progress() -> Iterator[Callable[[Iterable[Any], int, str], Iterable[Any]]]:
    """Gives `track(items, total, label)`, which passes the items on. A bar is gone by the end, even after an error."""
    with ExitStack() as stack:
        on_terminal = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        yield partial(_with_bar, stack) if on_terminal else _with_lines


def _with_lines(items: Iterable[Item], total: int, label: str) -> Iterator[Item]:
    last = time.monotonic()
    for done, item in enumerate(items, 1):
        if time.monotonic() - last >= _SECONDS_BETWEEN_LINES:
            click.echo(f"{label}: {done:,} of {total:,}", err=True)
            last = time.monotonic()
        yield item


def _with_bar(stack: ExitStack, items: Iterable[Item], total: int, label: str) -> Iterator[Item]:
    started, show = time.monotonic(), None
    for done, item in enumerate(items, 1):
        if show is None and time.monotonic() - started >= _SECONDS_TO_BAR:
            show = stack.enter_context(_bar(total, label))
        if show:
            show(done)
        yield item
    stack.close()


@contextmanager
def _bar(total: int, label: str) -> Iterator[Callable[[int], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = label, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, completed=done)
