import pytest

from ikkan.discovery.repeats.translations import layouts, translation_pairs


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("index.md en/a.md en/b.md ja/a.md", [("en/{path}.md", "ja/{path}.md")]),
        ("index.md en/index.md ja/index.md", [("en/{path}.md", "ja/{path}.md")]),
        ("a.md b/c.md ja/a.md ja/b/c.md", [("{path}.md", "ja/{path}.md")]),
        ("a.md a.ja.md a.pt-BR.md", [("{path}.md", "{path}.ja.md"), ("{path}.md", "{path}.pt-BR.md")]),
        ("a.en.md a.fr.md", [("{path}.en.md", "{path}.fr.md")]),
        ("a.md a_zh.md", [("{path}.md", "{path}_zh.md")]),
        ("a.md a.md@ja", [("{path}.md", "{path}.md@ja")]),
        ("manual/en/a.html manual/it/a.html", [("manual/en/{path}.html", "manual/it/{path}.html")]),
        ("a.html translations/zh_CN/a.html", [("{path}.html", "translations/zh_CN/{path}.html")]),
        ("ja/a.md ja/b.md ja/c.md ja/d.md en/a.md", [("ja/{path}.md", "en/{path}.md")]),
        ("index.md it/index.md hr/index.md it/vpn.md hr/leave.md", []),
        ("user.md user-id.md", []),
        ("go/a.md js/a.md", []),
    ],
)
def test_layouts(names, expected):
    assert [(layout.original, layout.translation) for layout in layouts(names.split())] == expected


def test_a_page_without_a_partner_makes_no_pair():
    names = ["en/a.md", "en/b.md", "en/c.md", "ja/a.md", "ja/b.md", "ja/own.md"]
    assert translation_pairs(names) == [("en/a.md", "ja/a.md"), ("en/b.md", "ja/b.md")]
