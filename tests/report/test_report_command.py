import json
import sys

import pytest
from lxml import html

from history.making import repository
from ikkan.workflows.report import parts as report_parts
from support import MKDOCS_YML, cli, copy_tree, run

SHARED = "one two three four five six seven eight nine ten"
ALSO_SHARED = "red orange yellow green blue indigo violet black white grey pink brown gold silver tan"
PAGES = {
    "index.md": f"# Home\n\n## Copy\n\n{SHARED}\n\n## Other\n\n{ALSO_SHARED}\n\n- apple\n- pear\n",
    "guide/fruit.md": f"# Fruit\n\n{SHARED}\n\n- apple\n\nSaid once, and only here.\n\n{ALSO_SHARED}\n",
}
BROKEN = "{every: {page: index.md}, in: {page: guide/fruit.md}, select: li}"
KEPT = "{every: {page: index.md, section: Copy}, in: {page: guide/fruit.md}, select: p}"


class Report:
    def __init__(self, file):
        self.tree = html.fromstring(file.read_bytes())
        self.data = {each.get("id")[5:]: json.loads(each.text) for each in self.tree.xpath("//script[@id]")}

    def text(self, view):
        return " ".join(self.tree.xpath(f"//*[@data-view='{view}']")[0].text_content().split())


def reported(project, status=0):
    result = cli("report", project.root, "-o", project.root / "report.html")
    assert result.exit_code == status, result.stderr
    return Report(project.root / "report.html"), result


def test_parts_with_no_data_say_how_to_get_some(project, opened):
    report, _ = reported(project.pages({"index.md": "# Home\n"}))
    assert "No constraint guards this site yet" in report.text("overview")
    assert "ikkan suggest" in report.text("findings") and "ikkan suggest" in report.text("map")
    assert "fetch-depth: 0" in report.text("updates") and "git" in report.text("evolution")
    assert str(project.root) not in (project.root / "report.html").read_text("utf-8")
    with opened(project.root / "report.html") as page:
        for tab in page.locator("nav a").all()[1:]:
            tab.click()
            page.locator(f"[data-view='{tab.get_attribute('href')[1:]}'] .empty:visible").wait_for()


def test_the_protected_share_counts_both_copies_of_what_is_compared(project):
    overview = reported(project.pages(PAGES).constrain(KEPT))[0].text("overview")
    assert "The one constraint is kept" in overview
    assert "40% is protected by a constraint 20 of the 50 words" in overview


def test_known_findings_are_neither_broken_nor_kept(project):
    assert "1 of 1 constraint is broken" in reported(project.pages(PAGES).constrain(BROKEN), 1)[0].text("overview")
    assert cli("baseline", project.root).exit_code == 0
    report, _ = reported(project)
    assert "has only known findings" in report.text("overview")
    assert [each["state"] for each in report.data["findings"] if each["rule"] == "rule"] == ["known"]


def test_a_failing_analysis_leaves_the_others(project, monkeypatch):
    monkeypatch.setattr(report_parts, "duplicates_project", lambda *_, **__: 1 / 0)
    report, result = reported(project.pages(PAGES).constrain(BROKEN), 1)
    assert "ZeroDivisionError" in report.text("duplicates") and "lacks near-duplicates" in result.stderr
    assert report.data["findings"][0]["rule"] == "rule"


def test_a_missing_extra_gives_its_command(project, monkeypatch):
    from ikkan.errors import missing_extra

    def needs_extra(*_, **__):
        raise missing_extra("learn", "Learning")

    monkeypatch.setattr(report_parts, "duplicates_project", needs_extra)
    assert "Run pip install python-crfsuite" in reported(project.pages(PAGES))[0].text("duplicates")


def test_a_check_that_could_not_be_done_is_no_pass(project):
    project.pages(PAGES).write({"a.json": "{"}).constrain("{every: {file: a.json, path: a}, in: {page: index.md}}")
    report, result = reported(project, 2)
    assert "could not be checked" in report.text("overview") and "a.json" in result.stderr


def test_history_alone_is_enough_but_nothing_is_not(project):
    assert cli("report", project.root, "-o", project.root / "report.html").exit_code == 2
    assert not (project.root / "report.html").exists()
    repository(project.root, [(0, {"docs/a.md": "# A\n"}), (40, {"docs/a.md": "# A\n\nMore.\n"})])
    (project.root / "docs/a.md").unlink()  # or it would be the site
    report, _ = reported(project)
    assert [page["edits"] for page in report.data["history"]["pages"]] == [2]
    assert "no Markdown" in report.text("suggestions")


@pytest.mark.parametrize(
    ("options", "source"),
    [
        ("", "https://github.com/o/r/blob/HEAD/docs/index.md?plain=1#L12"),
        ("edit_uri: edit/next/manual/\n", "https://github.com/o/r/blob/next/manual/index.md?plain=1#L12"),
    ],
)
def test_links_lead_to_the_published_site_and_the_repository(project, options, source):
    addresses = "site_url: https://example.org/docs\nrepo_url: https://github.com/o/r\n"
    report, _ = reported(project.pages(PAGES, MKDOCS_YML + addresses + options).constrain(BROKEN), 1)
    here, there = report.data["findings"][0]["places"][:2]
    assert (here["page"], here["source"]) == ("https://example.org/docs/#other", source)
    assert there["page"] == "https://example.org/docs/guide/fruit/"


def test_a_text_of_several_lines_is_shown_whole_and_an_outside_file_only_by_its_line(project):
    project.pages({"index.md": "# Home\n\nThe first line is the same,\nbut the second is not.\n"})
    project.write({"a.toml": 'private = "x"\ntext = "The first line is the same, but the second is now."\n'})
    report, _ = reported(project.constrain("{every: {page: index.md, select: p}, in: {file: a.toml, path: text}}"), 1)
    assert report.data["findings"][0]["places"][0]["text"] == "The first line is the same, but the second is not"
    assert "private" not in json.dumps(report.data["findings"])


@pytest.mark.parametrize("name", ["docs/index.md", "ikkan.yml", "docs"])
def test_it_replaces_none_of_the_projects_files(project, name):
    project.pages(PAGES).constrain(KEPT)
    result = cli("report", project.root, "-o", project.root / name)
    assert result.exit_code == 2 and "name another file" in result.stderr
    assert project.check() == []


def test_a_report_among_built_pages_is_not_one_of_them(project):
    project.write({f"{name}.html": f"<main><h1>{name}</h1><p>{SHARED}</p></main>" for name in "ab"})
    assert cli("report", project.root, "-o", project.root / "a.html").exit_code == 2
    first, second = ((reported(project), (project.root / "report.html").read_bytes())[1] for _ in range(2))
    assert first == second


def test_the_same_bytes_from_another_folder_and_hash_seed(project, tmp_path_factory):
    project.pages(PAGES).constrain(BROKEN)
    roots = project.root, copy_tree(project.root, tmp_path_factory.mktemp("elsewhere"))
    for seed, root in enumerate(roots):
        run(sys.executable, "-m", "ikkan", "report", "-o", "out/r.html", cwd=root, env={"PYTHONHASHSEED": str(seed)})
    assert (roots[0] / "out/r.html").read_bytes() == (roots[1] / "out/r.html").read_bytes()


def test_the_plugin_writes_it_even_when_the_build_fails(project):
    project.pages(PAGES, MKDOCS_YML + "plugins: [{ikkan: {report: report.html}}]\n").constrain(BROKEN)
    assert run("mkdocs", "build", cwd=project.root).returncode == 1
    built = (project.root / "report.html").read_bytes()
    reported(project, 1)
    assert built == (project.root / "report.html").read_bytes()
