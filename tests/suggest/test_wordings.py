"""The same things, written in other ways. Each drift is caught, and the pages may gain text about something else."""

import json

import pytest

from support import cli, places

UNRELATED = "\n\n## Getting help\n\nAttach `debug.log`.\n\n- Say how\n- Say when\n\n```sh\nuname -a\n```\n"
DEFAULTS = {"workers": 4, "timeout": 30, "backlog": 512}
LIMIT = "Uploads are limited to 25 MB per file and are deleted after 30 days unless you pin them."
CODE = '```python\nfrom moth import Client\nclient = Client(token=TOKEN, region="eu")\nclient.upload("a.txt")\n```'


def table(header, *rows):
    return "".join(f"| {row} |\n" for row in (header, "|".join("-" for _ in header.split("|")), *rows))


def each(template, names):
    return "".join(template.format(name, DEFAULTS.get(name)) for name in names)


SETTINGS = table("Setting | Default", *(f"`{name}` | {value}" for name, value in DEFAULTS.items()))
COMMANDS = ["fire", "cool", "glaze", "shelf"]

# a.md, b.md, and a drift in b.md as (old, new)
CASES = {
    "program before its commands": (
        table("Command", *(f"`kiln {name}`" for name in COMMANDS)),
        each("## {}\n\n", COMMANDS),
        ("## cool", "## crack\n\n## cool"),
    ),
    "arguments": (each("- `{}` does it\n", COMMANDS), each("## `{} <file>`\n\n", COMMANDS), ("cool", "chill")),
    "endpoints": (table("Path", *(f"`/{name}`" for name in COMMANDS)), each("## GET /{}\n\n", COMMANDS), ("ool", "ut")),
    "choices": (
        "Set `step` to one of `fire`, `cool`, `glaze` or `shelf`. See `kiln.ini`.",
        each("## `{}`\n\n", COMMANDS),
        ("cool", "chill"),
    ),
    "default in a sentence": (SETTINGS, each("## {}\n\nA number. Defaults to `{}`.\n\n", DEFAULTS), ("30", "60")),
    "names in another case": (SETTINGS, SETTINGS.replace("timeout", "timeOut"), ("30", "60")),
    "default in a list": (SETTINGS, each("- `{}`: a number (default: {})\n", DEFAULTS), ("30", "60")),
    "variables": (
        "```sh\nexport DATABASE_URL=x\nexport SECRET_KEY=y\nexport LOG_LEVEL=z\n```",
        table("Variable", "`DATABASE_URL`", "`SECRET_KEY`", "`LOG_LEVEL`", "`CACHE_DIR`"),
        ("SECRET", "SIGNING"),
    ),
    "divided list": (
        table("担当", "森 葵", "加藤 蓮", "阿部 結衣", "森 葵"),
        "## 教員\n\n- 森 葵（教授）\n\n## 学生\n\n- 加藤 蓮（M2）\n- 阿部 結衣（M1）\n- 林 空（B4）\n",
        ("- 加藤 蓮（M2）\n", ""),
    ),
    "version in a file name": ("`pip install moth==1.8.2`", "Get `moth-1.8.2.tar.gz`.", ("1.8.2", "1.9.0")),
    "major version": ("It needs Node.js 20+.", "Use Node.js 20 or later.", ("20", "22")),
    "names in a sentence": (
        "Moth runs on Linux, FreeBSD, macOS and Windows without a compiler.",
        table("System", "Linux", "FreeBSD", "macOS", "Windows"),
        ("FreeBSD", "OpenBSD"),
    ),
    "versions in a sentence": (
        "It runs on Python 3.11, 3.12 or 3.13.",
        table("Python", "3.11", "3.12", "3.13"),
        ("11", "14"),
    ),
    "a matrix's headers": (
        table("Feature | SQLite | MySQL | DuckDB", "JSON | yes | yes | no"),
        table("Backend", "SQLite", "MySQL", "DuckDB"),
        ("| MySQL |", "| MySQL |\n| MariaDB |"),
    ),
    "commands in a help text": (
        "```\nUsage: kiln COMMAND\n\nCommands:\n" + each("  {}  Does it.\n", [*COMMANDS, "help"]) + "```",
        each("## `{}`\n\n", COMMANDS),
        ("cool", "chill"),
    ),
    "an example of the defaults": ("```yaml\n" + each("{}: {}\n", DEFAULTS) + "```", SETTINGS, ("30", "60")),
    "names with a prefix": (
        "Raise `cache.size` first.\n\nThen lower `cache.ttl` in `cache.yaml`.",
        each("## `cache.{}`\n\n", ["size", "ttl", "path"]),
        ("ttl", "max_age"),
    ),
    "scopes": (
        "Listing needs `repo:read`.\n\nPushing needs `repo:write`.",
        table("Scope | Grants", "`repo:read` | x", "`repo:write` | y"),
        ("write", "push"),
    ),
    "bold terms": (
        SETTINGS,
        each("**`{}`**\n\nA number.\n\n", DEFAULTS) + "**Note:** restart.",
        ("workers", "threads"),
    ),
    "folded terms": (SETTINGS, each("<details><summary>{}</summary>x</details>\n\n", DEFAULTS), ("workers", "threads")),
    "INI": (
        each("## `{}`\n\n", DEFAULTS),
        "```ini\n[moth]\n" + each("{} = {}s\n", DEFAULTS) + "```",
        ("back", "front"),
    ),
    "nested list": (
        "- Steps\n" + each("    - `{}`\n", COMMANDS) + "- Fuels\n    - gas\n    - wood\n",
        each("## `{}`\n\n", COMMANDS),
        ("cool", "chill"),
    ),
    "steps": (
        "1. Load the kiln\n2. Set the timer\n3. Let it cool",
        "## Step 1: Load the kiln\n\n## Step 2: Set the timer\n\n## Step 3: Let it cool",
        ("Set the timer", "Light it"),
    ),
    "lectures": (
        table("回 | 題目", "1 | 関係モデル", "2 | 正規化", "3 | 索引"),
        "## 第1回 関係モデル\n\n## 第2回 正規化\n\n## 第3回 索引",
        ("正規化", "結合"),
    ),
    "exit codes": (
        table("Code | Meaning", "0 | Done", "1 | Too hot", "2 | Bad usage"),
        "## Exit status\n\n- `0`: fine\n- `1`: overheated\n- `2`: see `--help`\n",
        ("- `2`", "- `3`: no fuel\n- `2`"),
    ),
    "ports": (
        table("Service | Port", "Web | 8443", "Metrics | 9102", "Gossip | 7946"),
        "Open these:\n\n- 8443 (in)\n- 9102 (in)\n- 7946 (both)\n",
        ("9102", "9103"),
    ),
    "dates": (
        table("Version | End of life", "3.1 | 2025-06-30", "3.2 | 2026-01-31", "4.0 | 2027-03-31"),
        table("Release | Fixed until", "3.1 | 2025-06-30", "3.2 | 2026-01-31", "4.0 | 2027-03-31"),
        ("01-31", "07-31"),
    ),
    "Maven and Gradle": (
        "```xml\n<artifactId>moth</artifactId>\n<version>1.8.2</version>\n```",
        "```\nimplementation 'org.example:moth:1.8.2'\n```",
        ("1.8.2", "1.9.0"),
    ),
    "only paragraph": (LIMIT, LIMIT, ("25", "50")),
    "only code": (CODE, CODE, ('"eu"', '"us"')),
}


