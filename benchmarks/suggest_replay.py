"""Accept the suggestions at five commits of a history, and check the 50 commits after each.

    python benchmarks/suggest_replay.py NAME.bundle ... [--show]

A failure is one constraint that gains errors at one commit. labels/suggest_replay.csv says which are real, which come
of a harmless edit and which of a broken selection (model-labelled); --show prints the findings, to label new ones by.
"""

import argparse
import csv
from collections import Counter, defaultdict
from pathlib import Path

from suggest_histories import accepted_at, checked_at, clone, git, reusing_pages

LABELS = Path(__file__).parent / "labels" / "suggest_replay.csv"
STARTS, FOLLOWING = 5, 50


def failures(folder, start, following):
    """Each later commit with the findings that are new at it, by constraint and severity."""
    seen = set()
    accepted_at(folder, start)
    for commit in following:
        new = defaultdict(list)
        for finding in checked_at(folder, commit):
            if finding.fingerprint not in seen:
                new[finding.rule, finding.severity].append(finding)
        seen.update(finding.fingerprint for findings in new.values() for finding in findings)
        yield commit[:8], new


def measure(name, folder, labels, show):
    commits = git(folder, "rev-list", "--reverse", "HEAD").split()
    counts = Counter()
    for number in range(1, STARTS + 1):
        first = number * (len(commits) - FOLLOWING - 1) // STARTS
        for commit, new in failures(folder, commits[first], commits[first + 1 : first + 1 + FOLLOWING]):
            errors = {labels.get((name, commit, rule), "unlabelled") for rule, severity in new if severity == "error"}
            counts.update(commits=1, warned=any(severity == "warning" for _, severity in new))
            counts.update(failed=bool(errors), wrongly=bool(errors - {"real"}), unlabelled="unlabelled" in errors)
            for (rule, severity), findings in new.items() if show else ():
                print(f"{name},{commit},{rule}: {severity}")
                print(*(f"    {each.location}: {each.kind}: {each.message[:200]}" for each in findings[:3]), sep="\n")
    print(
        f"{name}: of {counts['commits']} commits, {counts['failed']} get a new error, {counts['wrongly']} of them one "
        f"that isn't real ({counts['unlabelled']} unlabelled); {counts['warned']} get a new warning",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("bundles", nargs="+", type=Path)
    parser.add_argument("--show", action="store_true")
    arguments = parser.parse_args()
    with LABELS.open(encoding="utf-8") as file:
        labels = {(row["history"], row["commit"], row["constraint"]): row["label"] for row in csv.DictReader(file)}
    for bundle in arguments.bundles:
        with clone(bundle) as folder, reusing_pages():
            measure(bundle.stem, folder, labels, arguments.show)


if __name__ == "__main__":
    main()
