"""The data tree, and following a dotted path through it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ikkan.text.fold import fold
from ikkan.text.lazy import lazy_pattern
from ikkan.text.traced import Span

_PART = lazy_pattern(r"""(?:"([^"]*)"|'([^']*)'|([^."'][^.]*))(?:\.(?!\Z)|\Z)""")


class DataError(Exception):
    def __init__(self, reason: str, offset: int) -> None:
        super().__init__(reason)
        self.reason = reason
        self.offset = offset


@dataclass(eq=False)
class Node:
    span: Span
    scalar: str | None = None
    is_list: bool = False
    children: list["Child"] = field(default_factory=list)


class Child(NamedTuple):
    name: str
    """Its key, or its index in a list, from 0."""
    name_span: Span
    node: Node


class Records:
    """The way up from a node to the mappings around it."""

    def __init__(self, root: Node) -> None:
        self._root = root

    @cached_property
    def _parents(self) -> dict[Node, Node]:
        nodes = [self._root, *(child.node for _, child in _descendants(self._root))]
        return {child.node: node for node in nodes for child in node.children}

    def member(self, node: Node | None, name: str) -> str | None:
        """The scalar under this name in the node, or in the nearest mapping around it that has one."""
        while node is not None:
            for child in () if node.is_list else node.children:
                if child.name == name and child.node.scalar is not None:
                    return child.node.scalar
            node = self._parents.get(node)
        return None


def parse_path(path: str) -> tuple[str, ...]:
    """The parts; a quoted one keeps an opening quote. Raises ValueError."""
    parts: list[str] = []
    position = 0
    while position < len(path) or not parts:
        if (part := _PART.match(path, position)) is None:
            raise ValueError(f"a part is empty, or a quote is not closed, at character {position + 1}")
        parts.append(part[3] or '"' + (part[1] or part[2] or ""))
        position = part.end()
    return tuple(parts)


def path_text(parts: tuple[str, ...]) -> str:
    return ".".join(f'{part}"' if part.startswith('"') else part for part in parts)


def follow(root: Node, parts: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Child]]:
    """Each node that a path reaches, with its name from the first wildcard on (or in whole, if there is none)."""
    wild = next((index for index, part in enumerate(parts) if part in ("*", "**")), 0)
    reached: list[tuple[tuple[str, ...], Child]] = [((), Child("", root.span, root))]
    for index, part in enumerate(parts):
        last = index == len(parts) - 1
        reached = [
            ((*name, *steps) if index >= wild else (), child)
            for name, parent in reached
            for steps, child in _step(parent, part, last)
        ]
    return iter(reached)


def _step(parent: Child, part: str, last: bool) -> Iterator[tuple[tuple[str, ...], Child]]:
    if part == "**":
        if not last:
            yield (), parent  # `**.name` finds a name at the top too
        yield from _descendants(parent.node)
    else:
        wanted = None if part == "*" else fold(part.removeprefix('"'))
        yield from (((child.name,), child) for child in parent.node.children if wanted in (None, fold(child.name)))


def _descendants(root: Node) -> Iterator[tuple[tuple[str, ...], Child]]:
    """A list's indexes are no part of a name: a reference documents `steps.run`, never `steps.0.run`."""
    stack: list[tuple[tuple[str, ...], Child]] = [((), Child("", root.span, root))]
    while stack:
        name, current = stack.pop()
        if current.node is not root:
            yield name, current
        for child in reversed(current.node.children):
            if current.node.is_list:
                stack.append((name, Child(current.name, current.name_span, child.node)))
            else:
                stack.append(((*name, child.name), child))
