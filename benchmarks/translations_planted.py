"""How many faults planted in FastAPI's Japanese pages `translations` finds, and whether at the right line.

Usage: translations_planted.py FASTAPI_SITE [--seed N] [--rounds N] [--show]

Faults are planted in the sources by regular expressions, one to a page in each round. Only pages with as many lines
as their originals are used: these stand line for line, so the right line of both sides is known. A changed number or
a swapped cell must be reported on its line. For something dropped, the finding must point at that line of the original.
"""

import argparse
import random
import re
import shutil
import tempfile
from collections import Counter
from pathlib import Path

from ikkan.project.model import open_project
from ikkan.workflows.translations import translation_findings

UNSHOWN = re.compile(r"\]\([^)]*\)|<[^>]*>|\{[ *].*\}|^\s*\d+\. |^\s*```.*|&#?\w+;")
NUMBER = re.compile(r"(?<![A-Za-z\d_])\d+(?![A-Za-z\d_])")
ITEM = re.compile(r"(\s*)(?:[-*]|\d+\.) ")


def outside_code(lines):
    fence = ""
    for index, line in enumerate(lines):
        if marks := re.match(r"\s*(`{3,})", line):
            fence = "" if fence and marks[1] >= fence else fence or marks[1]
        elif not fence:
            yield index, line


def renumbered(lines, indexes, chance):
    for index in indexes:
        for found in NUMBER.finditer(UNSHOWN.sub(lambda each: " " * len(each[0]), lines[index])):
            line, new = lines[index], str(int(found[0]) + chance.randint(1, 9))
            yield index, [*lines[:index], line[: found.start()] + new + line[found.end() :], *lines[index + 1 :]]


def numbers_in_text(lines, chance):
    return renumbered(lines, [index for index, _ in outside_code(lines)], chance)


def numbers_in_code(lines, chance):
    return renumbered(lines, sorted({*range(len(lines))} - {index for index, _ in outside_code(lines)}), chance)


def body_rows(lines):
    rows = {index for index, line in outside_code(lines) if line.count("|") > 1 and not line.startswith("//")}
    return [index for index in sorted(rows) if {index - 1, index - 2} <= rows]


def swapped_cells(lines, chance):
    """With the cell below, and with the cell beside."""
    rows = body_rows(lines)
    for index in rows:
        cells = lines[index].split("|")
        filled = [column for column, cell in enumerate(cells) if cell.strip()]
        for column in filled:
            for row, other in ((index + 1, column), (index, column + 1)):
                grid = {at: lines[at].split("|") for at in (index, row)}
                if row in rows and other in filled and grid[row][other].strip() != cells[column].strip():
                    grid[index][column], grid[row][other] = grid[row][other], grid[index][column]
                    yield index, ["|".join(grid[at]) if at in grid else line for at, line in enumerate(lines)]


def dropped_rows(lines, chance):
    return ((index, lines[:index] + lines[index + 1 :]) for index in body_rows(lines))


def dropped_items(lines, chance):
    """With what is indented under them."""
    for index, line in outside_code(lines):
        if found := ITEM.match(line):
            ends = (at for at in range(index + 1, len(lines)) if lines[at][: len(found[1]) + 1].strip())
            end = next(ends, len(lines))
            yield index, lines[:index] + [""] * (not lines[end - 1].strip()) + lines[end:]


def dropped_sections(lines, chance):
    """With their subsections."""
    levels = {index: len(found[1]) for index, line in outside_code(lines) if (found := re.match(r"(##+) ", line))}
    for index, level in levels.items():
        end = next((at for at in levels if at > index and levels[at] <= level), len(lines))
        yield index, lines[:index] + lines[end:]


FAULTS = (numbers_in_text, numbers_in_code, swapped_cells, dropped_rows, dropped_items, dropped_sections)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fastapi", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--show", action="store_true", help="list the faults that are missed")
    parser.add_argument(
        "--keep-ids", action=argparse.BooleanOptionalAction, default=True, help="the headings' { #ids }"
    )
    options = parser.parse_args()
    chance, counts = random.Random(options.seed), Counter()
    pages = {}
    for file in sorted((options.fastapi / "docs/ja").rglob("*.md")):
        name = file.relative_to(options.fastapi / "docs/ja").as_posix()
        texts = [(options.fastapi / "docs" / language / name).read_text("utf-8") for language in ("en", "ja")]
        texts = [text if options.keep_ids else re.sub(r" \{ #.*\}", "", text) for text in texts]
        if texts[0].count("\n") == texts[1].count("\n"):
            pages[name] = texts
    for fault in FAULTS:
        choices = {name: list(fault(texts[1].split("\n"), chance)) for name, texts in pages.items()}
        for each in choices.values():
            chance.shuffle(each)
        # Few pages have tables, so these get more rounds.
        for number in range(options.rounds * (10 if fault in (swapped_cells, dropped_rows) else 1)):
            if planted := {name: each[number] for name, each in choices.items() if number < len(each)}:
                counts[fault, "planted"] += len(planted)
                counts[fault, "found"] += found(pages, planted, fault, options.show)
    print(f"{len(pages)} pages")
    for name, faults in [*((fault.__name__, [fault]) for fault in FAULTS), ("all", FAULTS)]:
        right, total = (sum(counts[fault, key] for fault in faults) for key in ("found", "planted"))
        print(f"{name:17} {right:4} of {total:4}  {right / (total or 1):.1%}")


def found(pages, planted, fault, show):
    scratch = Path(tempfile.mkdtemp())
    for name, (_, lines) in planted.items():
        for language, text in (("en", pages[name][0]), ("ja", "\n".join(lines))):
            (scratch / language / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / language / name).write_text(text, "utf-8")
    findings = translation_findings(open_project(scratch)).findings
    shutil.rmtree(scratch)
    right = 0
    for name, (index, _) in planted.items():
        here = [each for each in findings if each.location.file == f"ja/{name}"]
        if fault.__name__.startswith("dropped"):
            places = [each.related[0].location.line for each in here if each.kind == "missing"]
        else:
            places = [each.location.line for each in here]
        right += index + 1 in places
        if show and index + 1 not in places:
            old = pages[name][1].split("\n")[index]
            print(
                fault.__name__,
                f"{name}:{index + 1}",
                old[:150],
                [(each.location.line, each.message) for each in here][:2],
            )
    return right


if __name__ == "__main__":
    main()
