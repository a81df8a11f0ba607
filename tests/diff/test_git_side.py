import os
import subprocess
import sys
from contextlib import suppress

import pytest

import ikkan
from diff.repos import EDIT, FILES, LEFT, NEW, Repo, docker, place, swarm
from support import cli, places, run

FLAG = {"docs/cli.md": "# Options\n\nPass `--dry-run` to try.\n", "src/main.py": 'add("--dry-run")\nadd("--port")\n'}
NO_FLAG = {"src/main.py": 'add("--port")\n'}


@pytest.fixture
def repo(tmp_path):
    return Repo.of(tmp_path / "repo")


def refusal(folder, *arguments):
    result = cli("diff", folder, *arguments)
    assert result.exit_code == 2 and not result.stdout and "help: " in result.stderr, result.output
    return result.stderr


def test_what_cannot_be_compared_is_no_pass(project, repo, monkeypatch):
    assert "not in a git repository" in refusal(project.write(FILES).root)
    Repo(project.root).git("init")
    assert "no commit yet" in refusal(project.root, "--staged")
    Repo(project.root).git("commit", "--allow-empty", "-m", "Start")
    assert "found no page" in refusal(project.root, "--staged")
    for revision in ("nope", "", "--output=x", "^main", "main..HEAD", "HEAD:docs"):
        assert "doesn't know the revision" in refusal(repo.root, f"--since={revision}")
    assert "is no date" in refusal(repo.root, "--since", "2025-02-30")
    assert "in the future" in refusal(repo.root, "--since", "2999-01-01")
    repo.git("checkout", "--orphan", "other")
    assert "no commit in common" in refusal(repo.commit().root, "--since", "main")
    monkeypatch.setenv("PATH", "")
    assert "install git" in refusal(repo.root)


def test_clones_without_the_base(tmp_path):
    origin = Repo.of(tmp_path / "origin", FILES, EDIT)
    shallow = origin.clone("--depth=1")
    for since in ("HEAD~", "2019"):
        assert "--unshallow" in refusal(shallow.root, "--since", since)
    assert shallow.write({"docs/docker.md": docker(NEW)}).left() == []
    shallow.root.rename(tmp_path / "shallow")
    partial = origin.clone("--filter=blob:none")
    assert "without --filter" in refusal(partial.root, "--since", "HEAD~")
    assert partial.write({"docs/docker.md": docker(NEW), "docs/swarm.md": swarm("v3.7")}).left() == []


def test_working_tree_index_and_merge_base(repo):
    repo.git("checkout", "-b", "topic")
    assert (repo.write(EDIT).left(), repo.left("--staged")) == (LEFT, [])
    repo.git("add", "-A")
    assert (repo.write({"docs/docker.md": docker(NEW)}).left(), repo.left("--staged")) == ([], LEFT)
    assert places(ikkan.diff(repo.root, staged=True)) == LEFT
    repo.commit({"docs/docker.md": docker()}).git("checkout", "main")
    repo.commit({"docs/docker.md": docker("v3.5")}).git("checkout", "topic")
    repo.git("tag", "2024", "main")
    assert (repo.left(), repo.left("--since", "main"), repo.left("--since", "2024")) == ([], LEFT, LEFT)


def test_renames_that_git_has_not_seen(tmp_path):
    values = "image: acme/proxy:{}\nreplicas: 2\nport: 8080\nname: proxy\n".format
    repo = Repo.of(tmp_path / "page")
    (repo.root / "docs/swarm.md").unlink()
    assert repo.write({"docs/setup/cluster.md": swarm(NEW)}).left() == LEFT
    repo = Repo.of(tmp_path / "data", {"docs/docker.md": docker(), "values.yaml": values("v3.4")})
    (repo.root / "values.yaml").unlink()
    assert repo.write({"chart/defaults.yaml": values(NEW)}).left() == LEFT


