"""How the examples lie on their lines: which lines make one record, and which are known to hold nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from ikkan.learning.examples import LabelledPage, Value
from ikkan.learning.lines import Line

_MOST_BETWEEN = 3
_MOST_AFTER = 8

Attributes = tuple[str, ...]


class Labelled(NamedTuple):
    """A line with all its values, which may be none."""

    line: Line
    values: list[Value]

    @property
    def attributes(self) -> Attributes:
        return tuple(dict.fromkeys(value.attribute for value in self.values))

    @property
    def gaps(self) -> list[int]:
        """The tokens that are in no value."""
        inside = {index for value in self.values for index in range(value.first, value.stop)}
        return [index for index in range(len(self.line.tokens)) if index not in inside]


class Layout:
    def __init__(self, pages: Sequence[LabelledPage]) -> None:
        examples = [(page, _by_line(example)) for page in pages for example in page.examples]
        self.labelled = [each for _, example in examples for each in example]
        self._uses = Counter(each.line for each in self.labelled)
        self.order = _order([[value.attribute for value in example] for page in pages for example in page.examples])
        self.heading = self._heading(examples) | _shared([example for page in pages for example in page.examples])
        """The attributes that stand over several records, as a laboratory does over its members."""
        self.runs = [self._with_blanks(page, run) for page, example in examples for run in self._runs(example)]
        """Each record's lines, with the blank ones that could be taken for values."""

    def is_candidate(self, line: Line) -> bool:
        """Whether it is marked up as some example is."""
        alike = {each.line.classes for each in self.labelled if each.line.kind == line.kind}
        return bool(alike) and (line.classes in alike or len(alike) > 1 or "" in alike)

    def _heading(self, examples: list[tuple[LabelledPage, list[Labelled]]]) -> set[str]:
        """Between such a value and its record stand other records, and not as many in each example."""
        between = defaultdict(set)
        for page, example in examples:
            for upper, lower in pairwise(example):
                gap = page.lines[upper.line.number + 1 : lower.line.number]
                between[upper.attributes, lower.attributes].add(sum(line.kind == lower.line.kind for line in gap))
        return {
            attribute
            for (upper, lower), counts in between.items()
            if max(counts) > _MOST_BETWEEN or len(counts) > 1 or (len(lower) > 1 and max(counts) > 0)
            for attribute in upper
        }

    def _runs(self, example: list[Labelled]) -> Iterator[list[Labelled]]:
        run = []
        for each in example:
            run.append(each)
            if self.heading.issuperset(each.attributes) or each is example[-1]:
                yield run
                run = []

    def _with_blanks(self, page: LabelledPage, run: list[Labelled]) -> list[Labelled]:
        known = {each.line: each for each in run}
        lines = [*page.lines[run[0].line.number : run[-1].line.number + 1], *self._rest_of_record(page, run)]
        return [
            known.get(line, Labelled(line, []))
            for line in lines
            if line in known or (self.is_candidate(line) and line not in self._uses)
        ]

    def _rest_of_record(self, page: LabelledPage, run: list[Labelled]) -> Iterator[Line]:
        """The lines after the last value of a record of several lines, such as a biography."""
        first, last = run[0].line, run[-1].line
        if len(run) == 1 or len(run[-1].attributes) > 1 or (last.kind == "li" != first.kind):
            return
        around = max(set(first.blocks) & set(last.blocks))
        inside = [line for line in page.lines if around in line.blocks]
        is_own = len(inside) <= len(run) + _MOST_AFTER and sum(line in self._uses for line in inside) == len(run)
        for line in page.lines[last.number + 1 : last.number + 1 + _MOST_AFTER]:
            if around not in line.blocks or line.is_heading or (line.kind == first.kind and not is_own):
                return
            yield line


def _by_line(example: list[Value]) -> list[Labelled]:
    return [Labelled(line, list(values)) for line, values in groupby(example, lambda value: value.line)]


def _shared(examples: list[list[Value]]) -> set[str]:
    """The attributes of which two examples quote the very same value."""
    uses = Counter(value for example in set(map(tuple, examples)) for value in example)
    return {value.attribute for value, count in uses.items() if count > 1}


def _order(examples: list[list[str]]) -> list[str]:
    """The attributes as they follow each other on the page. The fullest example speaks first."""
    order: list[str] = []
    for example in sorted(examples, key=lambda each: -len(set(each))):
        for before, attribute in pairwise(["", *example]):
            if attribute not in order:
                order.insert(order.index(before) + 1 if before else 0, attribute)
    return order
