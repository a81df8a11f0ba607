import json
import os

import pytest

from benchmarks.duplicates import verdicts_of
from history.making import at, git, repository
from ikkan.project.model import open_project
from ikkan.project.site import load_site
from ikkan.workflows.duplicates import Memory, duplicates_project
from support import MKDOCS_YML, cli, copy_tree

OPTIONS = {
    "timeout": ("30s", "How long to wait for an answer."),
    "retries": ("3", "How often to try again."),
    "ratio": ("1.0", "The share of requests to trace."),
    "mode": ("fast", "Which algorithm to use."),
    "verbose": ("false", "Whether to log each request."),
    "workers": ("4", "How many processes to start."),
}


def options(title, only=OPTIONS, **defaults):
    """The first option is on line 5."""
    rows = (f"| `{name}` | {defaults.get(name, OPTIONS[name][0])} | {OPTIONS[name][1]} |\n" for name in only)
    return f"# {title}\n\n| Option | Default | Description |\n|-|-|-|\n{''.join(rows)}"


def messages(project):
    return [finding["message"] for finding in project.json("duplicates")["findings"]]


def place(location):
    return f"{location['file']}:{location['line']}"


def test_a_conflict_names_the_field_and_points_to_both_rows(project):
    project.pages({"guide.md": options("Guide"), "reference.md": options("Reference", retries=5)})
    result = cli("duplicates", project.root, "--format", "json")
    (finding,) = json.loads(result.stdout)["findings"]
    assert (result.exit_code, finding["rule"], finding["severity"]) == (0, "ikkan/duplicates", "warning")
    assert finding["message"] == "retries: Default is 5 here, but 3 in guide.md"
    assert finding["location"] == {
        "file": "docs/reference.md",
        "line": 6,
        "column": 15,
        "end_line": 6,
        "end_column": 16,
    }
    assert list(map(place, finding["related"])) == ["docs/guide.md:6"]
    assert cli("duplicates", project.root, "--strict").exit_code == 1


def test_other_ways_to_write_a_value_are_no_conflict(project):
    other = options("Reference", ratio="1.000000", mode='"fast"', timeout="30 seconds", verbose="`False`")
    found = project.pages({"guide.md": options("Guide"), "reference.md": other}).json("duplicates")
    assert not found["findings"]
    assert [cluster["similarity"] for cluster in found["clusters"]] == [1]


def test_a_table_is_compared_with_a_list_and_with_sections(project):
    items = "".join(f"- `{name}`: {text} Default: `{value}`.\n" for name, (value, text) in OPTIONS.items())
    sections = "".join(f"## {name}\n\n{text}\n\n**Default:** {value}\n\n" for name, (value, text) in OPTIONS.items())
    pages = {"guide.md": f"# Guide\n\n{items}".replace("`4`", "`8`"), "reference.md": f"# Reference\n\n{sections}"}
    (finding,) = project.pages({**pages, "index.md": options("Overview")}).json("duplicates")["findings"]
    assert place(finding["location"]) == "docs/guide.md:8"
    assert finding["help"] == "guide.md is probably out of date, as 2 other copies agree"
    assert len(finding["related"]) == 2


def test_conflicts_come_before_missing_records_and_those_before_wording(project):
    text = "\nThe server keeps every request in its log for {} days, and then deletes it.\n"
    pages = {
        "a.md": options("Overview") + text.format(30),
        "b.md": options("Guide", list(OPTIONS)[:-1]) + text.format(14),
        "c.md": options("Reference", timeout="60s"),
    }
    findings = project.pages(pages).json("duplicates")["findings"]
    assert [(finding["kind"], finding["location"]["file"]) for finding in findings] == [
        ("differs", "docs/c.md"),
        ("missing", "docs/b.md"),
        ("wording", "docs/b.md"),
    ]
    assert findings[1]["message"] == "workers is missing here, but 2 other copies have it"
    assert findings[2]["message"] == 'this paragraph has "14" here, but "30" in a.md'
    project.write({"ikkan.yml": "duplicates: {paragraphs: false, exclude: c.md}"})
    assert messages(project) == ["workers is missing here, but the copy in a.md has it"]


def test_an_excerpt_lacks_nothing_but_can_conflict(project):
    excerpt = options("Quick start", ["timeout", "retries"], timeout="10s")
    project.pages({"a.md": options("Reference"), "b.md": options("Overview"), "start.md": excerpt})
    assert messages(project) == ["timeout: Default is 10s here, but 30s in a.md"]


