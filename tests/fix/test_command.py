"""What `ikkan fix` writes, what it never writes, and the edits in each output format."""

import json
import subprocess

import pytest
from click.testing import CliRunner

from diff.repos import EDIT, FILES, NEW, Repo, docker
from ikkan.hosts.cli import main
from ikkan.project.model import open_project
from ikkan.workflows.fix import fix_project
from ikkan.workflows.fix.echoes import WHY
from support import cli

PAGE = "docs/docker.md"


@pytest.fixture
def repo(tmp_path):
    return Repo.of(tmp_path / "repo").write(EDIT)


def test_it_says_what_it_did_keeps_the_mode_and_then_has_nothing_to_do(repo, monkeypatch):
    monkeypatch.chdir(repo.root)
    (repo.root / PAGE).chmod(0o751)
    assert cli("fix").stdout == (
        "docs/docker.md:6:15: fixed: acme/proxy:v3.4 to acme/proxy:v3.6 [ikkan/left-behind]\n"
        "Fixed 1 finding in 1 file.\n"
    )
    status = (repo.root / PAGE).stat()
    assert ((repo.root / PAGE).read_text(), status.st_mode & 0o777) == (docker(NEW), 0o751)
    assert cli("fix").stdout == "Nothing to fix.\n"
    assert (repo.root / PAGE).stat().st_ino == status.st_ino


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_a_dry_run_prints_a_patch_that_git_applies(encoding, tmp_path):
    def page(version):
        return f"# 起動の手順について\r\n\r\nコンテナを起動するには `acme/proxy:{version}` を使います。".encode(
            encoding
        )

    name = 'docs/a "b" 図.md'
    repo = Repo.of(tmp_path).commit({name: page("v3.4")}).write(EDIT)
    printed = cli("fix", "--dry-run", repo.root)
    assert (printed.stderr, (repo.root / name).read_bytes()) == ("Would fix 2 findings in 2 files.\n", page("v3.4"))
    subprocess.run(["git", "apply"], input=printed.stdout_bytes, cwd=repo.root, check=True)
    assert ((repo.root / name).read_bytes(), (repo.root / PAGE).read_text()) == (page(NEW), docker(NEW))


@pytest.mark.parametrize(("answers", "fixed"), [("n\ny\n", [False, True]), ("what\ny\nq\n", [True, False])])
def test_it_asks_about_each_once(answers, fixed, tmp_path):
    repo = Repo.of(tmp_path, FILES | {"docs/podman.md": docker().replace("Docker", "Podman")}).write(EDIT)
    result = CliRunner().invoke(main, ["fix", "--interactive", str(repo.root)], input=answers)
    assert (result.exit_code, result.stderr.count("  + docker run -d acme/proxy:v3.6")) == (0, 2)
    assert [NEW in (repo.root / name).read_text() for name in (PAGE, "docs/podman.md")] == fixed


def test_a_file_that_changed_since_it_was_read_is_left_alone(repo):
    def ask(finding, ways, text_of):
        if not (repo.root / PAGE).read_text().endswith("More.\n"):
            repo.write({PAGE: docker() + "\nMore.\n"})
        return ways[0]

    result = fix_project(lambda: open_project(repo.root), ask=ask)
    assert ([each.why for each in result.left], result.has_failed) == (["it changed since it was read"], True)
    assert (repo.root / PAGE).read_text() == docker() + "\nMore.\n"


def test_the_staged_edit_is_repaired_in_the_working_tree(repo):
    repo.git("add", "-A")
    repo.write({PAGE: docker() + "\nMore.\n"})
    refused = cli("fix", "--staged", repo.root)
    assert (refused.exit_code, "it has changes that are not staged" in refused.stdout) == (1, True)
    repo.write({PAGE: docker()})
    assert [len(repo.json("fix", "--staged")["fixed"]) for _ in range(2)] == [1, 0]
    assert cli("fix", "--staged", repo.root).exit_code == 0
    assert repo.git("diff", "--name-only").split() == [PAGE]


