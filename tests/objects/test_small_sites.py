"""Two or three small pages, as people write them: one planted difference is found, and parallel things are not."""

import pytest

from ikkan.text.values import same_value

HEAD = ["Option", "Type", "Default", "Description"]
ROWS = [
    ["timeout", "int", "30", "Seconds to wait for a reply."],
    ["retries", "int", "3", "Number of attempts before giving up."],
    ["level", "string", "info", "How much the server writes to its log."],
    ["cache", "path", "/tmp", "Where downloaded files are kept."],
]
PLANS = [["Plan", "Seats", "Disk", "Fee"], ["Solo", "1", "5 GB", "$0"], ["Team", "10", "50 GB", "$20"]]
FIRM = ["Firm", "99", "1 TB", "$90"]


def table(head, *rows):
    return "\n".join(" | ".join(row) for row in (head, "-" * len(head), *rows)) + "\n"


def each(form, rows):
    return "".join(form.format(*row) for row in rows)


def messages(project, *pages):
    """Each page starts with its title."""
    project.pages({f"{name}.md": f"# {page}" for name, page in zip("abc", pages, strict=False)})
    return [finding["message"] for finding in project.json("duplicates")["findings"]]


OPTIONS = table(HEAD, *ROWS)


@pytest.mark.parametrize(
    "form",
    [
        "{0}\n:   {3}\n:   Type: {1}\n:   Default: {2}\n\n",
        "- `{0}` ({1}, default `{2}`) - {3}\n",
        "## `{0}`\n\n{3} Defaults to `{2}`.\n\n",
        "## `{0}`\n\n{3}\n\nThe default is {2}.\n\n",
        "## `{0}`\n\nType: `{1}`, Default: `{2}`\n\n{3}\n\n",
    ],
)
def test_a_default_is_found_however_it_is_laid_out(project, form):
    (message,) = messages(project, f"Guide\n\n{each(form, ROWS)}", f"Reference\n\n{OPTIONS.replace('| 3 ', '| 5 ')}")
    assert message.lower() == "retries: default is 5 here, but 3 in a.md"


def test_a_trailing_separator_is_no_difference(project):
    one, other = (OPTIONS.replace("| path", f"| {{ dir: string{end} }}") for end in ("", ";"))
    assert not messages(project, f"Guide\n\n{one}", f"Reference\n\n{other}")


def test_labels_of_the_page_s_own_are_known_by_their_repetition(project):
    sections = each("## {0}\n\nSeats: {1}\n\nDisk: {2}\n\nFee: {3}\n\n", PLANS[1:]).replace("$20", "$25")
    found = messages(project, f"Pricing\n\n{table(*PLANS)}", f"Billing\n\n{sections}")
    assert found == ["Team: Fee is $25 here, but $20 in a.md"]


def test_most_copies_have_a_section_that_one_lacks(project):
    form = "## {0}\n\n- Seats: {1}\n- Disk: {2}\n- Fee: {3}\n\n"
    whole, short = each(form, [*PLANS[1:], FIRM]), each(form, PLANS[1:])
    found = messages(project, f"Pricing\n\n{whole}", f"Billing\n\n{short}", f"Sales\n\n{whole}")
    assert found == ["Firm is missing here, but 2 other copies have it"]


def test_two_conflicts_in_a_small_table_do_not_hide_each_other(project):
    other = OPTIONS.replace("| 3", "| 6")
    assert len(messages(project, f"Server reference\n\n{OPTIONS}", f"In production\n\n{other}")) == 2
    assert not messages(project, f"Aurora\n\n{OPTIONS}", f"Nimbus\n\n{other}")


def test_people_may_have_moved_room_and_extension_at_once(project):
    rows = (
        ["山田 太郎", "教授", "A301", "1234"],
        ["佐藤 花子", "講師", "A302", "2345"],
        ["鈴木 一郎", "助教", "B1", "3"],
    )
    staff = table(["氏名", "職名", "研究室", "内線"], *rows)
    assert len(messages(project, f"教員\n\n{staff}", f"窓口\n\n{staff.replace('A302 | 2345', 'C9 | 9')}")) == 2
    assert len(messages(project, f"教員\n\n{staff}", f"窓口\n\n{staff.replace('| A30', '| C90')}")) == 2


def test_a_person_has_another_role_in_each_project(project):
    team = table(["Name", "Role", "Email"], ["Ann Lee", "{}", "ann@example.org"])
    assert not messages(project, f"Project Alpha\n\n{team.format('Lead')}", f"Project Beta\n\n{team.format('Tester')}")


