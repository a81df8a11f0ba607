"""The CRF's states: B and I for a value's tokens, and A for those after it, so that the chain keeps its place."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Protocol

from ikkan.learning.examples import Value
from ikkan.learning.layout import Labelled
from ikkan.learning.lines import Line

_EDGE, _BEFORE, _NONE = "edge", "before", "none"
_UNHEARD_OF = -1000.0
_LEAST_CHANCE = 1e-12


class Tagger(Protocol):
    def tag(self, features: list[list[str]]) -> list[str]: ...
    def probability(self, states: list[str]) -> float: ...
    def marginal(self, state: str, position: int) -> float: ...


def states_of(labelled: Labelled, attributes: Sequence[str]) -> list[str]:
    length = len(labelled.line.tokens)
    states = [_BEFORE if labelled.values else _NONE] * length
    for value in labelled.values:
        number = attributes.index(value.attribute)  # the library wants ASCII states
        inside = [f"I{number}"] * (value.stop - value.first - 1)
        states[value.first :] = [f"B{number}", *inside, *[f"A{number}"] * (length - value.stop)]
    return states


def values_of(line: Line, states: list[str], attributes: Sequence[str]) -> Iterator[Value]:
    first = None
    for index, state in enumerate([*states, _EDGE]):
        if first is not None and state != "I" + states[first][1:]:
            yield Value(attributes[int(states[first][1:])], line, first, index)
            first = None
        if first is None and state[0] in "BI":
            first = index


class Chain:
    """The steps between states that the examples make possible. A CRF only dislikes the others."""

    def __init__(self, known: Iterable[list[str]]) -> None:
        seen = {step for states in known for step in pairwise([_EDGE, *states, _EDGE])}
        self._states = sorted({state for step in seen for state in step} - {_EDGE})
        # A value may be of any length, and its record may end after it.
        ends = {
            (f"{part}{one[1:]}", other) for one, other in seen if one[0] in "BI" and other[0] != "I" for part in "BI"
        }
        gaps = {(state, after) for state in self._states if state[0] == "A" for after in (state, _EDGE)}
        skips = {(one, other) for one in self._states for other in self._states if _skips_to(one, other)}
        starts = {(_EDGE, state) for state in self._states if state[0] == "B"}
        self._steps = (
            seen | starts | ends | gaps | skips | {(state, _EDGE) for state in self._states if state[0] in "BI"}
        )

    def tag(self, tagger: Tagger, features: list[list[str]]) -> list[str]:
        """The tagger's states or, if they make an impossible step, the possible ones with the best marginals."""
        states = tagger.tag(features)
        if self._steps.issuperset(pairwise([_EDGE, *states, _EDGE])):
            return states
        scores, trail = {_EDGE: 0.0}, []
        for position in range(len(features)):
            best = {state: self._best_before(state, scores) for state in self._states}
            trail.append({state: before for state, (_, before) in best.items()})
            scores = {
                state: score + math.log(max(tagger.marginal(state, position), _LEAST_CHANCE))
                for state, (score, _) in best.items()
            }
        states = [self._best_before(_EDGE, scores)[1]]
        for before in reversed(trail[1:]):
            states.append(before[states[-1]])
        return states[::-1]

    def _best_before(self, state: str, scores: dict[str, float]) -> tuple[float, str]:
        return max(
            (score + _UNHEARD_OF * ((before, state) not in self._steps), before) for before, score in scores.items()
        )


def _skips_to(one: str, other: str) -> bool:
    """A record may lack any of its values."""
    return other[0] == "B" and (one == _BEFORE or (one[0] == "A" and int(one[1:]) < int(other[1:])))
