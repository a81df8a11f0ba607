"""A constraint never passes by checking nothing."""

import pytest

from support import cli

PAGES = {"index.md": "# Home\n\n## Options\n\n| Name | Default |\n|-|-|\n| a | 1 |\n\n**Size:** 2", "en/a.md": "a"}


@pytest.mark.parametrize(
    ("side", "message"),
    [
        ("{page: indx.md}", "there is no page indx.md; the nearest is index.md"),
        ("{page: [index.md, gone.md]}", "there is no page gone.md"),
        ("{page: 'ja/*.md'}", "no page matches ja/*.md"),
        ("{page: 'en/*', exclude: en}", "`exclude` leaves no page"),
        ("{file: READ.md}", "there is no file READ.md"),
        ("{section: Option}", "`section: Option` finds nothing in any of 2 pages; the nearest heading is Options"),
        ("{section: Options, column: Defaults}", "the nearest column is Default"),
        ("{field: Sizes}", "the nearest label is Size"),
        ("{column: Name, where: {column: Nam, match: a}}", "the nearest column is Name"),
        ("{select: h5}", "`select: h5` finds nothing"),
        ("{select: h1, nth: 2}", "`nth: 2` finds nothing"),
        ("{path: a.b}", "`path: a.b` finds nothing"),
        ("{take: target}", "`take: target` finds nothing"),
        ("{match: zzz}", "`match: zzz` finds nothing"),
    ],
)
def test_an_empty_side_is_an_error_that_names_the_step(project, side, message):
    [finding] = project.pages(PAGES).check(f"every: {{page: index.md}}\nin: {side}\nseverity: warning")
    assert (finding.kind, finding.severity) == ("empty", "error")
    assert (finding.location.file, finding.location.line) == ("ikkan.yml", 4)
    assert message in finding.message


@pytest.mark.parametrize(
    ("constraint", "message"),
    [
        ("every: {page: 'en/{p}.md'}\nin: {page: '{p}x.md'}", "make no pair of pages"),
        ("every: {key: {column: Name}}\nin: {key: {heading: h2}}\ncolumn: Default", "share no key"),
        ("every: {select: h1}\nin: {}\nkey: {column: Name}", "`key` finds nothing"),
        ("every: {match: ':'}\nin: {}\ncompare: words", "nothing was compared"),
        ("every: {}\nnot_in: {section: Gone}", "`section: Gone` finds nothing"),
        ("every: {match: '0|1'}\nin: {column: Gone, count: true}", "`column: Gone` finds nothing"),
    ],
)
def test_other_ways_of_checking_nothing(project, constraint, message):
    finding, *_ = project.pages(PAGES).check(constraint)
    assert finding.kind == "empty"
    assert message in finding.message


def test_under_not_in_and_count_a_side_may_hold_no_item(project):
    project.pages({"index.md": "0 left\n\n## Todo\n\n| Name |\n|-|\n"})
    assert project.check("every: {match: left}\nnot_in: {section: Todo, select: li}") == []
    assert project.check("every: {match: '\\d'}\nin: {column: Name, count: true}") == []


@pytest.mark.parametrize("settings", ["", "constraints:\n  a: {every: {}, in: {}, severity: off}"])
def test_no_constraint_exits_2(project, settings):
    result = cli("check", project.pages(PAGES).write({"ikkan.yml": settings}).root)
    assert result.exit_code == 2
    assert "ikkan suggest" in result.stderr
