"""How many of `ikkan diff`'s warnings are worth acting on, counting one for each edit.

    python benchmarks/diff_quality.py DRIFTS [NAME ...]            on a sample of ordinary commits
    python benchmarks/diff_quality.py DRIFTS [NAME ...] --since 2y what still stands on the newest commit

DRIFTS holds NAME.bundle and NAME.jsonl. The verdicts are in labels/diff_verdicts.csv, and are model-labelled.
`--show` prints the edits that have none yet, to be judged.
"""

import argparse
import csv
import json
import random
import subprocess
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from ikkan.findings import fingerprint
from ikkan.project.model import open_project
from ikkan.workflows.diff import diff_project

LABELS = Path(__file__).parent / "labels/diff_verdicts.csv"
SAMPLES = (140, 140, 220)
"""The most commits of each history in three samples. The rules were mended from the first two."""
STRETCH, TUNED_ON, PERIOD = 25, 3, 5
"""The rules were written from three in every five stretches of 25 commits. The samples are from the other two."""


def git(folder, *arguments):
    return subprocess.run(["git", "-C", folder, *arguments], capture_output=True, text=True, check=True).stdout


def sample(clone, listing, number):
    drifts = {json.loads(line)["commit"] for line in listing.read_text(encoding="utf-8").splitlines()}
    commits = git(clone, "rev-list", "--reverse", "HEAD").split()
    unseen = [
        each for index, each in enumerate(commits) if index // STRETCH % PERIOD >= TUNED_ON and each not in drifts
    ]
    for size in SAMPLES[:number]:
        drawn = random.Random(listing.stem).sample(unseen, min(size, len(unseen)))
        unseen = [each for each in unseen if each not in drawn]
    return drawn


def edits(result, commit=None):
    """The findings of each change, by a name that stays the same from run to run."""
    found = defaultdict(list)
    for finding in result.findings:
        if behind := result.behind.get(finding):
            cause, made = behind.lead.cause, commit or behind.past.commit
            found[made[:10], fingerprint("edit", "", "", [cause.old], cause.new)[:8]].append((finding, behind.lead))
    return found


def show(name, key, found):
    cause, edited = found[0][1].cause, found[0][0].related[0].location
    print(f"\n## {name},{key[0]},{key[1]}\nEDIT in {edited}, under {cause.spot.statement.headings}")
    print(f"  - {quoted(cause.former)}\n  + {quoted(cause.spot.statement)}")
    for finding, lead in found[:4]:
        place = lead.spot.statement
        print(f"WARNING {finding.location}: {finding.message}\n  under {place.headings}: {quoted(place)}")
    print(f"({len(found)} places)")


def quoted(statement):
    return " ".join(statement.content)[:500] if statement else ""


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("drifts", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--since")
    parser.add_argument("--sample", type=int, choices=(1, 2, 3), default=3)
    parser.add_argument("--show", action="store_true")
    arguments = parser.parse_args()
    with LABELS.open(encoding="utf-8") as file:
        verdicts = {(row["history"], row["commit"], row["edit"]): row["verdict"] for row in csv.DictReader(file)}
    total = Counter()
    for bundle in sorted(arguments.drifts.glob("*.bundle")):
        name, listing = bundle.stem, bundle.with_suffix(".jsonl")
        if (arguments.names and name not in arguments.names) or not (arguments.since or listing.exists()):
            continue
        with tempfile.TemporaryDirectory() as clone:
            git(clone, "clone", "-q", bundle.resolve(), ".")
            project, found = open_project(clone), {}
            if arguments.since:
                found = edits(diff_project(project, since=arguments.since))
            commits = [] if arguments.since else sample(clone, listing, arguments.sample)
            for commit in commits:
                found |= edits(diff_project(project, since=f"{commit}~", until=commit), commit)
            count = Counter(verdicts.get((name, *key), "unjudged") for key in found)
            for key in found if arguments.show else ():
                if (name, *key) not in verdicts:
                    show(name, key, found[key])
        count.update(
            read=len(commits),
            edits=len(found),
            places=sum(map(len, found.values())),
            commits=len({key[0] for key in found}),
        )
        print(f"{name}: {summary(count)}", flush=True)
        total.update(count)
    print(summary(total))


def summary(count):
    told = f"{count['edits']} edits in {count['commits']} commits, at {count['places']} places"
    told += f", of {count['read']} commits" if count["read"] else ""
    return told + f": {count['yes']} worth acting on, {count['no']} not, {count['unjudged']} unjudged"


if __name__ == "__main__":
    main()
