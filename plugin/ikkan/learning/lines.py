"""A page as lines of tokens: words, symbols, and single Japanese characters, each with the tags around it."""

import re
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from ikkan.document.elements import Element
from ikkan.document.flow import BLOCKS, HEADINGS, Flow
from ikkan.text.fold import CLOSE, EDGE, JAPANESE, LINE, OPEN, fold

# Japanese is labelled by the character, so that any quoted value can be marked and no dictionary is needed.
_TOKEN = re.compile(
    f"[^\\W_{JAPANESE}\uff66-\uff9f]+(?:[\u0300-\u036f]+[^\\W_{JAPANESE}]*)*|\\S[\u3099\u309a\uff9e\uff9f]?|[{EDGE}{LINE}]"
)
_WRAPPERS = ("li", "dd", "td")
_SYNONYMOUS = {"b": "strong", "i": "em", "tt": "code"}


class Token(NamedTuple):
    text: str
    """Folded."""
    start: int
    end: int
    spaced: bool
    """Whether white space comes before it."""
    tags: tuple[str, ...]
    """The inline elements around it, outermost first."""


@dataclass(frozen=True, eq=False)
class Line:
    """A block's text up to a line break or another block."""

    number: int
    tokens: list[Token]
    kind: str
    """The block's tag."""
    classes: str
    blocks: tuple[int, ...]
    """The blocks around it, outermost first, each by its place in the document."""
    in_block: int
    """How many of the block's lines come before it."""
    among_siblings: int
    section: int
    """The number of the last heading's line."""

    @property
    def is_heading(self) -> bool:
        return self.kind in HEADINGS


class _Block:
    def __init__(self, element: Element, index: int, parent: "_Block | None") -> None:
        # Markdown wraps a list's items in paragraphs as soon as one blank line is in the list.
        outer = parent if parent and element.tag == "p" and parent.kind in _WRAPPERS else None
        self.kind: str = outer.kind if outer else str(element.tag)
        self.classes: str = element.get("class") or (outer.classes if outer else "")
        self.path: tuple[int, ...] = (*parent.path, index) if parent else (index,)
        self.position: int = parent.children if parent else 0
        self.children: int = 0
        self.lines = 0
        if parent:
            parent.children += 1


def lines_of(flow: Flow) -> list[Line]:
    lines: list[Line] = []
    tokens: list[Token] = []
    elements = enumerate(flow.elements)
    stack: list[tuple[_Block, tuple[str, ...]]] = []
    block, spaced, last, section = _Block(flow.root, -1, None), False, 0, -1
    for found in _TOKEN.finditer(flow.text + EDGE):
        text, spaced, last = found[0], spaced or found.start() > last, found.end()
        if text == OPEN:
            index, element = next(elements)
            outer, tags = stack[-1] if stack else (block, ())
            stack.append(
                (_Block(element, index, outer), ()) if element.tag in BLOCKS else (outer, (*tags, _name(element)))
            )
        elif text == CLOSE:
            stack.pop()
        elif text not in (EDGE, LINE):
            if folded := _folded(text):
                block, tags = stack[-1]
                tokens.append(Token(folded, *found.span(), spaced and bool(tokens), tags))
                spaced = False
        elif tokens:
            section = len(lines) if block.kind in HEADINGS else section
            lines.append(
                Line(len(lines), tokens, block.kind, block.classes, block.path, block.lines, block.position, section)
            )
            block.lines += 1
            tokens = []
    return lines


def letters(text: str) -> str:
    """A quoted value as the joined tokens of its line would spell it."""
    return "".join(map(_folded, _TOKEN.findall(text)))


@cache
def _folded(token: str) -> str:
    return fold(token).replace(" ", "")


def _name(element: Element) -> str:
    tag = _SYNONYMOUS.get(str(element.tag), str(element.tag))
    return ".".join([tag, *(element.get("class") or "").split()[:1]])
