"""Accept the top 20 at several commits of MkDocs' documentation, and check the next 50 commits.

    python benchmarks/suggest_replay.py mkdocs-docs.fi.xz [--show]

Each failure is one constraint that gains findings at one commit. labels/suggest_replay.csv sorts them (model-labelled);
--show prints the findings, to label new ones by.
"""

import argparse
import csv
import lzma
import subprocess
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import ikkan
from ikkan.project.model import open_project
from ikkan.workflows.suggest import accept, suggested_file

LABELS = Path(__file__).parent / "labels" / "suggest_replay.csv"
STARTS = range(75, 500, 50)
FOLLOWING = 50
CONFIG = "site_name: Replay\nmarkdown_extensions: [admonition, attr_list, def_list]\n"


class Failure(NamedTuple):
    start: int
    commit: int
    constraint: str
    severity: str


def git(folder, *arguments, stdin=None):
    return subprocess.run(["git", "-C", folder, *arguments], input=stdin, check=True, capture_output=True).stdout


def replay(folder, commits, start, show):
    """How many constraints were accepted at this commit, and their failures."""
    git(folder, "checkout", "--force", commits[start - 1])
    suggested_file(open_project(folder)).unlink(missing_ok=True)
    suggestions = ikkan.suggest(folder)
    accept(open_project(folder), suggestions)
    if show:
        print("".join(suggestion.yaml for suggestion in suggestions))
    seen = {finding.fingerprint for suggestion in suggestions for finding in suggestion.findings}
    failures = []
    for number, commit in enumerate(commits[start : start + FOLLOWING] if suggestions else (), start + 1):
        git(folder, "checkout", "--force", commit)
        new = defaultdict(list)
        for finding in ikkan.check(folder):
            if finding.fingerprint not in seen:
                new[Failure(start, number, finding.rule, finding.severity)].append(finding)
        for failure, findings in new.items():
            seen.update(finding.fingerprint for finding in findings)
            failures.append(failure)
            if show:
                print("!", *failure, *(f"\n!     {each.location}: {each.message}" for each in findings[:3]))
    return len(suggestions), failures


def report(accepted, failures):
    with LABELS.open(encoding="utf-8") as file:
        labels = {
            (int(row["start"]), int(row["commit"]), row["constraint"]): row["label"] for row in csv.DictReader(file)
        }
    labelled = [(failure, labels.get(failure[:3], "unlabelled")) for failure in failures]
    broken = {(failure.start, failure.constraint) for failure, label in labelled if label == "broken"}
    print(f"{accepted} constraints, of which {len(broken)} broke on their selection ({len(broken) / accepted:.1%})")
    for severity in ("error", "warning"):
        counts = Counter(label for failure, label in labelled if failure.severity == severity)
        print(f"{severity}s:", ", ".join(f"{count} {label}" for label, count in sorted(counts.items())) or "none")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("stream", type=Path, help="a git fast-import stream, compressed with xz")
    parser.add_argument("--show", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        git(folder, "init", "--initial-branch", "main")
        git(folder, "fast-import", stdin=lzma.decompress(arguments.stream.read_bytes()))
        Path(folder, "mkdocs.yml").write_text(CONFIG, encoding="utf-8")
        commits = git(folder, "rev-list", "--reverse", "main").decode().split()
        runs = [replay(folder, commits, start, arguments.show) for start in STARTS]
    report(sum(accepted for accepted, _ in runs), [failure for _, failures in runs for failure in failures])


if __name__ == "__main__":
    main()
