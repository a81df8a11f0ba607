"""Finding the quoted examples on their page."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from ikkan.document.page import Page
from ikkan.errors import Mistake
from ikkan.findings import Location
from ikkan.learning.lines import Line, letters
from ikkan.text.fold import as_typed

_NEAR = 8
"""Lines. A value farther from the rest of its record must stand above it, as a heading does."""


class Quote(NamedTuple):
    """One value of an example, and where the settings state it."""

    attribute: str
    text: str
    location: Location


Example = tuple[Quote, ...]


class Value(NamedTuple):
    """Tokens of a line, under an attribute."""

    attribute: str
    line: Line
    first: int
    stop: int

    @property
    def span(self) -> tuple[int, int]:
        return self.line.tokens[self.first].start, self.line.tokens[self.stop - 1].end

    def overlaps(self, other: "Value") -> bool:
        return self.line is other.line and self.first < other.stop and other.first < self.stop


@dataclass(frozen=True)
class LabelledPage:
    lines: list[Line]
    examples: list[list[Value]]
    """Each in the order of the page."""


class Finder:
    """Places one page's examples. A value may occur many times, so each is taken where its record is tightest."""

    def __init__(self, page: Page, lines: list[Line]) -> None:
        self._page, self._lines = page, lines
        self._tokens = [(line, index) for line in lines for index in range(len(line.tokens))]
        texts = [line.tokens[index].text for line, index in self._tokens]
        self._text, self._starts = "".join(texts), list(accumulate(map(len, texts), initial=0))
        self.mistakes: list[Mistake] = []

    def find(self, examples: Sequence[Example]) -> LabelledPage:
        """Examples that can't be placed are left out, and noted in `mistakes`."""
        options = [[(quote, self._occurrences(quote)) for quote in example] for example in examples]
        for quote in (quote for example in options for quote, found in example if not found):
            self._note(quote, f"is not on {self._page.name}", self._nearest(quote))
        options = [example for example in options if all(found for _, found in example)]
        usual = Counter(offset for example in options for offset in set(_offsets(example)))
        placed = [_tightest(example, usual) for example in options]
        whole = [example for example in placed if self._is_one_record(example, placed)]
        return LabelledPage(self._lines, [sorted(example.values(), key=lambda value: value.span) for example in whole])

    def _occurrences(self, quote: Quote) -> list[Value]:
        wanted, found = letters(quote.text), []
        start = self._text.find(wanted) if wanted else -1
        while start >= 0:
            first, stop = (bisect_right(self._starts, edge) - 1 for edge in (start, start + len(wanted)))
            if (self._starts[first], self._starts[stop]) == (start, start + len(wanted)):
                (line, index), (last_line, last) = self._tokens[first], self._tokens[stop - 1]
                if line is last_line:
                    found.append(Value(quote.attribute, line, index, last + 1))
            start = self._text.find(wanted, start + 1)
        return found

    def _nearest(self, quote: Quote) -> str:
        from rapidfuzz import fuzz

        wanted = letters(quote.text)
        near = fuzz.partial_ratio_alignment(wanted.lower(), self._text.lower(), score_cutoff=70)
        if not near or near.dest_end > len(self._text) or len(self._text) < len(wanted):
            return "quote it as the page shows it, without markup"
        (line, first), (last_line, last) = (
            self._tokens[bisect_right(self._starts, edge) - 1] for edge in (near.dest_start, near.dest_end - 1)
        )
        if line is not last_line and near.score == 100:
            return "it runs over a line break: quote each line's part, in a list"
        span = line.tokens[first].start, line.tokens[last if line is last_line else -1].end
        return f'the nearest is "{as_typed(self._page.flow.text[slice(*span)])}", at {self._page.locate(*span)}'

    def _is_one_record(self, example: dict[Quote, Value], examples: list[dict[Quote, Value]]) -> bool:
        anchor = next(iter(example.values()))
        others = [list(other.values()) for other in examples if other is not example]
        for quote, value in example.items():
            if any(value.overlaps(other) for other in example.values() if other is not value):
                self._note(quote, "is only found within another value of its example", "let no two values overlap")
                return False
            if _strays(value, anchor, others):
                place = self._page.locate(*anchor.span)
                self._note(quote, f"is not in the record at {place}", "quote it as that record has it")
                return False
        return True

    def _note(self, quote: Quote, fault: str, remedy: str) -> None:
        place = quote.location
        cause = f'the example\'s {quote.attribute} "{quote.text}" {fault}'
        self.mistakes.append(Mistake(place.file, place.line, place.column, cause, remedy))


