import pytest

from support import places

PAPERS = [
    ("Counting Stale Links in Large Manuals", "Taro Reibun, Hanako Mihon", "Journal of Web Notes", 2024),
    ("Joining Sets by Short Signatures", "Hanako Mihon, Taro Reibun", "Very Large Data Bases", 2023),
    ("A Survey of Copied Tables on Campus Sites", "Taro Reibun, Jiro Kakuu, Ann Lee", "The 9th Map Symposium", 2022),
    ("Reading Timetables Aloud", "Taro Reibun", "Speech Workshop", 2022),
    ("Maps of Old Libraries", "Ann Lee, Bo Kim", "Map Journal", 2020),
    ("Sorting Floor Plans", "Bo Kim, Hanako Mihon", "Map Journal", 2019),
]
FULL = "# Publications\n\n" + "".join(f'## {y}\n\n1. {a}, "{t}", {v}, {y}.\n\n' for t, a, v, y in PAPERS)
MEMBER = """# 例文 太郎

## Papers

- **Counting stale links in large manuals**<br>T Reibun, H Mihon<br>J. Web Notes, 2024.【査読あり】
- **Joining sets by short signatures**<br>Mihon, H., Reibun, T.<br>VLDB 2023 [[PDF]](a.pdf)
- **A survey of copied tables on campus sites**<br>T Reibun et al.<br>Map Symp., 2022 (Best Paper Award)
- **Reading timetables aloud**<br>T Reibun<br>2022
"""
RECIPE = "every: {page: members/*.md, section: Papers}\nin: {page: publications.md}\nselect: li\ncompare: records"


def messages(project):
    return [finding["message"] for finding in project.json("duplicates")["findings"]]


def laboratory(project, member=MEMBER, full=FULL):
    return project.pages({"members/reibun.md": member, "publications.md": full}).constrain(RECIPE)


def test_styles_of_citation_are_no_difference_and_a_paper_may_be_listed_twice(project):
    laboratory(project, full=FULL + f"## Awards\n\n- T. Reibun and H. Mihon. {PAPERS[0][0]}. Web Notes, 2024.\n")
    assert project.check() == []
    found = project.json("duplicates")
    assert (found["findings"], len(found["clusters"])) == ([], 1)


@pytest.mark.parametrize(
    ("old", "new", "field"),
    [
        ("Notes, 2024", "Notes, 2025", "year"),
        ("T Reibun, H Mihon", "T Reibun, J Kakuu", "authors"),
        ("T Reibun, H Mihon", "T Reibun", "authors"),
        ("J. Web Notes", "Speech Workshop", "venue"),
        ("large manuals", "small manuals", "title"),
    ],
)
def test_a_paper_differs_in_a_named_field(project, old, new, field):
    laboratory(project, MEMBER.replace(old, new))
    (finding,) = project.json("check")["findings"]
    assert (finding["location"]["line"], f"/ {field}: says" in finding["message"]) == (5, True)
    (message,) = messages(project)
    assert f"anuals: {field} " in message


def test_the_full_list_lacks_a_paper_and_a_member_s_list_lacks_none(project):
    laboratory(project, full=FULL.replace("Reading Timetables Aloud", "Singing Bus Routes"))
    assert places(project.check()) == ["docs/members/reibun.md:8"]
    assert messages(project) == ["Reading timetables aloud is missing here, but the copy in members/reibun.md has it"]


def test_a_coauthor_s_list_lacks_no_paper_of_others(project):
    lines = [f"- {a}. {t}. {v}, {y}.\n" for t, a, v, y in PAPERS]
    shared = [line.replace("Taro Reibun", "Taro Reibun, Di Roy") for line in lines[:3]]
    assert not messages(project.pages({"reibun.md": "".join([*shared, lines[3]]), "roy.md": "".join(shared)}))


def test_an_item_that_is_no_citation_does_not_pass(project):
    (finding,) = laboratory(project, "## Papers\n\n- something about links\n").json("check")["findings"]
    assert "could not be read as a citation" in finding["message"]


def test_many_differences_in_authors_are_one_finding_that_hides_no_year(project):
    page = "".join(f"- {a}, NAME. {t}. {v}, {y}.\n" for t, a, v, y in PAPERS)
    others = "".join(f"- Cy Poe, Di Roy. {title}. Proc. Sea, 2001.\n" for title in ("Boats", "Old tides", "Wet sand"))
    other = page.replace("NAME", "Di Roy").replace("2019", "2018")
    project.pages({"a.md": page.replace("NAME", "Ed Fox") + others, "b.md": other + others})
    first, second = sorted(messages(project), key=len)
    assert "year is" in first and second.endswith("5 more papers differ in their authors, venues or titles")


