"""The findings of `ikkan links` on real histories, and how many of them are real.

    python benchmarks/links_quality.py REPOSITORY [REPOSITORY ...]

Each is cloned, and checked at its last commit and at three quarters, a half and a quarter of its history. A finding
counts once. One that has no verdict in labels/links_verdicts.csv (model-labelled) is printed with its context.
It is real if the link leads to the wrong place, or its label misspells that or calls it by a name that a reader
won't find there. One that a maintainer might well leave is not.
"""

import csv
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from ikkan.project.model import open_project
from ikkan.workflows.links import link_findings

VERDICTS = Path(__file__).parent / "labels/links_verdicts.csv"


def git(folder, *arguments):
    return subprocess.run(["git", "-C", folder, *arguments], check=True, capture_output=True, text=True).stdout


def print_lines(root, place, before, after):
    lines = (root / place.file).read_text("utf-8", "replace").splitlines()
    for number in range(max(place.line - before, 1), min(place.line + after, len(lines)) + 1):
        if line := lines[number - 1].strip():
            start = max(place.column - 120, 0) if number == place.line else 0
            print(f"    {'>' if number == place.line else ' '} {line[start : start + 260]}")


def print_finding(root, finding):
    print(f"{root.name} {finding.fingerprint} {finding.kind} {finding.location}\n  {finding.message}")
    print_lines(root, finding.location, 1, 1)
    for note in finding.related[:2]:
        print(f"  {note.location}: {note.note}")
        print_lines(root, note.location, 0, 2)


def judged(repository, verdicts):
    """The verdicts on the findings of the last commit, and on those of all four."""
    found, last = {}, None
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, repository.name)
        git(scratch, "clone", "--shared", repository.resolve(), root)
        commits = git(root, "rev-list", "--first-parent", "HEAD").split()
        for quarter in range(4):
            git(root, "checkout", commits[quarter * len(commits) // 4])
            for finding in link_findings(open_project(root)).findings:
                verdict = verdicts.get((root.name, finding.fingerprint), "not judged")
                if verdict == "not judged" and finding.fingerprint not in found:
                    print_finding(root, finding)
                found[finding.fingerprint] = verdict
            last = Counter(found.values()) if last is None else last
    return last, Counter(found.values())


def main(repositories):
    rows = csv.DictReader(VERDICTS.read_text("utf-8").splitlines())
    verdicts = {(row["site"], row["fingerprint"]): row["verdict"] for row in rows}
    scores = {each.name: judged(each, verdicts) for each in map(Path, repositories)}
    scores["all"] = [sum(column, Counter()) for column in zip(*scores.values(), strict=True)]
    for name, (last, every) in scores.items():
        print(f"{name}: {last['real']} of {last.total()} are real now, {every['real']} of {every.total()} in all")


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
