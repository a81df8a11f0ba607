"""The server in a real, headless Neovim."""

import json
import os
import shutil
from pathlib import Path

import pytest

from diff.repos import FILES, NEW, OLD, Repo
from support import run

LINE = "設定𠮷😀 Run `docker run acme/proxy:{}`."


def test_neovim_shows_and_repairs_a_finding_after_wide_characters(tmp_path):
    if not shutil.which("nvim"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Neovim is not installed")
    repo = Repo.of(tmp_path / "文書", FILES | {"docs/docker.md": f"# Docker\n\n{LINE.format(OLD)}\n"})
    shutil.copy(Path(__file__).with_name("neovim.lua"), repo.root / ".git")
    homes = {f"XDG_{name}_HOME": str(tmp_path / name) for name in ("CACHE", "DATA", "STATE")}
    done = run("nvim", "--headless", "--clean", "-n", "-c", "luafile .git/neovim.lua", cwd=repo.root, env=homes)
    seen = json.loads(done.stdout)
    assert "failure" not in seen, (seen, done.stderr)
    assert f"{NEW} in swarm.md" in seen["message"]
    assert seen["before"] == LINE.partition("acme")[0]
    assert seen["after"] == ["# Docker", "", LINE.format(NEW)]
    assert repo.git("status", "--porcelain") == ""
