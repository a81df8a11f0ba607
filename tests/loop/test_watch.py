import shutil
import sys
import time
from contextlib import suppress

import pytest

from ikkan.errors import IkkanError
from ikkan.project.mkdocs import renderings as mkdocs_renderings
from ikkan.session import memory as remembering
from ikkan.session.incremental import WarmProject
from loop.running import CONSTRAINT, items, options_site, running, until, watching
from support import MKDOCS_YML, Project, cli, run


def git(project, *arguments):
    done = run("git", "-c", "user.name=Test", "-c", "user.email=test@example.com", *arguments, cwd=project.root)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("arguments", [(), ("--poll",)])
def test_one_line_for_each_save_of_either_side(project, arguments):
    with watching(options_site(project), *arguments) as watcher:
        assert watcher.next()["findings"] == []
        project.write({"docs/reference.md": "`--host`\n"})
        broken = watcher.next()
        assert [finding["location"]["file"] for finding in broken["findings"]] == ["docs/guide.md"]
        assert broken["new"] == [broken["findings"][0]["fingerprint"]]
        project.write({"docs/guide.md": "`--host`\n"})
        mended = watcher.next()
        assert (mended["findings"], mended["fixed"]) == ([], broken["new"])


def test_survives_what_goes_wrong_and_leaves_nothing(project, tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    options_site(project, "`--nope`\n")
    git(project, "init", "-b", "main")
    git(project, "add", ".")
    git(project, "commit", "-m", "One")
    git(project, "switch", "-c", "other")
    project.write({"docs/guide.md": "`--other`\n", "docs/guide2.md": "`--second`\n"})
    git(project, "add", ".")
    git(project, "commit", "-m", "Two")
    project.write({"ikkan.yml": "constraints:\n  rule: {every: [\n"})
    with watching(project, env={"TMPDIR": str(temporary)}) as watcher:
        assert [finding["rule"] for finding in watcher.next()["findings"]] == ["ikkan/not-checked"]
        project.constrain(CONSTRAINT)
        assert items(watcher.next()["findings"]) == ["--other", "--second"]
        project.write({"mkdocs.yml": "site_name: Test\nmarkdown_extensions: [no_such_extension]\n"})
        assert "no_such_extension" in watcher.next()["findings"][0]["message"]
        project.write({"mkdocs.yml": MKDOCS_YML})
        assert watcher.next()["new"] == []
        git(project, "switch", "main")
        watcher.reaches(lambda findings: items(findings) == ["--nope"])
        shutil.rmtree(project.root / "docs")
        watcher.reaches(lambda findings: findings[0]["rule"] == "ikkan/not-checked")
        git(project, "restore", ".")
        watcher.reaches(lambda findings: items(findings) == ["--nope"])
        assert watcher.interrupt() == 130
    assert "Traceback" not in watcher.said()
    assert list(temporary.iterdir()) == []
    assert run("git", "status", "--porcelain", cwd=project.root).stdout == ""


def test_shows_only_what_is_new_or_fixed(project):
    with running("ikkan", "watch", cwd=options_site(project, "`--aaa` `--bbb`\n").root) as watcher:
        until(lambda: "2 new. 2 errors." in watcher.said(), watcher.said)
        watcher.out.clear()
        project.write({"docs/guide.md": "Moved.\n\n`--bbb`\n\n`--ccc`\n"})
        until(lambda: "1 new, 1 fixed. 2 errors." in watcher.said(), watcher.said)
        assert "docs/guide.md:5:2: error: --ccc" in watcher.said()
        assert "docs/guide.md: fixed: --aaa" in watcher.said()
        assert "--bbb" not in watcher.said()


def test_follows_links_and_ignores_what_it_does_not_read(project, tmp_path):
    (tmp_path / "real.md").write_text("`--port`\n")
    (options_site(project).root / "docs/guide2.md").symlink_to(tmp_path / "real.md")
    (project.root / "docs/guides").symlink_to(Project(tmp_path / "shelf").write({"old.md": "# Old\n"}).root)
    (tmp_path / "current").symlink_to(Project(tmp_path / "one").write({"page.md": "`--port`\n"}).root)
    (project.root / "docs/guide3.md").symlink_to(tmp_path / "current/page.md")
    project.constrain(CONSTRAINT.replace("guide*.md", "guide**"))
    with watching(project) as watcher:
        watcher.next()
        project.write({"docs/.guide.md.swp": "x", "docs/guide.md~": "x", "site/index.html": "x", "notes.txt": "x"})
        (project.root / "docs/guide.md").read_text()
        time.sleep(0.3)
        (tmp_path / "real.md").write_text("`--linked`\n")
        assert items(watcher.next()["findings"]) == ["--linked"]
        (tmp_path / "shelf/new.md").write_text("`--shelved`\n")
        assert items(watcher.next()["findings"]) == ["--linked", "--shelved"]
        (tmp_path / "next").symlink_to(Project(tmp_path / "two").write({"page.md": "`--chained`\n"}).root)
        (tmp_path / "next").replace(tmp_path / "current")
        assert items(watcher.next()["findings"]) == ["--linked", "--chained", "--shelved"]


def test_a_path_that_does_not_exist_is_refused(tmp_path):
    assert cli("watch", tmp_path / "absent").exit_code == 2


def test_redoes_only_the_page_that_changed(project, monkeypatch):
    warm, redone = WarmProject(options_site(project).root, cached=False), []
    time.sleep(0.02)  # a file written as a check begins is looked at again
    warm.check()
    render, select = mkdocs_renderings._render, remembering.select
    monkeypatch.setattr(mkdocs_renderings, "_render", lambda *a: redone.append(a[0].file.src_uri) or render(*a))
    monkeypatch.setattr(remembering, "select", lambda *a: redone.append(a[1].name) or select(*a))
    project.write({"docs/guide.md": "`--nope`\n"})
    assert len(warm.check().new) == 1
    assert redone == ["guide.md", "guide.md"]
    assert not (project.root / ".ikkan").exists()


def test_follows_hooks_their_modules_and_their_data(project, monkeypatch):
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    hook = """
        import pathlib, flags_of_the_hook
        def on_page_markdown(markdown, **_):
            flags = f"`{flags_of_the_hook.FLAG}` `{pathlib.Path('flag.txt').read_text()}` `--%s`"
            return markdown.replace("FLAGS", flags)
    """
    options_site(project, "FLAGS\n", config=f"{MKDOCS_YML}hooks: [hook.py]\n")
    project.write({"hook.py": hook % "port", "flags_of_the_hook.py": "FLAG = '--port'", "flag.txt": "--port"})
    warm = WarmProject(project.root)
    assert warm.check().new == []
    for file, text in {
        "hook.py": hook % "xxxx",
        "flags_of_the_hook.py": "FLAG = '--yyyy'",
        "flag.txt": "--zzzz",
    }.items():
        project.write({file: text})
        assert project.root / file in warm.follower.changes()
        assert len(warm.check().new) == 1


def test_a_build_that_writes_a_page_does_not_set_itself_off(project):
    hook = "import pathlib\ndef on_pre_build(**_):\n    pathlib.Path('docs/guide2.md').write_text('`--made`')\n"
    warm = WarmProject(options_site(project, config=f"{MKDOCS_YML}hooks: [hook.py]\n").write({"hook.py": hook}).root)
    time.sleep(0.02)  # a file written as a check begins is looked at again
    assert len(warm.check().new) == 1
    assert warm.follower.changes() == set()


def test_a_slow_save_is_one_check(project):
    with watching(options_site(project)) as watcher:
        watcher.next()
        with (project.root / "docs/guide.md").open("w") as page:
            time.sleep(0.1)
            page.write("`--slow`\n")
        assert items(watcher.next()["findings"]) == ["--slow"]


LISTING = """
    import glob, news_of_the_hook
    def on_page_markdown(markdown, **_):
        return markdown.replace("FLAGS", news_of_the_hook.TEXT + " ".join(open(f).read() for f in glob.glob("flags/*")))
"""
SEEKING = """
    from os.path import exists
    def on_page_markdown(markdown, page, **_):
        return open("extra/more.md").read() if page.url == "guide/" and exists("extra/more.md") else markdown
"""
SNIPPETS = "markdown_extensions: [{pymdownx.snippets: {check_paths: true, base_path: %s}}]"


@pytest.mark.parametrize(
    ("config", "guide", "file", "text"),
    [
        ("hooks: [hook.py]", "FLAGS", "flags/new", "`--nope`"),
        ("hooks: [hook.py]", "FLAGS", "NEWS.md", "`--nope`"),
        ("hooks: [seeking.py]", "`--port`", "extra/more.md", "`--nope`"),
        ("hooks: [late.py]", "`--nope`", "late.py", ""),
        ("plugins: [macros]", "`{{ x or '--port' }}`", "main.py", "def define_env(env): env.variables['x'] = '--nope'"),
        (SNIPPETS % "parts", '--8<-- "new/a.md"', "parts/new/a.md", "`--nope`"),
        (SNIPPETS % "!relative ''", '--8<-- "a.txt"', "docs/a.txt", "`--nope`"),
    ],
)
def test_follows_what_a_build_lists_misses_or_keeps_in_a_module(project, monkeypatch, config, guide, file, text):
    monkeypatch.delitem(sys.modules, "news_of_the_hook", raising=False)
    options_site(project, guide, config=f"site_name: Test\n{config}\n").write({"hook.py": LISTING, "NEWS.md": ""})
    project.write({"news_of_the_hook.py": "TEXT = open('NEWS.md').read()", "flags/old": "`--port`", "parts/a.md": ""})
    warm = WarmProject(project.write({"seeking.py": SEEKING}).root)
    time.sleep(0.02)  # a file written as a check begins is looked at again
    with suppress(IkkanError):
        warm.check()
    project.write({file: text})
    assert warm.follower.changes() == {project.root / file}
    assert ["--nope" in finding.message for finding in warm.check().new] == [True]
