"""The names and values in the project's data files: settings, routes, dependencies and variables."""

import posixpath
import re
from collections.abc import Iterator

from ikkan.discovery.repeats.examples import Example, variables
from ikkan.discovery.repeats.searched import Place
from ikkan.discovery.weights import Suggest
from ikkan.document.page import Page
from ikkan.readers.data import FORMATS
from ikkan.readers.data.nodes import Node, follow
from ikkan.selection.model import Region
from ikkan.selection.paths import nodes_at
from ikkan.text.fold import fold

_VARIABLES = re.compile(r"\.?env\.(?:example|sample|template|dist)|(?:example|sample)\.env")


def is_data_file(name: str) -> bool:
    *stem, ending = re.split(r"[.-]", file := posixpath.basename(name))
    return bool(_VARIABLES.fullmatch(file)) or (ending in FORMATS and "lock" not in stem)


def defined(page: Page) -> Iterator[Example]:
    """Each mapping and list near the top, and every value by its whole path. Raises UnreadableError."""
    if _VARIABLES.fullmatch(posixpath.basename(page.name)):
        yield Example(Place("variables"), variables(page.source.text))
        return
    for root in nodes_at((), Region.of(page, page.root)):
        yield from _members(root, ())
        if any(child.node.children for child in root.children):
            leaves = ((path, child.node) for path, child in follow(root, ("**",)) if not child.node.children)
            yield Example(Place("data", name="**"), {fold(".".join(path)): node.scalar or "" for path, node in leaves})


def _members(node: Node, path: tuple[str, ...]) -> Iterator[Example]:
    place = Place("members" if node.is_list else "data", name=".".join((*path, "*")))
    if node.is_list:
        yield Example(place, {fold(child.node.scalar): "" for child in node.children if child.node.scalar})
        return
    yield Example(place, {fold(child.name): child.node.scalar or "" for child in node.children})
    for child in node.children if len(path) < Suggest.DEEPEST_DATA else ():
        if child.node.children and re.fullmatch(r"[\w/-]+", child.name):
            yield from _members(child.node, (*path, child.name))
