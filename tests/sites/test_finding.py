"""Which site a repository has, and which folder is its project."""

import json

import pytest

import ikkan
from ikkan.project.model import open_project
from ikkan.project.site import load_site
from ikkan.session.incremental import WarmProject
from support import cli, places, run

HUGO = 'baseURL = "https://example.org/"\n'
HTML = "<html><body><h1>Title</h1><p>Text</p></body></html>"
LISTED = "every: {page: '**', select: li}\nin: {page: '**/b.*', select: li}"


def lay_out(project, names, **texts):
    """A word of `names` is a file; `name=KEY` gives it the text of that keyword."""
    files = (word.partition("=") for word in names.split())
    return project.write({name: texts[key] if key else HTML if ".htm" in name else "Text" for name, _, key in files})


def pages(path):
    return " ".join(load_site(open_project(path, build=False)).names)


TEXTS = {
    "mkdocs": "site_name: A\n",
    "inherits": "INHERIT: ../base.yml\n",
    "base": "docs_dir: !ENV [DOCS, text]\nexclude_docs: |\n  /parts/\nextra: {x: !!python/name:no.such }",
    "zensical": '[project]\nsite_name = "A"\ndocs_dir = "manual"\n',
    "sphinx": "raise SystemExit\nextensions = ['myst_parser']\nexclude_patterns = [\n 'old/*',\n]\n",
    "docusaurus": "export default {presets: [['classic', {\n// docs: {path: 'no'},\n"
    "docs: {versions: {a: {path: 'x'}}, path: '../docs'}}]]}",
    "vitepress": "export default {srcDir: './src', srcExclude: ['**/TODO.md']}",
    "starlight": "import starlight from '@astrojs/starlight'",
    "hugo": HUGO,
    "languages": f"{HUGO}[languages.en]\ncontentDir = 'content/en'\n[languages.ja]\ncontentDir = 'content/ja'",
    "jekyll": "collections: [guides]\nexclude: [notes.md]",
    "theme": "theme: minima",
    "book": "[book]\ntitle = 'A'",
    "other": "port = 80",
    "template": "<html><body>{{ .Content }}</body></html>",
    "generated": '<meta name="generator" content="javadoc"><p>Text</p>',
    "ignore": "out/\n",
}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ("web/mkdocs.yml=mkdocs web/docs/a.md web/docs/templates/t.md README.md", "a.md"),
        ("base.yml=base web/mkdocs.yml=inherits web/text/a.md web/text/parts/p.md web/docs/b.md", "a.md"),
        ("d/en/mkdocs.yml=mkdocs d/en/docs/a.md d/ja/mkdocs.yml=mkdocs d/ja/docs/a.md", "en/docs/a.md ja/docs/a.md"),
        ("zensical.toml=zensical manual/a.md site/a/index.html site/index.html", "a.md"),
        ("docs/conf.py=sphinx docs/a.rst docs/b.md docs/old/c.rst docs/_build/x.rst docs/ex/conf.py=sphinx",
         "a.rst b.md"),
        ("website/docusaurus.config.mjs=docusaurus docs/a.mdx docs/_part.md website/blog/b.md website/README.md "
         "website/versioned_docs/version-1/a.md", "docs/a.mdx website/blog/b.md"),
        ("docs/.vitepress/config.mts=vitepress docs/src/a.md docs/src/TODO.md docs/b.md", "a.md"),
        ("docs/astro.config.mjs=starlight docs/src/content/docs/ja/a.mdx docs/README.md", "ja/a.mdx"),
        ("config.toml=hugo content/a.md archetypes/default.md layouts/a.html=template public/index.html "
         "themes/t/exampleSite/hugo.toml=hugo themes/t/exampleSite/content/b.md", "a.md"),
        ("site/config/_default/hugo.toml=languages site/content/en/a.md site/content/ja/a.md", "en/a.md ja/a.md"),
        ("_config.yml=jekyll a.md notes.md _guides/g.md _includes/i.md _posts/2024-01-02-p.md _layouts/l.html",
         "_guides/g.md _posts/2024-01-02-p.md a.md"),
        ("guide/book.toml=book guide/src/a.md guide/book/index.html src/notes.md", "a.md"),
        ("_config.yml=theme README.md docs/conf.py=sphinx docs/a.rst", "a.rst"),
        ("docs/conf.py=sphinx docs/a.rst tests/roots/r/conf.py=sphinx tests/roots/r/b.rst "
         "examples/e/mkdocs.yml=mkdocs examples/e/docs/c.md", "a.rst"),
        ("config.toml=other src/conf.py=other content/a.md README.md", "README.md content/a.md"),
        ("README.md docs/templates/a.md templates/t.md x.tmpl.md node_modules/m/README.md vendor/v.md tests/README.md "
         "tests/cases/c.md src/__snapshots__/s.md .github/CONTRIBUTING.md .github/ISSUE_TEMPLATE/bug.md "
         ".gitignore=ignore out/o.md", ".github/CONTRIBUTING.md README.md docs/templates/a.md tests/README.md"),
        ("README.md demo.html htmlcov/index.html htmlcov/a.html coverage/index.html", "README.md"),
        ("docs/a.md api/x.html=generated api/y.html=generated index.html", "docs/a.md"),
        ("index.html a.html README.md notes.md blog/_config.yml=theme blog/p.md templates/t.html=template",
         "a.html index.html"),
        ("www/a.html www/c.html www/templates/b.html notes.md _config.yml=theme",
         "www/a.html www/c.html www/templates/b.html"),
    ],
)  # fmt: skip
def test_the_pages_of_a_repository(project, files, expected):
    assert pages(lay_out(project, files, **TEXTS).commit().root) == expected


