"""Matching one side's items against the other's, key by key."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from importlib import import_module

from ikkan.constraints.model import Constraint, Context, Match
from ikkan.constraints.sides import is_paired
from ikkan.selection.model import Item
from ikkan.text.wildcards import Names

Key = tuple[str, ...]
Matcher = Callable[[Sequence[Item], Sequence[Item], Constraint, Context], list[Match]]

COMPARISONS = {
    "items": "items",
    "values": "items",
    "words": "words",
    "char-2-grams": "words",
    "char-3-grams": "words",
    "word-3-grams": "words",
    "records": "records",
    "labels": "labels",
    "passages": "passages",
    "translation": "translation",
}
"""The module in this package whose `match` makes each comparison. It is imported when first needed."""


def match_all(items: Sequence[Item], others: Sequence[Item], constraint: Constraint, context: Context) -> list[Match]:
    matcher: Matcher = import_module(f"{__package__}.{COMPARISONS[constraint.compare]}").match
    others_by_key = by_key(others)
    matches = []
    groups = by_key(items)
    if constraint.wildcards and constraint.every.key:
        others_by_key |= under_like_keys(groups, others_by_key)
    for key, group in groups.items():
        if key and key not in others_by_key:
            matches += [] if constraint.only_shared_keys else [_without_key(item, constraint) for item in group]
        else:
            candidates = others_by_key.get(key, [])
            matches += _with_sole_counterpart(matcher(group, candidates, constraint, context), candidates, constraint)
    return matches


def under_like_keys(keys: Iterable[Key], others: dict[Key, list[Item]]) -> dict[Key, list[Item]]:
    """For each key that the other side lacks, its items under the keys that a wildcard makes the same."""
    joined = {"\0".join(key): items for key, items in others.items()}
    names = Names(joined)
    alike = {key: names.matching("\0".join(key)) for key in keys if key not in others}
    return {key: [item for name in found for item in joined[name]] for key, found in alike.items() if found}


def _without_key(item: Item, constraint: Constraint) -> Match:
    """A side that counts has no item for a key with nothing to count, which is what 0 says."""
    counts = constraint.every.count or constraint.other.count
    return Match(item, found=counts and item.value == "0" and not constraint.forbidden)


def by_key(items: Iterable[Item]) -> dict[Key, list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[item.key].append(item)
    return groups


def _with_sole_counterpart(matches: list[Match], others: list[Item], constraint: Constraint) -> list[Match]:
    """Where the other side states one value, an item that isn't it differs from it."""
    if constraint.forbidden or not others or constraint.compare in ("records", "passages", "translation"):
        return matches
    accounted_for = {match.closest.value for match in matches if match.found and match.closest}
    spare = {other.value: other for other in reversed(others) if other.value not in accounted_for}
    if len({other.value for other in others}) == 1:
        # Between lists that should be alike, one that happens to be short is not a statement of one value.
        alike = constraint.both_ways or constraint.in_each or is_paired(constraint)
        if (alike and not spare) or (not constraint.compares_whole and not others[0].key):
            return matches
        sole = others[0]
    elif others[0].key and len(spare) == 1:
        sole = next(iter(spare.values()))
    else:
        return matches
    return [match if match.found or match.close else match._replace(closest=sole, close=True) for match in matches]


def without_mirror_images(forward: list[Match], backward: list[Match]) -> list[Match]:
    """The backward orphans that no forward finding already shows as its counterpart."""
    shown = Counter((match.closest.key, match.closest.value) for match in forward if match.close and match.closest)
    left = []
    for match in backward:
        identity = (match.item.key, match.item.value)
        if shown[identity]:
            shown[identity] -= 1
        else:
            left.append(match)
    return left
