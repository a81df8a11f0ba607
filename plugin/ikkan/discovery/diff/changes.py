"""Lining up two versions of the changed files: what was reworded, added and removed, and what merely moved."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple

from ikkan.discovery.diff.files import File
from ikkan.discovery.diff.statements import Address, Statement
from ikkan.discovery.weights import Diff
from ikkan.inclusion.signatures import Containers

_MOST_PAIRS = 2500
"""A hunk with more pairs of statements is searched by signatures."""
_LONG_FILE = 3000
"""In statements. difflib keeps long stretches together, as a reader would, but reads the file again for each hunk."""

FilePair = tuple[File | None, File | None]
"""A file before and after."""
_Hunk = tuple[list[Statement], list[Statement]]


class Swap(NamedTuple):
    """Tokens of the old statement, and those that the new one has there. Either may be none."""

    old: range
    new: range


@dataclass(eq=False)
class Rewording:
    old: Statement
    new: Statement

    @cached_property
    def swaps(self) -> list[Swap]:
        steps = SequenceMatcher(None, self.old.texts, self.new.texts).get_opcodes()
        return [Swap(range(a, b), range(c, d)) for step, a, b, c, d in steps if step != "equal"]

    @property
    def gist(self) -> tuple[object, ...]:
        """Equal for the same change to any statement."""
        swapped = (
            (*self.old.texts[old.start : old.stop], "", *self.new.texts[new.start : new.stop])
            for old, new in self.swaps
        )
        return (*swapped, *((old.href, new.href) for old, new in self.retargeted))

    @cached_property
    def retargeted(self) -> list[tuple[Address, Address]]:
        """The links that lead elsewhere now: by their label, or else in order."""
        old, new = (
            [address for address in one.addresses if address.href not in other.content[1:]]
            for one, other in ((self.old, self.new), (self.new, self.old))
        )
        by_label = {address.label: address for address in new}
        if len(old) == len(new) and (len(by_label) < len(new) or any(each.label not in by_label for each in old)):
            return list(zip(old, new, strict=True))
        return [(address, by_label[address.label]) for address in old if address.label in by_label]


@dataclass
class Changes:
    reworded: list[Rewording] = field(default_factory=list)
    added: list[Statement] = field(default_factory=list)
    removed: list[Statement] = field(default_factory=list)

    def exceed(self, most: int) -> bool:
        """Whether the pages got more changes than this. One that is made in many places counts once."""
        distinct: set[object] = {each.text for each in (*self.added, *self.removed) if each.kind != "line"}
        for change in (each for each in self.reworded if each.new.kind != "line"):
            if len(distinct) > most:
                break
            distinct.add(change.gist)
        return len(distinct) > most


def changes_in(pairs: Sequence[FilePair]) -> Changes:
    versions = ((pair, [file.statements if file else [] for file in pair]) for pair in pairs)
    # A version that can't be read has no statements, which is not to say that they were removed.
    by_file = [list(_hunks(*both)) for pair, both in versions if not any(file and file.problem for file in pair)]
    _drop_moved(by_file)
    changes = Changes()
    for hunks in by_file:
        paired = [pair for old, new in hunks if len(old) * len(new) <= _MOST_PAIRS for pair in _paired(old, new)]
        taken = {statement for pair in paired for statement in (pair.old, pair.new)}
        old, new = ([each for hunk in hunks for each in hunk[side] if each not in taken] for side in (0, 1))
        paired += _paired_afar(old, new)
        taken = {statement for pair in paired for statement in (pair.old, pair.new)}
        changes.reworded += sorted(paired, key=lambda pair: pair.new.index)
        changes.removed += [statement for statement in old if statement not in taken]
        changes.added += [statement for statement in new if statement not in taken]
    return changes


def likeness(one: Sequence[str], other: Sequence[str]) -> float:
    """Dice's coefficient."""
    first, second = set(one), set(other)
    return 2 * len(first & second) / (len(first) + len(second) or 1)


