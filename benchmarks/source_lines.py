"""How many hand-written blocks map to their exact source line.

Usage: python benchmarks/source_lines.py MKDOCS_PROJECT... [--show]

The truth doesn't come from ikkan's mapping. A copy of the site is rendered with a private-use character in each
word that says which line it is on, and the two renderings are compared block by block. A line of code is a block.
"""

import re
import shutil
import sys
from collections import Counter
from difflib import SequenceMatcher
from pathlib import Path
from tempfile import TemporaryDirectory

from ikkan.project.model import open_project
from ikkan.project.site import load_site
from ikkan.text.fold import CLOSE, EDGE, LINE, OPEN, fold

FIRST_MARK = 0xF0000
MARK = re.compile("[\U000f0000-\U000ffffd]")
RUN = re.compile(f"[^\\s{OPEN}{CLOSE}][^{EDGE}{LINE}]*")
FENCE = re.compile(r"[\s>]*(?:[-*] )?(```|~~~)")
# Syntax that a mark would break is passed over; the first letter of any other word gets one.
WORD = re.compile(
    r"""^[\s>]*(?:!!!|\?\?\?\+?|/{3,})\s*[\w -]*|^\s*\*?\[[^\]^]+\]:.*|^[\s>*-]*\d+[.)]\s"""
    r"""|\[[ xX]\]|^\s+(?:type|open): .*"""
    r"""|</?[a-zA-Z][^<>]*>|\]\([^)]*\)|\[[^\]]*\](?![(\[])|\[[^\]]*\]\[\]|\]\[[^\]]*\]|&#?\w+;|\{[: ]*[#.][^}]*\}"""
    r"""|\+\+[\w+]+\+\+|.*8<.*|(?P<first>[^\W_])[^\W_]*"""
)
SYMBOL_CELL = re.compile(r"(?<=\|)[^\w|]*[^\w\s|`*](?=[\s`*]*\|)")


def marked(text: str) -> str:
    lines, in_code = [], False
    front_matter = re.match(r"---\n.*?\n---\n", text, re.DOTALL)
    skipped = front_matter[0].count("\n") if front_matter else 0
    for number, line in enumerate(text.split("\n"), 1):
        mark = chr(FIRST_MARK + number)
        if FENCE.match(line) and line.count("```") < 2:
            in_code = not in_code
        elif in_code:
            line = line + mark if line.strip(" \t>") and "8<" not in line else line
        elif number > skipped and not re.fullmatch(r"[|: \t-]*", line):
            line = WORD.sub(lambda word, m=mark: word[0][0] + m + word[0][1:] if word["first"] else word[0], line)
            line = SYMBOL_CELL.sub(lambda cell, m=mark: cell[0] + m, line) if line.lstrip().startswith("|") else line
        lines.append(line)
    return "\n".join(lines)


def measure(project: Path, show: bool = False) -> Counter[str]:
    """Counts blocks as exact, approximate (flagged as generated), wrong, or unverified (no mark came through)."""
    with TemporaryDirectory() as scratch:
        copy = Path(scratch) / "site"
        shutil.copytree(project, copy, copy_function=shutil.copyfile)
        for file in copy.rglob("*.md"):
            file.write_text(marked(file.read_text(encoding="utf-8")), encoding="utf-8")
        truth = load_site(open_project(copy))
    counts: Counter[str] = Counter()
    for name, page in load_site(open_project(project)).pages.items():
        runs = list(RUN.finditer(page.flow.text))
        marked_runs = RUN.findall(truth.pages[name].flow.text)
        texts = [fold(run[0]) for run in runs], [fold(MARK.sub("", run)) for run in marked_runs]
        pairs = SequenceMatcher(None, *texts, autojunk=False).get_matching_blocks()
        twin = {a + step: marked_runs[b + step] for a, b, size in pairs for step in range(size)}
        for index, run in enumerate(runs):
            mark = MARK.search(twin.get(index, ""))
            # A mark after a line break says nothing of the line that the block starts on.
            if not mark or "\n" in mark.string[: mark.start()]:
                counts["unverified"] += 1
                continue
            location, line = page.locate(*run.span()), ord(mark[0]) - FIRST_MARK
            verdict = "approximate" if not location.exact else "exact" if location.line == line else "wrong"
            counts[verdict] += 1
            if show and verdict != "exact":
                print(f"{verdict}: {location}, not line {line}: {texts[0][index][:70]}")
    return counts


if __name__ == "__main__":
    for argument in (argument for argument in sys.argv[1:] if argument != "--show"):
        found = measure(Path(argument), "--show" in sys.argv)
        verified = found.total() - found["unverified"]
        print(
            f"{argument}: {found['exact']:,} of {verified:,} exact ({found['exact'] / verified:.2%}), "
            f"{found['approximate']} approximate, {found['wrong']} wrong; {found['unverified']:,} unverified"
        )
