import pytest

PAGE = """
# Title

Intro.

## Options {#opts}

Before the list.

- one
- two.

### `--deep`

Deep text.

## OPTIONS

Shouted.

## Table

| Name | Required | Default |
|---|---|---|
| `a` | Yes | 1 |
| b<br>c | No | `.` |

## Fields

Colour
:   red

**Size:** large, **Weight**: 3 kg

**Parts:**

- bolt
- nut
"""


@pytest.mark.parametrize(
    ("selection", "values"),
    [
        ("{section: Options}", ["Before the list. one two. --deep Deep text"]),
        ("{section: '#opts', select: li}", ["one", "two"]),
        ("{section: options, select: p}", ["Before the list", "Deep text", "Shouted"]),
        ("{section: [--deep, OPTIONS]}", ["Deep text", "Shouted"]),
        ("{section: Options, take: paragraphs}", ["Before the list", "one", "two", "--deep", "Deep text"]),
        ("{section: Options, xpath: 'ul/li[2]'}", ["two"]),
        ("{section: Options, xpath: '//p'}", ["Before the list", "Deep text"]),
        ("{section: Options, xpath: 'count(.//li)'}", ["2"]),
        ("{section: Options, select: ':scope > p'}", ["Before the list", "Deep text"]),
        ("{section: Options, take: address}", ["index.md#opts"]),
        ("{select: h3, xpath: 'following-sibling::p[1]/text()'}", ["Deep text"]),
        ("{xpath: '//h3/@id'}", ["-deep"]),
        ("{select: h3, take: '@id'}", ["-deep"]),
        ("{select: h1, take: address}", ["index.md"]),
        ("{select: li, nth: 3}", ["bolt"]),
        ("{column: name}", ["a", "b c"]),
        ("{column: Name, take: lines}", ["a", "b", "c"]),
        ("{column: 3}", ["1", "."]),
        ("{column: [Missing, Required]}", ["Yes", "No"]),
        ("{column: Name, select: table code}", ["a"]),
        ("{column: Name, where: {column: Required, match: Yes}}", ["a"]),
        ("{where: {column: Required, match: Yes}}", ["a", "Yes", "1"]),
        ("{column: Name, count: true}", ["2"]),
        ("{field: colour}", ["red"]),
        ("{field: Size}", ["large"]),
        ("{field: 'Weight:'}", ["3 kg"]),
        ("{field: Parts, select: li}", ["bolt", "nut"]),
        ("{field: a}", ["Yes", "1"]),
        ("{field: Weight, replace: {' kg': '000 g', '(\\d+) g': '\\1g'}}", ["3000g"]),
        ("{section: Options, split: '\\.', match: '^\\w+'}", ["Before", "one"]),
        ("{field: Weight, match: '(\\d+) lb|(\\d+) kg'}", ["3"]),
    ],
)
def test_steps(project, selection, values):
    assert project.pages({"index.md": PAGE}).values(selection) == values


def test_text_is_folded_and_quoted_as_typed(project):
    project.pages({"index.md": "- “Ｄ２”　ｶﾞ**ラ**ス。\n- 日本\n  語\n- a_b a-b"})
    items = project.items("{select: li}")
    assert [item["value"] for item in items] == ['"D2" ガラス', "日本語", "a_b a-b"]
    assert items[0]["text"] == "“Ｄ２”　ｶﾞラス"


def test_a_pattern_is_folded_as_the_text_is(project):
    project.pages({"index.md": "- 雪代（Ｂ４）"})
    assert project.values("{select: li, replace: {'（.*）': ''}}") == ["雪代"]


def test_overlapping_elements_give_one_item_for_each_occurrence(project):
    project.pages({"index.md": "- A_1\n    - A_2 A_2\n"})
    assert project.values("{select: 'li, ul', match: 'A_\\d'}") == ["A_1", "A_2", "A_2"]


SPANS = """
<table>
<tr><th rowspan=2>Name<th colspan=2>Limits
<tr><th>Low<th>High
<tr><td colspan=3>A group
<tr><td>a<td rowspan=2>0<td>9
<tr><td>b<td>8
<tr><td>c<td colspan=2>none
</table>
"""


