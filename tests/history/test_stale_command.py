import time

import pytest

from history.making import START, archived, prose, repository
from ikkan.history.timeline import DAY
from support import Project, cli

TODAY = int(time.time() - START) // DAY - 1
CONSTRAINT = "constraints:\n  same:\n    every: {page: tied.md, select: h1}\n    in: {%s}\n"


def edited(name, every, last, count=8):
    """The commits of a page last edited `last` days ago."""
    return [(TODAY - last - every * n, {name: f"# {name}\n\n{prose(name + str(n), 8)}"}) for n in range(count)]


def made(folder, *pages):
    return Project(repository(folder, sorted((commit for page in pages for commit in page), key=lambda c: c[0])))


def ranking(project, *options):
    return [(each["location"]["file"], each["kind"]) for each in project.json("stale", *options)["findings"]]


@pytest.fixture
def site(tmp_path):
    return made(
        tmp_path,
        edited("docs/fresh.md", 7, last=3),
        edited("docs/slow.md", 200, last=150),
        edited("docs/silent.md", 7, last=140),
        edited("docs/tied.md", 7, last=40),
        edited("src/options.py", 7, last=10, count=1),
        edited("src/old.py", 7, last=99, count=1),
    )


def test_a_page_is_judged_by_its_own_rhythm_and_age_alone_never_fails(site):
    assert ranking(site) == [("docs/silent.md", "overdue"), ("docs/tied.md", "overdue")]
    site.write({"ikkan.yml": "stale: {severity: error}"})
    result = cli("stale", site.root, "--strict")
    assert result.exit_code == 0
    assert "it usually changes every 7 days" in result.stdout


@pytest.mark.parametrize("built", [False, True])
@pytest.mark.parametrize(("side", "other"), [("page: fresh.md", "docs/fresh.md"), ("file: src/*.py", "src/options.py")])
def test_a_page_whose_constraint_partner_changed_since_comes_first(site, built, side, other):
    site.write({"ikkan.yml": CONSTRAINT % side} | ({"mkdocs.yml": "site_name: x"} if built else {}))
    first, second = site.json("stale")["findings"]
    assert (first["location"]["file"], first["kind"], second["kind"]) == ("docs/tied.md", "left-behind", "overdue")
    assert [related["file"] for related in first["related"]] == [other]
    assert "by the constraint same" in first["related"][0]["note"]


def test_only_a_page_left_behind_can_fail(site):
    site.write({"ikkan.yml": CONSTRAINT % "page: fresh.md"})
    assert [cli("stale", site.root, *strict).exit_code for strict in ((), ("--strict",))] == [0, 1]
    site.write({"ikkan.yml": CONSTRAINT % "page: fresh.md" + "stale: {severity: error}"})
    assert cli("stale", site.root).exit_code == 1


def test_an_uncommitted_edit_is_the_latest_update(site):
    site.write({"ikkan.yml": CONSTRAINT % "page: silent.md"})
    assert ranking(site) == [("docs/silent.md", "left-behind"), ("docs/tied.md", "overdue")]
    site.write({"docs/silent.md": "reworded"})
    assert ranking(site) == [("docs/tied.md", "left-behind")]


def test_pages_that_are_meant_to_be_old_and_an_earlier_date(site):
    site.write({"ikkan.yml": "stale: {exclude: silent.md}"})
    assert ranking(site) == [("docs/tied.md", "overdue")]
    assert ranking(site, "--until", time.strftime("%Y-%m-%d", time.gmtime(time.time() - 38 * DAY))) == []


def test_a_broken_build_does_not_stop_the_advice(site):
    site.write({"ikkan.yml": CONSTRAINT % "page: fresh.md", "mkdocs.yml": "site_name: x\nplugins: [absent]"})
    assert ranking(site)[0] == ("docs/tied.md", "left-behind")
    assert "doesn't build" in cli("stale", site.root).stderr


def test_a_borrowed_rhythm_is_said_to_be_and_none_is_no_silent_pass(tmp_path):
    lent = made(
        tmp_path / "lent",
        edited("api/a.md", 7, last=1),
        edited("api/twice.md", 7, 60, count=2),
        edited("api/finished.md", 7, 900, count=1),
    )
    (finding,) = lent.json("stale")["findings"]
    assert "borrows from its section api/" in finding["message"]
    assert "none was judged" in cli("stale", made(tmp_path / "new", edited("a.md", 7, 900, count=1)).root).stderr


def test_dated_folders_are_judged_as_of_the_last(project):
    for month in range(1, 13):
        project.write({f"2020-{month:02}/a.html": f"<p>{month}", f"2020-{month:02}/b.html": f"<p>b {min(month, 7)}"})
    assert ranking(project) == [("2020-12/b.html", "overdue")]


