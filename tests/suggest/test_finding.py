"""Each kind of suggestion is found, holds, catches the drift that it is for, and lets a harmless edit pass."""

import pytest

import ikkan
from ikkan.discovery.repeats.left_out import left_out
from ikkan.discovery.suggest.finders import lists
from support import MKDOCS_YML, cli, run

PASSAGE = (
    "The daemon keeps every queued letter on disk for 14 days, retries each failed delivery with a growing pause, "
    "and writes a bounce to the sender once that time has run out."
)
COMPOSE = """```yaml
services:
  relay:
    image: example/relay
    command: relay serve --queue /var/spool/relay --log json
    volumes: [./spool:/var/spool/relay, ./certs:/etc/relay/certs]
    ports: [2525]
    restart: always
```
"""
TABLE = """| Setting | Type | Default |
|---|---|---|
| `queue_dir` | path | /var/q |
| `max_size` | int | 25 |
| `tls_mode` | enum | strict |
| `retry_for` | days | 14 |
"""
DEFAULTS = {"queue_dir": "/var/q", "max_size": 25, "tls_mode": "strict", "retry_for": 14}
OPTIONS = "# Options\n\n## `--dry-run`\n\nx\n\n## `--retries`\n\nx\n\n## `--timeout`\n\nx\n"

# pages, then a harmless edit and a drift, each as (file, old, new)
KINDS = {
    "list": (
        {
            "a.md": "# A\n\n## Formats\n\n- `maildir`: one file each\n- `mbox`: x\n- `eml`: y\n- `pst`: old\n",
            "b.md": "# B\n\n## Export\n\n- `mbox`\n- `maildir`\n- `pst`\n- `eml`\n",
        },
        ("a.md", "one file each", "a file for each letter"),
        ("a.md", "- `pst`: old", "- `pst`: old\n- `olm`: new"),
    ),
    "japanese list": (
        {
            "a.md": "# 構成\n\n## 学生\n\n- 森野　葉（Ｄ１）\n- 川辺　渡（Ｍ２）\n- 山際　峰（Ｂ４）\n",
            "b.md": "# 座席\n\n| 氏名 | 席 |\n|---|---|\n| 森野 葉 | 1 |\n| 川辺 渡 | 2 |\n| 山際 峰 | 3 |\n",
        },
        ("a.md", "Ｄ１", "Ｄ２"),
        ("b.md", "| 山際 峰 | 3 |\n", ""),
    ),
    "enumeration": (
        {
            "a.md": "# A\n\nThe supported levels are `trace`, `notice`, `alarm` and `panic`.\n\nSet `level`.\n",
            "b.md": "# B\n\n`trace`\n:   x\n\n`notice`\n:   x\n\n`alarm`\n:   x\n\n`panic`\n:   x\n",
        },
        ("a.md", "Set `level`.", "Set `level` in `relay.ini`."),
        ("b.md", "`alarm`", "`alert`"),
    ),
    "help text": (
        {
            "a.md": "# Use\n\n```\nusage: relay\n  -h, --help     Show this\n  -n, --dry-run  Send nothing\n"
            "  --retries N    How often\n  --timeout S    How long\n```\n",
            "b.md": OPTIONS,
        },
        ("a.md", "Send nothing", "Only pretend"),
        ("b.md", "## `--timeout`", "## `--verbose`\n\n## `--timeout`"),
    ),
    "flags in commands": (
        {
            "a.md": "# Guide\n\n```sh\npip install --upgrade relay\nrelay send --dry-run \\\n  --retries 3\n```\n",
            "b.md": OPTIONS,
        },
        ("a.md", "--upgrade", "--user"),
        ("a.md", "--retries 3", "--tries 3"),
    ),
    "bold fields": (
        {
            "a.md": f"# Overview\n\n{TABLE}",
            "b.md": "# Details\n\n"
            + "".join(
                f"## {name}\n\n**Since:** 1<br>**Default:** `{value}`\n\n"
                for name, value in {
                    "queue_dir": "/var/q",
                    "max_size": 25,
                    "tls_mode": "strict",
                    "retry_for": 14,
                }.items()
            ),
        },
        ("b.md", "**Since:** 1", "**Since:** 2"),
        ("b.md", "`25`", "`50`"),
    ),
    "table": (
        {"a.md": f"# A\n\n{TABLE}", "b.md": f"# B\n\n{TABLE}"},
        ("a.md", "# A", "# A\n\n## Settings"),
        ("b.md", "enum", "bool"),
    ),
    "passage": (
        {"a.md": f"# A\n\n## Queue\n\nIntro.\n\n{PASSAGE}\n", "b.md": f"# B\n\n## Bounces\n\n{PASSAGE}\n"},
        ("b.md", "## Bounces", "## Returned letters\n\nA new paragraph."),
        ("b.md", "14 days", "7 days"),
    ),
    "code": (
        {"a.md": f"# A\n\n{COMPOSE}", "b.md": f"# B\n\n{COMPOSE}"},
        ("b.md", "always", "always  # even after a crash"),
        ("b.md", "2525", "2526"),
    ),
    "version": (
        {
            "a.md": "# Install\n\n    pip install relay[tls]==2.4.1\n",
            "b.md": "# 概要\n\n最新はバージョン2.4.1です。Since 2.0.0 it is fast.\n",
        },
        ("b.md", "2.0.0", "2.1.0"),
        ("a.md", "2.4.1", "2.5.0"),
    ),
    "papers": (
        {
            "papers.md": "# 研究業績\n\n- Mori, A. (2024). Tides in small bays. Coast 3.\n"
            "- Abe, Y. (2025). Ink and mould on old charts. Archive 9.\n",
            "people/abe.md": "# 阿部\n\n## 主な論文\n\n1. Ink and mould on old charts. Y. Abe, 2025\n",
            "people/mori.md": "# 森\n\n## 主な論文\n\n1. Tides in small bays. A. Mori, 2024\n",
        },
        ("papers.md", "Coast 3", "Coast 3, pp. 1-9"),
        ("people/mori.md", "2024", "2024\n1. Drifting clocks. A. Mori, 2026"),
    ),
    "translated table": (
        {
            "a.md": "# A\n\n| Plan | GB |\n|---|---|\n| Free | 5 |\n",
            "a.ja.md": "# あ\n\n| 種類 | GB |\n|---|---|\n| 無料 | ５ |\n",
        },
        ("a.md", "Free", "Basic"),
        ("a.md", "5", "10"),
    ),
}


