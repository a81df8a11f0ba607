import csv
import json
import lzma
from collections import Counter

import pytest

from history.making import archived, git, imported, prose, repository
from support import Project, cli, run


def history(folder, *options):
    return Project(folder).json("history", *options)


def names(report):
    return [page["page"] for page in report["pages"]]


@pytest.fixture
def weekly(tmp_path):
    commits = [(7 * week, {"docs/a.md": f"# A\n\nweek {week}"}) for week in range(12)]
    extra = {"docs/案内 b.md": "# 案内", "docs/draft.md": "x", "docs/.hidden.md": "x", "README.md": "x"}
    return repository(tmp_path / "weekly", [*commits, (80, extra), (90, {"README.md": "y"})])


def test_the_real_history_agrees_with_git(shared, tmp_path):
    folder = imported(tmp_path, lzma.decompress((shared / "data/history/mkdocs-docs.fi.xz").read_bytes()))
    report = history(folder, "--every", "year")
    assert report["steps"] == int(git(folder, "rev-list", "--count", "HEAD")) == 528
    for snapshot in report["snapshots"]:
        commit = git(folder, "rev-list", "-1", f"--before={snapshot['date']} 23:59:59 +0000", "HEAD")
        assert snapshot["pages"]["count"] == len(git(folder, "ls-tree", "-r", "--name-only", commit).splitlines())
    with (shared / "data/history/mkdocs-edits.csv").open() as rows:
        commits = Counter(row["path"] for row in csv.DictReader(rows))
    assert {page["page"]: page["versions"] for page in report["pages"]} == commits


def test_json_has_each_pages_edits_and_interval(weekly):
    report = history(weekly)
    first, _, last = report["pages"]
    assert (report["version"], report["steps"], names(report)) == (1, 13, ["a.md", "draft.md", "案内 b.md"])
    assert (first["edits"], first["interval_days"]) == (12, {"mean": 7, "low": 7, "high": 7})
    assert (first["last_update"], first["next_update"], first["borrowed_from"]) == ("2020-03-18", "2020-03-25", None)
    assert (last["edits"], last["borrowed_from"], last["file"]) == (1, "/", "docs/案内 b.md")


def test_since_and_until_include_their_whole_month(weekly):
    report = history(weekly, "--since", "2020-02", "--until", "2020-02", "--every", "month")
    assert ([each["label"] for each in report["snapshots"]], report["pages"][0]["edits"]) == (["2020-02"], 4)
    assert "write it like 2024" in cli("history", weekly, "--since", "2020-02-30").stderr


def test_mkdocs_yml_names_the_pages_and_none_of_its_code_is_run(weekly):
    git(weekly, "mv", "docs", "manual")
    git(weekly, "commit", "-m", "move")
    config = "docs_dir: !ENV [UNSET_HERE, manual]\nexclude_docs: draft.md\nx: !!python/name:absent.f\nhooks: [hook.py]"
    Project(weekly).write({"mkdocs.yml": config, "hook.py": "raise SystemExit(3)", "ikkan.yml": "exclude: 案内*"})
    report = history(weekly)
    assert (names(report), report["pages"][0]["edits"]) == (["a.md"], 12)


def test_an_assumed_distribution_is_a_setting(weekly):
    Project(weekly).write({"ikkan.yml": "history: {gaps: exponential}"})
    interval = history(weekly)["pages"][0]["interval_days"]
    assert interval["low"] < 5 < interval["mean"] < 11 < interval["high"]


@pytest.mark.parametrize("command", ["history", "stale"])
def test_a_missing_or_partial_history_gives_no_numbers(command, weekly, tmp_path):
    git(tmp_path, "clone", "--depth=3", weekly.as_uri(), "shallow")
    Project(tmp_path / "plain").pages({"index.md": "# Home"})
    Project(weekly / "untracked").pages({"index.md": "# Home"})
    for folder, advice in (("shallow", "--unshallow"), ("plain", "not in a git"), ("weekly/untracked", "commit the")):
        result = cli(command, tmp_path / folder, "--format", "json")
        assert (result.exit_code, result.stdout) == (2, "")
        assert advice in result.stderr


def html(body, footer="", charset="utf-8"):
    return f"<meta charset={charset}><body><nav><a href=a.html>menu</a></nav><main>{body}</main>{footer}".encode(
        charset
    )


