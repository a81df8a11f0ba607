"""`compare: words` and the n-grams: each item is contained in one item of the other side, as a multiset."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import cast

from ikkan.constraints.model import Constraint, Context, Match
from ikkan.inclusion.signatures import SIZE, Containers, threshold, words_needed
from ikkan.selection.model import Item
from ikkan.text.words import Tokens

_CLOSE = Fraction(7, 10)
_LONG_CONTAINER = 3
_MOST_LISTED = 12


def match(items: Sequence[Item], others: Sequence[Item], constraint: Constraint, context: Context) -> list[Match]:
    kind = cast(Tokens, constraint.compare)
    inner = [context.tokeniser.tokens(item.value, kind) for item in items]
    outer = [context.tokeniser.tokens(other.value, kind) for other in others]
    containers = Containers(outer, SIZE, threshold(min(map(len, inner + outer), default=0), SIZE))
    # An item of punctuation alone has nothing to look for.
    worded = [(item, words, containers.closest(words)) for item, words in zip(items, inner, strict=True) if words]
    taken = {best[0] for _, words, best in worded if best and best[1] >= words_needed(constraint.ratio, len(words))}
    matches = []
    for item, words, best in worded:
        index, shared = best or (0, 0)
        if not shared:
            matches.append(Match(item, False, detail=_detail(words, words, kind)))
            continue
        found = shared >= words_needed(constraint.ratio, len(words))
        is_long = len(outer[index]) > _LONG_CONTAINER * len(words)
        close = not found and not is_long and index not in taken and shared >= _CLOSE * len(words)
        missing = list((Counter(words) - Counter(outer[index])).elements())
        remark = (
            f"the container is {len(outer[index]) / len(words):.1f} times its size, and may hold it by chance"
            if is_long
            else ""
        )
        matches.append(Match(item, found, others[index], close, _detail(words, missing, kind), remark))
    return matches


def _detail(words: list[str], missing: list[str], kind: Tokens) -> str:
    shared = len(words) - len(missing)
    ratio = shared * 100 // len(words) / 100  # rounded down, so that a near miss never reads 1.00
    detail = f"ratio {ratio:.2f}, {shared} of {len(words)} {kind}"
    more = f" and {len(missing) - _MOST_LISTED} more" if len(missing) > _MOST_LISTED else ""
    return f"{detail}; missing: {', '.join(missing[:_MOST_LISTED])}{more}" if missing else detail
