"""The same things, written in other ways. Each drift is caught, and the pages may gain text about something else."""

import pytest

from support import cli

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


def test_an_index_that_links_in_running_text(project):
    pages = {f"steps/{name}.md": "# Step" for name in COMMANDS}
    pages["steps/index.md"] = "# Steps\n\nRead " + each("[this]({}.md), ", COMMANDS)
    assert_catches(project, pages, "steps/crack.md", "# New")


def test_a_translation_keeps_its_number_of_items(project):
    pages = {"a.md": "# A\n\n## Staff\n\n- Mori\n- Kato", "a.ja.md": "# あ\n\n## 教員\n\n- 森\n- 加藤"}
    assert_catches(project, pages, "a.ja.md", pages["a.ja.md"] + "\n- 林")
