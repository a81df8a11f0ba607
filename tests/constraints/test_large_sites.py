"""On a large site each page's tree is freed after its turn, and the findings stay the same."""

import pytest

from ikkan.constraints import reading
from ikkan.constraints.checking import check_constraints
from ikkan.project.context import context_for, site_for
from ikkan.project.model import open_project
from support import REPOSITORY, copy_tree

MORE = """
constraints:
  empty: {every: {page: 'en/**', column: Defaults}, in: {}}
  records: {every: {page: en/members/index.md}, in: {page: en/alumni.md}, compare: records}
  fragments: {every: {page: 'en/**', take: target}, in: {select: 'h1, h2', take: address}}
"""


@pytest.mark.parametrize("edit", [("N-405", "N-406"), ("2026", "2027")])
def test_letting_pages_go_changes_no_finding(project, monkeypatch, edit):
    copy_tree(REPOSITORY / "examples/site", project.root)
    page = project.write({"constraints/more.yml": MORE}).root / "docs/en/members/isobe.md"
    page.write_text(page.read_text(encoding="utf-8").replace(*edit), encoding="utf-8")
    opened = open_project(project.root)
    constraints = opened.settings.active
    context = context_for(opened, site_for(opened, constraints))

    def findings():
        return [finding for outcome in check_constraints(constraints, context) for finding in outcome.findings]

    kept = findings()
    assert {"empty", "missing"} <= {finding.kind for finding in kept}
    assert context.site.pages["ja/alumni.md"].is_open
    monkeypatch.setattr(reading, "MOST_PAGES_KEPT", 3)
    assert findings() == kept
    assert not context.site.pages["ja/alumni.md"].is_open
