"""How many real drifts would have been caught, had the suggestions been accepted at the commit before each.

    python benchmarks/suggest_drifts.py FOLDER [NAME ...] [--show]

FOLDER holds NAME.bundle beside NAME.jsonl. A drift is caught if its commit gives a new finding that points, itself or
by its other side, within two lines of a place that was left behind; within 60 for an added item, which belongs
anywhere in its list. --show prints each drift with the constraints that caught it.
"""

import argparse
import json
from collections import Counter
from itertools import groupby
from pathlib import Path

from suggest_histories import accepted_at, checked_at, clone


def catches(finding, drift):
    room = 60 if drift["kind"] == "added" else 2
    return any(
        place.file == file and place.line - room <= line <= (place.end_line or place.line) + room
        for place in (finding.location, *(related.location for related in finding.related))
        for file, line in drift["stale"]
    )


def measure(folder, drifts, show):
    counts = Counter()
    for commit, together in groupby(drifts, lambda drift: drift["commit"]):
        holding = {each.name for each in accepted_at(folder, f"{commit}~1") if each.holds}
        findings = checked_at(folder, commit)
        for drift in together:
            rules = {finding.rule for finding in findings if finding.kind != "empty" and catches(finding, drift)}
            counts.update(drifts=1, holding=bool(rules & holding), all=bool(rules))
            if show:
                print(f"  {commit[:7]} {drift['kind']} {drift['old'][:40]!r} {drift['new'][:40]!r}:", *sorted(rules))
    return counts


def summary(counts):
    return "of {drifts}, --accept all catches {holding}, and with --keep-differences {all}".format_map(counts)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--show", action="store_true")
    arguments = parser.parse_args()
    total = Counter()
    for name in arguments.names or sorted(path.stem for path in arguments.folder.glob("*.jsonl")):
        lines = (arguments.folder / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
        with clone(arguments.folder / f"{name}.bundle") as folder:
            counts = measure(folder, map(json.loads, lines), arguments.show)
        print(f"{name}: {summary(counts)}", flush=True)
        total.update(counts)
    print(summary(total))


if __name__ == "__main__":
    main()
