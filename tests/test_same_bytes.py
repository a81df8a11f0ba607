"""The same pages give the same output, wherever and however a command runs."""

import sys

import pytest

from cluster import cluster
from ikkan.parallel.pools import Cluster
from support import REPOSITORY, cli, copy_tree, run

BACKWARDS = """
import os, sys

class Listing(list):
    __enter__, __exit__, close = lambda self: self, lambda *_: None, lambda _: None
    def __iter__(self): return self
    def __next__(self): return self.pop() if self else next(iter(()))

scandir, listdir = os.scandir, os.listdir
os.scandir, os.listdir = lambda *path: Listing(scandir(*path)), lambda *path: listdir(*path)[::-1]
from ikkan.hosts.cli import main
main(sys.argv[1:])
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The example, with a drift for each analysis to report."""
    root = copy_tree(REPOSITORY / "examples/site", tmp_path_factory.mktemp("site"))
    table = "| Option | Default |\n|-|-|\n| `retries` | {} |\n| `timeout` | 30 |\n| `workers` | 4 |\n"
    (root / "docs/en/guide.md").write_text(f"# Guide\n\nSee [Publications](tuning.md).\n\n{table.format(3)}")
    (root / "docs/en/tuning.md").write_text(f"# Tuning\n\n{table.format(5)}")
    page = root / "docs/ja/publications.md"
    page.write_text(page.read_text("utf-8").replace("週巻き", "日巻き"), "utf-8")
    return root


@pytest.mark.parametrize("command", ["check", "suggest", "duplicates", "objects", "links", "inclusions"])
def test_another_hash_seed_file_order_and_cache(site, command):
    first = run("ikkan", command, cwd=site, env={"PYTHONHASHSEED": "1"})
    again = run(sys.executable, "-c", BACKWARDS, command, cwd=site, env={"PYTHONHASHSEED": "2"})
    assert first.returncode in (0, 1) and first.stdout.count("\n") > 4, first.stderr
    assert (again.returncode, again.stdout) == (first.returncode, first.stdout), again.stderr


@pytest.mark.parametrize("command", ["suggest", "duplicates"])
def test_a_cluster_that_loses_a_worker(site, command, tmp_path, monkeypatch):
    expected, start, calls = cli(command, site).stdout, Cluster.start, []
    monkeypatch.setattr("ikkan.parallel.indexing._PAGES_PER_TASK", 4)
    with cluster(tmp_path) as dask:
        assert cli(command, site, "--scheduler", dask.address).stdout == expected

        def start_and_kill(pool, call):
            wait = start(pool, call)
            calls.append(call)
            if len(calls) == 3:
                dask.workers[0].kill()
            return wait

        monkeypatch.setattr(Cluster, "start", start_and_kill)
        assert cli(command, site, "--scheduler", dask.address).stdout == expected
        assert len(calls) > 5 and len(dask.client.nthreads()) == 1
