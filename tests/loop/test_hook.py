"""With the real pre-commit, which installs this checkout as a user's would."""

import shutil

import pytest

from loop.running import options_site
from support import MKDOCS_YML, REPOSITORY, Project, run

QUICK = {"PIP_COMPILE": "false", "PIP_DISABLE_PIP_VERSION_CHECK": "true", "PYTHONDONTWRITEBYTECODE": ""}


def git(folder, *arguments, env=None):
    return run("git", "-c", "user.name=Test", "-c", "user.email=test@example.com", *arguments, cwd=folder, env=env)


def commit(folder, env=None):
    git(folder, "add", "-A")
    return git(folder, "commit", "-m", "Change", env=env)


@pytest.fixture(scope="module")
def hooks(tmp_path_factory):
    """A repository of what is in the working tree, and its one commit."""
    folder = tmp_path_factory.mktemp("hooks")
    shutil.copytree(REPOSITORY / "plugin", folder / "plugin", ignore=shutil.ignore_patterns("__pycache__"))
    for name in (
        "pyproject.toml",
        "README.md",
        ".pre-commit-hooks.yaml",
        *(f.name for f in REPOSITORY.glob("LICENSE*")),
    ):
        shutil.copy(REPOSITORY / name, folder)
    git(folder, "init")
    commit(folder)
    return folder, git(folder, "rev-parse", "HEAD").stdout.strip()


@pytest.mark.parametrize("hook", ["ikkan", "ikkan-system"])
def test_commits(hooks, tmp_path, hook):
    top, env = tmp_path / "repository", {"PRE_COMMIT_HOME": str(tmp_path / "home")} | QUICK
    project = options_site(Project(top / "manual"))
    config = f"repos:\n- repo: {hooks[0]}\n  rev: '{hooks[1]}'\n  hooks:\n  - {{id: {hook}, args: [manual]}}\n"
    (top / ".pre-commit-config.yaml").write_text(config)
    git(top, "init")
    assert run("pre-commit", "install", cwd=top, env=env).returncode == 0

    def refusal():
        done = commit(top, env)
        git(top, "reset", "--hard")
        return done.stderr if done.returncode else None

    assert refusal() is None
    project.write({"docs/reference.md": "`--host`\n"})
    assert "manual/docs/guide.md:1:6: error:" in refusal()
    (project.root / "docs/reference.md").unlink()
    assert "there is no page reference.md" in refusal()
    (project.root / "docs/reference.md").rename(project.root / "docs/options.md")
    assert "there is no page reference.md" in refusal()
    project.write({"mkdocs.yml": f"{MKDOCS_YML}theme: material\n"})
    if hook == "ikkan":
        assert "`additional_dependencies`" in refusal()
    else:
        assert refusal() is None
    assert git(top, "status", "--porcelain").stdout == ""
