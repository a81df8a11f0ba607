import pytest

from history.making import prose, timeline
from ikkan.history.markdown import read_markdown
from ikkan.history.updates import Updates, same_text

MARKUP_ONLY = [
    ("Title\n=====\n\nText", "# Title {#top}\n\nText"),
    ("one two\nthree", "one\r\ntwo   three\r\n"),
    ("設定を\n変更する", "設定を変更する"),
    ("* *a*\n* __b__", "- _a_\n\n- **b**"),
    ("1. a\n1. b", "1. a\n2. b"),
    ("a|b\n-|-\n1|2", "| a | b |\n|:--|--:|\n| 1 | 2 |"),
    ("See [the guide](a.md).", 'See [the guide][g].\n\n[g]: b.md "Guide"'),
    ("    pip install x", "```bash\npip install x\n```"),
    ("~~~\na\n\nb\n~~~", '````py title="x"\na\n\nb\n````'),
    ("Use --strict", "Use `--strict`"),
    ("Text", "---\ndescription: words\n---\n<!-- a\n\nnote -->\n<div class='x'>Text</div>"),
    ("!!! note\n    Mind this", "/// note\nMind this\n///"),
    ("it's R&D", "it’s R&amp;D"),
    ("## C# ##", "## C#"),
    ("https://a.test/x", "<https://a.test/x>"),
]
UPDATES = [
    ("port 8000", "port 8080"),
    ("`--strict`", "`-strict`"),
    ("version 1.5", "version 15"),
    ("a >= b", "a <= b"),
    ("`true`", "`True`"),
    ("site_name", "sitename"),
    ("```html\n<b>x</b>\n```", "```html\n<i>x</i>\n```"),
    ("```\n<!-- a -->\n```", "```\n<!-- b -->\n```"),
    ("run <file>", "run <folder>"),
    ("one\n\ntwo", "two\n\none"),
    ('!!! note "Old"', '!!! note "New"'),
    ("---\nold words\n---\n", "---\nnew words\n---\n"),
    ("<!-- never closed\n\nold", "<!-- never closed\n\nnew"),
    ("- -1", "- 1"),
    ("a | -\n", "a | +\n"),
]


@pytest.mark.parametrize(("before", "after"), MARKUP_ONLY)
def test_markup_is_no_update(before, after):
    assert same_text(read_markdown(before), read_markdown(after))


@pytest.mark.parametrize(("before", "after"), UPDATES)
def test_the_least_change_of_text_is_one(before, after):
    assert not same_text(read_markdown(before), read_markdown(after))


def test_title_and_links():
    page = read_markdown(
        "```\n# no [x](x.md)\n```\n# The `a` page\n[b](<b c.md> 't') ![i](i.png) `[d](d.md)` [e]\n\n[e]: e.md"
    )
    assert (page.title, page.links) == ("The a page", ("b%20c.md", "e.md"))
    assert read_markdown("---\ntitle: '設定'\n---\n# Other").title == "設定"


def edits(*steps):
    past = timeline(*steps)
    return [len(Updates(past).of(life)) for life in past.lives]


def site(count, ending):
    return {f"{number}.md": prose(number) + ending for number in range(count)}


def test_punctuation_changed_across_the_site_is_reformatting():
    assert edits(site(3, " e.g. Github"), site(3, ", e.g., GitHub.")) == [1, 1, 1]
    assert edits(site(3, " e.g. Github"), site(1, ", e.g., GitHub.")) == [2, 1, 1]
    assert edits(site(40, " --site_dir"), site(3, " --site-dir"))[:4] == [2, 2, 2, 1]


def test_a_stamp_on_every_page_is_not_an_update_but_an_edit_beside_it_is():
    stamped = site(12, " Built in 2021") | {"0.md": prose("new") + " Built in 2021"}
    assert edits(site(12, " Built in 2020"), stamped) == [2] + [1] * 11


def test_different_edits_to_every_page_all_count():
    assert edits(site(12, ""), {name: f"{text} note{name}" for name, text in site(12, "").items()}) == [2] * 12


@pytest.mark.parametrize("start", ["](", "# a", "---\ntitle: a"])
def test_a_long_run_of_spaces_is_read(start):
    assert read_markdown(f"{start}{' ' * 200_000}b c\n---\nend").blocks[-1].endswith("end")