@pytest.mark.parametrize(
    "facts",
    [
        "- **Rank:** Professor\n- **Faculty:** Science\n- **Building:** North\n- **Desk:** {}",
        "項目 | 内容\n-|-\n身分 | 教授\n学部 | 理学部\n建物 | 北館\n座席 | A{}",
    ],
)
def test_a_list_of_facts_belongs_to_its_title(project, facts):
    first = f"Ann Lee\n\n{facts.format(1)}"
    assert not messages(project, first, f"Bo Kim\n\n{facts.format(2)}")
    assert len(messages(project, first, f"Ann Lee\n\n{facts.format(2)}")) == 1


def test_the_site_s_own_contact_details_meet_under_any_general_title(project):
    facts = "\n\n- Address: 1 Main Street\n- Fax: 555-0101\n- Phone: 555-0{}"
    assert len(messages(project, "About" + facts.format(100), "Contact us" + facts.format(199))) == 1
    assert not messages(project, "Physics" + facts.format(100), "Law" + facts.format(199))


@pytest.mark.parametrize(
    ("one", "other", "count"),
    [
        ("Default theme", "Dark theme", 0),
        ("ライトテーマ", "ダークテーマ", 0),
        ("Ocean\n\n## Theme options", "Forest\n\n## Theme options", 0),
        ("Limits in 2023", "Limits in 2024", 0),
        ("Themes\n\n## Ocean theme", "Customising the Ocean theme", 1),
        ("利用者ガイド", "管理者ガイド", 1),
    ],
)
def test_titles_tell_copies_from_parallel_things(project, one, other, count):
    assert len(messages(project, f"{one}\n\n{OPTIONS}", f"{other}\n\n{OPTIONS.replace('| 3 ', '| 5 ')}")) == count


@pytest.mark.parametrize(
    ("text", "one", "other", "count"),
    [
        ("Requires Python {} or later.", "3.9", "3.10", 1),
        ("All requests to the service must be sent over {} and carry a valid token.", "HTTP", "HTTPS", 1),
        ("図書館は毎週{}に休館しますので、ご注意ください。", "月曜日", "火曜日", 1),
        ("To listen on all the addresses of this machine, pass `{}` to the server.", "-b 80", "--http 8000", 0),
        ("The theme is trusted by more than {} people and firms around the world.", "50.000", "50,000", 0),
        ("修改，读取，{}，继续，结束，保存，检查，输出，退出，完成。", "或者返回", "或返回", 0),
        ("This feature was added in version {} of the server.", "2.1", "3.4", 0),
    ],
)
def test_short_paragraphs(project, text, one, other, count):
    assert len(messages(project, f"Guide\n\n{text.format(one)}", f"Reference\n\n{text.format(other)}")) == count


@pytest.mark.parametrize(
    ("value", "same", "different"),
    [
        ("2024-04-01", "April 1, 2024", "2024/04/02"),
        ("1950/4/1", "1950年4月1日", "1950年4月2日"),
        ("03-1234-5678", "03 (1234) 5678", "03-1234-5679"),
        ("$20", "$20.00", "€20"),
        ("¥1,000", "1000円", "1100円"),
        ("50%", "0.5", "5"),
        ("0x10", "16", "10"),
        ("int", "integer", "string"),
        ("three", "3", "4"),
        ("9:00", "09:00", "19:00"),
        ("https://example.org/", "https://example.org", "http://example.org"),
    ],
)
def test_spellings_of_a_value(value, same, different):
    assert same_value(value, same)
    assert not same_value(value, different)


def test_a_constraint_compares_a_table_with_its_transpose(project):
    turned = table(*zip(*PLANS, FIRM, strict=True)).replace("$20", "$25")
    project.pages({"a.md": table(*PLANS, FIRM), "b.md": turned})
    project.constrain("every: {page: b.md}\nin: {page: a.md}\ncompare: records")
    (finding,) = project.json("check")["findings"]
    assert "$25" in finding["message"]


def test_a_table_of_items_and_details_describes_one_thing(project):
    terms = "# アクセス\n\n所在地\n:   つくば市春日1-2\n\n電話\n:   029-859-1111\n\nメール\n:   info@example.jp\n"
    rows = "| 所在地 | つくば市春日1-2 |\n| 電話 | 029-859-1112 |\n| メール | info@example.jp |"
    [message] = messages(project, terms, f"# お問い合わせ\n\n| 項目 | 内容 |\n|-|-|\n{rows}")
    assert "029-859-1111" in message and "029-859-1112" in message


def test_important_dates_and_key_dates_are_one_subject(project):
    dates = {"Abstract deadline": "1 March 2026", "Paper deadline": "8 March 2026", "Notification": "1 May 2026"}
    listed = "".join(f"- {event}: {date}\n" for event, date in dates.items())
    rows = "".join(f"| {event} | {date} |\n" for event, date in dates.items()).replace("8 March", "15 March")
    [message] = messages(project, f"# Important dates\n\n{listed}", f"# Key dates\n\n| Event | Date |\n|-|-|\n{rows}")
    assert message.startswith("Paper deadline")
