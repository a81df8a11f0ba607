"""JSON and TOML. The standard parsers judge a text, but give no positions, so a scanner then finds those."""

import json
import re
import tomllib
from collections.abc import Callable

from ikkan.readers.data.nodes import Child, DataError, Node
from ikkan.text.traced import Span

_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_JSON_EXTRAS = re.compile(rf"({_STRING})|//[^\n]*|(?s:/\*.*?\*/)|,(?=(?:\s|//[^\n]*+)*+[\]}}])")
_JSON_TOKEN = re.compile(rf"{_STRING}|[\[\]{{}}]|[^\s\[\]{{}},:]+")
_TOML_TOKEN = re.compile(
    rf"""#[^\n]*|(?s:\"\"\"(?:[^\\]|\\.)*?\"{{3,5}}|'''.*?'{{3,5}})|{_STRING}|'[^']*'|[\[\]{{}}=]"""
    r"""|\d{4}-\d\d-\d\d \d\d:[^\s\[\]{},#]+|[^\s\[\]{},=#"']+"""
)


class _Tokens:
    def __init__(self, pattern: re.Pattern[str], text: str, unquote: Callable[[str], str]) -> None:
        self._left = [token for token in pattern.finditer(text) if not token[0].startswith("#")][::-1]
        self._unquote = unquote
        self.end = 0
        """Of the token taken last."""

    def peek(self) -> str:
        return self._left[-1][0] if self._left else ""

    def take(self) -> tuple[str, Span]:
        token = self._left.pop()
        self.end = token.end()
        return (self._unquote(token[0]) if token[0][0] in "\"'" else token[0]), token.span()

    def value(self, entry: Callable[["_Tokens", Node], None]) -> Node:
        """A scalar, a list, or a mapping whose entries `entry` reads."""
        opening = self.peek()
        text, span = self.take()
        if opening not in ("[", "{"):
            return Node(span, text)
        node = Node(span, is_list=opening == "[")
        while self.peek() not in ("]", "}"):
            if node.is_list:
                _append(node, self.value(entry))
            else:
                entry(self, node)
        node.span = span[0], self.take()[1][1]
        return node


def _append(parent: Node, item: Node) -> None:
    parent.children.append(Child(str(len(parent.children)), item.span, item))


def parse_json(text: str) -> list[Node]:
    """Comments and trailing commas are let through, as editors and examples have them."""
    text = _JSON_EXTRAS.sub(lambda found: found[1] or " " * len(found[0]), text)
    if not text.strip():
        return []
    try:
        json.loads(text, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        raise DataError(error.msg, error.pos) from None
    return [_Tokens(_JSON_TOKEN, text, json.loads).value(_json_entry)]


def _json_entry(tokens: _Tokens, mapping: Node) -> None:
    mapping.children.append(Child(*tokens.take(), tokens.value(_json_entry)))


def parse_toml(text: str) -> list[Node]:
    try:
        tomllib.loads(text)
    except ValueError as error:
        place = re.search(r" \(at line (\d+).*| \(at end of document\)", str(error))
        lines = text.split("\n")[: int(place[1]) - 1] if place and place[1] else text.rstrip().split("\n")[:-1]
        raise DataError(str(error)[: place.start() if place else None], sum(len(line) + 1 for line in lines)) from None
    tokens = _Tokens(_TOML_TOKEN, text, lambda string: tomllib.loads(f"a={string}")["a"])
    root = table = Node((0, len(text)))
    start = 0
    while tokens.peek():
        if tokens.peek() == "[":
            table, start = _toml_header(tokens, root), tokens.end
        else:
            _toml_entry(tokens, table)
            table.span = start, tokens.end  # a table's text is its entries
    return [root]


def _toml_header(tokens: _Tokens, root: Node) -> Node:
    tokens.take()
    repeated = tokens.peek() == "["
    if repeated:
        tokens.take()
    key = _toml_key(tokens)
    if not repeated:
        return _table(root, key)
    tokens.take()
    tables = _member(_table(root, key[:-1]), *key[-1])
    tables.is_list = True
    _append(tables, Node(key[-1][1]))
    return tables.children[-1].node


def _toml_entry(tokens: _Tokens, table: Node) -> None:
    *parents, (name, span) = _toml_key(tokens)
    parent = _table(table, parents)
    parent.children.append(Child(name, span, tokens.value(_toml_entry)))


def _toml_key(tokens: _Tokens) -> list[tuple[str, Span]]:
    """A dotted key's parts. Takes the `=` or `]` after it too."""
    parts = []
    while tokens.peek() not in ("=", "]"):
        quoted = tokens.peek()[0] in "\"'"
        text, (start, end) = tokens.take()
        bare = [(part[0], (start + part.start(), start + part.end())) for part in re.finditer(r"[^.]+", text)]
        parts += [(text, (start, end))] if quoted else bare
    tokens.take()
    return parts


def _table(table: Node, key: list[tuple[str, Span]]) -> Node:
    for name, span in key:
        table = _member(table, name, span)
        if table.is_list:
            table = table.children[-1].node
    return table


def _member(table: Node, name: str, span: Span) -> Node:
    if (existing := next((child for child in reversed(table.children) if child.name == name), None)) is None:
        table.children.append(existing := Child(name, span, Node(span)))
    return existing.node