def test_every_folder_gives_the_same_findings(project):
    lay_out(project, "web/hugo.toml=hugo src/main.c web/layouts/a.html=template lib/README.md", **TEXTS)
    project.write({"web/content/guide/a.md": "- x\n- y", "web/content/b.md": "- x"}).constrain(LISTED).commit()
    for folder in ("", "src", "lib", "web", "web/layouts", "web/content/guide"):
        assert places(ikkan.check(project.root / folder)) == ["web/content/guide/a.md:2"], folder


def test_settings_beside_a_site_in_a_subfolder_are_found_from_above(project):
    site = type(project)(project.root / "web").pages({"a.md": "- x\n- y", "b.md": "- x"}).constrain(LISTED)
    project.write({"README.md": "- z", "src/main.c": ""}).commit()
    found = [ikkan.check(folder) for folder in (site.root, project.root, project.root / "src", site.root / "docs")]
    assert places(found[0]) == ["docs/a.md:2"]
    assert all(each == found[0] for each in found)


def test_the_plugin_finds_the_settings_above_its_site(project):
    site = type(project)(project.root / "web").pages({"a.md": "- y", "b.md": "- x"}, "site_name: A\nplugins: [ikkan]")
    project.constrain(LISTED).commit()
    assert places(ikkan.check(site.root)) == ["web/docs/a.md:1"]
    built = run("mkdocs", "build", cwd=site.root)
    assert built.returncode == 1
    assert "docs/a.md:1" in built.stderr


@pytest.mark.parametrize(
    ("folder", "expected"),
    [
        ("examples/e", "e.md"),
        ("examples/e/docs", "e.md"),
        ("out", "index.html"),
        ("www", "a.html b.html"),
        ("tests/t", "t.md"),
    ],
)
def test_a_site_that_is_not_the_repositorys_is_read_by_itself(project, folder, expected):
    files = "docs/conf.py=sphinx docs/a.rst examples/e/mkdocs.yml=mkdocs examples/e/docs/e.md .gitignore=ignore "
    lay_out(project, files + "out/index.html www/a.html www/b.html tests/t/t.md", **TEXTS).constrain(LISTED).commit()
    assert pages(project.root / folder) == expected


