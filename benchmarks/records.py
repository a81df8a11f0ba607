"""The record matcher on labelled pairs of bibliography records, written as two pages.

    python benchmarks/records.py ../shared/data/records/*.jsonl

Each side's distinct records become one HTML table. The pages are read and matched as `ikkan duplicates` does it, and
a labelled pair counts as found if its two rows were paired. The labels are used for scoring only. The matcher was
tuned on half of each file, split by the left record's title; the other half was kept aside.
"""

import json
import sys
import zlib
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


def is_kept_aside(record: dict[str, str]) -> bool:
    return zlib.crc32(record["title"][:20].encode()) % 2 == 1


def verdicts(labelled: list[dict]) -> list[tuple[dict, bool]]:
    """Each labelled pair, and whether it was paired."""
    sides = []
    for side in ("left", "right"):
        html = table(list({key(pair[side]): pair[side] for pair in labelled}.values()))
        sides.append(entries(HtmlPage(side, side, side, html.encode, ContentRules()).document.trees))
    paired = {
        tuple(key({field.label: field.value for field in entry.record.fields}) for entry in pair)
        for pair in Matching(*sides).pairs
    }
    return [(pair, (key(pair["left"]), key(pair["right"])) in paired) for pair in labelled]


def score(judged: list[tuple[dict, bool]]) -> tuple[float, float, float]:
    """Precision, recall and F1."""
    found = [pair["same"] for pair, is_paired in judged if is_paired]
    precision, recall = sum(found) / len(found), sum(found) / sum(pair["same"] for pair, _ in judged)
    return precision, recall, 2 * precision * recall / (precision + recall)


def main() -> None:
    for file in map(Path, sys.argv[1:]):
        judged = verdicts([json.loads(line) for line in file.read_text("utf-8").splitlines()])
        tuned, aside = ([each for each in judged if is_kept_aside(each[0]["left"]) == part] for part in (False, True))
        for name, part in (("all", judged), ("tuned on", tuned), ("kept aside", aside)):
            figures = "precision {:.3f}, recall {:.3f}, F1 {:.3f}".format(*score(part))
            print(f"{file.stem}, {name}: {len(part)} pairs, {figures}")


if __name__ == "__main__":
    main()
