"""The formats, the comments, the baseline and `--may-differ`."""

import json
import re

import pytest

from diff.repos import EDIT, FILES, LEFT, NEW, Repo, docker, swarm
from support import cli


@pytest.fixture
def repo(tmp_path):
    return Repo.of(tmp_path / "repo").write(EDIT)


def recorded(repo):
    return json.loads((repo.root / "ikkan-baseline.json").read_text())["findings"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("text", "docs/docker.md:6:15: warning: still says"),
        ("json", '"rule": "ikkan/left-behind"'),
        ("github", "::warning file=docs/docker.md,line=6,col=15"),
        ("sarif", '"uri": "docs/swarm.md"'),
        ("gitlab", '"path": "docs/docker.md"'),
    ],
)
def test_formats(repo, name, expected):
    result = cli("diff", repo.root, "--format", name)
    assert result.exit_code == 0 and expected in result.stdout
    assert cli("diff", repo.root, "--format", name, "--strict").exit_code == 1


def test_an_ignore_comment(repo):
    repo.write({"docs/docker.md": docker().replace("```sh", "<!-- ikkan: ignore ikkan/left-behind -->\n```sh")})
    assert (repo.left(), repo.json("diff")["ignored"]) == ([], 1)
    assert repo.commit().left("--since", "2020") == []


def test_the_baseline_keeps_what_it_was_given(repo):
    assert repo.json("baseline", "--diff")["summary"] == {"known": 1, "added": 1, "dropped": 0}
    assert repo.left() == repo.commit().left("--since", "2020") == []
    repo.constrain("every: {page: docker.md, take: address}\nin: {page: '**', take: address}")
    repo.write({"mkdocs.yml": "site_name: T\n"}).commit()
    for options in ((), ("--prune",), ("--diff", "--prune"), ("--since", "2020", "--prune"), ("--since", "HEAD")):
        assert repo.json("baseline", "--no-build", *options)["summary"] == {"known": 1, "added": 0, "dropped": 0}
    assert repo.json("check", "--no-build")["baseline"]["fixed"] == []
    repo.write({"docs/docker.md": docker(NEW)}).json("baseline", "--no-build", "--since", "2020", "--prune")
    assert recorded(repo) == []


def test_a_baseline_of_the_past(tmp_path):
    repo = Repo.of(tmp_path / "repo", FILES, EDIT)
    repo.json("baseline", "--since", "2020")
    assert [entry["file"] for entry in recorded(repo)] == ["docs/docker.md"]
    repo.git("mv", "docs/docker.md", "docs/run.md")
    assert repo.commit().json("diff", "--since", "2020")["baseline"] == {"known": 1, "fixed": []}


@pytest.mark.parametrize("by_place", [False, True])
def test_may_differ_lasts_through_later_edits(repo, by_place):
    shown = cli("diff", repo.root).stdout
    assert shown.count("--may-differ ID") == 1
    name = LEFT[0] if by_place else re.search(r"id: (\w+)", shown)[1]
    said = cli("diff", repo.root, "--may-differ", name).stdout
    assert "docs/docker.md (Docker) and docs/swarm.md (Swarm) may differ" in said
    assert repo.left() == []
    repo.commit({"docs/swarm.md": swarm(), "docs/third.md": docker()}).write({"docs/swarm.md": swarm("v4.0")})
    assert (repo.left(), repo.json("diff")["summary"]["may_differ"]) == (["docs/third.md:6"], 1)


@pytest.mark.parametrize("name", ["", "a", "ffffffff", "docs/docker.md:1"])
def test_a_name_of_no_finding(repo, name):
    assert cli("diff", repo.root, "--may-differ", LEFT[0], "--may-differ", name).exit_code == 2
    assert not (repo.root / "ikkan-baseline.json").exists()
