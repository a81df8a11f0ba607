"""`compare: items` and `values`: whole strings, as they are written or by what they mean."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence

from ikkan.constraints.model import Constraint, Context, Match
from ikkan.selection.model import Item
from ikkan.text.nearest import are_siblings
from ikkan.text.wildcards import Names

_CLOSE = 70
"""The least similarity, in percent, at which an item that nothing else accounts for is the same one, changed."""
_WORTH_SHOWING = 60
_MOST_COMPARED, _NEIGHBOURS = 3000, 20


def match(items: Sequence[Item], others: Sequence[Item], constraint: Constraint, context: Context) -> list[Match]:
    by_value = {other.value: other for other in reversed(others)}
    values = dict.fromkeys(item.value for item in items)
    found = {value: value for value in values if value in by_value}
    if constraint.wildcards:
        names = Names(by_value)
        found |= {value: alike[0] for value in values if value not in found and (alike := names.matching(value))}
    if constraint.compare == "values":
        found |= _same_values([value for value in values if value not in found], list(by_value))
    orphans = [] if constraint.forbidden else [value for value in values if value not in found]
    near = {value: (other, False) for value, other in found.items()}
    if orphans and others:
        near |= _near_misses(orphans, list(by_value)[::-1], set(found.values()), constraint.both_ways)
    matches = []
    for item in items:
        closest, close = near.get(item.value, (item.value, False))
        matches.append(Match(item, item.value in found, by_value.get(closest), close))
    return matches


def _same_values(values: list[str], others: list[str]) -> dict[str, str]:
    from ikkan.text.values import same_value, signs_of, whole_value

    def agree(*texts: str) -> bool:
        are_versions = any((value := whole_value(text)) and value.kind == "version" for text in texts)
        return same_value(texts[0], texts[1], "version" if are_versions else "")

    by_sign = defaultdict(list)
    for other in others if values else ():
        for sign in signs_of(other):
            by_sign[sign].append(other)
    found = {}
    for value in values:
        candidates = (other for sign in signs_of(value) for other in by_sign.get(sign, ()))
        if same := next((other for other in candidates if agree(value, other)), None):
            found[value] = same
    return found


def _near_misses(
    orphans: list[str], others: list[str], accounted_for: set[str], both_ways: bool
) -> dict[str, tuple[str, bool]]:
    spare = [other for other in others if other not in accounted_for]
    # One orphan on each side is evidence in itself, so a larger change still counts.
    alone = len(orphans) == len(spare) == 1
    nearest_spare = _searching(spare, _WORTH_SHOWING if alone else _CLOSE, len(orphans))
    nearest = _searching(others, _CLOSE, len(orphans))
    near = {}
    best: dict[str, tuple[float, str]] = {}
    for orphan in orphans:
        found = nearest_spare(orphan)
        # Where the other side may have more, a sibling there is no sign of a change.
        is_changed = found and (alone or both_ways or not are_siblings(orphan, found[0]))
        if found and is_changed and found[1] > best.get(found[0], (0, ""))[0]:
            best[found[0]] = found[1], orphan
        if found := found or nearest(orphan):
            near[orphan] = found[0], False
    # An item has one changed form. To the other orphans it is only a near miss.
    return near | {orphan: (other, True) for other, (_, orphan) in best.items()}


def _searching(texts: list[str], cutoff: int, searches: int) -> Callable[[str], tuple[str, float, int] | None]:
    """Finds the most similar text. Many against many would take quadratic time, so those try only the texts that
    start or end most alike: a small change leaves a long start or a long end.
    """
    from rapidfuzz import fuzz, process

    is_large = min(len(texts), searches) > _MOST_COMPARED
    orders = {step: sorted(text[::step] for text in texts) for step in (1, -1) if is_large}

    def nearest(value: str) -> tuple[str, float, int] | None:
        candidates = [] if is_large else texts
        for step, order in orders.items():
            place = bisect_left(order, value[::step])
            candidates += [text[::step] for text in order[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS]]
        return process.extractOne(value, candidates, scorer=fuzz.ratio, processor=str.casefold, score_cutoff=cutoff)

    return nearest
