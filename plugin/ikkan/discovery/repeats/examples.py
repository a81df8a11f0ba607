"""The names and values in a page's code blocks: the keys of YAML, JSON, TOML and INI, and what `--help` lists."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ikkan.discovery.repeats.lists import Entry, Listed
from ikkan.discovery.repeats.searched import Place, Searched
from ikkan.discovery.weights import Suggest
from ikkan.document.options import options_in
from ikkan.readers.data import FORMATS
from ikkan.selection.code import language
from ikkan.text.fold import LINE, unmarked

VARIABLE = r"^(?:export |-e |- )?([A-Z]+_[A-Z0-9_]+)="
"""At the start of a line that sets it."""

_VARIABLE = re.compile(VARIABLE.replace("^", r"(?m)^[ \t]*", 1))
_KEY = re.compile(r'(?m)^([ \t]*)(?:"?([^\W\d][\w-]*)"? ?[:=](?=\s) *([^\s#{\[]\S*(?= +#|$))?|\[([\w.-]+)\]$)')
_COMMANDS = re.compile(r"(?i)commands:\n((?: +\S.*(?:\n|$))+)")
_SETTINGS = (*FORMATS, "ini", "cfg", "properties", "")


class Example(NamedTuple):
    place: Place
    values: dict[str, str]
    """By name. Empty where a name has no value of one word."""

    @property
    def listed(self) -> Listed:
        return Listed(self.place, list(map(Entry, self.values)))


def examples(page: Searched) -> Iterator[Example]:
    """This only finds candidates, so it need not parse."""
    counts: Counter[str] = Counter()
    for block in page.of_kind("code"):
        counts[section := page.names[block.section]] += 1
        code = unmarked(page.flow.text[slice(*block.span)]).replace(LINE, "\n")
        found = {"variables": ("", variables(code)), "usage": ("", _options(code)), "commands": ("", _commands(code))}
        if len((keys := _keys(code))[1]) >= Suggest.LEAST_ITEMS:
            found |= {"example": keys} if language(page.document.page, block.element) in _SETTINGS else {}
        for kind, (path, values) in found.items():
            if len(values) >= Suggest.LEAST_ITEMS:
                yield Example(Place(kind, section, path, counts[section]), values)


def variables(code: str) -> dict[str, str]:
    return dict.fromkeys(_VARIABLE.findall(code) if "=" in code else (), "")


def _options(code: str) -> dict[str, str]:
    """Not those of a command that goes on over several lines."""
    options = options_in(code) if "--" in code and "\\\n" not in code else []
    found = {code[slice(*each.names[0])]: code[slice(*each.default or (0, 0))] for each in options if each.names}
    return {name: default for name, default in found.items() if name != "--help"}


def _commands(code: str) -> dict[str, str]:
    found = _COMMANDS.search(code)
    return {name: "" for name in re.findall(r"(?m)^ {1,4}(\w\S*)", found[1] if found else "") if name != "help"}


def _keys(code: str) -> tuple[str, dict[str, str]]:
    """The path that all the keys share, and the keys below it."""
    paths: dict[tuple[str, ...], str] = {}
    table: tuple[str, ...] = ()
    above: list[tuple[int, str]] = []
    for indent, key, value, header in _KEY.findall(code):
        if header:
            table, above = tuple(header.split(".")), []
            paths |= {table[:length]: "" for length in range(1, len(table) + 1)}
        else:
            above = [*(each for each in above if each[0] < len(indent)), (len(indent), key)]
            paths[(*table, *(name for _, name in above))] = value
    depth = 1
    while len(level := [path for path in paths if len(path) == depth]) == 1:
        depth += 1
    return ".".join(level[0][:-1] if level else ()), {path[-1]: paths[path] for path in level}
