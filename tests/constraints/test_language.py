"""Values, wildcards, groups, cells, classes, heads and partners."""

import pytest

from ikkan.constraints import items
from ikkan.document.options import options_in
from support import cli, places


@pytest.fixture
def project(project):
    return project.write({"index.html": "<p>Home"})


def messages(findings):
    return [finding.message for finding in findings]


def test_a_key_from_a_group_of_the_match(project):
    project.write({"a.txt": "port is 80, wait is 30", "b.txt": "30 for wait, 8080 for port"})
    rule = """
        every: {file: a.txt, match: '(?P<name>\\w+) is (\\d+)', key: {group: name}}
        in: {file: b.txt, match: '(\\d+) for (\\w+)', key: {group: 2}}
    """
    assert messages(project.check(rule)) == ["port: says 80, but b.txt has 8080"]
    assert "`match` has no group 3" in cli("check", project.constrain(rule.replace("p: 2", "p: 3")).root).stderr


@pytest.mark.parametrize(
    "text",
    [
        "Options:\n  -p, --port INTEGER  Where.  [env var: P; default: 8000;\n          1<=x]\n  --dry  No.",
        "k [--port P]\n\n  --port P, -p P\n        As for\n        --dry (default:\n        8000)\n  --dry",
        'Flags:\n  -p, --port string   Where (see docs) (default "8000")\n      --dry           No\n\nUse (default 1)',
        "  -p, --port <PORT>\n          Where\n\n          [default: 8000]\n\n      --dry\n          The default",
        "╭─ Options ─╮\n│ *  --port  -p  INTEGER  Where [default: 8000] │\n│    --dry   No   │\n╰──╯",
        "  -p,     --port N  Where [default: 8000]\n          --dry     No",
        "  --port=N  Where. Defaults to 8000.\n  --dry  Defaults to the last (default is to run).",
    ],
)
def test_options_in_help(text):
    found = [
        ([text[slice(*name)] for name in each.names], each.default and text[slice(*each.default)])
        for each in options_in(text)
    ]
    assert found == [(["--port"], "8000"), (["--dry"], None)]


def test_comparing_as_values(project):
    one, other = "Open 9am to 5pm from 1 April. Call 03-1234-5678.", "2024年4月1日から9時~{}。+81-3-1234-5678"
    project.write({"a.txt": one, "b.txt": other.format("17:00")})
    rule = "every: {file: a.txt}\nin: {file: b.txt}\nvalues: [time, date, phone]\nboth_ways: true\ncompare: values"
    assert project.check(rule) == []
    changed = project.write({"b.txt": other.format("18:00")}).check()
    assert [message.split()[0] for message in messages(changed)] == ["5pm", "18:00"]


@pytest.mark.parametrize(
    ("one", "other", "same"), [("nine", "九", True), ("90", "1m30s", True), ("3.1", "3.10", False)]
)
def test_whole_items_as_values(project, one, other, same):
    project.write({"a.txt": one, "b.txt": other})
    assert (project.check("every: {file: a.txt}\nin: {file: b.txt}\ncompare: values") == []) == same


def test_wildcards_in_names(project):
    project.write({"a.txt": "linux-arm-image\nlinux-x86-image\nrouters.web.rule\nmac-image"})
    project.write({"b.txt": "linux-*-image\nrouters.<name>.rule\nwindows-*\n*"})
    rule = "every: {file: a.txt}\nin: {file: b.txt}\ntake: lines\nboth_ways: true"
    assert places(project.check(f"{rule}\nwildcards: true")) == ["a.txt:4", "b.txt:3", "b.txt:4"]
    assert "a.txt:1" in places(project.check(rule))


def test_wildcards_in_keys(project):
    project.write({"a.yml": "x-a-image: one\nx-b-image: two", "b.yml": "x-*-image: one"})
    rule = "every: {file: a.yml}\nin: {file: b.yml}\npath: '*'\nkey: {take: name}\nwildcards: true"
    assert messages(project.check(rule)) == ["x-b-image: says two, but b.yml has one"]


