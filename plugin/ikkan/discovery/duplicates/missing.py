"""The records that a copy lacks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.fuzz import partial_ratio

from ikkan.discovery.duplicates.conflicts import same_things
from ikkan.discovery.duplicates.copies import Copy, Link
from ikkan.discovery.duplicates.differences import Difference
from ikkan.discovery.duplicates.subjects import Relation
from ikkan.discovery.weights import Records
from ikkan.pairing.entries import Entry, entries
from ikkan.text.attributes import DESCRIPTION
from ikkan.text.terms import overlap


class _Neighbour(NamedTuple):
    """Another copy, as seen from the one that may lack something."""

    copy: Copy
    link: Link
    extra: dict[tuple[str, ...], Entry]
    """Its records with no partner, by the ends of their names, since copies differ in their prefixes."""
    share: float
    """Of its records, those that have a partner."""

    def lacks_only(self, key: tuple[str, ...]) -> bool:
        """Whether the record is the only one without a partner, in the whole list or in a long group within it."""
        parent = self.extra[key].path[:-1]
        group = {entry for entry in self.copy.entries if entry.path[:-1] == parent}
        return len(self.extra) == 1 or (
            len(group) > Records.LONG_LIST and sum(entry in group for entry in self.extra.values()) == 1
        )


def missing_records(links: Sequence[Link]) -> Iterator[Difference]:
    """`links` join whole copies."""
    neighbours: dict[Copy, list[_Neighbour]] = defaultdict(list)
    for link in links:
        if link.is_translation and len(link.matching.pairs) < min(len(link.one.entries), len(link.other.entries)):
            continue  # some names are translated
        if link.lists_the_same or _is_copied(link):
            neighbours[link.one].append(_neighbour(link, link.other))
            neighbours[link.other].append(_neighbour(link, link.one))
    for copy, others in neighbours.items():
        for key in dict.fromkeys(
            key for other in others if len(other.extra) <= Records.MOST_LACKING for key in other.extra
        ):
            holders = [other for other in others if key in other.extra]
            holders.sort(key=lambda each: -each.share)
            if (weight := _weight(key, holders, others)) and not _is_excused(copy, holders[0], key):
                having = tuple(each.copy.spot_of(each.extra[key].name) for each in holders)
                yield Difference("missing", holders[0].extra[key].title, "", (having, (copy.spot,)), weight)


def _is_copied(link: Link) -> bool:
    """A few terms in common are not enough, as any two functions may share their parameters."""
    shared, is_same = len(link.matching.pairs), link.relation == Relation.SAME
    if not link.is_tabular and shared < (Records.SEVERAL if is_same else Records.LONG_LIST):
        return False
    is_close = is_same or (link.relation == Relation.UNRELATED and link.agreement >= Records.COMPLETE)
    return is_close and 2 * len(same_things(link)) > shared


def _neighbour(link: Link, copy: Copy) -> _Neighbour:
    paired = {entry for pair in link.matching.pairs for entry in pair}
    extra = {entry.path[-2:]: entry for entry in copy.entries if entry not in paired}
    return _Neighbour(copy, link, extra, len(link.matching.pairs) / len(copy.entries))


def _weight(key: tuple[str, ...], holders: list[_Neighbour], others: list[_Neighbour]) -> float:
    """0 unless most copies have the record, or a close copy does and no other says otherwise."""
    closest = holders[0]
    shared = len(closest.link.matching.pairs)
    is_lone_gap = any(each.lacks_only(key) for each in holders) and shared > 1
    if closest.share < Records.COMPLETE and not is_lone_gap:
        return 0
    # Parallel things may differ in what they have, so among them only a lone gap counts.
    is_copied = any(_is_copied(each.link) for each in holders)
    others = [each for each in others if each in holders or each.share >= Records.COMPLETE]  # a distant copy has no say
    if 2 * len(holders) > len(others) + 1 and (is_copied or (len(holders) > 2 and is_lone_gap)):
        return closest.share * len(holders) / (len(others) + 1)
    twins = [each for each in others if each.link.relation == Relation.SAME and each.share >= Records.COMPLETE]
    is_twin = bool(twins) and all(each in holders for each in twins) and shared >= Records.LEAST_FOR_TWO
    return closest.share / 4 if is_twin else 0


def _is_excused(copy: Copy, holder: _Neighbour, key: tuple[str, ...]) -> bool:
    """Whether the record is there after all, or is told with the record that holds it."""
    entry = holder.extra[key]
    if entry.is_phrase and (holder.link.is_translation or not entry.fields):
        return True  # a sentence in a list, more likely than a name
    if entry.title.isdecimal() and holder.link.relation != Relation.SAME:
        return True  # any two numbered lists share their first rows
    paired = {each for pair in holder.link.matching.pairs for each in pair}
    parent = next((each for each in holder.copy.entries if each.path == entry.path[:-1]), None)
    siblings = (each for each in holder.copy.entries if each.path[:-1] == entry.path[:-1])
    if parent is not None and paired.isdisjoint(siblings):
        return True
    if any(each.path[: len(entry.path)] == entry.path for each in holder.copy.entries if each in paired):
        return True  # a row that only heads its options
    if any(_is_renamed(entry, each) for each in copy.entries if each not in paired):
        return True
    names = (".".join(("", *each.path, "")) for each in entries(copy.page.trees))
    return any(".".join(("", *key, "")) in name for name in names) or _is_in_prose(entry, copy)


def _is_renamed(entry: Entry, other: Entry) -> bool:
    if overlap(entry.path[-1], other.path[-1]) >= Records.RENAMED or partial_ratio(entry.path[-1], other.path[-1]) > 85:
        return True
    texts = [each.fields[DESCRIPTION].value for each in (entry, other) if DESCRIPTION in each.fields]
    return len(texts) == 2 and overlap(*texts) >= Records.RENAMED


def _is_in_prose(entry: Entry, copy: Copy) -> bool:
    """A name that is no ordinary word, and that a heading or a paragraph of the page has."""
    name = entry.title.casefold()
    if name.isalpha() and entry.title[1:].islower():
        return False
    return any(name in text.casefold() for each in copy.page.paragraphs for text in (each.text, *each.under))