@pytest.mark.parametrize(
    ("setting", "expected", "generator"),
    [
        ("sources: ja", "b.md", "mkdocs"),
        ("sources: [{folder: notes, generator: hugo}]", "n.md", "hugo"),
        ("sources: examples/e", "e.md", "mdbook"),
        ("site: .", "index.html", None),
        ("exclude: en/", "ja/docs/b.md", "mkdocs"),
    ],
)
def test_settings_overrule_what_was_found(project, setting, expected, generator):
    files = "en/mkdocs.yml=mkdocs en/docs/a.md ja/mkdocs.yml=mkdocs ja/docs/b.md notes/n.md index.html "
    lay_out(project, files + "examples/e/book.toml=book examples/e/src/e.md", **TEXTS).write({"ikkan.yml": setting})
    assert (pages(project.root), project.json("links", "--no-build")["site"][0]["generator"]) == (expected, generator)


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"ikkan.yml": "sources: nowhere", "a.md": ""}, "ikkan.yml:1:10: nowhere has no Markdown"),
        ({"ikkan.yml": "sources: {folder: ., generator: hguo}", "a.md": ""}, "hugo"),
        ({"web/hugo.toml": "a = 1\nb = [", "web/content/a.md": ""}, "web/hugo.toml:2"),
    ],
)
def test_a_site_that_cannot_be_found_is_an_error(project, files, said):
    result = cli("links", project.write(files).root)
    assert (result.exit_code, said in result.stderr) == (2, True), result.stderr


def test_mkdocs_without_its_plugins_is_read_as_source_on_request(project):
    config = "site_name: A\nplugins: [absent, ikkan]\nhooks: [hook.py]\nextra: {a: !!python/name:hook.x }\n"
    project.pages({"a.md": "- y", "b.md": "- x"}, config.partition("hooks")[0]).constrain(LISTED)
    refused = cli("check", project.root)
    assert (refused.exit_code, "--no-build" in refused.stderr) == (2, True)
    project.write({"mkdocs.yml": config, "hook.py": "raise SystemExit"})
    assert [each["location"]["file"] for each in project.json("check", "--no-build")["findings"]] == ["docs/a.md"]
    assert places(project.check(LISTED, "build: false")) == ["docs/a.md:1"]


@pytest.mark.parametrize("site", [{}, {"mkdocs.yml": "site_name: A\nplugins: [absent]", "docs/a.md": ""}])
def test_constraints_on_files_need_no_site(project, site):
    project.write({"a.json": '["x", "y"]', "b.json": '["x"]'} | site)
    assert places(project.check("every: {file: a.json}\nin: {file: b.json}\npath: '*'")) == ["a.json:1"]


def test_constraints_that_name_built_pages_keep_them(project):
    lay_out(project, "hugo.toml=hugo content/a.md", **TEXTS)
    project.write({"public/x.html": "<li>x<li>y", "public/b.html": "<li>x"})
    assert places(project.check("every: {page: public/x.html}\nin: {page: public/b.html}\nselect: li")) == [
        "public/x.html:1"
    ]


def test_a_source_that_cannot_be_decoded_is_named(project):
    findings = project.write({"a.md": b"\0\1\2\x81\xff" * 9, "b.md": "- x"}).check(LISTED)
    assert [(each.rule, each.location.file) for each in findings] == [("ikkan/unreadable", "a.md")]


def test_the_summary_says_what_was_read(project, monkeypatch):
    lay_out(project, "web/hugo.toml=hugo web/content/a.md", **TEXTS)
    monkeypatch.chdir(project.root)
    for command in ("links", "duplicates", "suggest"):
        assert "Site: web/content/, read as Hugo sources (web/hugo.toml).\n" in cli(command).stdout


