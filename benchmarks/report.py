"""The size of a report with 5,000 findings, and how long it takes to open, beside an empty page in the same browser.

    python benchmarks/report.py

Each finding is a paragraph of 40 words, a third of them Japanese, that differs from its copy in one word.
"""

import random
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

PAGES, PARAGRAPHS, WORDS, RUNS = 100, 50, 40, 5
SETTINGS = """\
constraints:
  copies-agree:
    every: {page: 'guide/{name}.md'}
    in: {page: 'reference/{name}.md'}
    select: p
    key: {heading: h2}
"""
# The time since the navigation began, once the frame that has the element is painted.
PAINTED = """selector => new Promise(function look(done) {
    requestAnimationFrame(() => document.querySelector(selector) ? setTimeout(() => done(performance.now())) : look(done))
})"""
SEARCH = """() => new Promise(done => {
    const box = document.querySelector(".view:not([hidden]) [type=search]"), start = performance.now();
    box.value = "page-42";
    box.dispatchEvent(new Event("input"));
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
})"""


def write_site(root: Path) -> None:
    """The words are random, so that the report compresses worse than a real one."""
    chosen = random.Random(1)

    def word(is_japanese: bool) -> str:
        if is_japanese:
            return "".join(chr(chosen.randrange(0x4E00, 0x5600)) for _ in range(2)) + chosen.choice("のをにはがで")
        return "".join(chosen.choices("abcdefghijklmnopqrstuvwxyz", k=chosen.randint(3, 9)))

    for page in range(PAGES):
        texts = {"guide": [f"# Page {page}"], "reference": [f"# Page {page}"]}
        for paragraph in range(PARAGRAPHS):
            is_japanese = paragraph % 3 == 0
            words = [word(is_japanese) for _ in range(WORDS)]
            for parts in texts.values():
                words[WORDS // 2] = word(is_japanese)
                parts += [f"## Topic {paragraph}", ("" if is_japanese else " ").join(words)]
        for folder, parts in texts.items():
            (root / "docs" / folder).mkdir(parents=True, exist_ok=True)
            (root / "docs" / folder / f"page-{page}.md").write_text("\n\n".join(parts) + "\n", "utf-8")
    (root / "mkdocs.yml").write_text("site_name: Many findings\nplugins: []\n", "utf-8")
    (root / "ikkan.yml").write_text(SETTINGS, "utf-8")


def opening(chromium: Browser, address: str, selector: str, then: str = "") -> float:
    """The median, in milliseconds, each time in a fresh profile. With `then`, what that script measures afterwards."""
    times = []
    for _ in range(RUNS):
        with chromium.new_context() as context:
            page = context.new_page()
            page.goto(address, wait_until="commit")
            painted = page.evaluate(PAINTED, selector)
            times.append(page.evaluate(then) if then else painted)
    return median(times)


def main() -> None:
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        root = Path(scratch)
        report, empty = root / "report.html", root / "empty.html"
        write_site(root)
        empty.write_text("<!doctype html><p>Nothing")
        started = time.monotonic()
        subprocess.run([sys.executable, "-m", "ikkan", "report", root, "-o", report, "--jobs", "1"])
        print(f"{report.stat().st_size / 1e6:.2f} MB, written in {time.monotonic() - started:.0f} s")
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        floor = opening(chromium, empty.as_uri(), "p")
        print(f"an empty page: {floor:.0f} ms")
        for view in ("overview", "findings"):
            took = opening(chromium, f"{report.as_uri()}#{view}", f"[data-view={view}] .finding")
            print(f"{view}: {took:.0f} ms, {took / floor:.1f} times an empty page")
        print(f"a first search: {opening(chromium, f'{report.as_uri()}#findings', '.finding', SEARCH):.0f} ms")


if __name__ == "__main__":
    main()