@pytest.mark.parametrize("operation", ["merge", "rebase"])
def test_conflicts(tmp_path, operation):
    repo = Repo.of(tmp_path / "repo", FILES, {"docs/index.md": "Ours\n=======\n"})
    repo.git("checkout", "-b", "topic", "HEAD~")
    repo.commit(EDIT | {"docs/index.md": "Theirs\n=======\n"})
    with suppress(subprocess.CalledProcessError):
        if operation == "merge":
            repo.git("checkout", "main")
        repo.git(operation, "topic" if operation == "merge" else "main")
    assert repo.left() == repo.left("--staged") == LEFT
    assert "docs/index.md has a merge conflict" in cli("diff", repo.root).stderr
    assert cli("diff", repo.write({"docs/index.md": "Both\n=======\n"}).root).stderr == ""


def test_worktrees_subfolders_and_submodules(repo, tmp_path, monkeypatch):
    repo.git("worktree", "add", tmp_path / "tree")
    assert (Repo(tmp_path / "tree").write(EDIT).left(), repo.left()) == (LEFT, [])
    monkeypatch.chdir(tmp_path / "tree/docs")
    assert "\n../docs/docker.md:6:" in cli("diff").stdout
    outer = Repo.of(tmp_path / "outer", {"README.md": "# Outer\n"})
    outer.git("-c", "protocol.file.allow=always", "submodule", "add", repo.root, "manual")
    assert Repo(outer.commit().root / "manual").write(EDIT).left() == LEFT
    assert "manual is a submodule" in cli("diff", outer.root).stderr


def test_a_project_in_a_subfolder(tmp_path):
    files = {f"manual/{name}": text for name, text in (FILES | {"mkdocs.yml": "site_name: T\n"}).items()}
    repo = Repo.of(tmp_path / "repo", files | {"README.md": docker()}).write({"manual/docs/swarm.md": swarm(NEW)})
    assert Repo(repo.root / "manual").left() == ["../README.md:6", *LEFT]
    annotations = cli("diff", repo.root / "manual", "--format", "github").stdout
    assert "file=README.md,line=6" in annotations and "file=manual/docs/docker.md,line=6" in annotations


@pytest.mark.parametrize("is_partial", [False, True])
def test_sparse_checkouts(tmp_path, is_partial):
    more = {"guides/run.md": docker() + "\nDone.\n", "lib/more.py": 'add("--dry-run")\n'}
    clone = Repo.of(tmp_path / "origin", FILES | FLAG | more).clone("--sparse", *["--filter=blob:none"] * is_partial)
    clone.git("sparse-checkout", "set", "docs", "src")
    expected = LEFT if is_partial else [*LEFT, "guides/run.md:6"]
    assert clone.write(EDIT | NO_FLAG).left() == expected
    clone.git("add", "-A")
    assert clone.left("--staged") == expected
    assert ("lacks 2 of the files" in cli("diff", clone.root).stderr) == is_partial


def test_symbolic_links(tmp_path):
    repo = Repo.of(tmp_path / "repo", FILES | {"mkdocs.yml": "site_name: T\n", "docs/a.md": "[Run](docker.md)\n"})
    for name, target in (("copy.md", "docker.md"), ("gone.md", "nowhere"), ("up", "..")):
        (repo.root / "docs" / name).symlink_to(target)
    assert repo.commit().write(EDIT).left() == LEFT
    repo.commit().git("mv", "docs/docker.md", "docs/run.md")
    assert repo.left() == ["docs/a.md:1"]
    (repo.root / "docs/docker.md").symlink_to("run.md")
    assert repo.left() == []


def test_line_endings_and_reformatting(repo):
    repo.git("config", "core.autocrlf", "true")
    crlf = {name: text.replace("\n", "\r\n").encode() for name, text in (FILES | EDIT).items()}
    assert repo.write(crlf).left() == LEFT
    repo.git("config", "core.autocrlf", "false")
    restyled = {name: "\ufeff" + text.replace("```", "~~~~").replace("\n", "\r\n") for name, text in FILES.items()}
    assert repo.write({name: text.encode() for name, text in restyled.items()}).left() == []
    assert repo.commit().left("--since", "2019") == []