def edit(project, file, old, new):
    path = project.root / "docs" / file
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


@pytest.mark.parametrize("kind", KINDS)
def test_an_accepted_suggestion_catches_drift_and_passes_a_harmless_edit(project, kind):
    pages, harmless, drift = KINDS[kind]
    assert cli("suggest", project.pages(pages).root, "--accept", "all").exit_code == 0
    edit(project, *harmless)
    assert project.check() == []
    edit(project, *drift)
    assert {finding.kind for finding in project.check()} & {"missing", "differs"}


@pytest.mark.parametrize("kind", ["list", "help text", "bold fields", "passage", "code"])
def test_what_almost_holds_is_shown_with_what_is_missing(project, kind):
    pages, _, drift = KINDS[kind]
    edit(project.pages(pages), *drift)
    [broken] = [suggestion for suggestion in ikkan.suggest(project.root) if not suggestion.holds]
    assert broken.findings
    assert broken.constraint["severity"] == "warning"


def test_prose_is_only_a_warning_and_is_selected_by_its_words(project):
    [suggestion] = ikkan.suggest(project.pages(KINDS["passage"][0]).root)
    assert suggestion.constraint["severity"] == "warning"
    assert "nth" not in suggestion.yaml
    places = {(each.file, each.line) for each in (suggestion.location, suggestion.related[0].location)}
    assert places == {("docs/a.md", 7), ("docs/b.md", 5)}


def test_parallel_pages_make_one_suggestion(project):
    [suggestion] = ikkan.suggest(project.pages({f"{name}.md": f"# {name}\n\n{TABLE}" for name in "abcd"}).root)
    assert suggestion.constraint["in_each"]
    assert len(suggestion.related) == 3


