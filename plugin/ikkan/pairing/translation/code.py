"""The lines in which two blocks of code differ, apart from what was translated: comments, strings and placeholders."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest

from ikkan.pairing.translation.facts import Clash, Fact
from ikkan.pairing.translation.outline import Target, Unit
from ikkan.selection.code import DIAGRAMS, logical_lines, plain
from ikkan.text.fold import LINE, fold, unmarked
from ikkan.text.languages import CLEAR
from ikkan.text.scripts import foreign_letters
from ikkan.text.traced import Traced

_TOKEN = re.compile(r"--?[a-z][\w-]*|\d+(?:\.\d+)*|[a-z_]\w*", re.ASCII | re.IGNORECASE)
_STRING = re.compile(r""""(?:[^"\\]|\\.)*"|(?<!\w)'(?:[^'\\]|\\.)*'|(?<=>)[^<>]+(?=<)""")
# A flag, a key, a call, a tag or an identifier of several words.
_SYNTAX = re.compile(
    r"""(?<![\w-])--?[a-z][\w-]*|(?:^["']?|(?<=[{,]) ?)\b[a-z_]\w*(?=["']?:)"""
    r"""|\b[a-z_]\w*(?=\(| ?=)|(?<=<)[A-Z]\w+|\b[a-z]+[A-Z]\w*""",
    re.ASCII,
)
_NUMBER = re.compile(r"(?<![\w.])\d+(?:\.\d+)*", re.ASCII)
# Examples of one language often hold another's comments, which its lexer doesn't know. None starts within a string.
_COMMENT = re.compile(r"""("[^"\n]*"|(?<!\w)'[^'\n]*'(?!\w))|(?:^|(?<=\s))(?:#|//|/\*|\{/\*|<!--|\{#|\* ).*""")
_PROSE_LANGUAGES = ("md", "markdown", "mdx", "markdoc", "mdoc", "rst", *DIAGRAMS)


Line = tuple[Traced, str]
"""With what it says, without a comment."""


def code_clashes(one: Unit, other: Unit, shares_script: bool) -> list[Clash]:
    """Each line that differs or, where one side has more lines, the first of them."""
    if one.text == other.text or not one.code or not other.code:
        return []
    language = one.language or other.language
    # Lexing for comments is slow, and most blocks agree without it.
    ours, theirs = _rough(one.code), _rough(other.code)
    if ours == theirs or not any(_differing([*map(Traced, ours)], [*map(Traced, theirs)], shares_script, language)):
        return []
    mine, yours = (
        _lines(code) if language in DIAGRAMS else logical_lines(code, language) for code in (one.code, other.code)
    )
    return list(_differing(mine, yours, shares_script, language))


def _rough(block: Traced) -> list[str]:
    lines = _COMMENT.sub(r"\1", unmarked(block.text).replace(LINE, "\n")).split("\n")
    return list(filter(None, map(str.strip, lines)))


def _lines(block: Traced) -> list[Traced]:
    code = plain(block)
    return [code.cut(*line.span()) for line in re.finditer(r"\S[^\n]*", code.text)]


def _differing(ours: list[Traced], theirs: list[Traced], shares_script: bool, language: str) -> Iterator[Clash]:
    sides = [[(line, text) for line in side if (text := _said(line))] for side in (ours, theirs)]
    keys = [[" ".join(_TOKEN.findall(text)) + foreign_letters(text) for _, text in side] for side in sides]
    everywhere = [Counter(side) for side in keys]
    for step, a, b, c, d in SequenceMatcher(None, keys[0], keys[1], autojunk=False).get_opcodes():
        # A line that has only moved says the same.
        mine = [sides[0][n] for n in range(a, b) if everywhere[0][keys[0][n]] > everywhere[1][keys[0][n]]]
        yours = [sides[1][n] for n in range(c, d) if everywhere[1][keys[1][n]] > everywhere[0][keys[1][n]]]
        if step == "equal" or not (mine or yours):
            continue
        stretches = [([one], [other]) for one, other in zip(mine, yours, strict=False)]
        if not _says_other(mine, yours, shares_script, language):
            continue
        for some, others in stretches if len(mine) == len(yours) else [_trimmed(mine, yours, shares_script, language)]:
            if _says_other(some, others, shares_script, language):
                first = next(zip_longest(some, others))
                yield _fact(first[0]), _fact(first[1])


def _trimmed(mine: list[Line], yours: list[Line], shares_script: bool, language: str) -> tuple[list[Line], list[Line]]:
    """Without the lines at either end that are only translated."""
    for end in (0, -1):
        while mine and yours and not _says_other([mine[end]], [yours[end]], shares_script, language):
            mine, yours = (side[:-1] if end else side[1:] for side in (mine, yours))
    return mine, yours


def _fact(line: Line | None) -> Fact | None:
    return Fact("code", line[1], Target("", line[0].span())) if line else None


def _said(line: Traced) -> str:
    text = _COMMENT.sub(r"\1", fold(line.text)).strip()
    return text if any(map(str.isalnum, text)) else ""


def _says_other(mine: list[Line], yours: list[Line], shares_script: bool, language: str) -> bool:
    ours, theirs = ("\n".join(text for _, text in side) for side in (mine, yours))
    if not (mine and yours):
        return language not in _PROSE_LANGUAGES or any(_syntax(text) for _, text in (*mine, *yours))
    words = [Counter(token.lower() for token in _TOKEN.findall(text)) for text in (ours, theirs)]
    # An example that names the original's language is adapted to each translation's.
    if any(re.fullmatch(CLEAR, word) for word in words[0] - words[1]):
        return False
    if not shares_script and not foreign_letters(ours + theirs):
        return words[0] != words[1]
    numbers = [set(_NUMBER.findall(text)) for text in (ours, theirs)]
    if numbers[0] - numbers[1] and numbers[1] - numbers[0]:
        return True
    return _has_own_syntax(mine, theirs) or _has_own_syntax(yours, ours)


def _has_own_syntax(lines: list[Line], other: str) -> bool:
    return any(token not in other for _, line in lines for token in _syntax(line))


def _syntax(line: str) -> list[str]:
    is_key = line.startswith(('"', "'")) and re.match(r""".\w+.:""", line)
    found = _SYNTAX.findall(line[: is_key.end()] if is_key else _STRING.sub('""', line))
    return [token.strip(" \"'") for token in found]
