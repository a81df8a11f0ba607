"""What a finding says must be true to someone who has the pages open."""

import pytest

TABLE = "<table><tr><th>Name<th>Required<tr><td>port<td>No<tr><td>host<td>Yes<tr><td>user<td>Yes</table>"


def messages(project, every, other, constraint):
    return [finding.message for finding in project.write({"a.html": every, "b.html": other}).check(constraint)]


@pytest.mark.parametrize(
    ("steps", "description"),
    [
        (
            "column: Name, where: {column: Required, match: Yes}",
            "the Name column of b.html (where Required matches Yes)",
        ),
        ("section: Setup, select: li", "the Setup section of b.html (li)"),
        ("take: code", "the code of b.html"),
        ("path: '*', take: name", "b.html (path: *)"),
    ],
)
def test_the_other_side_is_described_with_what_narrows_it(project, steps, description):
    other = f"<h2>Setup</h2>{TABLE}<ul><li>a<li>b</ul><pre>a: 1\nb: 2</pre>"
    constraint = f"every: {{page: a.html}}\nin: {{page: b.html, {steps}}}"
    assert messages(project, "port", other, constraint) == [f"port is not in {description}"]


def test_only_the_closest_orphan_is_an_item_changed(project):
    constraint = "every: {page: a.html}\nin: {page: b.html}\nsplit: ' '"
    assert messages(project, "log.file log.fileMode", "log.file_mode other", constraint) == [
        "log.file is not in b.html; the closest is log.file_mode",
        "says log.fileMode, but b.html has log.file_mode",
    ]


def test_a_key_with_no_entry_is_offered_the_closest_key(project):
    constraint = "every: {page: a.html}\nin: {page: b.html}\ncolumn: Required\nkey: {column: Name}"
    assert messages(project, TABLE.replace("port", "ports"), TABLE, constraint) == [
        "ports: says No, but has no entry in the Required column of b.html; the closest is port"
    ]


def test_a_key_with_nothing_to_count_agrees_with_zero(project):
    totals = "<h2>A</h2><p>1<h2>B</h2><p>0<h2>C</h2><p>2"
    constraint = "every: {page: a.html, select: p}\nin: {page: b.html, select: li, count: true}\nkey: {heading: h2}"
    assert messages(project, totals, "<h2>A</h2><li>x</li><h2>B</h2><h2>C</h2>", constraint) == [
        "C: says 2, but has no entry in b.html (li)"
    ]
