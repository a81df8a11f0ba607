import pytest

from ikkan.pairing.prose import Change, sole_change
from ikkan.text.values import conflict, same_value


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("1.0", "1.000000"),
        ('"x"', "x"),
        ("“x”", "`x`"),
        ("True", "true"),
        ("Yes", "✓"),
        ("1,000", "1000"),
        ("1e3", "1000"),
        ("90s", "1m30s"),
        ("90", "90s"),
        ("120", "2m"),
        ("30 seconds", "30s"),
        ("３０秒", "30s"),
        ("0", "0s"),
        ("1MB", "1048576"),
        ("1048576 (1 MB)", "1048576"),
        ("[]", '""'),
        ("[] (an empty list).", "[]"),
        ('["b", "a"]', "a, b"),
        ("03-1234-5678", "03 1234 5678"),
    ],
)
def test_one_value_written_two_ways(one, other):
    assert same_value(one, other)
    assert same_value(other, one)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("15s", "0s"),
        ("30s", "30m"),
        ("30s", "30ms"),
        ("1", "-1"),
        ("1.5", "15"),
        ("10", "100"),
        ("true", "false"),
        ("100MB", "0"),
        ("100MB", "100KB"),
        ('""', "Service"),
        ("Professor", "Associate Professor"),
        ("a, b", "a, b, c"),
        ("f(x)", "f(y)"),
        ("1.2.3", "1.2.4"),
        ("教授", "准教授"),
    ],
)
def test_values_that_conflict(one, other):
    assert conflict(one, other)
    assert conflict(other, one)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("-", "30s"),
        ("n/a", "true"),
        ("false", '""'),
        ("null/false", "false"),
        ("max (32 on Linux)", "32"),
        ("Base", "基本"),
    ],
)
def test_values_that_differ_and_may_both_be_true(one, other):
    assert not same_value(one, other)
    assert not conflict(one, other)


def test_versions_are_not_decimals():
    assert same_value("3.1", "3.10", "ratio")
    assert not same_value("3.1", "3.10", "Since")
    assert same_value("v2.0", "2.0.0", "Version")


@pytest.mark.parametrize(
    ("one", "other", "change"),
    [
        ("It is kept for 30 days.", "It is kept for 14 days.", Change("number", "30", "14")),
        ("It needs Python 3.1 or later.", "It needs Python 3.10 or later.", Change("number", "3.1", "3.10")),
        ("The cache is shared.", "The cache is not shared.", Change("meaning", "", "not")),
        ("It is enabled at first.", "It is disabled at first.", Change("meaning", "enabled", "disabled")),
        ("It runs on Monday nights.", "It runs on Friday nights.", Change("word", "Monday", "Friday")),
        ("ログは30日間保存されます。", "ログは90日間保存されます。", Change("number", "30", "90")),
        ("It is kept for 3 days.", "It is kept for three days.", None),
        ("The ratio is 1.0 here.", "The ratio is 1.000000 here.", None),
        ("Set the colour of a link.", "Set the color of the links.", None),
        ("You can set it here.", "You may also set it here.", None),
        ("See Table 9.9 for more.", "See Table 9.11 for more.", None),
        ("Red cats eat fish daily.", "Blue cats eat mice daily.", None),
    ],
)
def test_the_one_change_between_two_texts(one, other, change):
    assert sole_change(one, other) == change
    assert sole_change(other, one) == (change and Change(change.kind, change.other, change.one))
