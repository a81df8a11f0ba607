import subprocess

import pytest

import ikkan
from history.making import at, git, prose, repository
from ikkan.project.past.git_history import blob_reader, file_history, timeline_of
from ikkan.readers.html.content import ContentRules
from ikkan.workspace.git import NoHistoryError, Repository

TEXT = prose(1)
NAME = "my site/docs/設定 ガイド.md"


@pytest.fixture
def project(tmp_path):
    commits = [
        (0, {"my site/docs/old.md": f"# Old\n\n{TEXT}", "my site/docs/b.md": "b"}),
        (10, {"my site/docs/old.md": f"# New\n\n{TEXT}"}),
        (20, {"my site/docs/old.md": None, NAME: f"# New\n\n{TEXT}"}),
        (30, {NAME: f"New\n===\n\n*{TEXT}*", "my site/docs/b.md": "c"}),
    ]
    return repository(tmp_path / "repository", commits) / "my site"


def last_update(root, file="docs/設定 ガイド.md"):
    with file_history(root) as past:
        return past.last_update(file)


def test_versions_follow_renames_in_a_subfolder(project):
    with file_history(project) as past:
        versions = past.versions("docs/設定 ガイド.md")
    assert [version.content.title for version in versions] == ["Old", "New", "New", "New"]
    assert [versions[0].path, versions[-1].path] == ["my site/docs/old.md", NAME]


def test_the_last_update_is_neither_a_rename_nor_markup(project):
    assert last_update(project) == (at(10), "committed")


def test_the_working_tree_counts(project):
    page = project.parent / NAME
    page.write_text(f"# New\n{TEXT}\n", encoding="utf-8")
    assert last_update(project) == (at(10), "committed")
    page.rename(project / "docs/moved.md")
    assert last_update(project, "docs/moved.md") == (at(10), "committed")
    (project / "docs/b.md").write_text("reworded")
    (project / "docs/new.md").write_text("new")
    assert last_update(project, "docs/b.md") == last_update(project, "docs/new.md") == (None, "uncommitted")


def test_a_shallow_clone_knows_only_recent_updates(project, tmp_path):
    git(tmp_path, "clone", "--depth=2", project.parent.as_uri(), "shallow")
    assert last_update(tmp_path / "shallow/my site") == (None, "unknown")
    assert last_update(tmp_path / "shallow/my site", "docs/b.md") == (at(30), "committed")


def test_a_partial_clone_is_not_filled_from_its_remote(project, tmp_path):
    git(project, "config", "uploadpack.allowFilter", "true")
    git(tmp_path, "clone", "--filter=blob:none", project.parent.as_uri(), "partial")
    with pytest.raises(NoHistoryError, match="partial clone"):
        last_update(tmp_path / "partial/my site")


def test_no_repository_no_commit_and_no_git_are_told_apart(tmp_path, monkeypatch):
    with pytest.raises(NoHistoryError, match="not in a git repository"):
        last_update(tmp_path)
    git(tmp_path, "init")
    with pytest.raises(NoHistoryError, match="has no commits"):
        last_update(tmp_path)
    monkeypatch.setenv("PATH", "")
    with pytest.raises(NoHistoryError, match="install git"):
        last_update(tmp_path)


def test_a_hooks_environment_and_the_users_configuration_change_nothing(project, monkeypatch):
    for setting in ("diff.renames false", "log.showRoot false", "color.ui always", "i18n.logOutputEncoding UTF-16"):
        git(project, "config", *setting.split())
    monkeypatch.setenv("GIT_DIR", ".git")
    assert last_update(project) == (at(10), "committed")


def test_a_merge_is_one_update_at_its_own_time(project, monkeypatch):
    git(project, "switch", "-c", "topic")
    for text in ("one", "two"):
        (project / "docs/b.md").write_text(text)
        git(project, "commit", "-am", text)
    git(project, "switch", "main")
    monkeypatch.setenv("GIT_COMMITTER_DATE", f"{at(50)} +0000")
    git(project, "merge", "--no-ff", "-m", "merge", "topic")
    git(project, "config", "log.diffMerges", "combined")
    with file_history(project) as past:
        assert [version.time for version in past.versions("docs/b.md")] == [at(0), at(30), at(50)]


def test_a_commit_that_blame_ignores_is_reformatting(project):
    (project.parent / ".git-blame-ignore-revs").write_text(f"# style\n{git(project, 'rev-parse', 'HEAD')}\n")
    assert last_update(project, "docs/b.md") == (at(0), "committed")


def test_the_site_is_followed_when_its_folder_moves(tmp_path):
    a, b, readme = prose("a"), prose("b"), prose("readme")
    commits = [
        (0, {"doc/a.md": a, "doc/b.md": b, "README.md": readme}),
        (1, {"doc/a.md": None, "doc/b.md": None, "docs/a.md": a, "docs/b.md": b}),
        (2, {"README.md": None, "docs/index.md": readme}),
        (3, {"docs/b.md": None, "attic/b.md": b, "docs/a.md": None}),
        (4, {"docs/a.md": a}),
    ]
    with Repository(repository(tmp_path, commits)) as opened:
        past = timeline_of(opened, opened.commits([".md"]), "docs", blob_reader(opened, ContentRules()))
    names = [" ".join(version.name for version in past.pages_at(step).values()) for step in range(5)]
    assert names == ["a.md b.md", "a.md b.md", "a.md b.md index.md", "index.md", "a.md index.md"]
    assert len(past.lives) == 3


def test_the_number_of_processes_does_not_grow_with_the_history(project, monkeypatch):
    started, popen = [], subprocess.Popen
    monkeypatch.setattr(
        subprocess, "Popen", lambda command, **options: started.append(command) or popen(command, **options)
    )
    with file_history(project) as past:
        assert len(past.versions("docs/設定 ガイド.md")) == 4
    assert [command[9] for command in started] == ["rev-parse", "log", "cat-file"]


@pytest.mark.parametrize("how", ["--ff", "--no-ff"])
def test_an_ignored_commit_is_reformatting_however_it_is_merged(tmp_path, monkeypatch, how):
    copy = "Choose the colour of the sidebar before you publish the site to your readers."
    pages = {f"docs/{name}.md": f"# {name}\n\n{copy if name in 'ac' else prose(name)}\n" for name in "abc"}
    root = repository(tmp_path, [(0, pages), (1, {"note": ""})])
    git(root, "switch", "-c", "topic")
    monkeypatch.setenv("GIT_COMMITTER_DATE", f"{at(50)} +0000")
    (root / "docs/a.md").write_text(pages["docs/a.md"].replace("sidebar", "footer"))
    git(root, "commit", "-am", "Style")
    style = git(root, "rev-parse", "HEAD")
    (root / "docs/b.md").write_text("# b\n\nNews.")
    git(root, "commit", "-am", "News")
    git(root, "switch", "main")
    git(root, "merge", how, "-m", "Merge", "topic")
    assert (last_update(root, "docs/a.md").time, len(ikkan.diff(root, since="2020"))) == (at(50), 1)
    (root / ".git-blame-ignore-revs").write_text(f"\ufeff{style}\r\n", encoding="utf-8")
    assert [last_update(root, f"docs/{name}.md").time for name in "ab"] == [at(0), at(50)]
    assert ikkan.diff(root, since="2020") == []
