"""On real sites: how many of the top 20 are worth keeping, and whether those that are accepted protect anything.

    python benchmarks/suggest_quality.py NAME=FOLDER ... [--show]

labels/suggest_verdicts.csv has a model-labelled verdict for each site and ID; --show prints the suggestions, to label
new ones by. Each site is copied. All that hold are accepted and checked. Then, one constraint at a time, an item's
lines are deleted from the source of its containing side, which must give a finding.
"""

import argparse
import csv
import shutil
import tempfile
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import ikkan
from ikkan.project.model import open_project
from ikkan.workflows.check import check_project
from ikkan.workflows.suggest import accept

VERDICTS = Path(__file__).parent / "labels" / "suggest_verdicts.csv"


def lines_of_one_item(outcome):
    """Where the containing side has the last item that was found, by file."""
    comparison, match = next((each, m) for each in outcome.comparisons for m in reversed(each.forward) if m.found)
    same = [
        item for item in comparison.other.items if (item.key, item.value) == (match.closest.key, match.closest.value)
    ]
    lines = defaultdict(set)
    for item in [match.closest, *same]:
        lines[item.location.file].add(item.location.line)
    return lines


def notices_a_removal(project, constraint, lines):
    originals = {project.root / file: (project.root / file).read_bytes() for file in lines}
    for (path, content), numbers in zip(originals.items(), lines.values(), strict=True):
        path.write_bytes(b"\n".join(line for n, line in enumerate(content.split(b"\n"), 1) if n not in numbers))
    findings = check_project(replace(project, settings=replace(project.settings, constraints=(constraint,)))).findings
    for path, content in originals.items():
        path.write_bytes(content)
    return bool(findings)


def measure(name, root, verdicts, show):
    suggestions = ikkan.suggest(root)
    counts = Counter(verdicts.get((name, suggestion.id), "unlabelled") for suggestion in suggestions)
    print(
        f"{name}: of the top {len(suggestions)}, "
        + ", ".join(f"{n} {verdict}" for verdict, n in sorted(counts.items()))
    )
    for suggestion in suggestions if show else ():
        print(f"  {suggestion.id} {suggestion.name} holds={suggestion.holds}: {suggestion.reason}")
    accept(open_project(root), [suggestion for suggestion in suggestions if suggestion.holds])
    project = open_project(root)
    result = check_project(project)
    removals = [(outcome.constraint, lines_of_one_item(outcome)) for outcome in result.outcomes]
    silent = [constraint.name for constraint, lines in removals if not notices_a_removal(project, constraint, lines)]
    print(
        f"  {len(removals)} accepted, {len(result.findings)} findings; {len(removals) - len(silent)} notice a removal",
        *silent,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sites", nargs="+", metavar="NAME=FOLDER")
    parser.add_argument("--show", action="store_true")
    arguments = parser.parse_args()
    with VERDICTS.open(encoding="utf-8") as file:
        verdicts = {(row["site"], row["id"]): row["verdict"] for row in csv.DictReader(file)}
    for name, _, folder in (site.partition("=") for site in arguments.sites):
        with tempfile.TemporaryDirectory() as scratch:
            copy = shutil.copytree(folder, Path(scratch, name), symlinks=True, copy_function=shutil.copyfile)
            measure(name, copy, verdicts, arguments.show)


if __name__ == "__main__":
    main()
