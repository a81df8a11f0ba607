"""Files as people save them give the result of the clean file, or a message that names the file and the cause."""

import unicodedata

import pytest

from ikkan import IkkanError
from ikkan.text import patterns
from ikkan.workspace import disk as files
from support import cli, run

JAPANESE = "<ul><li>①がっこうの研究室です<li>10〜20 名</ul>"
ITEMS = ["1がっこうの研究室です", "10~20 名"]
LISTED = "every: {page: a.html}\nin: {page: b.html}\nselect: li"


def meta(label):
    return f'<meta http-equiv="Content-Type" content="text/html; charset={label}">'


@pytest.mark.parametrize(
    ("head", "codec"),
    [
        *(("", codec) for codec in ("utf-8", "utf-8-sig", "utf-16", "cp932", "euc_jis_2004")),
        (meta("Shift_JIS"), "cp932"),
        (meta("Windows-31J"), "cp932"),
        ("<title>先に日本語</title>" + meta("EUC-JP"), "euc_jis_2004"),
        ('<?xml version="1.0" encoding="Shift_JIS"?>', "cp932"),
        (meta("Shift_JIS"), "utf-8"),
        (meta("utf-8"), "utf-16"),
        (f"<!-- {meta('EUC-JP')} -->" + meta("sjis"), "cp932"),
    ],
)
def test_japanese_encodings(project, head, codec):
    assert project.write({"a.html": (head + JAPANESE).encode(codec)}).values("{select: li}") == ITEMS


@pytest.mark.parametrize(
    ("text", "label", "codec"),
    [
        ("café déjà vu – €5", "", "cp1252"),
        ("café déjà vu – €5", "iso-8859-1", "cp1252"),
        ("Größe über", "", "cp1252"),
        ("简体中文文档", "gb2312", "gbk"),
        ("繁體中文文件", "big5", "big5"),
        ("한국어 문서", "euc-kr", "cp949"),
        ("한국어 문서 简体中文", "", "utf-8"),
        ("é", "iso-8859-1", "utf-8"),
        ("naïve it's £5", "", "cp1252"),
        ("简体中文文档和说明", "", "gbk"),
        ("한국어 문서입니다", "", "cp949"),
        ("Русский текст", "", "cp1251"),
        ("ภาษาไทย", "windows-874", "cp874"),
    ],
)
def test_other_languages(project, text, label, codec):
    page = (meta(label) if label else "") + f"<li>{text}"
    assert project.write({"a.html": page.encode(codec)}).values("{select: li}") == [text]


@pytest.mark.parametrize(
    ("label", "data", "text"),
    [("EUC-JP", b"\xfc\xe2\xf9\xf5", "髙﨑"), ("ISO-2022-JP", b"\x1b$B-!$G$9\x1b(B", "1です")],
)
def test_vendors_characters(project, label, data, text):
    assert project.write({"a.html": f"{meta(label)}<li>".encode() + data}).values("{select: li}") == [text]


def test_xml_declares_its_own_encoding(project):
    page = '<?xml version="1.0" encoding="ISO-8859-2"?><li>Łódź</li>'.encode("iso8859-2")
    assert project.write({"a.xml": page}).values("{}") == ["Łódź"]


def test_decomposed_text_and_names(project):
    decomposed = unicodedata.normalize("NFD", "がé한")
    project.write({f"{decomposed} 100%.HTM": f"<li>{decomposed}", "b.html": "<li>がé한<li>x"})
    assert project.check("every: {page: 'がé한 100%.HTM'}\nin: {page: b.html}\nselect: li") == []


