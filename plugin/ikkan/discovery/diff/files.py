"""One version of one file. It is read, and then parsed, only if a rule needs it."""

import posixpath
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeVar

from ikkan.discovery.diff.concordance import Concordance
from ikkan.discovery.diff.letters import Letters
from ikkan.discovery.diff.statements import Statement, page_statements, words_of
from ikkan.document.elements import Element
from ikkan.document.model import Block
from ikkan.document.page import Page
from ikkan.document.source import Source
from ikkan.errors import UnreadableError
from ikkan.findings import Location
from ikkan.readers.data import FORMATS, parse
from ikkan.readers.data.nodes import DataError, Node
from ikkan.text.fold import fold
from ikkan.text.lazy import lazy_pattern
from ikkan.text.terms import names_a_subject, stem
from ikkan.text.traced import Traced

DATA = lazy_pattern(
    r"(?i)\.(?:ya?ml|json|toml|ini|cfg|conf|properties|cff)$|(?:^|/)\.?env\.\w+$|\.env$|(?:^|/)Dockerfile$"
)
_LINE = lazy_pattern(r"\S[^\n]*")
_LONGEST_LINE = 500
"""A longer line of code or data is not written by hand."""

Result = TypeVar("Result")


class File(ABC):
    page: Page

    def __init__(self, name: str) -> None:
        self.name = name
        self.problem: UnreadableError | None = None
        """Why it has no statements, once they have been asked for."""
        self._remembered: dict[object, Any] = {}

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r})"

    @abstractmethod
    def _source(self) -> Source: ...

    @abstractmethod
    def _statements(self) -> list[Statement]: ...

    @abstractmethod
    def locate(self, statement: Statement, start: int = 0, end: int | None = None) -> Location:
        """Where a part of a statement's text was written."""

    @cached_property
    def source(self) -> Source:
        try:
            return self._source()
        except UnreadableError as error:
            self.problem = error
            return Source(self.name, "")

    @cached_property
    def letters(self) -> Letters:
        return Letters(self.source.text)

    @cached_property
    def statements(self) -> list[Statement]:
        try:
            statements = self._statements()
        except UnreadableError as error:
            self.problem, statements = error, []
        for index, statement in enumerate(statements):
            statement.index = index
        return statements

    @cached_property
    def concordance(self) -> Concordance:
        return Concordance(self.statements)

    @cached_property
    def mentions(self) -> dict[Block, list[str]]:
        return {}

    @cached_property
    def paths(self) -> list[tuple[str, ...]]:
        """Of the sections, for a page."""
        return [section.path for section in self.page.document.sections]

    @cached_property
    def subject(self) -> frozenset[str]:
        """The words of its name and its title."""
        title = next((each.text for each in self.statements[:30] if each.is_title), "")
        words = words_of(f"{posixpath.splitext(self.name)[0]} {title}")
        return frozenset(word for word in words if names_a_subject(stem(word)))

    def naming_column(self, table: Element) -> int:
        from ikkan.document.records.tables import naming_column  # most edits touch no table

        if table not in self._remembered:
            self._remembered[table] = naming_column(self.page.flow, self.page.document.tables.grid(table))
        return int(self._remembered[table])

    def remembered(self, work_out: Callable[["File"], Result]) -> Result:
        """A walk through history asks the same of one version at commit after commit."""
        if work_out not in self._remembered:
            self._remembered[work_out] = work_out(self)
        result: Result = self._remembered[work_out]
        return result


class PageFile(File):
    def __init__(self, name: str, read: Callable[[], Source], open_page: Callable[[], Page]) -> None:
        super().__init__(name)
        self._read = read
        self._open = open_page

    @cached_property
    def page(self) -> Page:  # type: ignore[override]
        return self._open()

    def _source(self) -> Source:
        return self._read()

    def _statements(self) -> list[Statement]:
        return list(page_statements(self, self.page.document))

    @cached_property
    def mentions(self) -> dict[Block, list[str]]:
        found: dict[Block, list[str]] = {}
        for mention in self.page.document.mentions:
            found.setdefault(mention.block, []).append(mention.text)
        return found

    def locate(self, statement: Statement, start: int = 0, end: int | None = None) -> Location:
        if statement.location:
            return statement.location
        return self.page.locate(*self.page.flow.traced(*statement.span).folded().span(start, end))


class PlainFile(File):
    """Code or data, line by line."""

    def __init__(self, name: str, read: Callable[[], Source], *, is_sample: bool = False) -> None:
        super().__init__(name)
        self.is_sample = is_sample
        """An example's code may be copied into a page, but its names and values are not the program's."""
        self.is_data = DATA.search(name) is not None
        self._read = read

    def _source(self) -> Source:
        return self._read()

    def _statements(self) -> list[Statement]:
        lines = (line for line in _LINE.finditer(self.source.text) if len(line[0]) <= _LONGEST_LINE)
        return [Statement(self, "line", fold(line[0]), line.span()) for line in lines]

    def locate(self, statement: Statement, start: int = 0, end: int | None = None) -> Location:
        written = Traced(self.source.text[slice(*statement.span)], statement.span[0])
        return self.source.location(*written.folded().span(start, end))

    def path_at(self, statement: Statement, start: int) -> tuple[str, ...]:
        """The keys that lead to the value at this place in a line. Empty if the file is no YAML, JSON or TOML."""
        index = bisect_right(self._leaves, statement.span[0] + start, key=lambda leaf: leaf[0]) - 1
        return self._leaves[index][1] if index >= 0 and self._leaves[index][0] >= statement.span[0] else ()

    @cached_property
    def paths_by_line(self) -> list[tuple[Statement, tuple[str, ...]]]:
        """Each line that sets a key, with the keys that lead to it."""
        is_tree = bool(self._leaves)
        keyed = ((each, self.path_at(each, len(each.text)) if is_tree else (each.key,)) for each in self.statements)
        return [(statement, path) for statement, path in keyed if path and path[-1] and path[-1] in statement.text]

    def value_at(self, path: tuple[str, ...]) -> str:
        found = [value for _, own, value in self._leaves if own == path]
        return found[0] if len(found) == 1 else ""

    @cached_property
    def _leaves(self) -> list[tuple[int, tuple[str, ...], str]]:
        pending: list[tuple[Node, tuple[str, ...]]] = []
        if data_format := FORMATS.get(self.name.rpartition(".")[2].lower()):
            with suppress(DataError):  # a template is still read line by line
                pending = [(root, ()) for root in parse(self.source.text, data_format)]
        leaves = []
        while pending:
            node, path = pending.pop()
            pending += [(child.node, path if node.is_list else (*path, child.name)) for child in node.children]
            if node.scalar is not None:
                leaves.append((node.span[0], path, node.scalar))
        return sorted(leaves)
