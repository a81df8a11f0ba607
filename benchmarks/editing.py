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
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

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


def timed(*command: str | Path, cwd: Path) -> float:
    start = time.perf_counter()
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    if done.returncode not in (0, 1) or "selects nothing" in done.stdout:
        raise SystemExit(done.stdout + done.stderr)
    return time.perf_counter() - start


class Watcher:
    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self.process, self._saves = process, 0
        self.verdict()

    def verdict(self) -> dict:
        assert self.process.stdout
        return json.loads(self.process.stdout.readline())

    def save(self, page: Path, text: str) -> float:
        """Atomically, with a mistake that no earlier save had. The verdict must name it."""
        self._saves += 1
        flag = f"providers.docker.unknown{self._saves}"
        aside = page.with_name(f".{page.name}.tmp")
        aside.write_text(f"{text}\n\nSet `--{flag}`.\n", encoding="utf-8")
        start = time.perf_counter()
        aside.replace(page)
        while not any(flag in finding["message"] for finding in self.verdict()["findings"]):
            pass
        return time.perf_counter() - start

    def megabytes(self) -> float:
        return int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6

    def cpu_seconds(self) -> float:
        tasks = Path(f"/proc/{self.process.pid}/task").iterdir()
        return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9


@contextmanager
def watching(root: Path) -> Iterator[Watcher]:
    with subprocess.Popen([BIN / "ikkan", "watch", "--format", "json"], cwd=root, stdout=subprocess.PIPE) as process:
        try:
            yield Watcher(process)
        finally:
            process.terminate()


def report(what: str, seconds: float, build: float, target: int | None = None) -> bool:
    print(f"{what:<58}{seconds:6.3f} s  1/{build / seconds:.1f}" + (f"  (at most 1/{target})" if target else ""))
    return target is None or seconds <= build / target


def hook(root: Path, build: float) -> list[bool]:
    """The hook's command, in a new process each time."""
    met = []
    for name, settings in (("ten pages", NAMED), ("every page", NAMED + EVERY_PAGE)):
        (root / "ikkan.yml").write_text(settings)
        page = root / "docs" / TEN_PAGES[1]
        uncached = [timed(BIN / "ikkan", "check", "--no-cache", cwd=root) for _ in range(5 if settings == NAMED else 1)]
        timed(BIN / "ikkan", "check", cwd=root)
        cached = []
        for number in range(5):
            page.write_text(f"{page.read_text(encoding='utf-8')}\nEdit {number}.\n", encoding="utf-8")
            cached.append(timed(BIN / "ikkan", "check", cwd=root))
        met.append(report(f"hook, {name}, one of them edited", median(cached), build, 5 if settings == NAMED else None))
        report(f"hook, {name}, no cache", median(uncached), build)
    return met


def watcher(root: Path, build: float, saves: int) -> list[bool]:
    pages = sorted((root / "docs").rglob("*.md"), key=lambda page: (page.stat().st_size, page))
    texts = {page: page.read_text(encoding="utf-8") for page in pages if not page.name.startswith("include-")}
    pages = list(texts)
    with watching(root) as running:
        times = []
        for page in pages[2::4]:  # of all sizes, so the median is a typical page's
            time.sleep(0.1)
            times.append(running.save(page, texts[page]))
        met = [report(f"save to verdict, median of {len(times)} pages", median(times), build, 25)]
        report("save to verdict, ninth decile", quantiles(times, n=10)[-1], build)
        time.sleep(1)
        before = running.cpu_seconds()
        time.sleep(10)
        idle = running.cpu_seconds() - before
        print(f"CPU time in 10 idle seconds: {idle * 1000:.2f} ms")
        typical, sizes = pages[len(pages) // 2 - 5 : len(pages) // 2 + 5], {}
        for number in range(1, saves + 1):
            running.save(page := typical[number % len(typical)], texts[page])
            if number % max(1, saves // 10) == 0:
                sizes[number] = running.megabytes()
    print("memory after saves:", ", ".join(f"{number}: {size:.1f} MB" for number, size in sizes.items()))
    first, *_, last = sizes.values()
    return [*met, idle < 0.01, last < first * 1.05]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("traefik", type=Path)
    parser.add_argument("--saves", type=int, default=1000, help="how many saves memory is followed over (2 or more)")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        root = Path(shutil.copytree(arguments.traefik, Path(folder, "site"), copy_function=shutil.copyfile))
        for path in (root, *root.rglob("*/")):
            path.chmod(0o755)
        build = median(timed(BIN / "mkdocs", "build", "-d", Path(folder, "built"), cwd=root) for _ in range(3))
        print(f"{'mkdocs build':<58}{build:6.3f} s")
        met = [*hook(root, build), *watcher(root, build, arguments.saves)]
    sys.exit(0 if all(met) else "a target was missed")


if __name__ == "__main__":
    main()
