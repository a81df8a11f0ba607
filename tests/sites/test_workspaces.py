"""One repository, read from the disk, from git and from an editor."""

import os
import pickle

import pytest

from ikkan.document.addresses import target
from ikkan.errors import UnreadableError
from ikkan.project.sources.finding import find_sources
from ikkan.project.sources.site import every_page
from ikkan.settings.model import Settings
from ikkan.workspace.files import Buffers, Disk, GitFiles
from ikkan.workspace.git import Repository
from support import git


def test_each_workspace_gives_its_own_version_of_a_page(project):
    root = (
        project.write({"docs/a.md": "committed", "gone.md": "gone", ".gitignore": "out/", "out/x.md": "x"})
        .commit()
        .root
    )
    git(project.write({"docs/a.md": "staged"}).root, "add", "-A")
    project.write({"docs/a.md": "saved", "docs/new.md": "new"})
    (root / "gone.md").unlink()
    with Repository(root) as repository:
        unsaved = Buffers(Disk(root), {"docs/a.md": "unsaved", "docs/typed.md": "typed"})
        workspaces = GitFiles.at(repository, "HEAD"), GitFiles.staged(repository), Disk(root), unsaved
        sites = [every_page(find_sources(workspace, Settings())) for workspace in workspaces]
        assert [[page.document.blocks[0].text for page in site.pages.values()] for site in sites] == [
            ["committed", "gone"],
            ["staged", "gone"],
            ["saved", "new"],
            ["unsaved", "new", "typed"],
        ]
        for workspace in workspaces:
            with pytest.raises(UnreadableError, match=r"nothing\.md"):
                workspace.read("nothing.md")
    assert (root / "docs/a.md").read_text() == "saved"


def test_below_a_folder_is_not_below_its_namesakes(project):
    disk = Disk(
        project.write(dict.fromkeys(["a.md", "a/b.md", "a/c/d.md", "a-b/e.md", "a0/f.md", ".venv/g.md"], "")).root
    )
    assert disk.below("a") == ["a/b.md", "a/c/d.md"]
    assert ".venv/g.md" not in disk.names


def test_a_name_is_composed_however_the_disk_spells_it(project):
    disk = Disk(project.write({"か\u3099.md": "text"}).commit().root)
    assert (disk.names, disk.text("が.md")) == (["が.md"], "text")
    assert pickle.loads(pickle.dumps(disk.reader("が.md", "が.md")))() == b"text"


def test_a_site_reaches_into_links_and_submodules_but_the_repository_does_not(project, tmp_path_factory):
    shared = type(project)(tmp_path_factory.mktemp("shared")).write({"s.md": "shared"}).root
    project.write({"mkdocs.yml": "site_name: A", "docs/a.md": "a", "README.md": "readme"})
    for folder in ("docs/module", "library"):
        type(project)(project.root / folder).write({"m.md": "module"}).commit()
    for link, original in {
        "docs/s": shared,
        "docs/up": "..",
        "docs/index.md": "../README.md",
        "B.md": "README.md",
    }.items():
        os.symlink(original, project.root / link)  # noqa: PTH211
    sources = find_sources(Disk(project.commit().root), Settings())
    assert sources.pages == ["README.md", "docs/a.md", "docs/index.md", "docs/module/m.md", "docs/s/s.md"]
    assert sources.workspace.text("docs/s/s.md") == "shared"


def test_a_link_is_followed_without_reading_another_page(project):
    class Counted(Disk):
        def reader(self, name, file):
            read.append(name)
            return super().reader(name, file)

    read = []
    project.write({".vitepress/config.ts": "", "a.md": "[b](/b)", "b.md": "b"})
    site = every_page(find_sources(Counted(project.root), Settings()))
    assert (target(site, site.pages["a.md"], "/b#top"), read) == ("b.md#top", ["a.md"])
