"""`ikkan duplicates` on real sites: how many of its first findings are real, and its time against the site's build.

    python benchmarks/duplicates.py ../shared/data/sites [FOLDER OF BUILT HTML ...]

The verdicts in labels/duplicates_verdicts.json are model-labelled. A finding with no verdict counts as a false alarm.
"""

import json
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

BIN = Path(sys.executable).parent
VERDICTS = Path(__file__).parent / "labels/duplicates_verdicts.json"
ROUNDS = 3


def verdicts_of(findings: list[dict]) -> list[bool | None]:
    """Whether each is a real disagreement; None if it has no label."""
    labels = json.loads(VERDICTS.read_text("utf-8"))["findings"]
    real = {label["fingerprint"]: label["real"] for label in labels}
    return [real.get(finding["fingerprint"]) for finding in findings]


def timed(program: str, *arguments: str | Path) -> tuple[float, str]:
    """CPU seconds, and standard output."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run([BIN / program, *arguments], capture_output=True, check=True, encoding="utf-8")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, done.stdout


def duplicates(site: Path) -> tuple[float, dict]:
    seconds, output = timed("ikkan", "duplicates", site, "--format=json", "--jobs=1")
    return seconds, json.loads(output)


def describe(site: Path) -> list[dict]:
    seconds, result = duplicates(site)
    kinds = dict(Counter(finding["kind"] for finding in result["findings"]))
    print(f"{site}: {result['summary']['pages']} pages, {len(result['findings'])} findings {kinds}, {seconds:.1f} s")
    return result["findings"]


def against_build(site: Path) -> None:
    built, ratios = site.parent / "built", []
    for _ in range(ROUNDS):
        build, _ = timed("mkdocs", "build", "--quiet", "--config-file", site / "mkdocs.yml", "--site-dir", built)
        seconds, _ = duplicates(built)
        ratios.append(seconds / build)
        print(f"  build {build:.2f} s, duplicates on its HTML {seconds:.2f} s")
    print(f"  median ratio {statistics.median(ratios):.2f}")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("mkdocs", "fastapi", "traefik"):
            site = shutil.copytree(Path(sys.argv[1], name), Path(scratch, name), copy_function=shutil.copyfile)
            site.chmod(0o755)
            verdicts = verdicts_of(describe(site)[:20])
            print(f"  of the first {len(verdicts)}: {verdicts.count(True)} real, {verdicts.count(None)} with no label")
        against_build(site)
    for folder in sys.argv[2:]:
        describe(Path(folder))


if __name__ == "__main__":
    main()
