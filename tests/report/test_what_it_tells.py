"""The report names the right page, marks the right text, and passes nothing off as kept."""

import re
import shlex

import click
import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort
from playwright.sync_api import expect

from history.making import git, prose, repository
from ikkan.hosts.cli import main
from support import MKDOCS_YML, REPOSITORY, cli, copy_tree

PHONE = {"width": 390, "height": 700}
MORE_CONSTRAINTS = """\
constraints:
  same-ids: {every: {page: 'en/members/{p}.md'}, in: {page: 'ja/members/{p}.md'}, select: h2, take: '@id'}
  same-links:
    every: {page: en/tidegauge/index.md}
    in: {page: ja/tidegauge/index.md}
    take: target
    replace: {'^(en|ja)/': ''}
""" + "".join(f"  kept-{n}: {{every: {{page: index.md}}, in: {{page: index.md}}, select: h1}}\n" for n in range(9))
KNOWN = ("docs/en/tidegauge/options.md", "`10`", "`15`")
DRIFTS = (
    ("docs/en/members/index.md", "| [Ren Isobe](isobe.md) | Assistant professor | N-405 |\n", ""),
    ("docs/ja/members/index.md", "(hamano.md)", "(hamanoo.md)"),
    ("docs/ja/members/minato.md", "{#papers}", "{#paper}"),
    ("docs/ja/tidegauge/index.md", "詳しくは[オプション](options.md)", "詳しくは[オプション](option.md)"),
)
FRUIT = {"index.md": "# Home\n\n## Nuts\n\nNone.\n\n## Fruit\n\n- apple\n- pear\n", "all.md": "# All\n\n- apple\n"}
LISTED = "{every: {page: index.md}, in: {page: all.md}, select: li}"


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """Of examples/site, with 21 constraints and a baseline; neither built nor in git."""
    root = tmp_path_factory.mktemp("example")
    for name in ("docs", "constraints"):
        copy_tree(REPOSITORY / "examples/site" / name, root / name)
    for name in ("ikkan.yml", "mkdocs.yml", "tidegauge.toml", "README.md"):
        (root / name).write_bytes((REPOSITORY / "examples/site" / name).read_bytes())
    (root / "constraints/more.yml").write_text(MORE_CONSTRAINTS)
    for name, old, new in (KNOWN, *DRIFTS):
        text = (root / name).read_text("utf-8")
        assert old in text
        (root / name).write_text(text.replace(old, new), "utf-8")
        if name == KNOWN[0]:
            assert cli("baseline", root).exit_code == 0
    assert cli("report", root, "-o", root / "report.html").exit_code == 1
    return root / "report.html"


def view(page):
    return page.locator(".view:visible")


def marks(card):
    return card.locator("mark.ours, mark.theirs").all_inner_texts()


def test_pages_that_are_not_built_get_no_link(opened, report):
    with opened(report, "findings") as page:
        expect(view(page).get_by_text("source", exact=True).first).to_be_visible()
        page.click("nav a[href='#map']")
        expect(view(page).locator("tbody tr").first).to_be_visible()
        assert page.locator("a[href*='site/']").count() == 0
        expect(page.locator("body > footer")).to_contain_text("no link to 21 pages that had not been built")


def test_a_page_link_leads_to_the_heading(opened, project):
    project.pages(FRUIT).commit().constrain(LISTED).write({"docs/new.md": "# New\n"})
    project.write({"site/index.html": "<h2 id=fruit>Fruit</h2>"})
    assert cli("report", project.root, "-o", project.root / "r.html").exit_code == 1
    with opened(project.root / "r.html", "findings") as page:
        with page.expect_popup() as opening:
            view(page).get_by_text("page", exact=True).click()  # the other side is not built
        expect(opening.value.locator(":target")).to_have_text("Fruit")
        opening.value.close()


def test_what_an_edit_left_behind_links_to_its_heading_too(opened, project):
    text = "# {}\n\n## Intro\n\nHello.\n\n## Running it\n\nThe server listens on port 8080 unless you say otherwise.\n"
    project.pages({name + ".md": text.format(name) for name in "ab"}, MKDOCS_YML + "site_url: https://docs.example/\n")
    project.commit().write({"docs/a.md": text.format("a").replace("8080", "9090")})
    cli("report", project.root, "-o", project.root / "r.html")
    with opened(project.root / "r.html", "edits") as page:
        links = view(page).get_by_text("page", exact=True)
        expect(links.last).to_have_attribute("href", "https://docs.example/b/#running-it")


def test_a_row_that_went_is_not_shown_as_added(project):
    members = "# Members\n\n| Name | Room |\n|---|---|\n| Ren | 1 |\n| Yui | 2 |\n| Kaori | 3 |\n"
    project.pages(
        {"index.md": "# Lab\n\nThe laboratory has 3 members. See [who](members.md).\n", "members.md": members}
    ).commit()
    project.write({"docs/members.md": members.replace("| Yui | 2 |\n", "")})
    assert "\n  - Yui 2\n" in cli("diff", project.root).stdout


def test_a_known_violation_is_not_kept_in_the_map(opened, report):
    with opened(report, "map?q=defaults-agree") as page:
        expect(view(page).locator("tbody .badge")).to_have_text(["Known", "Kept"])
        expect(view(page).locator(".map .tie.known")).to_have_count(1)
        view(page).locator("tbody a.known").click()
        expect(view(page).locator(".finding .badge")).to_have_text(["Known"])


def test_a_target_an_id_or_a_key_is_marked_and_not_its_label(opened, report):
    wanted = {
        "same-ids": ["papers", "paper"],
        "same-links": ["options", "option"],
        "rooms-agree": ["hamanoo", "hamano"],
    }
    with opened(report, "findings") as page:
        for rule, differences in wanted.items():
            page.select_option("[name=rule]", rule)
            expect(view(page).locator(".finding")).to_have_count(1)
            assert marks(view(page)) == differences


