"""Where links between sources lead."""

import shutil

import pytest

from ikkan.document.addresses import target
from ikkan.project.model import open_project
from ikkan.project.site import load_site
from support import run


def front(**keys):
    return "---\n" + "".join(f"{key}: {value}\n" for key, value in keys.items()) + "---\n"


DOCUSAURUS = {
    "docusaurus.config.js": "module.exports = {url: 'https://example.org', baseUrl: '/kiln/'}",
    "docs/01-guide/a.md": "",
    "docs/01-guide/CLI.md": front(id="cli"),
    "docs/api/api.md": "",
    "docs/intro.md": front(slug="/"),
    "blog/2024-01-02-news.md": "",
    "i18n/ja/docusaurus-plugin-content-docs/current/01-guide/a.md": "",
}
TRANSLATED = "i18n/ja/docusaurus-plugin-content-docs/current/01-guide/a.md"
HUGO = {
    "hugo.toml": 'baseURL = "https://example.org/kiln/"\n'
    '[permalinks]\nnews = "/:year/:slug/"\n[languages.en]\n[languages.ja]',
    "content/_index.md": front(title="Home"),
    "content/guide/_index.md": front(title="Guide"),
    "content/guide/a.md": front(title="A"),
    "content/guide/a.ja.md": front(title="A"),
    "content/guide/Big Name.md": front(title="B"),
    "content/guide/c/index.md": front(slug="see", aliases="[/old/]"),
    "content/d.md": '+++\nurl = "/far/away/"\n+++\n',
    "content/news/n.md": front(title="It is out", date="2024-01-02"),
}
JEKYLL = {
    "_config.yml": "baseurl: /kiln\ncollections: {guides: {permalink: '/guide/:name/'}}",
    "a.md": "",
    "b.md": front(permalink="/bee/"),
    "_guides/g.md": "",
    "_posts/2024-01-02-p.md": front(categories="news"),
}
STARLIGHT = {f"docs/src/content/docs/{name}": "" for name in ("ja/a.mdx", "a.mdx", "Big Name.md", "index.mdx")}
SPHINX = {"conf.py": "extensions = []", "g/a.rst": "", "b.rst": ".. _The Label:\n\nB\n=\n"}


