"""What a finding says must be true to someone who has the pages open."""

import pytest

from support import cli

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
        "ports: says No, but the Required column of b.html has no value for it; the closest key is port"
    ]


def test_a_key_with_nothing_to_count_agrees_with_zero(project):
    totals = "<h2>A</h2><p>1<h2>B</h2><p>0<h2>C</h2><p>2"
    constraint = "every: {page: a.html, select: p}\nin: {page: b.html, select: li, count: true}\nkey: {heading: h2}"
    assert messages(project, totals, "<h2>A</h2><li>x</li><h2>B</h2><h2>C</h2>", constraint) == [
        "C: says 2, but b.html (li) has no value for it"
    ]


def test_an_item_that_was_replaced_is_shown_as_it_was_compared(project):
    constraint = "every: {page: a.html, replace: {s$: '000 ms'}}\nin: {page: b.html}"
    assert messages(project, "5s", "5s", constraint) == ['says 5s, but b.html has 5s (compared as "5000 ms")']


@pytest.mark.parametrize(
    ("ours", "theirs", "steps", "said"),
    [
        ("It is v1.2.", "It is v1.3", "replace: {'^It is v': ''}", "v1.2 v1.3"),
        ("<a href=x/a-1.md>.</a>", "<a href=x/a-2.md>.</a>", "take: '@href'\nreplace: {a-: b}", "x/a-1.md x/a-2.md"),
        ("<a id=--a>1</a>", "<a id=--a>2</a>", "key: {take: '@id', replace: {'-': ''}}", "--a:"),
    ],
)
def test_a_value_is_quoted_as_the_page_has_it(project, ours, theirs, steps, said):
    side = "select: a\n" if "<a" in ours else ""
    [message] = messages(project, ours, theirs, f"every: {{page: a.html}}\nin: {{page: b.html}}\n{side}{steps}")
    assert set(said.split()) <= set(message.replace(",", " ").replace(";", " ").split())


def test_an_item_that_differs_from_several_pages_is_one_finding(project):
    constraint = "every: {page: a.html}\nin: {page: [b.html, c.html]}\nin_each: true\nkey: {take: '@lang'}"
    project.write({"c.html": "<body lang=en>3"})
    assert messages(project, "<body lang=en>1", "<body lang=en>2", constraint) == [
        "en: says 1, but b.html has 2; c.html has 3"
    ]


@pytest.mark.parametrize(
    ("steps", "offer"),
    [
        ("section: '## Setup'", "the nearest heading is Setup"),
        ("field: Default", "Default: is there but not bold, so use `take: lines` and `match: '^Default: (.+)'`"),
        ("where: {column: Required, match: yes}", "the Required column has No, Yes"),
        ("column: Required, key: {column: Nam}", "there is no column Nam; the nearest column is Name"),
        ("path: server.prt.number", "the nearest path is server.port"),
    ],
)
def test_a_step_that_finds_nothing_says_what_is_there(project, steps, offer):
    page = f"<h2>Setup</h2><p>Default: 3</p>{TABLE}<pre>server: {{host: a, port: 1}}</pre>"
    first, _ = messages(project, page, "", f"every: &a {{page: a.html, {steps}}}\nin: *a")
    assert first.endswith(f"finds nothing in a.html; {offer}")


def test_a_sibling_is_not_an_item_changed(project):
    constraint = "every: {page: a.html}\nin: {page: b.html}\nsplit: ' '"
    assert messages(project, "providers.docker.ca", "providers.docker.tls other", constraint) == [
        "providers.docker.ca is not in b.html; the closest is providers.docker.tls"
    ]


def test_explain_tells_an_excused_item_from_a_missing_one(project):
    project.write({"a.html": "x y", "b.html": "z w"})
    project.constrain("every: {page: a.html}\nin: {page: b.html}\nsplit: ' '\nexcept: x")
    lines = cli("explain", "rule", project.root).stdout.splitlines()
    assert [line.split()[::2] for line in lines[3:5]] == [["excused", "x"], ["missing", "y"]]


def test_a_group_written_as_in_other_languages_is_refused(project):
    project.write({"a.html": "x"}).constrain("every: {}\nin: {}\nreplace: {'(x)': $1}")
    result = cli("check", project.root)
    assert (result.exit_code, "write \\1 for the first group" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    "names", [("en/{}.md", "ja/{}.md"), ("{}.md", "ja/{}.md"), ("{}.en.md", "{}.ja.md"), ("{}.md", "{}.ja.md")]
)
@pytest.mark.parametrize("edited", [0, 1])
def test_a_missing_item_is_expected_in_its_own_language(project, names, edited):
    pages = {name.format(part): f"# {part}\n" for name in names for part in ("isobe", "minato")}
    for number, name in enumerate(names):
        listed = (name.format(part).rpartition("/")[2] for part in ("minato", "isobe")[: 1 + (number != edited)])
        pages[name.format("list")] = "".join(f"- [Name]({file})\n" for file in listed)
    sides = "every: {page: ['**/isobe*', '**/minato*'], take: address}\nin: {page: '**/list*', take: target}"
    [finding] = project.pages(pages).check(sides)
    assert {each.location.page for each in finding.related} == {names[edited].format("list")}
