"""Training on the examples, then on the rest of their pages as that labelled them, and labelling any page."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from ikkan.learning.examples import LabelledPage, Value
from ikkan.learning.features import Features
from ikkan.learning.layout import Attributes, Labelled, Layout
from ikkan.learning.likeness import Likeness
from ikkan.learning.lines import Line
from ikkan.learning.states import Chain, Tagger, states_of, values_of
from ikkan.learning.variations import Variations

_VARIATIONS = 150
_MOST_SELF_TAUGHT = 150
_SURE = 0.8
_LIKE, _LIKE_AMONG_RECORDS = 0.7, 0.4
_START = "start"

Lesson = tuple[list[list[str]], list[str]]
"""Each token's features, and its state."""


Train = Callable[[list[Lesson]], Tagger]


class Labeller:
    """Each line is one sequence, and knows what the line before it held."""

    def __init__(self, pages: Sequence[LabelledPage], train: Train) -> None:
        self.layout = layout = Layout(pages)
        self._likeness = Likeness(layout.labelled)
        candidates = [line.tokens for page in pages for line in page.lines if layout.is_candidate(line)]
        self._features = Features(layout.labelled, candidates)
        self._given: dict[Line, list[Value]] = defaultdict(list)
        for line, values in (each for run in layout.runs for each in run):
            self._given[line] = sorted({*self._given[line], *values}, key=lambda value: value.first)
        self._crowded = _crowded(layout.labelled)
        self._sequels = {(each.line.kind, after) for run in layout.runs for each, after in list(_with_past(run))[1:]}
        lessons = list(self._lessons())
        self._chain = Chain(states for _, states in lessons)
        self._tagger = train(lessons)
        sure = (each for page in pages for each in self._sure_lines(page.lines))
        if taught := list(islice(sure, _MOST_SELF_TAUGHT)):
            self._tagger = train(lessons + taught)

    def label(self, lines: list[Line]) -> list[Value]:
        """In the order of the page. Records of one line are also found on a page that marks its lines up otherwise."""
        values = self._label(filter(self.layout.is_candidate, lines))
        if values or any(len(each.attributes) < 2 for each in self.layout.labelled):
            return values
        return self._label(line for line in lines if not line.is_heading)

    def _label(self, lines: Iterable[Line]) -> list[Value]:
        found = [each for each, _, _ in self._decode(lines)]
        likeness = {each.line: self._likeness.of(each) for each in found}
        like = [line for line, score in likeness.items() if score >= _LIKE or line in self._given]
        # Within a list of records, one that lacks some values is a record all the same.
        first, last = ({_list_of(line): line.number for line in order} for order in (like[::-1], like))
        listed = {
            line
            for line, score in likeness.items()
            if score >= _LIKE_AMONG_RECORDS
            and (holder := _list_of(line)) in first
            and (line.kind == "li" or first[holder] < line.number < last[holder])
        }.union(like)
        return [value for each in found if each.line in listed for value in each.values]

    def _decode(self, lines: Iterable[Line]) -> Iterator[tuple[Labelled, Lesson, float]]:
        past = _Past()
        for line in lines:
            features = self._features.of(line.tokens, self._context(line, past.key))
            states = self._chain.tag(self._tagger, features)
            values = list(filter(self._likeness.is_possible, values_of(line, states, self.layout.order)))
            if line in self._given and line not in self._crowded:
                values = self._given[line]
            past.add(found := Labelled(line, values))
            yield found, (features, states), self._tagger.probability(states)

    def _sure_lines(self, lines: list[Line]) -> Iterator[Lesson]:
        for found, lesson, probability in islice(
            self._decode(filter(self.layout.is_candidate, lines)), 4 * _MOST_SELF_TAUGHT
        ):
            if found.line not in self._given and probability >= _SURE and self._likeness.of(found) == 1:
                yield lesson

    def _lessons(self) -> Iterator[Lesson]:
        variations = Variations(self.layout.labelled)
        count = max(1, _VARIATIONS // len(self.layout.labelled))
        for labelled, after in (each for run in self.layout.runs for each in _with_past(run)):
            line, context = labelled.line, self._context(labelled.line, after)
            if line in self._crowded:
                yield from [self._lesson_within(labelled, context)] * count
                continue
            yield self._features.of(line.tokens, context), self._states(labelled)
            for varied in variations.of(labelled, count) if labelled.values else [labelled] * count:
                yield self._features.of(varied.line.tokens, context, rare_words=False), self._states(varied)

    def _lesson_within(self, labelled: Labelled, context: list[str]) -> Lesson:
        """Of a line that holds several records, only the example is known, and that the next word opens another."""
        line, values = labelled
        words = (index for index in range(values[-1].stop, len(line.tokens)) if line.tokens[index].text.isalnum())
        if (opening := next(words, None)) is not None:
            values = [*values, values[0]._replace(first=opening, stop=opening + 1)]
        known = slice(values[0].first, None if opening is None else opening + 1)
        return self._features.of(line.tokens, context)[known], self._states(Labelled(line, values))[known]

    def _context(self, line: Line, after: tuple[Attributes, int]) -> list[str]:
        context = [f"kind={line.kind}", f"class={line.kind}.{line.classes}"]
        if self._sequels:
            context += [f"after={after if (line.kind, after) in self._sequels else _START}"]
            context += [
                f"line={line.kind} {min(line.in_block, 9)}",
                f"sibling={line.kind} {min(line.among_siblings, 9)}",
            ]
        return context

    def _states(self, labelled: Labelled) -> list[str]:
        return states_of(labelled, self.layout.order)


class _Past:
    """The attributes of the last line that had any, and how many lines have had none since."""

    def __init__(self) -> None:
        self.key: tuple[Attributes, int] = ((), 0)

    def add(self, labelled: Labelled) -> None:
        self.key = (labelled.attributes, 0) if labelled.values else (self.key[0], self.key[1] + 1)


def _with_past(run: list[Labelled]) -> Iterator[tuple[Labelled, tuple[Attributes, int]]]:
    past = _Past()
    for labelled in run:
        yield labelled, past.key
        past.add(labelled)


def _crowded(labelled: Sequence[Labelled]) -> set[Line]:
    """The lines that hold more than one record."""
    ways = Counter(line for line, _ in {(each.line, tuple(each.values)) for each in labelled})
    return {line for line, count in ways.items() if count > 1}


def _list_of(line: Line) -> tuple[str, int]:
    return line.kind, line.section
