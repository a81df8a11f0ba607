"""A seeded sample of `translations`' findings with both sides' text, to be judged.

    python benchmarks/translations_sample.py SITE [--language TAG] [--seed N] [--size N]

Untranslated pages are sampled only where there is no other finding. Verdicts are kept by fingerprint in
labels/translations_verdicts.csv, and those that the sample has are summed up at the end.
"""

import argparse
import csv
import random
from collections import Counter
from pathlib import Path

from ikkan.project.model import open_project
from ikkan.workflows.translations import translation_findings

VERDICTS = Path(__file__).parent / "labels/translations_verdicts.csv"


def shown(text, longest=420):
    return "(nothing)" if not text else " ".join(text.split())[:longest]


def print_finding(number, finding, rows):
    print(f"#{number} {finding.fingerprint} {finding.kind} {finding.location}\n{finding.message}")
    for note in finding.related[:4]:
        print(f"  note {note.location}: {note.note}")
    at = next((index for index, row in enumerate(rows) if finding in row.findings), 0)
    changed = [row for row in rows if row.former is not None][:3]
    for row in changed if finding.kind == "behind" else rows[max(0, at - 1) : at + 2]:
        is_it = finding.kind == "behind" or finding in row.findings
        if is_it or finding.kind != "differs":
            longest = 900 if is_it else 140
            print(f"  {'>' if is_it else ' '} original    ({row.kind}): {shown(row.original, longest)}")
            print(f"  {'>' if is_it else ' '} translation ({row.kind}): {shown(row.translation, longest)}")
    print()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site")
    parser.add_argument("--language", action="append", default=[])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--size", type=int, default=50)
    options = parser.parse_args()
    result = translation_findings(open_project(options.site), options.language, side_by_side=True)
    sections = (rows for page in result.pages for edition in page.editions for rows in edition.sections)
    section_of = {finding: rows for rows in sections for row in rows for finding in row.findings}
    print(dict(Counter(finding.kind for finding in result.findings)), end="\n\n")
    judged = [finding for finding in result.findings if finding.kind != "untranslated"] or result.findings
    sample = sorted(
        judged, key=lambda each: random.Random(f"{options.seed} {each.fingerprint} {each.location}").random()
    )
    del sample[options.size :]
    for number, finding in enumerate(sample, 1):
        print_finding(number, finding, section_of.get(finding, []))
    if VERDICTS.exists():
        verdicts = {
            row["fingerprint"]: row["verdict"] for row in csv.DictReader(VERDICTS.read_text("utf-8").splitlines())
        }
        print(dict(Counter(verdicts.get(finding.fingerprint, "not judged") for finding in sample)))


if __name__ == "__main__":
    main()
