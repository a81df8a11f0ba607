"""One Japanese department, written in the ways that such lists are."""

import pytest
import yaml

from ikkan.project.learned import learned_trees
from ikkan.project.model import open_project
from ikkan.project.site import load_site
from ikkan.store.cache import Cache

LABORATORIES = {
    "データ工学研究室": [("教授", "山田 太郎"), ("准教授", "佐々木 花子"), ("助教", "林 誠"), ("助教", "中村 さくら")],
    "知能情報研究室": [("教授", "高橋 一郎"), ("講師", "渡辺 美咲"), ("特任助教", "ジョン スミス")],
    "計算機システム研究室": [("教授", "伊藤 健"), ("准教授", "小林 由美子"), ("研究員", "長谷川 大輔")],
    "ヒューマンインタフェース研究室": [("名誉教授", "森 教子"), ("特任准教授", "加藤 翔"), ("助教", "吉田 あおい")],
}
FIELDS = ["データベース", "情報検索", "機械学習と推論", "自然言語処理", "分散システム"]
STAFF = [
    {"氏名": name, "職位": post, "研究室": laboratory}
    for laboratory, members in LABORATORIES.items()
    for post, name in members
]
STYLES = {
    "post first": "- {職位}　{氏名}\n",
    "name first, with more": "- {氏名}（{職位}）専門：{field}、内線 {number}\n",
    "no separator but a space": "{氏名} {職位}\n\n",
    "bold": "- **{氏名}** {職位}\n",
    "line breaks": "{職位}：{氏名}<br>\n",
    "a paragraph each": "{氏名}<br>{職位}<br>{field}\n\n",
    "cards": "### {氏名}\n\n{職位}\n\n{field}を研究しています。\n\n",
    "bare cards": "<div><p>{氏名}</p><p>{職位}</p><p>{field}</p></div>\n\n",
}


def staff_page(style, staff):
    text = "# 教員紹介\n\n本学科の教員を、研究室ごとに紹介します。\n\n"
    for laboratory in dict.fromkeys(person["研究室"] for person in staff):
        members = [(index, person) for index, person in enumerate(staff) if person["研究室"] == laboratory]
        lines = (style.format(**person, field=FIELDS[index % 5], number=3100 + index) for index, person in members)
        text += f"## {laboratory}\n\n{''.join(lines)}\n"
    return text + "## お問い合わせ\n\n見学をご希望の方は、事務室までご連絡ください。\n"


def extracted(project, pages, examples):
    settings = {"objects": {"staff": {"pages": "*.md", "examples": {"staff.md": examples}}}}
    project.pages(pages).write({"ikkan.yml": yaml.safe_dump(settings, allow_unicode=True, sort_keys=False)})
    opened = open_project(project.root)
    return learned_trees(opened, load_site(opened), Cache())


def paths(trees):
    return [
        {field.label: field.value for each in (*above, record) for field in each.fields}
        for tree in trees
        for above, record in tree.walk()
        if not record.children
    ]


@pytest.mark.parametrize("style", STYLES)
def test_five_examples_label_their_page_and_then_the_others(project, style):
    pages = {
        "staff.md": staff_page(STYLES[style], STAFF[:10]),
        "more.md": staff_page(STYLES[style], STAFF[10:]),
        "index.md": "# 情報学科\n\nようこそ。\n\n## 新着情報\n\n- 4月に公開講座を開きます。\n- [教員紹介](staff.md)\n",
    }
    trees = extracted(project, pages, [STAFF[index] for index in (0, 1, 3, 5, 8)])
    assert paths(trees["staff.md"]) == STAFF[:10]
    assert paths(trees["more.md"]) == STAFF[10:]
    assert "index.md" not in trees


def test_rarer_labels_stand_higher(project):
    staff = STAFF[1:7]
    examples = [{**staff[0], "学科": "情報学科"}, {**staff[3], "学科": "情報学科"}]
    page = staff_page(STYLES["post first"], staff).replace("教員紹介", "情報学科")
    [tree] = extracted(project, {"staff.md": page}, examples)["staff.md"]
    [department] = tree.records
    assert department.name == "情報学科"
    assert [laboratory.name for laboratory in department.children] == ["データ工学研究室", "知能情報研究室"]
    people = [person for laboratory in department.children for person in laboratory.children]
    assert [(person.name, person.fields[1].value) for person in people] == [(p["氏名"], p["職位"]) for p in staff]


def test_several_records_on_one_line(project):
    people = [{"氏名": person["氏名"], "職位": person["職位"]} for person in STAFF]
    page = "# 教員\n\n" + "、".join("{氏名}（{職位}）".format(**person) for person in people)
    assert (
        paths(extracted(project, {"staff.md": page}, [people[index] for index in (0, 1, 2, 4, 5)])["staff.md"])
        == people
    )
