import csv
import io

from support import cli

PAGE = '# Cells\n\n| Name | Value |\n|-|-|\n| sum | =1+1 |\n| @list | a;=2, "b" |\n| minus | -1 |\n'


def test_json_and_text(project):
    project.pages({"a.md": PAGE, "b.md": "# B\n\n- `tls`: How to encrypt.\n    - `ca`: Whom to trust.\n"})
    table, nested = project.json("objects")["objects"]
    assert (table["page"], table["structure"], table["headings"]) == ("a.md", "table", ["Cells"])
    assert table["records"][0] == {
        "name": "sum",
        "location": {"file": "docs/a.md", "line": 5},
        "fields": {"Name": "sum", "Value": "=1+1"},
        "records": [],
    }
    assert nested["records"][0]["records"][0]["location"]["line"] == 4
    assert cli("objects", project.root, "--page", "b.md").stdout.splitlines()[1:] == [
        "  tls",
        "    description: How to encrypt.",
        "    ca",
        "      description: Whom to trust.",
        "",
        "1 object with 2 records in 1 page.",
    ]


def test_csv_carries_no_formula(project):
    rows = list(csv.DictReader(io.StringIO(cli("objects", project.pages({"a.md": PAGE}).root, "--format=csv").stdout)))
    assert [(row["record"], row["value"]) for row in rows if row["attribute"] == "Value"] == [
        ("sum", "'=1+1"),
        ("'@list", 'a;=2, "b"'),
        ("minus", "'-1"),
    ]


def test_a_glob_that_names_no_page_is_an_error(project):
    result = cli("objects", project.pages({"a.md": PAGE}).root, "--page", "b.md")
    assert (result.exit_code, result.stdout) == (2, "")