def test_spans_are_resolved(project):
    project.write({"index.html": SPANS})
    assert project.values("{column: High}") == ["9", "8", "none"]
    assert project.values("{column: Limits}") == ["0", "9", "8", "none"]
    items = project.items("{column: Low, key: {column: Name}}")
    assert [(item["key"], item["value"]) for item in items] == [(["a"], "0"), (["b"], "0"), (["c"], "none")]


def test_a_table_with_no_header_cells(project):
    project.write({"index.html": "<table><tr><td>Name<td>Age<tr><td>Ito<td>3</table>"})
    assert project.values("{column: Age}") == ["3"]
    assert project.values("{column: 1}") == ["Name", "Ito"]
    assert project.values("{select: tbody td, nth: 3}") == ["Ito"]


def test_a_match_is_keyed_by_its_own_place(project):
    project.pages({"index.md": "wait 0\n\n## One\n\nwait 1\n\n### Sub\n\nwait 2\n\n## Two (new)\n\nwait 3"})
    items = project.items("{match: 'wait (\\d)', key: {heading: h2, match: '^\\w+'}}")
    assert [(item["key"], item["value"]) for item in items] == [(["One"], "1"), (["One"], "2"), (["Two"], "3")]
    items = project.items("{match: 'wait ([23])', key: [{take: address}, {heading: h2}]}")
    assert [item["key"] for item in items] == [["index.md#sub", "One"], ["index.md#two-new", "Two (new)"]]


@pytest.mark.parametrize("directory_urls", ["true", "false"])
def test_targets_are_page_names(project, directory_urls):
    links = "[a](b.md#x) [b](../index.md) [c](#y) [d](https://d.example/docs/) [e](https://e.example/#z) [f](gone.md)"
    config = f"site_name: T\nsite_url: https://d.example/docs/\nuse_directory_urls: {directory_urls}"
    project.pages({"index.md": "", "g/a.md": f"{links} [g](<日 本%25.md>)", "g/b.md": "", "g/日 本%.md": ""}, config)
    assert project.values("{page: g/a.md, take: target}") == [
        *("g/b.md#x", "index.md", "g/a.md#y", "index.md", "https://e.example/#z", "g/gone.md", "g/日 本%.md")
    ]


def test_a_link_to_the_title_leads_to_the_page(project):
    project.pages({"index.md": "[b](b.md#bee)", "b.md": "# Bee"})
    assert project.check("every: {page: index.md, take: target}\nin: {page: b.md, select: h1, take: address}") == []


def test_a_readme_links_into_the_site(project):
    project.pages({"guide.md": ""}).write({"README.md": "[g](docs/guide.md#a) [l](./LICENSE)"})
    assert project.values("{file: README.md, take: target}") == ["guide.md#a", "LICENSE"]


def test_globs(project):
    project.pages(dict.fromkeys(("a.md", "g/a.md", "g/h/a.md", "old/b.md"), "x"))
    assert project.values("{page: '*.md', take: address}") == ["a.md"]
    assert project.values("{page: '**/a.md', take: address}") == ["a.md", "g/a.md", "g/h/a.md"]
    assert project.values("{page: [g/*, old/**], take: address}") == ["g/a.md", "old/b.md"]
    assert project.values("{exclude: [g/, old], take: address}") == ["a.md"]


@pytest.mark.parametrize(
    "page",
    [
        "**Name:** a\n\n**Age:** 1\n\n**Name:** b\n\n**Age:** 2",
        "- **Age:** 1, **Name:** a\n- **Age:** 2, **Name:** b",
        "## A\n\nAge\n:   1\n\nName\n:   a\n\n## B\n\nAge\n:   2\n\nName\n:   b",
    ],
)
def test_a_field_is_keyed_by_another_of_its_record(project, page):
    items = project.pages({"index.md": page}).items("{field: Age, key: {field: Name}}")
    assert [(*item["key"], item["value"]) for item in items] == [("a", "1"), ("b", "2")]


def test_contains_works_on_page_after_page(project):
    project.write({f"{number}.html": f"<p>word {number}<p>other" for number in range(40)})
    assert len(set(project.values("{select: 'p:contains(WORD)'}"))) == 40