def assert_catches(project, pages, file, text):
    assert cli("suggest", project.pages(pages).root, "--accept", "all").exit_code == 0
    assert project.pages({name: page + UNRELATED for name, page in pages.items()}).check() == []
    assert {finding.kind for finding in project.pages(pages | {file: text}).check()} & {"missing", "differs"}


@pytest.mark.parametrize("case", CASES)
def test_another_wording(project, case):
    one, other, drift = CASES[case]
    pages = {"a.md": f"# A\n\n{one}", "b.md": f"# B\n\n{other}"}
    assert_catches(project, pages, "b.md", pages["b.md"].replace(*drift))


def test_a_count_in_japanese(project):
    pages = {"a.md": "# 概要\n\n4個の手順があります。", "b.md": "# 手順一覧\n\n" + table("名前", *COMMANDS)}
    assert_catches(project, pages, "b.md", pages["b.md"] + "| crack |")


def test_an_index_that_links_in_running_text(project):
    pages = {f"steps/{name}.md": "# Step" for name in COMMANDS}
    pages["steps/index.md"] = "# Steps\n\nRead " + each("[this]({}.md), ", COMMANDS)
    assert_catches(project, pages, "steps/crack.md", "# New")


def test_a_translation_keeps_its_number_of_items(project):
    pages = {"a.md": "# A\n\n## Staff\n\n- Mori\n- Kato", "a.ja.md": "# あ\n\n## 教員\n\n- 森\n- 加藤"}
    assert_catches(project, pages, "a.ja.md", pages["a.ja.md"] + "\n- 林")