@pytest.mark.parametrize(
    "pages",
    [
        pytest.param({f"p{n}.md": f"# P{n}\n\n{PASSAGE}\n" for n in range(6)}, id="boilerplate"),
        pytest.param({"a.md": PASSAGE, "changelog.md": PASSAGE}, id="changelog"),
        pytest.param({"a.md": PASSAGE, "log.md": f"# Release Notes\n\n{PASSAGE}"}, id="changelog by its title"),
        pytest.param({"a.md": PASSAGE, "upgrade_guides/5.0.md": PASSAGE}, id="upgrade guide"),
        pytest.param({"a.md": PASSAGE, "b.md": f"# Upgrading from v3 to v4\n\n{PASSAGE}"}, id="upgrade by its title"),
        pytest.param(
            {"a.md": "".join(f"## `{n}`\n\n- Value type: {n}\n- CLI flag: none\n- Since: 1\n\n" for n in "abcd")},
            id="a form in each section",
        ),
        pytest.param(
            {f"{n}.md": f"| | |\n|-|-|\n| Author(s): | {n} |\n| Status: | {n} |\n| Created: | {n} |" for n in "ab"},
            id="a form on each page",
        ),
        pytest.param(
            dict.fromkeys(("a.md", "b.md"), "Run it as a hook\n\n## 3.4.1. Native mode\n\n## 3.4.2. As a plugin"),
            id="numbered headings",
        ),
        pytest.param(
            {"a.md": "## `skip_tasks`\n## `skip_tests`\n", "b.md": "Set `skip_tasks`.\n\nOr `skip_tests`."},
            id="names that only begin with the same word",
        ),
        pytest.param(
            {"a.md": "## Exit codes\n\n- 1\n- 2\n- 3\n", "b.md": "| Step |\n|-|\n| 1 |\n| 2 |\n| 3 |"},
            id="numbers that count rows",
        ),
        pytest.param({"a.md": PASSAGE, "archive/a.md": PASSAGE}, id="archive"),
        pytest.param({"v1/a.md": PASSAGE, "v2/a.md": PASSAGE}, id="former version"),
        pytest.param(
            {
                "a.md": "# A\n\n- [Set up](#set-up)\n- [Tear down](#tear-down)\n- [Log in](#log-in)\n\n"
                "## Set up\n## Tear down\n## Log in\n"
            },
            id="table of contents",
        ),
    ],
)
def test_what_nobody_keeps_in_sync_is_left_out(project, pages):
    assert ikkan.suggest(project.pages(pages).root) == []


def test_only_the_site_s_own_search_page_is_left_out():
    names = ["search.html", "ja/search.html", "topics/search.html", "topics/db/search.html"]
    assert list(left_out(names)) == names[:2]


def test_what_one_include_shows_twice_is_left_out(project):
    config = f"{MKDOCS_YML[:-2]}, {{pymdownx.snippets: {{base_path: !relative $config_dir }}}}]\n"
    project.pages(dict.fromkeys(("a.md", "b.md"), '# T\n\n--8<-- "part.md"\n'), config)
    project.write({"part.md": f"{PASSAGE}\n\n{TABLE}\n{COMPOSE}"})
    assert ikkan.suggest(project.root) == []
    project.write({"docs/b.md": f"# T\n\n{TABLE}"})
    assert ikkan.suggest(project.root)


def test_settings_override_what_is_left_out(project):
    project.pages({"a.md": PASSAGE, "changelog.md": PASSAGE}).write({"ikkan.yml": "suggest: {include: changelog.md}"})
    assert len(ikkan.suggest(project.root)) == 1
    project.write({"ikkan.yml": "suggest: {include: changelog.md, exclude: a.md}"})
    assert ikkan.suggest(project.root) == []


def test_a_declared_constraint_is_not_suggested_again_in_other_words(project):
    project.pages(KINDS["list"][0]).constrain("every: {page: b.md, select: li}\nin: {page: a.md, select: code}")
    assert ikkan.suggest(project.root) == []


