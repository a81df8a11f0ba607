import pytest

from ikkan.text.restyling import restyled


@pytest.mark.parametrize(
    ("said", "old", "new", "expected"),
    [
        ("24 May", "2024-05-24", "2025-06-01", "1 June"),
        ("Dec 2nd, 2024", "2 December 2024", "13 January 2025", "Jan 13th, 2025"),
        ("2024/11/24", "24 November 2024", "3 June 2025", "2025/06/03"),
        ("令和6年5月24日", "2024-05-24", "2025-06-01", "令和7年6月1日"),
        ("五月二十四日", "5月24日", "6月10日", "六月十日"),
        ("2/13", "February 13", "March 4", "3/4"),
        ("3/3", "March 3", "April 5", None),
        ("24 May", "24 May 2024", "June 2024", None),
        ("11:00", "11am", "2:30pm", "14:30"),
        ("4 P.M.", "16:00", "09:15", "9:15 A.M."),
        ("午前11時", "11:00", "14:30", "午後2時30分"),
        ("2 minutes", "120s", "60s", "1 minute"),
        ("2 minutes", "120s", "90s", "90s"),
        ("2分", "120s", "90s", None),
        ("30", "30 seconds", "2 minutes", "120"),
        ("30 seconds", "30", "45", "45 seconds"),
        ("8Gi", "8 GB", "16 GB", "16Gi"),
        ("$40.00", "40 dollars", "45.5 dollars", "$45.50"),
        ("1,000", "1000", "25000", "25,000"),
        ("2万円", "20,000円", "35,000円", "3.5万円"),
        ("Five", "5", "8", "Eight"),
        ("v3.4", "3.4", "3.10", "v3.10"),
        ("2.1.0", "v2.1", "v2.2", "2.2.0"),
        ("+81 3 1234 5678", "03-1234-5678", "03-8765-4321", "+81 3 8765 4321"),
        ("true", "True", "False", "false"),
    ],
)
def test_a_new_value_takes_the_style_of_its_place(said, old, new, expected):
    assert restyled(said, old, new) == expected