def test_a_translation_left_behind_comes_first(tmp_path):
    site = made(
        tmp_path,
        edited("docs/en/a.md", 7, last=2),
        edited("docs/ja/a.md", 7, last=30),
        edited("docs/en/b.md", 7, last=300),
    )
    assert ranking(site) == [("docs/ja/a.md", "left-behind"), ("docs/en/b.md", "overdue")]


def test_a_remote_page_counts_once_it_is_seen_to_change(site):
    url = "https://docs.test/options"
    site.write({"ikkan.yml": CONSTRAINT % f"url: '{url}'"})
    archived(site.root, [(TODAY - 9, url, "<p>one"), (TODAY - 6, url, "<div>one")])
    assert ranking(site)[0] == ("docs/silent.md", "overdue")
    archived(site.root, [(TODAY - 3, url, "<p>two")])
    assert ranking(site)[0] == ("docs/tied.md", "left-behind")


def test_an_archived_page_is_overdue_only_if_it_was_seen_unchanged(project):
    seen, unseen = "https://docs.test/seen", "https://docs.test/unseen"
    visits = [(7 * week, url, f"<p>week {week}") for week in range(8) for url in (seen, unseen)]
    archived(project.root, [*visits, (200, seen, "<p>week 7")])
    assert ranking(project) == [(seen, "overdue")]


def test_a_page_whose_near_duplicate_changed_since_comes_first(tmp_path):
    def with_table(commits, port):
        rows = [f"| --{name} | {prose(name, 6)} | {name}-value |" for name in ("host", "theme", "strict", "quiet")]
        table = "\n".join(["\n\n| Option | Meaning | Default |", "|-|-|-|", *rows, f"| --port | The port | {port} |"])
        return [(day, {name: text + table for name, text in files.items()}) for day, files in commits]

    copies = with_table(edited("docs/a.md", 7, last=2), 8080), with_table(edited("docs/b.md", 7, last=30), 8000)
    first, second = made(tmp_path, *copies, edited("docs/c.md", 7, last=300)).json("stale")["findings"]
    assert (first["location"]["file"], first["related"][0]["file"], second["kind"]) == (
        "docs/b.md",
        "docs/a.md",
        "overdue",
    )
    assert "near-duplicate" in first["related"][0]["note"]


def test_the_baseline_holds_the_pages_that_would_fail(site):
    settings = CONSTRAINT % "page: fresh.md, select: h1" + "stale: {severity: error}"
    site.write({"ikkan.yml": settings, "mkdocs.yml": "site_name: x"})
    assert site.json("baseline")["summary"]["known"] == 2  # with the constraint's own finding
    assert ranking(site) == [("docs/silent.md", "overdue")]
    earlier = time.strftime("%Y-%m-%d", time.gmtime(time.time() - 38 * DAY))
    assert site.json("stale", "--until", earlier)["baseline"] == {"known": 0, "fixed": []}
    site.write({"docs/tied.md": "# docs/fresh.md"})
    assert site.json("baseline", "--prune")["summary"]["known"] == 0


def test_a_name_written_on_a_mac_is_not_taken_for_a_deletion(tmp_path):
    site = made(tmp_path, edited("docs/cafe\u0301.md", 7, last=140), edited("docs/fresh.md", 7, last=1))
    assert ranking(site) == [("docs/caf\u00e9.md", "overdue")]


def test_a_silent_repository_is_told_so_once_and_judged_as_of_its_last_commit(tmp_path):
    pages = edited("docs/a.md", 7, last=400), edited("docs/tied.md", 7, last=403), edited("docs/old.md", 7, last=600)
    site = made(tmp_path, *pages, edited("src/new.py", 7, last=5, count=1))
    assert ranking(site) == [("docs/old.md", "overdue")]
    assert cli("stale", site.root).stderr.count("no commit to any page since") == 1
    assert ranking(site.write({"ikkan.yml": CONSTRAINT % "file: src/new.py"}))[0] == ("docs/tied.md", "left-behind")


def test_a_constraint_ties_a_page_only_by_an_item_around_which_the_other_changed(tmp_path):
    def index(commits):
        menu = "\n\n- [docs/a.md](a.md) as of day {}\n- " + prose("between", 9) + "\n- [docs/b.md](b.md)\n"
        return [(day, {name: text + menu.format(day) for name, text in files.items()}) for day, files in commits]

    site = made(tmp_path, index(edited("docs/index.md", 20, 1)), *(edited(f"docs/{n}.md", 7, 99) for n in "abc"))
    site.constrain("every: {page: docs/index.md, select: a}\nin: {page: '**', select: h1}")
    assert ranking(site) == [("docs/a.md", "left-behind"), ("docs/b.md", "overdue"), ("docs/c.md", "overdue")]
    assert "ikkan explain rule" in cli("stale", site.root).stdout


def test_an_original_is_not_left_behind_by_its_translation(tmp_path):
    site = made(tmp_path, edited("docs/en/a.md", 7, last=90), edited("docs/ja/a.md", 7, last=2))
    assert ranking(site) == [("docs/en/a.md", "overdue")]
