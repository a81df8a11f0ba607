from textwrap import indent
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from browser import browser
from loop.running import CONSTRAINT, options_site, serving, until
from support import run

CONFIG = """\
site_name: Test
site_url: https://docs.example/
strict: true
theme: {name: material, font: false, palette: {scheme: default}}
plugins: [{ikkan: {fail_on: never}}]
markdown_extensions: [pymdownx.snippets]
"""
PLAIN = "site_name: Test\nsite_url: https://docs.example/\ntheme: {name: null, custom_dir: theme}\nplugins: [ikkan]\n"


def test_the_notice_in_a_browser(project):
    options_site(project, '# Guide\n\n--8<-- "part.md"\n', config=CONFIG)
    project.write({"part.md": "`<img src=x onerror=throw(1)>設定`\n"})
    expect.set_options(timeout=40_000)
    with serving(project) as (server, url), browser() as page:
        notice = page.locator("#ikkan-notice")
        assert "part.md:1:2: error:" in server.said()
        page.goto(url)
        assert notice.count() == 0
        page.goto(f"{url}reference/")
        expect(notice).to_contain_text("expected here")
        page.goto(f"{url}guide/")
        expect(notice).to_be_in_viewport()
        expect(notice).to_contain_text("<img src=x onerror=throw(1)>設定")

        notice.get_by_role("button", name="Dismiss").click()
        assert notice.count() == 0
        page.reload()
        assert notice.count() == 0

        # The repair is seen from another page only.
        mistake = (project.root / "part.md").read_bytes()
        page.goto(f"{url}reference/")
        project.write({"part.md": "`--port`\n"})
        expect(notice).to_have_count(0)
        project.write({"part.md": mistake})
        expect(notice).to_contain_text("設定")
        page.goto(f"{url}guide/")
        expect(notice).to_be_visible()

        expect(notice).to_have_css("background-color", "oklch(1 0 0)")
        page.evaluate("document.body.dataset.mdColorScheme = 'slate'")
        expect(notice).to_have_css("background-color", "oklch(0.28 0 0)")
        expect(notice).to_have_css("color", "oklch(0.95 0 0)")

        project.write({"part.md": "`--nope`\n"})
        expect(notice).to_contain_text("--nope")
        project.write({"ikkan.yml": "constraints: [\n"})
        expect(notice).to_contain_text("ikkan/not-checked")
        project.write({"ikkan.yml": "", "constraints/new.yml": "constraints:\n  new:\n" + indent(CONSTRAINT, "    ")})
        expect(notice).to_contain_text("[new]")
        project.write({"docs/guide.md": "# Mended\n\n`--port`\n"})
        expect(page.locator("h1")).to_have_text("Mended")
        assert notice.count() == 0
        assert server.interrupt() == 0
    assert [path.name for path in project.root.parent.iterdir()] == ["project"]


@pytest.mark.parametrize("mode", ["--dirty", "--clean"])
def test_other_modes_neither_die_nor_keep_an_old_notice(project, mode):
    options_site(project, "`--nope`\n", config=PLAIN).write({"theme/main.html": "{{ page.content }}"})
    with serving(project, mode) as (server, url):

        def has_notice():
            return b"ikkan-notice" in build_opener(ProxyHandler({})).open(f"{url}guide/").read()

        assert has_notice()
        project.constrain("every: {page: reference.md, select: code}\nin: {page: reference.md, select: code}")
        until(lambda: not has_notice(), server.said)


def test_a_link_to_the_published_site_is_a_link_to_the_page(project):
    options_site(project, "[it](https://docs.example/reference/)\n", config=PLAIN).write({"theme/main.html": "x"})
    project.constrain("every: {page: guide.md, take: target}\nin: {page: reference.md, select: h1, take: address}")
    with serving(project) as (server, _):
        assert "No findings" in server.said()


def test_the_notice_never_reaches_a_build(project):
    options_site(project, "`--nope`\n", config=PLAIN.replace("[ikkan]", "[{ikkan: {fail_on: never}}]"))
    done = run("mkdocs", "build", cwd=project.write({"theme/main.html": "{{ page.content }}"}).root)
    assert (done.returncode, "--nope" in done.stderr) == (0, True)
    assert (project.root / "site/guide/index.html").read_text() == "<p><code>--nope</code></p>"
