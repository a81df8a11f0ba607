import pytest

from support import Project, cli, copy_tree, run

PAGES = {
    "deploy.md": "# Deploying your site\n\nCopy it to a server.\n\n## Custom domains\n\nAdd a record.\n\n## Caching\n",
    "themes.md": "# Choosing a theme\n\nThere are two.\n",
    "plugins.md": "# Plugins\n\nThey add features.\n",
    "users.md": "# ユーザー管理\n\n利用者を登録します。\n",
    "backup.md": "# バックアップの取り方\n\n毎日保存します。\n",
}


def findings(project, index, pages=PAGES):
    project.pages({"index.md": f"# Welcome\n\n{index}\n", **pages})
    return [(found["kind"], found["location"]["line"]) for found in project.json("links")["findings"]]


def commit(project):
    for command in ("init -q", "add .", "-c user.name=t -c user.email=t@example.com commit -qm pages"):
        assert run("git", *command.split(), cwd=project.root).returncode == 0


def test_harmless_labels_are_left_alone(project):
    index = """
Click [here](deploy.md) or [here](themes.md), and [read more](plugins.md) or [read more](themes.md).
詳しくは[こちら](users.md)と[こちら](backup.md)を、また[このページ](users.md)と[このページ](backup.md)を参照。

- [Deploying](deploy.md)
- [Themes](themes.md)
- [The plugin guide](plugins.md)
- [Deploying your site](deploy.md#caching)
- [バックアップ](backup.md)
- [Going live](deploy.md)
- [deploy.md](deploy.md)

Some [plugins](themes.md) change the look, and you can [put it online](deploy.md), or [put it online](plugins.md).
"""
    assert findings(project, index) == []


@pytest.mark.parametrize(
    ("link", "meant"),
    [
        ("See [Choosing a theme](deploy.md).", "themes.md"),
        ("- [Plugins](themes.md)", "plugins.md"),
        ("Read [Guide - Deploying your site](plugins.md) first.", "deploy.md"),
        ("- [Custom domains](deploy.md#caching)", "deploy.md#custom-domains"),
        ("まず[ユーザー管理](backup.md)で登録します。", "users.md"),
    ],
)
def test_a_label_that_names_another_place(project, link, meant):
    assert findings(project, link) == [("wrong-target", 3)]
    assert f"names {meant}, but leads to" in cli("links", project.root).stdout


def test_swapped_targets_are_found_even_within_a_sentence(project):
    assert findings(project, "Pick a [theme](plugins.md),\nthen some [plugins](themes.md).") == [
        ("wrong-target", 3),
        ("wrong-target", 4),
    ]


def test_a_swap_is_found_when_only_one_label_says_anything(project):
    swapped = "Set up [custom domains](plugins.md), as the [documentation](deploy.md#custom-domains) says."
    assert findings(project, swapped) == [("wrong-target", 3)]
    assert "names deploy.md#custom-domains, but leads to plugins.md" in cli("links", project.root).stdout
    assert findings(project, swapped, {**PAGES, "plugins.md": "# Plugins\n\nOne sets up custom domains.\n"}) == []


def test_names_that_are_a_letter_apart_and_quoted_headings_are_no_misspellings(project):
    pages = {"signal.md": "# Signals in XML-RPC\n\n## SIGKILL\n\n## SIGILL\n\n## XMLRPC servers\n"}
    index = """
- [SIGKILL](signal.md#sigkill), [SIGILL](signal.md#sigill)
- [Signals in XML-RPC](signal.md), [XMLRPC servers](signal.md#xmlrpc-servers)
"""
    assert findings(project, index, pages) == []


def test_a_generated_index_is_not_checked(project):
    pages = {"themes.html": "<h1>Choosing a theme</h1>", "deploy.html": "<h1>Deploying</h1>"}
    link = '<ul><li><a href="deploy.html">Choosing a theme</a></ul>'
    project.write({**pages, "genindex.html": link, "sitemap.html": link})
    assert [found["location"]["file"] for found in project.json("links")["findings"]] == ["sitemap.html"]


