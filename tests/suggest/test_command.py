import json
import os
import pty
import subprocess
import sys

import pytest
import yaml
from click.testing import CliRunner

import ikkan
from ikkan.discovery.suggest.writing import constraint_yaml
from ikkan.hosts.cli import main, progress
from ikkan.project import corpus as suggest_corpus
from ikkan.project.model import open_project
from ikkan.project.site import load_site
from ikkan.workflows.suggest import Memory, duplicated_in
from support import cli, copy_tree, run


def page(title, *lists):
    sections = (
        f"<h2>{name}</h2>\n<ul>\n{''.join(f'<li>{item}</li>{os.linesep}' for item in items)}</ul>"
        for name, items in lists
    )
    return f"<!doctype html><meta charset=utf-8><body><h1>{title}</h1>\n{''.join(sections)}"


FORMATS = ("Formats", ["plain text", "rich text", "portable document", "web archive", "open document"])
PORTS = ("Ports", ["North Quay", "Old Basin", "Ferry Slip", "Coal Wharf"])


@pytest.fixture
def site(project):
    """One list is the same on two pages, and one lacks an item."""
    short = ("Ports", PORTS[1][:-1])
    return project.write(
        {"a.html": page("A", FORMATS, PORTS), "b.html": page("B", FORMATS), "c.html": page("C", short)}
    )


def listed(site, *arguments):
    return site.json("suggest", *arguments)["suggestions"]


def written(site):
    return (site.root / "constraints/suggested.yml").read_bytes()


def test_json_has_both_places_and_the_constraint_as_it_is_written(site):
    holding, broken = listed(site)
    assert (holding["holds"], broken["holds"]) == (True, False)
    assert holding["score"] > broken["score"]
    assert {holding["location"]["file"], holding["related"][0]["file"]} == {"a.html", "b.html"}
    assert "Coal Wharf" in broken["findings"][0]["message"]
    assert listed(site, "--top", "1") == [holding]
    cli("suggest", site.root, "--accept", "all")
    assert yaml.safe_load(written(site)) == {"constraints": {holding["name"]: holding["constraint"]}}


def test_text_shows_what_is_missing_and_writes_nothing(site):
    before = sorted(site.root.rglob("*"))
    result = cli("suggest", site.root)
    assert result.exit_code == 0
    assert all(part in result.stdout for part in ("holds: false", "Coal Wharf", "a.html:", "both_ways: true"))
    assert sorted(site.root.rglob("*")) == before


def test_one_that_does_not_hold_is_accepted_as_a_warning(site):
    holding, broken = listed(site)
    cli("suggest", site.root, "--accept", broken["id"])
    assert [finding.severity for finding in site.check()] == ["warning"]
    assert [each["id"] for each in listed(site)] == [holding["id"]]


def test_a_rejection_outlasts_edits_and_its_mirror_image_does_not_come_instead(site):
    holding, broken = listed(site)
    assert site.json("suggest", "--reject", broken["id"])["rejected"] == [broken["id"]]
    site.write({"c.html": page("C", ("Ports", [*PORTS[1], "New Pier"]))})
    assert [each["id"] for each in listed(site)] == [holding["id"]]


def test_accept_all_passes_over_one_that_is_rejected_with_it(site):
    assert site.json("suggest", "--accept", "all", "--reject", listed(site)[0]["id"])["accepted"] == []


def test_an_id_is_found_below_the_top(site):
    assert site.json("suggest", "--top", "1", "--accept", listed(site)[1]["id"])["accepted"]


def test_an_unknown_id_changes_nothing(site):
    result = cli("suggest", site.root, "--accept", "all", "--reject", "00000000")
    assert (result.exit_code, "no suggestion 00000000" in result.stderr) == (2, True)
    assert not (site.root / "constraints").exists()


MINE = "every: {page: a.html, select: h1}, in: {page: a.html, select: h1}"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# only a comment",
        "constraints:\n",
        f"\ufeffconstraints:\r\n    # mine\r\n    mine: {{{MINE}}}  # keep",
        f"constraints:\n  a-formats-in-b: {{{MINE}}}\n",
    ],
)
def test_accepting_only_appends(site, text):
    site.write({"constraints/suggested.yml": text.encode()})
    declared = len(open_project(site.root).settings.constraints)
    assert cli("suggest", site.root, "--accept", "all").exit_code == 0
    assert written(site).startswith(text.encode())
    assert written(site).count(b"\r\n") in (0, written(site).count(b"\n"))
    assert len(open_project(site.root).settings.constraints) == declared + 1


def test_accepting_adds_above_a_later_key(site):
    site.write({"constraints/suggested.yml": f"constraints:\n  mine: {{{MINE}}}\nx-notes: kept\n"})
    cli("suggest", site.root, "--accept", "all")
    assert written(site).endswith(b"\nx-notes: kept\n")
    assert len(open_project(site.root).settings.constraints) == 2


