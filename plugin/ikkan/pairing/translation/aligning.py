"""Which section stands for which, and within them which block, by structure and by what translation keeps.

The numbers here are not among discovery's weights, because a constraint's verdict depends on them.

Sections are paired by level, id, length, the kinds of their blocks, and the marks that survive translation: Latin
words, numbers, links and symbols, each weighed by its rarity on the page. Blocks are paired likewise within a section.
The best pairing in order is found first, and rare marks then move a part out of order.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import Generic, NamedTuple, TypeVar

from ikkan.pairing.translation.glossary import Glossary
from ikkan.pairing.translation.outline import Outline, Part, Unit
from ikkan.pairing.translation.sequences import Marks, Pairs, Score, best_first, equal_ends, lined_up

Member = TypeVar("Member", Part, Unit)

_IN_PLACE = 4.0
"""What two members get for standing in the same place. Only unlike lengths and unlike marks together outweigh it."""
_MOST_AGAINST = 2.5
_SPREAD = 0.3
"""Of the logarithm of a translation's length, around what its original's leads one to expect."""
_SHORT = 20
"""Letters that are added to both lengths, as short texts vary more."""
_FEW_BLOCKS = 5
_RATIOS = (0.7, 1.4)
_OTHER_LEVEL, _OTHER_KIND, _OTHER_DEPTH = 2.5, 2.0, 1.0
_ANCHOR = 6.0
_MOVED_SECTION = 4.5
"""The score from which two sections that are left over are taken for one that has moved."""
_PROSE = frozenset(("paragraph", "item", "label", "term"))


class Pair(NamedTuple, Generic[Member]):
    """One of the two may be missing."""

    original: Member | None
    translation: Member | None


class Alignment:
    """It serves as well for two versions of one page."""

    def __init__(self, original: Outline, translation: Outline) -> None:
        self.original = original
        self.translation = translation
        self._units: dict[Pair[Part], list[Pair[Unit]]] = {}
        self._absorbed: dict[Part, list[Part]] = {}

    @cached_property
    def ratio(self) -> float:
        """How much longer the translation's prose runs."""
        ours, theirs = ([unit.size for unit in side.units if unit.kind in _PROSE] for side in self._sides)
        # Of the means, which a missing section leaves as they are. A few blocks say little, and leave it near 1.
        mean = (sum(ours) + _SHORT) / (len(ours) or 1)
        ratio = (sum(theirs) + _FEW_BLOCKS * mean) / (len(theirs) + _FEW_BLOCKS) / mean
        return min(max(ratio, _RATIOS[0]), _RATIOS[1])

    @cached_property
    def parts(self) -> list[Pair[Part]]:
        """In the original's order, with what only the translation has after the section that it follows."""
        (top, *ours), (their_top, *theirs) = (side.parts for side in self._sides)
        pairs = [Pair(top, their_top), *_listed(ours, theirs, self._sections(ours, theirs))]
        for side, outline in enumerate(self._sides):
            self._absorb({part: pair for pair in pairs if (part := pair[side])}, outline.parts, side)
        absorbed = {part for some in self._absorbed.values() for part in some}
        return [pair for pair in pairs if absorbed.isdisjoint(pair)]

    def _absorb(self, pairs: dict[Part, Pair[Part]], parts: list[Part], side: int) -> None:
        """A section that the other side has, only without its heading, counts to the one before it."""
        host = parts[0]
        for part in parts:
            if all(pairs[part]):
                host = part
                continue
            own, other = self._members(host), self._members(pairs[host][1 - side])
            if len(other) <= len(own):
                continue
            longer = [*own, *part.units]
            ours, theirs = (other, longer) if side else (longer, other)
            found = [pair for pair in self._blocks(ours, theirs).items() if pair[side] >= len(own)]
            gains = sum(self._unit_score(ours[one], theirs[another]) > _IN_PLACE for one, another in found)
            if gains and 2 * gains >= len(part.units) - 1:
                self._absorbed.setdefault(host, []).append(part)

    def _members(self, part: Part | None) -> list[Unit]:
        return [unit for each in (part, *self._absorbed.get(part, ())) for unit in each.units] if part else []

    def units(self, parts: Pair[Part]) -> list[Pair[Unit]]:
        if parts not in self._units:
            ours, theirs = map(self._members, parts)
            pairs = self._blocks(ours, theirs)
            if len(pairs) < max(len(ours), len(theirs)) and (evidence := self._by_words(parts, ours, theirs)):
                pairs = self._blocks(ours, theirs, evidence)
            self._units[parts] = list(_listed(ours, theirs, pairs))
        return self._units[parts]

    def _blocks(self, ours: list[Unit], theirs: list[Unit], more: Score = lambda *_: 0) -> Pairs:
        known = equal_ends(*([_identity(unit) for unit in side] for side in (ours, theirs)))
        if len(known) == min(len(ours), len(theirs)):
            return known

        @cache
        def score(one: int, other: int) -> float:
            gain = self._unit_score(ours[one], theirs[other])
            return gain if gain <= 0 else max(0.1, gain + more(one, other))

        return lined_up([unit.marks for unit in ours], [unit.marks for unit in theirs], score, known)

    def _by_words(self, parts: Pair[Part], ours: list[Unit], theirs: list[Unit]) -> Score | None:
        """Which of a list's items is missing often shows only in their words. The rest of the page translates some."""
        counts = [Counter(unit.kind for unit in side) for side in (ours, theirs)]
        if not any(0 != counts[0][kind] != counts[1][kind] != 0 for kind in ("item", "row")):
            return None
        known = [pair for other, pairs in self._certain.items() if other != parts for pair in pairs]
        return Glossary(known).evidence(ours, theirs)

    @cached_property
    def _certain(self) -> dict[Pair[Part], list[tuple[Unit, Unit]]]:
        """The prose of the sections that have the same blocks on both sides."""
        return {
            Pair(one, other): [pair for pair in zip(one.units, other.units, strict=True) if not pair[0].code]
            for one, other in self.parts
            if one and other and [unit.kind for unit in one.units] == [unit.kind for unit in other.units]
        }

    @property
    def _sides(self) -> tuple[Outline, Outline]:
        return self.original, self.translation

    @cached_property
    def _marks(self) -> Marks:
        return Marks(*([unit.marks for unit in side.units] for side in self._sides))

    def _unit_score(self, one: Unit, other: Unit) -> float:
        if one.kind != other.kind and not ({one.kind, other.kind} <= _PROSE or (one.code and other.code)):
            return -1
        evidence = self._marks.evidence(one.marks, other.marks)
        if one.kind == "heading":
            return _IN_PLACE + max(0, evidence)
        unlike = _OTHER_KIND * (one.kind != other.kind and not (one.code and other.code)) + _OTHER_DEPTH * (
            one.depth != other.depth
        )
        length = _length_cost(one.size * (1 if one.code else self.ratio), other.size)
        # A card is known by where it leads, and a list of them has no other shape.
        if one.kind == "card" and one.links and other.links and one.links[0].href != other.links[0].href:
            unlike += _OTHER_KIND * (evidence <= 0)
        elif one.kind in ("code", "card"):
            unlike -= _OTHER_KIND / 2  # an example may be translated whole
        return _IN_PLACE + max(-_MOST_AGAINST, evidence) + (one.text == other.text) - length - unlike

    def _sections(self, ours: list[Part], theirs: list[Part]) -> Pairs:
        known = equal_ends(_identities(ours), _identities(theirs))
        if len(known) == min(len(ours), len(theirs)):
            return known
        marks = [[part.marks for part in side] for side in (ours, theirs)]
        shapes = [list(map(_shape, side)) for side in (ours, theirs)]
        weighed = Marks(*marks)
        kept = len({part.anchor for part in ours} & {part.anchor for part in theirs} - {""})
        keeps_anchors = kept >= 0.75 * min(len(ours), len(theirs))

        @cache
        def score(mine: int, yours: int) -> float:
            one, other = ours[mine], theirs[yours]
            evidence = weighed.evidence(marks[0][mine], marks[1][yours])
            total = _IN_PLACE + max(-_MOST_AGAINST, math.copysign(math.sqrt(2 * abs(evidence)), evidence))
            if one.anchor and one.anchor == other.anchor:
                total += _ANCHOR if keeps_anchors else _ANCHOR / 2
            elif keeps_anchors:
                total -= _MOST_AGAINST
            total += _shape_score(shapes[0][mine], shapes[1][yours]) - _OTHER_LEVEL * (one.level != other.level)
            return total - _length_cost(one.size * self.ratio, other.size) / 2

        pairs = lined_up(marks[0], marks[1], score, known)
        taken = set(pairs.values())
        left = ((one, other) for one in range(len(ours)) if one not in pairs for other in range(len(theirs)))
        moved = ((-score(*pair), *pair) for pair in left if pair[1] not in taken and score(*pair) >= _MOVED_SECTION)
        return pairs | best_first(moved)