def test_a_title_in_another_language_or_of_the_enclosing_part_is_no_other_page(project):
    pages = {
        "en/a.md": "# Rate limits\n",
        "ja/a.md": "# 流量制限\n",
        "guide/index.md": "# User handbook\n",
        "guide/b.md": "# Logs\n",
    }
    assert findings(project, "- [Rate limits](ja/a.md)\n- [User handbook](guide/b.md)", pages) == []


def test_former_titles_across_a_rename(project):
    index = "- [Deploying your site](deploy.md)\n- [Plugins](plugins.md)\n- [Choosing a theme](themes.md)\n\n"
    index += "Try [plugins](plugins.md). まず[ユーザー管理](users.md)で登録します。"
    assert findings(project, index) == []
    commit(project)
    (project.root / "docs/deploy.md").rename(project.root / "docs/live.md")
    commit(project)
    retitled = {
        "live.md": PAGES["deploy.md"].replace("Deploying your site", "Going live"),
        "plugins.md": "# Extensions\n",
        "themes.md": "# Choosing a theme and its colours\n",
        "users.md": "# アカウント\n",
    }
    found = findings(project, index.replace("deploy.md", "live.md"), retitled)
    assert found == [("former-title", 3), ("former-title", 4), ("former-title", 7)]
    printed = cli("links", project.root).stdout
    assert '"Deploying your site" is a former title of live.md, which is now "Going live"' in printed


def test_a_former_heading_and_a_former_h1_under_front_matter(project):
    page = "---\ntitle: Hosting\n---\n# {}\n\nText.\n\n## {} {{#names}}\n\nMore.\n"
    index = "- [Renting a server](a.md)\n- [Custom domains](a.md#names)\n- [Hosting](a.md)"
    assert findings(project, index, {"a.md": page.format("Renting a server", "Custom domains")}) == []
    commit(project)
    found = findings(project, index, {"a.md": page.format("Going live", "Your address")})
    assert found == [("former-title", 3), ("former-title", 4)]


def test_a_former_title_is_reported_though_the_new_one_is_a_synonym(project):
    index = "- [Configuration](a.md)\n- [Config](a.md)\n\nEdit your [configuration](a.md)."
    assert findings(project, index, {"a.md": "# Configuration\n"}) == []
    commit(project)
    assert findings(project, index, {"a.md": "# Settings\n"}) == [("former-title", 3)]


def test_a_former_title_that_is_the_file_s_name_and_fits_still_holds(project):
    index = "- [Configuration](configuration.md)"
    findings(project, index, {"configuration.md": "# Configuration\n"})
    commit(project)
    assert findings(project, index, {"configuration.md": "# Configuring the tool\n"}) == []
    assert findings(project, index, {"configuration.md": "# Settings\n"}) == [("former-title", 3)]


def test_a_blog_post_is_not_what_a_link_to_a_section_meant(project):
    pages = {"blog/a.md": "# Hiding private drafts\n", "search.md": "# Search\n\n## Exclusion\n"}
    assert findings(project, "- [Hiding private drafts](search.md#exclusion)", pages) == []


def test_each_language_has_its_own_spelling(project):
    page = "# {}\n\nSee [{}](https://example.org/plurals).\n"
    project.pages({"en/a.md": page.format("Words", "pluralization"), "fr/a.md": page.format("Mots", "pluralisation")})
    assert project.json("links", "--prose")["findings"] == []


def test_built_html_has_former_titles_too(project):
    project.write(
        {"index.html": "<h1>Top</h1>\n<a href='a.html'>交通案内図</a>", "a.html": "<h1>交通案内図</h1><p>駅前</p>"}
    )
    commit(project)
    project.write({"a.html": "<h1>キャンパス紹介</h1><p>駅前</p>"})
    assert [found["kind"] for found in project.json("links")["findings"]] == ["former-title"]


def test_without_git_it_says_what_it_could_not_see(project):
    result = cli("links", project.pages(PAGES).root)
    assert result.exit_code == 0
    assert "former titles were not looked for" in result.stderr


