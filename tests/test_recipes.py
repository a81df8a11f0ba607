"""Each recipe passes on a site that agrees, and each of its constraints catches a drift."""

import pytest

from support import MKDOCS_YML, REPOSITORY, places

RECIPES = REPOSITORY / "constraints/recipes"
SITE = {
    "mkdocs.yml": MKDOCS_YML,
    "README.md": "# mytool\n\n## Features\n\n* **Fast**\n* Small",
    "pyproject.toml": '[project]\nversion = "1.2.0"\nrequires-python = ">=3.11"',
    "openapi.yml": "paths:\n  /users/{id}:\n    parameters: []\n    get: {}\n    delete: {}",
    "docs/index.md": "## Features\n\n- Fast.\n- Small.\n\n## Use\n\n`mytool==1.2.0` needs Python 3.11+ and "
    "`MYTOOL_HOME`.\n\n| Option | Default |\n|-|-|\n| wait | 5,000 |",
    "docs/changelog.md": "`mytool==0.1` needed Python 3.8+ and `MYTOOL_OLD`.",
    "docs/options.md": "## wait\n\n**Default:** `5000`",
    "help.txt": "Options:\n  -w, --wait TIME  How long.  [default: 1m30s]\n  --help           Show this.",
    "docs/cli.md": "| Option | Default |\n|-|-|\n| `--wait` | 90 seconds |",
    "docs/environment.md": "## MYTOOL_HOME",
    "docs/api.md": "## GET /users/{id} {#get}\n\n## DELETE /users/{id} {#delete}\n\n## Errors",
    "docs/rules/index.md": "- [A](a.md#why)\n- [B](b.md)",
    "docs/rules/a.md": "# A",
    "docs/rules/b.md": "# B",
    "docs/en/a.md": "## Settings {#settings}\n\n[Top](a.md)\n\n"
    "```sh\nrun --fast  # quickly\n```\n\n| Day |\n|-|\n| 1 April |",
    "docs/ja/a.md": "## 設定 {#settings}\n\n[先頭](a.md)\n\n"
    "```sh\nrun --fast  # すばやく\n```\n\n| 日 |\n|-|\n| 4月1日 |",
    "docs/members/ito.md": "## Papers\n\n- K. Ito. Old timetables. 2031.",
    "docs/publications.md": "- Ito, K. (2031): Old Timetables, pp. 1-4.\n- Sato, M. (2030): Maps.",
}
DRIFTS = [
    ("index-is-complete", "docs/rules/index.md", "\n- [B](b.md)", "", "docs/rules/b.md:1"),
    ("translations", "docs/en/a.md", "--fast", "--faster", "docs/en/a.md:6"),
    ("translations", "docs/en/a.md", "[Top]", "## New\n[Top]", "docs/en/a.md:3"),
    ("translations", "docs/ja/a.md", "(a.md)", "(a.md#x)", "docs/en/a.md:3"),
    ("translations", "docs/ja/a.md", "4月", "5月", "docs/en/a.md:11"),
    ("help", "help.txt", "1m30s", "2m", "help.txt:2"),
    ("help", "help.txt", "  --help", "  --dry  No.\n  --help", "help.txt:3"),
    ("readme-and-home-page", "README.md", "* Small", "* Small\n* Free", "README.md:7"),
    ("version", "pyproject.toml", "1.2.0", "1.3.0", "docs/index.md:8"),
    ("version", "pyproject.toml", "3.11", "3.12", "docs/index.md:8"),
    ("routes", "openapi.yml", "    get: {}", "    get: {}\n    put: {}", "openapi.yml:5"),
    ("names-are-defined", "docs/options.md", "`5000`", "`MYTOOL_WAIT`", "docs/options.md:3"),
    ("defaults", "docs/options.md", "5000", "6000", "docs/index.md:12"),
    ("papers", "docs/publications.md", "2031", "2032", "docs/members/ito.md:3"),
]


def test_every_recipe_has_a_drift():
    assert {drift[0] for drift in DRIFTS} == {file.stem for file in RECIPES.iterdir()}


@pytest.mark.parametrize(("recipe", "file", "old", "new", "place"), DRIFTS, ids=[drift[0] for drift in DRIFTS])
def test_recipe(project, recipe, file, old, new, place):
    project.write(SITE | {"constraints/recipe.yml": (RECIPES / f"{recipe}.yml").read_bytes()})
    assert project.check() == []
    assert places(project.write({file: SITE[file].replace(old, new)}).check()) == [place]
