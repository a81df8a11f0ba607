"""Remake docs/images/report.png: the report of examples/site after two edits that break it.

python benchmarks/report_picture.py
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

REPOSITORY = Path(__file__).resolve().parents[1]
PICTURE = REPOSITORY / "docs/images/report.png"
EDITS = (("docs/en/tidegauge/options.md", "`10`", "`15`"), ("docs/ja/members/isobe.md", "N-405", "N-406"))


def drifted_example(folder: Path) -> Path:
    site = shutil.copytree(
        REPOSITORY / "examples/site", folder / "site", ignore=shutil.ignore_patterns(".ikkan", "site")
    )
    for name, old, new in EDITS:
        text = (site / name).read_text("utf-8")
        assert old in text, f"{name} no longer has {old}"
        (site / name).write_text(text.replace(old, new), "utf-8")
    # A history that begins today, as a new project's would.
    identity = ["-c", "user.name=Docs", "-c", "user.email=docs@example.org", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], ["commit", "-m", "Add the site"]):
        subprocess.run(["git", *identity, *command], cwd=site, check=True, capture_output=True)
    return site


def main() -> None:
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        report = Path(scratch) / "report.html"
        subprocess.run([sys.executable, "-m", "ikkan", "report", drifted_example(Path(scratch)), "-o", report])
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-lcd-text"])
        page = chromium.new_page(viewport={"width": 1120, "height": 800}, device_scale_factor=1.125)
        page.goto(report.as_uri())
        last = page.locator("#first-findings .card").last.bounding_box()
        clip = {"x": 0, "y": 0, "width": 1120, "height": last["y"] + last["height"] + 12}
        page.screenshot(path=PICTURE, full_page=True, clip=clip)
    print(f"{PICTURE.relative_to(REPOSITORY)}: {PICTURE.stat().st_size / 1000:.0f} KB")


if __name__ == "__main__":
    main()