@pytest.mark.parametrize(
    ("usual", "variant"),
    [
        ("ユーザー管理", "ユーザ管理"),
        ("ユーザーの登録", "ユーザ一覧"),
        ("インターフェース", "インタフェイス"),
        ("サーバー", "ｻｰﾊﾞｰ"),
        ("ユーザー・ガイド", "ユーザーガイド"),
        ("お問い合わせ", "お問合せ"),
        ("Color schemes", "Colour schemes"),
        ("Email", "E-mail"),
        ("Quick start", "Quickstart"),
        ("Authentication", "Authentcation"),
    ],
)
def test_spelling_variants(project, usual, variant):
    index = f"[{usual}](users.md)\n\n[{variant}](users.md)\n\n[{usual}](users.md)"
    assert findings(project, index) == [("spelling", 5)]


def test_the_title_decides_between_spellings(project):
    assert findings(project, "[ユーザ](users.md)\n[ユーザ](users.md)\n[ユーザー](users.md)") == [("spelling", 3)]
    assert [other["line"] for other in project.json("links")["findings"][0]["related"]] == [5, 4]


def test_case_number_and_wording_are_no_variants(project):
    labels = [
        "Account",
        "accounts",
        "追加モデル",
        "追加のモデル",
        "ビル",
        "ビール",
        "`e-mail`",
        "email",
        "API の例",
        "APIの例",
    ]
    labels += ["EntryPoints", "entry points", "Version 10", "Version 11", "Encoding", "Decoding", "enabled", "enables"]
    index = " ".join(f"[{label}](users.md)" for label in labels) + " [ユーザ](backup.md) [ユーザー](users.md)"
    assert findings(project, index) == []


def test_one_specific_label_for_different_targets(project):
    index = "- [Release checklist](deploy.md)\n- [Release checklist](plugins.md)\n- [Release checklist](deploy.md)\n"
    index += "- [募集要項](2023.pdf)\n- [募集要項](2024.pdf)"
    assert findings(project, index, {**PAGES, "2023.pdf": "", "2024.pdf": ""}) == [
        ("ambiguous-label", 4),
        ("ambiguous-label", 7),
    ]


def test_parallel_parts_may_share_labels(project):
    pages = {f"{part}/index.md": f"# {part}\n\n[Hard cases](more.md)" for part in ("docker", "swarm")}
    assert findings(project, "", pages | {"docker/more.md": "# Volumes", "swarm/more.md": "# Nodes"}) == []


def test_severity_exclusion_comments_and_the_baseline(project):
    assert findings(project, "- [Plugins](themes.md)") == [("wrong-target", 3)]
    assert [cli("links", project.root, *flags).exit_code for flags in ([], ["--strict"])] == [0, 1]
    assert cli("links", project.write({"ikkan.yml": "links: {severity: error}"}).root).exit_code == 1
    assert findings(project, "<!-- ikkan: ignore ikkan/wrong-target -->\n[Plugins](themes.md)") == []
    assert findings(project.write({"ikkan.yml": "links: {exclude: index.md}"}), "- [Plugins](themes.md)") == []
    assert findings(project.write({"ikkan.yml": ""}), "- [Plugins](themes.md)") != []
    assert cli("baseline", "--links", project.root).exit_code == 0
    assert findings(project, "Moved down.\n\n- [Plugins](themes.md)") == []


def test_an_unreadable_page_is_named_and_the_rest_are_read(project):
    project.write({"a.html": "<h1>A</h1><a href='b.html'>Next one</a>", "b.html": "<div>" * 3000})
    result = cli("links", project.root)
    assert "b.html was left out" in result.stderr
    assert "Read 1 link in 1 page" in result.stdout


def test_two_sites_are_paired_by_titles_labels_and_menus(project, tmp_path):
    def school(root, menu):
        links = "".join(f"<a href='{name}'>{label}</a><br>" for name, label in menu.items())
        return root.write({"index.html": f"<nav>{links}</nav><h1>ホーム</h1>", **dict.fromkeys(menu, "<p>本文</p>")})

    school(project, {"a.html": "校長のメッセージ", "b.html": "交通案内", "c.html": "認証評価", "d.html": "学生寮"})
    other = {"w.html": "機関別認証評価の結果", "x.html": "校長挨拶", "y.html": "交通アクセス", "z.html": "図書館"}
    other = school(Project(tmp_path / "other"), other)
    printed = project.json("links", "--against", other.root)
    assert {pair["page"]: pair["other"] for pair in printed["pairs"]} == {
        "a.html": "x.html",
        "b.html": "y.html",
        "c.html": "w.html",
        "index.html": "index.html",
    }
    assert (printed["unpaired"], printed["other_unpaired"]) == (["d.html"], ["z.html"])
    assert (
        '1.00  b.html "交通案内"  =  y.html "交通アクセス"'
        in cli("links", project.root, "--against", other.root).stdout
    )


