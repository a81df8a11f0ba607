"""Pages and data as people write them, which a strict reading gets wrong."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ikkan.readers.html.parsing import parse_html


def lines(items):
    return [(item["value"], item["location"]["line"]) for item in items]


@pytest.mark.parametrize(
    ("html", "selector"),
    [
        ("<dl><dt>a<dt>b<dd>x</dl>", "dt"),
        ("<dl><dt>x<dd><p>a<dd>b</dl>", "dd"),
        ("<ul><li><b>a<li>b</ul>", "li"),
        ("<table><tr><td><b>a<tr><td>b</table>", "td"),
        ("<p>a<section><p>b</section>", "p"),
        ("<h2>a<h3>b</h3>", "h2, h3"),
    ],
)
def test_unclosed_tags_end_where_a_browser_ends_them(project, html, selector):
    assert project.write({"a.html": html}).values(f"{{select: '{selector}'}}") == ["a", "b"]


@given(st.lists(st.sampled_from(["dl", "dt", "dd", "ul", "li", "b", "/b", "p", "section", "/section", "td", "tr"])))
def test_closing_tags_keeps_all_the_text_in_order(tags):
    html = "".join(f"<{tag}>{number};" for number, tag in enumerate(tags))
    assert "".join(parse_html(html, "a.html").itertext()) == "".join(f"{number};" for number in range(len(tags)))


@pytest.mark.parametrize("number", ["1.2. ", "20.8.1 ", "Chapter 3. ", "A.1. ", "第２章　"])
def test_a_section_is_found_without_its_number(project, number):
    assert project.write({"a.html": f"<h2>{number}Setup</h2>a<h2>A Setup</h2>b"}).values("{section: setup}") == ["a"]


def test_a_section_has_the_anchor_above_it_and_not_the_footnotes_below(project):
    project.pages({"index.md": "# A\n\nText[^1]\n\n<a id='old'></a>\n## People\n\n- Ann\n\n[^1]: A note"})
    assert project.values("{section: '#old', select: li}") == ["Ann"]


def test_any_anchor_of_a_heading_or_a_term_leads_to_its_address(project):
    links = '<a href="b.html#old">Cache</a><a href="b.html#f">g</a>'
    reference = '<section id="cache"><span id="old"></span><h2>Cache</h2><dl><dt id="f"><b>f</b>(x)</dl></section>'
    [finding] = project.write({"a.html": links, "b.html": reference}).check("""
        every: {page: a.html, select: a, key: {take: target}}
        in: {page: b.html, select: 'h2, b', key: {take: address}}
    """)
    assert finding.message == "b.html#f: says g, but b.html has f"


def test_a_title_across_a_table_of_two_columns_is_no_value(project):
    project.write({"a.html": "<table><tr><th>Name<th>Port<tr><td colspan=2>Servers<tr><td>web<td>80</table>"})
    assert project.values("{column: Port}") == ["80"]


def test_a_field_ends_before_a_separator_or_the_bracket_around_it(project):
    fields = ["**Default:** 1 · **Env:** A", "**Default:** / | **Env:** B", "Tries (**default:** f(3)) to wait."]
    project.pages({"index.md": "\n\n".join(f"## {number}\n\n{field}" for number, field in enumerate(fields))})
    assert project.values("{field: Default}") == ["1", "/", "f(3)"]


@pytest.mark.parametrize(
    ("language", "code", "expected"),
    [
        ("yaml", "a: b\u3000# 注", "a: b"),
        ("rust", "/// Does it.\nfn a() {}", "fn a() {}"),
        ("dockerfile", "RUN a # why", "RUN a"),
        ("powershell", "ls `\n  -a", "ls -a"),
    ],
)
def test_comments_and_continued_lines(project, language, code, expected):
    assert project.pages({"index.md": f"```{language}\n{code}\n```"}).values("{take: code}") == [expected]


def test_each_line_of_a_long_string_has_its_own_place(project):
    project.write({"a.html": "", "w.yml": "run: | # make\n  pip install\n\n  make test\nwhy: >\n  One\n  two\n"})
    assert lines(project.items("{file: w.yml, path: run, take: code}")) == [("pip install", 2), ("make test", 4)]
    assert lines(project.items("{file: w.yml, path: why, split: ' '}")) == [("One", 6), ("two", 7)]


@pytest.mark.parametrize(
    ("file", "text"), [("d.yml", "a:\n  b: . # c\n  d:\n  - x"), ("d.toml", "[a]\nb = '.'\nd = ['x']")]
)
def test_all_descendants_give_each_value_once_in_any_format(project, file, text):
    items = project.write({"a.html": "", file: text}).items(f"{{file: {file}, path: '**', key: {{take: name}}}}")
    assert [(*item["key"], item["value"]) for item in items] == [("a.b", "."), ("a.d", "x")]


def test_excerpts_of_data_are_read(project):
    blocks = [("json", '{\n"a": 1,\n...\n}'), ("json", '"b": {},'), ("toml", "…\nc = 1"), ("yaml", "- x\n- y")]
    project.pages({"index.md": "".join(f"```{language}\n{code}\n```\n\n" for language, code in blocks)})
    assert lines(project.items("{path: '*', take: name}")) == [("a", 3), ("b", 9), ("c", 14)]


def test_an_emoji_drawn_as_an_image_is_a_value(project):
    tick = '<img class="twemoji" alt="✅">'
    project.write({"a.html": f"<table><tr><th>Name<th>Free<tr><td>{tick} SSO<td>{tick}<tr><td>API<td></table>"})
    assert project.values("{column: Free}") == ["✅"]
    assert project.values("{column: Name, where: {column: Free, match: ✅}}") == ["SSO"]


def test_a_value_in_a_list_of_records_is_keyed_by_a_member(project):
    project.write({"a.html": "", "d.yml": "- {name: a, default: 1}\n- {schema: {default: 2}, name: b}"})
    items = project.items("{file: d.yml, path: '**.default', key: {field: name}}")
    assert [(*item["key"], item["value"]) for item in items] == [("a", "1"), ("b", "2")]


def test_a_table_of_toml_has_its_entries_as_its_text(project):
    project.write({"a.html": "", "d.toml": "[[by]]\nname = 'Ann'\n[[by]]\nname = 'Bo'"})
    assert lines(project.items("{file: d.toml, path: by}")) == [("name = 'Ann'", 2), ("name = 'Bo'", 4)]


@pytest.mark.parametrize(
    "part",
    [
        '<h2 id="contents">Contents</h2>',
        '<a id="main"></a>Contents',
        '<div id="contents"><a href="#a">Contents</a></div>',
        '<section id="navigation"><h2>Navigation</h2></section>',
        '<h2 id="menu">Menu</h2>',
    ],
)
def test_an_id_from_a_title_is_not_taken_for_the_layout(project, part):
    [text] = project.write({"a.html": f"<h1>A</h1>{part}<p>b"}).values("{}")
    assert text.split()[::2] == ["A", "b"]
