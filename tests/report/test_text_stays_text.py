import html
import json

import pytest
from playwright.sync_api import expect

from history.making import repository
from ikkan.report.html import document
from ikkan.report.html.addresses import Addresses, web_address
from support import cli

MARKUP = "</script><img src=x onerror=alert(1)><!--<script>"
SCRIPT_LINK = "javascript:alert(2)"
ODD_PAGE = "javascript:alert(3)<img src=x onerror=alert(4)>.md"


def table(default):
    rows = [f"| `--option-{index}` | {index + 10} | What option number {index} is for |" for index in range(6)]
    return "\n".join(["| Option | Default | Meaning |", "|---|---|---|", f"| `{MARKUP}` | `{default}` | Odd |", *rows])


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """Markup in a title, a page's name, headings, cells, labels, a term, a reason and the site's addresses."""
    text, quoted = html.escape(MARKUP), json.dumps(MARKUP)
    passage = f"A long passage about {text} that two pages share word for word, as it is copied. " * 3
    links = "".join(f"[{text}]({name}.md) " for name in "abc") + f"[run]({SCRIPT_LINK})"
    files = {
        "mkdocs.yml": f"site_name: {quoted}\n",
        "ikkan.yml": f"""constraints:
  cells: {{why: {quoted}, every: {{page: a.md}}, in: {{page: b.md}}, column: Default, key: {{column: 1}}}}
  targets: {{every: {{page: index.md}}, in: {{page: a.md}}, select: a, take: target}}
  titles: {{every: {{page: 'java*'}}, in: {{page: b.md}}, select: h1}}
""",
        "docs/a.md": f"# {text}\n\n## Options\n\n{table(1)}\n\n[b](b.md)\n",
        "docs/b.md": f"# {text}\n\n## Options\n\n{table(2)}\n",
        "docs/c.md": f"# {text} C\n\n{passage}\n",
        "docs/d.md": f"# D\n\n{passage}\n\n{links}\n",
        "docs/index.md": f"# Home\n\n{links}\n",
        f"docs/{ODD_PAGE}": f"# Odd \u202e{text}\n\n{passage}\n\n{links}\n",
    }
    return repository(tmp_path_factory.mktemp("markup"), [(0, files), (40, {"docs/e.md": f"# E\n\n{links}\n"})])


@pytest.mark.parametrize("packed_from", [10**9, 0], ids=["plain", "compressed"])
def test_in_every_view(opened, root, monkeypatch, packed_from):
    monkeypatch.setattr(document, "_PACKED_FROM", packed_from)
    assert cli("report", root, "-o", root / "docs" / ".report.html", "--term", MARKUP).exit_code == 1
    with opened(root / "docs" / ".report.html") as page:
        assert page.title().startswith(MARKUP)
        for name in ("overview", "findings", "suggestions", "duplicates", "evolution", "links", "map", "updates"):
            page.click(f"nav a[href='#{name}']")
            wanted = {"map": ODD_PAGE, "updates": ODD_PAGE, "links": "Link labels"}.get(name, MARKUP)
            expect(page.locator(f"[data-view={name}]:visible")).to_contain_text(wanted)
        assert (page.locator("img, [onerror]").count(), page.locator("script:not([id^=data-])").count()) == (0, 1)
        assert SCRIPT_LINK in page.text_content("main") and "\u202e" not in page.text_content("main")
        assert set(page.locator("a").evaluate_all("links => links.map(a => a.protocol)")) == {"file:"}


def test_only_a_web_address_is_linked_to():
    for text in (SCRIPT_LINK, " JavaScript://example.org/%0aalert(1)", "data:text/html,x", "//example.org", ""):
        assert web_address(text) == ""
    assert web_address("https://name:secret@example.org/a@b") == "https://example.org/a@b"
    beside = Addresses(".", ".")
    assert beside.source(SCRIPT_LINK, 1) == "javascript%3Aalert%282%29"
    assert beside.page(SCRIPT_LINK).startswith("./")
    assert beside.page("javascript://example.org/") == ""
