"""A built site, and the sources beside it."""

import os
import shutil

import pytest

import ikkan
from support import cli, places, run

SAME = "every: {page: a/index.html}\nin: {page: b/index.html}\nselect: li"
STUB = '<html><head><meta http-equiv="refresh" content="0; url={}"></head><body><a href="x">Moved</a></body></html>'
GENERATORS = {
    "hugo": (
        {"hugo.toml": "", "layouts/_default/single.html": "<main>{{ .Content }}</main>"},
        "content/{}.md", "---\ntitle: Colours\n---\n", ["--noBuildLock"], "public",
    ),
    "sphinx-build": (
        {"docs/conf.py": "", "docs/index.rst": "Top\n==="},
        "docs/{}.rst", "Colours\n=======\n\n", ["-qb", "dirhtml", "docs", "out"], "out",
    ),
    "zensical": ({"zensical.toml": "[project]\nsite_name = 'A'"}, "docs/{}.md", "# Colours\n\n\n", ["build"], "site"),
}  # fmt: skip


@pytest.mark.parametrize("program", GENERATORS)
def test_a_finding_points_into_the_source_and_keeps_its_fingerprint(project, program):
    if program == "hugo" and not shutil.which(program):
        pytest.skip("Hugo is not installed")
    files, source, top, arguments, folder = GENERATORS[program]
    project.write(files | {source.format("a"): f"{top}- red\n- deep *blue*\n", source.format("b"): f"{top}- red\n"})
    assert run(program, *arguments, cwd=project.root).returncode == 0
    [finding] = project.check(SAME, f"site: {folder}")
    assert (str(finding.location), finding.related[0].location.file) == (
        f"{source.format('a')}:5:3",
        source.format("b"),
    )
    shutil.rmtree(project.root / source.partition("/")[0])
    [alone] = project.check()
    assert (alone.location.file, alone.fingerprint) == (f"{folder}/a/index.html", finding.fingerprint)


def built(project):
    project.write({"hugo.toml": "", "content/a.md": "- red", "content/b.md": "- red"})
    for path in (project.root / "content").iterdir():
        os.utime(path, (1e9, 1e9))
    project.write({f"public/{name}/index.html": "<ul><li>red</ul>" for name in "ab"})
    for path in project.root.glob("public/*/*"):
        os.utime(path, (1.1e9, 1.1e9))
    return project.constrain(SAME, "site: public")


@pytest.mark.parametrize("name", ["content/a.md", "content/new.md"])
def test_a_build_older_than_its_sources_is_a_warning(project, name):
    assert built(project).check() == []
    [finding] = project.write({name: "- blue"}).check()
    assert (finding.rule, finding.severity, finding.location.file) == ("ikkan/stale-build", "warning", name)
    assert f"older than {name}" in cli("suggest", project.root).stderr
    cli("baseline", project.root)
    assert [cli("check", project.root, *flags).exit_code for flags in ([], ["--strict"])] == [0, 1]


def test_the_built_folder_is_compared_with_its_sources_when_it_is_the_project(project):
    built(project).write({".gitignore": "public", "content/a.md": "- blue"}).commit()
    assert "older than ../content/a.md" in cli("links", project.root / "public").stderr


def test_a_committed_build_is_judged_by_git_and_not_by_the_checkouts_times(project):
    os.utime(built(project).commit().root / "content/a.md")
    assert project.check() == []
    project.write({"content/b.md": "- blue"}).commit()
    os.utime(project.root / "public/b/index.html", (4e9, 4e9))
    assert places(project.check()) == ["content/b.md:1"]


def test_text_that_no_source_has_stays_in_the_built_page(project):
    built(project).write({"public/a/index.html": "<ul><li>red<li>from a shortcode</ul>"})
    assert places(project.check()) == ["public/a/index.html:1"]


def test_hand_written_html_is_no_build_of_the_readme(project):
    project.write({"www/index.html": "<li>x", "README.md": "- x", "notes/index.md": "- x"})
    os.utime(project.root / "www/index.html", (1e9, 1e9))
    assert project.check("every: &all {page: '**', select: li}\nin: *all", "site: www") == []


def test_a_link_to_a_redirect_stub_leads_where_the_stub_does(project):
    links = "".join(f"<a href='{name}'>x</a>" for name in ("old.html", "older/", "away.html"))
    project.write({"index.html": links, "new/index.html": "<h1>New</h1>", "old.html": STUB.format("new/")})
    project.write(
        {
            "older/index.html": STUB.format("https://example.org/k/old.html"),
            "away.html": STUB.format("https://example.org/"),
        }
    )
    assert project.values("{page: '**', take: address}") == ["index.html", "new/index.html"]
    assert project.values("{page: index.html, take: target}") == ["new/index.html"] * 2 + ["https://example.org/"]
    assert project.values("{page: old.html, select: a}") == ["Moved"]


def test_drafts_and_stubs_among_sources_are_no_pages(project):
    project.write({"hugo.toml": "", "content/a.md": f"Write `{STUB}`.", "content/stub.md": STUB.format("/a/")})
    project.write({"content/draft.md": "+++\ndraft = true\n+++\nSoon"})
    assert project.values("{page: '**', take: address}") == ["a.md"]
    assert ikkan.check(project.root) == []


def test_duplicates_and_suggestions_point_into_the_sources(project):
    rows = [("retries", "3"), ("timeout", "30"), ("workers", "4"), ("port", "8080"), ("depth", "2")]
    for name, values in {"a": rows, "b": [("retries", "5"), *rows[1:]]}.items():
        table = "".join(f"| {option} | {value} |\n" for option, value in values)
        cells = "".join(f"<tr><td>{option}<td>{value}" for option, value in values)
        project.write({"hugo.toml": "", f"content/{name}.md": f"| Option | Default |\n|-|-|\n{table}"})
        project.write({f"public/{name}/index.html": f"<table><tr><th>Option<th>Default{cells}</table>"})
    found = project.write({"ikkan.yml": "site: public"}).json("duplicates")
    [finding] = found["findings"]
    assert {(each["file"], each["line"]) for each in (finding["location"], *finding["related"])} == {
        ("content/a.md", 3),
        ("content/b.md", 3),
    }
    assert ikkan.suggest(project.root)[0].location.file.startswith("content/")
    assert project.write({"ikkan.yml": "", ".gitattributes": ""}).json("duplicates")["findings"]
    assert project.write({".gitattributes": "content/* linguist-generated"}).json("duplicates")["findings"] == []


@pytest.mark.parametrize("ignored", ["public", ""])
@pytest.mark.parametrize("is_committed", [False, True])
def test_a_built_page_whose_source_was_deleted(project, ignored, is_committed):
    built(project).write({"content/more/c.md": "---\nurl: /moved/\n---\n", ".gitignore": ignored})
    project.write({"public/moved/index.html": "C", "public/tags/index.html": "No source ever made this."}).commit()
    for path in (*project.root.glob("public/*/*"), project.root / "content/more/c.md"):
        os.utime(path, (1.1e9, 1.1e9))
    assert project.check() == []
    shutil.rmtree(project.root / "content/more")
    [finding] = (project.commit() if is_committed else project).check()
    assert (finding.location.file, finding.message) == (
        "public/moved/index.html",
        "the build in public/ is older than the deletion of content/more/c.md",
    )
    os.utime(project.write({"public/moved/index.html": STUB.format("/a/")}).root / "public/a/index.html", (4e9, 4e9))
    assert project.check() == []
