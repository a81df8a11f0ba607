"""The language server on Traefik's documentation, with ten constraints, against its full `mkdocs build`.

    python benchmarks/server.py TRAEFIK [--changes N] [--compare N]

It works on a copy, and types into pages that stay unsaved. `--compare` makes N random edits instead, and holds the
diagnostics after each against `check` and `diff`. CPU time and memory are read from /proc, so it needs Linux.
"""

import argparse
import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import quantiles
from string import ascii_lowercase

from editing import Cost, cpu_seconds, megabytes, middle, report, timed, writable_copy
from lsp_client import Editor, comparable, editing
from plugin_cost import NAMED_PAGES, NINE_MORE_AND

SENTENCE = "Pull `traefik:v9.9` first."
_WORD = re.compile(r"(?<=[ `])[A-Za-z][\w.]{3,}(?=[ `])|(?<=v)\d\.\d")


def change(editor: Editor, name: str, text: str) -> Cost:
    """Until the diagnostics of this version have come."""
    editor.judged.clear()
    before, start = cpu_seconds(editor.process.pid), time.perf_counter()
    editor.type(name, text)
    editor.until(lambda: (name, editor.versions[name]) in editor.judged)
    return Cost(time.perf_counter() - start, cpu_seconds(editor.process.pid) - before)


def typing(editor: Editor, name: str, chance: random.Random, letters: str = "ing") -> list[Cost]:
    """A word is changed letter by letter, which `diff` follows. Then comes a sentence that a constraint must flag."""
    text = editor.text(name)
    at = chance.choice([word.end() for word in _WORD.finditer(text)] or [len(text)])
    texts = [text[:at] + letters[:length] + text[at:] for length in (1, 2, 3)]
    texts += [f"{texts[-1]}\n\n{SENTENCE[:length]}\n" for length in (-2, None)]
    costs = [change(editor, name, each) for each in texts]
    assert "migrate/" in name or any("9.9" in each.message for each in editor.diagnostics[name]), name
    return costs


def speed(editor: Editor, pages: list[str], build: Cost) -> list[bool]:
    costs, chance = [], random.Random(0)
    for name in pages[2::4]:  # of all sizes, so the median is a typical page's
        costs += typing(editor, name, chance)
        editor.close(name)
        editor.findings()
    ninth = Cost(*(quantiles(each, n=10)[-1] for each in zip(*costs, strict=True)))
    report("change to diagnostics, slowest", max(costs), build)
    return [
        report(f"change to diagnostics, median of {len(costs)}", middle(costs), build, 100),
        report("change to diagnostics, ninth decile", ninth, build, 40),
    ]


def memory(editor: Editor, pages: list[str], changes: int) -> bool:
    """Ten pages are typed in by turns, always other letters.

    The places recur every 100 changes: a new one may have `diff` parse another page, which it keeps, and is no leak.
    """
    typical, sizes, made = pages[len(pages) // 2 - 5 :][:10], {}, 0
    while made < changes:
        chance, letters = random.Random(made % 100), "".join(random.Random(made).choices(ascii_lowercase, k=3))
        made += len(typing(editor, name := typical[made // 5 % len(typical)], chance, letters))
        editor.close(name)
        if made % 100 == 0:
            sizes[made] = megabytes(editor.process.pid)
    print("memory after changes:", ", ".join(f"{number}: {size:.1f} MB" for number, size in sizes.items()))
    editor.findings()
    before = cpu_seconds(editor.process.pid)
    time.sleep(10)
    print(f"CPU time in 10 idle seconds: {(cpu_seconds(editor.process.pid) - before) * 1000:.0f} ms")
    return not sizes or sizes[max(sizes)] < sizes[100] * 1.05


def agrees(editor: Editor, pages: list[str], edits: int) -> bool:
    """Words are changed and lines removed in a few pages, which are saved or closed now and then."""
    chance, twin = random.Random(2), Path(shutil.copytree(editor.root, editor.root.with_name("twin")))
    some, equal, rules = chance.sample(pages, 12), 0, Counter[str]()
    for _ in range(edits):
        text = editor.text(name := chance.choice(some))
        found = chance.choice(list(re.finditer(r"(?m)^.+\n", text) if chance.random() < 0.3 else _WORD.finditer(text)))
        editor.type(name, text[: found.start()] + ("" if "\n" in found[0] else f"{found[0]}2") + text[found.end() :])
        if (draw := chance.random()) < 0.3:
            (editor.save if draw < 0.15 else editor.close)(name)
        (twin / name).write_bytes(editor.text(name).encode())
        commands = ([sys.executable, "-m", "ikkan", each, "--format", "json"] for each in ("check", "diff"))
        printed = (subprocess.run(command, cwd=twin, capture_output=True).stdout for command in commands)
        expected = comparable(each for output in printed for each in json.loads(output)["findings"])
        equal += editor.findings() == expected
        rules.update("diff" if each[1] == "ikkan/left-behind" else "check" for each in expected)
    print(f"equal to the commands after {equal} of {edits} edits; findings compared: {dict(rules)}")
    return equal == edits


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("traefik", type=Path)
    parser.add_argument("--changes", type=int, default=1000, help="how many changes memory is followed over")
    parser.add_argument("--compare", type=int, metavar="N")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        root = writable_copy(arguments.traefik, Path(folder, "site"))
        (root / "ikkan.yml").write_text(NAMED_PAGES + NINE_MORE_AND["one of the ten reads every page"])
        for command in (
            ["init"],
            ["add", "."],
            ["-c", "user.name=A", "-c", "user.email=a@example.org", "commit", "-m."],
        ):
            timed("git", *command, cwd=root)
        files = sorted((root / "docs").rglob("*.md"), key=lambda page: (page.stat().st_size, page))
        pages = [page.relative_to(root).as_posix() for page in files if not page.name.startswith("include-")]
        with editing(root) as editor:
            editor.findings()
            if arguments.compare:
                met = [agrees(editor, pages, arguments.compare)]
            else:
                build = middle([timed("mkdocs", "build", "-d", Path(folder, "built"), cwd=root) for _ in range(3)])
                print(f"{'':<48}{'wall time':<19}CPU time")
                report("mkdocs build", build, build)
                met = [*speed(editor, pages, build), memory(editor, pages, arguments.changes)]
    sys.exit(0 if all(met) else "a target was missed")


if __name__ == "__main__":
    main()