@pytest.mark.parametrize(
    "titles",
    [
        {"alpha.md": "Alpha theme", "beta.md": "Beta theme"},
        {"a.md": "Theme A", "b.md": "Theme B"},
        {"themes/alpha.md": "Alpha", "themes/beta.md": "Beta"},
        {"http/options.md": "Options", "tcp/options.md": "Options"},
        {"server.md": "Server options", "client.md": "Client options"},
        {"theme_light.md": "Light", "theme_dark.md": "Dark"},
        {"a.md": "青テーマの設定", "b.md": "赤テーマの設定"},
        {"a.md": "Server", "b.md": "Agent"},
        {"a.md": "Class Math", "b.md": "Class StrictMath"},
        {"java/util/Date.md": "Class Date", "javax/util/Date.md": "Class Date"},
        {"a.md": "Aurora\n\nAurora is a light theme.", "b.md": "Nimbus\n\nNimbus is a dark theme."},
        {"a.md": "From v28 to v29", "b.md": "From v29 to v30"},
        {"v1/options.md": "Options", "v2/options.md": "Options"},
        {"options.md": "Options", "changelog.md": "Changes"},
    ],
)
def test_parallel_and_old_pages_are_meant_to_differ(project, titles):
    (one, first), (other, second) = titles.items()
    assert not messages(project.pages({one: options(first), other: options(second, retries=5)}))


@pytest.mark.parametrize("titles", [("Admin guide", "Developer guide"), ("Networking", "Security")])
def test_pages_on_other_topics_can_hold_copies(project, titles):
    assert len(messages(project.pages({"a.md": options(titles[0]), "b.md": options(titles[1], retries=5)}))) == 1


def test_a_page_with_two_parallel_tables_agrees_with_its_copy(project):
    page = options("Options") + "\n" + options("Options", retries=5)
    assert not messages(project.pages({"a.md": page, "b.md": page}))


def test_a_declared_title_is_a_page_s_subject(project):
    page = "---\ntitle: From v{} onwards\n---\n#" + options("Options", retries="{}")
    assert not messages(project.pages({"a.md": page.format(28, 3), "b.md": page.format(29, 5)}))


def test_a_misspelt_name(project):
    other = options("Reference").replace("`verbose`", "`followRedirect`")
    project.pages({"a.md": options("Guide").replace("`verbose`", "`followRedirects`"), "b.md": other})
    assert messages(project) == ["followRedirect: name is followRedirect here, but followRedirects in a.md"]


def test_a_table_is_compared_with_its_transpose(project):
    rows = "Plan | Seats | Disk\n-|-|-\nFree | 1 | 5 GB\nTeam | 10 | 50 GB\nFirm | 99 | 1 TB"
    columns = "Plan | Free | Team | Firm\n-|-|-|-\nSeats | 1 | 20 | 99\nDisk | 5 GB | 50 GB | 1 TB"
    assert messages(project.pages({"a.md": rows, "b.md": columns})) == ["Team: Seats is 20 here, but 10 in a.md"]


def test_an_office_has_another_holder_on_each_page(project):
    page = "# {}\n\n## Head Of Department\n\n- Email: {}@example.org\n- Room: 1\n"
    assert not messages(project.pages({"a.md": page.format("Physics", "ann"), "b.md": page.format("Law", "bo")}))


def test_a_column_that_differs_throughout_is_meant_to(project):
    other = options("Tuning", timeout="5s", retries=9, workers=64, mode="safe")
    assert not messages(project.pages({"reference.md": options("Reference"), "tuning.md": other}))


def test_a_person_is_the_same_on_any_page_and_a_title_is_not_a_person(project):
    head = "| Name | Title | Phone |\n|-|-|-|\n| Ann Lee | Professor | "
    project.pages(
        {
            "labs/optics.md": f"# Optics lab\n\n{head}1111 |\n| Bo Kim | Lecturer | 2222 |\n| Di Roy | Clerk | 5 |\n",
            "labs/fluids.md": f"# Fluids lab\n\n{head}1112 |\n| Cy Kim | Lecturer | 3333 |\n| Ed Poe | Clerk | 6 |\n",
        }
    )
    assert messages(project) == ["Ann Lee: Phone is 1111 here, but 1112 in labs/fluids.md"]


