"""Nesting what Markdown, HTML and containers open, in one tree. None of them need close what it opens."""

from ikkan.document.elements import Element
from ikkan.document.source import Piece, Source
from ikkan.readers.tree import Tree, Written


class MarkdownTree(Tree):
    """A paragraph is opened by its first text, since a line of tags and comments makes none."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.keys: dict[Element, str] = {}
        """What closes each element that a tag or a container opened."""
        self.containers: set[Element] = set()
        """The elements in which all text stands in paragraphs."""
        self.paragraph: Written | None = None
        """The Markdown paragraph that is being read."""
        self.in_line = False
        """Whether tags stand within a line of Markdown, and not in a block of their own."""
        self.leaf = 0
        """While a block's text is being read, how many elements stay open after it."""
        self.floor = 1
        """How many elements no tag may close: a cell or a heading holds its tags."""
        self.unclosed: set[Element] = set()
        """The elements whose tag has had no end tag."""
        self.tabs: list[Element] = []
        self.first_tabs: set[Element] = set()
        """Those that start a new set, though they follow a tab."""
        self.footnotes: list[Element] = []
        self.list_tables: list[tuple[Element, int]] = []
        """Each with its number of header rows."""
        self.bare: Element | None = None
        """A tag's element that was opened within the paragraph, and takes its text as it is."""
        self._implied: Element | None = None

    def begin_text(self, start: int, end: int) -> None:
        self.leaf = len(self.opened)
        holder = self.opened[-1]
        if holder is not self.bare and (self.paragraph or holder in self.containers):
            self._implied = self.open("p", start, end)
            if self.paragraph:
                self.extents[self._implied], self._implied = self.paragraph, None

    def end_text(self) -> None:
        """Close the paragraph, and whatever tags were left open in it."""
        if self.leaf:
            self.close_to(self.leaf)
            self.leaf = 0
        if self._implied is not None:
            if self.runs and self.runs[-1][2] is self.extents[self._implied][0]:
                self.reach(self._implied, self.runs[-1][4])
            self._implied = None

    def break_text(self) -> None:
        """Make room for a block that a tag or a container opens."""
        if self.floor == 1:
            self.end_text()

    def depth_of(self, key: str) -> int | None:
        for depth in range(len(self.opened) - 1, self.floor - 1, -1):
            if self.keys.get(self.opened[depth]) == key:
                return depth
        return None

    def close_key(self, key: str, end: int) -> None:
        """A closing without an opening is passed over, as in a browser."""
        innermost = self.opened[-1]
        if len(self.opened) > max(self.floor, self.leaf) and self.keys.get(innermost) == key:  # as it nearly always is
            self.unclosed.discard(innermost)
            self.reach(self.close(), end)
        elif (depth := self.depth_of(key)) is not None:
            self.unclosed.discard(self.opened[depth])
            if depth < self.leaf:
                self.end_text()
            for element in self.opened[depth:]:
                if element in self.keys:
                    self.reach(element, end)
            self.close_to(depth)

    def reach(self, element: Element, end: int) -> None:
        """Extend an element to an offset in the current origin."""
        origin, start, own_end = self.extents[element]
        if origin is self.origin and end > own_end:
            self.extents[element] = origin, start, end

    def text_from(self, text: str, written: Piece) -> None:
        origin, self.origin = self.origin, lambda _start, _end: written
        self.text(text, 0, 0)
        self.origin = origin
