"""The example site passes, and each edit in its README breaks what the README says."""

import re

import pytest

from support import REPOSITORY, copy_tree, run

SITE = REPOSITORY / "examples/site"
EDITS = re.findall(
    r"(?m)^\| `(.+?)` \| `(.+?)` \| (?:`(.+?)`|\(delete the line\)) \| `(.+?)` \|$",
    (SITE / "README.md").read_text("utf-8"),
)


def test_the_demo_passes_and_then_catches_a_drift():
    result = run("python", REPOSITORY / "examples/demo.py")
    assert result.returncode == 0, result.stdout
    assert "docs/ja/tidegauge/options.md:15:11: fixed: 10 to 15" in result.stdout
    assert "docs/en/members/minato.md" in result.stdout
    assert len(EDITS) == 10


@pytest.mark.parametrize(("file", "old", "new", "rule"), EDITS, ids=[edit[0] for edit in EDITS])
def test_an_edit_breaks_its_constraint(project, file, old, new, rule):
    path = copy_tree(SITE, project.root) / file
    text = path.read_text(encoding="utf-8")
    path.write_text(text.replace(old, new) if new else re.sub(f".*{re.escape(old)}.*\n", "", text), encoding="utf-8")
    assert rule in {finding.rule for finding in project.check() if finding.severity == "error"}
