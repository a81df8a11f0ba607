"""The options that say where the work runs. --help imports this, so it imports nothing but click."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click


def worker_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command `workers: Workers`."""

    @click.option(
        "--jobs",
        "-j",
        type=click.IntRange(min=1),
        metavar="N",
        help="Processes to use.  [default: as many cores as the site's size repays]",
    )
    @click.option("--scheduler", metavar="ADDRESS", help="Use the workers of this Dask scheduler instead.")
    @wraps(command)
    def with_workers(*, jobs: int | None, scheduler: str | None, **others: Any) -> None:
        from ikkan.parallel.executor import Workers

        if jobs and scheduler is not None:
            raise click.UsageError("--jobs and --scheduler exclude each other: a cluster's workers decide its size")
        if scheduler is not None and not scheduler.strip():
            raise click.UsageError("--scheduler needs an address, such as tcp://HOST:8786")
        command(workers=Workers(jobs, scheduler), **others)

    return with_workers