def test_in_built_html_a_page_that_is_included_whole_is_left_out(project):
    def paragraphs(*topics):
        return "".join(f"<p>{' '.join(topic * n for n in range(4, 24))}</p>\n" for topic in topics)

    project.write({"part.html": paragraphs(*"abcd"), "whole.html": paragraphs(*"abcdefg")})
    assert ikkan.suggest(project.root) == []
    project.write({"part.html": paragraphs(*"abcdx")})
    assert len(ikkan.suggest(project.root)) == 1


@pytest.mark.parametrize("builder", ["html", "dirhtml"])
def test_what_sphinx_brings_into_two_pages_is_left_out(project, builder):
    def suggested(first, second):
        pages = {"src/index.rst": f"Home\n====\n\n{first}", "src/other.rst": f"Other\n=====\n\n{second}"}
        assert run("sphinx-build", "-E", "-b", builder, "src", "site", cwd=project.write(pages).root).returncode == 0
        return ikkan.suggest(project.root / "site")

    conf = "import sys\nsys.path.insert(0, 'src')\nextensions = ['sphinx.ext.autodoc']"
    project.write({"src/conf.py": conf, "src/relay.py": f"def send():\n    {PASSAGE!r}", "src/part.inc": PASSAGE})
    docstring, include = ".. autofunction:: relay.send\n   :noindex:", ".. include:: part.inc"
    assert suggested(docstring, docstring) == suggested(include, include) == []
    assert len(suggested(docstring, f"{PASSAGE}\n\n.. automodule:: relay")) == 1


def test_items_are_looked_up_in_one_longer_list_only(project):
    steps = ["create_vm", "converge_vm", "verify_vm"]
    project.pages(
        {
            "a.md": "# A\n\n" + "".join(f"- `{step}`\n" for step in steps),
            "b.md": "# B\n\n" + "".join(f"## `{step}`\n" for step in (*steps, "b1", "b2", "b3")),
            "c.md": "# C\n\n" + "".join(f"## `{step}`\n" for step in (*steps, "c1", "c2", "c3")),
        }
    )
    assert len(project.json("suggest", "--accept", "all")["accepted"]) == 1
    assert ikkan.suggest(project.root) == []


def test_ignoring_case_does_not_change_what_a_pattern_cuts(project):
    pages = {"a.md": "It has rules for NumPy, Google, and Sphinx docstrings.", "b.md": "## numpy\n## Google\n## Sphinx"}
    [suggestion] = ikkan.suggest(project.pages(pages).root)
    assert suggestion.holds
    assert suggestion.constraint["ignore_case"]


def test_a_suggestion_within_a_page_is_named_after_both_places(project):
    fields = "".join(f"## `{name}`\n\nDefault: {value}\n\n" for name, value in DEFAULTS.items())
    table = "| Key | Default |\n|-|-|\n" + "".join(f"| `{name}` | {value} |\n" for name, value in DEFAULTS.items())
    names = {each.name for each in ikkan.suggest(project.pages({"keys.md": f"# Keys\n\n{table}\n{fields}"}).root)}
    assert names == {"keys-default-as-in-details", "keys-key-in-headings"}


def test_a_code_that_is_an_attribute_of_its_row_defines_nothing(project):
    table = "| Name | Post | Room |\n|---|---|---|\n| A | x | N-401 |\n| B | y | N-402 |\n| C | z | N-403 |"
    assert ikkan.suggest(project.pages({"a.md": table, "b.md": "Come to N-401, N-402 or N-403."}).root) == []


def test_a_page_of_records_with_the_same_fields_is_not_paired_with_itself(project, monkeypatch):
    record = "<h2>Part {}</h2><dl><dt>Mail</dt><dd>a</dd><dt>Status</dt><dd>b</dd><dt>Files</dt><dd>c</dd></dl>"
    project.write({"parts.html": "<h1>Parts</h1>" + "".join(map(record.format, range(100)))})
    weighed = []
    monkeypatch.setattr(lists, "_worth", lambda *pair: weighed.append(pair) or 0)
    assert ikkan.suggest(project.root) == weighed == []
