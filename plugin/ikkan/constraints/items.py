"""`compare: items`: whole strings."""

from collections.abc import Sequence

from ikkan.constraints.model import Constraint, Context, Match
from ikkan.selection.model import Item

_CLOSE = 70
"""The least similarity, in percent, at which an item that nothing else accounts for is the same one, changed."""
_WORTH_SHOWING = 60


def match(items: Sequence[Item], others: Sequence[Item], constraint: Constraint, context: Context) -> list[Match]:
    by_value = {other.value: other for other in reversed(others)}
    values = {item.value for item in items}
    orphans = (
        [] if constraint.forbidden else list(dict.fromkeys(item.value for item in items if item.value not in by_value))
    )
    near = _near_misses(orphans, list(by_value)[::-1], values) if orphans and others else {}
    matches = []
    for item in items:
        closest, close = near.get(item.value, (item.value, False))
        matches.append(Match(item, item.value in by_value, by_value.get(closest), close))
    return matches


def _near_misses(orphans: list[str], others: list[str], accounted_for: set[str]) -> dict[str, tuple[str, bool]]:
    from rapidfuzz import fuzz, process

    def nearest(value: str, candidates: list[str], cutoff: int) -> str | None:
        found = process.extractOne(value, candidates, scorer=fuzz.ratio, processor=str.casefold, score_cutoff=cutoff)
        return found[0] if found else None

    spare = [other for other in others if other not in accounted_for]
    # One orphan on each side is evidence in itself, so a larger change still counts.
    cutoff = _WORTH_SHOWING if len(orphans) == len(spare) == 1 else _CLOSE
    near = {}
    for orphan in orphans:
        if (found := nearest(orphan, spare, cutoff)) is not None:
            near[orphan] = found, True
        elif (found := nearest(orphan, others, _CLOSE)) is not None:
            near[orphan] = found, False
    return near
