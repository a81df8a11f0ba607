"""`compare: items`: whole strings."""

from collections.abc import Sequence

from ikkan.constraints.model import Constraint, Context, Match
from ikkan.selection.model import Item
from ikkan.text.nearest import are_siblings

_CLOSE = 70
"""The least similarity, in percent, at which an item that nothing else accounts for is the same one, changed."""
_WORTH_SHOWING = 60


def match(items: Sequence[Item], others: Sequence[Item], constraint: Constraint, context: Context) -> list[Match]:
    by_value = {other.value: other for other in reversed(others)}
    values = {item.value for item in items}
    orphans = (
        [] if constraint.forbidden else list(dict.fromkeys(item.value for item in items if item.value not in by_value))
    )
    near = _near_misses(orphans, list(by_value)[::-1], values, constraint.both_ways) if orphans and others else {}
    matches = []
    for item in items:
        closest, close = near.get(item.value, (item.value, False))
        matches.append(Match(item, item.value in by_value, by_value.get(closest), close))
    return matches


def _near_misses(
    orphans: list[str], others: list[str], accounted_for: set[str], both_ways: bool
) -> dict[str, tuple[str, bool]]:
    from rapidfuzz import fuzz, process

    def nearest(value: str, candidates: list[str], cutoff: int) -> tuple[str, float, int] | None:
        return process.extractOne(value, candidates, scorer=fuzz.ratio, processor=str.casefold, score_cutoff=cutoff)

    spare = [other for other in others if other not in accounted_for]
    # One orphan on each side is evidence in itself, so a larger change still counts.
    alone = len(orphans) == len(spare) == 1
    cutoff = _WORTH_SHOWING if alone else _CLOSE
    near = {}
    best: dict[str, tuple[float, str]] = {}
    for orphan in orphans:
        found = nearest(orphan, spare, cutoff)
        # Where the other side may have more, a sibling there is no sign of a change.
        is_changed = found and (alone or both_ways or not are_siblings(orphan, found[0]))
        if found and is_changed and found[1] > best.get(found[0], (0, ""))[0]:
            best[found[0]] = found[1], orphan
        if found := found or nearest(orphan, others, _CLOSE):
            near[orphan] = found[0], False
    # An item has one changed form. To the other orphans it is only a near miss.
    return near | {orphan: (other, True) for other, (_, orphan) in best.items()}