def test_a_deleted_row_is_missed_on_the_page_that_lost_it(opened, report):
    with opened(report, "map?page=en/members/isobe.md&state=broken") as page:
        expect(view(page).locator("tbody .path")).to_have_text(["en/members/isobe.md", "en/members/index.md"])
        view(page).locator("tbody a.broken").click()
        card = view(page).locator(".finding")
        expect(card.locator(".path")).to_contain_text(["docs/en/members/isobe.md", "docs/en/members/index.md"])
        assert "ja/" not in card.text_content()
        page.goto(f"{report.as_uri()}#map?page=en/members/isobe.md")
        assert "ja/members/index.md" not in view(page).locator("tbody").inner_text()


def test_a_mistake_in_the_settings_replaces_the_verdict(opened, project):
    file = project.pages(FRUIT).constrain(LISTED.replace("all.md", "index.md")).commit().root / "r.html"
    commit = git(project.root, "rev-parse", "HEAD")[:9]
    assert [cli("report", project.root, "-o", file).exit_code for _ in range(2)] == [0, 0]
    with opened(file) as page:
        expect(view(page).locator("h2")).to_have_text("The one constraint is kept")
        expect(page.locator("#subject")).to_have_text(re.compile(rf"commit {commit} of [-\d]+$"))
        project.constrain(LISTED.replace("select", "selcet"))
        result = cli("report", project.root, "-o", file)
        assert (result.exit_code, "ikkan.yml:3" in result.stderr) == (2, True)
        page.reload()
        expect(view(page).locator("h2")).to_have_text("Nothing could be checked")
        expect(page.locator("#subject")).to_contain_text(re.compile(rf"{commit} .* with uncommitted changes"))
        assert all("selcet" in text for text in page.locator(".view").all_text_contents())
    assert cli("report", project.root, "-o", project.root / "docs/all.md").exit_code == 2
    assert (project.root / "docs/all.md").read_text() == FRUIT["all.md"]


def test_the_plugin_leaves_no_old_verdict_either(project):
    project.pages(FRUIT, MKDOCS_YML + "plugins: [{ikkan: {report: r.html}}]\n").constrain("selcet: li")
    with pytest.raises(Abort):
        build(load_config(str(project.root / "mkdocs.yml")))
    text = (project.root / "r.html").read_text("utf-8")
    assert "Nothing could be checked" in text and "selcet" in text


def test_on_a_phone_nothing_is_cut_or_hidden(opened, report):
    spilling = """all => all.filter(each => {
        const [own, outer] = [each, each.closest(".strip, button")].map(box => box.getBoundingClientRect());
        return own.left < outer.left - 1 || own.right > outer.right + 1 || each.scrollWidth > each.clientWidth + 1;
    }).length"""
    with opened(report) as page:
        page.set_viewport_size(PHONE)
        cells = page.locator(".strip > span")
        assert (cells.count(), cells.evaluate_all(spilling)) == (21, 0)
        page.click("nav a[href='#map']")
        expect(view(page).locator("tbody tr").first.locator(".name").first).to_be_visible()
        expect(view(page).locator(".failing")).to_contain_text("members-are-listed")
        assert view(page).locator(".map .path").evaluate_all(spilling) == 0
        column, lines = (view(page).locator(each).bounding_box() for each in (".map .from", ".map > svg"))
        assert (column["y"], column["height"]) == (lines["y"], lines["height"])


def test_every_option_that_it_advises_exists(opened, report):
    with opened(report, "updates") as page:
        expect(view(page)).to_contain_text("--source folders")
        codes = page.locator("main code").all_text_contents()
    advised = [shlex.split(code if code.startswith("ikkan ") else f"ikkan report {code}") for code in codes]
    advised = [words for words in advised if any(word.startswith("--") for word in words)]
    assert advised
    for _, name, *words in advised:
        options = {flag for each in main.get_command(click.Context(main), name).params for flag in each.opts}
        assert {word for word in words if word.startswith("--")} <= options, name


def test_counts_that_differ_say_why(opened, report):
    with opened(report) as page:
        expect(page.locator("#subject")).to_contain_text("21 pages")
        expect(view(page)).to_contain_text("in 22 pages. The pages counted include tidegauge.toml, outside the site")
        page.click("nav a[href='#duplicates']")
        expect(view(page)).to_contain_text("The pages counted include README.md, outside the site")
        told = re.search(
            r"differ in (\d+) clusters?, which makes (\d+) findings?, and agree in (\d+)", view(page).inner_text()
        )
        expect(page.locator("nav a[href='#duplicates'] .count")).to_have_text(told[2])
        expect(view(page).locator(".tally")).to_have_text(f"{int(told[1]) + int(told[3])} clusters")
        page.click("nav a[href='#findings']")
        count = page.inner_text("nav a[href='#findings'] .count")
        expect(view(page).locator(".tally")).to_have_text(re.compile(rf"^{count} findings, besides \d+ known$"))


def test_an_axis_of_small_shares_has_distinct_labels(opened, tmp_path):
    text = f"# A\n\n{prose(1, 400)}"
    root = repository(tmp_path, [(0, {"docs/a.md": text}), (40, {"docs/a.md": f"{text} {prose(2, 6)}"})])
    assert cli("report", root, "-o", root / "r.html").exit_code == 0
    with opened(root / "r.html", "evolution") as page:
        expect(page.locator("#turnover text[text-anchor=end]")).to_have_text(["0%", "0.5%", "1%", "1.5%", "2%"])
