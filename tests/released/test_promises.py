"""What the last release wrote goes on opening and matching, and what it offered is still there. See record.py."""

import json

import pytest

from fetch.serving import Server
from ikkan.store.archive import read_archive
from released import surface
from released.record import ACCEPTED, ARCHIVE, HERE, bare, fingerprints, places, suggestions
from support import REPOSITORY, Project, cli, copy_tree

RECORDED = json.loads((HERE / "recorded.json").read_text(encoding="utf-8"))
BASELINE = "ikkan-baseline.json"


@pytest.fixture
def released(tmp_path):
    return Project(copy_tree(HERE / "project", tmp_path))


@pytest.mark.parametrize("command", ["check", "duplicates", "links"])
def test_the_baseline_still_knows_its_findings(released, command):
    known = RECORDED["fingerprints"][command]
    assert known and not set(fingerprints(released, command)) & set(known)
    (released.root / BASELINE).unlink()
    found = fingerprints(released, command)
    # Discovery may come to find more.
    assert found == known if command == "check" else set(found) >= set(known)


def test_rewriting_the_baseline_keeps_the_rejections(released):
    assert cli("baseline", released.root).exit_code == 0
    kept = json.loads((released.root / BASELINE).read_bytes())["rejected"]
    assert {each["id"] for each in kept} == set(RECORDED["rejected"])


def test_what_was_rejected_is_not_suggested_again(tmp_path):
    """Under any ID or name: a suggestion that ties the same places is the same one."""

    def rejected(offered):
        old = RECORDED["rejected"]
        return [each["name"] for each in offered if each["id"] in old or [each["name"], *places(each)] in old.values()]

    project = bare(tmp_path)
    before = suggestions(project)
    assert len(rejected(before)) >= len(RECORDED["rejected"]) / 2, "too few are left for this test to mean much"
    project.write({name: (HERE / "project" / name).read_bytes() for name in (BASELINE, "constraints/suggested.yml")})
    after = suggestions(project)
    assert rejected(after) == []
    assert [each["name"] for each in after if places(each) in [old[1:] for old in RECORDED["rejected"].values()]] == []


def test_accepted_constraints_still_run_and_can_be_added_to(released):
    file = released.root / "constraints/suggested.yml"
    before = file.read_bytes()
    for name in ACCEPTED:
        assert released.json("explain", name)["every"]["items"]
    for name in (BASELINE, "ikkan.yml"):
        (released.root / name).unlink()
    assert cli("suggest", released.root, "--accept", "all").exit_code == 0
    assert file.read_bytes().startswith(before) and file.read_bytes() != before


def test_the_archive_opens_with_every_version(tmp_path):
    project = Project(copy_tree(HERE / "watching", tmp_path)).write({ARCHIVE: (HERE / "archive.sqlite").read_bytes()})
    assert fingerprints(project, "check") == RECORDED["archive"] != []
    with read_archive(project.root) as archive:
        first, second = (archive.body(each.checksum) for each in archive.versions())
    assert b"Otaru" in first and b"Naha" in second
    assert cli("fetch", project.root, "--export", tmp_path / "all.warc").exit_code == 0


def test_every_name_is_still_there():
    assert sorted(set(RECORDED["names"]) - set(surface.names(REPOSITORY))) == []


def test_every_json_key_is_still_there(tmp_path):
    server = Server("127.0.0.1")
    try:
        keys = surface.json_keys(HERE / "project", tmp_path, server)
    finally:
        server.stop()
    # What a suggested constraint says is a result. That each of its keys is still read is tested with the settings.
    assert sorted(key for key in set(RECORDED["json"]) - set(keys) if "[].constraint." not in key) == []