@pytest.mark.parametrize(
    "content", [f"constraints: {{mine: {{{MINE}}}}}\n".encode(), "constraints:\n".encode("utf-16")]
)
def test_a_file_that_cannot_be_appended_to_is_left_alone(site, content):
    result = cli("suggest", site.write({"constraints/suggested.yml": content}).root, "--accept", "all")
    assert (result.exit_code, "suggested.yml" in result.stderr, written(site)) == (2, True, content)


@pytest.mark.parametrize(("typed", "left"), [("what\na\nr\n", 0), ("\nq\n", 2), ("a\n", 1)])
def test_interactive_saves_each_decision_at_once(site, typed, left):
    assert CliRunner().invoke(main, ["suggest", str(site.root), "--interactive"], input=typed).exit_code == 0
    assert len(listed(site)) == left


@pytest.mark.parametrize(
    "text", ["no", "3.10", "#intro", "a: b, c", "it's", "**", "{x}", "a\x1b[2J\u2028b", "日本語", "a "]
)
def test_a_page_s_text_stays_text_in_yaml(text):
    constraint = {"every": {"section": text, "replace": {text: ""}}, "why": text}
    assert yaml.safe_load(constraint_yaml(text, constraint)) == {text: constraint}
    assert "\x1b" not in constraint_yaml(text, constraint)


def test_an_unreadable_page_is_named_and_the_rest_goes_on(site):
    result = cli("suggest", site.write({"d.html": b"<meta charset=utf-8><p>caf\xe9 \xff"}).root, "--format", "json")
    assert "d.html was left out" in result.stderr
    assert len(json.loads(result.stdout)["suggestions"]) == 2


def test_jobs_and_hash_seeds_change_nothing(site):
    one, two = (run("ikkan", "suggest", site.root, "-j", jobs, env={"PYTHONHASHSEED": jobs}) for jobs in "12")
    assert one.stdout == two.stdout
    assert "holds" in one.stdout


def test_a_warm_host_has_only_its_changed_page_indexed_again(site, monkeypatch):
    project, memory, indexed = open_project(site.root), Memory(), []
    pages = load_site(project)
    assert [each.holds for each in duplicated_in(project, pages, ["c.html"], memory).suggestions] == [False]
    index_page = suggest_corpus.index_page
    monkeypatch.setattr(
        suggest_corpus, "index_page", lambda page, words: indexed.append(page.name) or index_page(page, words)
    )
    pages.pages["c.html"] = load_site(open_project(site.write({"c.html": page("C", PORTS)}).root)).pages["c.html"]
    assert [each.holds for each in duplicated_in(project, pages, ["c.html"], memory).suggestions] == [True]
    assert indexed == ["c.html"]


def test_progress_goes_to_standard_error_only_when_the_work_is_long(monkeypatch, capsys):
    for seconds, expected in ((60, ""), (0, "Reading: 1 of 2\nReading: 2 of 2\n")):
        monkeypatch.setattr(progress, "_SECONDS_BETWEEN_LINES", seconds)
        with progress.progress() as track:
            assert list(track("ab", 2, "Reading")) == ["a", "b"]
        assert capsys.readouterr() == ("", expected)


def test_a_terminal_gets_a_bar():
    script = (
        "from ikkan.hosts.cli import progress as p\np._SECONDS_TO_BAR = 0\n"
        "with p.progress() as track: print(list(track('ab', 2, 'Reading')))"
    )
    ours, theirs = pty.openpty()
    done = subprocess.run([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=theirs, env={"TERM": "xterm"})
    assert done.stdout == b"['a', 'b']\n"
    assert b"2/2" in os.read(ours, 10_000)
    os.close(ours)
    os.close(theirs)


def test_suggestions_alone_catch_the_drift_cases(shared, tmp_path):
    missed = []
    for case in sorted((shared / "drift-cases").iterdir()):
        root = copy_tree(case / "project", tmp_path / case.name)
        (root / "ikkan.yml").unlink()
        cli("suggest", root, "--accept", "all")
        before = cli("check", root).exit_code
        if (before, cli("check", copy_tree(case / "edit", root)).exit_code) != (0, 1):
            missed.append(case.name)
    assert missed == ["ja-member-also-alumni"]  # nothing on a site shows that two lists must stay apart


def test_on_a_real_site_what_is_accepted_passes(shared, tmp_path):
    root = copy_tree(shared / "data/sites/mkdocs", tmp_path)
    assert "user-guide-pages-listed-in-index" in cli("suggest", root, "--accept", "all").stdout
    assert ikkan.check(root) == []
