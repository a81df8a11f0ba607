"""Two edits in a scratch copy of the example site: one that `ikkan fix` follows up, and one that fails the build."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

SITE = Path(__file__).parent / "site"
OPTIONS, PAPERS = "docs/en/tidegauge/options.md", "docs/en/publications.md"
PAPER = "Clock drift in a century of float gauges"
GIT = ("git", "-c", "user.name=Demo", "-c", "user.email=demo@example.org", "-c", "commit.gpgsign=false")


def run(folder: Path, *command: str) -> int:
    print(f"\n$ {' '.join(command)}", flush=True)
    return subprocess.run([sys.executable, "-m", *command], cwd=folder, stderr=subprocess.STDOUT).returncode


def change_a_default(copy: Path) -> list[int]:
    print(f"\nThe default of --interval goes from 10 to 15 in {OPTIONS}, and nowhere else:")
    page = copy / OPTIONS
    page.write_text(page.read_text(encoding="utf-8").replace("`10`", "`15`"), encoding="utf-8")
    return [run(copy, "ikkan", *command) for command in (("diff", "--strict"), ("fix",), ("check",))]


def delete_a_paper(copy: Path) -> int:
    print(f'\nThen "{PAPER}" is deleted from {PAPERS}:')
    page = copy / PAPERS
    lines = page.read_text(encoding="utf-8").splitlines(keepends=True)
    page.write_text("".join(line for line in lines if PAPER not in line), encoding="utf-8")
    return run(copy, "mkdocs", "build", "--quiet")


def main() -> int:
    print("A scratch copy of examples/site, as committed:")
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        copy = Path(shutil.copytree(SITE, Path(scratch) / "site"))
        (copy / ".gitignore").write_text("site/\n", encoding="utf-8")
        for arguments in (("init",), ("add", "--all"), ("commit", "--no-verify", "--message", "Start")):
            subprocess.run([*GIT, *arguments], cwd=copy, check=True, capture_output=True)
        statuses = [run(copy, "mkdocs", "build", "--strict"), *change_a_default(copy), delete_a_paper(copy)]
    if statuses != [0, 1, 0, 0, 1]:
        print("\nThe demo didn't go as it should: the first edit must be fixed, and the second fail the build.")
        return 1
    print("\nThe build failed, as it should. examples/site/README.md has more edits to try.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
