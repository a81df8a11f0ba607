import json
import re

import pytest

import ikkan
from ikkan.hosts.cli import main
from support import cli, copy_tree, places, run

DRIFTED = {"index.md": "# 概要\n\n- 設定は `--lacale` です\n- `--skip`", "other.md": "## Flags\n\n`--locale` `--skip`"}
FLAGS = "every: {page: index.md}\nin: {page: other.md, section: Flags}\nselect: code\nwhy: Flags are documented."


def test_text_reads_like_a_compilers(project, monkeypatch):
    monkeypatch.chdir(project.pages(DRIFTED).constrain(FLAGS).root)
    result = cli("check")
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        "docs/index.md:3:8: error: says --lacale, but other.md has --locale [rule]",
        "     3 | - 設定は `--lacale` です",
        "       |           ^^^^^^^^",
        "  docs/other.md:3:2: note: the other side",
        "     3 | `--locale` `--skip`",
        "       |  --------",
        "  why: Flags are documented.",
        "",
        "Site: what mkdocs.yml builds.",
        "1 error. Checked 1 constraint: 2 items in 2 pages.",
    ]


def test_json(project):
    result = project.pages(DRIFTED).constrain(FLAGS).json("check")
    assert result["version"] == 1
    assert result["findings"] == [
        {
            "rule": "rule",
            "severity": "error",
            "kind": "differs",
            "message": "says --lacale, but other.md has --locale",
            "location": {"file": "docs/index.md", "line": 3, "column": 8, "end_line": 3, "end_column": 16},
            "related": [
                {
                    "file": "docs/other.md",
                    "line": 3,
                    "column": 2,
                    "end_line": 3,
                    "end_column": 10,
                    "note": "the other side",
                }
            ],
            # Baselines store fingerprints, so this value must never change.
            "fingerprint": "02a37ae0ae173af3",
            "why": "Flags are documented.",
        }
    ]


def test_warnings_fail_only_under_strict(project):
    project.pages(DRIFTED).constrain(f"{FLAGS}\nseverity: warning")
    assert [cli("check", project.root, *flags).exit_code for flags in ([], ["--strict"])] == [0, 1]


def test_explain_shows_both_sides(project):
    project.pages(DRIFTED).constrain(f"{FLAGS}\nseverity: off")
    result = cli("explain", "rule", project.root)
    assert result.exit_code == 0
    assert [line.split()[::2] for line in result.stdout.splitlines()[3:5]] == [
        ["missing", "--lacale"],
        ["found", "--skip"],
    ]
    assert "in: 2 items from 1 page" in result.stdout
    assert "did you mean rule?" in cli("explain", "rul", project.root).stderr


@pytest.mark.parametrize(
    "files",
    [
        {"mkdocs.yml": "site_name: T", "docs/index.md": "[a](a.md)", "docs/a.md": "a"},
        {"mkdocs.yml": "site_name: T", "docs/index.md": "[a](gone.md)"},
        {"public/index.html": "<h1>A</h1>"},
        {"a.html": ""},
    ],
)
def test_init_writes_settings_that_work_and_never_overwrites(project, files):
    assert cli("init", project.write(files).root).exit_code == 0
    assert project.json("check")["findings"] == []
    written = (project.root / "ikkan.yml").read_text()
    assert cli("init", project.root).exit_code == 2
    assert (project.root / "ikkan.yml").read_text() == written


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({}, "found no MkDocs project, no Markdown and no HTML page"),
        ({"mkdocs.yml": "site_name: T\ntheme: gone", "docs/a.md": ""}, "Unrecognised theme"),
        ({"mkdocs.yml": "site_name: [", "docs/a.md": ""}, "doesn't build"),
        ({"mkdocs.yml": "site_name: T", "docs/a.md": b"\xff"}, "a.md"),
    ],
)
def test_a_site_that_cannot_be_had_exits_2(project, files, said):
    result = cli("check", project.write(files).constrain("every: {}\nin: {}").root)
    assert (result.exit_code, said in result.stderr, "help:" in result.stderr) == (2, True, True)


def test_without_the_japanese_extra(project):
    project.write({"a.html": "古い地図", "hidden/fugashi.py": "raise ImportError"})
    environment = {"PYTHONPATH": str(project.root / "hidden")}
    for settings, status in (("", 0), ("japanese: morphemes", 2)):
        result = run(
            "ikkan", "check", project.constrain("every: {}\nin: {}\ncompare: words", settings).root, env=environment
        )
        assert (result.returncode, "pip install fugashi" in result.stderr) == (status, True)


def test_help_and_a_plain_check_load_nothing_heavy(project):
    project.pages(DRIFTED).constrain(FLAGS)
    for arguments, unwanted in ((["--help"], {"lxml", "yaml", "mkdocs"}), (["check"], {"fugashi", "httpx"})):
        result = run("python", "-X", "importtime", "-m", "ikkan", *arguments, cwd=project.root)
        imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
        assert "click" in imported
        assert not imported & {"numpy", "rich", "dask", *unwanted}


def test_the_public_names_resolve():
    assert all(getattr(ikkan, name).__name__ == name for name in ikkan.__all__)


TAGS = r"""
every: {page: '**', exclude: migrate/, match: 'traefik:v(\d+\.\d+)'}
in: {page: deprecation/releases.md, column: Version, nth: 1}
"""


def test_stale_image_tags_on_traefik(project, shared):
    copy_tree(shared / "data/sites/traefik", project.root)
    findings = project.check(TAGS)
    assert len(findings) == 5
    assert "docs/expose/docker/basic.md:167" in places(findings)
    for finding in findings:
        line = (project.root / finding.location.file).read_text().split("\n")[finding.location.line - 1]
        assert line[: finding.location.column - 1].endswith("traefik:v")


def test_inline_code_missing_from_fastapis_translation(project, shared):
    copy_tree(shared / "data/sites/fastapi", project.root)
    project.constrain(
        "every: {page: 'en/advanced/{p}.md'}\nin: {page: 'ja/advanced/{p}.md'}\nselect: ':not(pre) > code'"
    )
    findings = json.loads(cli("check", project.root, "--format", "json").stdout)["findings"]
    [finding] = [each for each in findings if each["location"]["file"] == "docs/en/advanced/json-base64-bytes.md"]
    assert (finding["location"]["line"], "/docs" in finding["message"]) == (21, True)


def test_help_lists_every_command_once_under_its_job():
    listed = re.findall(r"(?m)^  ([a-z]+)  +(.*)", cli("--help").stdout)
    assert sorted(name for name, _ in listed) == main.list_commands(None)
    assert [name for name, _ in listed[:2]] == ["diff", "check"]
    assert not [name for name, summary in listed if summary.endswith("...")]