@pytest.mark.parametrize("source", ["file", "page"])
def test_a_literal_name_wins_over_a_character_class(project, source):
    project.write({f"r/{name}.html": f"<p>{name}" for name in ("a", "i", "d", "1")})
    assert project.values(f"{{{source}: 'r/[a-z].html', exclude: 'r/[!id].html'}}") == ["d", "i"]
    assert project.values(f"{{{source}: 'r/[id].html'}}") == ["d", "i"]
    assert project.write({"r/[id].html": "<p>route"}).values(f"{{{source}: 'r/[id].html'}}") == ["route"]
    [gone] = project.check(f"every: {{{source}: [r/a.html, 'r/[xyz].html']}}\nin: {{{source}: r/a.html}}")
    assert gone.kind == "empty"


def test_a_list_of_paths_and_a_hint_for_lists(project):
    project.write({"p.toml": 'needs = ["clay"]\n[extras]\nheat = ["cone>=1"]'})
    assert project.values("{file: p.toml, path: [needs, 'extras.*.*'], match: '^\\w+'}") == ["clay", "cone"]
    [finding] = project.check("every: {file: p.toml, path: 'extras.*', match: '^\\w+'}\nin: {file: p.toml}")
    assert finding.message.endswith("for their members, write extras.*.*")


HEAD = """
    <html><head><title>Kiln</title>
    <meta name="keywords" content="Pots &amp; plates">
    <meta content="Pots &amp; plates" property="og:description">
    <script type="application/ld+json">
    {"@type": "Store",
     "telephone": "+81-3-1234-5678"}
    </script></head>
    <body><main><p>Call 03-1234-5679 for <b>Pots &amp; cups</b></main>
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_head(project, newline):
    project.write({"index.html": HEAD.lstrip().replace("\n", newline).encode()})
    phone = "every: {head: true, path: telephone}\nin: {values: phone}\ncompare: values"
    assert places(project.check(phone)) == ["index.html:6"]
    assert places(project.check("every: {head: true, field: 'og:description'}\nin: {select: b}")) == ["index.html:3"]
    assert project.values("{head: true, field: title}") == ["Kiln"]
    [finding] = project.write({"a.txt": "Kiln"}).check("every: {file: a.txt, head: true}\nin: {select: b}")
    assert "only HTML has a head" in finding.message


def test_a_page_that_needs_a_partner(project):
    project.write(dict.fromkeys(("a.html", "a.ja.html", "b.ja.html"), "<p>1"))
    rule = "every: {page: '{p}.html'}\nin: {page: '{p}.ja.html'}\nneeds_partner: true\n"
    assert messages(project.check(rule)) == ["index.html has no partner: there is no index.ja.html"]
    both = project.check(f"{rule}both_ways: true\nexcept: index.html")
    assert messages(both) == ["b.ja.html has no partner: there is no b.html"]


TABLE = "| Name | Size |\n|-|-|\n| {} | {} |\n| {} | {} |"


def test_a_changed_cell_is_one_finding_that_names_its_row(project):
    project.write({"a.md": TABLE.format("home", "ten", "spare", 30), "b.md": TABLE.format("spare", 30, "home", 45)})
    [finding] = project.check("every: {file: a.md}\nin: {file: b.md}\ncolumn: Size\nboth_ways: true")
    assert finding.message == "says ten, but b.md has 45 (in the row of home)"
    assert places(finding.related) == ["b.md:4"]


def test_cells_are_keyed_by_their_place_whatever_the_language(project):
    project.write({"a.md": TABLE.format("home", 10, "spare", 30), "b.md": TABLE.format("ホーム", 30, "予備", 10)})
    found = project.check("every: {file: a.md}\nin: {file: b.md}\nvalues: number\nkey: {take: cell}\nboth_ways: true")
    assert messages(found) == ["home / Size: says 10, but b.md has 30", "spare / Size: says 30, but b.md has 10"]


def test_a_change_is_still_named_among_thousands(project, monkeypatch):
    monkeypatch.setattr(items, "_MOST_COMPARED", 100)
    project.write({"a.txt": "\n".join(f"{number:04}-first-name" for number in range(200))})
    project.write({"b.txt": "\n".join(f"{number:04}-first-names" for number in range(200))})
    found = project.check("every: {file: a.txt}\nin: {file: b.txt}\ntake: lines\nboth_ways: true")
    assert [each.related[0].location.line for each in found] == list(range(1, 201))
