"""The `path` step: from data files and code blocks to the text of their nodes."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from ikkan.errors import UnreadableError
from ikkan.findings import Location
from ikkan.readers import data
from ikkan.readers.data.nodes import Child, DataError, Node, Records, follow
from ikkan.readers.files import TextPage
from ikkan.selection import code
from ikkan.selection.model import Region
from ikkan.selection.taking import Piece, code_blocks
from ikkan.text.traced import Span, Traced

_ELLIPSIS_LINE = r"(?m)^[ \t]*(?:\.\.\.|…),?[ \t]*$"


class BadBlock(NamedTuple):
    """A code block that says it is YAML, JSON or TOML, and doesn't parse."""

    location: Location
    reason: str


def take_data(what: str, path: tuple[str, ...], region: Region, bad_blocks: list[BadBlock]) -> Iterator[Piece]:
    for block, language in code_blocks(region):
        text, roots = _documents(block, code.plain(block.text()), language, bad_blocks)
        for root in roots:
            if what == "name" and path == ("*",) and root.is_list:
                continue  # among examples of mappings, one of a list has no names
            records = Records(root)
            for steps, child in follow(root, path):
                name = ".".join(steps)
                for node in [child.node] if what == "name" else _values(child, path[-1]):
                    piece = _name(block, text, child, name) if what == "name" else _value(block, text, node)
                    yield from _pieces(what, piece._replace(name=name, member=partial(records.member, node)))


def names_at(path: tuple[str, ...], region: Region) -> list[str]:
    """The names of the children of what a path reaches; with no path, of each document."""
    return [child.name for node in nodes_at(path, region) if not node.is_list for child in node.children]


def ends_at_list(path: tuple[str, ...], region: Region) -> bool:
    return any(node.is_list for node in nodes_at(path, region))


def nodes_at(path: tuple[str, ...], region: Region) -> Iterator[Node]:
    for block, language in code_blocks(region):
        for root in _documents(block, code.plain(block.text()), language, [])[1]:
            yield from (child.node for _, child in follow(root, path))


def _documents(block: Region, text: Traced, language: str, bad_blocks: list[BadBlock]) -> tuple[Traced, list[Node]]:
    """Each document's root, and the text that their spans are in."""
    page = block.page
    is_file = isinstance(page, TextPage)
    if language not in data.FORMATS:
        return text, _guessed(text.text) if is_file or not language else []
    data_format = data.FORMATS[language]
    errors = []
    for attempt in [text] if is_file else _readings(text, data_format):
        try:
            return attempt, data.parse(attempt.text, data_format)
        except DataError as error:
            errors.append(error)
    offset = min(errors[0].offset, max(0, len(text.text.rstrip()) - 1))
    location = page.locate(*text.span(offset, offset + 1))
    reason = f"it is not valid {data_format.upper()}: {errors[0].reason}"
    if is_file:
        raise UnreadableError(page.file, reason, "correct the file", location.line)
    bad_blocks.append(BadBlock(location, reason))
    return text, []


def _readings(text: Traced, data_format: str) -> Iterator[Traced]:
    """An example as it stands, and then as an excerpt: with lines of `...`, or JSON's members without their braces."""
    yield text
    text = text.spliced((*found.span(), "") for found in re.finditer(_ELLIPSIS_LINE, text.text))
    yield text
    if data_format == "json":
        yield text.spliced([(0, 0, "{"), (len(text.text), len(text.text), "\n}")])


def _guessed(text: str) -> list[Node]:
    for data_format in ("json", "toml", "yaml"):
        try:
            return [root for root in data.parse(text, data_format) if root.children]
        except DataError:
            continue
    return []


def _values(child: Child, last_part: str) -> list[Node]:
    node = child.node
    if last_part == "**":
        return [] if node.children else [node]  # its descendants' turn comes, and they hold all its text
    # A list that the path names stands for its members; one that `*` met is a single value.
    return [member.node for member in node.children] if node.is_list and last_part != "*" else [node]


def _at(block: Region, text: Traced, span: Span) -> Region:
    start, end = text.span(*span)
    return block._replace(start=start, end=end, element=None)


def _name(block: Region, text: Traced, child: Child, name: str) -> Piece:
    return Piece(_at(block, text, child.name_span), Traced(name), made_up=True, is_code=True)


def _value(block: Region, text: Traced, node: Node) -> Piece:
    written = text.cut(*node.span)
    value = written.text if node.scalar is None else node.scalar
    traced = _within(written, value)
    # The folder `.` is no sentence, and keeps its dot.
    is_code = value == "."
    return Piece(_at(block, text, node.span), traced or Traced(value), traced is None, is_code)


def _within(written: Traced, value: str) -> Traced | None:
    """A string's value with its way back to how it is written, if only quotes and layout tell the two apart."""
    if (start := written.text.find(value)) >= 0:
        return written.cut(start, start + len(value))
    position = written.text.find("\n") + 1 if written.text.startswith(("|", ">")) else 0
    changes: list[tuple[int, int, str]] = []
    value_position = 0
    for word in re.finditer(r"\S+", value):
        if (start := written.text.find(word[0], position)) < 0 or (changes and written.text[position:start].strip()):
            return None
        changes.append((position if changes else 0, start, value[value_position : word.start()]))
        position, value_position = start + len(word[0]), word.end()
    return written.spliced([*changes, (position, len(written.text), value[value_position:])]) if changes else None


def _pieces(what: str, piece: Piece) -> Iterator[Piece]:
    """A string may have several lines, as a script in a workflow file does."""
    if what in ("text", "name"):
        yield piece
    elif what == "code":
        yield from (piece._replace(text=line, is_code=True) for line in code.logical_lines(piece.text, ""))
    else:
        parts = re.finditer(r"[^\n]+" if what == "lines" else r"(?:[^\n]|\n(?![ \t]*\n))+", piece.text.text)
        yield from (piece._replace(text=piece.text.cut(*part.span())) for part in parts)
