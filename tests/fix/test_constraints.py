"""Repairing what `check` finds: places that differ, and constraints whose names are gone."""

import pytest
from click.testing import CliRunner

import ikkan
from diff.repos import Repo
from ikkan.hosts.cli import main

SETTINGS = """\
# Why we check.
constraints:
  defaults:  # keep me
    every: {page: index.md, section: Options, column: Default, key: {column: Name}}
    in:
      page: 'guide/kiln.md'   # and me
      field: Default
      key: {heading: h2}
    compare: values
"""


def index(hold="90s", section="Options", columns="Name | Default"):
    table = f"| {columns} |\n|---|---|\n| hold | {hold} |\n| cone | 6 |\n"
    return f"# Home\n\n## {section}\n\n{table}\n## Help\n\nAsk us.\n"


def kiln(hold="90 seconds", label="Default"):
    return f"# Kiln\n\n## hold\n\n**{label}:** {hold}\n\n## cone\n\n**{label}:** 6\n"


FILES = {"docs/index.md": index(), "docs/guide/kiln.md": kiln(), "ikkan.yml": SETTINGS, "mkdocs.yml": "site_name: S\n"}


def read(repo, name):
    return (repo.root / name).read_text("utf-8")


def fix(repo, *options):
    return repo.json("fix", "--no-build", *options)


@pytest.mark.parametrize(
    ("commits", "name", "expected"),
    [
        ([{"docs/index.md": index("2m")}], "docs/guide/kiln.md", kiln("120 seconds")),
        ([{"docs/guide/kiln.md": kiln("45 seconds")}], "docs/index.md", index("45s")),
        ([{"docs/index.md": index("2m")}, {"docs/index.md": index("3m")}], "docs/guide/kiln.md", kiln("180 seconds")),
        (
            [{"docs/index.md": index("2m"), "docs/guide/kiln.md": kiln("2 minutes")}, {"docs/guide/kiln.md": kiln()}],
            "docs/index.md",
            index("90 seconds"),
        ),
    ],
    ids=["forwards", "backwards", "changed twice", "one side went back"],
)
def test_history_shows_the_direction(commits, name, expected, tmp_path):
    repo = Repo.of(tmp_path, FILES, *commits)
    assert fix(repo)["left"] == []
    assert read(repo, name) == expected


def test_a_rendered_site_gets_its_edits_in_the_sources(tmp_path):
    repo = Repo.of(tmp_path, FILES).write({"docs/index.md": index("2m")})
    [edit] = ikkan.check(repo.root)[0].edits
    assert (edit.file, edit.line, edit.old, edit.new) == ("docs/guide/kiln.md", 5, "90 seconds", "120 seconds")
    assert repo.json("fix")["left"] == repo.json("check")["findings"] == []


def test_with_no_direction_it_asks_or_leaves(tmp_path):
    repo = Repo.of(tmp_path, FILES, {"docs/index.md": index("2m"), "docs/guide/kiln.md": kiln("30 seconds")})
    [left] = fix(repo)["left"]
    assert (left["tried"], left["reason"]) == (False, "neither the edit nor history shows which side is right")
    asked = CliRunner().invoke(main, ["fix", "--no-build", "--interactive", str(repo.root)], input="2\n")
    assert "+ | hold | 30 seconds |" in asked.stderr
    assert (read(repo, "docs/index.md"), read(repo, "docs/guide/kiln.md")) == (index("2m"), kiln("120 seconds"))


def test_a_count_follows_its_list_and_a_passage_its_copy(tmp_path):
    settings = """
        constraints:
          count:
            every: {page: a.md, match: 'has (\\w+) parts'}
            in: {page: b.md, select: li, count: true}
            compare: values
          text: {every: {page: a.md, section: Use, take: paragraphs}, in: {page: b.md, take: paragraphs}}
    """
    text = "Load the shelves from the *bottom* up, and leave a gap."
    files = {"a.md": f"# A\n\nIt has two parts.\n\n## Use\n\n{text}\n", "b.md": f"# B\n\n- lid\n- base\n\n{text}\n"}
    later = {"b.md": files["b.md"].replace("base\n", "base\n- vent\n").replace("a gap", "a gap of `2cm`")}
    repo = Repo.of(tmp_path, files, later).write({"ikkan.yml": settings})
    assert fix(repo)["left"] == []
    assert read(repo, "a.md") == files["a.md"].replace("two", "three").replace("a gap", "a gap of `2cm`")


