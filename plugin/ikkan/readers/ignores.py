"""`<!-- ikkan: ignore NAME -->`, and the stretch of source that it silences."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ikkan.document.page import Page
from ikkan.document.source import Piece, Source, SplicedSource
from ikkan.findings import Location
from ikkan.readers.markdown.page import MarkdownSourcePage
from ikkan.readers.pages import HtmlPage, XmlPage
from ikkan.readers.sources import SourcePage
from ikkan.readers.tree import Tree
from ikkan.text.lazy import lazy_pattern

_COMMENT = lazy_pattern(r"<!--\s*ikkan:\s*ignore\b((?:(?!-->|<!--).){0,2000})-->", re.DOTALL)
_IN_ANY_SYNTAX = lazy_pattern(r"(?s)(?:<!--|\{/\*|%|\.\.)?\s*+ikkan:\s*+ignore\b(.{0,2000}?)(?:-->|\*/\}|)")
_REASON = lazy_pattern(r"\s--?\s|[:(#]")


class IgnoreComment(NamedTuple):
    names: tuple[str, ...]
    location: Location
    stretches: tuple[tuple[Location, Location], ...]
    """From where to where: one for each file that the block takes text from."""

    def silences(self, rule: str, place: Location) -> bool:
        return rule in self.names and any(start <= place <= end for start, end in self.stretches)


def ignore_comments(page: Page) -> list[IgnoreComment]:
    source = page.source
    found = {comment.start(): comment for comment in _COMMENT.finditer(source.text)}
    if found and isinstance(page, HtmlPage | XmlPage):
        from ikkan.readers.ignored_blocks import markup_extents

        extents = markup_extents(source, {start: comment.end() for start, comment in found.items()})
        return [
            _ignoring(found[start][1], Piece(source, *found[start].span()), [Piece(source, *extent)])
            for start, extent in extents.items()
        ]
    comments = _in_tree(page.tree) if isinstance(page, SourcePage) else []
    if found and not isinstance(page, MarkdownSourcePage):
        from ikkan.readers.markdown.reading import read_markdown

        # Any other text has its blocks told as in Markdown.
        comments += _in_tree(read_markdown(source, "mkdocs"))
    return comments


def _in_tree(tree: Tree) -> list[IgnoreComment]:
    if not tree.comments:
        return []
    from ikkan.readers.ignored_in_sources import Comments

    comments = Comments(tree)
    return [
        _ignoring(found[1], written, comments.referred_to(number))
        for number, written in enumerate(comments.written)
        if (found := _IN_ANY_SYNTAX.fullmatch(written.text))
    ]


def _ignoring(names: str, comment: Piece, silenced: list[Piece]) -> IgnoreComment:
    stretches = tuple(stretch for piece in silenced for stretch in _stretches(*piece))
    return IgnoreComment(tuple(_REASON.split(names)[0].replace(",", " ").split()), comment.location(), stretches)


def _stretches(source: Source, start: int, end: int) -> Iterator[tuple[Location, Location]]:
    offset = 0
    lengths = [piece.end - piece.start + 1 for piece in source.pieces] if isinstance(source, SplicedSource) else [end]
    for length in lengths:
        first, last = max(start, offset), min(end, offset + length) - 1
        if first <= last:
            yield source.location(first, first), source.location(last, last)
        offset += length
