"""Which records of a page's new version continue which of the one before."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence

from ikkan.pairing.entries import Entry, Pair
from ikkan.pairing.matching import Matching
from ikkan.text.terms import overlap

_LEAST_OVERLAP = 0.5
_LEAST_LETTERS = 20
"""Two records that share no more than "string" and "no" are not one record renamed."""


def successors(before: Mapping[Entry, str], after: Mapping[Entry, str]) -> dict[Entry, Entry]:
    """For each new record that has one, the record that it was. Each comes with its place on the page."""
    place = {**before, **after}
    names = Counter((side is before, entry.path, place[entry]) for side in (before, after) for entry in side)

    def unchanged(old: Sequence[Entry], new: Sequence[Entry]) -> Iterator[Pair]:
        return zip(old, new, strict=False)

    def edited(old: Sequence[Entry], new: Sequence[Entry]) -> Iterator[Pair]:
        """Where a name is not enough to tell records apart, their values do."""
        for one, other in Matching(old, new).pairs:
            is_sole = names[True, one.path, place[one]] == names[False, one.path, place[one]] == 1
            if (is_sole and place[one] == place[other]) or overlap(_rest(one), _rest(other)) >= _LEAST_OVERLAP:
                yield one, other

    def renamed(old: Sequence[Entry], new: Sequence[Entry]) -> Iterator[Pair]:
        return unchanged(old, new if len(old) == len(new) == 1 and len(_rest(old[0])) >= _LEAST_LETTERS else ())

    former: dict[Entry, Entry] = {}

    def pair(
        how: Callable[[Sequence[Entry], Sequence[Entry]], Iterator[Pair]], key: Callable[[Entry], Hashable]
    ) -> None:
        groups: dict[Hashable, tuple[list[Entry], list[Entry]]] = defaultdict(lambda: ([], []))
        taken = {*former, *former.values()}
        for entry in (entry for entry in place if entry not in taken):
            groups[key(entry)][entry in after].append(entry)
        former.update((new, old) for group in groups.values() if all(group) for old, new in how(*group))

    pair(unchanged, lambda entry: (place[entry], entry.name.value, _rest(entry)))
    pair(edited, place.get)
    pair(unchanged, lambda entry: (entry.name.value, _rest(entry)))
    pair(edited, lambda entry: entry.path)
    pair(renamed, lambda entry: (place[entry], _rest(entry)))
    return former


def _rest(entry: Entry) -> str:
    return " ".join(field.value for field in entry.record.fields[1:])