_Options = list[tuple[Quote, list[Value]]]
_Offset = tuple[str, str, int]
"""How many lines one attribute stands after another."""


def _strays(value: Value, anchor: Value, examples: list[list[Value]]) -> bool:
    """Whether a value was found only in another record, to judge by where the other examples have theirs."""
    if value.line is anchor.line or value.line.kind != anchor.line.kind:
        return False

    def lines(example: list[Value], attribute: str) -> set[Line]:
        return {each.line for each in example if each.attribute == attribute}

    pairs = [(lines(example, value.attribute), lines(example, anchor.attribute)) for example in examples]
    together = [bool(one & other) for one, other in pairs if one and other]
    return 2 * sum(together) > len(together) if together else value.line.number > anchor.line.number + _NEAR


def _anchors(example: _Options) -> tuple[Quote, list[Value]]:
    """The value that says best which record is meant: the rarest, in the fullest line, and below any heading."""
    fullness = Counter(line for _, found in example for line in {value.line for value in found})

    def vagueness(option: tuple[Quote, list[Value]]) -> tuple[int, ...]:
        quote, (first, *more) = option
        return len(more), -fullness[first.line], -first.line.number, -len(quote.text)

    return min(example, key=vagueness)


def _offsets(example: _Options) -> Iterator[_Offset]:
    for anchor in _anchors(example)[1][:1]:
        for value in (value for _, found in example for value in found):
            if abs(offset := value.line.number - anchor.line.number) <= _NEAR:
                yield from ((anchor.attribute, value.attribute, offset), (value.attribute, anchor.attribute, -offset))


def _tightest(example: _Options, usual: Counter[_Offset]) -> dict[Quote, Value]:
    """The anchor comes first."""
    anchor_quote, anchors = _anchors(example)
    others = sorted(
        (option for option in example if option[0] != anchor_quote), key=lambda option: -len(option[0].text)
    )

    def around(anchor: Value) -> dict[Quote, Value]:
        chosen = {anchor_quote: anchor}
        for quote, found in others:
            chosen[quote] = min(
                found, key=lambda value: (any(map(value.overlaps, chosen.values())), *_cost(anchor, value, usual))
            )
        return chosen

    def spread(chosen: dict[Quote, Value]) -> tuple[int, int]:
        values = list(chosen.values())
        return sum(abs(value.line.number - values[0].line.number) for value in values), -sum(map(_set_off, values))

    return min(map(around, anchors[:200]), key=spread)


def _cost(anchor: Value, value: Value, usual: Counter[_Offset]) -> tuple[int, ...]:
    offset = value.line.number - anchor.line.number
    if offset == 0:
        return 0, -_set_off(value), abs(value.first - anchor.first)
    is_above = value.line.is_heading and offset < 0 and _set_off(value) == 2
    shared = len(set(anchor.line.blocks) & set(value.line.blocks))
    apart = value.line.section != anchor.line.section
    votes = usual[anchor.attribute, value.attribute, offset]
    return 1, not is_above, apart, -shared, -votes, -_set_off(value), offset > _NEAR, abs(offset)


def _set_off(value: Value) -> int:
    """At how many of its two ends something other than a word stands: the year, and not the 1999 in a title."""
    tokens = value.line.tokens
    return sum(
        not 0 <= outside < len(tokens)
        or not tokens[outside].text.isalnum()
        or tokens[outside].tags != tokens[inside].tags
        for outside, inside in ((value.first - 1, value.first), (value.stop, value.stop - 1))
    )