STAFF = (
    "# Staff\n\nName | Position | Email\n-|-|-\nAnn Lee | {} | lee@example.org\nBo Kim | Lecturer | kim@example.org\n"
)
教員 = "# 教員\n\n氏名 | 職名 | メール\n-|-|-\n金 宝 | 講師 | kim@example.org\n李 安 | {} | lee@example.org\n"


@pytest.mark.parametrize("names", [("en/staff.md", "ja/staff.md"), ("staff.md", "kyoin.md")])
@pytest.mark.parametrize(
    ("english", "japanese", "count"),
    [
        ("Associate Professor", "准教授", 0),
        ("Project Professor", "特任教授", 0),
        ("Professor", "准教授", 1),
        ("Lab manager", "技術職員", 0),
    ],
)
def test_a_role_is_compared_between_languages(project, names, english, japanese, count):
    project.pages(dict(zip(names, (STAFF.format(english), 教員.format(japanese)), strict=True)))
    found = messages(project.write({"ikkan.yml": "japanese: bigrams"}))
    assert [english in message and japanese in message for message in found] == [True] * count


def test_synonyms_add_roles_for_duplicates_and_constraints(project):
    settings = "japanese: bigrams\nsynonyms: [[Lab manager, 室長], [Technician, 技術職員]]\n"
    settings += "constraints:\n  staff: {every: {page: en/a.md}, in: {page: ja/a.md}, compare: records}"
    project.pages({"en/a.md": STAFF.format("Lab manager"), "ja/a.md": 教員.format("室長")})
    assert (project.write({"ikkan.yml": settings}).check(), messages(project)) == ([], [])
    project.pages({"ja/a.md": 教員.format("技術職員")})
    assert (places(project.check()), len(messages(project))) == (["docs/en/a.md:5"], 1)


def test_front_matter_a_profile_and_a_table_describe_one_person(project):
    profile = "---\ntitle: Prof. Ann Lee\nrole: Professor\nlayout: person\n---\n\n- Email: lee@example.org\n- Room: 3\n"
    table = "# Staff\n\nName | Position | Email | Room\n-|-|-|-\nAnn Lee | Reader | lee@example.org | 4\n"
    project.pages({"staff.md": table, "people/lee.md": profile})
    findings = project.json("duplicates")["findings"]
    ends = [{(each["file"], each["line"]) for each in (f["location"], *f["related"])} for f in findings]
    assert sorted(map(sorted, ends)) == [[("docs/people/lee.md", line), ("docs/staff.md", 5)] for line in (3, 8)]


def test_a_translated_table_answers_to_the_one_in_its_place(project):
    def page(head, *sizes):
        rows = "| Heater | Coil of 3 kW with {} turns | 2 |\n| Fan | For a duct of {} cm | 4 |\n| Shelf | Plate | 1 |\n"
        return "".join(f"## {n}\n\n{head}\n|-|-|-|\n{rows.format(*size)}\n" for n, size in enumerate(sizes))

    project.write({"ikkan.yml": "japanese: bigrams"})
    english = page("| Part | Description | Count |", (14, 18), (26, 44))
    project.pages({"en/a.md": english, "ja/a.md": page("| 部品 | 説明 | 個数 |", (14, 18), (26, 45))})
    assert messages(project) == ['Fan: Description has "45" here, but "44" in en/a.md']


def test_a_changed_cell_names_its_row_though_the_names_are_translated(project):
    rows = "{} | /home | 10 GB\n{} | /teams | 200 GB\n{} | /spare | 30 GB\n"
    english = "Area | Mount | Size\n-|-|-\n" + rows.format("Home", "Group", "Scratch")
    japanese = "領域 | マウント | 容量\n-|-|-\n" + rows.format("ホーム", "グループ", "一時").replace("/teams", "/pool")
    project.pages({"en/a.md": english, "ja/a.md": japanese}).write({"ikkan.yml": "japanese: bigrams"})
    assert messages(project) == ["グループ: Mount is /pool here, but /teams in en/a.md"]


def test_suggest_ties_a_member_s_papers_to_the_full_list(project):
    project.pages({"members/reibun.md": MEMBER.replace("Notes, 2024", "Notes, 2025"), "publications.md": FULL})
    (found,) = project.json("suggest")["suggestions"]
    assert (found["constraint"]["compare"], found["constraint"]["every"]["section"]) == ("records", "Papers")
    assert ["/ year: says 2025" in finding["message"] for finding in found["findings"]] == [True]
