"""A value that is out of date, written anew in the style of its place."""

import re

from ikkan.discovery.diff.leads import Spot
from ikkan.discovery.diff.stated import Stated, stated_in
from ikkan.discovery.diff.statements import Address, Statement
from ikkan.findings import TextEdit
from ikkan.repair.rewriting import Change, rewritten
from ikkan.repair.sheets import Sheets, UncertainError
from ikkan.text.lazy import lazy_pattern
from ikkan.text.restyling import restyled, weekday, weekday_beside
from ikkan.text.terms import is_function_word
from ikkan.text.traced import Span
from ikkan.text.values import values_in, whole_value

_NEXT_WORD = lazy_pattern(r" ([A-Za-z]+)")


def revalued(sheets: Sheets, spot: Spot, old: str, new: str, *, alone: bool = False) -> tuple[TextEdit, ...]:
    """The spot states the value `old`, in any spelling. Unless `alone`, its statement's repeats of it change too."""
    place = spot.statement
    if isinstance(spot.part, Address):
        stated = ((each.start, each.end) for each in stated_in(place) if _is(each, old))
        changes = [one for span in stated if _holds(place, spot.part, span) for one in _changes(place, span, old, new)]
        return rewritten(sheets, place, changes, {spot.part: _address(spot.part.href, old, new)})
    span = spot.part or (0, len(place.text))
    spans = {span, *([] if alone else _repeats(place, span))}
    changes = [change for each in sorted(spans) for change in _changes(place, each, old, new)]
    # A link's label and its target often state one version or telephone number.
    links = (each for each in place.addresses if any(_holds(place, each, one) for one in spans))
    addresses = {each: _address(each.href, old, new) for each in links if _is_within(each.href, old)}
    return rewritten(sheets, place, changes, addresses)


def _is(stated: Stated, text: str) -> bool:
    value = whole_value(text)
    return bool(value and stated.value and stated.value.agrees(value))


def _repeats(place: Statement, span: Span) -> list[Span]:
    """A statement gets one finding, though it may name a version or a date twice."""
    stated = stated_in(place)
    own = next((each for each in stated if (each.start, each.end) == span), None)
    if own is None or own.kind not in ("version", "date", "phone", "ip"):
        return []
    alike = (each for each in stated if each.text.lstrip("v") == own.text.lstrip("v"))
    return [(each.start, each.end) for each in alike if each.owner == own.owner or own.stands_out]


def _holds(place: Statement, address: Address, span: Span) -> bool:
    start = place.text.rfind(address.label, 0, span[0] + len(address.label))
    return bool(address.label) and 0 <= start <= span[0] and span[1] <= start + len(address.label)


def _changes(place: Statement, span: Span, old: str, new: str) -> list[Change]:
    said = place.text[slice(*span)]
    if (text := restyled(said, old, new)) is None or _needs_other_grammar(place, span, text):
        raise UncertainError
    changes = [Change.to(span, text)]
    value = whole_value(new)
    if value and value.kind == "date" and (day := weekday_beside(place.text, *span)):
        if (name := weekday(place.text[slice(*day)], text, new)) is None:
            raise UncertainError
        changes.append(Change.to(day, name))
    return changes


def _needs_other_grammar(place: Statement, span: Span, new: str) -> bool:
    """As "one worker" does, to become several."""
    values = [whole_value(text) for text in (place.text[slice(*span)], new)]
    is_one = [value.meaning == "1" for value in values if value and value.kind == "number"]
    following = _NEXT_WORD.match(place.text, span[1])
    is_counted = not place.is_code and not place.cells and following and not is_function_word(following[1].lower())
    return bool(is_counted) and len(set(is_one)) > 1


def _is_within(href: str, old: str) -> bool:
    value = whole_value(old)
    if href.startswith("tel:"):
        return bool(value and value.kind == "phone")
    return "." in old and _alone(old).search(href) is not None


def _alone(value: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\d.]){re.escape(value.removeprefix('v'))}(?!\.?\d)")


def _address(href: str, old: str, new: str) -> str:
    if href.startswith("tel:") and values_in(href):
        changed = restyled(href, old, new)
    else:
        changed = _alone(old).sub(lambda _: new.removeprefix("v"), href) if " " not in new else None
    if changed in (None, href):
        raise UncertainError
    return str(changed)
