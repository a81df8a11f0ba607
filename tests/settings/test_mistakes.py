import json

import jsonschema
import pytest
import yaml

from support import REPOSITORY, cli

GOOD = "every: {page: a.md}\nin: {page: b.md}\n"


def failure(project):
    result = cli("check", project.pages({"a.md": "a", "b.md": "a"}).root)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "Traceback" not in result.stderr
    return result.stderr


@pytest.mark.parametrize(
    ("line", "cause", "remedy"),
    [
        ("selct: h2", "`selct` is not a key of `rule`", "did you mean `select`?"),
        ("select: 'h2 >'", "must be a CSS selector", "correct it"),
        ("xpath: '//h2['", "must be an XPath", "correct it"),
        ("match: '(a'", "is not a regular expression", "put \\ before"),
        ("replace: {a: '\\2'}", "is no replacement", "\\1"),
        ('match: "\\d"', "not valid YAML", "single quotes"),
        ('match: "\\bx"', "backspace", "single quotes"),
        ("match: [a-z]", "must be text", "quote it: '[a-z]'"),
        ("section: #intro", "reads #intro as a comment", "quote it: '#intro'"),
        ("key: {heading: h2, h3}", "`h3` is not a key", "heading: 'h2, h3'"),
        ("exclude: **/x", "not valid YAML", "quote it: '**/x'"),
        ("take: @id", "not valid YAML", "quote it: '@id'"),
        ("exclude: {path}.md", "not valid YAML", "quote it: '{path}.md'"),
        ("take: txt", "can't be 'txt'", "did you mean text?"),
        ("take: name", "needs `path`", "add a path"),
        ("ratio: 70", "at most 1", "digits"),
        ("nth: 0", "from 1 up", "digits"),
        ("both_ways: maybe", "true or false", "write true"),
        ("path: a..b", "a dotted path", "write it like"),
        ("not_in: {}", "exactly one of `in` and `not_in`", "write it like"),
        ("only_shared_keys: true", "needs `key`", "give both sides a key"),
        ("in: {}", "`in` is repeated", "rename or remove"),
    ],
)
def test_a_mistake_has_its_file_line_cause_and_remedy(project, line, cause, remedy):
    stderr = failure(project.constrain(GOOD + line))
    assert "ikkan.yml:5:" in stderr
    assert cause in stderr
    assert remedy in stderr.partition("help:")[2]


@pytest.mark.parametrize(
    ("constraint", "cause"),
    [
        ("every: {key: {heading: h2}}\nin: {}", "only one side has a `key`"),
        ("every: {page: '{p}.md'}\nin: {page: b.md}", "{p} must stand in every page name"),
        ("every: {page: a.md, file: b}\nin: {}", "both `page` and `file`"),
        ("in: {}", "lacks `every`"),
        ("every: a.md\nin: {}", "`every` must be a mapping"),
        ("every: {section: #intro}\nin: {}", "quote it: '#intro'"),
    ],
)
def test_keys_that_do_not_go_together(project, constraint, cause):
    assert cause in failure(project.constrain(constraint))


def test_all_mistakes_in_all_files_are_listed(project):
    rule = "{every: {}, in: {}}"
    project.write(
        {
            "ikkan.yml": f"japanes: bigrams\nconstraints:\n  a: {rule}\n  ikkan/x: {rule}\n  b: {{nth: x, match: (}}",
            "constraints/more.yaml": f"constraints:\n  c: {rule}\n  a: {rule}",
            "constraints/worse.yml": "constraints: [",
        }
    )
    lines = [":".join(line.split(":")[:2]) for line in failure(project).splitlines()[1::2]]
    assert lines == [
        *("constraints/more.yaml:3", "constraints/worse.yml:1"),
        *("ikkan.yml:1", "ikkan.yml:4", "ikkan.yml:5", "ikkan.yml:5"),
    ]


def test_settings_as_people_save_them(project):
    text = "x-both: &both {select: li}\nconstraints:\n  a: {<<: *both, every: {page: a.md}, in: {page: b.md}, "
    text += "except: [3.10, no]}\n"
    project.pages({"a.md": "- 3.10\n- no\n- a", "b.md": "- a\n- b"})
    assert project.write({"ikkan.yaml": text.replace("\n", "\r\n").encode("utf-8-sig")}).check() == []


def test_settings_kept_elsewhere(project, tmp_path):
    (tmp_path / "rules.yml").write_text("constraints: {a: {every: {page: a.md}, in: {page: b.md}}}")
    project.pages({"a.md": "a", "b.md": "b"})
    assert cli("check", project.root, "--config", tmp_path / "rules.yml").exit_code == 1
    assert cli("check", project.root, "--config", tmp_path / "gone.yml").exit_code == 2


def test_the_schema_accepts_real_settings_and_refuses_mistakes():
    schema = json.loads(cli("schema").stdout)
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    files = [*REPOSITORY.glob("tests/drift-cases/*/project/ikkan.yml"), REPOSITORY / "examples/site/ikkan.yml"]
    for file in files:
        validator.validate(yaml.safe_load(file.read_text(encoding="utf-8")))
    assert not validator.is_valid({"constraints": {"a": {"every": {"selct": "h2"}, "in": {}}}})


@pytest.mark.parametrize("file", ["ikkan.yml", "constraints/suggested.yml", "mkdocs.yml"])
def test_a_merge_conflict_is_called_that(project, file):
    project.pages({"a.md": "a"}).constrain("every: {}\nin: {}")
    project.write({file: "x-a: 1\r\n<<<<<<< HEAD\r\nx-b: 1\r\n=======\r\nx-b: 2\r\n>>>>>>> main\r\n"})
    said = cli("check", project.root).stderr
    assert f"{file}:2:1: it has an unresolved merge conflict\n  help: keep the lines" in said
