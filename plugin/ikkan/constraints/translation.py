"""`compare: translation`: one page has the other's sections, rows and items, and states the same facts in each."""

from collections.abc import Iterator, Sequence

from ikkan.constraints.model import Constraint, Context, Match
from ikkan.document.page import Page
from ikkan.errors import IkkanError
from ikkan.findings import Location
from ikkan.pairing.translation.aligning import Alignment
from ikkan.pairing.translation.differences import differences
from ikkan.pairing.translation.outline import Unit, outline_of
from ikkan.selection.model import Item, Region


def match(items: Sequence[Item], others: Sequence[Item], constraint: Constraint, context: Context) -> list[Match]:
    """Each item is a whole page. What only the translation has is among the failures, if `both_ways` asks for it."""
    if len(items) > 1:
        cause = f"{constraint.location}: {items[0].page.name} and {items[1].page.name} can't both be the original"
        raise IkkanError(cause, "pair the pages: put {path} in both sides' `page`")
    page = items[0].page
    if not others:
        return [Match(_item(page, None, page.name), False, message=f"the translation of {page.name} is empty")]
    original = outline_of(page)
    return [each for other in others for each in _matches(Alignment(original, outline_of(other.page)), constraint)]


def _matches(alignment: Alignment, constraint: Constraint) -> Iterator[Match]:
    original, translation = alignment.original.page, alignment.translation.page
    failed = set()
    for found in differences(alignment):
        if found.kind != "extra" or constraint.both_ways:
            one, other = found.units
            failed.add(one)
            item = _item(translation, other, found.name, found.location)
            closest = _item(original, one, found.name, found.related[0].location)
            message = f"the translation {found.message}"
            yield Match(item, False, closest, found.kind == "differs", message=message, related=found.related)
    for parts in alignment.parts:
        for one, other in alignment.units(parts) if all(parts) else ():
            if one and other and one not in failed and one.text and not one.place:
                yield Match(_item(original, one, one.text), True, _item(translation, other, other.text))


def _item(page: Page, unit: Unit | None, text: str, location: Location | None = None) -> Item:
    item = Item(text, Region(page, *(unit.span if unit else (0, 0))), made_up=text)
    if location:
        item.location = location
    return item
