"""The watcher and the pre-commit hook on Traefik's documentation, against its full `mkdocs build`.

    python benchmarks/editing.py TRAEFIK [--saves N]

It works on a copy. Memory and idle time are read from /proc, so it needs Linux.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

BIN = Path(sys.executable).parent
PROVIDERS = "reference/install-configuration/providers"
TEN_PAGES = [
    *(f"{PROVIDERS}/{name}.md" for name in ("docker", "swarm", "hashicorp/nomad", "hashicorp/consul-catalog")),
    *(f"{PROVIDERS}/{name}.md" for name in ("kv/etcd", "kv/redis", "kv/zk", "others/ecs", "others/http")),
    "reference/install-configuration/configuration-options.md",
]
NAMED = f"""\
constraints:
  provider-options-are-listed:
    every: {{page: {json.dumps(TEN_PAGES[:-1])}, column: Field}}
    in: {{page: {TEN_PAGES[-1]}, column: 1}}
    ignore_case: true
"""
EVERY_PAGE = f"""\
  provider-flags-exist:
    every: {{page: "**", select: "pre, code", match: '--(providers\\.docker\\.[\\w.]+)'}}
    in: {{page: {TEN_PAGES[-1]}, column: 1}}
    ignore_case: true
"""
HOOK = """\
repos:
  - repo: local
    hooks: [{id: ikkan, name: ikkan, entry: ikkan check, language: system, pass_filenames: false, always_run: true}]
"""


class Cost(NamedTuple):
    """In seconds. On a busy machine only CPU time means much."""

    wall: float
    cpu: float


def middle(costs: Sequence[Cost]) -> Cost:
    return Cost(median(cost.wall for cost in costs), median(cost.cpu for cost in costs))


def timed(*command: str | Path, cwd: Path) -> Cost:
    environment = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}", "PRE_COMMIT_HOME": f"{cwd}-home"}
    start, before = time.perf_counter(), os.times()
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    wall, after = time.perf_counter() - start, os.times()
    if (done.returncode and "Checked" not in done.stdout) or "selects nothing" in done.stdout:
        raise SystemExit(done.stdout + done.stderr)
    return Cost(wall, after.children_user + after.children_system - before.children_user - before.children_system)


class Watcher:
    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self.process, self._saves = process, 0
        self.verdict()

    def verdict(self) -> dict:
        assert self.process.stdout
        return json.loads(self.process.stdout.readline())

    def save(self, page: Path, text: str) -> Cost:
        """Atomically, with a mistake that no earlier save had. The verdict must name it."""
        self._saves += 1
        flag = f"providers.docker.unknown{self._saves}"
        aside = page.with_name(f".{page.name}.tmp")
        aside.write_text(f"{text}\n\nSet `--{flag}`.\n", encoding="utf-8")
        before, start = cpu_seconds(self.process.pid), time.perf_counter()
        aside.replace(page)
        while not any(flag in finding["message"] for finding in self.verdict()["findings"]):
            pass
        return Cost(time.perf_counter() - start, cpu_seconds(self.process.pid) - before)


def megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def cpu_seconds(pid: int) -> float:
    """With that of the programs that it has run."""
    own = sum(int((task / "schedstat").read_text().split()[0]) for task in Path(f"/proc/{pid}/task").iterdir()) / 1e9
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[13:15]
    return own + sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def writable_copy(site: Path, target: Path) -> Path:
    shutil.copytree(site, target, copy_function=shutil.copyfile)
    for path in (target, *target.rglob("*/")):
        path.chmod(0o755)
    return target


@contextmanager
def watching(root: Path) -> Iterator[Watcher]:
    with subprocess.Popen([BIN / "ikkan", "watch", "--format", "json"], cwd=root, stdout=subprocess.PIPE) as process:
        try:
            yield Watcher(process)
        finally:
            process.terminate()


def report(what: str, cost: Cost, build: Cost, target: int | None = None) -> bool:
    shares = "".join(f"{own:7.3f} s  1/{whole / own:<6.1f}" for own, whole in zip(cost, build, strict=True))
    print(f"{what:<46}{shares}" + (f"(at most 1/{target})" if target else ""))
    return target is None or cost.wall <= build.wall / target


def hook(root: Path, build: Cost) -> list[bool]:
    """In a new process each time, after an edit to one of the pages."""
    page = root / "docs" / TEN_PAGES[1]

    def after_edits(*command: str) -> Cost:
        costs = []
        for _ in range(5):
            page.write_text(f"{page.read_text(encoding='utf-8')}\nAn edit.\n", encoding="utf-8")
            costs.append(timed(*command, cwd=root))
        return middle(costs)

    (root / ".pre-commit-config.yaml").write_text(HOOK)
    (root / "ikkan.yml").write_text(NAMED)
    for command in (("git", "init"), ("git", "add", "."), ("ikkan", "check")):
        timed(*command, cwd=root)
    met = [report("hook, ten pages", after_edits("ikkan", "check"), build, 5)]
    report("hook, ten pages, with pre-commit's own start", after_edits("pre-commit", "run", "--all-files"), build)
    report("hook, ten pages, no cache", after_edits("ikkan", "check", "--no-cache"), build)
    (root / "ikkan.yml").write_text(NAMED + EVERY_PAGE)
    report("hook, every page, first run", timed("ikkan", "check", cwd=root), build)
    report("hook, every page", after_edits("ikkan", "check"), build)
    return met


def watcher(root: Path, build: Cost, saves: int) -> list[bool]:
    pages = sorted((root / "docs").rglob("*.md"), key=lambda page: (page.stat().st_size, page))
    texts = {page: page.read_text(encoding="utf-8") for page in pages if not page.name.startswith("include-")}
    pages = list(texts)
    with watching(root) as running:
        times = []
        for page in pages[2::4]:  # of all sizes, so the median is a typical page's
            time.sleep(0.1)
            times.append(running.save(page, texts[page]))
        met = [report(f"save to verdict, median of {len(times)} pages", middle(times), build, 25)]
        report(
            "save to verdict, ninth decile",
            Cost(*(quantiles(each, n=10)[-1] for each in zip(*times, strict=True))),
            build,
        )
        time.sleep(1)
        before = cpu_seconds(running.process.pid)
        time.sleep(10)
        idle = cpu_seconds(running.process.pid) - before
        print(f"CPU time in 10 idle seconds: {idle * 1000:.2f} ms")
        typical, sizes = pages[len(pages) // 2 - 5 : len(pages) // 2 + 5], {}
        for number in range(1, saves + 1):
            running.save(page := typical[number % len(typical)], texts[page])
            if number % max(1, saves // 10) == 0:
                sizes[number] = megabytes(running.process.pid)
    print("memory after saves:", ", ".join(f"{number}: {size:.1f} MB" for number, size in sizes.items()))
    first, *_, last = sizes.values()
    return [*met, idle < 0.01, last < first * 1.05]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("traefik", type=Path)
    parser.add_argument("--saves", type=int, default=1000, help="how many saves memory is followed over (2 or more)")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        root = writable_copy(arguments.traefik, Path(folder, "site"))
        build = middle([timed("mkdocs", "build", "-d", Path(folder, "built"), cwd=root) for _ in range(3)])
        print(f"{'':<48}{'wall time':<19}CPU time")
        report("mkdocs build", build, build)
        met = [*hook(root, build), *watcher(root, build, arguments.saves)]
    sys.exit(0 if all(met) else "a target was missed")


if __name__ == "__main__":
    main()
