"""`command` as a source."""

import json
import sys

import pytest

import ikkan
from ikkan.project import commands
from loop.running import watching
from support import cli, run

TOOL = """
    import argparse, pathlib
    pathlib.Path("ran").touch()
    parser = argparse.ArgumentParser(formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--port", default={}, help="Where to listen")
    parser.parse_args()
"""
COMMAND = json.dumps([sys.executable, "-I", "-S", "tool.py", "--help"])
RULE = f"every: {{select: b}}\nin: {{command: {COMMAND}, take: defaults}}"


@pytest.fixture
def tool(project):
    return project.write({"index.html": "<p>Port <b>80</b>", "tool.py": TOOL.format(80)}).constrain(RULE)


def test_nothing_runs_unless_the_user_allows_it(tool):
    result = cli("check", tool.root)
    assert result.exit_code == 2
    assert "ikkan.yml:4" in result.stderr and "--allow-commands" in result.stderr
    assert [cli(command, tool.root).exit_code for command in ("suggest", "duplicates", "links")] == [0, 0, 0]
    assert cli("check", tool.constrain(RULE, "allow_commands: true").root).exit_code == 2
    assert not (tool.root / "ran").exists()


def test_the_output_is_compared_afresh(tool):
    assert cli("check", tool.root, "--allow-commands").exit_code == 0
    [finding] = ikkan.check(tool.write({"tool.py": TOOL.format(8080)}).root, allow_commands=True)
    assert finding.message.endswith("tool.py --help` has 8080")
    assert finding.related[0].location.file == "ikkan.yml"


@pytest.mark.parametrize(
    ("program", "cause"),
    [
        ("raise SystemExit('no such option')", "ended with status 1: no such option"),
        ("import time; time.sleep(60)", "ran for over 1 seconds"),
        ("while True: print('x' * 9999)", "printed over"),
        ("import os; os.write(1, b'\\xff')", "other than UTF-8"),
    ],
)
def test_a_command_that_fails_is_no_pass(tool, monkeypatch, program, cause):
    monkeypatch.setattr(commands, "SECONDS", 1 if "sleep" in program else 30)
    tool.write({"tool.py": program}).constrain(RULE.replace("in:", "not_in:"))
    result = cli("check", tool.root, "--allow-commands")
    assert (result.exit_code, cause in result.stderr) == (2, True)


@pytest.mark.parametrize(("command", "cause"), [("tool --help", "must be a list"), ("[./absent]", "can't be started")])
def test_a_command_that_is_none(tool, command, cause):
    assert cause in cli("check", tool.constrain(RULE.replace(COMMAND, command)).root, "--allow-commands").stderr


def test_the_plugin_has_an_option(tool):
    tool.pages({"index.md": "Port <b>80</b>"}, "site_name: x\nplugins: [{ikkan: {allow_commands: true}}]")
    assert run("mkdocs", "build", "--strict", cwd=tool.root).returncode == 0
    assert (tool.root / "ran").exists()


def test_the_watcher_notices_that_the_output_changed(tool):
    with watching(tool, "--allow-commands") as watcher:
        assert watcher.next()["findings"] == []
        tool.write({"tool.py": TOOL.format(8080)})
        assert len(watcher.next()["findings"]) == 1
