"""The names that a page uses wherever they stand: variables, codes and flags."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ikkan.discovery.repeats.lists import FLAG, Listed
from ikkan.discovery.repeats.searched import Searched

AFTER_A_PREFIX = r"(?!(?:.*\.)?(?:cfg|com|conf|html|ini|js|json|md|org|py|sh|toml|txt|xml|ya?ml)$)[a-z][\w.:-]*"
"""The rest of a name in small letters, unless it is a file's or a host's."""

# Each pattern starts with a rare character, so that scanning a large site is quick.
_NAME = re.compile(r"(?a)[A-Z](?<!\w.)(?:[A-Z0-9]+_[A-Z0-9_]*[A-Z0-9]|[A-Z]{0,5}-?\d{3,5})\b")
_FLAG = re.compile(rf"--(?<![\w-]--){FLAG[2:]}")
_SPAN = re.compile(rf"[a-z]{{2,}}[.:_]{AFTER_A_PREFIX}")
_FAMILY = re.compile(r"[A-Z0-9]+_|[A-Z]+-?|[a-z]+[.:_]")

Step = tuple[str, str]


class Mentions(NamedTuple):
    used: frozenset[str]
    """Variables, codes and flags, and code spans such as `cache.size` or `repo:read`."""
    commands: frozenset[str]
    """The lines and spans of code that have a flag."""
    defined: dict[Step, frozenset[str]]
    """The names that headings, terms, columns or list items start with, by the step that selects those."""


def family(name: str) -> str:
    """The prefix that names of one kind share: `--`, `OTTER_`, `E` or `cache.`."""
    found = _FAMILY.match(name)
    return found[0] if found else "--"


def mentions(page: Searched, lists: Iterable[Listed]) -> Mentions:
    spans = [mention.text for mention in page.document.mentions]
    used = _names("\n".join(block.text for block in page.document.blocks)).union(filter(_SPAN.fullmatch, spans))
    commands = frozenset(line for line in (*spans, *_lines(page)) if "--" in line and _FLAG.search(line))
    return Mentions(used, commands, _defined(page, lists))


def _names(text: str) -> frozenset[str]:
    return frozenset((*_NAME.findall(text), *_FLAG.findall(text)))


def _lines(page: Searched) -> Iterator[str]:
    for block in page.document.blocks:
        if block.kind == "code" and "--" in block.text:
            yield from "\n".join(line.text for line in page.document.lines(block)).replace("\\\n", " ").split("\n")


def _defined(page: Searched, lists: Iterable[Listed]) -> dict[Step, frozenset[str]]:
    texts: dict[Step, set[str]] = defaultdict(set)
    for place, entries in lists:
        select = {"terms": place.name or "dt", "list": f"li {place.lead}:first-child"}
        if place.kind == "column" and not place.name.isdecimal():
            texts["column", place.name].update(entry.text for entry in entries)
        elif place.kind in select and (place.lead or place.kind != "list"):
            texts["select", select[place.kind]].update(entry.text for entry in entries)
    # Definitions may stand under headings of several levels.
    if headings := [
        each for each in page.of_kind("heading") if _starts_with_a_name(each.text) or _SPAN.fullmatch(each.text)
    ]:
        texts["select", ", ".join(sorted({str(each.element.tag) for each in headings}))] = {
            each.text for each in headings
        }
    found = {
        step: _names(" ".join(filter(_starts_with_a_name, each))).union(filter(_SPAN.fullmatch, each))
        for step, each in texts.items()
    }
    return {step: names for step, names in found.items() if len(names) > 1}


def _starts_with_a_name(text: str) -> bool:
    return text.startswith("-") or _NAME.match(text.lstrip("$")) is not None
