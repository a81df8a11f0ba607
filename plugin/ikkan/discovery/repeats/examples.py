"""The names in a page's code blocks: the keys of YAML, JSON, TOML and INI, and what a program's help lists."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ikkan.discovery.repeats.item_sets import LEAST_ITEMS, Group
from ikkan.discovery.repeats.outline import Outline, Place, raw_text
from ikkan.document.elements import Element

_KEY = re.compile(r'(?m)^([ \t]*)(?:"?([^\W\d][\w-]*)"? ?[:=](?=\s)|\[([\w.-]+)\]$)')
_SETTING = re.compile(r'(?m)^[ \t]*"?([^\W\d][\w-]*)"? ?[:=] +([^\s#{\[]\S*)(?: +#.*)?$')
VARIABLE = r"^(?:export |-e |- )?([A-Z]+_[A-Z0-9_]+)="
"""At the start of a line that sets it."""
_VARIABLE = re.compile(VARIABLE.replace("^", r"(?m)^[ \t]*", 1))
_LISTED_FLAG = re.compile(r"(?m)^[ \t]*(?:-\w(?: \S+)?, ?|-\w )?(--[^\W_][\w-]*)\S*(?: \S+)?(?:  +[^\s\\]|\t)")
_COMMANDS = re.compile(r"(Commands:|COMMANDS:|commands:)\n((?: +\S.*(?:\n|$))+)")
_DATA = re.compile(r"(?:language|highlight)-(?:ya?ml|json|toml|ini|cfg|properties)")


class CodeBlock(NamedTuple):
    element: Element
    code: str
    section: str
    nth: int
    """Within its section, from 1."""


def code_blocks(outline: Outline) -> list[CodeBlock]:
    return [
        CodeBlock(element, raw_text(element), section.name, nth)
        for section in outline.current
        for nth, element in enumerate(section.parts["pre"], 1)
    ]


def example_keys(blocks: Iterable[CodeBlock]) -> Iterator[Group]:
    """For each block, the keys below the path that they all share. This only finds candidates, so it need not parse."""
    for element, code, section, nth in blocks:
        if code.count("=") >= LEAST_ITEMS <= len(names := assigned_variables(code)):
            yield Group(Place("example", section, "", nth, f"{names[0]}="), [], names)
        if not _may_be_data(element):
            continue
        above, keys = _below_the_stem(_paths(code))
        if len(keys) >= LEAST_ITEMS:
            yield Group(Place("example", section, ".".join(above), nth, keys[0]), [], keys)


def example_values(blocks: Iterable[CodeBlock]) -> Iterator[tuple[Place, dict[str, str]]]:
    """The blocks that are a flat list of settings, or one table of them, each with its values."""
    for block in blocks:
        if len(values := dict(_SETTING.findall(block.code))) >= LEAST_ITEMS and _may_be_data(block.element):
            above, keys = _below_the_stem(_paths(block.code))
            if keys == list(values):
                yield Place("example", name=".".join(above), lead=keys[0]), values


def _may_be_data(block: Element) -> bool:
    holders = (*block[:2], block, *list(block.iterancestors("div"))[:2])
    classes = " ".join(holder.get("class") or "" for holder in holders)
    return not ("language-" in classes or "highlight-" in classes) or bool(_DATA.search(classes))


def assigned_variables(code: str) -> list[str]:
    return _VARIABLE.findall(code)


def listed_commands(blocks: Iterable[CodeBlock]) -> Iterator[Group]:
    """Indented under "Commands:" in a program's help."""
    for _, code, section, nth in blocks:
        if found := _COMMANDS.search(code):
            names = [name for name in re.findall(r"(?m)^ {1,4}(\w\S*)", found[2]) if name != "help"]
            yield Group(Place("commands", section, found[1], nth), [], names)


def listed_flags(blocks: Iterable[CodeBlock]) -> Iterator[Group]:
    """Each at the start of a line, with its description some way off."""
    for _, code, section, nth in blocks:
        flags = [flag for flag in _LISTED_FLAG.findall(code) if flag != "--help"] if "--" in code else []
        if len(flags) >= LEAST_ITEMS:
            yield Group(Place("usage", section, "", nth, flags[0]), [], flags)


def _paths(code: str) -> list[tuple[str, ...]]:
    paths = []
    table: tuple[str, ...] = ()
    open_keys: list[tuple[int, str]] = []
    for indent, key, header in _KEY.findall(code):
        if header:
            table, open_keys = tuple(header.split(".")), []
            paths += [table[:length] for length in range(1, len(table) + 1)]
        else:
            open_keys = [*(each for each in open_keys if each[0] < len(indent)), (len(indent), key)]
            paths.append((*table, *(name for _, name in open_keys)))
    return list(dict.fromkeys(paths))


def _below_the_stem(paths: list[tuple[str, ...]]) -> tuple[tuple[str, ...], list[str]]:
    depth = 0
    while sum(len(path) == depth + 1 for path in paths) == 1:
        depth += 1
    below = [path for path in paths if len(path) > depth]
    return (below[0][:depth] if below else ()), [path[depth] for path in below if len(path) == depth + 1]
