"""The report of examples/site, with a history and three drifts, as a reader uses it."""

import re
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

from history.making import repository
from support import REPOSITORY, cli, copy_tree

VIEWS = ("overview", "findings", "edits", "suggestions", "map", "duplicates", "links", "updates", "evolution")
DRIFTS = (
    ("docs/en/members/hamano.md", "Review 2026", "Review 2025"),
    ("docs/ja/members/isobe.md", "N-405", "N-406"),
    ("docs/en/tidegauge/index.md", "[Options](options.md)", "[Configuration](options.md)"),
)


def hubs(*groups):
    """Three pages for each group, which link to all of its pages."""
    return {
        f"docs/reading-{index}-{copy}.md": f"# Reading {index}.{copy}\n\n"
        + "".join(f"- [More](en/{name}.md)\n" for name in group)
        for index, group in enumerate(groups)
        for copy in range(3)
    }


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    example, root = REPOSITORY / "examples/site", tmp_path_factory.mktemp("example")
    names = (file.relative_to(example).as_posix() for file in example.rglob("*") if file.is_file())
    files = {name: (example / name).read_text("utf-8") for name in names if not name.startswith((".", "site/"))}
    people = ["members/minato", "members/isobe", "members/hamano"]
    tool = ["tidegauge/index", "tidegauge/options", "tidegauge/configuration"]
    alumni = files["docs/en/alumni.md"]
    edits = [(10 * week, {"docs/en/alumni.md": f"{alumni}\nRevised in week {week}.\n"}) for week in range(1, 9)]
    repository(root, [(0, files | hubs(people, tool)), *edits, (130, hubs(people + tool, people + tool))])
    for name, old, new in DRIFTS:
        (root / name).write_text(files[name].replace(old, new), "utf-8")
    result = cli("report", root, "-o", root / "report.html", "--term", "chart", "--term", "論文")
    assert result.exit_code == 1
    assert all("judged as of then" in line for line in result.stderr.splitlines())
    return root / "report.html"


def view(page):
    return page.locator(".view:visible")


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (340, "dark")])
def test_every_view_draws_and_fits(opened, report, width, scheme):
    with opened(report) as page:
        page.set_viewport_size({"width": width, "height": 700})
        page.emulate_media(color_scheme=scheme)
        for name in VIEWS:
            page.click(f"nav a[href='#{name}']")
            expect(view(page)).to_have_attribute("data-view", name)
            expect(view(page).locator(".card, .sheet, .chart").first).to_be_visible()
            assert not re.search(r"undefined|NaN|\[object|\bnull\b", view(page).inner_html()), name
            assert page.evaluate("document.documentElement.scrollWidth") <= width, name


def test_the_overview_leads_to_a_constraints_findings(opened, report):
    with opened(report) as page:
        expect(view(page).locator("h2")).to_contain_text(re.compile(r"2 of \d+ constraints are broken"))
        page.click("#constraints tr:has-text('rooms-agree') a")
        expect(view(page).locator(".finding")).to_have_count(1)
        assert view(page).locator("mark.ours, mark.theirs").all_inner_texts() == ["N-405", "N-406"]
        left, right = (side.bounding_box() for side in view(page).locator(".side").all())
        assert left["y"] == right["y"] and left["x"] < right["x"]
        source = view(page).get_by_text("source", exact=True).first.evaluate("a => a.href")
        assert url2pathname(urlsplit(source).path) == str(report.parent / "docs/ja/members/index.md")


def test_words_in_another_order_are_no_difference(opened, report):
    with opened(report, "findings?rule=papers-in-lab-list") as page:
        assert view(page).locator("mark.ours").all_inner_texts() == ["2025"]
        assert not any("Hamano" in text for text in view(page).locator("mark.theirs").all_inner_texts())


def test_search_filters_and_sorting(opened, report):
    with opened(report, "findings") as page:
        cards = view(page).locator(".finding")
        assert cards.count() > 3 and "Error" in cards.first.inner_text()
        view(page).get_by_label("Severity").select_option("error")
        expect(cards).to_have_count(2)
        view(page).get_by_label("Search").fill("磯部 ｎ-406")
        expect(cards.locator(".name")).to_have_text(["rooms-agree"])
        view(page).get_by_label("Search").fill("no such words")
        expect(view(page)).to_contain_text("Nothing matches")
        view(page).get_by_label("Search").fill("")
        view(page).get_by_label("Severity").select_option("")
        view(page).get_by_label("Sort by").select_option("Rule")
        rules = cards.locator(".name").all_inner_texts()
        assert rules == sorted(rules) and rules[0].startswith("ikkan/")
        page.reload()
        expect(cards.locator(".name")).to_have_text(rules)


