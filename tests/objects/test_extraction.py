from textwrap import dedent

import markdown
from hypothesis import given, settings
from hypothesis import strategies as st

from ikkan.readers.html.content import ContentRules
from ikkan.readers.pages import HtmlPage


def page_of(text):
    html = markdown.markdown(dedent(text), extensions=["tables", "def_list"])
    return HtmlPage("a.html", "a.html", "a.html", f"<body>{html}".encode, ContentRules())


def rows(text):
    """Each record's fields, after the names of the records that hold it."""
    return [
        (*(holder.name for holder in above), {field.label: field.value for field in record.fields})
        for tree in page_of(text).document.trees
        for above, record in tree.walk()
    ]


def test_a_table_stands_under_its_headings():
    page = page_of("# Server\n## Options\nOption | Default\n-|-\n`port` | 80\n`host` | \n")
    (tree,) = page.document.trees
    assert (tree.structure, tree.headings) == ("table", ("Server", "Options"))
    assert [[field[:2] for field in record.fields] for record in tree.records] == [
        [("Option", "port"), ("Default", "80")],
        [("Option", "host")],
    ]
    default = tree.records[0].fields[1]
    assert page.flow.text[default.start : default.end] == "80"


def test_a_cell_that_spans_rows_holds_their_records():
    assert rows("""
        <table><tr><th>Department<th>Name<th>Room
        <tr><td rowspan=2>Physics<td>Ann Lee<td>1<tr><td>Bo Kim<td>2
        <tr><td>Law<td>Cy Ito<td>3</table>""") == [
        ({"Department": "Physics"},),
        ("Physics", {"Name": "Ann Lee", "Room": "1"}),
        ("Physics", {"Name": "Bo Kim", "Room": "2"}),
        ({"Department": "Law"},),
        ("Law", {"Name": "Cy Ito", "Room": "3"}),
    ]


def test_stacked_headers_banners_and_shared_values():
    assert rows("""
        <table><tr><th rowspan=2>Option<th colspan=2>Limit<tr><th>low<th>high
        <tr><td colspan=3>Network
        <tr><th>port<td>1<td rowspan=2>9<tr><th>ttl<td>2</table>""") == [
        ({"group": "Network"},),
        ("Network", {"Option": "port", "Limit / low": "1", "Limit / high": "9"}),
        ("Network", {"Option": "ttl", "Limit / low": "2", "Limit / high": "9"}),
    ]


def test_transposed_tables():
    assert rows("<table><tr><th>Name<td>a<td>b<tr><th>Size<td>1<td>2</table>") == [
        ({"Name": "a", "Size": "1"},),
        ({"Name": "b", "Size": "2"},),
    ]
    assert rows("| | `a` | `b` |\n|-|-|-|\n| Type | int | str |\n| Default | 1 | x |") == [
        ({"name": "a", "Type": "int", "Default": "1"},),
        ({"name": "b", "Type": "str", "Default": "x"},),
    ]


def test_options_that_are_called_type_or_name_do_not_transpose_their_table():
    assert rows("Field | Default\n-|-\ntype | a\nname | b") == [
        ({"Field": "type", "Default": "a"},),
        ({"Field": "name", "Default": "b"},),
    ]


def test_the_name_column_need_not_come_first():
    found = page_of("Title | Name\n-|-\nDean | Ann Lee\nClerk | Bo Kim").document.trees
    assert [record.name for record in found[0].records] == ["Ann Lee", "Bo Kim"]


def test_definitions_with_fields_and_stated_defaults():
    assert rows("""
        `port`
        :   Where to listen.

            **Type:** int

        `host`
        :   What to bind. Defaults to `localhost`.
        """) == [
        ({"name": "port", "Type": "int", "description": "Where to listen."},),
        ({"name": "host", "description": "What to bind. Defaults to localhost.", "default": "localhost"},),
    ]


def test_nested_lists():
    assert rows("""
        - Physics
            - Ann Lee
                - Hobby: chess
            - Bo Kim
                - Hobby: go
        """) == [
        ({"name": "Physics"},),
        ("Physics", {"name": "Ann Lee", "Hobby": "chess"}),
        ("Physics", {"name": "Bo Kim", "Hobby": "go"}),
    ]
    assert rows("- `tls`: How to encrypt.\n    - `ca` — Whom to trust.\n- `retries`: 3") == [
        ({"name": "tls", "description": "How to encrypt."},),
        ("tls", {"name": "ca", "description": "Whom to trust."}),
        ({"name": "retries", "value": "3"},),
    ]


def test_repeated_sections_in_each_way_of_labelling():
    assert rows("""
        # Staff
        ## Ann Lee
        **Room:** 1 **Phone**: 11
        ## Bo Kim
        - Room: 2
        - Phone: 12
        ## 山田 太郎
        居室：3
        電話：13
        ## Cy Ito
        <table><tr><th>Room:<td>4<tr><th>Phone:<td>14</table>
        """) == [
        ({"name": "Ann Lee", "Room": "1", "Phone": "11"},),
        ({"name": "Bo Kim", "Room": "2", "Phone": "12"},),
        ({"name": "山田 太郎", "居室": "3", "電話": "13"},),
        ({"name": "Cy Ito", "Room": "4", "Phone": "14"},),
    ]


def test_fields_with_a_name_among_them_are_a_record():
    (tree,) = page_of("# Staff\n\nName: Ann Lee\nRoom: 1\n\nName: Bo Kim\nRoom: 2").document.trees
    assert [record.name for record in tree.records] == ["Ann Lee", "Bo Kim"]


def test_prose_menus_and_code_hold_no_objects():
    assert not rows("""
        # Title
        **Note:** nothing is labelled here.

        - one thing
        - another

        Then:

        - [Guide](guide.md)
            - [Install](install.md)

        <table class="highlighttable"><tr><td>1<td><pre>a: b</pre></table>
        """)


TAGS = "<table> <tr> <td> <th> <td\trowspan=2> <td\tcolspan=3> <thead> </table> <dl> <dt> <dd> </dl> <ul> <li> </ul>"
PARTS = [*TAGS.split(" "), "<h2>", "</h2>", "<p>", "<b>", "</b>", "<code>", "<br>", "Name", "Default", ": ", "x", "1"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PARTS), max_size=40))
def test_any_markup_gives_records_with_names(parts):
    page = HtmlPage("a.html", "a.html", "a.html", f"<body>{''.join(parts)}".encode, ContentRules())
    for tree in page.document.trees:
        for _, record in tree.walk():
            assert record.name
            assert all(0 < field.start <= field.end < len(page.flow.text) for field in record.fields)
