"""Each command's CPU time at ten times the size, on sites whose shapes tempt a program to compare all with all.

    python benchmarks/scaling.py [--shape NAME ...] [--command NAME ...] [--keep FOLDER]

Each site is a repository with one constraint. One value in twenty is edited on its first page for `diff` and `check`,
and in a translation for `translations`. Three are for `fix`, which reads a page again for each repair.
The small site's time is the mean of a run before and one after the large one's, which is stopped at twenty times it.
"""

import argparse
import os
import random
import resource
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from math import ceil, inf
from pathlib import Path
from tempfile import TemporaryDirectory

MOST = 15
ONE_CORE = ("--jobs", "1")
COMMANDS = {
    "diff": ("--format", "json"),
    "check": ("--no-cache", "--format", "json"),
    "fix": (),
    "suggest": ONE_CORE,
    "explain": ("copy",),
    "baseline": (),
    "report": ("--output", "report.html", *ONE_CORE),
    "duplicates": ONE_CORE,
    "links": (),
    "translations": (),
    "stale": (),
    "history": (),
    "objects": ONE_CORE,
    "inclusions": ("--count", *ONE_CORE),
}
WORDS = ["".join(random.Random(n).choices("abcdefghiklmnoprstuvw", k=3 + n % 7)) for n in range(3000)]
Value = Callable[[int], int]
EDITS = {"diff": "many", "check": "many", "fix": "few", "translations": "translated"}


def name(unit: int) -> str:
    return f"{WORDS[unit % 3000]}-{WORDS[(7 * unit + unit // 3000) % 3000]}"


def prose(seed: int, words: int) -> str:
    return " ".join(random.Random(seed).choices(WORDS, k=words))


def code(units: Iterable[int], value: Value) -> str:
    lines = (f"{name(unit)}: {prose(unit, 3)} {value(unit)}\n" for unit in units)
    return f'<pre><code class="language-yaml">{"".join(lines)}</code></pre>'


def bullets(units: Iterable[int], value: Value) -> str:
    items = (f"<li><code>--{name(unit)}</code>: {prose(unit, 14)} {value(unit)}</li>\n" for unit in units)
    return f"<ul>{''.join(items)}</ul>"


def table(units: Iterable[int], value: Value) -> str:
    rows = (f"<tr><td><code>--{name(unit)}</code><td>{value(unit)}<td>{prose(unit, 8)}</tr>\n" for unit in units)
    return f"<table><tr><th>Option<th>Default<th>Note</tr>\n{''.join(rows)}</table>"


def markdown_table(units: Iterable[int], value: Value) -> str:
    rows = (f"| `--{name(unit)}` | {value(unit)} | {prose(unit, 8)} |\n" for unit in units)
    return f"| Option | Default | Note |\n|---|---|---|\n{''.join(rows)}"


def like_pages(size: int, value: Value) -> dict[str, str]:
    pages = {"b.html": "<p>" + " ".join(f"<code>--{name(unit)}</code>" for unit in range(7))}
    for page in range(size):
        options = table(range(8), (lambda unit, page=page: unit + (unit == page)) if page else value)
        link = f'<a href="a{(page + 1) % size}.html">next page</a>'
        pages[f"a{page}.html"] = f"<p>{prose(1, 40)} {WORDS[page % 3000]}<p>{prose(2, 40)}</p>{options}<p>{link}"
    return pages


def copied(body: Callable[[Iterable[int], Value], str], ending: str = "html"):
    """The copy lacks the last unit."""
    return lambda size, value: {f"a.{ending}": body(range(size), value), f"b.{ending}": body(range(size - 1), int)}


def drifted(size: int, value: Value) -> dict[str, str]:
    return {"a.html": table(range(size), value), "b.html": table(range(size, 2 * size), int)}


KEYED = "column: Default, key: {column: Option}"
SHAPES = {
    "code": (600, copied(code), "take: code"),
    "list": (1000, copied(bullets), "select: code"),
    "pages": (200, like_pages, "select: code"),
    "drifted": (2500, drifted, "column: Option"),
    "table": (2000, copied(table), KEYED),
    "markdown-table": (2000, copied(markdown_table, "md"), KEYED),
}


def write(folder: Path, pages: dict[str, str]) -> None:
    for file, body in pages.items():
        title = Path(file).stem
        html = f"<html><body><main><h1>{title}</h1>\n{body}</main></body></html>\n"
        (folder / file).write_text(f"# {title}\n\n{body}" if file.endswith(".md") else html)


def make(folder: Path, shape: str, times: int) -> Path:
    size, pages, steps = SHAPES[shape]
    if not folder.exists():
        folder.mkdir(parents=True)
        write(folder, pages(times * size, int))
        sides = "every: {page: 'a*'}, in: {page: 'b.*'}"
        (folder / "ikkan.yml").write_text(f"constraints:\n  copy: {{{sides}, {steps}}}\n")
        for arguments in (["init"], ["add", "."], ["commit", "-m", "Write the site"]):
            identity = ("-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.org")
            subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True)
        many = pages(times * size, lambda unit: unit + 500_000 * (unit % 20 == 5))
        few = pages(times * size, lambda unit: unit + 500_000 * (unit in (5, 25, 45)))
        translated = {file.replace(".", ".ja."): body for file, body in many.items()}
        for edit, written in {"many": many, "few": few, "translated": translated}.items():
            write(shutil.copytree(folder, folder.with_name(f"{folder.name}-{edit}")), written)
    return folder


def seconds(command: str, site: Path, limit: float = 600) -> float:
    """In a fresh copy, as commands write. Infinite if it was stopped."""
    with TemporaryDirectory() as scratch:
        copy = shutil.copytree(f"{site}-{EDITS[command]}" if command in EDITS else site, Path(scratch, "site"))
        with Path(scratch, "errors").open("w+") as errors:
            process = subprocess.Popen(
                [sys.executable, "-m", "ikkan", command, *COMMANDS[command]],
                cwd=copy,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (ceil(limit), ceil(limit))),
            )
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode > 1:
                errors.seek(0)
                raise RuntimeError(errors.read().strip().splitlines()[0])
    return usage.ru_utime + usage.ru_stime if process.returncode >= 0 else inf


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--shape", action="append", choices=SHAPES)
    parser.add_argument("--command", action="append", choices=COMMANDS)
    parser.add_argument("--keep", type=Path, help="write the sites here and leave them, as for a profiler")
    options, missed = parser.parse_args(), []
    with TemporaryDirectory() as scratch:
        for shape in options.shape or SHAPES:
            small, large = (make((options.keep or Path(scratch)) / f"{shape}-{n}", shape, n) for n in (1, 10))
            for command in options.command or COMMANDS:
                before = seconds(command, small)
                tenfold = seconds(command, large, 20 * before)
                base = (before + seconds(command, small)) / 2
                print(f"{shape:15} {command:13} {base:6.2f} s {tenfold:7.2f} s {tenfold / base:6.1f}x", flush=True)
                missed += [f"{command} on {shape}"] * (tenfold > MOST * base)
    sys.exit(f"over {MOST} times as long: {', '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
