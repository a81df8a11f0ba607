"""A page's Markdown with its includes put in place, so that included text is found in the file that holds it."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ikkan.document.source import Piece, Source, SplicedSource
from ikkan.errors import UnreadableError
from ikkan.readers.markdown.includes import between, snippet, snippet_parts
from ikkan.text.lazy import lazy_pattern
from ikkan.workspace.disk import read_source
from ikkan.workspace.inputs import note_input

_DIRECTIVE = lazy_pattern(
    r"""(?mx) ^[ \t]* (?:
        -+8<-+[ \t]+(?P<quote>["'])(?P<snippet>.+?)(?P=quote)
      | -+8<-+\n(?P<snippets>(?:.*\n)*?)[ \t]*-+8<-+
      | \{%[-+]?\s*include(?:-markdown)?\s+["'](?P<template>[^"'\n]+)["'](?P<options>[^%]*)%\}
      | \{!>?[ \t]*(?P<plain>[^\s!]+)[^\n]*!\}
    ) [ \t]*$"""
)
_OPTION = lazy_pattern(r"""\b(start|end)=(["'])(.*?)\2""")


class Includes(NamedTuple):
    """Where each include syntax looks for files. It has no folders if the site doesn't use it."""

    snippets: tuple[Path, ...] = ()
    """pymdownx.snippets: `--8<-- "file"`."""
    templates: tuple[Path, ...] = ()
    """The macros and include-markdown plugins: `{% include "file" %}`."""
    plain: tuple[Path, ...] = ()
    """mdx_include and markdown-include: `{! file !}`."""
    appended: tuple[str, ...] = ()
    """The snippets that `auto_append` adds to every page."""


def read_with_includes(path: Path, root: Path, includes: Includes, generated: Source | None = None) -> SplicedSource:
    """`generated` is the text of a page that a plugin made, which has no file to read."""
    source = generated or read_source(path, root)
    pieces = list(_expand(Piece(source, 0, len(source.text)), (path,), root, includes))
    for file, parts in _snippets(includes.appended, root, includes):
        pieces += (piece for part in parts for piece in _expand(part, (path, file), root, includes))
    return SplicedSource(source.file, pieces)


def _expand(piece: Piece, chain: tuple[Path, ...], root: Path, includes: Includes) -> Iterator[Piece]:
    position = piece.start
    for directive in _DIRECTIVE.finditer(piece.source.text, piece.start, piece.end):
        included = [
            (path, parts) for path, parts in _included(directive, chain[-1], root, includes) if path not in chain
        ]
        if not included:
            continue
        yield Piece(piece.source, position, directive.start())
        for path, parts in included:
            for part in parts:
                yield from _expand(part, (*chain, path), root, includes)
        position = directive.end()
    yield Piece(piece.source, position, piece.end)


def _included(
    directive: re.Match[str], including: Path, root: Path, includes: Includes
) -> Iterator[tuple[Path, list[Piece]]]:
    if name := directive["template"]:
        beside = (including.parent,) if includes.templates else ()
        folders = (*beside, *includes.templates) if name.startswith(".") else (*includes.templates, *beside)
        if found := _find(name, folders, root):
            yield found[0], [between(found[1], {key: text for key, _, text in _OPTION.findall(directive["options"])})]
    elif name := directive["plain"]:
        if found := _find(name, includes.plain, root):
            yield found[0], [between(found[1], {})]
    else:
        yield from _snippets((directive["snippet"] or directive["snippets"] or "").splitlines(), root, includes)


def _snippets(written: Iterable[str], root: Path, includes: Includes) -> Iterator[tuple[Path, list[Piece]]]:
    for path, lines, section in map(snippet, written):
        if found := _find(path, includes.snippets, root):
            yield found[0], snippet_parts(found[1], lines, section)


def _find(name: str, folders: tuple[Path, ...], root: Path) -> tuple[Path, Source] | None:
    for folder in folders if name else ():
        # A snippets base path may name a single file.
        path = folder.parent / name if folder.is_file() else folder / name
        note_input(path)
        try:
            return path.resolve(), read_source(path, root)
        except (UnreadableError, OSError, ValueError, RuntimeError):
            continue  # its text, if it has any, will point to the directive
    return None
