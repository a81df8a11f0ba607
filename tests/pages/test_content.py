"""The content area, in what real generators build."""

import shutil

import pytest

from ikkan import IkkanError
from support import run

PAGE = "# Title\n\nText.\n\n## Part\n\n```python\nrun()\n```\n"
WORDS = ["Title Text. Part run()"]


def built(project, *command):
    result = run(*command, cwd=project.root)
    assert result.returncode == 0, result.stderr
    project.write({"constraints/a.yml": "constraints: {r: {every: &a {page: index.html}, in: *a}}"})
    project.write({"ikkan.yml": "site: site"})
    return [item["value"] for item in project.json("explain", "r")["every"]["items"]]


@pytest.mark.parametrize(
    ("program", "theme"),
    [("mkdocs", "mkdocs"), ("mkdocs", "readthedocs"), ("mkdocs", "material"), ("zensical", "material")],
)
def test_markdown_themes(project, program, theme):
    config = f"""
        site_name: Site
        repo_url: https://example.org/repository
        edit_uri: edit
        theme: {{name: {theme}, features: [content.action.edit], font: false}}
        markdown_extensions:
          [{{toc: {{permalink: true}}}}, pymdownx.superfences, {{pymdownx.highlight: {{linenums: true}}}}]
    """
    assert built(project.pages({"index.md": PAGE, "other.md": "# Other"}, config), program, "build") == WORDS


def test_sphinx(project):
    source = "Title\n=====\n\nText.\n\nPart\n----\n\n.. code-block:: python\n   :linenos:\n\n   run()\n"
    assert built(project.write({"src/index.rst": source, "src/conf.py": ""}), "sphinx-build", "src", "site") == WORDS
    assert project.values("{page: site/index.html, section: '#part', take: address}") == ["site/index.html#part"]


@pytest.mark.skipif(not shutil.which("hugo"), reason="Hugo is not installed")
@pytest.mark.parametrize("highlight", ["lineNumbersInTable = true", "lineNumbersInTable = false", "noClasses = false"])
def test_hugo(project, highlight):
    layout = "<header>Site</header><nav>Menu</nav><main>{{ .Content }}</main><footer>Foot</footer>"
    config = f"[markup.highlight]\nlineNos = true\n{highlight}"
    project.write({"content/_index.md": f"---\n---\n{PAGE}", "layouts/index.html": layout, "config.toml": config})
    assert built(project, "hugo", "--destination", "site") == WORDS
    assert project.values("{page: site/index.html, select: pre, nth: 1}") == ["run()"]


def test_docusaurus(project):
    code = '<pre><code><span class="token-line">a()<br></span><span class="token-line">b()<br></span></code></pre>'
    title = '<h2>A<a class="hash-link">#</a></h2>'
    page = f'<main><nav>Menu</nav><div class="theme-doc-markdown">{title}{code}</div>Next</main>'
    assert project.write({"a.html": page}).values("{take: lines}") == ["A", "a()", "b()"]


def test_plain_html_loses_its_frame_and_keeps_its_title(project):
    page = '<header><h1>Title</h1><nav>Menu</nav></header><p>Text<aside>Ad</aside><div id="footer">Foot</div>'
    page += '<div class="sphinxsidebar">Pages</div>'
    assert project.write({"a.html": page}).values("{}") == ["Title Text"]


def test_content_and_ignore(project):
    project.write({"a.html": '<p>Frame<div class="c">One <i class="date">today</i></div>Frame<div class="c">Two</div>'})
    project.constrain("every: {}\nin: {}", "content: .c\nignore: .date")
    assert project.json("explain", "rule")["every"]["items"][0]["value"] == "One Two"
    with pytest.raises(IkkanError, match="matches nothing on any page"):
        project.check("every: {}\nin: {}", "content: .gone")
