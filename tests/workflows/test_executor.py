import os
import pickle
import socket
import sys
from itertools import count, islice

import pytest

from cluster import cluster
from ikkan.errors import IkkanError
from ikkan.parallel import executor, pools
from ikkan.parallel.executor import Workers
from ikkan.project.model import open_project
from ikkan.project.site import load_site


def test_results_come_in_order_and_few_items_are_drawn_ahead():
    items = count()
    with Workers(jobs=2).executor(0) as workers:
        assert list(islice(workers.map(hex, items), 20)) == [hex(number) for number in range(20)]
    assert next(items) <= 25


@pytest.mark.parametrize(("megabytes", "jobs"), [(0, 1), (50, 1), (100, 3), (10_000, 8)])
def test_the_size_of_the_site_decides_the_jobs(monkeypatch, megabytes, jobs):
    monkeypatch.setattr(executor, "_cores", lambda: 8)
    with Workers(jobs=None).executor(megabytes << 20) as workers:
        assert (workers.pool.size() if workers.pool else 1) == jobs


def test_a_process_that_dies_is_reported():
    with Workers(jobs=2).executor(0) as workers, pytest.raises(IkkanError, match="lower --jobs"):
        list(workers.map(os._exit, [1]))


@pytest.mark.parametrize("kind", ["html", "markdown"])
def test_a_detached_page_needs_no_files(project, kind):
    project.write({"a.html": "\n<p>Text"}) if kind == "html" else project.pages({"a.md": "\\\nText"})
    (page,) = load_site(open_project(project.root)).pages.values()
    sent = pickle.dumps(page.detached())
    (project.root / page.file).unlink()
    assert "Text" in pickle.loads(sent).source.text


def test_a_scheduler_that_does_not_answer_is_reported(monkeypatch):
    monkeypatch.setattr(pools, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(IkkanError, match="no Dask scheduler answers"):
            pools.Cluster(f"tcp://127.0.0.1:{reserved.getsockname()[1]}")


def test_a_missing_extra_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(IkkanError, match=r"pip install .*dask"):
        pools.Cluster("unused")


def test_a_cluster_that_cannot_do_the_work_is_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(pools, "_NO_WORKER_SECONDS", 0.2)
    monkeypatch.setattr(pools, "_POLL_SECONDS", 0.1)
    monkeypatch.setattr(pools, "_CONNECT_SECONDS", 2)
    with cluster(tmp_path, workers=1) as dask:
        with monkeypatch.context() as patch, pytest.raises(IkkanError, match=r"install ikkan 0\.0 on every worker"):
            patch.setattr(pools, "_own_version", lambda: "0.0")
            pools.Cluster(dask.address)
        with Workers(scheduler=dask.address).executor(0) as workers:
            with pytest.raises(IkkanError, match="doesn't exist"):
                list(workers.map(open_project, [tmp_path / "absent"]))
            with pytest.raises(IkkanError, match="has had no workers"):
                list(workers.map(os._exit, [1]))
            dask.client.close()
            dask.scheduler.kill()
            with pytest.raises(IkkanError, match="lost the scheduler"):
                list(workers.map(hex, [1]))