@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("a.html", "<html><body><ul><li>a</ul></body></html><li>b &amp; c"),
        ("a.html", "<meta charset=utf-8><title>T</title><nav><li>menu</nav><main><li>a<li>b &amp; c</main>"),
        ("a.htm", "<UL><LI><B>a<LI>b & c"),
        ("a.html", "<div>" * 490 + "<li>a<li>b &amp; c"),
        ("a.html", "<li>a\x0c\x01<li>b &amp; c<!-- open"),
        ("a.xhtml", '<?xml version="1.0"?><html xmlns="x"><head><script src="s"/></head>'
         '<body><li>a<a id="x"/></li><li><![CDATA[b & c]]></li></body></html>'),
        ("a.xml", '<!DOCTYPE d [<!ENTITY e "a">]><d><li>&e;</li><li>b&nbsp;&amp; c</li></d>'),
    ],
    ids=range(7),
)  # fmt: skip
def test_untidy_markup(project, name, page):
    project.write({name: page, "empty.html": b"", "sitemap.xml": "<urlset><li>no page</li></urlset>"})
    items = project.items("{select: li}")
    assert [item["value"] for item in items][-1] == "b & c"
    assert len(items) == 2


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (b"<div>" * 600 + b"<li>x", "nest"),
        (b"<li>x\n\0<li>y", "NUL"),
        ("<li>研究室の\n".encode() + b"\xff<li>x", "not valid UTF-8"),
        (meta("utf-8").encode() + JAPANESE.encode("cp932"), "not valid UTF-8"),
        (b'<?xml version="1.0" encoding="klingon"?>\xff', "unknown encoding"),
        (meta("Shift_JIS").encode() + JAPANESE.encode("cp932") + b"\x81<p>", "not valid Shift_JIS"),
        (JAPANESE.encode("utf-16-le"), "UTF-16 with no byte-order mark"),
        (JAPANESE.encode("utf-16-be"), "UTF-16 with no byte-order mark"),
    ],
    ids=range(8),
)
def test_a_page_that_cannot_be_read_whole_is_named_and_never_checked_in_part(project, page, cause):
    [finding] = project.write({"a.html": "<li>x<li>z", "b.html": page}).check(LISTED)
    assert (finding.rule, finding.severity, finding.location.file) == ("ikkan/unreadable", "error", "b.html")
    assert cause in finding.message


@pytest.mark.parametrize(
    "page",
    [
        "<table><thead><th>A</thead><tr><td>a</tr>\n<td>b</table>",
        "<table><tr><th>A<tr><td>a</tr><form><tr>\n<td>b</td></tr></form></table>",
        "<main><table><tr><th>A<tr><td>a</table></main>menu<main><table><tr><th>A<tr>\n<td>b</table></main>"
        "<main hidden><table><tr><th>A<tr><td>c</table></main>",
        "<o:p xmlns=x xmlns:o=y a:b=c @d><Client's ID><a name='x'/><b><table>x<tr><th>A<tr><td>a<tr>\n<td>b</table>",
    ],
    ids=["no tr", "form", "mains", "odd names"],
)
def test_rows_are_where_a_browser_finds_them(project, page):
    items = project.write({"a.html": page}).items("{column: A}")
    assert [item["value"] for item in items] == ["a", "b"]
    assert (items[1]["location"]["line"], items[1]["location"]["column"]) == (2, 5)


def test_a_very_long_text_is_read_whole(project):
    assert project.write({"a.html": "<li>x", "b.html": f"<p>{'a' * 11_000_000}<li>x"}).check(LISTED) == []


def test_a_file_past_the_size_limit_is_refused(project):
    with (project.write({"a.html": "<li>x"}).root / "b.html").open("wb") as file:
        file.truncate(files.LARGEST_FILE + 1)
    assert "over 100 MiB" in project.check(LISTED)[0].message