@pytest.mark.parametrize(
    ("authors", "count"), [("Bo Kim, Ann Lee", 0), ("Ann T. Lee, B. Kim", 0), ("A. Lee", 1), ("C. Lee, B. Kim", 1)]
)
def test_authors_may_be_abbreviated_and_reordered(project, authors, count):
    page = "Title | Authors | Year\n-|-|-\nFast joins on sorted streams | {} | 1999"
    assert len(messages(project.pages({"a.md": page.format("A. Lee, B. Kim"), "b.md": page.format(authors)}))) == count


def test_a_translation_keeps_the_values_of_its_original(project):
    rows = "| `timeout` | 30秒 | 応答を待つ時間。|\n| `retries` | 5 | 再試行の回数。|\n| `mode` | 高速 | 方式。|\n"
    translated = f"# 設定\n\n| オプション | 既定値 | 説明 |\n|-|-|-|\n{rows}"
    project.pages({"en/a.md": options("Server", ["timeout", "retries", "mode"]), "ja/a.md": translated})
    project.write({"ikkan.yml": "japanese: bigrams"})
    assert messages(project) == ["retries: Default is 5 here, but 3 in en/a.md"]


def test_paragraphs_that_fill_in_a_form_are_not_drift(project):
    text = "# {0}\n\nTo use the {0} backend, install its driver and then restart every one of the workers.\n"
    assert not messages(project.pages({"one.md": text.format("Redis"), "two.md": text.format("Memcached")}))
    text = "# Notes\n\nThe nightly job copies the whole database to the second site each {} before it is compacted.\n"
    assert messages(project.pages({"one.md": text.format("Monday"), "two.md": text.format("Friday")})) == [
        'this paragraph has "Friday" here, but "Monday" in one.md'
    ]


def test_severity_and_baseline(project):
    project.pages({"guide.md": options("Guide"), "reference.md": options("Reference", retries=5)})
    project.write({"ikkan.yml": "duplicates: {severity: error}"})
    assert cli("duplicates", project.root).exit_code == 1
    assert cli("baseline", "--duplicates", project.root).exit_code == 0
    os.utime(project.root / "docs/guide.md", (at(0), at(0)))  # which makes the other side the suspect
    assert not messages(project)
    project.pages({"reference.md": options("Reference", retries=6)})
    assert messages(project) == ["retries: Default is 3 here, but 6 in reference.md"]


@pytest.mark.parametrize("page", ["a.md", "b.md"])
def test_an_ignore_comment_at_either_copy_silences_it(project, page):
    pages = {"a.md": options("Guide"), "b.md": options("Reference", retries=5)}
    pages[page] = pages[page].replace("try again.", "try again. <!-- ikkan: ignore ikkan/duplicates -->")
    assert not messages(project.pages(pages))


def test_a_warm_caller_reads_each_page_once(project):
    opened = open_project(project.pages({"a.md": options("Guide"), "b.md": options("Reference", retries=5)}).root)
    site, memory = load_site(opened), Memory()
    first = duplicates_project(opened, site, memory=memory)
    indexes = dict(memory)
    assert duplicates_project(opened, site, memory=memory).findings == first.findings != []
    assert all(memory[page] is indexes[page] for page in site.pages.values())


def test_workers_give_the_same_bytes_and_an_unreadable_page_is_named(project):
    table = "<h1>Options</h1><table><tr><th>Option<th>Default<tr><td>a<td>1<tr><td>b<td>2<tr><td>c<td>{}</table>"
    project.write({"a.html": table.format(3), "b.html": table.format(4), "deep.html": "<div>" * 3000})
    alone, spread = (cli("duplicates", project.root, "--jobs", jobs) for jobs in (1, 2))
    assert "c: Default is 4 here, but 3 in a.html" in alone.stdout == spread.stdout
    assert "deep.html was skipped" in alone.stderr


@pytest.mark.parametrize("gap", ["\n  ", ""])
def test_places_are_exact_after_a_theme_s_menu(project, gap):
    menu = "<body>\n<nav>\n<a>Home</a>\n</nav>" + gap + '<article class="md-content__inner md-typeset">'
    page = menu + "<table><tr><th>Option<th>Default<tr><td>a<td>1<tr><td>b<td>2<tr><td>c<td>{}</table></article>"
    (finding,) = project.write({"a.html": page.format(3), "b.html": page.format(4)}).json("duplicates")["findings"]
    assert page.splitlines()[finding["location"]["line"] - 1][finding["location"]["column"] - 1 :].startswith("{}")


