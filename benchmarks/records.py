"""The record matcher on labelled pairs of bibliography records, written as two pages.

    python benchmarks/records.py ../shared/data/records/dblp-acm.jsonl

Each side's distinct records become one HTML table. The pages are read and matched as `ikkan duplicates` does it, and
a labelled pair counts as found if its two rows were paired. The labels are used for scoring only.
"""

import json
import sys
from html import escape
from pathlib import Path

from ikkan.pairing.entries import entries
from ikkan.pairing.matching import Matching
from ikkan.readers.html.content import ContentRules
from ikkan.readers.pages import HtmlPage


def table(rows: list[dict[str, str]]) -> str:
    head = "".join(f"<th>{escape(label)}</th>" for label in rows[0])
    body = "".join(f"<tr>{''.join(f'<td>{escape(value)}</td>' for value in row.values())}</tr>\n" for row in rows)
    return f"<meta charset=utf-8><body><h1>Papers</h1><table><tr>{head}</tr>\n{body}</table>"


def key(row: dict[str, str]) -> frozenset[tuple[str, str]]:
    return frozenset((label, " ".join(value.split())) for label, value in row.items() if value.strip())


def score(labelled: list[dict]) -> tuple[float, float, float]:
    """Precision, recall and F1."""
    sides = []
    for side in ("left", "right"):
        html = table(list({key(pair[side]): pair[side] for pair in labelled}.values()))
        sides.append(entries(HtmlPage(side, side, side, html.encode, ContentRules()).document.trees))
    paired = {
        tuple(key({field.label: field.value for field in entry.record.fields}) for entry in pair)
        for pair in Matching(*sides).pairs
    }
    found = [pair["same"] for pair in labelled if (key(pair["left"]), key(pair["right"])) in paired]
    precision, recall = sum(found) / len(found), sum(found) / sum(pair["same"] for pair in labelled)
    return precision, recall, 2 * precision * recall / (precision + recall)


def main() -> None:
    labelled = [json.loads(line) for line in Path(sys.argv[1]).read_text("utf-8").splitlines()]
    half = len(labelled) // 2
    for name, pairs in (("all", labelled), ("first half", labelled[:half]), ("second half", labelled[half:])):
        print("{}: {} pairs, precision {:.3f}, recall {:.3f}, F1 {:.3f}".format(name, len(pairs), *score(pairs)))


if __name__ == "__main__":
    main()