def test_the_mkdocs_site_gives_no_alarm(shared, tmp_path):
    printed = Project(copy_tree(shared / "data/sites/mkdocs", tmp_path)).json("links")
    assert printed["summary"]["links"] > 400
    assert printed["findings"] == []


@pytest.mark.parametrize("label", ["Old name - Going live", "Renaming the old"])
def test_a_breadcrumb_or_a_phrase_like_a_former_title_is_none(project, label):
    findings(project, "", {"a.md": "# Old name\n", "b.md": "# Rename the old\n"})
    commit(project)
    pages = {"a.md": "# Going live\n", "b.md": "# Moving\n"}
    assert findings(project, f"- [{label}]({'a' if '-' in label else 'b'}.md)", pages) == []


def test_a_title_is_not_changed_by_its_entities_nor_by_transliteration(project):
    def pages(title):
        titles = {"en/a.md": "Sidebar reference", "ja/a.md": title, "b.md": "Nach&shy;schlagewerk"}
        return {name: f"---\ntitle: {title}\n---\nText.\n" for name, title in titles.items()}

    index = "- [Sidebar 一覧](ja/a.md)\n- [Nach&shy;schlagewerk](b.md)"
    findings(project, index, pages("Sidebar 一覧") | {"b.md": "# Nach&shy;schlagewerk\n"})
    commit(project)
    assert findings(project, index, pages("サイドバー一覧")) == []


@pytest.mark.parametrize(
    "index",
    [
        "Racks have their own [safety precautions](racks-safety.md).",
        "Each rack needs a [`name`](racks-safety.md#sizes).",
        "Set it in [`precaution.safety`](third.md).",
        "- [Safety precautions](lids.md)",
        "- [Part 3: Safety precautions](third.md)",
        "- [Changing the size](racks-safety.md#sizes)\n- [Changing the size](third.md#changing-the-size)",
    ],
)
def test_a_label_that_suits_its_target_may_name_another_place_too(project, index):
    pages = {
        "racks-safety.md": "# Racks safety\n\n## Sizes\n",
        "lids.md": "# Safety of lids\n\nThese safety precautions apply.\n",
        "safety.md": "# Safety precautions\n\n## `name`\n",
        "third.md": "# Firing, part 3\n\n## Changing the size\n",
    }
    assert findings(project, index, pages) == []


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("[Server setup steps](plugins.md)", "[Server setup steps](server.md)"),
        ("[Application form](map.pdf)", "[Application form](form.pdf)"),
        ("[Release checklist](plugins.md) | [Plugins](plugins.md)", "[Release checklist](deploy.md)"),
        ("[Authentcation](server.md)", "[Authentication](server.md)"),
    ],
)
def test_of_two_twins_the_wrong_one_is_reported_whichever_comes_first(project, wrong, right):
    pages = PAGES | {"server.md": "# Server\n\nIt needs authentication.\n", "map.pdf": "", "form.pdf": ""}
    for line, index in ((3, f"- {wrong}\n- {right}"), (4, f"- {right}\n- {wrong}")):
        assert [found for _, found in findings(project, index, pages)] == [line]


def test_an_acronym_that_the_page_is_still_about_is_no_former_title(project):
    index = "[SMTP](a.md) is now the default."
    findings(project, index, {"a.md": "# SMTP\n"})
    commit(project)
    assert findings(project, index, {"a.md": "# Sending letters\n\nThey go by SMTP.\n"}) == []
    assert findings(project, index, {"a.md": "# Sending letters\n\nThey go by pigeon.\n"}) == [("former-title", 3)]
