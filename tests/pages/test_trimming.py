"""A trimmed page has the same blocks, text and lines as the whole one."""

import pytest

from ikkan.readers.html.content import ContentRules
from ikkan.readers.html.trimming import trimmed
from ikkan.readers.pages import HtmlPage

TEXT = '<h1>T</h1>\n<pre><span class="ln">1</span><span class="k">def</span> <span class="n">f</span></pre>\n<p>End</p>'
MENU = "<div>\n<ul><li>Menu</li></ul>\n"


@pytest.mark.parametrize(
    ("body", "loses_its_menu"),
    [
        (f'{MENU}<article class="md-content__inner md-typeset">{TEXT}</article></div>', True),
        (f'{MENU}<div class="body" role="main">{TEXT}</div></div><div class="sphinxsidebar">{MENU}', True),
        (f'{MENU}<div role="main" class="document"><p>Frame</p><div itemprop="articleBody">{TEXT}</div></div>', True),
        (f'<div id="page-content">{MENU}<div role="main">{TEXT}</div></div></div>', False),
        (f"{MENU}{TEXT}", False),
    ],
)
def test_the_same_blocks_on_the_same_lines(body, loses_its_menu):
    page = HtmlPage("a", "a", "a", f"<html>\n<body>{body}</body></html>".encode, ContentRules())
    lean = trimmed(page, ContentRules(), colours=False)
    whole, cut = ([(p.flow.folded(e), e.sourceline) for e in p.root.iter("h1", "pre", "p", "li")] for p in (page, lean))
    assert whole == cut
    assert (b"Menu" not in lean.read(), b'class="k"' in lean.read()) == (loses_its_menu, False)


@pytest.mark.parametrize(
    ("term", "left"),
    [
        ('<span class="n"><span class="pre">x</span></span><span class="sig-paren">)</span>', "x)"),
        ('<span class="descname"><span class="pre">f</span></span>', '<span class="descname">f</span>'),
        ('<span class="n"><span class="pre">a</span> <span class="pre">b</span></span>', '<span class="n">a b</span>'),
        ('f<a class="headerlink" href="#f" title="Permalink">¶</a> g', "f g"),
        ('f<a class="headerlink"\nhref="#f">¶</a>', 'f<a class="headerlink"\nhref="#f">¶</a>'),
    ],
)
def test_a_signature_loses_its_markup_and_keeps_its_text_and_lines(term, left):
    page = HtmlPage("a", "a", "a", f"<dl><dt>{term}</dt>\n<dd>Text</dd></dl>".encode, ContentRules())
    lean = trimmed(page, ContentRules(), colours=False)
    whole, cut = ([(p.flow.folded(e), e.sourceline) for e in p.root.iter("dt", "dd")] for p in (page, lean))
    assert whole == cut
    assert f"<dt>{left}</dt>" in lean.read().decode()
