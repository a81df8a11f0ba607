import pytest

from ikkan.document.css import Finder, select
from ikkan.readers.html.parsing import parse_html

MARKUP = """
<nav class=toc id=menu role=navigation></nav>
<main role=main title="an ln and a toc"><div class="wide\ttoc"><div class=toctree id=content-area>
<table><tr><td class=lntd><td class=lntd></table><a class=toc href=content></a>
<pre><span style="color:red;user-select:none">1</span><span class="ln x"></span></pre></div></div></main>
"""


@pytest.mark.parametrize(
    "css",
    [
        *("main", ".toc", "div.toc", "span.ln", "a.ln", ".absent", "#menu", "#content", "div#content-area"),
        *("[role=main]", "[role=navigation]", "td.lntd:first-child", 'pre span[style*="user-select:none"]'),
    ],
)
def test_it_finds_what_the_selector_does(css):
    document = parse_html(MARKUP, "a.html")
    for within in (document, document.find(".//main")):
        assert list(Finder(document).select(css, within)) == select(css, within)
