import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from ikkan.store.baseline import read_baseline, reject
from loop.running import CONSTRAINT, items, options_site
from support import MKDOCS_YML, cli, places, run

GUIDE = "First `--aaa`.\n\nSecond `--bbb`.\n\nThird `--bbb`.\n"


@pytest.fixture
def adopted(project):
    assert cli("baseline", options_site(project, GUIDE).root).exit_code == 0
    return project


def file_of(project):
    return project.root / "ikkan-baseline.json"


def counts(project):
    return {
        entry["message"].split()[0]: entry["count"] for entry in json.loads(file_of(project).read_text())["findings"]
    }


def test_known_findings_pass_in_every_host(adopted):
    assert counts(adopted) == {"--aaa": 1, "--bbb": 2}
    done = cli("check", adopted.root, "--strict")
    assert (done.exit_code, "Excused 3 in the baseline." in done.stdout) == (0, True)
    adopted.write({"mkdocs.yml": f"{MKDOCS_YML}plugins: [ikkan]\n"})
    assert run("mkdocs", "build", "--strict", cwd=adopted.root).returncode == 0
    adopted.write({"docs/guide2.md": "`--aaa`\n"})
    assert places(adopted.check()) == ["docs/guide2.md:1"]


def test_moving_text_revives_nothing_and_changes_no_byte(adopted):
    before = file_of(adopted).read_bytes()
    adopted.write({"docs/guide.md": "# New\n\n" + "\n\n".join(reversed(GUIDE.split("\n\n")))})
    assert adopted.check() == []
    cli("baseline", adopted.root)
    assert file_of(adopted).read_bytes() == before


def test_renaming_the_page_revives_nothing(adopted):
    (adopted.root / "docs/guide.md").rename(adopted.root / "docs/guide2.md")
    assert adopted.json("check")["baseline"] == {"known": 3, "fixed": []}
    cli("baseline", adopted.root, "--prune")
    assert {entry.file for entry in read_baseline(file_of(adopted)).findings} == {"docs/guide2.md"}


def test_one_more_of_a_known_finding_is_reported_where_it_was_added(adopted):
    assert places(adopted.write({"docs/guide.md": f"New `--bbb`.\n\n{GUIDE}"}).check()) == ["docs/guide.md:1"]


def test_fixed_entries_are_reported_and_pruned_and_nothing_is_added(adopted):
    adopted.write({"docs/guide.md": "Second `--bbb`, `--ccc`.\n"})
    assert items(adopted.json("check")["baseline"]["fixed"]) == ["--aaa", "--bbb"]
    assert "2 known findings are fixed" in cli("check", adopted.root).stdout
    assert adopted.json("baseline", "--prune")["summary"] == {"known": 1, "added": 0, "dropped": 2}
    assert counts(adopted) == {"--bbb": 1}
    assert items(adopted.json("check")["findings"]) == ["--ccc"]


@pytest.mark.parametrize("change", ["severity: off", "section: Absent"])
def test_what_was_not_checked_is_not_fixed(adopted, change):
    rule = CONSTRAINT.replace("\n", ", ")
    changed = f"{rule}, {change}" if "severity" in change else rule.replace("select", f"{change}, select")
    other = "every: &side {page: reference.md, select: code}, in: *side"
    adopted.write({"ikkan.yml": f"constraints:\n  rule: {{{changed}}}\n  other: {{{other}}}\n"})
    assert adopted.json("check")["baseline"]["fixed"] == []
    cli("baseline", adopted.root)
    assert counts(adopted) == {"--aaa": 1, "--bbb": 2}


def test_an_empty_constraint_is_never_excused(project):
    [empty] = options_site(project, "No code.\n").check()
    assert cli("baseline", project.root).exit_code == 1
    entry = {"file": "ikkan.yml", "rule": "rule", "kind": "empty", "message": empty.message, "count": 1}
    file_of(project).write_text(json.dumps({"version": 1, "findings": [entry | {"fingerprint": empty.fingerprint}]}))
    assert project.check() == [empty]


def test_the_findings_of_links_are_recorded_and_left_alone_by_check(project):
    pages = {"a.md": "# Installing\n", "b.md": "# Deploying\n", "index.md": "# Home\n\n[Installing](b.md)\n"}
    options_site(project).pages(pages)
    assert len(project.json("links")["findings"]) == 1
    cli("baseline", project.root, "--links")
    assert project.json("check")["baseline"]["fixed"] == []
    cli("baseline", project.root)
    assert project.json("links")["findings"] == []
    project.write({"docs/index.md": "# Home\n\n[Installing](a.md)\n"})
    assert project.json("baseline", "--prune")["summary"] == {"known": 0, "added": 0, "dropped": 1}


def test_writers_keep_each_others_parts(adopted):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda number: reject(file_of(adopted), {f"id{number}": "設定"}), range(24)))
    assert counts(adopted) == {"--aaa": 1, "--bbb": 2}
    cli("baseline", adopted.write({"docs/guide.md": "`--port`"}).root)
    assert (counts(adopted), len(read_baseline(file_of(adopted)).rejected)) == ({}, 24)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not valid JSON"),
        (b'{\n<<<<<<< HEAD\n"version": 1}', "merge conflict"),
        (b"[]", "no `version`"),
        (b'{"version": 2}', "upgrade ikkan"),
        (b'{"version": 1, "findings": [3]}', "entry 1 of `findings`"),
        (b"\x80\x81", "not JSON in UTF-8"),
    ],
)
def test_a_damaged_baseline_is_an_error_and_is_not_overwritten(project, content, cause):
    options_site(project).write({"ikkan-baseline.json": content})
    for command in ("check", "baseline"):
        done = cli(command, project.root)
        assert (done.exit_code, cause in done.stderr, "ikkan-baseline.json" in done.stderr) == (2, True, True)
    assert file_of(project).read_bytes() == content


def test_the_way_out_of_a_merge_conflict_keeps_both_sides(adopted):
    before = file_of(adopted).read_text()
    first, second = (line.rstrip(",") for line in before.splitlines() if '"fingerprint"' in line)
    conflict = f"<<<<<<< ours\n{first},\n{second}\n=======\n{second}\n>>>>>>> theirs"
    file_of(adopted).write_text(before.replace(f"{first},\n{second}", conflict))
    said = cli("check", adopted.root).stderr
    assert "ikkan-baseline.json:4:1: it has an unresolved merge conflict\n  help: keep the entries of both" in said
    file_of(adopted).write_text(before.replace(second, f"{second},\n{second}"))
    assert cli("baseline", "--prune", adopted.root).exit_code == 0
    assert file_of(adopted).read_text() == before
