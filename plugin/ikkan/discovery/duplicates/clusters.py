"""Grouping linked trees into clusters, so that a difference is told once however many copies there are."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from ikkan.discovery.duplicates.conflicts import Conflict, conflicts, same_things
from ikkan.discovery.duplicates.copies import Copy, Link
from ikkan.discovery.duplicates.differences import Cluster, Difference, Kind
from ikkan.discovery.duplicates.missing import missing_records
from ikkan.discovery.duplicates.missing_papers import missing_papers
from ikkan.discovery.weights import Records
from ikkan.pairing.entries import Entry
from ikkan.text.attributes import attribute
from ikkan.text.values import conflict as clash
from ikkan.text.values import same_value

Member = TypeVar("Member", bound=Hashable)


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
    records, lacking = _Records(links), missing_papers([link for link in links if link.matching.papers])
    return [
        Cluster(
            tuple(sorted({copy.spot for link in linked for copy in (link.one, link.other)})),
            max(link.similarity for link in linked),
            (
                *_gathered(list(records.differences(linked)), linked),
                *missing_records([link for link in linked if link.is_whole and not link.matching.papers]),
                *(difference for link in linked for difference in lacking.get(link, ())),
            ),
            not any(map(same_things, linked)),
        )
        for linked in members.values()
    ]


def _gathered(differences: list[Difference], links: Sequence[Link]) -> list[Difference]:
    """Two lists from different databases spell many names and titles apart. That would bury a wrong year."""
    cited = {copy.page.name for link in links for copy in (link.one, link.other) if copy.tree.structure == "citations"}
    by_pages = defaultdict(list)
    for each in differences:
        pages = frozenset(version[0].page for version in each.versions)
        by_pages[pages if pages <= cited and attribute(each.attribute) != "year" else None].append(each)
    told: list[Difference] = []
    for lists, (first, *more) in by_pages.items():
        is_many = lists is not None and len(more) >= Records.MOST_PAPERS_TOLD
        told += [replace(first, more=tuple(more))] if is_many else [first, *more]
    return told


def is_copy(link: Link) -> bool:
    """Whether the trees describe some of the same things, or are parallel and list much the same."""
    return link.lists_the_same or bool(same_things(link))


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
        versions = [[self._copy_of[one].spot_of(cell.one)], [self._copy_of[other].spot_of(cell.other)]]
        for entry in self._group_of[one]:
            if entry not in conflict.pair and (field := entry.fields.get(cell.attribute)):
                alike = [spots for spots in versions if same_value(spots[0].text, field.value, cell.attribute)]
                if alike:
                    alike[0].append(self._copy_of[entry].spot_of(field))
                elif (
                    not conflict.change
                    and cell.verdict is None
                    and clash(versions[0][0].text, field.value, cell.attribute)
                ):
                    versions.append([self._copy_of[entry].spot_of(field)])
        name = min(one.title, other.title, key=lambda name: (name.islower(), len(name), name))
        kind: Kind = "wording" if conflict.change else "differs"
        return Difference(kind, name, cell.one.label, tuple(map(tuple, versions)), conflict.weight)
