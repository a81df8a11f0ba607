"""How many blocks of a repository's sources have their exact range, and how many show syntax as text.

Usage: python benchmarks/source_ranges.py REPOSITORY... [--show]

The reader's map is not taken on trust. A range is exact if it passes these tests on the file itself:

- It starts with the block's first character and ends with its last, and holds the block's letters in their order.
- It overlaps no other block's range.
- When the letters at its two ends are replaced in the file, and the file is read again, just the block's own first
  and last letters have changed.

A block that fails one of the first two is wrong. One that fails only the last is unconfirmed: the replacement may have
broken a reference's name, say. A block that points to its directive, and says so, is approximate.
"""

import html
import re
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from ikkan.document.model import Block
from ikkan.document.page import Page
from ikkan.errors import UnreadableError
from ikkan.project.sources.finding import find_sources
from ikkan.readers.files import file_page
from ikkan.readers.html.content import ContentRules
from ikkan.settings.model import Settings
from ikkan.workspace.files import Disk

SYNTAX = re.compile(
    r"^(?:import|export) .*(?:from ['\"]|=)|^:::|^!!! |^\?\?\?|^=== |\{\{[<%]|\{%|-8<-|</?[A-Z]\w+[ >]|\{#[\w-]+\}"
    r"|(?:^|\s)\.\. [\w:-]+::|:[\w:]+:`"
)


def offsets(page: Page, block: Block) -> tuple[int, int] | None:
    """None for a block that another file holds."""
    place, starts = page.document.location(block), page.source.line_starts
    if place.file != page.file or not place.exact:
        return None
    return starts[place.line - 1] + place.column - 1, starts[place.end_line - 1] + place.end_column - 1


def fits(text: str, written: str) -> bool:
    for form in (written.lower(), html.unescape(written).lower()):
        rest = iter(form)
        ends_agree = form.startswith(text[0].lower()) and form.endswith(text[-1].lower())
        if ends_agree and all(letter in rest for letter in text.lower() if letter.isalnum()):
            return True
    return False


def other(character: str) -> str:
    """One of the same kind and width, which leaves tables and underlines as they are."""
    if not character.isalpha():
        return character
    pair = "亜唖" if character > "\u2e7f" else "QZ" if character.isupper() else "qz"
    return pair[character == pair[0]]


def with_other_ends(text: str) -> str:
    return other(text[0]) + text[1:-1] + other(text[-1]) * (len(text) > 1)


def typed(page: Page, block: Block) -> str:
    return page.document.typed(block).strip()


def judge(page: Page, read: Callable[[str], Page]) -> list[tuple[Block, str]]:
    text, verdicts = page.source.text, {}
    ranges = {block: offsets(page, block) for block in page.document.blocks}
    changed, reached = list(text), 0
    for block, (start, end) in sorted(((key, span) for key, span in ranges.items() if span), key=lambda pair: pair[1]):
        if start < reached or not fits(typed(page, block), text[start:end]):
            verdicts[block] = "wrong"
        else:
            changed[start], changed[end - 1] = other(text[start]), other(text[end - 1])
        reached = end
    again = read("".join(changed))
    found = Counter(typed(again, block) for block in again.document.blocks)
    for block, span in ranges.items():
        if span and block not in verdicts:
            expected = with_other_ends(typed(page, block))
            verdicts[block] = "exact" if found[expected] > 0 else "unconfirmed"
            found[expected] -= 1
    return [(block, verdicts.get(block, "approximate")) for block in ranges]


def shows_syntax(block: Block) -> bool:
    prose = " ".join(block.element.xpath(".//text()[not(ancestor::code or ancestor::pre)]"))
    return block.kind != "code" and bool(SYNTAX.search(block.text) and SYNTAX.search(prose))


def measure(repository: Path, show: bool) -> Counter[str]:
    """Each file is read by itself, so that text that is included counts once."""
    sources, counts = find_sources(Disk(repository), Settings()), Counter[str]()
    for name in sources.pages:

        def read(text: str, name: str = name) -> Page:
            return file_page(name, text.encode, ContentRules(), generator=sources.layout(name).generator)

        try:
            page = read(sources.workspace.text(name))
            judged = judge(page, read)
        except UnreadableError as error:
            counts["unreadable files"] += 1
            print(error)
            continue
        for block, verdict in judged:
            for each in (verdict, *["show syntax"] * shows_syntax(block)):
                counts[each] += 1
                if show and each != "exact":
                    print(f"{each}: {page.document.location(block)}: {block.text[:50]} … {block.text[-30:]}")
    return counts


if __name__ == "__main__":
    for argument in (argument for argument in sys.argv[1:] if argument != "--show"):
        counts = measure(Path(argument), "--show" in sys.argv)
        total = counts.total() - counts["show syntax"] - counts["unreadable files"]
        kinds = ("unconfirmed", "approximate", "wrong", "show syntax", "unreadable files")
        rest = ", ".join(f"{counts[kind]} {kind}" for kind in kinds)
        print(f"{argument}: {counts['exact']:,} of {total:,} blocks exact ({counts['exact'] / total:.2%}); {rest}")
