"""Small real projects, and ways to run ikkan and MkDocs on them."""

import json
import os
import subprocess
import sys
from pathlib import Path
from textwrap import dedent, indent

from click.testing import CliRunner

import ikkan
from ikkan.hosts.cli import main

REPOSITORY = Path(__file__).resolve().parents[1]
BIN = Path(sys.executable).parent
MKDOCS_YML = """\
site_name: Test
markdown_extensions: [admonition, attr_list, def_list, footnotes, md_in_html, {toc: {permalink: true}}]
"""


def copy_tree(source, target):
    """Contents only: the source may be read-only."""
    for file in Path(source).rglob("*"):
        if file.is_file():
            copy = Path(target) / file.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(file.read_bytes())
    return Path(target)


def run(program, *arguments, cwd=None, env=None, timeout=300):
    """A program of this environment, in a process of its own."""
    environment = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"} | (env or {})
    command = [program, *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8", timeout=timeout)


def cli(*arguments):
    """`ikkan` in this process, which is much quicker. The result has exit_code, stdout and stderr."""
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def git(folder, *arguments):
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
    subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True)


def places(findings):
    return [f"{finding.location.file}:{finding.location.line}" for finding in findings]


class Project:
    def __init__(self, root):
        self.root = Path(root)
        self.root.mkdir(parents=True, exist_ok=True)

    def write(self, files):
        """Text is dedented; bytes are written as they are."""
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode())
        return self

    def pages(self, pages, config=MKDOCS_YML):
        """Make it an MkDocs project with these pages."""
        return self.write({"mkdocs.yml": config, **{f"docs/{name}": text for name, text in pages.items()}})

    def commit(self):
        for arguments in (["init"], ["add", "--all"], ["commit", "--message", "Edit"]):
            git(self.root, *arguments)
        return self

    def constrain(self, constraint, settings=""):
        """One constraint, named `rule`. Its first line is line 3 of ikkan.yml."""
        body = indent(dedent(constraint).strip("\n"), "    ")
        return self.write({"ikkan.yml": f"constraints:\n  rule:\n{body}\n{settings}\n"})

    def check(self, constraint=None, settings=""):
        if constraint is not None:
            self.constrain(constraint, settings)
        return ikkan.check(self.root)

    def json(self, command, *arguments):
        result = cli(command, *arguments, self.root, "--format", "json")
        assert result.exit_code in (0, 1), result.stderr
        return json.loads(result.stdout)

    def items(self, selection, shared=""):
        """What one selection yields, as `explain` gives it."""
        self.constrain(f"every: &side {selection}\nin: *side\n{shared}")
        return self.json("explain", "rule")["every"]["items"]

    def values(self, selection, shared=""):
        return [item["value"] for item in self.items(selection, shared)]
