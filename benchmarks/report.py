"""The size of a report with 5,000 findings, and how long it takes to open, beside an empty page in the same browser.

    python benchmarks/report.py [REPORT]

Writing the report takes a minute or so; name one that exists to time that instead.
Each finding is a paragraph of 40 words, a third of them Japanese, that differs from its copy in one word.
"""

import random
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

PAGES, PARAGRAPHS, WORDS, RUNS = 100, 50, 40, 3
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
    const painted = () => setTimeout(() => done(performance.now()));
    requestAnimationFrame(() => document.querySelector(selector) ? painted() : look(done));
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


def large_report(root: Path) -> Path:
    write_site(root)
    subprocess.run([sys.executable, "-m", "ikkan", "report", root, "-o", root / "report.html"])
    return root / "report.html"


def opening(chromium: Browser, address: str, selector: str) -> tuple[float, float]:
    """Medians in milliseconds, each run in a fresh profile: until it is painted, and the tab's processor time."""
    runs = []
    for _ in range(RUNS):
        with chromium.new_context() as context:
            page = context.new_page()
            tools = context.new_cdp_session(page)
            tools.send("Performance.enable")
            page.goto(address, wait_until="commit")
            painted = page.evaluate(PAINTED, selector)
            metrics = {each["name"]: each["value"] for each in tools.send("Performance.getMetrics")["metrics"]}
            runs.append((painted, 1000 * metrics["ProcessTime"]))
    return median(painted for painted, _ in runs), median(used for _, used in runs)


def main() -> None:
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        root = Path(scratch)
        report, empty = Path(sys.argv[1]).absolute() if sys.argv[1:] else large_report(root), root / "empty.html"
        empty.write_text("<!doctype html><p>Nothing")
        print(f"{report.stat().st_size / 1e6:.2f} MB")
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        floor, used = opening(chromium, empty.as_uri(), "p")
        print(f"an empty page: {floor:.0f} ms ({used:.0f} ms of processor time)")
        for view in ("overview", "findings"):
            took, used = opening(chromium, f"{report.as_uri()}#{view}", f"[data-view={view}] .finding")
            print(f"{view}: {took:.0f} ms ({used:.0f} ms of processor time), {took / floor:.1f} times an empty page")


if __name__ == "__main__":
    main()
