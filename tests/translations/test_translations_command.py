"""The command, its history, the constraint, and `diff`."""

import json
import re

import pytest

from ikkan.discovery.suggest.candidates import candidate_id
from ikkan.discovery.translations.editions import editions
from ikkan.discovery.translations.typos import swaps
from ikkan.project.sources.names import is_customary
from ikkan.text.tokens import token_texts
from support import cli

ENGLISH = """# Guide

## Install

Download the archive and unpack it anywhere you like.

## Remove

Stop the service first, and then delete its folder.

```sh {1}
kiln stop
```
"""
JAPANESE = """# ガイド

## インストール

アーカイブをダウンロードして、好きな場所に展開します。

## 削除

まずサービスを停止し、次にそのフォルダーを消します。

```sh {1}
kiln stop
```
"""
REWORDED = ("anywhere you like", "in your home folder"), ("好きな場所に", "自分のホームフォルダーの中に")


@pytest.fixture
def site(project):
    return project.write({"docs/en/a.md": ENGLISH, "docs/ja/a.md": JAPANESE}).commit()


def edit(project, name, old, new):
    path = project.root / "docs" / name
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    return project


def found(project, command="translations", *arguments):
    findings = project.json(command, *arguments)["findings"]
    return [(each["kind"], f"{each['location']['file']}:{each['location']['line']}") for each in findings]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("a.md b.md ja/a.mdx", {"a.md": ["ja/a.mdx"], "b.md": ["-ja/b.md"]}),
        ("d/a.md d/a.ja.md d/b.md README.md", {"d/a.md": ["d/a.ja.md"], "d/b.md": ["-d/b.ja.md"]}),
        ("README.md README-ja.md notes.md docs/a.md", {"README.md": ["README-ja.md"]}),
        ("en/docs/a.md en/docs/c.md ja/docs/a.md ja/docs/b.md",
         {"en/docs/a.md": ["ja/docs/a.md"], "en/docs/c.md": ["-ja/docs/c.md"],
          "en/docs/b.md": ["ja/docs/b.md", "-en/docs/b.md"]}),
        ("docs/a.md docs-ja/a.md", {"docs/a.md": ["docs-ja/a.md"]}),
        ("text/a.md web/i18n/ja/docusaurus-plugin-content-docs/current/a.md",
         {"text/a.md": ["web/i18n/ja/docusaurus-plugin-content-docs/current/a.md"]}),
    ],
)  # fmt: skip
def test_layouts(names, expected):
    assert {
        each.page: [
            *(name for name in each.names.values() if name != each.page),
            *(f"-{name}" for name in each.lacking.values()),
        ]
        for each in editions(names.split(), is_customary)
    } == expected


@pytest.mark.parametrize(
    ("old", "typo", "change"),
    [
        ("You recieve the the file", "You receive the file.", "You send the file"),
        ("It is valid", "It is vaild", "It is invalid"),
        ("It is now used", "it is  now used", "It is not used"),
        ("Wait 30 seconds", "Wait 30 secnods", "Wait 31 seconds"),
        ("サーバを起動して下さい", "サーバーを起動してください", "サーバを停止して下さい"),
        ("既定で有効です", "規定で有効です", "既定で無効です"),
    ],
)
def test_a_typo_fix_is_no_change(old, typo, change):
    assert not swaps(token_texts(old), token_texts(typo))
    assert swaps(token_texts(old), token_texts(change))


def test_a_section_is_behind_until_it_is_translated_again(site):
    edit(site, "en/a.md", "unpack it", "unpakc\nit").commit()
    assert found(site) == []
    edit(site, "en/a.md", *REWORDED[0]).commit()
    [finding] = site.json("translations")["findings"]
    assert (finding["kind"], finding["location"]["line"], finding["related"][0]["line"]) == ("behind", 5, 6)
    assert (
        "anywhere you like" in finding["related"][0]["note"] and "in your home folder" in finding["related"][0]["note"]
    )
    edit(site, "ja/a.md", "ダウンロードして、", "ダウンロードし、")
    edit(site, "ja/a.md", "## インストール", "## インストールする")
    edit(site, "ja/a.md", "まずサービスを停止し、次に", "サービスが動いていないことを確かめてから、").commit()
    assert found(site) == [("behind", "docs/ja/a.md:5")]
    assert found(edit(site, "ja/a.md", *REWORDED[1])) == []


def test_a_word_answers_a_word_and_markup_counts(site):
    edit(site, "en/a.md", "delete", "rename")
    edit(site, "en/a.md", "{1}", "{2}").commit()
    assert found(site) == [("behind", "docs/ja/a.md:9")]
    assert found(edit(site, "ja/a.md", "消します", "改名します").commit()) == [("behind", "docs/ja/a.md:11")]
    assert found(edit(site, "ja/a.md", "{1}", "{2}")) == []


def test_the_original_is_the_page_that_was_written_first(site):
    site.write({"docs/ja/b.md": JAPANESE}).commit().write({"docs/en/b.md": ENGLISH}).commit()
    edit(site, "ja/b.md", *REWORDED[1]).commit()
    assert found(site) == [("behind", "docs/en/b.md:5")]
    assert found(site.write({"ikkan.yml": "translations: {original: en}"})) == []
    result = cli("translations", site.write({"ikkan.yml": "translations: {original: xx}"}).root)
    assert (result.exit_code, "name one of en, ja" in result.stderr) == (2, True)


