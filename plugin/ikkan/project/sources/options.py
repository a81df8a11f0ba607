"""The options in a generator's configuration, or in a page's front matter, read without running anything."""

import re
from functools import lru_cache
from typing import Any

from ikkan.readers.data import parse
from ikkan.readers.data.nodes import DataError, Node
from ikkan.text.lazy import lazy_pattern

Options = dict[str, Any]
"""Keys are in lower case, as Hugo takes them, and every scalar is text as typed."""

_FRONT_MATTER = lazy_pattern(r"\A(---|\+\+\+)[ \t]*\r?\n(.*?)^(?:\1|\.\.\.)[ \t]*\r?$", re.DOTALL | re.MULTILINE)
_SCRIPT_COMMENT = lazy_pattern(r"(?ms)^\s*(?://[^\n]*|/\*.*?\*/)")


@lru_cache(maxsize=32)
def parse_options(text: str, data_format: str) -> Options:
    """Raises DataError."""
    options = next(map(_plain, parse(text, data_format)), None)
    return options if isinstance(options, dict) else {}


def _plain(node: Node) -> Any:
    if node.scalar is not None:
        return node.scalar
    if node.is_list:
        return [_plain(child.node) for child in node.children]
    return {child.name.lower(): _plain(child.node) for child in node.children}


def front_matter(text: str) -> Options:
    """Empty if it is malformed, which the page's reader reports."""
    if not (found := _FRONT_MATTER.match(text)):
        return {}
    try:
        return parse_options.__wrapped__(found[2], "yaml" if found[1] == "---" else "toml")
    except DataError:
        return {}


def table(options: Options, *keys: str) -> Options:
    for key in keys:
        options = value if isinstance(value := options.get(key), dict) else {}
    return options


def texts(options: Options, key: str) -> list[str]:
    value = options.get(key)
    return [each for each in (value if isinstance(value, list) else [value]) if each and isinstance(each, str)]


def text_of(options: Options, key: str, default: str = "") -> str:
    """Of a list, the last: MkDocs' `!ENV [NAME, default]` is one."""
    return (texts(options, key) or [default])[-1]


def without_comments(script: str) -> str:
    return _SCRIPT_COMMENT.sub("", script)


def assigned(script: str, name: str) -> list[str]:
    """The strings in the literal that JavaScript or Python first gives a name. What is computed stays unknown."""
    pattern = rf"""(?<![\w.]){name}["']?\s*[:=]\s*(\[[^\]]*\]|\{{[^}}]*\}}|'[^'\n]*'|"[^"\n]*"|`[^`$\n]*`)"""
    found = re.search(pattern, script)
    return [text for _, text in re.findall(r"""(['"`])(.*?)\1""", found[1])] if found else []


def first_assigned(script: str, name: str, default: str = "") -> str:
    return next(iter(assigned(script, name)), default)
