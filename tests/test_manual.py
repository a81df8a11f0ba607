"""The README and the quick starts are followed as a reader would follow them."""

import json
import re

import pytest

from diff.repos import EDIT, Repo
from support import REPOSITORY, cli, copy_tree, run

CASE = REPOSITORY / "tests/drift-cases/option-missing-from-summary-table"
# These run in the clone. They only resolve what they would do: one would reinstall ikkan, the other run this test.
DRY_RUNS = {"pip": {"PIP_DRY_RUN": "1", "PIP_NO_BUILD_ISOLATION": "0", "PIP_NO_INDEX": "1"}, "make": {"MAKEFLAGS": "n"}}


def blocks(page):
    return re.findall(r"(?ms)^```(\w+)\n(.*?)^```$", (REPOSITORY / page).read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", ["README.md", "docs/start.md"])  # a constraint keeps the Japanese one's code the same
def test_following_the_page(project, page):
    (copy_tree(CASE / "project", project.root) / "ikkan.yml").unlink()
    Repo(project.root).git("init")
    Repo(project.root).commit()
    assert {language for language, _ in blocks(page)} - {"console"} == {"sh", "yaml", "text"}
    for language, text in blocks(page):
        if language == "yaml":
            with (project.root / text.split()[1]).open("a", encoding="utf-8") as file:
                file.write(text)
        elif language == "sh":
            for line in text.splitlines():
                dry = DRY_RUNS.get(line.split()[0])
                result = run("sh", "-c", line, cwd=REPOSITORY if dry else project.root, env=dry)
                assert result.returncode == 0, (line, result.stdout, result.stderr)
        elif language == "text":
            copy_tree(CASE / "edit", project.root)
            finding = text.partition("\n\n")[0]
            built = run("mkdocs", "build", cwd=project.root)
            assert (built.returncode, finding in built.stderr) == (1, True)
            (project.root / "constraints/suggested.yml").unlink(missing_ok=True)
            assert run("ikkan", "check", cwd=project.root).stdout == text


@pytest.mark.parametrize("page", ["README.md", "docs/diff.md"])
def test_diff_prints_what_is_shown(page, tmp_path):
    [shown] = [text for language, text in blocks(page) if language == "console"]
    command, _, output = shown.partition("\n")
    assert run(*command.split()[1:], cwd=Repo.of(tmp_path).write(EDIT).root).stdout.startswith(output)


def test_the_api_example_runs():
    [(_, code)] = blocks("docs/api.md")
    result = run("python", "-c", code, cwd=REPOSITORY)
    assert (result.returncode, "every:" in result.stdout) == (0, True), result.stderr


def test_the_committed_schema_is_current():
    committed = json.loads((REPOSITORY / "docs/schema.json").read_text(encoding="utf-8"))
    assert committed == json.loads(cli("schema").stdout), "run: ikkan schema > docs/schema.json"
