"""Install ikkan into new environments outside the checkout, and use it there. Also times `ikkan --help`.

Usage: python benchmarks/clean_install.py PYTHON...

Each interpreter gets the built wheel and the `git+file://` URL of the last commit, with and without `[ja]`.
"""

import json
import re
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

REPOSITORY = Path(__file__).resolve().parents[1]
COMMANDS = ("explain papers-in-lab-list", "suggest", "duplicates", "objects", "links", "inclusions", "report -o r.html")


def run(*command: object, cwd: Path | None = None, status: int = 0) -> subprocess.CompletedProcess[str]:
    result = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, encoding="utf-8")
    if result.returncode != status:
        sys.exit(f"{command} exited {result.returncode}, not {status}:\n{result.stdout}{result.stderr}")
    return result


def use(programs: Path, site: Path, japanese: bool) -> None:
    warned = "bigrams" in run(programs / "ikkan", "check", cwd=site).stderr
    if warned == japanese:
        sys.exit("the warning about bigrams must show just when [ja] is missing")
    run(programs / "mkdocs", "build", cwd=site)
    for command in COMMANDS:
        run(programs / "ikkan", *command.split(), cwd=site)
    page = site / "docs/ja/publications.md"
    page.write_text(page.read_text(encoding="utf-8").replace("週巻き", "日巻き"), encoding="utf-8")
    checked = json.loads(run(programs / "ikkan", "check", "--format", "json", cwd=site, status=1).stdout)
    built = run(programs / "mkdocs", "build", cwd=site, status=1).stderr
    if not all(finding["message"] in built for finding in checked["findings"]):
        sys.exit("the plugin and the command disagree")


def first_screen(programs: Path, folder: Path) -> None:
    """The README's commands and hook, on a repository with one copy left behind."""
    git = ("git", "-c", "user.name=Docs", "-c", "user.email=docs@example.org")
    (folder / "docs").mkdir(parents=True)
    run(*git, "init", cwd=folder)
    for names, version in ((("swarm", "docker"), "v3.4"), (("swarm",), "v3.6")):
        for name in names:
            (folder / f"docs/{name}.md").write_text(f"# {name}\n\nRun `acme/proxy:{version}`.\n", encoding="utf-8")
        run(*git, "add", "-A", cwd=folder)
        run(*git, "commit", "-m", version, cwd=folder)
    readme = (REPOSITORY / "README.md").read_text(encoding="utf-8").partition("\n## ")[0]
    said = [
        run(programs / "ikkan", *line.split(), cwd=folder).stdout
        for line in re.findall(r"(?m)^ikkan (\w+ --[^#\n]+)", readme)
    ]
    hook = re.search(r"(?s)```yaml\n(.*?)```", readme)[1].replace("/path/to/ikkan", str(REPOSITORY))
    commit = run(*git, "rev-parse", "HEAD", cwd=REPOSITORY).stdout.strip()
    (folder / ".pre-commit-config.yaml").write_text(hook.replace("COMMIT", commit), encoding="utf-8")
    run(*git, "add", "-A", cwd=folder)
    said.append(
        run(sys.executable, "-m", "pre_commit", "run", "--from-ref", "HEAD~", "--to-ref", "HEAD", cwd=folder).stdout
    )
    if not all("docs/docker.md" in each for each in said):
        sys.exit(f"the README's first screen missed the copy: {said}")


def help_ratio(programs: Path) -> float:
    def seconds(*command: object) -> float:
        start = time.perf_counter()
        run(*command)
        return time.perf_counter() - start

    return statistics.median(
        seconds(programs / "ikkan", "--help") / seconds(programs / "python", "-c", "import click") for _ in range(21)
    )


def main(pythons: list[str]) -> None:
    with TemporaryDirectory() as scratch:
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", scratch, REPOSITORY)
        [wheel] = Path(scratch).glob("*-py3-none-any.whl")
        git = "git+" + REPOSITORY.as_uri().replace("//", "//localhost", 1)  # pip 23 wants a host after `NAME @`
        for python in pythons:
            for origin, url in (("wheel", wheel.as_uri()), ("git", git)):
                environment, site = Path(scratch) / "environment", Path(scratch) / "site"
                run(python, "-m", "venv", "--clear", environment)
                programs = environment / "bin"
                for extra in ("", "[ja]"):
                    run(programs / "pip", "install", f"ikkan{extra} @ {url}")
                    shutil.rmtree(site, ignore_errors=True)
                    shutil.copytree(REPOSITORY / "examples/site", site)
                    use(programs, site, japanese=bool(extra))
                first_screen(programs, Path(mkdtemp(dir=scratch)))
                version = run(python, "--version").stdout.strip()
                print(f"{version}, {origin}: works with and without [ja]; --help takes {help_ratio(programs):.2f}x")


if __name__ == "__main__":
    main(sys.argv[1:] or [sys.executable])
