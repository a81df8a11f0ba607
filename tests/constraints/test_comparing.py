import pytest

from support import places

LISTS = "every: {page: a.md}\nin: {page: b.md}\nselect: li\n"
KEYED = LISTS.replace("select: li", "column: V\nkey: {column: K}")


def lists(project, *pages):
    names = ("a.md", "b.md", "c.md")
    return project.pages(
        {name: "\n".join(f"- {item}" for item in page.split(";")) for name, page in zip(names, pages, strict=False)}
    )


def tables(project, *pages):
    rows = ["\n".join(f"| {row.replace('=', ' | ')} |" for row in page.split()) for page in pages]
    return project.pages({name: f"| K | V |\n|-|-|\n{row}" for name, row in zip(("a.md", "b.md"), rows, strict=True)})


def said(findings):
    return [(finding.kind, finding.message) for finding in findings]


def test_each_occurrence_is_a_finding_that_names_the_other_side(project):
    findings = lists(project, "x;pear;pear", "x;y").check(LISTS + "why: Menus agree.")
    assert places(findings) == ["docs/a.md:2", "docs/a.md:3"]
    assert said(findings)[0] == ("missing", "pear is not in b.md (li)")
    assert findings[0].related[0].location.file == "docs/b.md"
    assert findings[0].why == "Menus agree."


def test_a_close_counterpart_makes_one_finding_both_ways(project):
    findings = lists(project, "x;max-size", "x;max_size;quite other").check(LISTS + "both_ways: true")
    assert said(findings) == [
        ("differs", "says max-size, but b.md has max_size"),
        ("missing", '"quite other" is not in a.md (li)'),
    ]


def test_a_near_miss_that_is_accounted_for_is_only_a_hint(project):
    [finding] = lists(project, "--local;--locale", "--local;x").check(LISTS)
    assert said([finding]) == [("missing", "--locale is not in b.md (li); the closest is --local")]


def test_a_side_with_a_single_item_is_shown(project):
    assert said(lists(project, "5;4", "5").check(LISTS)) == [("differs", "says 4, but b.md has 5")]
    assert len(lists(project, "4", "5").check(LISTS + "both_ways: true")) == 1


def test_ignore_case_covers_items_keys_exceptions_and_patterns(project):
    tables(project, "Wait=TRUE Odd=True", "wait=true odd=false")
    assert project.check(KEYED + "ignore_case: true\nmatch: true|false\nexcept: ODD") == []
    assert [finding.kind for finding in project.check(KEYED)] == ["empty"]


def test_ratio_is_the_share_of_items(project):
    lists(project, "aa;bb;cc;zz", "aa;bb;cc")
    assert project.check(LISTS + "ratio: 0.75") == []
    assert "3 of 4 items are found" in project.check(LISTS + "ratio: 0.76")[0].message


def test_in_each(project):
    lists(project, "x;y;z", "x;y", "x;z")
    constraint = "every: {page: a.md}\nin: {page: [b.md, c.md]}\nselect: li\n"
    assert project.check(constraint) == []
    findings = project.check(constraint + "in_each: true")
    assert [finding.message for finding in findings] == ["y is not in c.md (li)", "z is not in b.md (li)"]
    [finding] = lists(project, "x;new", "x;y", "x;z").check()
    assert (finding.message, len(finding.related)) == ("new is not in b.md (li); nor is it in c.md", 2)


def test_not_in(project):
    [finding] = lists(project, "x;y", "y;z").check(LISTS.replace("in:", "not_in:"))
    assert (finding.kind, finding.location.line, finding.related[0].location.line) == ("forbidden", 2, 1)


def test_keys(project):
    tables(project, "a=1 b=2 c=3", "a=1 b=5 d=4")
    assert said(project.check(KEYED + "both_ways: true")) == [
        ("differs", "b: says 2, but b.md has 5"),
        ("missing", "c: says 3, but the V column of b.md has no value for it"),
        ("missing", "d: says 4, but the V column of a.md has no value for it"),
    ]
    assert places(project.check(KEYED + "both_ways: true\nonly_shared_keys: true")) == ["docs/a.md:4"]


