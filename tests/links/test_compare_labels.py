MENU_MATCHES_TITLES = """
    every: {page: index.md, select: a, key: {take: target}}
    in: {page: "*.md", select: h1, key: {take: address}}
    compare: labels
"""


def check(project, label, title, more="", settings=""):
    project.pages({"index.md": f"# Top\n\n- [{label}](a.md)\n", "a.md": f"# {title}\n"})
    return project.check(MENU_MATCHES_TITLES + more, settings)


def test_synonyms_variants_and_shortened_titles_pass(project):
    for label, title in [
        ("Q&A", "Frequently asked questions"),
        ("校長のメッセージ", "校長挨拶"),
        ("ユーザ", "ユーザー"),
        ("認証評価", "機関別認証評価の結果"),
        ("INSTALLING PLUGINS", "Installing plugins"),
    ]:
        assert check(project, label, title) == [], label


def test_another_label_differs_and_the_similarity_is_given(project):
    [finding] = check(project, "教育方針", "教育目標")
    assert (finding.kind, finding.location.line) == ("differs", 3)
    assert finding.message.endswith("says 教育方針, but a.md has 教育目標 (similarity 0.50)")


def test_ratio_is_the_least_similarity(project):
    assert check(project, "教育方針", "教育目標", "    ratio: 0.5") == []
    assert len(check(project, "ユーザ", "ユーザー", "    ratio: 0.9")) == 1


def test_the_settings_add_synonyms(project):
    assert len(check(project, "ロボコン", "ロボットコンテスト")) == 1
    assert check(project, "ロボコン", "ロボットコンテスト", settings="synonyms: [[ロボコン, ロボットコンテスト]]") == []


def test_an_item_like_no_other_is_missing(project):
    project.pages({"a.md": "- Pricing\n- Release notes\n", "b.md": "- Changelog\n- Support\n"})
    [finding] = project.check("every: {page: a.md, select: li}\nin: {page: b.md, select: li}\ncompare: labels")
    assert (finding.kind, finding.message) == ("missing", "Pricing is not in b.md (li)")
