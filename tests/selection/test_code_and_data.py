import json
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ikkan import IkkanError
from ikkan.readers import data

HIGHLIGHTED = "site_name: T\nmarkdown_extensions: [pymdownx.superfences, {pymdownx.highlight: {linenums: true}}]"
CODE = """
```python
x = 7 // 2  # halve it
print("# kept")
```

```c
#include <a.h>
int a; /* over
two lines */ int b;
```

```sql
select 1 -- one
```

```
run --url http://a/#b \\
    --last . # done
// gone
```

```mermaid
graph LR; A --> B
```
"""


@pytest.mark.parametrize("config", ["site_name: T", HIGHLIGHTED])
def test_code_is_read_in_its_language_whether_or_not_the_html_names_it(project, config):
    assert project.pages({"index.md": CODE}, config).values("{take: code}") == [
        *("x = 7 // 2", 'print("# kept")', "#include <a.h>", "int a;", "int b;", "select 1"),
        "run --url http://a/#b --last .",
    ]


def test_a_source_file_is_code(project):
    project.pages({"index.md": ""}).write({"tool.py": "# why\nrun()\n", "names.txt": "a.\nb\n\nc"})
    assert project.values("{file: tool.py, take: code}") == ["run()"]
    assert project.values("{file: '*.txt', take: lines}") == ["a", "b", "c"]
    assert project.values("{file: names.txt, take: paragraphs}") == ["a. b", "c"]


DATA = {
    "d.yml": "tool:\n  python:\xa03.10\n  a.b: no\n  jobs:\n    - run: x\n    - run: y\n  tags: [p, q]\n",
    "d.json": '{"tool": {\n"python": 3.10,\n"a.b": "no",\n'
    '"jobs": [\n{"run": "x"},\n{"run": "y"}],\n"tags": ["p", "q"]}}',
    "d.toml": '[tool]\npython = 3.10 # c\n"a.b" = "no"\n[[tool.jobs]]\nrun = "x"\n[[tool.jobs]]\nrun = \'y\'\n'
    '[other]\ntags = ["p", "q"]',
}


@pytest.mark.parametrize("file", DATA)
def test_paths(project, file):
    project.pages({"index.md": ""}).write(DATA)
    [python] = project.items(f"{{file: {file}, path: tool.python}}")
    assert (python["value"], python["location"]["line"]) == ("3.10", 2)
    assert project.values(f"{{file: {file}, path: 'tool.\"a.b\"'}}") == ["no"]
    assert project.values(f"{{file: {file}, path: 'tool.jobs.*.run'}}") == ["x", "y"]
    assert project.values(f"{{file: {file}, path: tool.jobs.1.run}}") == ["y"]
    assert project.values(f"{{file: {file}, path: '**.tags'}}") == ["p", "q"]
    assert project.values(f"{{file: {file}, path: 'tool.jobs.*', count: true}}") == ["2"]
    names = project.values(f"{{file: {file}, path: 'tool.**', take: name}}")
    assert names[:5] == ["python", "a.b", "jobs", "jobs.run", "jobs.run"]


def test_data_is_keyed_by_name_and_anchors_are_followed(project):
    project.pages({"index.md": ""}).write({"d.yaml": "a: &base {default: 1}\nb: {<<: *base}\nc: {default: '2'}"})
    items = project.items("{file: d.yaml, path: '*.default', key: {take: name, match: '^\\w+'}}")
    assert [(item["key"], item["value"]) for item in items] == [(["a"], "1"), (["b"], "1"), (["c"], "2")]


def test_a_data_block_that_does_not_parse_is_reported(project):
    project.pages({"index.md": '```json\n{"a": 1}\n```\n\n```json\n{"b": ...}\n```'})
    [finding] = project.check("every: &a {path: '*', take: name}\nin: *a")
    assert (finding.kind, finding.severity, finding.location.line) == ("unreadable", "warning", 6)


def test_every_malformed_data_file_is_named_with_its_line(project):
    project.pages({"index.md": "a"}).write({"a.toml": "a = 1\nb =\n", "b.json": '{\n\n"a" 1}'})
    constraints = "".join(f"  {f}: {{every: {{file: {f}, path: a}}, in: {{}}}}\n" for f in ("a.toml", "b.json"))
    with pytest.raises(IkkanError, match=r"(?s)a\.toml:2: it is not valid TOML.*b\.json:3: it is not valid JSON"):
        project.write({"ikkan.yml": f"constraints:\n{constraints}"}).check()


def test_xml_and_html_files(project):
    pom = '<project xmlns="urn:x">\n<artifactId>a</artifactId><version>1.2</version>\n</project>'
    project.pages({"index.md": ""}).write({"pom.xml": pom, "a.html": "<p>One<p>Two"})
    [version] = project.items("{file: pom.xml, xpath: /project/version}")
    assert (version["value"], version["location"]["line"], version["location"]["column"]) == ("1.2", 2, 36)
    assert project.values("{file: pom.xml, select: artifactId}") == ["a"]
    assert project.values("{file: pom.xml}") == ["a 1.2"]
    assert project.values("{file: a.html, select: p}") == ["One", "Two"]


def plain(node):
    if node.scalar is not None:
        return node.scalar
    return [plain(c.node) for c in node.children] if node.is_list else {c.name: plain(c.node) for c in node.children}


TREES = st.recursive(
    st.text(), lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3)
)


@given(TREES)
def test_the_json_scanner_agrees_with_the_standard_parser(tree):
    assert plain(data.parse(json.dumps(tree, indent=1), "json")[0]) == tree


def test_the_toml_scanner_agrees_with_the_standard_parser():
    text = """
        a . "b.c".d = \"\"\"x ""y"" # z\\n\"\"\"
        e = [ ['f', "g\\"]"], # ]
              {h.i = 'j', k = []}, ]
        [[l]]
        [l.m]
        n = '''o''''
        [[l]]
        "" = "p"
    """
    assert plain(data.parse(text, "toml")[0]) == tomllib.loads(text)
