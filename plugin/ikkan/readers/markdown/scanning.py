"""Going through a text for what generators add to Markdown, and passing over code and comments."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from ikkan.readers.generators import Generator
from ikkan.readers.markdown.jsx import Script
from ikkan.readers.markdown.marks import BEGIN, END, Mark
from ikkan.text.lazy import lazy_pattern

_LEAD = r"[ \t>]*+(?:(?:[-*+:]|\d{1,9}[.)])[ \t]++)?"
_LINE_START = lazy_pattern(_LEAD)
_LINE_END = lazy_pattern(r"[ \t]*+\n")
_GAP = lazy_pattern(r"[ \t]*+")
_LINE_SIGN = r"```|~~~|!!!|\?\?\?|===|:|///|-++8<|<<<|[(%]|import\b|export\b|\*\[|\[TOC\]|\[\[toc\]\]"
_SIGN = rf"\n{_LEAD}(?P<line>{_LINE_SIGN})|\\[\\`<{{]|`(?:[^`\n|]{{1,200}}+`(?!`)|(?P<ticks>`*+))|\{{"
ICON_SETS = ("material", "fontawesome", "octicons", "simple")
_SPAN_LIMIT = lazy_pattern(r"\n[ \t>]*+(?:\n|```|~~~|[-*+][ ]|#{1,6}[ ]|\|)|`++")
_MARKDOWN_ATTRIBUTE = lazy_pattern(r" markdown(?:=|>| [^<>\n]{0,200}+>)")
_BAR = lazy_pattern(r"(?<!\\)\|")
_LONGEST_SPAN = 2000
_INLINE = ("text", "address", "role", "term", "icon")


class Dialect(NamedTuple):
    generator: Generator = "github"
    mdx: bool = False
    free_indentation: bool = False
    """Whether indentation never makes code, as in MDX."""


Rule = Callable[["Scanner", int], int | None]
"""Takes what starts at a position, if it is of its syntax, and says where to go on."""


class Scanner:
    """`text` begins and ends with a newline. Rules are listed by the character that their syntax starts with."""

    def __init__(self, text: str, dialect: Dialect) -> None:
        self.text = text
        self.dialect = dialect
        self.script = Script(text)
        self.marks: list[Mark] = []
        self.imports = False
        """Whether it imports a component, as only MDX does."""
        self.containers: list[str] = []
        """The keys of those that are open."""
        self.closings: dict[int, Mark] = {}
        """Fences ahead that close a directive, by where they start."""
        self.markdown_tags: set[str] = set()
        """The HTML elements that hold Markdown."""
        self.literal_until = 0
        """The end of a stretch in which templates are text."""
        self._edits: list[tuple[int, int, str | int]] = []
        self._next: dict[re.Pattern[str], tuple[int, re.Match[str] | None]] = {}

    def run(self, line_rules: dict[str, Rule], inline_rules: dict[str, Rule]) -> None:
        text, position = self.text, 0
        any_tag = self.dialect.mdx or _MARKDOWN_ATTRIBUTE.search(text) is not None
        search = _signs(any_tag, any(f":{icons}-" in text for icons in ICON_SETS)).search
        while sign := search(text, position):
            position = sign.end()
            if sign.lastgroup == "line":
                start = sign.start("line")
                position = line_rules[text[start]](self, start) or start
            elif sign.lastgroup == "ticks":
                position = self._code_span_end(*sign.span())
            elif rule := inline_rules.get(sign[0][0]):
                position = rule(self, sign.start()) or position

    def add(self, mark: Mark) -> int:
        self._edits.append((mark.start, mark.end, len(self.marks)))
        self.marks.append(mark)
        return mark.end

    def replace(self, start: int, end: int, text: str) -> int:
        self._edits.append((start, end, text))
        return end

    def find(self, pattern: re.Pattern[str], start: int) -> re.Match[str] | None:
        """The next match. Asking again on the way there, or where there is none, costs nothing."""
        asked, found = self._next.get(pattern, (len(self.text) + 1, None))
        if start < asked or (found and found.start() < start):
            found = pattern.search(self.text, start)
            self._next[pattern] = start, found
        return found

    def line_start(self, position: int) -> int:
        """Of a position near it: a long line is not searched again for each sign in it."""
        return self.text.rfind("\n", max(0, position - 1000), position) + 1 or max(0, position - 1000)

    def line_end(self, position: int) -> int:
        return self.text.index("\n", position)

    def starts_line(self, position: int) -> bool:
        return _LINE_START.fullmatch(self.text, self.line_start(position), position) is not None

    def ends_line(self, position: int) -> bool:
        return _LINE_END.match(self.text, position) is not None

    @cached_property
    def closed_names(self) -> set[str]:
        """The components and shortcodes that have a closing somewhere."""
        return set(re.findall(r"(?:</|\{\{[<%] */ *|\{%-? */|\{%-? *end)([\w.-]+)", self.text))

    def _code_span_end(self, start: int, end: int) -> int:
        for found in _SPAN_LIMIT.finditer(self.text, end, end + _LONGEST_SPAN):
            if found[0][0] == "\n":
                break
            if len(found[0]) == end - start:
                if self.dialect.generator == "mkdocs":  # where a bar in code doesn't end a table's cell
                    for bar in _BAR.finditer(self.text, end, found.start()):
                        self.add(Mark("text", *bar.span()))
                return found.end()
        return end

    def replacements(self) -> Iterator[tuple[int, int, str]]:
        """Marks that have a line to themselves become a block, so that they neither join nor hide their neighbours."""
        line: list[int] = []
        for start, end, edit in self._edits:
            if line and not (isinstance(edit, int) and _GAP.fullmatch(self.text, self.marks[line[-1]].end, start)):
                yield from self._in_a_row(line)
                line = []
            if isinstance(edit, int):
                line.append(edit)
            else:
                yield start, end, edit
        if line:
            yield from self._in_a_row(line)

    def _in_a_row(self, numbers: list[int]) -> Iterator[tuple[int, int, str]]:
        marks = [self.marks[number] for number in numbers]
        start, end = marks[0].start, marks[-1].end
        alone = self.ends_line(end) and self.starts_line(start) and not any(mark.kind in _INLINE for mark in marks)
        if alone and marks[0].kind == "hidden" and self.text.startswith("\n|", end) and self.text[start - 2] == "|":
            yield start, end + 1, ""  # a condition around a table's row must not end the table
            return
        for number, mark in zip(numbers, marks, strict=True):
            before = "+   <?" if mark.kind == "indented" else "<?" * (alone and mark is marks[0])
            yield mark.start, mark.end, f"{before}{BEGIN}{number}{END}{'?>' * (alone and mark is marks[-1])}"


@lru_cache
def _signs(any_tag: bool, icons: bool) -> re.Pattern[str]:
    """Tags and colons are common, so they are stopped at only where they may matter."""
    tags = "<[A-Za-z/>!]" if any_tag else "<(?:/?[A-Z]|!|script|style|pre|textarea)"
    return re.compile(f"{_SIGN}|{tags}" + "|:(?=[a-z])" * icons)


@lru_cache(maxsize=64)
def closing_fence(fence: str) -> re.Pattern[str]:
    return re.compile(rf"\n([ \t>]*+)({fence[0]}{{{len(fence)},}}+)[ \t]*+(?=\n)")
