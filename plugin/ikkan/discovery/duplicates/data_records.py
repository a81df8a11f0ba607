"""The options that a project's own files define, as records to hold the documentation's tables against."""

import posixpath
import re
from collections.abc import Iterator

from ikkan.document.page import Page
from ikkan.document.records.model import Field, Record, Tree
from ikkan.errors import UnreadableError
from ikkan.readers import data
from ikkan.readers.data.nodes import Child, DataError, Node
from ikkan.text.attributes import DEFAULT, DESCRIPTION, NAME

_DESCRIBING = re.compile(r"action\.ya?ml|(?:[\w.-]+[._-])?schema\.(?:json|ya?ml)")
_VALUES = re.compile(r"values\.ya?ml")
"""A chart's: each value is a default."""
_HOLDERS = ("inputs", "properties")
_MOST_NODES = 20_000
"""Aliases may make a small file's tree huge."""


def defines_options(name: str) -> bool:
    return any(pattern.fullmatch(posixpath.basename(name)) for pattern in (_DESCRIBING, _VALUES))


def option_trees(page: Page) -> list[Tree]:
    """Raises UnreadableError."""
    data_format = data.FORMATS[page.file.rpartition(".")[2]]
    try:
        roots = data.parse(page.source.text, data_format)
    except DataError as error:
        raise UnreadableError(
            page.file, f"it is not valid {data_format.upper()}: {error.reason}", "correct it"
        ) from None
    records = tuple(record for root in roots for record in _options(page, root))
    return [Tree("table", (), records)] if records else []


def _options(page: Page, root: Node) -> Iterator[Record]:
    """Each under its whole dotted name."""
    are_values, offset = _VALUES.fullmatch(posixpath.basename(page.name)), page.flow.span(page.root)[0]

    def field(label: str, text: str, span: tuple[int, int]) -> Field:
        return Field(label, " ".join(text.split()), offset + span[0], offset + span[1])

    def members(node: Node) -> list[Child]:
        holders = [node] if are_values else [child.node for child in node.children if child.name in _HOLDERS]
        return [child for holder in holders if not holder.is_list for child in holder.children]

    waiting = [(child.name, child) for child in reversed(members(root))]
    for _ in range(_MOST_NODES):
        if not waiting:
            return
        name, (_, span, node) = waiting.pop()
        stated = [(DEFAULT, node)] if are_values else [(child.name, child.node) for child in node.children]
        fields = [
            field(label, each.scalar, each.span)
            for label, each in stated
            if each.scalar and label in (DEFAULT, DESCRIPTION)
        ]
        if fields:
            yield Record((field(NAME, name, span), *fields))
        waiting += [(f"{name}.{child.name}", child) for child in reversed(members(node))]
    raise UnreadableError(page.file, f"it has over {_MOST_NODES:,} options", "name it in `exclude`")
