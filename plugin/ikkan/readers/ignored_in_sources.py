"""What a comment in a source refers to, by the tree that the source's reader made."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from ikkan.document.elements import Element
from ikkan.document.source import Piece, SplicedSource
from ikkan.readers.tree import Tree

_WORD = re.compile(r"\w")
_LISTS = ("ul", "ol")


class Comments:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._elements = list(tree.extents)
        self._includes = [(origin(start, end), piece) for (origin, start, end), piece in tree.includes]
        self._has_text: dict[Piece, bool] = {}
        self.written = [origin(start, end) for (origin, start, end), _, _ in tree.comments]

    def referred_to(self, number: int) -> list[Piece]:
        """The block after a comment, and all that is included in it. For a comment among text, its line."""
        comment = self.written[number]
        block = self._line(number) or self._following(number)
        pieces = [_spliced_in(comment, block) or block] if block else []
        for directive, included in self._includes:  # outer ones come first
            if any(each.source is directive.source and each.start <= directive.start < each.end for each in pieces):
                pieces.append(included)
        return pieces

    def _line(self, number: int) -> Piece | None:
        """A table's row has no room for a comment above it."""
        source, start, end = self.written[number]
        starts = source.line_starts
        following = bisect_right(starts, end)
        last = starts[following] - 1 if following < len(starts) else len(source.text)
        line = Piece(source, starts[bisect_right(starts, start) - 1], last)
        if line not in self._has_text:
            rest = line.text
            near = [comment.text for comment in self.written[max(0, number - 10) : number + 10]]
            for text in sorted(near, key=len, reverse=True):  # one comment may start as another does
                rest = rest.replace(text, "")
            self._has_text[line] = _WORD.search(rest) is not None
        return line if self._has_text[line] else None

    def _following(self, number: int) -> Piece | None:
        comment = self.written[number]
        after = (each for each in self._candidates(number) if each.source is comment.source and each.end > comment.end)
        block = min(after, key=lambda each: each.start, default=None)
        if block is None:
            return None
        block = block.trimmed()
        return block._replace(start=max(comment.end, block.source.text.rfind("\n", 0, block.start) + 1))

    def _candidates(self, number: int) -> Iterator[Piece]:
        """The next element, the next include, and the next text, which in a list's item may have no element."""
        tree, comment = self._tree, self.written[number]
        _, elements, runs = tree.comments[number]
        following = (self._elements[index] for index in range(elements, len(self._elements)))
        if (element := next((each for each in following if each.tag != "span" or each.text), None)) is not None:
            yield tree.extent(element[0] if self._is_between_items(element, comment) else element)
        yield from (directive for directive, _ in self._includes if directive.start >= comment.end)
        run = next((tree.runs[index] for index in range(runs, len(tree.runs)) if tree.runs[index][1].strip()), None)
        if run and run[0] in tree.extents and (holder := tree.extent(run[0])).start < comment.start:
            yield holder._replace(start=run[2](run[3], run[4]).start)

    def _is_between_items(self, element: Element, comment: Piece) -> bool:
        """Right under an item, a comment cuts the list in two, and is meant for the next item."""
        previous = element.getprevious()
        if element.tag not in _LISTS or not len(element) or previous is None or previous.tag not in _LISTS:
            return False
        return comment.source.text.count("\n", self._tree.extent(previous).trimmed().end, comment.start) == 1


def _spliced_in(comment: Piece, block: Piece) -> Piece | None:
    """All the included text, where the block after the comment starts an include that is already in place."""
    source = comment.source
    if not isinstance(source, SplicedSource):
        return None
    offset, own = 0, None
    for piece in source.pieces:
        if own is not None and piece.source is own and offset > block.start:
            return block._replace(end=offset)
        following = offset + piece.end - piece.start + 1
        if offset <= comment.start < following:
            own = piece.source
        if piece.source is own and offset <= block.start < following:
            return None
        offset = following
    return None
