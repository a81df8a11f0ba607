"""`except`: what is excused, and which entries excuse nothing any more."""

from ikkan.constraints.model import Constraint, Exemption, Match
from ikkan.selection.model import Item
from ikkan.text.fold import fold, without_full_stop


class Exemptions:
    def __init__(self, constraint: Constraint) -> None:
        self._constraint = constraint
        self._used: set[Exemption] = set()

    def excuse(self, match: Match) -> bool:
        """Two values that differ under one key are one finding, so naming either excuses it."""
        items = [match.item]
        if match.close and match.closest and match.item.key and self._constraint.both_ways:
            items.append(match.closest)
        used = {entry for entry in self._constraint.exemptions for item in items if self._covers(entry, item)}
        self._used |= used
        return bool(used)

    def unused(self) -> list[Exemption]:
        return [entry for entry in self._constraint.exemptions if entry not in self._used]

    def _covers(self, entry: Exemption, item: Item) -> bool:
        if entry.either is not None:
            return self._is_item(entry.either, item) or any(
                self._is_key((entry.either,), part) for part in _parts(item)
            )
        return (entry.item is None or self._is_item(entry.item, item)) and (
            entry.key is None or self._is_key(entry.key, item.key)
        )

    def _is_item(self, text: str, item: Item) -> bool:
        """As it is compared, or as a finding quotes it."""
        return self._plain(text) in (self._plain(item.value), self._plain(fold(item.typed)))

    def _is_key(self, parts: tuple[str, ...], key: tuple[str, ...]) -> bool:
        return [self._plain(part) for part in parts] == [self._plain(part) for part in key]

    def _plain(self, text: str) -> str:
        text = without_full_stop(text)
        return text.casefold() if self._constraint.every.ignore_case else text


def _parts(item: Item) -> list[tuple[str, ...]]:
    """The ways that one string can name a key: any of its parts, or all of them as a finding quotes them."""
    return [*((part,) for part in item.key), (fold(" / ".join(item.typed_key)),)] if item.key else []
