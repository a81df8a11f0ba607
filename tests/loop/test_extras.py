"""Duplicates and suggestions in the plugin and the watcher."""

import pytest

from ikkan.session.incremental import WarmProject
from loop.running import watching
from support import MKDOCS_YML, cli, run

TABLE = """\
# {}

| Option | Default | Description |
|---|---|---|
| `timeout` | {} | Seconds to wait for the server before giving up |
| `retries` | 3 | How often a failed request is sent again |
| `workers` | 4 | The number of processes that answer requests |
| `port` | 8080 | Where the server listens for connections |
| `backlog` | 128 | Connections that may wait in the queue |
"""
OLD = "Every request is signed with the key of its account, and the server refuses any whose signature has expired.\n"
NEW = "Backups are written each night to the archive bucket, where they stay for ninety days before being removed.\n"


def site(project, options="{}"):
    pages = {"a.md": TABLE.format("Server", 30), "b.md": TABLE.format("Settings", 60)}
    return project.pages(pages, f"{MKDOCS_YML}plugins: [{{ikkan: {options}}}]\n")


def test_duplicates_fail_a_strict_build_until_they_are_in_the_baseline(project):
    site(project, "{duplicates: true}")
    done = run("mkdocs", "build", "--strict", cwd=project.root)
    assert (done.returncode, "[ikkan/duplicates]" in done.stderr) == (1, True)
    assert cli("baseline", project.root).exit_code == 0
    done = run("mkdocs", "build", "--strict", cwd=project.root)
    assert (done.returncode, "Excused 1 in the baseline" in done.stderr) == (0, True)


@pytest.mark.parametrize(("options", "flag"), [("{duplicates: true}", None), ("{}", True)])
def test_the_watcher_finds_what_the_duplicates_command_does(project, options, flag):
    warm = WarmProject(site(project, options).root, duplicates=flag)
    [finding] = warm.check().new
    assert [each["fingerprint"] for each in project.json("duplicates")["findings"]] == [finding.fingerprint]
    project.write({"docs/b.md": TABLE.format("Settings", 30)})
    assert warm.check().fixed == [finding]


def test_suggestions_are_logged_and_fail_nothing(project):
    done = run("mkdocs", "build", "--strict", cwd=site(project, "{suggest: true, fail_on: warning}").root)
    assert (done.returncode, "ikkan suggest --accept" in done.stderr) == (0, True)


def test_the_watcher_suggests_only_for_the_text_just_saved(project):
    project.pages({"a.md": f"# A\n\n{OLD}", "b.md": f"# B\n\n{OLD}", "c.md": f"# C\n\n{NEW}"})
    with watching(project, "--suggest") as watcher:
        assert watcher.next()["suggestions"] == []
        project.write({"docs/a.md": f"# A\n\n{OLD}\n## Backups\n\n{NEW}"})
        [suggestion] = watcher.next()["suggestions"]
        assert {place["file"] for place in (suggestion["location"], *suggestion["related"])} == {
            "docs/a.md",
            "docs/c.md",
        }
        project.write({"docs/a.md": f"# A\n\nHello.\n\n{OLD}\n## Backups\n\n{NEW}"})
        assert watcher.next()["suggestions"] == []
