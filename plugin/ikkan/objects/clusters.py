"""Grouping linked trees into clusters, so that a difference is told once however many copies there are."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import TypeVar

from ikkan.objects.conflicts import Conflict, conflicts, same_things
from ikkan.objects.copies import LONG_LIST, Copy, Link
from ikkan.objects.differences import Cluster, Difference, Kind, Spot
from ikkan.objects.entries import Entry
from ikkan.objects.prose import words
from ikkan.objects.subjects import Relation
from ikkan.objects.trees import Field
from ikkan.objects.values import conflict as clash
from ikkan.objects.values import same_value

Member = TypeVar("Member", bound=Hashable)

_LEAST_SHARED = 0.7
"""A copy that has less than this share of the usual records is a selection, and lacks nothing."""


def groups(pairs: Iterable[tuple[Member, Member]]) -> dict[Member, list[Member]]:
    """For each member, all that the pairs connect it with. The members of a group share one list."""
    group_of: dict[Member, list[Member]] = {}
    for pair in pairs:
        small, large = sorted((group_of.setdefault(member, [member]) for member in pair), key=len)
        if small is not large:
            large += small
            group_of.update(dict.fromkeys(small, large))
    return group_of


def clusters_of(links: Sequence[Link]) -> list[Cluster]:
    whole = groups((link.one, link.other) for link in links if link.is_whole)
    members: dict[Copy, list[Link]] = defaultdict(list)
    for link in links:
        # A long table that several short ones quote doesn't make them copies of each other.
        smaller = min(link.one, link.other, key=lambda copy: len(copy.entries))
        members[whole.get(smaller, [smaller])[0]].append(link)
    records = _Records(links)
    return [
        Cluster(
            tuple(sorted({_start(copy) for link in linked for copy in (link.one, link.other)})),
            max(link.similarity for link in linked),
            (*records.differences(linked), *_missing([link for link in linked if link.is_whole])),
            not any(map(same_things, linked)),
        )
        for linked in members.values()
    ]


def is_copy(link: Link) -> bool:
    """Whether the trees describe some of the same things, or are parallel and list much the same."""
    return bool(same_things(link)) or (len(link.matching.pairs) >= LONG_LIST and link.is_whole)


def _start(copy: Copy) -> Spot:
    first = copy.tree.records[0].fields[0]
    return Spot(copy.page.name, first.start, first.end, copy.tree.headings[-1] if copy.tree.headings else "")


def _spot(copy: Copy, field: Field) -> Spot:
    return Spot(copy.page.name, field.start, field.end, field.value)


class _Records:
    """Each thing's records, across all the trees that describe it."""

    def __init__(self, links: Sequence[Link]) -> None:
        self._copy_of = {entry: copy for link in links for copy in (link.one, link.other) for entry in copy.entries}
        self._group_of = groups(pair for link in links for pair in same_things(link))
        self._told: set[tuple[Entry, str]] = set()

    def differences(self, links: Iterable[Link]) -> Iterator[Difference]:
        found = [conflict for link in links for conflict in conflicts(link)]
        for conflict in sorted(found, key=lambda conflict: -conflict.weight):
            about = self._group_of[conflict.pair[0]][0], conflict.cell.attribute
            if about not in self._told:
                self._told.add(about)
                yield self._difference(conflict)

    def _difference(self, conflict: Conflict) -> Difference:
        cell, (one, other) = conflict.cell, conflict.pair
        versions = [[_spot(self._copy_of[one], cell.one)], [_spot(self._copy_of[other], cell.other)]]
        for entry in self._group_of[one]:
            if entry not in conflict.pair and (field := entry.fields.get(cell.attribute)):
                alike = [spots for spots in versions if same_value(spots[0].text, field.value, cell.attribute)]
                if alike:
                    alike[0].append(_spot(self._copy_of[entry], field))
                elif not conflict.change and clash(versions[0][0].text, field.value, cell.attribute):
                    versions.append([_spot(self._copy_of[entry], field)])
        name = min(one.title, other.title, key=lambda name: (name.islower(), len(name), name))
        kind: Kind = "wording" if conflict.change else "differs"
        return Difference(
            kind, name, cell.one.label, tuple(tuple(sorted(spots)) for spots in versions), conflict.weight
        )


def _missing(links: Sequence[Link]) -> Iterator[Difference]:
    """The records that most copies have and one lacks."""
    copy_of = {entry: copy for link in links for copy in (link.one, link.other) for entry in copy.entries}
    copies = list(dict.fromkeys(copy for link in links for copy in (link.one, link.other)))
    things = {group[0]: group for group in groups(pair for link in links for pair in link.matching.pairs).values()}
    holders = {first: {copy_of[entry] for entry in group} for first, group in things.items()}
    usual = {first: held for first, held in holders.items() if 2 * len(held) > len(copies)}
    shares = Counter(copy for held in usual.values() for copy in held)
    is_parallel = any(link.relation == Relation.PARALLEL and not link.identified for link in links)
    for first, held in usual.items():
        lacking = [copy for copy in copies if copy not in held]
        if len(lacking) != 1 or (is_parallel and len(held) < 3):
            continue
        share = shares[lacking[0]] / len(usual)
        if (share >= _LEAST_SHARED or len(usual) - shares[lacking[0]] == 1 < len(usual) - 1) and not _is_elsewhere(
            first, lacking[0]
        ):
            having = tuple(sorted(_spot(copy_of[entry], entry.name) for entry in things[first]))
            weight = share * len(held) / len(copies) * (0.7 if is_parallel else 1)
            yield Difference(
                "missing", min(entry.title for entry in things[first]), "", (having, (_start(lacking[0]),)), weight
            )


def _is_elsewhere(entry: Entry, copy: Copy) -> bool:
    """Whether the page has the record after all, in another of its trees."""
    name = words(entry.name.value)
    return any(
        words(record.name)[-len(name) :] == name or name[-len(words(record.name)) :] == words(record.name)
        for tree in copy.page.trees
        for _, record in tree.walk()
    )
