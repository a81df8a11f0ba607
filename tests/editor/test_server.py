"""`ikkan server`, through pygls' client."""

import random
import shutil

import pytest

from benchmarks.lsp_client import comparable, editing
from diff.repos import NEW, OLD, Repo, swarm
from support import MKDOCS_YML, Project

BEFORE = "設定𠮷😀"  # characters of three bytes, and of two UTF-16 units
SENTENCE = "Every request is signed with the key of its account before it leaves."
SETTINGS = """\
constraints:
  listed:
    every: {page: 'guide*.md', select: code, match: '--\\w+'}
    in: {page: reference.md, section: Options, select: code}
"""
FILES = {
    "ikkan.yml": SETTINGS,
    "docs/index.md": f"# Home\n\n{SENTENCE}\n\nSee the [options](reference.md#options).\n",
    "docs/guide.md": f'# Guide\n\n{BEFORE} `--port`.\n\n--8<-- "part.txt"\n\n{SENTENCE}\n',
    "docs/reference.md": "# Reference\n\n## Options\n\n- `--port`\n- `--host`\n",
    "docs/swarm.md": swarm(),
    "docs/docker.md": f"# Docker\r\n\r\n{BEFORE}\u2028 Run `docker run acme/proxy:{OLD}`.\r\n",
    "docs/podman.md": f"# Podman\n\n```sh\npodman run acme/proxy:{OLD}\n```\n\nSee [these](reference.md#options).\n",
    "part.txt": "Also `--host`.\n",
}
MKDOCS = MKDOCS_YML.replace("[admonition", "[pymdownx.snippets, admonition")
NOISY = """\
import os
print("Content-Length: 3\\r\\n\\r\\nnot")
def on_page_markdown(markdown, **_):
    os.write(1, b"Content-Length: 3\\r\\n\\r\\nnot")
    os.system("echo child; cat")
    if "BOOM" in markdown:
        open("boom.txt")
"""
SWAPS = [
    ("docs/swarm.md", OLD, NEW),
    ("docs/docker.md", OLD, NEW),
    ("docs/guide.md", "--port", "--ports"),
    ("docs/guide.md", "signed with", "sealed with"),
    ("docs/guide-new.md", "", "# New\n\nUse `--new`.\n"),
    ("docs/reference.md", "## Options", "## Flags"),
    ("docs/reference.md", "- `--host`", "- `--hos"),
    ("docs/index.md", "# Home", "---\ntitle: [\n---\n# Home\n\n```"),
    ("part.txt", "--host", "--ghost"),
    ("ikkan.yml", "  listed:\n", "  listed:\n    both_ways: true\n"),
]


def site(folder, config=MKDOCS):
    return Repo.of(folder / "my docs", FILES | {"mkdocs.yml": config})


def of_the_commands(editor, folder, *options):
    """On a copy, in which the editor's texts are saved."""
    shutil.rmtree(folder, ignore_errors=True)
    copy = Project(shutil.copytree(editor.root, folder))
    copy.write({name: text.encode() for name, text in editor.texts.items()})
    return comparable(each for command in ("check", "diff") for each in copy.json(command, *options)["findings"])


def chosen(editor, name, title):
    editor.findings()
    actions = editor.actions(name, editor.diagnostics[name][0].range)
    [action] = [each for each in actions if each.title.startswith(title)]
    editor.choose(action)


def places(editor):
    return [finding[0].rpartition(":")[0] for finding in editor.findings()]


@pytest.mark.parametrize(("options", "encodings"), [((), None), (("--no-build",), ["utf-7", "utf-8", "utf-16"])])
def test_after_any_edits_it_finds_what_the_commands_would(tmp_path, options, encodings):
    repo, chance, rules = site(tmp_path), random.Random(len(options)), set()
    with editing(repo.root, *options, encodings=encodings) as editor:
        assert editor.encoding == ("utf-8" if encodings else "utf-16")
        for step, (name, old, new) in enumerate(chance.sample(SWAPS * 2, 2 * len(SWAPS))):
            text = editor.text(name)
            editor.type(name, text.replace(new, old) if new in text else text.replace(old, new, 1))
            if step % 4 == 3:
                assert editor.findings() == of_the_commands(editor, tmp_path / "copy", *options), step
                rules |= {finding[1] for finding in editor.findings()}
            if (draw := chance.random()) < 0.4:
                (editor.save if draw < 0.25 else editor.close)(name)
    assert rules >= {"listed", "ikkan/left-behind"}


