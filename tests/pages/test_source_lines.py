"""Findings point at the line and column that a writer has to change."""

import pytest

from benchmarks.source_lines import measure
from support import MKDOCS_YML

EXTENDED = """
site_name: T
markdown_extensions:
  [admonition, attr_list, footnotes, md_in_html, smarty, pymdownx.superfences, pymdownx.snippets,
   {pymdownx.tabbed: {alternate_style: true}}]
"""


def located(project, selection):
    places = (item["location"] for item in project.items(selection))
    return [tuple(value for key, value in place.items() if not key.startswith("end_")) for place in places]


def written_at(text, word):
    lines = text.split("\n")
    return [
        (number, line.index(word) + 1) for number, line in enumerate(lines, 1) if word in line and "HIDDEN" not in line
    ]


TRICKY = """---
title: --flag HIDDEN
---
<!-- --flag HIDDEN -->
# The `--flag` option {#flag}

[a link](https://example.org/--flag "HIDDEN") and ![--flag](HIDDEN.png), then
on the next line &eacute;&amp; "quoted" `--flag`.[^note]

[^note]: A footnote with `--flag`, which moves to the end.

1. 日本語の**強調**と `--flag`。

| a | b |
|---|---|
| <a id="x" title="y">x</a> | `--flag` |
| x | `--flag` |

=== "One"

    ```sh
    run --flag
    ```

=== "Two"

    ```sh
    run --flag
    ```

=== "Three"

    ```sh
    run --flag
    ```

!!! note "About `--flag`"
    <b>Raw</b> `--flag`

An indented block:

    <tag --flag> [x](y)
"""


def test_each_occurrence_is_found_at_its_line_and_column(project):
    project.pages({"index.md": TRICKY}, EXTENDED)
    assert sorted(place[1:] for place in located(project, "{match: --flag}")) == written_at(TRICKY, "--flag")


def test_tab_labels_and_cells_without_letters(project):
    page = '=== "a"\n    a\n\n=== "b"\n    b\n\n| x | y |\n|---|---|\n| - | ✅ |\n| - | `""` |'
    project.pages({"index.md": page}, EXTENDED)
    assert [place[1] for place in located(project, "{select: 'label, p'}")] == [1, 4, 2, 5]
    assert [place[1:] for place in located(project, "{select: td}")] == [(9, 3), (9, 7), (10, 3), (10, 8)]


def test_an_image_is_found_by_its_address(project):
    project.pages({"g/a.md": "Text.\n\n![one](one.png)\n\n![two](../img/two.png)\n\nMore."})
    assert [place[1] for place in located(project, "{select: img, take: '@src'}")] == [3, 5]


def test_included_text_is_found_in_its_own_file(project):
    page = 'v1\n\n--8<-- "parts/a.md"\n\n```\n--8<-- "b.py:two"\n--8<-- "b.py:5:5"\n```\n\nv1'
    code = "v1\n# --8<-- [start:two]\nv1\n# --8<-- [end:two]\nv1\n"
    project.pages({"index.md": page}, EXTENDED)
    project.write({"parts/a.md": 'A\n\nv1\n\n--8<-- "parts/b.md"', "parts/b.md": b"\nv1", "b.py": code})
    assert [place[:2] for place in located(project, "{match: v1}")] == [
        *(("docs/index.md", 1), ("parts/a.md", 3), ("parts/b.md", 2), ("b.py", 3), ("b.py", 5), ("docs/index.md", 10))
    ]


def test_a_macro_points_to_its_directive(project):
    page = "# T\n\nInstall release {{ v }} today.\n\n"
    page += "{% for n in range(2) %}\n- {{ v }}{{ 'abc' * n }}\n{% endfor %}\n\nv12"
    project.pages({"index.md": page}, MKDOCS_YML + "plugins: [macros]\nextra: {v: v12}")
    first, *looped, last = located(project, "{match: v12}")
    assert (first, last) == (("docs/index.md", 3, 17), ("docs/index.md", 9, 1))
    assert looped == [("docs/index.md", 5, 1, True)] * 2


def test_text_from_a_hook_points_to_its_heading(project):
    hook = "def on_page_content(html, **_):\n    return html.replace('<p>End', '<p>Made up</p><p>End')"
    project.pages({"index.md": "# T\n\n## Part\n\nEnd"}, MKDOCS_YML + "hooks: [hook.py]").write({"hook.py": hook})
    assert located(project, "{match: Made}") == [("docs/index.md", 3, 1, True)]


HTML = """<html><head><title>--flag HIDDEN</title></head>
<body><nav>--flag HIDDEN</nav><main>
<!-- <p>--flag HIDDEN --><p title="a > --flag HIDDEN"
  class=x>&lt;日本&eacute; --flag<a class="headerlink">¶</a>
and <b>b</b> --flag
<script>"<p>--flag HIDDEN"</script>
<pre><span class="linenos">1</span>1 --flag</pre>
</main></body></html>
"""


@pytest.mark.parametrize("blank_lines", [0, 70_000])
def test_html_lines_and_columns(project, blank_lines):
    text = HTML.replace("<main>", "<main>" + "\n" * blank_lines)
    project.write({"index.html": text.replace("\n", "\r\n").encode()})
    assert [place[1:] for place in located(project, "{match: --flag}")] == written_at(text, "--flag")


def test_a_real_site_maps_exactly(shared):
    counts = measure(shared / "data/sites/mkdocs")
    assert counts["wrong"] == 0
    assert counts["exact"] >= 0.99 * (counts["exact"] + counts["approximate"]) > 2000
