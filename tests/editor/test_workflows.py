"""What the server's actions and references are made from, in this process."""

import pytest

from diff.repos import EDIT, Repo
from ikkan.findings import Location
from ikkan.project.model import open_project
from ikkan.session.incremental import WarmProject
from ikkan.session.live import LiveProject
from ikkan.workflows.ignoring import ignore_comment, record_as_known
from ikkan.workflows.references import said_elsewhere
from support import MKDOCS_YML, cli

FLAGS = "every: {{{}: {}, match: '--\\w+'}}\nin: {{file: flags.txt, match: '--\\w+'}}"


def messages(findings):
    return [finding.message.removeprefix("says ").split()[0].rstrip(",") for finding in findings]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "# Title\n\nFirst line,\nthen `--old`.\n\nAnd `--other`.\n"),
        ("a.md", "# About `--old` {#about}\n\nAnd `--other`.\n"),
        ("a.md", "| Flag | Means |\n|---|---|\n| `--old` | Gone |\n| `--other` | Too |\n"),
        ("a.md", "- `--old`\n- `--other`\n"),
        ("a.md", "!!! note\n\n    Run:\n\n    ```sh\n    a\n\n    b --old\n    ```\n\n    And `--other`.\n"),
        ("a.md", "> Once `--old`.\n>\n> And `--other`.\n"),
        ("a.mdx", "# Title\n\nOnce `--old`.\n\nAnd `--other`.\n"),
        ("a.rst", "Title\n=====\n\nOnce ``--old``.\n\n.. note::\n\n   And ``--other``.\n"),
        ("a.html", "<main>\n  <p>Once\n  <code>--old</code>.</p>\n  <p>And <code>--other</code>.</p>\n</main>\n"),
    ],
)
def test_a_comment_silences_the_finding_and_no_other(project, name, text):
    config = MKDOCS_YML.replace("[admonition", "[pymdownx.superfences, admonition")
    project.pages({name: text}, config) if name == "a.md" else project.write({name: text})
    project.write({"flags.txt": "--port\n"})
    old, _ = project.check(FLAGS.format("page", name))
    edit = ignore_comment(open_project(project.root), old)
    lines = text.split("\n")
    line = lines[edit.line - 1]
    lines[edit.line - 1] = line[: edit.column - 1] + edit.new + line[edit.column - 1 :]
    assert messages(project.write({edit.file: "\n".join(lines)}).check()) == ["--other"]


def test_where_no_comment_can_stand_the_baseline_takes_one_finding_at_a_time(project):
    project.write({"index.md": "# Home\n", "run.sh": "a --old\nb --old\nc --other\n", "flags.txt": "--port\n"})
    findings = project.check(FLAGS.format("file", "run.sh"))
    assert ignore_comment(open_project(project.root), findings[0]) is None
    for number, finding in enumerate(findings, 1):
        record_as_known(open_project(project.root), finding)
        assert project.check() == findings[number:]


@pytest.mark.parametrize(
    ("at", "expected"),
    [
        ("--tls", [("b.md", "--tls")]),
        ("3.4", [("b.md", "3.4"), ("data.yml", "3.4")]),
        ("signed", [("b.md", "Each request is **signed** with the key of its account")]),
        ("lonely", []),
        ("c.md#top", [("b.md", "./c.md#top")]),
        ("署名", [("b.md", "すべての要求は鍵で署名されてから送信されます")]),
        ("\n", []),
    ],
)
def test_references(project, at, expected):
    own = "Use `--tls` in 3.4. Each request is signed with the key of its account. A lonely [link](c.md#top). "
    own += "すべての要求は鍵で署名されてから送信されます。"
    other = "Not `--tls-key` nor 3.4.1, but `--tls` and `proxy:3.4`.\n\nIt is signed, [see](./c.md#top).\n\n"
    other += "Each request is **signed** with the key of its account!\n\n"
    other += "注意：すべての要求は鍵で署名されてから送信されます。\n"
    files = {"a.md": f"{own}\n\n", "b.md": other, "c.md": "# Top\n", "data.yml": "version: 3.4\n"}
    cursor = Location("a.md", 1, own.index(at) + 1) if at in own else Location("a.md", 2)
    found = said_elsewhere(open_project(project.write(files).root), cursor)
    assert [(each.file, each.excerpt.marked) for each in found] == expected


def test_with_neither_git_nor_constraints_it_says_that_it_looks_for_nothing(project):
    live = LiveProject(WarmProject(project.write({"docs/a.md": "# A\n"}).root))
    assert "no constraint is declared" in live.verdict({}).warning


def test_typing_in_a_page_lists_no_files_again(tmp_path, monkeypatch):
    repo = Repo.of(tmp_path)
    live, texts = LiveProject(WarmProject(repo.root)), {repo.root / name: text for name, text in EDIT.items()}
    assert not live.verdict({}).findings
    monkeypatch.setattr("ikkan.project.edits.reading.pending", None)
    assert [each.location.file for each in live.verdict(texts).findings] == ["docs/docker.md"]
    assert live.verdict({}, lambda: True) is None
    assert live.verdict({}).edit.summary.changed_files == 0


def test_an_unsaved_command_is_not_run(project):
    project.write({"a.md": "`--port`\n"}).constrain("every: {page: a.md, select: code}\nin: {command: [echo, --port]}")
    live, settings = LiveProject(WarmProject(project.root, allow_commands=True)), project.root / "ikkan.yml"
    typed = settings.read_text().replace("echo, --port", "touch, ran")
    assert "it is unsaved" in live.verdict({settings: typed}).findings[0].message
    assert not (project.root / "ran").exists()


def test_a_missing_extra_and_a_wrong_path_are_explained(monkeypatch):
    assert "nowhere doesn't exist" in cli("server", "nowhere").stderr
    monkeypatch.setattr("importlib.util.find_spec", lambda _: None)
    assert "[editor] extra" in cli("server").stderr