def test_copied_yaml_is_a_constraint_that_can_be_pasted(opened, report, tmp_path):
    with opened(report, "suggestions") as page:
        card = view(page).locator(".suggestion").first
        card.get_by_text("Copy YAML").click()
        expect(card.locator(".copy")).to_have_text("Copied")
        name, copied = card.locator(".name").first.inner_text(), page.evaluate("navigator.clipboard.readText()")
    root = copy_tree(REPOSITORY / "examples/site", tmp_path)
    settings = root / "ikkan.yml"
    settings.write_text(settings.read_text("utf-8").replace("constraints:\n", f"constraints:\n{copied}", 1), "utf-8")
    assert cli("explain", name, root).exit_code == 0


def test_the_map_narrows_to_one_page(opened, report):
    with opened(report, "map") as page:
        expect(view(page).locator(".map .tie.broken")).to_have_count(2)
        everything = view(page).locator(".map .tie").count()
        page.click(".map .to button[title='en/publications.md']")
        rows = view(page).locator("tbody tr").all_inner_texts()
        assert 1 < len(rows) < everything and all("en/publications.md" in row for row in rows)
        view(page).locator("tbody a[href^='#findings']").click()
        expect(view(page).locator(".finding .name")).to_have_text(["papers-in-lab-list"])


def test_clusters_labels_and_stale_pages(opened, report):
    with opened(report, "duplicates?copies=Differ") as page:
        assert sorted(view(page).locator(".cluster:has-text('居室') mark").all_inner_texts()) == ["N-405", "N-406"]
        page.click("nav a[href='#links']")
        expect(view(page).locator(".finding:has-text('wrong-target') mark.ours")).to_have_text("options")
        page.click("nav a[href='#updates']")
        expect(page.locator("#intervals tbody tr").first).to_have_text(re.compile(r"en/alumni.md.*Stale.*10 \("))
        page.locator("#stale .more").click()
        expect(page.locator("#stale")).to_contain_text("en/alumni.md was last updated")


def test_the_charts_and_the_viewer(opened, report):
    with opened(report, "evolution") as page:
        page.locator("#survival .chart").press("ArrowLeft")
        expect(page.locator("#survival .legend")).to_contain_text("in 2020-03-21")
        page.get_by_label("Term").first.select_option(label="論文")
        expect(page.locator("#terms .legend")).to_contain_text("論文")

        viewer = page.locator("#viewer")
        boxes = viewer.locator(".community")
        assert viewer.locator(".band.merged").count() > 0
        viewer.locator(".community.merged").first.click()
        expect(viewer.locator(".facts")).to_contain_text(re.compile(r"\d merged"))
        page.keyboard.press("ArrowLeft")
        expect(viewer.locator("h4")).to_contain_text("2020-01-01 – 2020-03-21")
        changed = boxes.count()
        viewer.get_by_label("Snapshots", exact=False).first.select_option("all")
        assert (everything := boxes.count()) > changed
        viewer.get_by_label("Sort by").select_option("growth")
        expect(viewer.locator(".community.merged").first).to_contain_text("growth +")
        viewer.get_by_label("Search").fill("ja/")
        assert boxes.count() < everything
        viewer.get_by_label("Search").fill("en/members/hamano")
        assert 0 < boxes.count() < everything

        page.locator("#chart select").select_option(label="2020-01-01")
        page.locator("#chart .community").first.press("Enter")
        expect(page.locator("#chart h4")).to_contain_text("in 2020-01")


def test_a_run_of_snapshots_ends_as_its_last_does(opened, report):
    with opened(report, "evolution?q=en/members/hamano") as page:
        page.locator("#viewer .community").first.click()
        expect(page.locator("#viewer h4")).to_contain_text("2020-01-01 – 2020-03-21")
        expect(page.locator("#viewer .facts")).to_contain_text("It merged.")