def test_the_readme_and_the_manifest_count_wherever_the_site_lies(project):
    text = "Kiln runs every recipe inside containers, and these give no security guarantees. Install `kiln==2.4.1`.\n"
    project.write({"README.md": text, "pyproject.toml": '[project]\nname="kiln"\nversion="2.4.1"\n'})
    project.write({"web/hugo.toml": HUGO, "web/content/a.md": text}).commit()
    for folder, way in (("web", "../"), ("", "")):
        suggested = json.dumps([each.constraint for each in ikkan.suggest(project.root / folder)])
        assert f'"{way}README.md"' in suggested
        assert f'"{way}pyproject.toml"' in suggested


def test_the_watcher_sees_new_pages_and_edits(project):
    project.write({"hugo.toml": HUGO, "content/b.md": "- x"}).constrain(LISTED).commit()
    warm = WarmProject(project.root / "content")
    assert warm.check().new == []
    project.write({"content/new/a.md": "- y"})
    assert warm.follower.changes()
    assert places(warm.check().new) == ["content/new/a.md:1"]
    project.write({"content/b.md": "- x\n- y"})
    assert places(warm.check().fixed) == ["content/new/a.md:1"]


def test_the_watcher_follows_a_sources_includes(project):
    project.write({"docs/conf.py": "extensions = []", "docs/a.rst": ".. include:: ../list.txt", "docs/b.rst": "- x"})
    warm = WarmProject(project.write({"list.txt": "- x"}).constrain(LISTED).root)
    assert warm.check().new == []
    project.write({"list.txt": "- x\n- y"})
    assert places(warm.check().new) == ["list.txt:2"]


def test_sphinx_may_keep_its_sources_as_txt(project):
    project.write(
        {"docs/conf.py": "source_suffix = {'.txt': 'restructuredtext'}", "docs/a.txt": "- y", "docs/b.txt": "- x"}
    )
    assert places(project.check(LISTED)) == ["docs/a.txt:1"]


def test_history_and_former_titles_of_restructuredtext(project):
    index = "Top\n===\n\nSee :doc:`Old Name <a>`.\n\n.. toctree::\n\n   a\n"
    body = "\n========\n\nIt stays as it was, whatever it is called.\n"
    project.write({"d/conf.py": "", "d/index.rst": index, "d/a.rst": f".. _a:\n\nOld Name{body}"}).commit()
    project.write({"d/a.rst": f".. _a:\n\nQuite Other{body}"}).commit()
    findings = project.json("links")["findings"]
    assert [(each["rule"], each["location"]["line"]) for each in findings] == [("ikkan/former-title", 4)]
    assert "a.rst" in cli("history", project.root / "d").stdout


def test_sites_with_settings_of_their_own_are_named(project):
    for language in ("en", "ja"):
        type(project)(project.root / language).pages({"b.md": "- x"}).constrain(LISTED)
    result = cli("check", project.commit().root)
    assert (result.exit_code, "settings of its own: en, ja" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("include", "reason"),
    [
        ('--8<-- "gone.md"', "gone.md was not found"),
        ("{% include-markdown 'https://example.org/a.md' %}", "https://example.org/a.md is on another site"),
        ('--8<-- "list.txt:more"', "list.txt has no section more"),
        ('--8<-- "list.txt:8:9"', "list.txt has no lines 8:9"),
        *((quiet, None) for quiet in ('--8<-- "list.txt"', '--8<-- ";a.md"', "{% include toc.html %}")),
        ('```\n--8<-- "example.md"\n```', None),
    ],
)
def test_an_include_that_gives_nothing_is_said_to(project, include, reason):
    project.write({"docs/a.md": f"- x\n\n{include}\n", "docs/b.md": "- x", "list.txt": "- x"})
    rule = "{every: {page: docs/a.md}, in: {page: docs/b.md}, select: li}"
    found = project.write({"ikkan.yml": f"constraints: {{one: {rule}, two: {rule}}}"}).check()
    said = [("warning", "docs/a.md:3:1", f"what this includes was not checked, as {reason}")] if reason else []
    assert [(each.severity, str(each.location), each.message) for each in found] == said
    assert project.json("baseline")["summary"]["known"] == len(said) and project.check() == []
