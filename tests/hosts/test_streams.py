"""Output that can't be written, or only in another encoding."""

import os
import subprocess

import pytest

from support import BIN


@pytest.fixture
def site(project):
    project.write({"設定.html": "<code>--色</code>", "b.html": "<code>--café</code>"})
    return project.constrain("every: {page: 設定.html}\nin: {page: b.html}\nselect: code\nseverity: warning")


def ikkan(site, *arguments, stdout, stderr=subprocess.PIPE, **env):
    environment = os.environ | {"PYTHONUNBUFFERED": ""} | env
    command = [BIN / "ikkan", *arguments]
    return subprocess.run(command, cwd=site.root, stdout=stdout, stderr=stderr, env=environment, timeout=60)


@pytest.mark.parametrize(
    ("arguments", "status"), [(["check", "--format", "sarif"], 0), (["check", "--strict"], 1), (["watch"], 0)]
)
def test_a_closed_pipe_leaves_the_verdict_and_ends_the_watcher(site, arguments, status):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing) as pipe:
        assert ikkan(site, *arguments, stdout=pipe, stderr=pipe).returncode == status


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="this system has no device that is always full")
@pytest.mark.parametrize(("argument", "unbuffered"), [("check", ""), ("--help", "1")])
def test_a_full_disk_is_a_failure_with_a_remedy(site, argument, unbuffered):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = ikkan(site, argument, stdout=full, PYTHONUNBUFFERED=unbuffered)
    assert done.returncode == 2
    assert done.stderr.decode().splitlines() == [
        "error: standard output can't be written: No space left on device",
        "  help: free some space, or send the output elsewhere",
    ]


def test_github_gets_utf8_whatever_the_pipes_code_page(site):
    said = ikkan(site, "check", "--format", "github", stdout=subprocess.PIPE, PYTHONIOENCODING="cp1252").stdout.decode()
    assert said.startswith("::warning file=設定.html,")
    assert "--色" in said
