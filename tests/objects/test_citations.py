import random

import pytest

from ikkan.readers.files import file_page
from ikkan.readers.html.content import ContentRules

TITLE = "Counting Stale Links in Large Manuals"
JA = "大規模な文書における古いリンクの検出"


def records(text):
    trees = file_page("a.md", text.encode, ContentRules()).document.trees
    cited = (record for tree in trees if tree.structure == "citations" for record in tree.records)
    return [{field.label: field.value for field in record.fields} for record in cited]


@pytest.mark.parametrize(
    ("text", "authors", "venue"),
    [
        (
            'Ann Lee, Bo Kim, "{}", Journal of Web Notes (JWN), Jan. 2024.',
            "Ann Lee, Bo Kim",
            "Journal of Web Notes (JWN)",
        ),
        ("A. Lee and B. Kim, “{},” in *Proc. WebDB*, 2024, pp. 1999–2010.", "A. Lee and B. Kim", "Proc. WebDB"),
        ("Lee, A., & Kim, B. (2024). {}. *Web Notes*, 12(3), 1–9.", "Lee, A., & Kim, B.", "Web Notes"),
        ("Lee AT, Kim B, et al. {}. Web Notes. 2024;12:1-9. doi:10.1/2020.5", "Lee AT, Kim B, et al.", "Web Notes"),
        ("Lee, Ann, and Bo Kim. “{}.” *Web Notes* (2024): 1–9.", "Lee, Ann, and Bo Kim", "Web Notes"),
        ("Ann Lee and Jan van Dam. 2024. {}. In Web Notes. [[PDF]](a.pdf)", "Ann Lee and Jan van Dam", "Web Notes"),
        ("Lee, A., Kim, B.: {}. In: Proc. WebDB, pp. 1–9 (2024)", "Lee, A., Kim, B.", "Proc. WebDB"),
        ("**{}**<br>A Lee, B Kim<br>Web Notes (WN 2023), 2024.【査読あり】", "A Lee, B Kim", "Web Notes (WN 2023)"),
        ("[{}](a.md). **Ann Lee**\\*, Bo Kim. WebDB 2024 (Best Paper Award) [code](b.md)", "Ann Lee*, Bo Kim", "WebDB"),
        ("{}\n    - Ann Lee, Bo Kim\n    - Proc. WebDB, 2024", "Ann Lee, Bo Kim", "Proc. WebDB"),
        ("[J1] Ann Lee, Bo Kim, {}, IEICE Trans. Inf., Vol.E1, No.2, 2024/03", "Ann Lee, Bo Kim", "IEICE Trans. Inf"),
        ("Ann Lee, Bo Kim\n\n    {}\n\n    Proc. WebDB, March 5-7, 2024", "Ann Lee, Bo Kim", "Proc. WebDB"),
    ],
)
def test_english_styles(text, authors, venue):
    assert records(f"- {text.format(TITLE)}") == [{"title": TITLE, "authors": authors, "venue": venue, "year": "2024"}]


@pytest.mark.parametrize(
    ("text", "authors", "venue"),
    [
        (
            "例文 太郎，見本 花子：{}，文書学会論文誌，Vol.65，No.2，pp.1–9（2024）．",
            "例文 太郎，見本 花子",
            "文書学会論文誌",
        ),
        ("例文　太郎・見本　はなこ (2024).「{}」『文書研究』12(3), 1-9.", "例文　太郎・見本　はなこ", "文書研究"),
        (
            "○例文太郎(架空大)、見本花子 他、“{}”、第16回文書フォーラム、2024年3月【学生奨励賞】",
            "○例文太郎(架空大)、見本花子 他",
            "第16回文書フォーラム",
        ),
        ("例文太郎, Ann Lee. {}. 文書研究会, 2024.3.", "例文太郎, Ann Lee", "文書研究会"),
        ("**{}**<br>例文太郎、佐々木花子<br>文書学会全国大会、2024年", "例文太郎、佐々木花子", "文書学会全国大会"),
        ("「{}」例文 太郎・見本 花子（文書学会誌、2024）", "例文 太郎・見本 花子", "文書学会誌"),
        ("例文太郎「{}」文書学会誌 第3巻, 2024", "例文太郎", "文書学会誌 第3巻"),
    ],
)
def test_japanese_styles(text, authors, venue):
    assert records(f"1. {text.format(JA)}") == [{"title": JA, "authors": authors, "venue": venue, "year": "2024"}]


def test_a_year_may_stand_in_the_heading_and_each_citation_in_a_paragraph():
    found = records(f"## 2023\n\nA. Lee, B. Kim. {TITLE}. WebDB.\n\nB. Kim and C. Roy. Old maps. Map Journal, 2022.")
    assert [(record["title"], record["year"]) for record in found] == [(TITLE, "2023"), ("Old maps", "2022")]


@pytest.mark.parametrize(
    "text",
    [
        "- Breaking Change: the old flag was removed in 2020.\n- New Feature: tabs, since 2021.",
        "- 2024-03-01: Ann Lee joined the laboratory.\n- 2023-04-01: We moved to Building C.",
        "- 2024年4月、例文太郎が着任しました。\n- 2023年3月、研究室を移転しました。",
        "- Visual Studio 2019, with the C++ tools\n- Windows Server 2022",
        "## 1.2 (2024)\n\n- Fix paths. Thanks Ann Lee, 2024.\n- Keep dotfiles (#2019).",
        "Ann Lee and Bo Kim founded the group in 2020. It grew.\n\nIn 2021, Cy Roy joined. So did Di Poe.",
        "- Ann Lee, Professor, since 2020\n- Bo Kim, Lecturer, since 2021",
        "- Ann Lee, Acme Corporation, Berlin, 2020\n- Bo Kim, Example University, Seoul, 2021",
    ],
)
def test_other_lists_with_names_and_years_are_no_citations(text):
    assert records(text) == []


def test_every_field_of_any_scrambled_citation_is_a_span_of_its_item():
    rng = random.Random(0)
    marks = ", . : ; ( ) “ ” 「 」 ? & <br> ** [a](b) 【賞】 2024 pp. In and A. Lee 例文 Web ｶﾞ ﬁ"
    pieces = [*marks.split(), "et al.", " ", ""]
    items = ["".join(rng.choice(pieces) + rng.choice(("", " ")) for _ in range(rng.randrange(14))) for _ in range(300)]
    text = "# Papers\n\n" + "".join(f"- {item}\n- A. Lee, B. Kim. {TITLE}. WebDB, 2024.\n" for item in items)
    document = file_page("a.md", text.encode, ContentRules()).document
    assert sum(record.name == TITLE for record in document.records) == 300
    for record in document.records:
        assert all(field.value and document.typed(field) == field.value for field in record.fields)
        assert len({document.flow.around(field.start, "li") for field in record.fields}) == 1
