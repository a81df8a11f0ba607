"""What the history, the project's files and earlier decisions do to the list."""

import json

import pytest

import ikkan
from history.making import repository
from support import cli, places

QUEUE = (
    "The daemon keeps every queued letter on disk for {} days, and retries each failed delivery with a growing pause."
)
SPOOL = "A spool holds {} letters at the most, after which the sender is told to come back later in the day again."
SHARED = "Every message is signed with the key of its domain before it leaves the machine for the next relay in line."
COLOURS = "".join(f"- `{name}_glaze`\n" for name in ("red", "green", "blue", "cyan", "pink"))


def names(root):
    return [each.name for each in ikkan.suggest(root)]


def test_places_that_were_kept_in_step_rank_first_and_the_reason_says_so(tmp_path):
    start = dict.fromkeys(("a.md", "b.md"), SPOOL.format(5)) | dict.fromkeys(("c.md", "d.md"), SPOOL[::-1])
    start |= dict.fromkeys(("e.md", "f.md"), QUEUE.format(7))
    later = [(1, dict.fromkeys(("a.md", "b.md"), SPOOL.format(6))), (5, {"a.md": SPOOL.format(9)})]
    first, *others = ikkan.suggest(repository(tmp_path, [(0, start), *later, (45, {"b.md": SPOOL.format(9)})]))
    assert first.reason == "a.md shares a passage with b.md; changed together twice; once 40 days late"
    assert len(others) == 2 and all(each.score < 0.7 * first.score for each in others)


def test_places_that_moved_apart_are_not_suggested(tmp_path):
    page = f"{SHARED}\n\n{QUEUE}\n\n{SPOOL}\n".format
    commits = [(0, dict.fromkeys(("a.md", "b.md"), page(7, 5))), (1, {"a.md": page(8, 5)}), (2, {"a.md": page(8, 6)})]
    assert names(repository(tmp_path / "parted", commits)) == []
    assert names(repository(tmp_path / "new", [(0, {"a.md": page(8, 6), "b.md": page(7, 5)})])) == ["a-as-in-b"]


def test_what_almost_holds_is_accepted_with_its_differences_and_guards_the_rest(project):
    project.pages({"a.md": f"# A\n\n{COLOURS}- `ash_glaze`\n", "b.md": f"# B\n\n{COLOURS}"})
    assert "--keep-differences" in cli("suggest", project.root).stdout
    assert "--keep-differences" in cli("suggest", project.root, "--accept", "all").stdout
    assert "with 1 known difference" in cli("suggest", project.root, "--accept", "all", "--keep-differences").stdout
    assert project.check() == []
    [finding] = project.pages({"b.md": f"# B\n\n{COLOURS}- `salt_wash`\n"}).check()
    assert (finding.severity, places([finding])) == ("error", ["docs/b.md:8"])
    assert cli("suggest", project.root, "--keep-differences").exit_code == 2


@pytest.mark.parametrize(("section", "left"), [("Queue", []), ("Other", ["a-as-in-b"])])
def test_a_rejection_of_the_last_release_holds_for_the_page_that_has_its_section(project, section, left):
    text = f"## Queue\n\n{QUEUE.format(7)}\n\n## Spool\n\n{SPOOL.format(5)}\n\n## Other\n"
    project.pages({"a.md": f"# A\n\n{text}", "b.md": f"# B\n\n{text}"})
    reason = f"a paragraph of “{section}” in a.md stands word for word in “{section}” in b.md, and on few other pages"
    rejected = [{"id": "0123abcd", "description": f"a-queue-text-as-in-b: {reason}"}]
    assert names(project.write({"ikkan-baseline.json": json.dumps({"version": 1, "rejected": rejected})}).root) == left


def test_a_passage_that_the_last_release_tied_is_not_suggested_again(project):
    project.pages(dict.fromkeys(("a.md", "b.md"), f"# T\n\n{SHARED}"))
    project.constrain(
        "every: {page: a.md, select: 'p:contains(\"machine\")'}\nin: {page: b.md, select: p}\ncompare: words"
    )
    assert names(project.root) == []


def test_two_sections_of_one_page_are_tied(project):
    page = f"# A\n\n## Send\n\n{SHARED}\n\n## Forward\n\n{SHARED}\n"
    cli("suggest", project.pages({"a.md": page}).root, "--accept", "all")
    assert places(project.pages({"a.md": page.replace("signed", "sealed", 1)}).check()) == ["docs/a.md:9"]