@pytest.mark.parametrize(
    ("files", "page", "links"),
    [
        (DOCUSAURUS, "docs/01-guide/a.md", {
            "CLI.md#x": "docs/01-guide/CLI.md#x", "cli": "docs/01-guide/CLI.md",
            "/docs/guide/cli": "docs/01-guide/CLI.md",
            "/docs/guide/CLI": "/docs/guide/CLI", "intro.md": "docs/intro.md", "/kiln/docs/": "docs/intro.md",
            "../api": "docs/api/api.md", "/blog/2024/01/02/news": "blog/2024-01-02-news.md",
            "https://example.org/kiln/docs/api": "docs/api/api.md", "./gone.md": "docs/01-guide/gone.md",
        }),
        (DOCUSAURUS, TRANSLATED, {"/docs/guide/a": TRANSLATED, "./CLI.md": "docs/01-guide/CLI.md"}),
        (HUGO, "guide/a.md", {
            "../big-name/": "guide/Big Name.md", "/kiln/guide/see/": "guide/c/index.md", "/old": "guide/c/index.md",
            "..": "guide/_index.md", "/far/away": "d.md", "/ja/guide/a/": "guide/a.ja.md", "n": "news/n.md",
            "/2024/it-is-out/": "news/n.md", "/guide/a.md": "guide/a.md", "/gone/": "/gone/",
        }),
        (JEKYLL, "a.md", {
            "/kiln/bee/": "b.md", "b.md": "b.md", "/guide/g/": "_guides/g.md", "/a.html": "a.md", "/b.html": "/b.html",
            "/news/2024/01/02/p.html": "_posts/2024-01-02-p.md",
        }),
        ({".vitepress/config.ts": "export default {\n  base: '/kiln/',\n}", "g/a.md": "", "g/index.md": ""}, "g/a.md",
         {"./": "g/index.md", "a": "g/a.md", "/g/a.html": "g/a.md", "/g/a.md": "g/a.md", "/kiln/g/": "g/index.md"}),
        ({".vitepress/config.ts": "", ".vitepress/shared.ts": "rewrites: {'en/:rest*': ':rest*'}", "en/a.md": ""},
         "en/a.md", {"/a": "en/a.md", "/en/a": "/en/a"}),
        ({"web/hugo.toml": "[[module.mounts]]\nsource = '../docs'\ntarget = 'content/manual'", "docs/a.md": ""}, "a.md",
         {"/manual/a/": "a.md"}),
        ({"book.toml": "", "src/a.md": "", "src/g/README.md": ""}, "a.md", {"g/index.html": "g/README.md"}),
        (SPHINX, "g/a.rst", {"../b": "b.rst", "/b.rst": "b.rst", "ref:the label": "b.rst#the-label", "ref:x": "ref:x"}),
        (STARLIGHT, "docs/src/content/docs/a.mdx", {
            "/ja/a/": "docs/src/content/docs/ja/a.mdx", "/ja/big-name/": "docs/src/content/docs/Big Name.md",
            "../": "docs/src/content/docs/index.mdx", "/fr/a/": "/fr/a/",
        }),
        ({"docs/A.md": front(id="a", title="A"), "docs/B.md": front(id="b", title="B")}, "docs/A.md",
         {"b": "docs/B.md", "/docs/b": "docs/B.md"}),
        ({"README.md": "", "docs/README.md": "", "docs/a.md": ""}, "README.md",
         {"docs/": "docs/README.md", "/docs/a.md": "docs/a.md", "docs/a": "docs/a"}),
    ],
)  # fmt: skip
def test_links_follow_the_generators_rule(project, files, page, links):
    site = load_site(open_project(project.write(files).root))
    assert {href: target(site, site.pages[page], href) for href in links} == links


@pytest.mark.skipif(not shutil.which("hugo"), reason="Hugo is not installed")
def test_hugo_builds_each_page_at_the_url_that_ikkan_gives_it(project):
    project.write(
        HUGO | {f"layouts/_default/{kind}.html": "{{ with .File }}{{ .Path }}{{ end }}" for kind in ("single", "list")}
    )
    assert run("hugo", "--noBuildLock", cwd=project.root).returncode == 0
    pages = load_site(open_project(project.root)).pages
    assert len(pages) == 8
    assert {name: (project.root / "public" / page.url / "index.html").read_text() for name, page in pages.items()} == {
        name: name for name in pages
    }


@pytest.mark.parametrize("option", ["", "use_directory_urls: false"])
def test_mkdocs_gives_the_same_names_and_targets_with_and_without_its_build(project, option):
    links = "[a](../index.md) [b](README.md#x) [c](https://example.org/k/g/) [d](gone.md) [e](../logo.png) [f](/k/)"
    config = f"site_name: A\nsite_url: https://example.org/k/\n{option}"
    project.pages({"index.md": "", "g/README.md": "", "g/a.md": links, "logo.png": ""}, config)
    sites = [load_site(open_project(project.root, build=build)) for build in (True, False)]
    built, read = (
        {
            (name, page.file): [target(site, page, link.href) for link in page.document.links]
            for name, page in site.pages.items()
        }
        for site in sites
    )
    assert built == read


def test_a_link_meets_a_page_that_the_other_side_names_as_a_file(project):
    project.write({"hugo.toml": "", "content/a.md": "# A", "README.md": "[a](content/a.md)\n[b](content/b.md)"})
    findings = project.check("every: {file: README.md, take: target}\nin: {file: 'content/*.md', take: address}")
    assert [each.location.line for each in findings] == [2]
