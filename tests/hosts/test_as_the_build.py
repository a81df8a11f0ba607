"""The commands read an MkDocs site as its owner's build does, and say whose fault a failure is."""

import pytest

import ikkan
from ikkan.project.mkdocs import pages, renderings
from loop.running import CONSTRAINT, options_site, serving
from support import Project, cli, places, run

MATERIAL = "site_name: T\nsite_url: https://docs.example/\ntheme: {name: material, font: false}\n"
SNIPPETS = "site_name: T\nmarkdown_extensions: [{pymdownx.snippets: {%s}}]"


@pytest.mark.parametrize(
    ("start", "path", "expected"),
    [("work", "manual/mkdocs.yml", "../both.md"), ("work", "manual", "both.md"), ("work/manual", ".", "both.md")],
)
def test_snippets_are_found_from_wherever_the_site_is_built(tmp_path, monkeypatch, start, path, expected):
    (tmp_path / ".git").mkdir()
    site = options_site(Project(tmp_path / "work/manual"), '--8<-- "both.md"', config=SNIPPETS % "")
    site.write(
        {"docs/guide2.md": '--8<-- "top.md"', "../../top.md": "`--a`", "both.md": "`--b`", "../both.md": "`--c`"}
    )
    monkeypatch.chdir(tmp_path / start)
    assert places(ikkan.check(path)) == ["../../top.md:1", f"{expected}:1"]


def test_an_appended_snippet_is_reported_in_its_own_file(project):
    options_site(project, config=SNIPPETS % "auto_append: [tail.md]").write({"tail.md": "Last.\n\n*--nope*"})
    assert places(project.check("every: {page: guide.md, select: em}\nin: {page: guide.md, select: code}")) == [
        "tail.md:3"
    ]


@pytest.mark.parametrize(
    ("config", "flags", "said"),
    [
        ("strict: true\nplugins: [ikkan]", [], "`strict: true`"),
        ("plugins: {ikkan: {fail_on: warning}}", [], "`fail_on: warning`"),
        ("strict: true\nplugins: [ikkan]", ["--strict"], ""),
        ("strict: true\nplugins: [{ikkan: {fail_on: never}}]", [], ""),
        ("strict: true", [], ""),
    ],
)
def test_check_says_when_its_warnings_will_fail_the_build(project, config, flags, said):
    options_site(project, "`--nope`", config=f"site_name: T\n{config}").constrain(f"{CONSTRAINT}\nseverity: warning")
    stderr = cli("check", project.root, *flags).stderr
    assert said in stderr if said else stderr == ""


def test_the_plugin_within_materials_group(project):
    group = "plugins: [{group: {enabled: true, plugins: [{ikkan: {config: checks/ikkan.yml}}]}}]"
    (options_site(project, "`--nope`", config=MATERIAL + group).root / "checks").mkdir()
    (project.root / "ikkan.yml").rename(project.root / "checks/ikkan.yml")
    assert places(project.check()) == ["docs/guide.md:1"]


def test_materials_previews_are_cached(project, monkeypatch):
    preview = "markdown_extensions: [{material.extensions.preview: {targets: {include: [reference.md]}}}]"
    options_site(project, "[`--nope`](reference.md)", config=MATERIAL + preview)
    first = project.json("check")
    monkeypatch.delattr(renderings, "_render_as_usual")
    assert project.json("check") == first
    assert len(first["findings"]) == 1


def test_the_placeholder_of_materials_tags_is_no_heading(project):
    listed = {"tags.md": "# Tags\n\n<!-- material/tags -->\n\n## More", "a.md": "---\ntags: [one]\n---\n# A"}
    project.pages(listed, f"{MATERIAL}plugins: [tags]")
    assert project.values("{page: tags.md, select: 'h1, h2'}") == ["Tags", "More"]


def test_serve_leaves_out_the_drafts_of_materials_blog(project):
    post = "---\ndate: {}\n{}\n---\n# Post\n\n`--{}`"
    posts = {"out": ("2020-01-01", ""), "draft": ("2021-01-01", "draft: true"), "early": ("2999-01-01", "")}
    options_site(project, config=f"{MATERIAL}plugins: [ikkan, {{blog: {{draft_if_future_date: true}}}}]")
    project.write({f"docs/blog/posts/{name}.md": post.format(*front, name) for name, front in posts.items()})
    project.constrain(CONSTRAINT.replace("guide*.md", "blog/**"))
    with serving(project) as (server, _):
        assert [name for name in posts if f"posts/{name}.md:" in server.said()] == ["out"]


def test_a_plugin_that_only_properdocs_finds(project):
    plugin = """
        from properdocs.plugins import BasePlugin
        class Flag(BasePlugin):
            def on_page_markdown(self, markdown, **_):
                return markdown.replace("FLAG", "`--nope`")
    """
    options_site(project, "FLAG", config="site_name: T\ntheme: {name: null, custom_dir: theme}\nplugins: [flag]")
    project.write({"theme/main.html": "", "flag.py": plugin, "flag-1.dist-info/METADATA": "Name: flag\nVersion: 1"})
    project.write({"flag-1.dist-info/entry_points.txt": "[properdocs.plugins]\nflag = flag:Flag"})
    done = run("python", "-m", "ikkan", "check", cwd=project.root)
    assert (done.returncode, "--nope is not in" in done.stdout) == (1, True), done.stderr


def test_ikkans_own_exception_is_not_blamed_on_the_site(project, monkeypatch):
    monkeypatch.setattr(pages, "includes_of", None)
    done = cli("check", options_site(project).root)
    assert (done.exit_code, "ikkan failed unexpectedly" in done.stderr, "doesn't build" in done.stderr) == (
        2,
        True,
        False,
    )


@pytest.mark.parametrize(("test", "status"), [("page.markdown", 0), ("False", 2)])
def test_a_hook_that_needs_every_page_gets_them(project, test, status):
    options_site(project, config="site_name: T\nhooks: [hook.py]")
    done = cli("check", project.write({"hook.py": f"def on_page_content(html, page, **_):\n    assert {test}"}).root)
    assert (done.exit_code, "doesn't build" in done.stderr) == (status, bool(status))
