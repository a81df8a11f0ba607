import pytest

from support import places

TABLE = """\
# Options

| Option | Default | Description |
|-|-|-|
| `port` | 80 | Where to listen. |
| `ratio` | 1.0 | How much to trace. |
| `host` | "a" | What to bind. |
"""
LIST = """\
# Guide

- `host`: What to bind.
    - Default: a
- `ratio`: How much to trace
    - Default: 1.00
- `port`: Where to listen.
    - Default: 80
"""
RULE = "every: {page: a.md}\nin: {page: b.md}\ncompare: records\n"


def check(project, other, more=""):
    return project.pages({"a.md": TABLE, "b.md": other}).check(RULE + more)


def test_records_hold_whatever_their_order_and_layout(project):
    assert not check(project, LIST, "both_ways: true")


def test_a_field_that_differs_is_one_finding_at_both_values(project):
    (finding,) = check(project, LIST.replace("80", "81"), "both_ways: true")
    assert (finding.kind, finding.message) == ("differs", "port / Default: says 80, but b.md has 81")
    assert places([finding, *finding.related]) == ["docs/a.md:5", "docs/b.md:8"]


@pytest.mark.parametrize("other", [TABLE.replace("| 80 |", "| |"), TABLE.replace("listen", "connect")])
def test_an_emptied_or_reworded_field_differs(project, other):
    assert [finding.kind for finding in check(project, other)] == ["differs"]


def test_a_missing_record(project):
    other = TABLE.replace("`port`", "`socket`")
    assert [(finding.kind, finding.location.line) for finding in check(project, other)] == [("missing", 5)]
    assert not check(project, other, "except: [port]")


def test_ratio_is_the_least_similarity(project):
    assert not check(project, TABLE.replace("80", "81"), "ratio: 0.66")
    assert "similarity 0.66" in check(project, TABLE.replace("80", "81"), "ratio: 0.67")[0].message


def test_only_the_selected_columns_are_compared(project):
    project.pages({"a.md": TABLE, "b.md": TABLE.replace("listen", "connect").replace("1.0", "2")})
    findings = project.check("every: {page: a.md, column: Default}\nin: {page: b.md}\ncompare: records")
    assert [finding.message for finding in findings] == ["ratio / Default: says 1.0, but b.md has 2"]


def test_it_never_passes_on_names_alone_or_on_no_records(project):
    assert len(check(project, "Option | Since\n-|-\nport | 1\nratio | 2\nhost | 3")) == 3
    project.pages({"a.md": "# Only prose\n\nNothing else."})
    assert [finding.kind for finding in project.check(RULE)] == ["empty"]


def test_learned_attributes_make_records(project):
    papers = [
        ("Ann Lee", "Fast joins on sorted streams", 1999),
        ("Bo Kim", "A theory of lazy indexes", 2001),
        ("Cy Ito", "Counting without sorting twice", 2004),
        ("Di Roy", "Locks considered as queues", 2010),
    ]
    text = "# Papers\n\n" + "".join(f'- {author}. "{title}". {year}.\n' for author, title, year in papers)
    examples = ", ".join(f"{{authors: {author}, title: {title}, year: {year}}}" for author, title, year in papers[:2])
    settings = f"objects:\n  papers:\n    pages: '*.md'\n    examples:\n      a.md: [{examples}]"
    project.pages({"a.md": text, "b.md": text.replace("2010", "2011")})
    rule = "every: {page: a.md, field: [title, year]}\nin: {page: b.md, field: [title, year]}\ncompare: records"
    (finding,) = project.check(rule, settings)
    assert finding.message == "Locks considered as queues / year: says 2010, but b.md has 2011"
    (found,) = project.json("duplicates")["findings"]
    assert found["message"] == "Locks considered as queues: year is 2011 here, but 2010 in a.md"
