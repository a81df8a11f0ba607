import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from ikkan.project.mkdocs import renderings as mkdocs_renderings
from ikkan.store import cache
from ikkan.store.cache import Cache, cache_key
from loop.running import items, options_site

CONFIG = "site_name: Test\nmarkdown_extensions: [{pymdownx.snippets: {auto_append: [end.md]}}]\n"


def found(project, *arguments):
    return items(project.json("check", *arguments)["findings"])


def entries(project):
    return sorted((project.root / ".ikkan/cache").iterdir())


def test_a_second_check_renders_nothing(project, monkeypatch):
    assert found(options_site(project, "`--aaa`"), "--no-cache") == ["--aaa"]
    assert not (project.root / ".ikkan").exists()
    found(project)
    monkeypatch.setattr(mkdocs_renderings, "_render", None)
    assert found(project) == ["--aaa"]


@pytest.mark.parametrize("damage", ["emptied", "cut short", "altered", "swapped", "folders", "a file in the way"])
def test_damage_changes_no_verdict(project, damage):
    found(options_site(project, "`--aaa`"))
    stored = [entry.read_bytes() for entry in entries(project)]
    for entry, own, other in zip(entries(project), stored, stored[::-1], strict=True):
        entry.write_bytes(
            {"cut short": own[:-9], "altered": own.replace(b"aaa", b"port"), "swapped": other}.get(damage, b"")
        )
        if damage == "folders":
            entry.unlink()
            entry.mkdir()
    if damage == "a file in the way":  # which stops writing, as permissions would for anyone but root
        shutil.rmtree(project.root / ".ikkan")
        project.write({".ikkan": ""})
    assert found(project) == found(project) == ["--aaa"]


def test_snippets_are_inputs_even_while_missing(project):
    assert found(options_site(project, '`--port`\n\n--8<-- "part.md"\n', config=CONFIG)) == []
    assert found(project.write({"part.md": '`--aaa`\n\n--8<-- "inner.md"\n'})) == ["--aaa"]
    assert found(project.write({"inner.md": "`--bbb`"})) == ["--bbb", "--aaa"]
    assert found(project.write({"end.md": "`--aaa` `--bbb`"})) == []


def test_macros_run_every_time(project, monkeypatch):
    options_site(project, "`{{ flag }}`", config="site_name: Test\nplugins: [macros]\n")
    project.write({"main.py": "import os\ndef define_env(env):\n    env.variables['flag'] = os.environ['FLAG']\n"})
    for flag in ("--aaa", "--bbb"):
        monkeypatch.setenv("FLAG", flag)
        assert found(project) == [flag]


def test_an_unknown_extension_is_never_cached(project, monkeypatch):
    extension = """
        import os, markdown
        class Flag(markdown.Extension, markdown.postprocessors.Postprocessor):
            def extendMarkdown(self, md): md.postprocessors.register(self, "flag", 1)
            def run(self, text): return text.replace("FLAG", os.environ["FLAG"])
        def on_config(config): config.markdown_extensions.append(Flag())
    """
    options_site(project, "`FLAG`", config="site_name: Test\nhooks: [hook.py]\n").write({"hook.py": extension})
    for flag in ("--aaa", "--bbb"):
        monkeypatch.setenv("FLAG", flag)
        assert found(project) == [flag]


def test_docstrings_are_read_every_time(project):
    config = "site_name: Test\ntheme: material\nplugins: [{mkdocstrings: {handlers: {python: {paths: [src]}}}}]\n"
    options_site(project, "::: documented\n", config=config)
    for flag in ("--aaa", "--bbb"):
        assert flag in found(project.write({"src/documented.py": f'"""Use `{flag}`."""'}))
    assert len(entries(project)) == 1  # the other page


def test_readers_and_writers_at_once_see_whole_entries(tmp_path):
    shared, key, data = Cache(tmp_path), cache_key("x"), b"x" * 200_000
    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(lambda _: shared.put(key, data) or shared.get(key), range(60))) - {None} == {data}


def test_it_stays_within_its_budget(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_BUDGET", 100_000)
    for number in range(20):
        Cache(tmp_path).put(cache_key(str(number)), b"x" * 30_000)
    assert len(list((tmp_path / ".ikkan/cache").iterdir())) == 3


def test_a_placeholder_that_mkdocs_takes_for_an_id_is_cached(project):
    options_site(project, "Use `--prot` with `client: <Client ID>`, as [shown](index.md).\n")
    assert found(project) == ["--prot", '"client:']
    assert entries(project)
