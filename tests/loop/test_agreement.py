"""After any sequence of changes the watcher, a cold check, a cached check and the plugin say the same."""

import json
import logging
import random
import shutil
from contextlib import chdir, suppress

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort

import ikkan
from ikkan.report.json import finding_json
from ikkan.report.text import TextReport
from loop.running import watching
from support import cli

CONFIG = """\
site_name: Test
theme: {name: null, custom_dir: theme}
plugins: [{ikkan: {fail_on: never}}]
markdown_extensions: [pymdownx.snippets, %s]
"""
# With it, one page's text shows on another, and no save can do without a build.
HOOK = """
import pathlib
def on_page_markdown(markdown, page, **_):
    other = pathlib.Path("docs/a.md")
    return markdown + ("`--a%d`" % len(other.read_text()) if other.exists() and page.is_homepage else "")
"""
CONSTRAINTS = {
    "listed": "{every: {page: '**', exclude: reference.EXT, select: code}, in: {page: reference.EXT, select: code}}",
    "in-code": "{every: {page: reference.EXT, select: code}, in: {file: 'src/**/*.py', match: '--[a-z]+'}}",
    "linked": "{every: {page: index.EXT, take: target}, in: {page: '**', select: 'h1, h2', take: address}}",
}
FLAGS = ["--port", "--host", "--quiet", "--force", "--locale", "--theme"]
INCLUDES = ["", "", *(f'--8<-- "{name}.md"' for name in ("parts/x", "parts/y", "docs/b"))]
PAGES = ["index", "reference", "a", "b", "sub/c", "sub/deep/d", "other/c"]


class Writer:
    """Changes a project at random. Each `do_` method is one kind of step."""

    def __init__(self, project, seed, html):
        self.project, self.random, self.html = project, random.Random(seed), html
        self.folder, self.ending = ("site", "html") if html else ("docs", "md")
        self.steps = [getattr(self, name) for name in sorted(dir(self)) if name.startswith("do_")]
        self.steps += [self.do_edit] * 4
        project.write(
            {"ikkan.yml": "site: site\n"} if html else {"theme/main.html": "{{ page.content }}", "hook.py": HOOK}
        )
        self.do_configure()
        for name in PAGES[:4]:
            self.save(f"{self.folder}/{name}.{self.ending}", self.text(name))
        for name in CONSTRAINTS:
            self.constrain(name)
        self.do_edit_outside()

    def save(self, name, text):
        path = self.project.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if self.random.random() < 0.5:
            path.write_text(text)
        else:
            path.with_name(".saving.tmp").write_text(text)
            path.with_name(".saving.tmp").replace(path)

    def text(self, name):
        pick, up = self.random.choice, "../" * name.count("/")
        blocks = [f"<p><code>{flag}</code></p>" if self.html else f"`{flag}`" for flag in self.random.sample(FLAGS, 3)]
        for _ in range(2):
            target = f"{up}{pick(PAGES)}.{self.ending}{pick(['', '#one', '#two'])}"
            blocks.append(f'<p><a href="{target}">see</a></p>' if self.html else f"[see]({target})")
        blocks += [pick(["", "<!-- ikkan: ignore listed -->"]), "" if self.html else pick(INCLUDES)]
        self.random.shuffle(blocks)
        one, two = self.random.sample(["one", "two"], 2)
        head = f'<h1 id="{one}">{one}</h1>\n<h2 id="{two}">{two}</h2>' if self.html else f"# {one}\n\n## {two}"
        return "\n\n".join([head, *blocks]) + "\n"

    def page(self):
        return self.random.choice(sorted((self.project.root / self.folder).rglob(f"*.{self.ending}")))

    def constrain(self, name, more=""):
        body = CONSTRAINTS[name].replace("EXT", self.ending)[:-1] + more + "}"
        self.save(f"constraints/{name}.yml", f"constraints:\n  {name}: {body}\n")

    def do_edit(self):
        name = self.random.choice(PAGES + PAGES[:2])
        self.save(f"{self.folder}/{name}.{self.ending}", self.text(name))

    def do_shift_lines(self):
        page = self.page()
        self.save(page, "\n" + page.read_text())

    def do_rename(self):
        target = self.project.root / self.folder / f"{self.random.choice(PAGES)}.{self.ending}"
        target.parent.mkdir(parents=True, exist_ok=True)
        self.page().replace(target)

    def do_delete(self):
        if len(list((self.project.root / self.folder).rglob(f"*.{self.ending}"))) > 2:
            self.page().unlink()

    def do_move_a_folder(self):
        source, target = self.random.sample([self.project.root / self.folder / name for name in ("sub", "other")], 2)
        if source.exists():
            shutil.rmtree(target, ignore_errors=True)
            source.rename(target)

    def do_replace_the_folder(self):
        folder, copy = self.project.root / self.folder, self.project.root / "copy"
        shutil.copytree(folder, copy)
        shutil.rmtree(folder)
        copy.rename(folder)

    def do_edit_an_include(self):
        name, blank_lines = f"parts/{self.random.choice('xy')}.md", "\n" * self.random.randrange(3)
        self.save(name, f"{blank_lines}`{self.random.choice(FLAGS)}`\n")
        if self.random.random() < 0.2:
            shutil.rmtree(self.project.root / "parts")

    def do_edit_outside(self):
        self.save(self.random.choice(["src/cli.py", "src/more/flags.py"]), "\n".join(self.random.sample(FLAGS, 3)))

    def do_edit_a_constraint(self):
        more = self.random.choice(["", ", severity: warning", ", except: ['--port']", ", both_ways: true"])
        self.constrain(self.random.choice(list(CONSTRAINTS)), more)

    def do_configure(self):
        if not self.html:
            extension = self.random.choice(["attr_list", "pymdownx.smartsymbols", "smarty"])
            self.save("mkdocs.yml", CONFIG % extension + self.random.choice(["", "", "hooks: [hook.py]\n"]))

    def do_baseline(self):
        if self.random.random() < 0.4:
            cli("baseline", self.project.root)
        else:
            (self.project.root / "ikkan-baseline.json").unlink(missing_ok=True)


def logged_by_the_plugin(project, caplog):
    caplog.clear()
    with chdir(project.root), caplog.at_level(logging.WARNING, "mkdocs"), suppress(Abort):
        build(load_config("mkdocs.yml", site_dir=str(project.root.parent / "built")))
    return [record.getMessage() for record in caplog.records if record.name == "mkdocs.plugins.ikkan"]


@pytest.mark.parametrize(("seed", "html", "steps"), [(1, False, 25), (2, False, 25), (3, True, 30)])
def test_all_hosts_agree_after_every_step(project, caplog, seed, html, steps):
    writer, verdicts = Writer(project, seed, html), set()
    with watching(project) as watcher:
        for _ in range(steps):
            for step in writer.random.choices(writer.steps, k=writer.random.choice([1, 1, 3])):
                step()
            cold = ikkan.check(project.root)
            expected = [finding_json(finding) for finding in cold]
            watcher.reaches(expected.__eq__)
            assert project.json("check")["findings"] == expected
            if not html:
                assert logged_by_the_plugin(project, caplog) == list(map(TextReport().finding, cold))
            verdicts.add(json.dumps(expected))
    assert len(verdicts) > steps / 2