def test_symbolic_links_and_their_loops(project, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere/c.html").write_text("c")
    project.write({"real/a.html": "a"})
    for name, target in {"alias": "real", "real/up": "..", "out": "../elsewhere", "self": "self", "top": "/"}.items():
        (project.root / name).symlink_to(target)
    assert project.values("{take: address}") == ["out/c.html", "real/a.html"]


def test_xml_entities_read_no_file(project):
    secret = project.write({"secret.txt": "SECRET"}).root / "secret.txt"
    project.write({"a.xml": f'<!DOCTYPE d [<!ENTITY e SYSTEM "{secret.as_uri()}">]><d>x &e;</d>', "b.html": "y"})
    result = cli("check", project.constrain("every: {page: a.xml}\nin: {page: b.html}").root)
    assert "SECRET" not in result.stdout
    assert "a.xml was not checked" in result.stdout


def test_entity_and_alias_bombs_are_refused(project):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    project.write({"a.xml": f'<!DOCTYPE d [<!ENTITY e0 "lol">{entities}]><d>&e10;</d>'})
    assert project.check("every: {}\nin: {}")[0].rule == "ikkan/unreadable"
    aliases = "x-0: &a0 [x]\n" + "".join(f"x-{n + 1}: &a{n + 1} [{f'*a{n},' * 10}]\n" for n in range(10))
    for text, cause in (
        (aliases, "aliases expand"),
        ("x-a: &a [*a]", "aliases expand"),
        ("x-a: " + "[" * 10**5, "nest"),
    ):
        with pytest.raises(IkkanError, match=cause):
            project.write({"ikkan.yml": text}).check()


def test_a_runaway_pattern_is_stopped(project, monkeypatch):
    monkeypatch.setattr(patterns, "TIME_LIMIT", 0.05)
    with pytest.raises(IkkanError, match=r"ikkan\.yml:3:.*ran for over"):
        project.write({"a.html": "a" * 200 + "!"}).check("every: {match: '^(a|aa)+$'}\nin: {}")


@pytest.mark.parametrize(
    "data",
    [
        b'Name,Size\nbolt,"1,5"\nnut,2\n',
        b"\xef\xbb\xbfName;Size\r\nbolt;1,5\r\n\r\n;\r\nnut;2\r\n",
        "Name\tSize\nbolt\t1,5\nnut\t2".encode("utf-16"),
        b'Parts list,\n\n NAME , size \n"bolt", "1,5"\nnut,2,\n',
        b"sep=;\nName;Size\nbolt;1,5\nnut;2\n",
        b"Report;2026-01-01;\nName;Size;Note\nbolt;1,5;x\nnut;2;y\n",
        b"Report;2026-01-01\nName;Size\nbolt;1,5\nnut;2\n",
        b'# generated, do not edit\n# by make, nightly\n# see, too\nName,Size\nbolt,"1,5"\nnut,2\n',
        b"#;Name;Size\n1;bolt;1,5\n2;nut;2\n",
        b"Name;Size;;;\nbolt;1,5;a;b;c\nnut;2;a;b;c\n",
        b'Name,Size,Kind (a|b|c|d)\nbolt,"1,5",a|b|c|d\nnut,2,a|b|c|d\n',
        b"Name;Size;Box (w, h, d, kg)\nbolt;1,5;1,2,3\nnut;2;1,2,3,4\n",
        b'Name\tSize\tNote\nbolt\t1,5\t"\nnut\t2\t"\n',
        b'Name\tNote\tSize\nbolt\t"open\t1,5\nnut\t3"\t2\n',
        b'Name\tNote\tSize\nbolt\t"two\nlines"\t1,5\nnut\t"\t2\n',
        b'Name;Note;Size\nbolt;";1,5\nnut;";2\n',
        b'Name;Note;Size\nbolt;";";1,5\nnut;"\nx;y\nz";2\n',
    ],
)
def test_csv(project, data):
    items = project.write({"a.html": "", "p.csv": data}).items("{file: p.csv, column: Size, key: {column: Name}}")
    assert [(*item["key"], item["value"]) for item in items] == [("bolt", "1,5"), ("nut", "2")]


@pytest.mark.parametrize(
    ("data", "cause"), [('A,B\n1,"2\n3,4', "p.csv:2: a quoted"), ("A,B\n1,2\n3,4,5\n6,7", "p.csv:3: this row")]
)
def test_csv_that_is_ambiguous_is_refused(project, data, cause):
    with pytest.raises(IkkanError, match=cause):
        project.write({"a.html": "", "p.csv": data}).check("every: {file: p.csv, column: B}\nin: {}")


def test_a_value_is_not_taken_for_the_header_of_a_column_that_is_gone(project):
    project.write({"a.html": "<p>x", "p.csv": "Key,Note\ndrift,a\nname,b\nx,c\n"})
    [finding] = project.check("every: {file: p.csv, column: name}\nin: {}")
    assert "`column: name` finds nothing" in finding.message


@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("a.xlsx", b"PK\3\4\x14\0", "workbook.*\n.*as CSV"),
        ("a.csv", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "workbook.*\n.*as CSV"),
        ("a.pdf", b"%PDF-1.4\n", "a PDF"),
        ("a.txt", b"version https://git-lfs.github.com/spec/v1\nsize 12\n", "git lfs pull"),
    ],
)
def test_a_file_that_is_no_text_is_called_what_it_is(project, name, data, said):
    with pytest.raises(IkkanError, match=said):
        project.write({"a.html": "", name: data}).check(f"every: {{file: {name}}}\nin: {{}}")


