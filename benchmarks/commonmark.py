"""Whether the Markdown reader's blocks are those of the HTML that the CommonMark spec gives for each example.

Usage: python benchmarks/commonmark.py SPEC_TXT [--show]

SPEC_TXT is spec.txt, from the spec's repository or the npm package commonmark-spec. Blocks agree if they have the
same kind and text, and stand in the same lists, items and quotes. Each link must have the same label and address too.
"""

import re
import sys
from pathlib import Path
from urllib.parse import unquote

from ikkan.document.page import Page
from ikkan.document.source import Source
from ikkan.errors import UnreadableError
from ikkan.readers.files import file_page
from ikkan.readers.html.content import ContentRules
from ikkan.readers.pages import MarkdownPage

EXAMPLE = re.compile(r"(?ms)^`{32} example\n(.*?)^\.\n(.*?)^`{32}$")
NESTING = ("ul", "ol", "li", "blockquote")


def blocks(page: Page) -> list[object]:
    return [
        (block.kind, block.text, [each.tag for each in block.element.iterancestors(*NESTING)])
        for block in page.document.blocks
    ]


def links(page: Page) -> list[object]:
    return [(link.label, unquote(link.href)) for link in page.document.links if link.label]


def difference(markdown: str, html: str) -> tuple[str, object, object] | None:
    expected = MarkdownPage("a.md", "a.md", None, html, lambda: Source("a.md", markdown), ContentRules())
    page = file_page("a.md", markdown.encode, ContentRules())
    try:
        parts = (("blocks", blocks(page), blocks(expected)), ("links", links(page), links(expected)))
    except UnreadableError as error:
        return "blocks", error.reason, blocks(expected)
    return next((part for part in parts if part[1] != part[2]), None)


if __name__ == "__main__":
    examples = EXAMPLE.findall(Path(sys.argv[1]).read_text(encoding="utf-8").replace("→", "\t"))
    found = {number: difference(*example) for number, example in enumerate(examples, 1)}
    for kind in ("blocks", "links"):
        numbers = [number for number, each in found.items() if each and each[0] == kind]
        print(f"{kind} differ in {len(numbers)} of {len(examples)} examples: {numbers}")
        for number in numbers if "--show" in sys.argv else ():
            print(f"{number}: {examples[number - 1][0]!r}\n  read: {found[number][1]}\n  spec: {found[number][2]}")
