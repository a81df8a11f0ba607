import csv
import io
import json
import os
import random
import subprocess

import pytest

from cluster import cluster
from ikkan.discovery.repeats import inclusions
from ikkan.inclusion import runs
from ikkan.parallel.executor import Workers
from ikkan.parallel.pools import Cluster
from support import BIN, Project, cli, run

TEN = "one two three four five six seven eight nine ten"
SEVEN_OF_THEM = "seven six five four three two one and some other words here"


def pairs(folder, *options):
    result = cli("inclusions", folder, *options)
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def files(folder, *options):
    return [(pair["inner"]["file"], pair["outer"]["file"]) for pair in pairs(folder, *options)]


@pytest.fixture
def site(project):
    return project.write({"a.html": f"<div>\n<p>{TEN}</p></div>", "b.html": f"<p>{SEVEN_OF_THEM}</p>"}).root


def test_a_line_names_both_places_and_the_counts(site):
    assert pairs(site) == [
        {
            "inner": {"file": "a.html", "line": 2, "xpath": "/html/body/div[1]/p[1]"},
            "outer": {"file": "b.html", "line": 1, "xpath": "/html/body/p[1]"},
            "shared": 7,
            "size": 10,
        }
    ]


@pytest.mark.parametrize(
    ("options", "count"),
    [
        ("", 1),
        ("--ratio 0.71", 0),
        ("--ratio 7/12", 2),
        ("--min-words 11", 0),
        ("--tokens word-3-grams --ratio 0.01", 0),
        ("--tokens char-2-grams --ratio 0.5", 1),
        ("--tokens char-3-grams --ratio 0.5", 0),
    ],
)
def test_options_change_what_is_counted_and_listed(site, options, count):
    assert len(pairs(site, *options.split())) == count
    assert cli("inclusions", site, "--count", *options.split()).stdout == f"{count}\n"


def test_markdown_pages_are_located_in_their_source(project):
    project.pages({"index.md": f"# Home\n\nOther text that is long enough.\n\n{TEN}\n", "b.md": f"{TEN} eleven\n"})
    inner = [pair["inner"] for pair in pairs(project.root, "--ratio", "1")]
    assert [(each["file"], each["line"]) for each in inner] == [("docs/index.md", 5)]
    assert pairs(project.root, "--jobs", "2") == pairs(project.root)


def test_same_page_adds_siblings_but_no_ancestors(project):
    project.write({"a.html": f"<section><p>{TEN}</p><p>{TEN} more</p></section>"})
    assert pairs(project.root) == []
    found = [
        (pair["inner"]["xpath"][-4:], pair["outer"]["xpath"][-4:])
        for pair in pairs(project.root, "--same-page", "--ratio", "0.3")
    ]
    assert found == [("p[1]", "p[2]"), ("p[2]", "p[1]")]


def test_against_lists_pairs_between_the_sites_only(site, tmp_path):
    other = Project(tmp_path / "other").write({"a.html": f"<p>{TEN}", "c.html": f"<p>{TEN}"}).root
    assert files(site, "--against", other) == [
        *[("a.html", "../other/a.html"), ("a.html", "../other/c.html")],
        *[("../other/a.html", "a.html"), ("../other/a.html", "b.html")],
        *[("../other/c.html", "a.html"), ("../other/c.html", "b.html")],
    ]


def test_awkward_file_names_stay_text(project):
    names = ['=cmd(),"x".html', "日本語 %s\x1b.html"]
    project.write(dict.fromkeys(names, f"<p>{TEN}"))
    assert files(project.root) == [tuple(names), tuple(names[::-1])]
    rows = list(csv.DictReader(io.StringIO(cli("inclusions", project.root, "--format", "csv").stdout)))
    assert [row["inner_file"] for row in rows] == ['./=cmd(),"x".html', "日本語 %s\\x1b.html"]
    assert (rows[0]["outer_xpath"], rows[0]["shared"], rows[0]["size"]) == ("/html/body/p[1]", "10", "10")


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_unreadable_page_is_named_and_the_rest_go_on(site, jobs):
    (site / "binary.html").write_bytes(b"<p>text and then \0")
    (site / "gone.html").symlink_to("nowhere")
    result = cli("inclusions", site, "--count", "--jobs", jobs)
    assert (result.exit_code, result.stdout) == (0, "1\n")
    assert "binary.html" in result.stderr
    assert "gone.html" in result.stderr


def test_a_site_with_no_readable_page_is_an_error(project):
    result = cli("inclusions", project.write({"a.html": b"<p>text and then \0"}).root)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "a.html" in result.stderr


