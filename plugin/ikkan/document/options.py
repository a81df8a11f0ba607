"""The options that a `--help` text lists, in the layouts of argparse, Click, Typer, Cobra, clap and their like."""

import re
from typing import NamedTuple

from ikkan.text.traced import Span

_LINE = re.compile(r"(?m)^([ \t│]*(?:\* +)?)(.*?)[ \t│]*$")
_FLAG = r"--?(?:\[no-\])?[^\W_][\w.<>-]*"
_NAMES = re.compile(rf"(?:^|(?<=[ ,/|]))({_FLAG})")
_SPECIFICATION = re.compile(rf"{_FLAG}(?:\S| (?! )| +(?={_FLAG}(?: |$)))*")
_VALUE = r"(?:[^][()]|\[[^][]*\]|\([^()]*\))*?"
_DEFAULT = re.compile(
    # In brackets. With no colon, "(default is to cut)" would give words that are no value.
    rf"(?i)[\[(;,]\s*defaults?(?:\s*[:=]|(?:\s+(?:is|to))?\s(?=\s*[\"']|\S+[\])]))\s*({_VALUE})\s*(?:[\])]|;\s)"
    # In prose, where "defaults to the platform" gives none.
    r"|\bdefault(?::|s\s+to|\s+is)\s+(\S+?)(?:[.,;](?!\S)|\Z|(?=\s+\())"
)
_HANGING = 4
"""`--long` stands under the last long name, or up to so much further in than `-s`. A description is deeper."""


class Option(NamedTuple):
    names: list[Span]
    """Its long names, or its short ones if it has no other."""
    default: Span | None
    """Without quotes around it."""


def options_in(text: str) -> list[Option]:
    text = text.replace("│", " ")  # Typer draws boxes
    entries: list[tuple[list[Span], int, int]] = []
    margin, hanging = None, 0
    for line in _LINE.finditer(text):
        indent = len(line[1].expandtabs())
        specification = _SPECIFICATION.match(text, *line.span(2))
        if specification and (margin is None or indent <= max(margin + _HANGING, hanging)):
            names = [found.span(1) for found in _NAMES.finditer(specification[0])]
            spans = [(line.start(2) + start, line.start(2) + end) for start, end in names]
            entries.append(([span for span in spans if text.startswith("--", span[0])] or spans, *line.span(2)))
            hanging = indent + max(0, specification[0].find("--"))
            margin = indent if margin is None else min(margin, indent)
        elif margin is not None and line[2]:
            if indent > margin:
                entries[-1] = (*entries[-1][:2], line.end(2))
            else:
                margin = None
    return [Option(names, _default(text, start, end)) for names, start, end in entries]


def _default(text: str, start: int, end: int) -> Span | None:
    """The last, as a generator appends its own to what the author wrote; and one in brackets before one in prose."""
    found = max(_DEFAULT.finditer(text, start, end), key=lambda each: (each[1] is not None, each.start()), default=None)
    if found is None:
        return None
    start, end = found.span(found.lastindex or 0)
    is_quoted = end - start > 2 and text[start] == text[end - 1] and text[start] in "\"'`"
    return (start + 1, end - 1) if is_quoted else (start, end)
