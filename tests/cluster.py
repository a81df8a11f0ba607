"""A real Dask scheduler and its workers on loopback, started as the manual says."""

import json
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from distributed import Client

from support import BIN


class Cluster(NamedTuple):
    address: str
    client: Client
    scheduler: subprocess.Popen
    workers: list[subprocess.Popen]


@contextmanager
def cluster(folder: Path, workers=2):
    """`folder` takes the logs and scratch files."""
    folder.mkdir(parents=True, exist_ok=True)
    contact = folder / "scheduler.json"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", contact]
    commands = [["scheduler", "--port", "0"], *[["worker", "--nthreads", "1", "--no-nanny"]] * workers]
    with (folder / "dask.log").open("wb") as log:
        started = [
            subprocess.Popen([BIN / "dask", *each, *local], cwd=folder, stdout=log, stderr=log) for each in commands
        ]
    try:
        address = _address(contact, started[0])
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(workers, timeout=120)
            yield Cluster(address, client, started[0], started[1:])
    finally:
        for process in started:
            process.kill()
            process.wait()


def _address(contact, scheduler):
    deadline = time.monotonic() + 120
    while scheduler.poll() is None and time.monotonic() < deadline:
        try:
            return json.loads(contact.read_text())["address"]
        except (OSError, ValueError):
            time.sleep(0.05)
    raise AssertionError((contact.parent / "dask.log").read_text())