def test_a_writers_day(tmp_path):
    repo = site(tmp_path)
    with editing(repo.root, "--no-build", encodings=["utf-32"]) as editor:
        assert editor.references("docs/swarm.md", "acme") == [
            (f"docs/{name}.md", f"acme/proxy:{OLD}") for name in ("docker", "podman")
        ]
        editor.type("docs/swarm.md", swarm(NEW))
        assert places(editor) == ["docs/docker.md:3", "docs/podman.md:4"]
        [diagnostic] = editor.diagnostics["docs/docker.md"]
        assert OLD in editor.marked("docs/docker.md", diagnostic.range)
        assert NEW in editor.marked("docs/swarm.md", diagnostic.related_information[0].location.range)

        for title, left in (("Apply here", ["docs/podman.md:4"]), ("Apply everywhere", [])):
            chosen(editor, "docs/docker.md", title)
            assert (places(editor), editor.text("docs/docker.md")) == (left, FILES["docs/docker.md"].replace(OLD, NEW))
            editor.close("docs/docker.md")
        editor.close("docs/podman.md")

        chosen(editor, "docs/docker.md", "Ignore")
        assert "\r\n<!-- ikkan: ignore ikkan/left-behind -->\r\n\r\n設定" in editor.text("docs/docker.md")
        assert places(editor) == ["docs/podman.md:4"]
        editor.close("docs/docker.md")

        editor.type("constraints/suggested.yml", "constraints:\n")
        chosen(editor, "docs/podman.md", "Make this a constraint")
        assert "save it first" in editor.messages.pop()
        editor.close("constraints/suggested.yml")
        chosen(editor, "docs/podman.md", "Make this a constraint")
        assert "Added 1 constraint" in editor.messages.pop()
        assert editor.findings() == of_the_commands(editor, tmp_path / "copy", "--no-build")
        assert "error" in {finding[2] for finding in editor.findings()}
        assert repo.git("status", "--porcelain") == "?? constraints/"

        # Nobody tells the server of these.
        shutil.rmtree(repo.root / "constraints")
        repo.commit({"docs/swarm.md": swarm(NEW)})
        editor.until(lambda: not any(editor.diagnostics.values()))
        editor.type("docs/reference.md", FILES["docs/reference.md"])
        editor.findings()
        (repo.root / "docs/reference.md").unlink()
        editor.until(lambda: editor.diagnostics.get("docs/podman.md"))
    assert editor.messages == []


def test_it_outlives_mistakes_and_keeps_a_plugins_printing_out(tmp_path):
    repo = site(tmp_path, f"{MKDOCS}hooks: [noisy.py]\n").commit({"noisy.py": NOISY})
    with editing(repo.root) as editor:
        editor.type("docs/swarm.md", swarm(NEW))
        left = places(editor)
        for text, line in ((SETTINGS.replace("in:", "inn:"), 4), (f"{SETTINGS}  next: [\n", 6)):
            editor.type("ikkan.yml", text)
            assert f"ikkan.yml:{line}" in places(editor)
        editor.close("ikkan.yml")

        editor.type("docs/guide.md", FILES["docs/guide.md"] + "\nBOOM\n")
        assert places(editor) == [*left, "mkdocs.yml:1"]
        assert "doesn't build" in editor.diagnostics["mkdocs.yml"][0].message

        editor.type("docs/guide.md", FILES["docs/guide.md"])
        repo.git("mv", "docs/reference.md", "docs/options.md")
        editor.until(lambda: editor.diagnostics.get("ikkan.yml"))
        chosen(editor, "ikkan.yml", "Apply here")
        assert editor.text("ikkan.yml") == SETTINGS.replace("reference.md", "options.md")
        repo.git("mv", "docs/options.md", "docs/reference.md")
        editor.close("ikkan.yml")

        editor.judged.clear()
        for number in range(50):
            editor.type("docs/guide.md", FILES["docs/guide.md"].replace("--port", f"--port{number}"))
        assert places(editor) == sorted([*left, "docs/guide.md:3"])
        assert "--port49" in editor.diagnostics["docs/guide.md"][0].message
        assert len(editor.judged) < 25
