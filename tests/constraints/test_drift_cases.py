"""Each case is a consistent project, and an edit modelled on a real documentation bug."""

import json

import pytest

from support import REPOSITORY, cli, copy_tree

CASES = sorted(path.parent for path in (REPOSITORY / "tests/drift-cases").glob("*/case.json"))


def test_the_cases_are_there():
    assert len(CASES) == 12


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_passes_before_the_edit_and_points_at_it_after(case, project):
    expected = json.loads((case / "case.json").read_text(encoding="utf-8"))
    copy_tree(case / "project", project.root)
    assert project.json("check")["findings"] == []

    copy_tree(case / "edit", project.root)
    result = cli("check", project.root, "--format", "json")
    [finding] = json.loads(result.stdout)["findings"]
    assert result.exit_code == 1
    places = [(place["file"], place["line"]) for place in (finding["location"], *finding["related"])]
    assert (expected["file"], expected["line"]) in places
    said = " ".join([finding["message"], *(file for file, _ in places)])
    assert [name for name in expected["must_name"] if name not in said] == []
