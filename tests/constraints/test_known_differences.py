import pytest

from support import cli

TABLE = "| Name | Default |\n|-|-|\n| wait | {} |\n| port | {} |\n| mode | {} |"
FILES = {
    "index.html": "<p>Home",
    "en/a.md": TABLE.format(30, 80, "fast"),
    "ja/a.md": TABLE.format(60, 80, "fast") + "\n| extra | 1 |",
    "en/b.md": TABLE.format(30, 80, "fast"),
    "ja/b.md": TABLE.format(30, 80, "fast"),
}
PAIRED = "every: {file: 'en/{p}.md'}\nin: {file: 'ja/{p}.md'}\nboth_ways: true\n"
EACH = "every: {file: en/a.md}\nin: {file: 'ja/*.md'}\nin_each: true\nboth_ways: true\n"


@pytest.mark.parametrize("sides", [PAIRED, EACH])
@pytest.mark.parametrize("steps", ["column: Default", "column: Default\nkey: {column: Name}", "compare: records"])
def test_explain_writes_entries_that_excuse_todays_differences_and_no_others(project, sides, steps):
    assert project.write(FILES).check(sides + steps)
    entries = cli("explain", "rule", project.root).stdout.partition("add to `except`:")[2].partition("\n\n")[0]
    assert project.check(f"{sides}{steps}\nexcept:{entries}") == []
    assert "under `except`" in cli("check", project.root).stdout
    assert project.write({"ja/b.md": TABLE.format(60, 80, "fast")}).check()
    mended = project.write({"ja/a.md": FILES["en/a.md"], "ja/b.md": FILES["ja/b.md"]}).check()
    assert {finding.kind for finding in mended} == {"unused-exception"}
