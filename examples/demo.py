"""Build the example site, then delete a paper from the laboratory's list in a scratch copy and watch that fail."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

SITE = Path(__file__).parent / "site"
PAPER = "Clock drift in a century of float gauges"


def run(folder: Path, *command: str) -> int:
    print(f"\n$ {' '.join(command)}", flush=True)
    return subprocess.run([sys.executable, "-m", *command], cwd=folder, stderr=subprocess.STDOUT).returncode


def main() -> int:
    print("examples/site, as committed:")
    consistent = run(SITE, "ikkan", "check")
    with TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(SITE, Path(scratch) / "site"))
        built = run(copy, "mkdocs", "build", "--strict")
        print(f'\nIn a scratch copy, "{PAPER}" is deleted from docs/en/publications.md:')
        page = copy / "docs/en/publications.md"
        lines = page.read_text(encoding="utf-8").splitlines(keepends=True)
        page.write_text("".join(line for line in lines if PAPER not in line), encoding="utf-8")
        drifted = run(copy, "mkdocs", "build", "--quiet")
    if (consistent, built, drifted) != (0, 0, 1):
        print("\nThe demo didn't go as it should: the site must pass, and the edited copy fail.")
        return 1
    print("\nThe build failed, as it should. examples/site/README.md has more edits to try.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