def test_dated_folders_are_a_history_of_the_content_area(project):
    moved = html(prose(1))
    project.write(
        {
            "2020-01/a.html": html("<h1>設定</h1><p>一つ目", charset="shift_jis"),
            "2020-01/b.html": moved,
            "2020-01/c.html": html("gone"),
            "site-20200301/a.html": html("<h1>設定</h1><div>一つ目</div>", footer="built in March"),
            "site-20200301/new/b.html": moved,
            "2020-5-1/a.html": html("<h1>設定</h1><p>二つ目 <a href=new/b.html></a>"),
            "2020-5-1/new/b.html": moved,
        }
    ).write({"ikkan.yml": "japanese: bigrams"})
    report = history(project.root)
    a, b = report["pages"]
    assert [each["date"] for each in report["snapshots"]] == ["2020-01-01", "2020-03-01", "2020-05-01"]
    assert (a["title"], a["edits"], [change["update"] for change in a["changes"]]) == ("設定", 2, [False, True])
    assert (b["former_names"], b["edits"], b["file"]) == (["b.html"], 1, "2020-5-1/new/b.html")
    assert [each["links"]["count"] for each in report["snapshots"]] == [0, 0, 1]
    assert report["removed_pages"] == [{"page": "c.html", "created": "2020-01-01", "removed": "2020-03-01"}]


def test_html_in_git_is_read_too_and_a_damaged_version_is_named(tmp_path):
    commits = [(0, {"index.html": b"<p>a\0b", "2020/post.html": html("x")}), (9, {"index.html": html("whole")})]
    result = cli("history", repository(tmp_path, commits), "--format", "json")
    assert names(json.loads(result.stdout)) == ["2020/post.html", "index.html"]
    assert "a version of index.html is damaged" in result.stderr


def test_the_terminal_gets_tables_and_sparklines(weekly):
    text = cli("history", weekly, "--every", "month", "--term", "week\x1b[2J").stdout
    assert "a.md 12 █▇▅ 2020-03-18 rewritten 7.0 (7.0-7.0) 2020-03-25" in " ".join(text.split())
    assert "borrowed from its section" in text
    assert "\x1b" not in text


def test_the_same_history_gives_the_same_bytes(tmp_path):
    def site(groups):
        return {f"{a}.md": prose(a, 9) + "".join(f" []({b}.md)" for b in group) for group in groups for a in group}

    folder = repository(tmp_path, [(0, site(["abcdef", "ghij"])), (9, site(["abc", "def", "ghijk"]))])
    outputs = {run("ikkan", "history", folder, "--format=json", env={"PYTHONHASHSEED": seed}).stdout for seed in "12"}
    assert [len(column["communities"]) for column in json.loads(outputs.pop())["evolution"]] == [2, 3]
    assert not outputs


def test_the_archive_is_a_history_of_other_sites(weekly, project):
    a, b = "https://docs.test/a/", "https://docs.test/b/index.html"
    visits = [(10 * n, a, f"<h1>A</h1><p>state {n} <a href=../b/>b</a>") for n in range(7)]
    visits += [(0.001, b, "<p>b"), (30.001, b, "<p>b"), (60.001, b, None)]
    assert "run `ikkan fetch`" in cli("history", weekly, "--source", "archive").stderr
    for folder in (weekly, project.root):
        archived(folder, visits)
    report = history(weekly, "--source", "archive")
    assert (report["steps"], names(report), report["pages"][0]["interval_days"]["mean"]) == (7, [a], 10)
    assert [each["pages"]["count"] for each in report["snapshots"]] == [2] * 6 + [1]
    assert history(project.root) == report
    assert "--source archive" in cli("history", weekly).stderr


def test_each_records_fields_are_followed_through_every_commit(tmp_path):
    def options(**defaults):
        rows = "".join(f"| {name} | {value} |\n" for name, value in defaults.items())
        return {"docs/a.md": f"# Options\n\n| Option | Default |\n|-|-|\n{rows}"}

    commits = [(0, options(port=80, host="a")), (1, options(port=81, host="`a`")), (40, options(port=82, tls="no"))]
    folder = repository(tmp_path, commits)
    port, host, tls = history(folder, "--objects", "--every", "year")["objects"]
    assert [(each["before"], each["after"]) for each in port["changes"]] == [("80", "81"), ("81", "82")]
    assert (host["changes"], host["removed"], tls["added"]) == ([], "2020-02-10", "2020-02-10")
    assert len(history(folder, "--objects", "--since", "2020-02")["objects"][0]["changes"]) == 1
    assert "81 -> 82" in cli("history", folder, "--objects").stdout


@pytest.mark.parametrize(
    ("commits", "pages"),
    [
        ([(0, {"a.md": ""})], ["a.md"]),
        ([(0, {"a.md": "[](http://[) []()"}), (40, {"a.md": None, "other.txt": "x"})], []),
        ([(90, {"a.md": "one"}), (0, {"b.md": "dated before its parent"}), (40, {"a.md": "two"})], ["a.md", "b.md"]),
    ],
)
@pytest.mark.parametrize("every", [(), ("--every", "month")])
def test_odd_histories(tmp_path, commits, pages, every):
    folder = repository(tmp_path, commits)
    assert names(history(folder, *every)) == pages
    for command in (("history", *every, "--objects", "--term", "one", "--sort", "growth"), ("stale",)):
        assert cli(*command, folder).exit_code == 0
