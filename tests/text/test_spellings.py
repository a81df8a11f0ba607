import pytest

from ikkan.text.values import same_value, values_in, written_alike

SPELLINGS = {
    ("number", "1000"): ["1,000", "1000", "1_000", "1000.0", "one thousand", "1千"],
    ("number", "12000"): ["1万2000", "1.2万", "1万2千", "twelve thousand"],
    ("number", "121"): ["one hundred and twenty-one"],
    ("number", "-1"): ["-1"],
    ("version", "3.10"): ["3.10", "v3.10", "3.10.0"],
    ("version", "2.1.3rc1"): ["v2.1.3-rc.1", "2.1.3rc1"],
    ("date", "2024-04-01"): [
        "2024年4月1日",
        "April 1, 2024",
        "1st Apr. 2024",
        "2024-04-01",
        "2024/4/1",
        "令和6年4月1日",
    ],
    ("date", "2019-05-01"): ["令和元年五月一日"],
    ("date", "?-04-01"): ["1 April", "April 1st", "4月1日"],
    ("date", "2024-04-?"): ["April 2024", "2024年4月"],
    ("date", "2024-12-25"): ["25/12/2024", "12/25/2024", "25.12.2024"],
    ("date", "01/02/2024"): ["01/02/2024", "1/2/2024"],
    ("time", "11:00"): ["11am", "11 a.m.", "11:00", "11時", "午前11時", "11:00:00"],
    ("time", "15:30"): ["3:30 PM", "15:30", "午後3時半", "15時30分"],
    ("time", "00:00"): ["12am"],
    ("duration", "90s"): ["90s", "1m30s", "90 seconds", "1分30秒", "1.5 minutes", "ninety seconds"],
    ("duration", "259200s"): ["3 days", "3-day", "72h", "三日間"],
    ("duration", "12mo"): ["one year", "12か月", "1年"],
    ("size", "1048576B"): ["1MB", "1 MiB", "1024KB", "1M", "1Mi"],
    ("price", "5.5usd"): ["$5.50", "5.50 USD", "USD 5.5", "5.5ドル"],
    ("price", "10000円"): ["¥10,000", "1万円", "10,000 yen", "一万円"],
    ("percentage", "50%"): ["50%", "50 percent", "50パーセント"],
    ("phone", "tel:312345678"): [
        "03-1234-5678",
        "+81-3-1234-5678",
        "tel:+81312345678",
        "03(1234)5678",
        "+81 (0)3 1234 5678",
    ],
    ("phone", "tel:2025550123"): ["(202) 555-0123", "+1 202 555 0123"],
    ("ip", "10.0.0.0/8"): ["10.0.0.0/8"],
    ("ip", "2001:db8::1"): ["2001:db8::1", "2001:0DB8:0:0:0:0:0:1"],
}


@pytest.mark.parametrize(("expected", "spellings"), SPELLINGS.items())
def test_every_spelling_has_one_meaning(expected, spellings):
    for spelling in spellings:
        text = f"It is {spelling} here."
        assert [(text[v.start : v.end], v.kind, v.meaning) for v in values_in(text)] == [(spelling, *expected)]
        assert same_value(spelling, spellings[0])


@pytest.mark.parametrize(
    ("text", "meanings"),
    [
        ("sha256, x86, 3fa85f64 and someone often", []),
        ("一般に、統一時には十分です。", []),
        ("May I? It may be marked.", []),
        ("image: traefik:v3.4, or 3.4.", ["3.4", "3.4"]),
        ("127.0.0.1:8080 and 80:80", ["127.0.0.1", "8080", "80", "80"]),
        ("pages 1-5, 10px, 3D", ["1", "5", "10", "3"]),
        ("2024-13-45", ["2024", "13", "45"]),
        ("2024-04-01T09:30:00Z", ["2024-04-01", "09:30"]),
        ("2024年に九つ", ["2024", "9"]),
    ],
)
def test_what_is_a_value_in_running_text(text, meanings):
    assert [value.meaning for value in values_in(text)] == meanings


def test_a_value_knows_whether_it_was_spelt_out():
    assert [value.spelt for value in values_in("nine, 9, 九つ, 1万")] == [True, False, True, False]


def test_a_date_may_leave_out_its_year():
    assert same_value("1 April", "2024-04-01")
    assert not same_value("1 April", "2024-04-02")
    assert not same_value("2023-04-01", "2024-04-01")
    assert not any(same_value("01/02/2024", date) for date in ("2024-01-02", "2024-02-01"))


def test_texts_are_the_same_if_their_values_are():
    assert same_value("nine", "九")
    assert same_value("Open 9am to 5pm.", "open 9:00 to 17:00")
    assert not same_value("Open 9am to 5pm.", "open 9:00 to 18:00")
    assert not written_alike("11am", "11:00")