@pytest.mark.parametrize(
    "options",
    [
        *(f"--ratio={ratio}" for ratio in ("0", "70", "nan", "1/0", "1e999999999", "high")),
        *("--jobs 0", "--jobs 2 --scheduler x", "--scheduler=", "--same-page --against ."),
    ],
)
def test_bad_options_are_refused(site, options):
    result = cli("inclusions", site, *options.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert options.split()[0].partition("=")[0] in result.stderr


@pytest.fixture(scope="module")
def larger_site(tmp_path_factory):
    rng = random.Random(0)
    words = [*(f"word{number}" for number in range(25)), "設定ファイル", "大学生"]

    def page():
        return "".join(f"<p>{' '.join(rng.choices(words, k=rng.randint(8, 14)))}</p>\n" for _ in range(3))

    return Project(tmp_path_factory.mktemp("site")).write({f"{number}.html": page() for number in range(200)}).root


@pytest.fixture
def small_runs(monkeypatch):
    monkeypatch.setattr(runs, "RUN_WEIGHT", 4000)


def output(folder, *options):
    result = cli("inclusions", folder, *options)
    assert result.exit_code == 0, result.stderr
    return result.stdout_bytes


@pytest.mark.parametrize("options", [[], ["--same-page"]])
def test_runs_lose_no_pair(larger_site, monkeypatch, options):
    whole = output(larger_site, *options).splitlines()
    monkeypatch.setattr(runs, "RUN_WEIGHT", 4000)
    in_runs = output(larger_site, *options).splitlines()
    assert in_runs != whole
    assert sorted(in_runs) == sorted(whole)


def test_two_jobs_give_the_same_bytes(larger_site, small_runs):
    assert output(larger_site, "--jobs", 2) == output(larger_site, "--jobs", 1) != b""


def test_a_task_that_finds_too_much_to_send_is_done_at_home(larger_site, small_runs, monkeypatch):
    class AtOnce:
        def size(self):
            return 2

        def start(self, call):
            result = call()
            results.append(result)
            return lambda: result

        def close(self):
            pass

    results, expected = [], output(larger_site)
    monkeypatch.setattr(inclusions, "_MOST_PACKED", 500)
    monkeypatch.setattr(Workers, "_pool", lambda *_: AtOnce())
    assert output(larger_site) == expected
    assert {type(result) for result in results} == {tuple, list, type(None)}


def test_the_hash_seed_changes_nothing(larger_site):
    result = run("ikkan", "inclusions", larger_site, env={"PYTHONHASHSEED": "12345"})
    assert result.stdout.encode() == output(larger_site)


def test_a_reader_that_stops_early_gets_no_traceback(larger_site):
    command = [BIN / "ikkan", "inclusions", larger_site]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b'{"inner"')
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    """The last test of this module leaves it one worker."""
    with cluster(tmp_path_factory.mktemp("dask")) as running:
        yield running


@pytest.mark.parametrize(("command", "key"), [("suggest", "suggestions"), ("duplicates", "findings")])
def test_other_commands_give_the_same_bytes_on_a_cluster(dask, tmp_path, small_runs, command, key):
    rng = random.Random(0)
    passages = [" ".join("".join(rng.choices("abcdefgh", k=5)) for _ in range(40)) for _ in range(40)]
    pages = {
        f"{side}{number}.html": f"<h1>{side} {number}</h1><h2>Limits</h2><p>{passage} takes {limit} seconds.</p>"
        for number, passage in enumerate(passages)
        for side, limit in (("guide", 30), ("reference", 60 if number % 2 else 30))
    }
    arguments = [command, Project(tmp_path).write(pages).root, "--format", "json"]
    on_cluster = cli(*arguments, "--scheduler", dask.address).stdout
    assert json.loads(on_cluster)[key]
    assert on_cluster == cli(*arguments).stdout


def test_a_cluster_gives_the_same_bytes_even_if_a_worker_is_killed(larger_site, small_runs, dask, monkeypatch):
    expected, start, joins = output(larger_site), Cluster.start, []

    def start_and_kill(pool, call):
        wait = start(pool, call)
        if call.func is inclusions.packed:
            joins.append(call)
            if len(joins) == 10:
                work = [*dask.client.processing().items(), *dask.client.has_what().items()]
                busy = next(address for address, keys in work if keys)
                victim = dask.client.run(os.getpid, workers=[busy])[busy]
                next(worker for worker in dask.workers if worker.pid == victim).kill()
        return wait

    assert output(larger_site, "--scheduler", dask.address) == expected
    assert int(output(larger_site, "--scheduler", dask.address, "--count")) == expected.count(b"\n")
    monkeypatch.setattr(Cluster, "start", start_and_kill)
    assert output(larger_site, "--scheduler", dask.address) == expected
    assert len(joins) > 20
    assert len(dask.client.nthreads()) == 1
