"""`compare: labels`: each item has a similar one, once synonyms are unified."""

from collections.abc import Sequence
from fractions import Fraction

from ikkan.constraints.model import Constraint, Context, Match
from ikkan.selection.model import Item
from ikkan.text.distance import Labels
from ikkan.text.synonyms import with_dictionary

_WORTH_SHOWING = Fraction(2, 5)
_SAME_ONE_CHANGED = Fraction(3, 5)


def match(items: Sequence[Item], others: Sequence[Item], constraint: Constraint, context: Context) -> list[Match]:
    synonyms = with_dictionary(context.synonyms)
    # Unifying can pull two labels apart, where only one of them spells a phrase as the dictionary does.
    forms = (synonyms.comparable, str.casefold)
    candidates = [Labels([form(other.value) for other in others]) for form in forms]
    closest = {
        value: max((each.closest(form(value)) for form, each in zip(forms, candidates, strict=True)), key=_score)
        for value in {item.value for item in items}
    }
    taken = {best[0] for best in closest.values() if best and best[1] >= constraint.ratio}
    matches = []
    for item in items:
        index, score = closest[item.value] or (0, Fraction(0))
        found = bool(others) and score >= constraint.ratio
        if not found and score < _WORTH_SHOWING:
            matches.append(Match(item, False))
            continue
        close = not found and score >= _SAME_ONE_CHANGED and index not in taken
        # Rounded down, so that a near miss never reads as the ratio itself.
        matches.append(Match(item, found, others[index], close, f"similarity {int(score * 100) / 100:.2f}"))
    return matches


def _score(best: tuple[int, Fraction] | None) -> Fraction:
    return best[1] if best else Fraction(0)