@pytest.mark.parametrize(
    ("name", "text", "lines"),
    [
        *((name, "a=C:\\dir\\\nb=1", ["a=C:\\dir\\", "b=1"]) for name in (".env", "a.env", "a.ini", "a.cfg", "a.txt")),
        ("a.yml", "p:\n  a: C:\\\n  b: 1", ["p:", "a: C:\\", "b: 1"]),
        ("a.sh", "a \\\\\nb\\\nc", ["a \\\\", "b c"]),
        ("a.ini", "run=a \\\n \\\nb", ["run=a b"]),
        ("Dockerfile", "RUN a,\\\n  b", ["RUN a, b"]),
    ],
)
def test_a_backslash_joins_lines_only_where_it_continues_one(project, name, text, lines):
    assert project.write({"a.html": "", name: text.encode()}).values(f"{{file: {name}, take: code}}") == lines


@pytest.mark.parametrize(
    ("glob", "found"),
    [("*/.github/*.txt", "hub"), ("**/.git[hl]*/*.txt", "hub lab"), ("*/node_modules/*.txt", "npm"), ("**.txt", "a")],
)
def test_a_glob_enters_the_hidden_folders_that_it_names(project, glob, found):
    files = {"p/a.txt": "a", "p/.github/a.txt": "hub", "p/.gitlab/a.txt": "lab", "p/node_modules/a.txt": "npm"}
    assert project.write({"a.html": "", **files}).values(f"{{file: '{glob}'}}") == found.split()


def test_page_text_cannot_drive_a_terminal_or_a_ci_service(project):
    project.write({"a.html": "<li>\x1b[2J&#x1b;[2J \x9b\u202e\n::error::x ##[error]y", "b.html": "<li>p<li>q"})
    for arguments in (["check"], ["check", "--format", "json"], ["explain", "rule"]):
        output = cli(*arguments, project.constrain(LISTED).root).stdout
        assert "2J" in output
        assert not {*output} & {*"\x1b\x9b\u202e"}
        assert not any(line.lstrip().startswith("::") for line in output.splitlines())


def test_a_terminal_that_is_not_utf8_and_another_working_directory(project, tmp_path):
    project.write({"a.html": "<li>研究室", "b.html": "<li>p<li>q"}).constrain(LISTED)
    result = run("ikkan", "check", "project", cwd=tmp_path, env={"PYTHONIOENCODING": "latin-1"})
    assert result.returncode == 1
    assert result.stdout.startswith("project/a.html:1:5: error: \\u7814")