def test_exceptions_excuse_items_keys_and_pairs_and_warn_when_idle(project):
    tables(project, "a=1 b=2 c=3 d=7", "a=1 b=5 c=6")
    [finding] = project.check(KEYED + "both_ways: true\nexcept:\n  - {key: b, item: 2}\n  - c\n  - 7\n  - a")
    assert (finding.kind, finding.severity, places([finding])) == ("unused-exception", "warning", ["ikkan.yml:12"])


def test_paired_pages(project):
    pages = {"en/g/a.md": "`x` `y`", "ja/g/a.md": "`x`", "en/b.md": "`z`", "ja/b.md": "`z` `y`", "en/c.md": "`w`"}
    project.pages(pages).constrain("every: {page: 'en/{path}.md'}\nin: {page: 'ja/{path}.md'}\nselect: code")
    result = project.json("check")
    assert [finding["message"] for finding in result["findings"]] == ["y is not in ja/g/a.md (code), which has only x"]
    assert result["summary"]["unpaired_pages"] == 1


def test_a_sides_own_step_wins(project):
    project.pages({"a.md": "## x\n\n- y", "b.md": "- x"})
    assert project.check("every: {select: h2}\nin: {page: b.md}\npage: a.md\nselect: li") == []


def test_severity(project):
    lists(project, "x", "y;z")
    assert [finding.severity for finding in project.check(LISTS + "severity: warning")] == ["warning"]
    assert project.check(LISTS + "severity: off", "  other: {every: {}, in: {}}") == []


PAPER = "K. Ito and M. Sato. Reading old timetables. Proc. DocEng, 2031"


def test_words_are_contained_whatever_the_format(project):
    lists(project, PAPER, "x;Sato, M., and Ito, K. (2031): “READING OLD TIMETABLES”, in Proc. DocEng, pp. 1-4")
    assert project.check(LISTS + "compare: words") == []


def test_a_words_finding_gives_the_ratio_the_container_and_the_missing_words(project):
    lists(project, PAPER, "x;" + PAPER.replace("2031", "2030"))
    [finding] = project.check(LISTS + "compare: words")
    assert finding.message.endswith("(ratio 0.90, 10 of 11 words; missing: 2031)")
    assert finding.related[0].location.line == 2
    assert project.check(LISTS + "compare: words\nratio: 0.9") == []


def test_words_are_a_multiset_within_one_item(project):
    assert len(lists(project, "a a b", "a b;a").check(LISTS + "compare: words")) == 1


@pytest.mark.parametrize(("compare", "holds"), [("words", False), ("char-2-grams", True), ("char-3-grams", True)])
def test_grams_leave_out_spaces(project, compare, holds):
    assert (lists(project, "time table", "x;old timetables").check(LISTS + f"compare: {compare}") == []) == holds


def test_word_grams_keep_the_order(project):
    lists(project, "a b c;d e", "z a b c;d e")
    assert project.check(LISTS + "compare: word-3-grams") == []
    assert len(lists(project, "a b c", "c b a").check()) == 1


@pytest.mark.parametrize("japanese", ["morphemes", "bigrams"])
def test_japanese_words(project, japanese):
    lists(project, "風早 凪「方言地図の自動生成」;雨音の分類", "方言地図の自動生成, 風早 凪, 2030;古い時刻表")
    assert places(project.check(LISTS + "compare: words", f"japanese: {japanese}")) == ["docs/a.md:2"]


def test_explain_points_out_a_long_container(project):
    lists(project, "a b", "a b c d e f g").constrain(LISTS + "compare: words")
    assert "3.5 times its size" in project.json("explain", "rule")["every"]["items"][0]["detail"]


def test_a_fingerprint_survives_moving_the_text(project):
    [before] = lists(project, "x;pear", "x;y").check(LISTS)
    [after] = lists(project, "y;x;pear", "x;y").check(LISTS)
    assert before.fingerprint == after.fingerprint
    assert before.location != after.location
