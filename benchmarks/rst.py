"""How exactly reStructuredText is placed, and how fast it is read, beside docutils' own parse.

    python benchmarks/rst.py FOLDER [ENDING]

A block is exact if its range starts and ends with its own first and last character, and if overwriting the places
given for its first and last letter, and reading the page again, changes just those letters of just that block.
Files with the ENDING (.rst unless given) are read, without their includes.
"""

import re
import sys
import time
from collections import Counter
from pathlib import Path

from docutils import frontend, utils
from docutils.parsers import rst

from ikkan.document.source import Source
from ikkan.errors import UnreadableError
from ikkan.readers.html.content import ContentRules
from ikkan.readers.rst.page import RstPage

MARK = "ж"
MARKUP = re.compile(r"(?:^|\s)(?:\.\. [\w:-]+::|:[\w:-]+:`)|^:[\w-]+:(?: |$)")


def read(name, text):
    return RstPage(Source(name, text), ContentRules())


def offsets(page, location):
    starts = page.source.line_starts
    return starts[location.line - 1] + location.column - 1, starts[location.end_line - 1] + location.end_column - 1


def verdicts(page):
    text, flow = list(page.source.text), page.flow.text
    expected = list(flow)
    for block in page.document.blocks:
        letters = [found.start() for found in re.compile("[A-Za-z]").finditer(flow, *block.span)]
        for position in letters[:1] + letters[-1:]:
            start, end = offsets(page, page.locate(position, position + 1))
            if end == start + 1:
                text[start] = expected[position] = MARK
    again = read(page.file, "".join(text)).document
    seen = Counter(again.flow.text[slice(*block.span)] for block in again.blocks)
    for block in page.document.blocks:
        written, typed = (
            page.source.text[slice(*offsets(page, page.document.location(block)))],
            page.document.typed(block),
        )
        fits = (written[:1], written[-1:]) == (typed[:1], typed[-1:])
        is_exact = fits and seen["".join(expected[slice(*block.span)])]
        yield block, "exact" if is_exact else "unproven"
        if block.kind != "code" and MARKUP.search(" ".join(block.element.xpath(".//text()[not(ancestor::code)]"))):
            yield block, "markup as text"


def main(folder, ending=".rst"):
    files = {str(file): file.read_text(encoding="utf-8") for file in sorted(Path(folder).rglob(f"*{ending}"))}
    counts, seconds = Counter(), Counter()
    settings = frontend.get_default_settings(rst.Parser)
    settings.report_level = settings.halt_level = 5
    settings.file_insertion_enabled = settings.raw_enabled = False
    settings.syntax_highlight = "none"
    for name, text in files.items():
        page, started = read(name, text), time.process_time()
        try:
            page.document  # noqa: B018
        except UnreadableError as error:
            counts["unreadable pages"] += 1
            print(error.cause)
            continue
        seconds["ikkan"] += (middle := time.process_time()) - started
        rst.Parser().parse(text, utils.new_document(name, settings))
        seconds["docutils"] += time.process_time() - middle
        for block, verdict in verdicts(page):
            counts[verdict] += 1
            if verdict != "exact":
                print(f"{page.document.location(block)}: {verdict}: {block.text[:90]}")
    print(f"{len(files)} pages: {dict(counts)}")
    # docutils skips the bodies of Sphinx's directives, so it does less.
    print(f"{seconds['ikkan']:.2f} s to Documents, {seconds['ikkan'] / seconds['docutils']:.2f} times docutils' parse")


if __name__ == "__main__":
    main(*sys.argv[1:])
