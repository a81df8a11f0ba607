"""More examples, made from the few that there are: values exchanged, shortened, joined or left out."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import mean

from ikkan.learning.examples import Value
from ikkan.learning.features import shape
from ikkan.learning.layout import Labelled
from ikkan.learning.lines import Token

_JOINERS = (":", ":", ",", "-", "?", "(")
_PHRASE = 3
"""Words. An attribute whose values are longer on average is free text."""


class Variations:
    def __init__(self, labelled: Sequence[Labelled]) -> None:
        self._random = random.Random(0)
        self._values: dict[str, list[list[Token]]] = defaultdict(list)
        for value in (value for each in labelled for value in each.values):
            self._values[value.attribute].append(value.line.tokens[value.first : value.stop])
        self._words = [token.text for each in labelled for token in each.line.tokens if token.text.isalnum()] or ["x"]
        gaps = {each.line.tokens[index].text for each in labelled for index in each.gaps}
        self._free = [joiner for joiner in _JOINERS if joiner not in gaps]

    def of(self, labelled: Labelled, count: int) -> Iterator[Labelled]:
        for _ in range(count if labelled.values else 0):
            yield self._varied(labelled)

    def _varied(self, labelled: Labelled) -> Labelled:
        old, values = labelled.line.tokens, labelled.values
        line = replace(labelled.line, tokens=old[: values[0].first])
        left_out = self._random.randrange(len(values) - 1) if len(values) > 2 and self._random.random() < 0.15 else None
        varied = []
        for index, (value, until) in enumerate(
            zip(values, [*(each.first for each in values[1:]), len(old)], strict=True)
        ):
            gap = old[value.stop : until]
            if index == left_out and not _opens_or_closes([*line.tokens[-1:], *gap]):
                continue
            first, *rest = self._reworded(self._value(value.attribute))
            varied.append(Value(value.attribute, line, len(line.tokens), len(line.tokens) + 1 + len(rest)))
            line.tokens.extend([first._replace(spaced=old[value.first].spaced), *rest, *self._reworded(gap)])
        return Labelled(line, varied)

    def _value(self, attribute: str) -> list[Token]:
        values = self._values[attribute]
        one, other = self._random.choices(values, k=2)
        luck = self._random.random()
        if luck < 0.5 or not any(token.text.isalpha() for token in one):
            return one
        if mean(sum(token.spaced for token in value[1:]) + 1 for value in values) < _PHRASE:
            return one if luck < 0.8 or not self._free else _joined(one, self._random.choice(self._free), other)
        if luck < 0.7:
            return self._shortened(one)
        joiner = self._random.choice(_JOINERS) if _is_prose(one) else ","
        is_listed = _is_prose(one) or any(token.text == "," for token in one) or joiner in self._free
        return _joined(self._shortened(one), joiner, self._shortened(other)) if is_listed else one

    def _reworded(self, tokens: list[Token]) -> list[Token]:
        """Where a class marks the words, other words teach the CRF to go by the class."""
        if self._random.random() < 0.5:
            return tokens
        return [
            token._replace(text=self._random.choice(self._words))
            if token.text.isalnum() and "." in "".join(token.tags)
            else token
            for token in tokens
        ]

    def _shortened(self, value: list[Token]) -> list[Token]:
        """At a comma if it is a list, and otherwise after a word."""
        ends = [index for index, token in enumerate(value) if index and token.text == ","] or [
            index
            for index, token in enumerate(value)
            if index and token.spaced and _is_word(value[index - 1]) and _is_prose(value)
        ]
        return value[: self._random.choice([*ends, len(value)])]


def _joined(one: list[Token], joiner: str, other: list[Token]) -> list[Token]:
    mark = one[-1]._replace(text=joiner, spaced=joiner in "-(")
    closing = [mark._replace(text=")", spaced=False)] if joiner == "(" else []
    return [*one, mark, other[0]._replace(spaced=joiner != "("), *other[1:], *closing]


def _is_prose(value: list[Token]) -> bool:
    return any(shape(token.text) == "small" for token in value)


def _is_word(token: Token) -> bool:
    return token.text.isalnum() and shape(token.text) not in ("small", "and")


def _opens_or_closes(tokens: list[Token]) -> bool:
    return any(token.text in '()[]"「」' for token in tokens)
