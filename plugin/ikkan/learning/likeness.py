"""Whether a labelled line is like the examples. The CRF has seen only records, and would find one in any prose."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from ikkan.learning.examples import Value
from ikkan.learning.features import shape
from ikkan.learning.layout import Labelled

_STRETCH = 4
"""How many times longer than the longest example a value may be, and not be odd."""
_LONGEST_NAME = 5
"""Tokens, as in "J. Smith Jr."."""
_FAMILIES = {"year": "number", "UPPER": "Capital", "kanji": "ja", "kana": "ja", "katakana": "ja"}


@dataclass
class _Profile:
    edges: set[tuple[int, str]] = field(default_factory=set)
    kinds: set[str] = field(default_factory=set)
    classes: set[str] = field(default_factory=set)
    longest: int = 0
    has_sentences: bool = False


class Likeness:
    def __init__(self, labelled: Sequence[Labelled]) -> None:
        self._profiles: dict[str, _Profile] = defaultdict(_Profile)
        self._lines = [set(each.attributes) for each in labelled]
        for value in (value for each in labelled for value in each.values):
            profile = self._profiles[value.attribute]
            profile.edges.update(_edges(value))
            profile.kinds.update(_kinds(value))
            profile.classes.update(_classes(value))
            profile.has_sentences |= _is_sentence(value)
            profile.longest = max(profile.longest, value.stop - value.first)
        # A class tells an attribute only if nothing else has it.
        uses = Counter(name for profile in self._profiles.values() for name in profile.classes)
        tokens = (each.line.tokens[index] for each in labelled for index in each.gaps)
        uses.update(tag for token in tokens if token.text.isalnum() for tag in token.tags)
        for profile in self._profiles.values():
            profile.classes = {name for name in profile.classes if uses[name] == 1}

    def of(self, labelled: Labelled) -> float:
        """From 0 to 1: the share of an example line's values that it has, set off and made up as theirs are."""
        scores: dict[str, float] = {}
        for value in labelled.values:
            scores[value.attribute] = max(scores.get(value.attribute, 0), self._of_value(value))
        return max(
            sum(scores.get(name, 0) for name in sorted(line)) / len(line | scores.keys()) for line in self._lines
        )

    def is_possible(self, value: Value) -> bool:
        """Where every example is a number, a word is not one of them."""
        profile, kinds = self._profiles[value.attribute], _kinds(value)
        if not kinds:
            return not profile.kinds
        return profile.kinds != {"number"} or "number" in kinds or not profile.classes.isdisjoint(_classes(value))

    def _of_value(self, value: Value) -> float:
        profile, kinds = self._profiles[value.attribute], _kinds(value)
        if not profile.classes.isdisjoint(_classes(value)):
            return 1
        if _is_sentence(value) and not profile.has_sentences:
            return 0
        strange = [kind for kind in kinds if kind not in profile.kinds]
        if 2 * len(strange) > len(kinds):
            return 0
        is_odd = "small" in strange or value.stop - value.first > _STRETCH * profile.longest
        return len(profile.edges.intersection(_edges(value))) / (4 if is_odd else 2)


def _is_sentence(value: Value) -> bool:
    """A whole line that ends with a full stop."""
    tokens = value.line.tokens
    return (value.first, value.stop) == (0, len(tokens)) and tokens[-1].text in "。.!" and len(tokens) > _LONGEST_NAME


def _classes(value: Value) -> list[str]:
    return [tag for tag in value.line.tokens[value.first].tags if "." in tag]


def _kinds(value: Value) -> list[str]:
    shapes = (shape(token.text) for token in value.line.tokens[value.first : value.stop] if token.text[0].isalnum())
    return [_FAMILIES.get(each, each) for each in shapes]


def _edges(value: Value) -> list[tuple[int, str]]:
    """What sets it off on each side: the line's end, a tag, a symbol, or only a space."""
    tokens, edges = value.line.tokens, []
    for side, (outside, inside) in enumerate(((value.first - 1, value.first), (value.stop, value.stop - 1))):
        if not 0 <= outside < len(tokens):
            edge = "end"
        elif tokens[inside].tags[:1] not in ((), tokens[outside].tags[:1]):
            edge = tokens[inside].tags[0]
        elif tokens[outside].text.isalnum():
            edge = "space" if tokens[max(inside, outside)].spaced else "none"
        else:
            edge = tokens[outside].text
        edges.append((side, edge))
    return edges
