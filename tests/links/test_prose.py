from support import cli

PAGES = {
    "a.md": "# 案内\n\nユーザーはサーバーに入ります。ユーザーとサーバーとサイドです。The colour of `color`.\n",
    "b.md": "# 手順\n\nユーザーを加えます。\n\nユーザを消します。"
    "サーバサイドのビルとビールです。ユーザです。\n\n```\nサーバ\n```\n",
}


def found(project, *flags):
    findings = project.json("links", *flags)["findings"]
    return [(each["location"]["line"], each["location"]["column"], each["help"]) for each in findings]


def test_variants_are_reported_on_request_with_the_majority(project):
    assert found(project.pages(PAGES)) == []
    assert found(project, "--prose") == [
        (5, 1, 'write "ユーザー" for "ユーザ"'),
        (5, 10, 'write "サーバー" for "サーバ"'),
    ]
    assert "uses 3 to 2" in cli("links", project.root, "--prose").stdout


def test_the_setting_asks_for_them_too_and_the_baseline_keeps_them(project):
    project.pages({"a.md": "The color, and that color.", "b.md": "Its colour."}).write(
        {"ikkan.yml": "links: {prose: true}"}
    )
    assert found(project) == [(1, 5, 'write "color" for "colour"')]
    assert cli("baseline", "--links", project.root).exit_code == 0
    assert found(project) == []