def test_a_read_only_file_is_left(repo):
    (repo.root / PAGE).chmod(0o444)
    result = cli("fix", repo.root)
    assert (result.exit_code, (repo.root / PAGE).read_text()) == (1, docker())
    assert "it is read-only" in result.stdout


@pytest.mark.parametrize(
    ("target", "reason"),
    [
        ("notes/b.md", None),
        ("../b.md", "it is a link that leads out of the repository"),
        ("site/b.md", "it is a built page"),
    ],
)
def test_a_link_is_written_through_but_not_out_or_into_a_build(target, reason, tmp_path):
    settings = "constraints:\n  v: {match: 'v[\\d.]+', every: {page: swarm.md}, in: {page: b.md}}\n"
    files = {"docs/swarm.md": FILES["docs/swarm.md"], "mkdocs.yml": "site_name: S\n", "ikkan.yml": settings}
    repo = Repo.of(tmp_path / "repo", files).write({target: docker()})
    (repo.root / "docs/b.md").symlink_to(f"../{target}")
    left = repo.commit().commit(EDIT).json("fix", "--no-build")["left"]
    assert [each["reason"] for each in left] == [reason] * bool(reason)
    assert (repo.root / "docs/b.md").is_symlink()
    assert (repo.root / target).read_text() == (docker() if reason else docker(NEW))


def test_without_git_or_constraints_it_says_so(tmp_path):
    (tmp_path / "a.md").write_text("# A\n")
    result = cli("fix", tmp_path)
    assert (result.exit_code, "is not in a git repository" in result.stderr) == (2, True)


def test_the_edits_are_in_json_sarif_and_rdjson(tmp_path):
    line = "𠮷野では `acme/proxy:v3.4` を使う。"
    repo = Repo.of(tmp_path, {"docs/swarm.md": FILES["docs/swarm.md"], "docs/b.md": f"# B\n\n{line}\n"}).write(EDIT)
    [edit] = repo.json("diff")["findings"][0]["edits"]
    place = {"file": "docs/b.md", "line": 3, "column": 7, "end_line": 3, "end_column": 22}
    assert edit == place | {"old": "acme/proxy:v3.4", "new": "acme/proxy:v3.6"}
    sarif, rdjson = (json.loads(cli("diff", repo.root, "--format", each).stdout) for each in ("sarif", "rdjson"))
    region = {"startLine": 3, "startColumn": 7, "endLine": 3, "endColumn": 22}
    replacement = {"deletedRegion": region, "insertedContent": {"text": "acme/proxy:v3.6"}}
    [fix] = sarif["runs"][0]["results"][0]["fixes"]
    assert fix["artifactChanges"] == [{"artifactLocation": {"uri": "docs/b.md"}, "replacements": [replacement]}]
    lines = {"start": {"line": 3}, "end": {"line": 3}}
    [diagnostic] = rdjson["diagnostics"]
    assert diagnostic["location"] == {"path": "docs/b.md", "range": lines}
    assert diagnostic["suggestions"] == [{"range": lines, "text": line.replace("v3.4", NEW)}]


def test_a_repair_does_not_spread_to_what_only_it_makes_suspect(tmp_path):
    sentence = "The server drops a connection that stays silent, and logs `max_conns` beside its address."
    files = {"a.md": "## `max_conns`\n\nHow many.\n", "b.md": f"# B\n\n{sentence}\n"}
    # It speaks of the past, so the rename asks nothing of it. But it is a copy of the sentence that is repaired.
    files["c.md"] = f"# C\n\n{sentence} It was renamed.\n"
    repo = Repo.of(tmp_path, files).write({"a.md": files["a.md"].replace("max_conns", "peer_limit")})
    for fixed in (["b.md"], []):
        result = repo.json("fix")
        assert [each["location"]["file"] for each in result["fixed"]] == fixed
        assert [each["reason"] for each in result["left"]] == [WHY]
    CliRunner().invoke(main, ["fix", "--interactive", str(repo.root)], input="y\n")
    assert "peer_limit" in (repo.root / "c.md").read_text()