def _hunks(old: list[Statement], new: list[Statement]) -> Iterator[_Hunk]:
    before, after = [each.content for each in old], [each.content for each in new]
    head, tail = _common(before, after), 0
    if head < min(len(old), len(new)):
        tail = _common(before[head:][::-1], after[head:][::-1])
    mine = theirs = head
    for a, b, size in _unchanged(before[head : len(old) - tail], after[head : len(new) - tail]):
        if (mine, theirs) != (head + a, head + b):
            yield old[mine : head + a], new[theirs : head + b]
        mine, theirs = head + a + size, head + b + size


def _unchanged(old: Sequence[Hashable], new: Sequence[Hashable]) -> Sequence[tuple[int, int, int]]:
    """Where each stretch starts in both, and its length. The last is empty, and stands at the end."""
    if min(len(old), len(new)) <= _LONG_FILE:
        return SequenceMatcher(None, old, new).get_matching_blocks()
    from rapidfuzz.distance import Levenshtein

    return [(each.a, each.b, each.size) for each in Levenshtein.editops(old, new).as_matching_blocks()]


def _common(one: Sequence[object], other: Sequence[object]) -> int:
    differing = (index for index, (mine, theirs) in enumerate(zip(one, other, strict=False)) if mine != theirs)
    return next(differing, min(len(one), len(other)))


def _drop_moved(by_file: list[list[_Hunk]]) -> None:
    """Within a file first. Between files, a few words that go here and come there are chance."""
    everywhere = [hunk for hunks in by_file for hunk in hunks]
    for hunks, shortest in (*((hunks, 0) for hunks in by_file), (everywhere, Diff.SHORTEST_MOVED_TEXT)):
        old, new = (Counter(each.content for hunk in hunks for each in hunk[side]) for side in (0, 1))
        for side in (0, 1):
            moved = old & new
            for statements in (hunk[side] for hunk in hunks):
                statements[:] = [each for each in statements if len(each.text) < shortest or not _take(moved, each)]


def _take(moved: Counter[tuple[str, ...]], statement: Statement) -> bool:
    if not moved.get(content := statement.content):
        return False
    moved[content] -= 1
    return True


def _paired(old: list[Statement], new: list[Statement]) -> Iterator[Rewording]:
    """The likest first. One that stands where the other stood needs less in common."""
    scored = []
    for mine, one in enumerate(old):
        for theirs, other in enumerate(new):
            if _family(one) == _family(other):
                in_place = len(old) == len(new) and mine == theirs and one.kind == other.kind
                score = 1 if one.text == other.text else likeness(one.words, other.words)
                if score >= Diff.REWORDED or (in_place and _replaces(one, other, score, len(old))):
                    scored.append((-score, abs(mine - theirs), mine, theirs))
    taken: set[Statement] = set()
    for *_, mine, theirs in sorted(scored):
        if taken.isdisjoint((old[mine], new[theirs])):
            taken |= {old[mine], new[theirs]}
            yield Rewording(old[mine], new[theirs])


def _family(statement: Statement) -> object:
    """A paragraph may become an item, but no heading."""
    return statement.key if statement.kind == "field" else (statement.is_code, statement.kind == "heading")


def _replaces(old: Statement, new: Statement, score: float, hunk_size: int) -> bool:
    if old.key and old.key == new.key and old.key != old.text:
        return True
    is_short = max(len(old.tokens), len(new.tokens)) <= Diff.SHORT_STATEMENT
    return score >= Diff.REWORDED_IN_PLACE or (hunk_size == 1 and is_short) or old.kind in ("heading", "field")


def _paired_afar(old: list[Statement], new: list[Statement]) -> list[Rewording]:
    """Reworded and moved at once, or in a hunk too large to compare pair by pair."""
    kinds: dict[bool, list[Statement]] = defaultdict(list)
    for statement in new if old else ():
        kinds[statement.is_code].append(statement)
    containers = {is_code: Containers([each.words for each in some]) for is_code, some in kinds.items()}
    paired: dict[Statement, Rewording] = {}
    for statement in old:
        searched = containers.get(statement.is_code) if len(statement.words) > Diff.SHORT_STATEMENT else None
        if closest := searched and searched.closest(statement.words):
            partner = kinds[statement.is_code][closest[0]]
            if likeness(statement.words, partner.words) >= Diff.REWORDED_AFAR:
                paired.setdefault(partner, Rewording(statement, partner))
    return list(paired.values())