def test_a_site_with_nothing_to_compare_does_not_pass(project):
    project.pages({"a.md": options("Guide")}).write({"ikkan.yml": "duplicates: {exclude: '**'}"})
    assert cli("duplicates", project.root).exit_code == 2


def dated(tmp_path, days, other):
    files = {"mkdocs.yml": MKDOCS_YML, "docs/guide.md": options("Guide")}
    return repository(tmp_path / f"after-{days}", [(0, files), (days, {"docs/reference.md": other})])


def findings_in(root):
    return json.loads(cli("duplicates", root, "--format", "json").stdout)["findings"]


def test_the_page_updated_longer_ago_is_the_suspect(tmp_path):
    root = dated(tmp_path, 400, options("Reference", retries=5))
    (finding,) = findings_in(root)
    assert finding["location"]["file"] == "docs/guide.md"
    assert "guide.md is probably out of date" in finding["help"]
    assert "2020-01-01, by git" in finding["help"]

    git(tmp_path, "clone", "--depth=1", root.as_uri(), "shallow")
    os.utime(tmp_path / "shallow/docs/reference.md", (at(0), at(0)))
    (unsure,) = findings_in(tmp_path / "shallow")
    assert unsure["help"] == "either may be out of date, as a last update is unknown"
    assert unsure["fingerprint"] == finding["fingerprint"]

    (root / "docs/guide.md").write_text(options("Guide", retries=7))
    (edited,) = findings_in(root)
    assert edited["location"]["file"] == "docs/reference.md"
    assert "not committed yet" in edited["related"][0]["note"]


def test_pages_updated_far_apart_may_differ_more(tmp_path):
    other = options("Reference", list(OPTIONS)[:3], retries=5) + "".join(f"| `x{n}` | 1 | New. |\n" for n in range(3))
    assert not findings_in(dated(tmp_path, 1, other))
    root = dated(tmp_path, 400, other)
    assert [finding["kind"] for finding in findings_in(root)] == ["differs"]
    (root / "ikkan.yml").write_text("duplicates: {lambda: 0.9, mu: 3650}")
    assert not findings_in(root)


def test_without_git_front_matter_goes_before_the_file(project):
    project.pages(
        {"a.md": "---\nupdated: 2021-03-04\n---\n" + options("Guide"), "b.md": options("Overview", retries=5)}
    )
    assert "is unknown" in findings_in(project.root)[0]["help"]  # both files were just written
    os.utime(project.root / "docs/b.md", (at(0), at(0)))
    (finding,) = findings_in(project.root)
    assert "2020-01-01, by the file's time" in finding["help"]
    assert "2021-03-04, by its front matter" in finding["related"][0]["note"]


def test_traefik_has_real_conflicts_and_mkdocs_hardly_any(shared, tmp_path):
    first = findings_in(copy_tree(shared / "data/sites/traefik", tmp_path / "traefik"))[:20]
    ping = next(finding for finding in first if finding["message"].startswith("forwardingTimeouts.pingTimeout"))
    assert "is 0s here, but 15s" in ping["message"]
    assert any(finding["message"].startswith("accessLogs: Default is") for finding in first)
    assert verdicts_of(first).count(True) >= 15
    assert len(findings_in(copy_tree(shared / "data/sites/mkdocs", tmp_path / "mkdocs"))) <= 5


def test_the_readme_is_compared_with_the_pages(project):
    project.pages({"README.md": options("Reference")}).write({"README.md": options("Overview", retries=5)})
    (finding,) = project.json("duplicates")["findings"]
    assert {place(each) for each in (finding["location"], *finding["related"])} == {"README.md:6", "docs/README.md:6"}


@pytest.mark.parametrize(
    ("file", "head", "form", "line"),
    [
        ("action.yml", "inputs:\n", "  {}:\n    default: '{}'\n    description: {}\n", 6),
        ("values.yaml", "", "{}: {}  # {}\n", 2),
    ],
)
def test_a_file_that_defines_options_is_compared_too(project, file, head, form, line):
    text = head + "".join(form.format(name, *rest) for name, rest in OPTIONS.items())
    project.pages({"a.md": options("Reference", retries=5)}).write({file: text})
    (finding,) = project.json("duplicates")["findings"]
    assert {place(each) for each in (finding["location"], *finding["related"])} == {f"{file}:{line}", "docs/a.md:6"}
    result = cli("duplicates", project.write({file: "a: [b"}).root)
    assert f"{file} was skipped: it is not valid YAML" in result.stderr
