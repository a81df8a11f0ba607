"""Pairing two trees' records one to one, and the similarity that follows (Hirano, Ma and Yoshikawa).

Identifiers pair by name, where one side may lack a prefix. People pair by the mean word overlap of their fields, each
weighted by how well it tells records apart. Similarity is twice the matched nodes over the nodes of both trees, in the
attributes that both have. An excerpt is measured against its part of the larger tree.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

from ikkan.document.records.model import Field
from ikkan.pairing.entries import Entry, Pair, is_prose
from ikkan.pairing.near_names import is_misspelling, similar_names
from ikkan.pairing.papers import Papers
from ikkan.text.attributes import PERSONAL
from ikkan.text.roles import Groups, roles
from ikkan.text.scripts import is_japanese
from ikkan.text.terms import overlap
from ikkan.text.values import is_literal, is_telling, is_unstated, plain, same_value, written_alike
from ikkan.text.words import words

LEAST_LIKENESS = 0.78
"""From here on, two records that phrases name are taken for one thing."""
_REWORDED = 0.4
_FEW = 400
_HABIT = 3
_SHORT = 7


class Cell(NamedTuple):
    """One attribute of two records that were paired."""

    attribute: str
    one: Field
    other: Field
    verdict: bool | None = None
    """Whether they agree, where that follows from what is known of papers or of roles."""

    @property
    def is_prose(self) -> bool:
        return self.verdict is None and (is_prose(self.attribute, self.one) or is_prose(self.attribute, self.other))

    def is_same(self, record: str = "") -> bool:
        """Strictly: prose may differ in its case and punctuation only."""
        one, other = ("" if is_unstated(field.value) else field.value for field in (self.one, self.other))
        return written_alike(one, other, f"{self.attribute} {record}") or (self.is_prose and words(one) == words(other))


@dataclass
class Matching:
    """`mentions` tell whether each tree's page is about a word, and so which of several prefixes a name lacks."""

    one: Sequence[Entry]
    other: Sequence[Entry]
    mentions: tuple[Callable[[str], bool], Callable[[str], bool]] = (lambda _: False, lambda _: False)
    synonyms: Groups = ()
    is_translation: bool = False
    """Whether one is known to translate the other, so that names and labels may differ where places don't."""

    def __post_init__(self) -> None:
        self._cells: dict[Pair, list[Cell]] = {}

    @cached_property
    def pairs(self) -> list[Pair]:
        """A record is in one pair at most, unless it is a paper that the other side has twice."""
        if self.papers:
            rest = ([entry for entry in side if not entry.is_paper] for side in (self.one, self.other))
            return self.papers.pairs + Matching(next(rest), next(rest), self.mentions, self.synonyms).pairs
        return self._by_name + self.translated

    @cached_property
    def papers(self) -> Papers | None:
        one, other = ([entry for entry in side if entry.is_paper] for side in (self.one, self.other))
        return Papers(one, other) if one and other else None

    @cached_property
    def translated(self) -> list[Pair]:
        """The records that have a name in each script: paired by values that no other record has, or by their place."""
        taken = {entry for pair in self._by_name for entry in pair}
        one, other = ([entry for entry in side if entry not in taken] for side in (self.one, self.other))
        if self.papers or not (one and other):
            return []
        ours, theirs = (_own_values(side, None if self.is_translation else "email") for side in (self.one, self.other))
        votes = Counter((ours[value], theirs[value]) for value in ours if value in theirs)
        in_place = (
            zip(self.one, self.other, strict=True) if self.is_translation and len(self.one) == len(self.other) else ()
        )
        pairs = (pair for pair in (*(pair for pair, _ in votes.most_common()), *in_place) if taken.isdisjoint(pair))
        return _one_to_one(pair for pair in pairs if is_japanese(pair[0].title) != is_japanese(pair[1].title))

    @cached_property
    def _by_name(self) -> list[Pair]:
        found = [pair for pair in self._certain if not pair[0].is_phrase]
        taken = {entry for pair in found for entry in pair}
        scored = [(self._likeness(*pair), pair) for pair in self._named_alike if pair[0] not in taken]
        found += _one_to_one(pair for score, pair in _best_first(scored) if self._is_match(pair, score))
        taken = {entry for pair in found for entry in pair}
        left = ([entry for entry in side if entry.is_phrase and entry not in taken] for side in (self.one, self.other))
        scored = [(self._likeness(*pair), pair) for pair in similar_names(*left)]
        found += _one_to_one(pair for score, pair in _best_first(scored) if score >= LEAST_LIKENESS)
        if 2 < len(found) < min(len(self.one), len(self.other)) <= 2 * len(found):
            found += _one_to_one(self._misspelt(taken))
        return found

    @cached_property
    def prefixes(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """What each side's names have before the other's, as `tls.` in `tls.ca` against `ca`. One is empty."""
        votes: Counter[tuple[tuple[str, ...], tuple[str, ...]]] = Counter()
        paths = [{entry.path for entry in side if not entry.is_phrase} for side in self._likely]
        votes[(), ()] = len(paths[0] & paths[1])
        for long, short, is_first in ((paths[0], paths[1], True), (paths[1], paths[0], False)):
            cuts = (path[:cut] for path in long - short for cut in range(1, len(path)) if path[cut:] in short)
            votes.update((prefix, ()) if is_first else ((), prefix) for prefix in cuts)

        def merit(prefixes: tuple[tuple[str, ...], tuple[str, ...]]) -> tuple[float, int]:
            known = [self.mentions[1 - side](part) for side in (0, 1) for part in prefixes[side]]
            return votes[prefixes] * (2 if all(known) or known[-1] else 1), -known.count(False)

        return max(sorted(votes), key=merit)

    @cached_property
    def attributes(self) -> dict[str, str]:
        """Those that both sides have, with the other side's name for each. Columns with the same values are one."""
        first, second = ({label for entry in side for label in entry.fields} for side in (self.one, self.other))
        shared = {label: label for label in sorted(first & second)}
        votes = Counter(
            (label, other_label)
            for one, other in self._certain
            for label, other_label in product(one.fields.keys() - second, other.fields.keys() - first)
            if overlap(one.fields[label].value, other.fields[other_label].value) > 0.9
        )
        for (label, other_label), count in sorted(votes.items(), key=lambda vote: (-vote[1], vote[0])):
            values = {plain(one.fields[label].value) for one, _ in self._certain if label in one.fields}
            is_free = label not in shared and other_label not in shared.values()
            if is_free and count > 1 and 2 * count > len(self._certain) and len(values) > 2:
                shared[label] = other_label
        return shared | self._counterparts(shared)

    def _counterparts(self, shared: dict[str, str]) -> dict[str, str]:
        """Of the other attributes, those that hold roles, and those that a translation has in the same places."""
        sides = (self.one, set(shared)), (self.other, set(shared.values()))
        spare = [
            [(label, field) for entry in side for label, field in entry.fields.items() if label not in known]
            for side, known in sides
        ]
        one, other = (dict(fields) for fields in spare)
        if (
            self.is_translation
            and len(one) == len(other)
            and all(is_japanese(one[a].label) != is_japanese(other[b].label) for a, b in zip(one, other, strict=True))
        ):
            return dict(zip(one, other, strict=True))
        is_role = roles(self.synonyms).is_role
        ours, theirs = ([label for label, field in fields if is_role(field.value)][:1] for fields in spare)
        return dict(zip(ours, theirs, strict=False))

    def cells(self, pair: Pair) -> list[Cell]:
        if pair not in self._cells:
            ours, theirs = (entry.fields for entry in pair)
            labels = ((label, self.attributes.get(label)) for label in ours)
            self._cells[pair] = [
                self._cell(pair, label, ours[label], theirs[other]) for label, other in labels if other in theirs
            ]
        return self._cells[pair]

    def _cell(self, pair: Pair, label: str, one: Field, other: Field) -> Cell:
        if self.papers and label in ("year", "venue", "authors") and all(entry.is_paper for entry in pair):
            return Cell(label, one, other, self.papers.agree(label, pair))
        cell = Cell(label, one, other)
        if one.value == other.value or cell.is_prose:
            return cell
        return cell._replace(verdict=roles(self.synonyms).are_same(one.value, other.value))

    def agrees(self, cell: Cell) -> bool:
        """Whether two nodes match. Prose may be reworded or translated."""
        one, other = cell.one.value, cell.other.value
        if one == other or cell.verdict is not None:
            return one == other or bool(cell.verdict)
        if cell.is_prose:
            return is_japanese(one) != is_japanese(other) or overlap(one, other) >= _REWORDED
        return same_value(one, other, cell.attribute) or (cell.attribute, plain(one), plain(other)) in self._habits

    def similarity(self, pairs: Collection[Pair], one: Iterable[Entry], other: Iterable[Entry]) -> float:
        """2 × matched nodes / all nodes, over these records and the attributes that both sides have."""
        matched = [(first.name, second.name) for first, second in pairs]
        matched += [(cell.one, cell.other) for pair in pairs for cell in self.cells(pair) if self.agrees(cell)]
        count = min(len({nodes[side] for nodes in matched}) for side in (0, 1))
        total = len(_nodes(one, self.attributes.keys())) + len(_nodes(other, set(self.attributes.values())))
        return min(1.0, 2 * count / total) if total else 0.0

    @cached_property
    def _likely(self) -> list[list[Entry]]:
        """Each side's records whose names end as one of the other side's does."""
        ends = {entry.path[-1] for entry in self.one} & {entry.path[-1] for entry in self.other}
        return [[entry for entry in side if entry.path[-1] in ends] for side in (self.one, self.other)]

    @cached_property
    def _named_alike(self) -> list[Pair]:
        by_path = defaultdict(list)
        for entry in self._likely[1]:
            by_path[entry.path].append(entry)
        ours, theirs = self.prefixes
        pairs: list[Pair] = []
        for entry in self._likely[0]:
            same = by_path.get(entry.path)
            if not same and not entry.is_phrase and entry.path[: len(ours)] == ours:
                same = by_path.get((*theirs, *entry.path[len(ours) :]))
            pairs += [(entry, other) for other in (same or ())[:_FEW]]
        return pairs

    def _misspelt(self, taken: set[Entry]) -> Iterator[Pair]:
        """Identifiers that are left over in the same place, one letter apart."""
        ours, theirs = self.prefixes
        spare = defaultdict(list)
        for entry in self.other:
            if entry not in taken and not entry.is_phrase:
                spare[(*ours, *entry.path[:-1])].append(entry)
        for entry in self.one:
            if entry not in taken and not entry.is_phrase and len(end := entry.path[-1]) > _SHORT and end.isalpha():
                near = spare.get((*theirs, *entry.path[:-1]), ())[:_FEW]
                yield from ((entry, other) for other in near if is_misspelling(end, other.path[-1]))

    @cached_property
    def _certain(self) -> list[Pair]:
        """The pairs whose name no other record has."""
        uses = Counter(entry for pair in self._named_alike for entry in pair)
        return [pair for pair in self._named_alike if uses[pair[0]] == uses[pair[1]] == 1]

    @cached_property
    def _habits(self) -> set[tuple[str, str, str]]:
        """Where one page always writes "VLDB" for the other's "Very Large Data Bases", they don't disagree."""
        cells = [cell for pair in self._certain for cell in self.cells(pair) if not cell.is_prose]
        seen = Counter((cell.attribute, plain(cell.one.value), plain(cell.other.value)) for cell in cells)
        uses = Counter((cell.attribute, plain(cell.one.value)) for cell in cells)
        return {
            written
            for written, count in seen.items()
            if count >= _HABIT and 2 * count > uses[written[:2]] and not all(map(is_literal, written[1:]))
        }

    @cached_property
    def _weights(self) -> dict[str, float]:
        """The chance that two different records differ in each attribute."""
        weights = {}
        for label in self.attributes:
            values = Counter(plain(entry.fields[label].value) for entry in self.one if label in entry.fields)
            total = values.total()
            weights[label] = 1 - sum(count * (count - 1) for count in values.values()) / total**2
        return weights

    def _likeness(self, one: Entry, other: Entry) -> float:
        """The mean overlap of the fields, weighted by how well each tells records apart. The name counts twice."""
        total, weights = 2 * (overlap(one.name.value, other.name.value) if one.path != other.path else 1.0), 2.0
        for cell in self.cells((one, other)):
            if not (is_unstated(cell.one.value) or is_unstated(cell.other.value)):
                weight = self._weights[cell.attribute]
                total += weight * (1 if self.agrees(cell) else overlap(cell.one.value, cell.other.value))
                weights += weight
        holders = [{plain(record.name) for record in entry.above} for entry in (one, other)]
        return total / weights + 1e-6 * len(holders[0] & holders[1])

    def _is_match(self, pair: Pair, likeness: float) -> bool:
        """Records with one name may be two things if a phrase names them, and several of their fields differ."""
        if not pair[0].is_phrase or likeness >= LEAST_LIKENESS:
            return True
        cells = self.cells(pair)
        agreeing = {cell.attribute for cell in cells if self.agrees(cell)}
        if len(cells) - len(agreeing) < 2 or not agreeing.isdisjoint(PERSONAL):
            return True
        return bool(agreeing) and self._are_verbatim and pair in self._certain

    @cached_property
    def _are_verbatim(self) -> bool:
        """Whether most records are on both sides as they are, so that one that isn't has come apart."""
        alike = sum(all(cell.is_same() for cell in self.cells(pair)) for pair in self._certain)
        return alike > 1 and 2 * alike > min(len(self.one), len(self.other))


def _own_values(entries: Iterable[Entry], attribute: str | None) -> dict[str, Entry]:
    """The values that one record alone has, under this attribute or any."""
    having = defaultdict(list)
    for entry in entries:
        for label, field in entry.fields.items():
            if attribute in (None, label) and is_telling(field.value):
                having[plain(field.value)].append(entry)
    return {value: found[0] for value, found in having.items() if len(found) == 1}


def _nodes(entries: Iterable[Entry], labels: Collection[str]) -> set[Field]:
    fields = ((entry.name, *(field for label, field in entry.fields.items() if label in labels)) for entry in entries)
    return {field for some in fields for field in some}


def _best_first(scored: list[tuple[float, Pair]]) -> list[tuple[float, Pair]]:
    """Of equally good pairs, small subtrees come first."""
    return sorted(scored, key=lambda each: (-each[0], len(each[1][0].record.children)))


def _one_to_one(pairs: Iterable[Pair]) -> list[Pair]:
    taken: tuple[set[Entry], set[Entry]] = set(), set()
    kept = []
    for one, other in pairs:
        if one not in taken[0] and other not in taken[1]:
            taken[0].add(one)
            taken[1].add(other)
            kept.append((one, other))
    return kept
