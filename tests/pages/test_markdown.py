import pickle
import random
import re

import pytest

from ikkan.document.source import Source
from ikkan.errors import UnreadableError
from ikkan.readers.files import file_page
from ikkan.readers.html.content import ContentRules
from ikkan.readers.ignores import ignore_comments


def read(text, name="a.md", generator="github", files=None):
    def include(file):
        return Source(file, files[file]) if file in (files or {}) else None

    return file_page(name, text.encode, ContentRules(), generator=generator, include=include)


def texts(page):
    return [block.text for block in page.document.blocks]


def written(page, place):
    starts = page.source.line_starts
    return page.source.text[
        starts[place.line - 1] + place.column - 1 : starts[place.end_line - 1] + place.end_column - 1
    ]


@pytest.mark.parametrize(
    ("name", "generator", "text"),
    [
        ("a.md", "github", '=== "A"\n\n    ```\n    one\n    ```\n\n=== "B"\n    two'),
        ("a.md", "github", '```sh tab="A"\none\n```\n\n```sh tab="B"\ntwo\n```'),
        ("a.md", "github", "::: code-group\n```sh [A]\none\n```\n```sh [B]\ntwo\n```\n:::"),
        ("a.md", "github", "/// tab | A\none\n///\n/// tab | B\ntwo\n///"),
        (
            "a.md",
            "hugo",
            '{{< tabs >}}\n{{< tab "A" >}}\none\n{{< /tab >}}\n{{< tab name="B" >}}two{{< /tab >}}\n{{< /tabs >}}',
        ),
        ("a.md", "sphinx", "::::{tab-set}\n:::{tab-item} A\n:sync: a\none\n:::\n:::{tab-item} B\ntwo\n:::\n::::"),
        (
            "a.mdx",
            "github",
            '<Tabs>\n  <TabItem label="A">\n    one\n  </TabItem>\n  <TabItem label="B">two</TabItem>\n</Tabs>',
        ),
    ],
)
def test_every_kind_of_tabs_is_one_set(name, generator, text):
    document = read(text, name, generator).document
    tabs = [document.tab(block) for block in document.blocks[2:]]
    assert texts(document.page) == ["A", "B", "one", "two"]
    assert [tab.label for tab in tabs] == ["A", "B"] and tabs[0].group is tabs[1].group


@pytest.mark.parametrize(
    "box",
    [
        '!!! note "*T*"\n\n    in',
        ":::tip[T]\nin\n:::",
        "::: warning T\nin\n:::",
        "```{admonition} T\nin\n```",
        '{{% note title="T" %}}\nin\n{{% /note %}}',
        '<Aside title="T">\nin\n</Aside>',
    ],
)
def test_boxes(box):
    page = read(f"{box}\n\nout")
    assert texts(page) == ["T", "in", "out"]
    assert [block.kind for block in page.document.blocks] == ["label", "paragraph", "paragraph"]
    assert page.flow.folded(page.root.xpath("div[contains(@class, 'admonition')]")[0]) == "T in"


@pytest.mark.parametrize(
    "text", ["!!! read this first", "a {b=1} c", "import this", "Use {{ name }} here", ":::", "a\n:smile: b", "% 5"]
)
def test_prose_that_looks_like_syntax_stays(text):
    assert texts(read(text)) == [text.replace("\n", " ")]


def test_syntax_in_code_stays():
    code = ["!!! note", "{% if a %}", ":::tip"]
    page = read("".join(f"    {line}\n" for line in code) + "\n```\n{{< a >}}\n```\n\n`{% b %}`")
    assert texts(page) == [" ".join(code), "{{< a >}}", "{% b %}"]


def test_mdx_shows_only_the_children_of_components():
    text = "import A from 'a'\nexport const b = {\n\n  c: '}' }\n\n<A x={{y: 1}}\n\n  z>\n      one {b.c} two\n</A>"
    assert texts(read(text, "a.mdx")) == ["one two"]


def test_myst():
    text = "(top)=\n% no\nSee {ref}`this <top>`.\n\n```{list-table}\n:header-rows: 1\n\n* - a\n  - b\n* - c\n  - d\n```"
    page = read(text, generator="sphinx")
    assert [(block.kind, block.text) for block in page.document.blocks] == [
        ("paragraph", "See this."),
        ("row", "a b"),
        ("row", "c d"),
    ]


def test_mkdocs_lets_a_cell_hold_a_bar_in_code():
    assert texts(read("| a | b |\n|-|-|\n| `x|y` | z |", generator="mkdocs"))[1] == "x|y z"