def test_a_list_that_names_the_pages_of_a_folder(project):
    pages = {f"steps/{name}.md": "No title." for name in COMMANDS} | {"a.md": "# A\n\n" + each("- `{}`\n", COMMANDS)}
    assert_catches(project, pages, "steps/crack.md", "# New")


def test_an_example_that_departs_from_a_default_is_not_held_to_the_others(project):
    example = "# A\n\n```yaml\nworkers: 4\ntimeout: 30\nbacklog: 512\nport: 99\n```"
    pages = {"a.md": example, "b.md": SETTINGS + "| `port` | 80 |"}
    assert cli("suggest", project.pages(pages).root, "--accept", "all").exit_code == 0
    assert project.pages({"a.md": example.replace("30", "60")}).check() == []


@pytest.mark.parametrize(
    ("file", "text", "name"),
    [
        ("docs/openapi.yaml", "paths:\n" + each("  /{}: {{get: {{}}}}\n", COMMANDS), "/{}"),
        ("kiln.schema.json", json.dumps({"properties": {name: {} for name in COMMANDS}}), "{}"),
        ("pyproject.toml", "[project.optional-dependencies]\n" + each("{} = []\n", COMMANDS), "{}"),
        ("action.yml", "inputs:\n" + each("  {}: {{}}\n", COMMANDS), "{}"),
        (".env.example", each("KILN_{}=\n", map(str.upper, COMMANDS)), "KILN_{}"),
    ],
)
def test_names_that_a_file_of_the_project_defines(project, file, text, name):
    names = [name.format(command.upper() if "_" in name else command) for command in COMMANDS]
    project.pages({"a.md": table("Name", *map("`{}`".format, names))}).write({file: text, "package.json": "{broken"})
    result = cli("suggest", project.root, "--accept", "all")
    assert result.exit_code == 0 and "package.json was left out" in result.stderr
    assert project.check() == []
    [finding] = project.write({file: text.replace("cool", "coil").replace("COOL", "COIL")}).check()
    assert {finding.location.file, finding.related[0].location.file} == {"docs/a.md", file}


def test_the_revision_of_a_hook_follows_the_manifest(project):
    hooks = (
        "```yaml\n- repo: https://example.com/kiln\n  rev: v0.9.2\n- repo: https://example.com/x\n  rev: v1.0.0\n```"
    )
    manifest = '[project]\nname = "kiln"\nversion = "0.9.2"'
    cli("suggest", project.pages({"a.md": hooks}).write({"pyproject.toml": manifest}).root, "--accept", "all")
    assert project.check() == []
    assert places(project.write({"pyproject.toml": manifest.replace("9.2", "10.0")}).check()) == ["docs/a.md:3"]


def test_a_column_with_a_full_stop_still_names_its_suggestion(project):
    pages = {
        "a.md": table("Cmd.", *map("`{}`".format, COMMANDS)),
        "b.md": each("## `{}`\n\n", [*COMMANDS, "x", "y", "z"]),
    }
    assert [each["name"] for each in project.pages(pages).json("suggest")["suggestions"]] == ["a-cmd-in-b"]