def test_the_address_has_a_search_as_it_is_typed_or_cleared(opened, report):
    with opened(report, "findings") as page:
        view(page).get_by_label("Search").press_sequentially("a?b")
        assert page.evaluate("location.hash") == "#findings?q=a%3Fb"
        page.keyboard.press("Escape")
        assert page.evaluate("location.hash") == "#findings"


def test_what_the_address_names_in_vain_matches_nothing(opened, report):
    with opened(report) as page:
        for address in ("findings?rule=gone", "links?analysis=check", "map?page=gone.md"):
            page.goto(f"{report.as_uri()}#{address}")
            expect(page.locator(f"[data-view={address.partition('?')[0]}]")).to_contain_text("Nothing matches")


def test_every_choice_survives_a_reload(opened, report):
    def survives(name):
        before = view(page).inner_text()
        assert page.evaluate("location.hash").startswith(f"#{name}?")
        page.reload()
        expect(view(page)).to_have_text(before, use_inner_text=True)

    with opened(report, "map") as page:
        page.click(".map .to button[title='en/publications.md']")
        survives("map")
        page.click("nav a[href='#updates']")
        page.locator("#stale").get_by_label("Search").fill("alumni")
        assert page.evaluate("location.hash") == "#updates?stale-q=alumni"
        page.click("nav a[href='#evolution']")
        page.select_option("[name=term]", "論文")
        page.select_option("[name=snapshots]", "all")
        page.select_option("#viewer [name=sort]", "growth")
        page.fill("#viewer [name=q]", "members")
        page.locator("#viewer .community").first.click()
        page.select_option("[name=snapshot]", "2020-01-01")
        page.locator("#chart .community circle").last.click(force=True)
        expect(page.locator("#chart .facts")).to_be_visible()
        survives("evolution")


def test_back_returns_to_the_row(opened, report):
    with opened(report, "map?sort=Page") as page:
        view(page).locator(".more").click()
        row = view(page).locator("tbody a.broken").last
        assert row.evaluate("a => a.closest('tr').sectionRowIndex") >= 20
        row.click()
        expect(view(page).locator(".finding")).to_have_count(1)
        page.click("nav a[href='#map']")  # which draws the list afresh
        expect(view(page).get_by_label("Sort by")).to_have_value("State")
        page.evaluate("history.go(-2)")
        expect(view(page).get_by_label("Sort by")).to_have_value("Page")
        expect(row).to_be_in_viewport()


def test_a_chart_follows_a_finger(opened, report):
    with opened(report, "evolution") as page:
        page.set_viewport_size({"width": 390, "height": 700})
        expect(page.locator("#survival .chart")).to_have_attribute("width", re.compile(r"^3\d\d$"))
        page.locator("#survival .chart").tap(position={"x": 47, "y": 100})
        expect(page.locator("#survival .legend")).to_contain_text("in 2020-01-01")


def test_the_keyboard_and_the_colours(opened, report):
    with opened(report) as page:
        light = page.evaluate("getComputedStyle(document.body).backgroundColor")
        for key in ("Tab", "Enter", "Tab", "Tab", "Enter"):
            page.keyboard.press(key)
        expect(view(page)).to_have_attribute("data-view", "findings")
        dark = page.evaluate("getComputedStyle(document.body).backgroundColor")
        assert dark != light
        page.keyboard.type("/storm surges")
        expect(view(page).locator(".finding .name").first).to_have_text("papers-in-lab-list")
        expect(view(page).get_by_label("Search")).to_have_value("storm surges")
        page.reload()
        expect(page.locator("body")).to_have_css("background-color", dark)
        page.click("#theme")
        page.reload()
        expect(page.locator("body")).to_have_css("background-color", light)


def test_the_policy_stops_a_script_that_is_not_the_reports_own(opened, report, tmp_path):
    changed = tmp_path / "changed.html"
    changed.write_text(report.read_text("utf-8").replace("</main>", "</main><script>window.ran = 1</script>"), "utf-8")
    with opened(changed) as page:
        assert page.evaluate("window.ran") is None
        assert "Content Security Policy" in page.events.pop()
        policy = page.get_attribute("meta[http-equiv]", "content")
        assert policy.startswith("default-src 'none';") and "unsafe" not in policy
