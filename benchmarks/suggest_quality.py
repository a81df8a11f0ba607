"""On real sites: how many of the top 20 are worth keeping. That is so if a failure would be a bug that gets fixed.

    python benchmarks/suggest_quality.py FOLDER ... [--write OUT]

labels/suggest_verdicts.csv has a model-labelled verdict for each folder's name and ID. --write puts each list in
OUT/NAME.txt, with the source around both places, to label new ones by.

The labelled folders are clones of the nine histories, and the source distributions of borgmatic 2.1.10, hatch 1.18.2,
schemathesis 4.32.5, scrapy 2.19.0 and streamlink 8.6.3. The two MkDocs sites among those have `build: false`.
"""

import argparse
import csv
from collections import Counter
from pathlib import Path

import ikkan

VERDICTS = Path(__file__).parent / "labels" / "suggest_verdicts.csv"


def described(suggestion, root):
    lines = [
        f"{suggestion.id} (score {suggestion.score}, holds: {suggestion.holds})",
        suggestion.reason,
        suggestion.yaml,
    ]
    for place in (suggestion.location, *(related.location for related in suggestion.related[:1])):
        source = (root / place.file).read_text(encoding="utf-8", errors="replace").splitlines()
        lines += [f"--- {place}", *(f"    {line[:200]}" for line in source[max(0, place.line - 5) : place.line + 8])]
    return "\n".join([*lines, *(f"! {each.location}: {each.message[:200]}" for each in suggestion.findings[:8])])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--write", type=Path, metavar="OUT")
    arguments = parser.parse_args()
    with VERDICTS.open(encoding="utf-8") as file:
        verdicts = {(row["site"], row["id"]): row["verdict"] for row in csv.DictReader(file)}
    for root in arguments.folders:
        suggestions = ikkan.suggest(root)
        counts = Counter(verdicts.get((root.name, each.id), "unlabelled") for each in suggestions)
        print(
            f"{root.name}: of {len(suggestions)},",
            ", ".join(f"{n} {verdict}" for verdict, n in sorted(counts.items())),
            flush=True,
        )
        if arguments.write:
            text = "".join(f"{'=' * 20} {n} {described(each, root)}\n\n" for n, each in enumerate(suggestions, 1))
            (arguments.write / f"{root.name}.txt").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
