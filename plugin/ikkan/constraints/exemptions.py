"""`except`: what is excused, and which entries excuse nothing any more."""

from collections import defaultdict
from collections.abc import Iterable

from ikkan.constraints.model import Constraint, Exemption, Match
from ikkan.constraints.sides import globs_of, is_paired
from ikkan.constraints.wording import Side
from ikkan.selection.model import Item
from ikkan.text.fold import fold, without_full_stop

_Name = tuple[str, tuple[str, ...] | None, str | None]
"""What an entry says: its form, a key and an item. None stands for any."""


def entries_for(constraint: Constraint, failures: Iterable[tuple[Match, Side]]) -> list[dict[str, object]]:
    """As the settings would have them. Each names its page where the constraint reads several."""
    entries: list[dict[str, object]] = []
    pairs = set()
    for match, other in failures:
        item = match.item
        if item.key and match.close and match.closest:
            if (match.closest.occurrence, item.occurrence) in pairs:
                continue  # the same difference, seen from the other side
            pairs.add((item.occurrence, match.closest.occurrence))
        # Under `in_each`, the page that tells one comparison from another is the one of `in`.
        page = other.pages[0].page if constraint.in_each and other.selection is constraint.other else item.page
        is_of_many = item.text is not None and not all(glob.is_literal for glob in globs_of(constraint.every))
        entry = {
            "page": page.name if constraint.in_each or is_paired(constraint) or is_of_many else "",
            "key": item.key[0] if len(item.key) == 1 else list(item.key),
            "item": item.value or item.typed,
        }
        entries.append({name: value for name, value in entry.items() if value})
    return list({repr(entry): entry for entry in entries}.values())


class Exemptions:
    def __init__(self, constraint: Constraint) -> None:
        self._constraint = constraint
        self._used: set[Exemption] = set()
        self._entries: dict[_Name, list[Exemption]] = defaultdict(list)
        for entry in constraint.exemptions:
            self._entries[self._name(entry)].append(entry)

    def excuse(self, match: Match, other: Side) -> bool:
        """Two values that differ under one key are one finding, so naming either excuses it."""
        if not self._entries:
            return False
        items = [match.item]
        if match.close and match.closest and match.item.key and self._constraint.both_ways:
            items.append(match.closest)
        pages = (None, match.item.page.name, other.pages[0].page.name if len(other.pages) == 1 else None)
        named = (entry for item in items for name in self._names(item) for entry in self._entries.get(name, ()))
        used = {entry for entry in named if entry.page in pages}
        self._used |= used
        return bool(used)

    def excuse_page(self, name: str) -> bool:
        """For one that has no partner."""
        used = self._entries.get(("bare", None, self._plain(fold(name))), [])
        self._used.update(used)
        return bool(used)

    def unused(self) -> list[Exemption]:
        return [entry for entry in self._constraint.exemptions if entry not in self._used]

    def _name(self, entry: Exemption) -> _Name:
        if entry.either is not None:
            return "bare", None, self._plain(entry.either)
        key = None if entry.key is None else tuple(map(self._plain, entry.key))
        return "pair", key, None if entry.item is None else self._plain(entry.item)

    def _names(self, item: Item) -> Iterable[_Name]:
        """Every entry that would excuse it: written as it is compared, or as a finding quotes it."""
        values = [self._plain(item.value), self._plain(fold(item.typed))]
        keys = [tuple(map(self._plain, key)) for key in (item.key, map(fold, item.typed_key))] if item.key else []
        bare = [*values, *(part for key in keys for part in (*key, " / ".join(key)))]
        yield from (("bare", None, text) for text in bare)
        yield from (("pair", key, value) for key in (*keys, None) for value in (*values, None))

    def _plain(self, text: str) -> str:
        text = without_full_stop(text)
        return text.casefold() if self._constraint.every.ignore_case else text
