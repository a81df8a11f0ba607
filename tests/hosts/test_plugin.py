"""The plugin in real builds, beside the real plugins that sites use."""

import os
import re

import pytest

from support import places, run

DRIFTED = {"index.md": "- a\n- b\n- pear\n- plum", "other.md": "- a\n- b"}
LISTS = "every: {page: index.md}\nin: {page: other.md}\nselect: li\n"


def build(project, *flags, program="mkdocs", env=None):
    result = run(program, "build", *flags, cwd=project.root, env=env)
    return result.returncode, result.stdout + result.stderr


def logged(output):
    return re.findall(r"(\S+:\d+):\d+: (?:error|warning):", output)


def with_options(options):
    return f"site_name: T\nplugins:\n  - ikkan: {{{options}}}"


@pytest.mark.parametrize(
    ("severity", "fail_on", "flags", "status"),
    [
        ("error", "error", ["--quiet"], 1),
        ("warning", "error", [], 0),
        ("warning", "error", ["--strict", "--quiet"], 1),
        ("warning", "warning", ["--quiet"], 1),
        ("error", "never", ["--strict"], 0),
    ],
)
def test_all_findings_are_shown_before_the_build_fails(project, severity, fail_on, flags, status):
    project.pages(DRIFTED, with_options(f"fail_on: {fail_on}")).constrain(f"{LISTS}severity: {severity}")
    code, output = build(project, *flags)
    assert (code, logged(output)) == (status, ["docs/index.md:3", "docs/index.md:4"])


def test_enabled_follows_the_environment_and_config_names_the_settings(project):
    project.pages(DRIFTED, with_options("enabled: !ENV [CHECK, true], config: rules/mine.yml")).constrain(LISTS)
    project.write({"rules/mine.yml": (project.root / "ikkan.yml").read_text()})
    (project.root / "ikkan.yml").unlink()
    assert build(project, env={"CHECK": "false"})[0] == 0
    code, output = build(project)
    assert (code, logged(output)) == (1, places(project.check()))


def test_no_constraint_warns_and_bad_settings_fail(project):
    code, output = build(project.pages(DRIFTED, with_options("")))
    assert (code, "WARNING" in output, "ikkan suggest" in output) == (0, True, True)
    code, output = build(project.constrain(f"{LISTS}selct: a"), "--quiet")
    assert (code, "ikkan.yml:6:5" in output, "Traceback" in output) == (1, True, False)


def test_a_dirty_build_reads_the_unchanged_side(project):
    project.pages({"index.md": "- a\n- b", "other.md": "- a\n- b\n- c"}, with_options("")).constrain(LISTS)
    assert build(project)[0] == 0
    page = project.write({"docs/other.md": "- a\n- c"}).root / "docs/other.md"
    os.utime(page, (page.stat().st_mtime + 5,) * 2)
    code, output = build(project, "--dirty")
    assert (code, logged(output)) == (1, ["docs/index.md:2"])


EVERYTHING = """
site_name: T
use_directory_urls: {directory_urls}
theme: {{name: material, font: false}}
extra: {{version: '2.0'}}
draft_docs: draft.md
markdown_extensions: [pymdownx.snippets, pymdownx.superfences]
plugins:
  - ikkan
  - search
  - macros
  - gen-files: {{scripts: [generate.py]}}
  - mkdocstrings: {{handlers: {{python: {{paths: [.]}}}}}}
"""


@pytest.mark.parametrize(("program", "directory_urls"), [("mkdocs", "true"), ("properdocs", "false")])
def test_generated_and_included_text_is_checked_as_the_command_checks_it(project, program, directory_urls):
    pages = {
        "index.md": "# Home\n\nRelease v{{ version }} is out.\n\nSee [the API](api.md).",
        "api.md": '# API\n\n::: tool.first\n\n::: tool.second\n\n--8<-- "note.md"',
        "news.md": "v1.0",
        "draft.md": "v9.9",
    }
    project.pages(pages, EVERYTHING.format(directory_urls=directory_urls))
    (project.root / "mkdocs.yml").rename(project.root / f"{program}.yml")
    project.write(
        {
            "tool.py": 'def first():\n    """Since v1.0."""\n\n\ndef second():\n    """Since v3.0."""\n',
            "note.md": "A note.\n\nOn v4.0.",
            "generate.py": 'import mkdocs_gen_files as g\nwith g.open("made.md", "w") as f:\n    f.write("\\nv5.0")',
            "constraints/links.yml": "constraints: {l: {every: {page: index.md, take: target}, in: {take: address}}}",
        }
    ).constrain("every: {page: '**'}\nin: {page: news.md}\nmatch: 'v\\d\\.\\d'")
    checked = run("ikkan", "check", cwd=project.root)
    assert not (project.root / "site").exists()
    code, output = build(project, program=program)
    assert (code, checked.returncode) == (1, 1)
    assert (
        logged(output) == logged(checked.stdout) == ["docs/api.md:5", "docs/index.md:3", "docs/made.md:2", "note.md:3"]
    )


@pytest.mark.parametrize(
    ("structure", "english", "japanese"), [("suffix", "{}.md", "{}.ja.md"), ("folder", "en/{}.md", "ja/{}.md")]
)
def test_static_i18n(project, structure, english, japanese):
    languages = "[{locale: en, name: English, default: true}, {locale: ja, name: 日本語}]"
    config = f"site_name: T\nplugins: [ikkan, {{i18n: {{docs_structure: {structure}, languages: {languages}}}}}]"
    pages = {"index": "`a` `b` [x](only.md)", "only": "`TODO`"}
    project.pages({english.format(name): text for name, text in pages.items()}, config)
    project.write({f"docs/{japanese.format('index')}": "`a` [x](only.md)"})
    paired = f"every: {{page: '{english.format('{p}')}'}}\nin: {{page: '{japanese.format('{p}')}'}}\nselect: code"
    others = (
        "  todo: {every: {match: TODO}, not_in: {match: TODO}}\n  links: {every: {take: target}, in: {take: address}}"
    )
    expected = [f"docs/{english.format(name)}:1" for name in pages]
    assert places(project.check(paired, others)) == expected
    code, output = build(project)
    assert (code, logged(output)) == (1, expected)