def test_blocks_have_their_exact_ranges():
    page = read("# é *a*\n\n> one &amp;\n> two &lt;\n\n| 値 | `b` |\n|-|-|\n\n- x\n\n  ```\n  c\n   d\n  ```\n")
    places = [written(page, page.document.location(block)) for block in page.document.blocks]
    assert places == ["é *a", "one &amp;\n> two &lt;", "値 | `b", "x", "c\n   d"]
    assert written(page, page.extent(page.root.find(".//tr"))) == "| 値 | `b` |"


def test_a_link_knows_where_its_target_is_written():
    page = read('é [a](one "t") [b][R] <a href="three">c</a> [d]({{< ref "four" >}}) http://e.f/_g_h.\n\n[r]: <two>')
    assert [link.href for link in page.document.links] == ["one", "two", "three", "four", "http://e.f/_g_h"]
    places = [written(page, page.target_location(link.element)) for link in page.document.links]
    assert places == ["one", "two", "three", '{{< ref "four" >}}', "http://e.f/_g_h"]


@pytest.mark.parametrize(
    ("generator", "ids"),
    [
        ("github", ["\ufe0f-1-a--b", "\ufe0f-1-a--b-1", "own"]),
        ("mkdocs", ["1-a-b", "1-a-b_1", "own"]),
        ("sphinx", ["a-b", "id1", "own"]),
        ("hugo", ["-1-a--b", "-1-a--b-1", "own"]),
    ],
)
def test_anchors_follow_the_generator(generator, ids):
    page = read("# ⚙\ufe0f 1. A & B\n" * 2 + "# C {#own}", generator=generator)
    assert [heading.get("id") for heading in page.flow.headings] == ids


@pytest.mark.parametrize("front", ["---\ntitle: Top\n---", '+++\ntitle = "Top"\n+++'])
def test_front_matter(front):
    page = read(f"{front}\n# Other")
    assert (page.document.title, texts(page)) == ("Top", ["Other"])
    assert [(each.path, each.location.line) for each in page.front_matter] == [(("title",), 2)]


def test_included_text_points_to_its_own_file_in_any_process():
    page = read('one\n\n--8<-- "part.md"', "docs/a.md", files={"part.md": '\ntwo\n\n--8<-- "part.md"'})
    document = pickle.loads(pickle.dumps(page.detached())).document
    assert [str(document.location(block)) for block in document.blocks] == ["docs/a.md:1:1", "part.md:2:1"]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [("a.mdx", "a\n\n{b", "not closed"), ("a.md", "a\n\n<!-- b\n\nc", "no -->"), ("a.md", "a\n\n" + ">" * 900, "nest")],
)
def test_a_file_that_cannot_be_read_whole_is_named(name, text, cause):
    with pytest.raises(UnreadableError, match=f"{name}:3: .*{cause}"):
        texts(read(text, name))


@pytest.mark.parametrize(
    ("name", "comment"),
    [
        ("a.mdx", "{/* ikkan: ignore rule */}"),
        ("a.md", "<!-- ikkan: ignore rule -->"),
        ("a.rst", ".. ikkan: ignore rule"),
    ],
)
def test_ignore_comments(name, comment):
    page = read(f"one\n\n{comment}\n\ntwo\n\nthree", name)
    [ignore] = ignore_comments(page)
    assert [ignore.silences("rule", page.document.location(block)) for block in page.document.blocks] == [0, 1, 0]


@pytest.mark.parametrize("name", ["a.mdx", "a.rst"])
def test_a_file_that_is_searched_as_lines_keeps_its_markup(project, name):
    project.write({name: "import `v1`\n", "known.txt": "`v2`", "page.html": "<p>a</p>"})
    [finding] = project.check(f"every: {{file: {name}, match: '`v.`'}}\nin: {{file: known.txt}}")
    assert "`v1`" in finding.message


PARTS = (
    *(
        "\n",
        "\n\n",
        "    ",
        "- ",
        "> ",
        ": ",
        "# ",
        "```",
        "`",
        "*",
        "[",
        "](u)",
        "|",
        "\n|a|b|\n|-|-|\n",
        "é",
        "&amp;",
    ),
    *("!!! note", '=== "T"', ":::", ":::tip[`x`]", "<Tabs>", "</Tabs>", "<td>", "<b>", "</b>", "{{% note %}}", "{x}"),
)


def test_every_word_is_found_where_it_was_written():
    chance, found = random.Random(0), 0
    for _ in range(300):
        text = "".join(f"w{number}w" if chance.random() < 0.3 else chance.choice(PARTS) for number in range(20))
        page = read(text, generator=chance.choice(["github", "mkdocs", "sphinx", "docusaurus"]))
        for word in re.finditer(r"w\d+w", page.flow.text):
            assert written(page, page.locate(*word.span())) == word[0], text
            found += 1
    assert found > 1000
