"""A page's Markdown with its includes put in place, so that included text is found in the file that holds it."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ikkan.document.source import Piece, Source, SplicedSource
from ikkan.errors import UnreadableError
from ikkan.workspace.disk import read_source
from ikkan.workspace.inputs import note_input

_DIRECTIVE = re.compile(
    r"""(?mx) ^[ \t]* (?:
        -+8<-+[ \t]+(?P<quote>["'])(?P<snippet>.+?)(?P=quote)
      | -+8<-+\n(?P<snippets>(?:.*\n)*?)[ \t]*-+8<-+
      | \{%[-+]?\s*include(?:-markdown)?\s+["'](?P<template>[^"'\n]+)["'](?P<options>[^%]*)%\}
      | \{!>?[ \t]*(?P<plain>[^\s!]+)[^\n]*!\}
    ) [ \t]*$"""
)
_SNIPPET = re.compile(r"(?P<path>.*?)(?::(?P<lines>[-\d:,]*)|:(?P<section>[a-zA-Z][-\w]*))?")
_OPTION = re.compile(r"""\b(start|end)=(["'])(.*?)\2""")
_SECTION_MARK = r"(?m)^.*-+8<-+[ \t]+\[[ \t]*{}[ \t]*:[ \t]*{}[ \t]*\].*$"


class Includes(NamedTuple):
    """Where each include syntax looks for files. It has no folders if the site doesn't use it."""

    snippets: tuple[Path, ...] = ()
    """pymdownx.snippets: `--8<-- "file"`."""
    templates: tuple[Path, ...] = ()
    """The macros and include-markdown plugins: `{% include "file" %}`."""
    plain: tuple[Path, ...] = ()
    """mdx_include and markdown-include: `{! file !}`."""


def read_with_includes(path: Path, root: Path, includes: Includes, generated: Source | None = None) -> SplicedSource:
    """`generated` is the text of a page that a plugin made, which has no file to read."""
    source = generated or read_source(path, root)
    return SplicedSource(source.file, list(_expand(Piece(source, 0, len(source.text)), (path,), root, includes)))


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
            yield found[0], [_between(found[1], {key: text for key, _, text in _OPTION.findall(directive["options"])})]
    elif name := directive["plain"]:
        if found := _find(name, includes.plain, root):
            yield found[0], [_between(found[1], {})]
    else:
        for line in (directive["snippet"] or directive["snippets"] or "").splitlines():
            if (snippet := _SNIPPET.fullmatch(line.strip())) and (
                found := _find(snippet["path"], includes.snippets, root)
            ):
                yield found[0], _snippet_parts(found[1], snippet["lines"], snippet["section"])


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


def _between(source: Source, marks: dict[str, str]) -> Piece:
    start = found + len(marks["start"]) if "start" in marks and (found := source.text.find(marks["start"])) >= 0 else 0
    end = found if "end" in marks and (found := source.text.find(marks["end"], start)) >= 0 else len(source.text)
    return Piece(source, start, end)


def _snippet_parts(source: Source, lines: str | None, section: str | None) -> list[Piece]:
    text = source.text
    if section:
        start, end = (re.search(_SECTION_MARK.format(mark, re.escape(section)), text) for mark in ("start", "end"))
        return [Piece(source, start.end(), max(start.end(), end.start()) if end else len(text))] if start else []
    starts = [offset for offset in source.line_starts if offset < len(text)]
    ends = [*starts[1:], len(text)]
    parts = []
    for selection in (lines or "").split(","):
        first, last = (int(number) if number.strip("-").isdecimal() else 0 for number in f"{selection}:".split(":")[:2])
        if chosen := range(len(starts))[first - (first > 0) : last or None]:
            parts.append(Piece(source, starts[chosen[0]], ends[chosen[-1]]))
    return parts