def test_what_is_fine_stays_so_until_the_original_changes_again(site):
    edit(site, "en/a.md", *REWORDED[0]).commit()
    assert found(site, "translations", "--fine", "docs/ja/a.md:5") == []
    assert json.loads((site.root / "ikkan-baseline.json").read_text("utf-8"))["version"] == 1
    assert found(edit(site, "en/a.md", "archive", "archvie").commit()) == []
    assert found(edit(site, "en/a.md", "home folder", "project's own directory")) == [("behind", "docs/ja/a.md:5")]
    assert "0 known findings" in cli("baseline", site.root, "--prune").stdout
    assert "no finding at docs/ja/a.md:6" in cli("translations", site.root, "--fine", "docs/ja/a.md:6").stderr


def test_an_old_version_that_cannot_be_read_is_passed_over(project):
    project.write({"docs/en/a.mdx": ENGLISH + "\n{ open\n", "docs/ja/a.mdx": JAPANESE}).commit()
    edit(edit(project, "en/a.mdx", "{ open", "").commit(), "en/a.mdx", *REWORDED[0])
    assert found(project) == [("behind", "docs/ja/a.mdx:5")]


def test_the_report_shows_a_section_beside_its_original(site):
    result = cli("report", edit(site, "en/a.md", *REWORDED[0]).root, "-o", site.root / "r.html")
    assert result.exit_code == 0, result.stderr
    data = re.search(r'id="data-translations"[^>]*>(.*?)</script>', (site.root / "r.html").read_text("utf-8"))[1]
    [[_, row]] = json.loads(data)["pages"][0]["editions"][0]["sections"]
    assert (
        REWORDED[0][0] in row["former"] and REWORDED[0][1] in row["original"] and REWORDED[1][0] in row["translation"]
    )


def test_untranslated_pages_are_in_the_table(project):
    project.write({"en/a.md": ENGLISH, "ja/a.md": JAPANESE, "en/b.md": "# B", "en/c.md": ENGLISH, "ja/c.md": ENGLISH})
    assert found(project) == [("untranslated", "en/b.md:1"), ("untranslated", "en/c.md:1")]
    result = cli("translations", project.root, "--strict")
    assert result.exit_code == 1 and "not in a git repository" in result.stderr
    assert [line.split() for line in result.stdout.split("\n") if line.startswith(("b.md", "Un"))] == [
        ["b.md", "-"],
        ["Untranslated", "2"],
    ]
    assert found(project.write({"ikkan.yml": "translations: {exclude: [en/b.md, ja/c.md]}"})) == []


def test_a_site_in_one_language_is_no_pass(project):
    assert cli("translations", project.write({"a.md": ENGLISH}).root).exit_code == 2


def test_built_html_is_compared(project):
    page = "<html><body><h1>{}</h1>\n<p>{}</p></body></html>"
    project.write(
        {"en/a.html": page.format("Use", "Use port 80."), "ja/a.html": page.format("使い方", "ポート 81 です。")}
    )
    assert found(project) == [("differs", "ja/a.html:2")]


def test_a_constraint_demands_the_same(site):
    rule = "every: {page: 'docs/en/{p}.md'}\nin: {page: 'docs/ja/{p}.md'}\ncompare: translation\n"
    assert found(site.constrain(rule), "check") == []
    edit(site, "ja/a.md", "kiln stop\n```\n", "kiln halt\n```\n\n## 付録\n\n補足です。\n")
    assert found(site, "check") == [("differs", "docs/ja/a.md:12")]
    assert len(found(site.constrain(f"{rule}both_ways: true"), "check")) == 2
    assert found(site.constrain(f"{rule}except: [kiln stop]"), "check") == []
    assert "reads whole pages" in cli("check", site.constrain(f"{rule}select: td").root).stderr


def test_it_is_suggested_unless_one_that_it_replaces_was_rejected(site):
    [suggestion] = site.json("suggest")["suggestions"]
    assert (suggestion["constraint"]["compare"], suggestion["constraint"]["needs_partner"]) == ("translation", True)
    rejected = [
        {
            "id": candidate_id("translation", ("docs/ja/{path}.md", "item counts")),
            "description": "ja-keeps-item-counts: x",
        }
    ]
    assert (
        site.write({"ikkan-baseline.json": json.dumps({"version": 1, "rejected": rejected})}).json("suggest")[
            "suggestions"
        ]
        == []
    )


def test_diff_names_each_section_that_an_edit_puts_behind_once(site):
    assert found(edit(site, "en/a.md", "the archive", "the\narchvie"), "diff") == []
    edit(site, "en/a.md", *REWORDED[0])
    edit(site, "en/a.md", "\n## Remove", "\nThat is all there is to it.\n\n## Remove")
    assert found(site, "diff") == [("translation", "docs/ja/a.md:5")]
    assert found(edit(site, "ja/a.md", *REWORDED[1]), "diff") == []


def test_diff_takes_the_original_from_the_settings(site):
    assert found(edit(site, "ja/a.md", *REWORDED[1]), "diff") == []
    assert found(site.write({"ikkan.yml": "translations: {original: ja}"}), "diff") == [
        ("translation", "docs/en/a.md:5")
    ]


def test_diff_says_no_more_where_it_is_exact(site):
    site.write(
        {
            "docs/en/a.md": ENGLISH + "\nSet `KILN_HOME` first.\n",
            "docs/ja/a.md": JAPANESE + "\n先に `KILN_HOME` を設定します。\n",
        }
    )
    [(kind, place)] = found(edit(site.commit(), "en/a.md", "KILN_HOME", "KILN_ROOT"), "diff")
    assert kind != "translation" and place == "docs/ja/a.md:15"