def test_odd_files_and_settings(tmp_path):
    names = ['docs/-a b\t"[*].md', "docs/line\nbreak.md", "docs/日本語.md", ":(top).md", "HEAD.md"]
    repo = Repo.of(tmp_path / "repo", FILES | FLAG).write(dict.fromkeys(names, docker()))
    repo.commit({"HEAD": "x", "logo.bin": b"\0\1", "dump.json": b"[]", os.fsdecode(b"caf\xe9.txt"): "x"})
    settings = (
        "color.ui=always diff.renames=copies diff.relative=true diff.noprefix=true diff.external=false "
        "status.showUntrackedFiles=no status.branch=true grep.patternType=fixed grep.lineNumber=true "
        "submodule.recurse=true log.showSignature=true log.follow=true log.decorate=full core.abbrev=4 "
        "format.pretty=oneline i18n.logOutputEncoding=UTF-16"
    )
    for setting in settings.split():
        repo.git("config", *setting.split("="))
    repo.write(EDIT | NO_FLAG | {"logo.bin": b"\0\2", "dump.json": b"[" + b"1," * 2**20 + b"1]"})
    expected = sorted([*LEFT, "docs/cli.md:3", *(f"{name}:6" for name in names)])
    assert sorted(repo.left()) == expected
    assert sorted(repo.commit().left("--since", "2019")) == expected


def test_it_writes_nothing_and_runs_nothing(tmp_path):
    config = "hooks: [spy.py]\nx: !!python/name:spy.x\nplugins: [{ikkan: {config: !ENV [NONE, my.yml]}}]\n"
    files = {"mkdocs.yml": config, "spy.py": "open('ran', 'w')\nx = 1\n", "my.yml": "site: site\n"}
    repo = Repo.of(tmp_path / "repo", FILES | files).write(FILES | EDIT)

    def state():
        return {path: path.stat().st_mtime_ns for path in repo.root.rglob("*")}

    before = state()
    script = "import ikkan, sys; print(*(each.location for each in ikkan.diff()), 'mkdocs' in sys.modules)"
    assert run(sys.executable, "-c", script, cwd=repo.root).stdout == "docs/docker.md:6:15 False\n"
    assert state() == before


def test_a_walk_reports_what_still_stands(tmp_path):
    fixed = {"docs/fixed.md": docker().replace("Docker", "Podman")}
    moved = {"docs/docker.md": None, "docs/run.md": docker(), "docs/swarm.md": None, "docs/stack.md": swarm(NEW)}
    later = {"docs/stack.md": "\n\n" + swarm(NEW), "docs/fixed.md": "# Podman\n"}
    repo = Repo.of(tmp_path / "repo", FILES | fixed, EDIT, moved, later)
    (repo.root / "docs/run.md").rename(repo.root / "docs/start.md")
    [finding] = repo.json("diff", "--since", "2020-01-02")["findings"]
    assert (place(finding["location"]), place(finding["related"][0])) == ("docs/start.md:6", "docs/stack.md:8")
    assert finding["commit"] == repo.git("rev-parse", "HEAD~2") and finding["age_days"] > 5 * 365
    assert "years ago" in cli("diff", repo.root, "--since", "100y").stdout
    assert repo.left("--since", "2020-01-03") == repo.left("--since", "1y") == []
    assert repo.write({"docs/stack.md": swarm()}).left("--since", "2020-01-02") == []


def test_a_walk_points_beside_what_was_removed(tmp_path):
    moved = {"src/main.py": None, "src/cli.py": 'add("--port")\n'}
    repo = Repo.of(tmp_path / "repo", FLAG, NO_FLAG, moved, {"src/cli.py": 'a = 1\nb = 2\nadd("--port")\n'})
    [finding] = repo.json("diff", "--since", "2020")["findings"]
    assert place(finding["related"][0]) == "src/cli.py:3"
