"""In each case `@` is the comment. Words that start with `in` are silenced, and those with `out` are not."""

import re

import pytest

from loop.running import options_site
from support import MKDOCS_YML, cli

COMMENT = "<!-- ikkan: ignore rule -->"
MARKDOWN = {
    "paragraph": "out1\n\n@\nin1\nin2\n\nout2",
    "after a blank line": "@\n\n\nin1\n\nout1",
    "heading": "@\n## in1\nout1",
    "underlined heading": "@\nin1\n---\nout1",
    "heading that ends a paragraph": "@\nin1\n## out1",
    "fence": "@\n```\nin1\n\nin2\n```\nout1",
    "table": "@\n\n| in1 | b |\n|---|---|\n| in2 | c |\n\nout1",
    "row": "| a | b |\n|---|---|\n| in1 | c @ |\n| out1 | d |",
    "loose list": "@\n\n- in1\n\n    in2\n\n- in3\n\nout1",
    "one item": "- out1\n@\n- in1\n    - in2\n- out2",
    "admonition": "@\n!!! note\n\n    in1\n\n    in2\n\nout1",
    "within an admonition": "!!! note\n\n    @\n    in1\n\n    out1\n\nout2",
    "definition": "@\n\nin1\n\n: in2\n\nout1",
    "quote": "@\n\n> in1\n>\n> in2\n\nout1",
    "html": '@\n<div markdown="1">\n\nin1\n\nin2\n\n</div>\n\nout1',
    "include": '@\n\n--8<-- "part.md"\n\nout1',
    "two comments": "@\n<!-- ikkan: ignore other -->\nin1\n\nout1",
    "several names and a reason": "<!--ikkan:ignore other, rule -- for versions < 2-->\nin1\n\nout1",
    "another name": "<!-- ikkan: ignore other -- not rule -->\nout1",
    "shown in a fence": "```\n@\n```\n\nout1",
    "shown in code": "Write `@` for out1.\n\nout2",
    "at the end": "out1\n\n@",
}
HTML = {
    "element": "<p>out1</p>\n@\n<ul>\n<li>in1\n<li>in2</ul>\n<p>out2</p>",
    "minified": "<p>out1</p>@<div><div>in1</div>in2</div><p>out2</p>",
    "implied ends": "<ul><li>out1\n@\n<li>in1\n<li>out2</ul>",
    "row": "<table><tr><td>in1<td>x @</td><tr><td>out1</table>",
    "in a script": '<script>"@"</script><p>out1</p>',
}


def reported(project, page):
    side = f"every: {{page: {page}, match: '(?:in|out)[0-9]'}}\nin: {{file: known.txt}}"
    findings = project.write({"known.txt": "nothing"}).check(side)
    return [finding.location.excerpt.marked for finding in findings]


@pytest.mark.parametrize("case", MARKDOWN)
def test_markdown(project, case):
    config = MKDOCS_YML.replace("[admonition", "[pymdownx.snippets, admonition")
    project.pages({"page.md": MARKDOWN[case].replace("@", COMMENT)}, config).write({"part.md": "in1\n\nin2\n"})
    assert reported(project, "page.md") == re.findall("out[0-9]", MARKDOWN[case])


@pytest.mark.parametrize("case", HTML)
def test_html(project, case):
    project.write({"page.html": HTML[case].replace("@", COMMENT)})
    assert reported(project, "page.html") == re.findall("out[0-9]", HTML[case])


def test_a_file_outside_the_site(project):
    options_site(project).write({"README.md": f"{COMMENT}\n`--aaa`\n\n`--bbb`\n"})
    project.constrain("every: {file: README.md, select: code}\nin: {page: reference.md, select: code}")
    report = project.json("check")
    assert ([finding["location"]["line"] for finding in report["findings"]], report["ignored"]) == ([4], 1)


def test_an_unreadable_block_is_not_silenced(project):
    options_site(project, f'{COMMENT}\n```json\n{{"a": [1, }} "\n```\n\n```json\n{{"a": "--port"}}\n```\n')
    findings = project.check("every: {page: guide.md, path: a}\nin: {page: reference.md, select: code}")
    assert [finding.kind for finding in findings] == ["unreadable"]


@pytest.mark.parametrize(("name", "notice"), [("rules", "the nearest is rule"), ("", "names no rule")])
def test_a_comment_that_misses_says_why(project, name, notice):
    done = cli("check", options_site(project, f"<!-- ikkan: ignore {name} -->\n`--aaa`\n").root)
    assert (done.exit_code, notice in done.stderr) == (1, True)