def test_source_code_is_never_rewritten(tmp_path):
    settings = "constraints:\n  port: {every: {page: a.md, match: '\\d+'}, in: {file: cli.py, match: '\\d+'}}\n"
    repo = Repo.of(tmp_path, {"a.md": "# A\n\nPort 8000.\n", "cli.py": "PORT = 8000\n", "ikkan.yml": settings})
    [left] = fix(repo.write({"a.md": "# A\n\nPort 8001.\n"}))["left"]
    assert (left["reason"], read(repo, "cli.py")) == ("the side that is behind is source code", "PORT = 8000\n")


RENAMES = {
    "a heading": ({"docs/index.md": index(section="Flags: all")}, '"Flags: all"', "Options", "'Flags: all'"),
    "a column": ({"docs/index.md": index(columns="Name | Preset")}, "Preset", "column: Default", "column: Preset"),
    "a key's column": ({"docs/index.md": index(columns="Flag | Default")}, "Flag", "column: Name", "column: Flag"),
    "a label": ({"docs/guide/kiln.md": kiln(label="Preset")}, "Preset", "field: Default", "field: Preset"),
}


@pytest.mark.parametrize("case", RENAMES)
def test_the_finding_says_what_a_name_became_and_fix_writes_that(case, tmp_path):
    edit, said, old, new = RENAMES[case]
    repo = Repo.of(tmp_path, FILES, edit)
    [finding] = repo.json("check", "--no-build")["findings"]
    assert finding["message"].endswith(f"; it became {said}")
    assert fix(repo)["left"] == []
    assert read(repo, "ikkan.yml") == SETTINGS.replace(old, new)


@pytest.mark.parametrize("is_committed", [False, True])
def test_a_page_that_moved_twice_and_had_its_heading_and_column_renamed(is_committed, tmp_path):
    repo = Repo.of(tmp_path, FILES)
    repo.git("mv", "docs/index.md", "docs/home.md")
    repo.commit().git("mv", "docs/home.md", "docs/guide/start.md")
    repo.write({"docs/guide/start.md": index(section="Flags", columns="Name | Preset")})
    if is_committed:
        repo.commit()
    [finding] = repo.json("check", "--no-build")["findings"]
    assert finding["message"].endswith("there is no page index.md; it became guide/start.md")
    assert fix(repo)["left"] == []
    new = "guide/start.md, section: Flags, column: Preset"
    assert read(repo, "ikkan.yml") == SETTINGS.replace("index.md, section: Options, column: Default", new)


def test_a_folder_that_moved_and_a_section_that_got_its_own_page(tmp_path):
    settings = SETTINGS.replace("guide/kiln.md", "guide/*.md")
    repo = Repo.of(tmp_path, FILES | {"ikkan.yml": settings})
    repo.git("mv", "docs/guide", "docs/manual")
    repo.write({"docs/index.md": "# Home\n\n## Help\n", "docs/options.md": index().partition("## Help")[0]})
    assert fix(repo)["left"] == []
    assert read(repo, "ikkan.yml") == settings.replace("guide/", "manual/").replace("index.md", "options.md")


def test_pages_that_moved_below_their_index_which_gave_up_its_list(tmp_path):
    settings = "constraints:\n  listed:\n    every: {page: 'm/*.md', exclude: '**/all.md', take: address}\n"
    settings += "    in: {page: m/all.md, select: li a, take: target}\n"
    pages = {f"m/{name}.md": f"# {name}\n\nAbout {name}.\n" for name in ("oak", "ash")}
    listing = "# All\n\n- [Oak](oak.md)\n- [Ash](ash.md)\n"
    repo = Repo.of(tmp_path, pages | {"m/all.md": listing, "ikkan.yml": settings})
    repo.write({"m/all.md": "# Both kinds\n", "m/web/all.md": listing}).git("mv", *pages, "m/web")
    assert fix(repo.commit())["left"] == []
    assert read(repo, "ikkan.yml") == settings.replace("m/", "m/web/")


def test_a_step_that_both_sides_share_gets_both_names(tmp_path):
    settings = "constraints:\n  same:\n    section: Options\n    every: {page: a.md}\n    in: {page: b.md}\n"
    repo = Repo.of(
        tmp_path, {"a.md": index(), "b.md": index(), "ikkan.yml": settings}, {"b.md": index(section="Flags")}
    )
    assert fix(repo)["left"] == []
    assert read(repo, "ikkan.yml") == settings.replace("Options", "[Options, Flags]")


def test_a_section_that_was_deleted_became_nothing(tmp_path):
    other = "# Home\n\n## Prices\n\n| Name | Default |\n|---|---|\n| clay | $4 |\n\n## Opening\n\n## Help\n\nAsk us.\n"
    repo = Repo.of(tmp_path, FILES, {"docs/index.md": other})
    [left] = fix(repo)["left"]
    assert "became" not in left["message"]
    assert read(repo, "ikkan.yml") == SETTINGS