@pytest.mark.parametrize(
    ("one", "other", "tied"),
    [
        ("`pip install alpha==2.3.2`", "`npm install beta@2.3.2`", False),
        ("Tag it `shop/live/v1.0.0`.", "Tag it `mugs/live/v1.0.0`.", False),
        ("Uploads are limited to 25 MB.", "The cache takes 25 MB.", False),
        ("Uploads are limited to 25 MB.", "Mind that uploads are limited to 25 MB each.", True),
    ],
)
def test_equal_numbers_are_tied_only_if_they_are_of_one_thing(project, one, other, tied):
    assert bool(project.pages({"a.md": one, "b.md": other}).json("suggest", "--accept", "all")["accepted"]) == tied
    if tied:
        assert project.pages({"b.md": other.replace("25 MB", "1 GB")}).check()


def test_an_index_that_lacks_a_quarter_of_its_folder_is_shown(project):
    pages = {f"kilns/k{n}.md": "# Kiln" for n in range(12)}
    pages["kilns/overview.md"] = "# Kilns\n\n" + "".join(f"- [No. {n}](k{n}.md)\n" for n in range(9))
    [suggestion] = ikkan.suggest(project.pages(pages).root)
    assert len(suggestion.findings) == 3


@pytest.mark.parametrize(
    ("file", "text", "page", "drift"),
    [
        (
            "pyproject.toml",
            '[project]\ndependencies = ["click>=8", "jinja2", "itsdangerous~=2.1"]',
            "- Click: the commands\n- Jinja2: templates\n- ItsDangerous: signing\n",
            ('"jinja2"', '"jinja2", "blinker"'),
        ),
        (
            "charts/kiln/values.yaml",
            "replicas: 2\nimage:\n  tag: stable\n  pullPolicy: Always\nport: 8080\n",
            "|Key|Default|\n|-|-|\n|`replicas`|2|\n|`image.tag`|stable|\n|`image.pullPolicy`|Always|\n",
            ("Always", "Never"),
        ),
    ],
)
def test_a_page_is_held_to_a_data_file(project, file, text, page, drift):
    cli("suggest", project.pages({"a.md": f"# A\n\n{page}"}).write({file: text}).root, "--accept", "all")
    assert project.check() == []
    assert project.write({file: text.replace(*drift)}).check()


def test_each_accepted_constraint_ends_with_a_line_of_its_own(project):
    project.pages({"a.md": SHARED, "b.md": SHARED, "c.md": SPOOL, "d.md": SPOOL})
    accepted = project.json("suggest", "--accept", "all")["accepted"]
    constraints = (project.root / "constraints/suggested.yml").read_text().split("\n\n")
    assert [each.split()[-1] for each in constraints] == accepted and len(accepted) == 2


def test_pages_with_one_outline_for_two_subjects_rank_lower(project):
    page = "# {}\n\n## Setup\n\n{}\n\n## {}\n\n## {}\n".format
    parallel = {"a.md": page("Gas", SHARED, "Use", "Care"), "b.md": page("Wood", SHARED, "Use", "Care")}
    project.pages(parallel | {"c.md": page("Queue", SHARED[::-1], "Size", "Age"), "d.md": f"# Spool\n\n{SHARED[::-1]}"})
    assert names(project.root)[0] == "c-as-in-d"


def test_descriptions_that_two_tables_share_only_warn(project):
    rows = "".join(
        f"|`{name}`|{text}|\n" for name, text in zip(("keep", "size", "sign"), (QUEUE, SPOOL, SHARED), strict=True)
    )
    project.pages({f"{name}.md": f"# {name}\n\n|Key|Description|\n|-|-|\n{rows}" for name in "ab"})
    [tied] = (each for each in ikkan.suggest(project.root) if "key" in each.constraint["every"])
    assert tied.constraint["severity"] == "warning"


def test_the_groups_of_a_data_file_are_not_missed_in_a_list_of_its_keys(project):
    keys = ("replicas", "image.tag", "image.pullPolicy", "service.port", "service.kind")
    project.pages({"a.md": "# A\n\n" + "".join(f"- `{key}`\n" for key in keys)})
    project.write({"values.yaml": "replicas: 2\nimage: {tag: x, pullPolicy: y}\nservice: {port: 1, kind: z}\n"})
    assert [each.holds for each in ikkan.suggest(project.root)] == [True]


def test_the_links_of_a_copied_readme_are_tied_by_their_labels(project):
    text = f"# Kiln\n\n{SHARED}\n\n" + " ".join(f"[{name}](https://{name}.example/)" for name in ("ash", "salt", "tin"))
    cli("suggest", project.pages({"a.md": text}).write({"README.md": text}).root, "--accept", "all")
    moved = text.replace("salt.example", "soda.example")
    assert [each.rule for each in project.write({"README.md": moved}).check()] == ["a-links-as-in-readme"]
    assert project.pages({"a.md": f"{moved}\n\n[new](https://new.example/)"}).check() == []