def _identity(unit: Unit) -> tuple[object, ...]:
    return unit.kind, unit.text, *(link.href for link in unit.links)


def _identities(parts: list[Part]) -> list[tuple[int, str]]:
    """A title that only one section has is enough to know it by."""
    titles = Counter(part.title for part in parts)
    return [(part.level, part.title if titles[part.title] == 1 else part.text) for part in parts]


def _shape(part: Part) -> frozenset[tuple[str, int]]:
    """A first paragraph, a second paragraph, a first item, and so on."""
    counts = Counter(unit.kind for unit in part.units)
    return frozenset((kind, number) for kind, count in counts.items() for number in range(count))


def _shape_score(one: frozenset[tuple[str, int]], other: frozenset[tuple[str, int]]) -> float:
    """From -1.5 for no kind of block in common, to 1.5 for as many of each."""
    return 3 * (2 * len(one & other) / (len(one) + len(other))) ** 2 - 1.5


def _length_cost(expected: float, found: float) -> float:
    deviation = abs(math.log((found + _SHORT) / (expected + _SHORT))) / _SPREAD
    return min(_MOST_AGAINST, deviation**2 / 2 if deviation < 1 else deviation - 0.5)


def _listed(ours: Sequence[Member], theirs: Sequence[Member], pairs: Pairs) -> Iterator[Pair[Member]]:
    taken = set(pairs.values())

    def alone_from(index: int) -> Iterator[Pair[Member]]:
        while index < len(theirs) and index not in taken:
            yield Pair(None, theirs[index])
            index += 1

    yield from alone_from(0)
    for index, member in enumerate(ours):
        yield Pair(member, theirs[pairs[index]] if index in pairs else None)
        yield from alone_from(pairs.get(index, len(theirs)) + 1)
