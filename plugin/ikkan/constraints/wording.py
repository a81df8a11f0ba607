"""Saying what a constraint found, in the words of the pages."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from ikkan.constraints.matching import by_key
from ikkan.constraints.model import Constraint, Match
from ikkan.constraints.nearby import Nearby
from ikkan.constraints.sides import globs_of
from ikkan.document.page import Page
from ikkan.findings import Finding, Location, Related
from ikkan.readers.data.nodes import path_text
from ikkan.selection.model import Item, Selection
from ikkan.selection.selecting import Selected
from ikkan.text.fold import fold
from ikkan.text.nearest import are_siblings, nearest

_LONGEST_QUOTE = 240
_MOST_LISTED = 3
_NEAR_KEY = 0.7
_TAKEN = {
    "code": "code",
    "target": "link targets",
    "address": "addresses",
    "options": "options",
    "defaults": "defaults",
}


@dataclass
class Side:
    """One side of one comparison."""

    selection: Selection
    pages: Sequence[Selected]
    items: list[Item]
    _places: dict[str, Related] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def description(self) -> str:
        """With what narrows it, or a reader who sees the item on that page would take the finding for a false one."""
        selection = self.selection
        names = [self.pages[0].page.name] if len(self.pages) == 1 else [glob.text for glob in globs_of(selection)]
        text = "any page" if names == ["**"] else " or ".join(names or selection.url)
        text = f"the head of {text}" if selection.head else text
        for step in ("section", "column", "field"):
            wanted = getattr(selection, step)
            if step == "column" and len(wanted) == 1 and wanted[0].isdecimal():
                text = f"column {wanted[0]} of {text}"
            elif wanted:
                text = f"the {' or '.join(wanted)} {step} of {text}"
        if selection.take in _TAKEN and not selection.path:
            text = f"the {_TAKEN[selection.take]} of {text}"
        details = [f"where {' or '.join(test.column)} matches {test.match.source}" for test in selection.where]
        details += filter(None, (selection.select, selection.xpath, f"nth: {selection.nth}" if selection.nth else None))
        details += [f"path: {path_text(path)}" for path in selection.path]
        return f"{text} ({', '.join(details)})" if details else text

    @cached_property
    def keys(self) -> dict[str, Item]:
        """An item of each key, by the key's text."""
        return {key_text(group[0]): group[0] for group in self.values.values()}

    @cached_property
    def values(self) -> dict[tuple[str, ...], list[Item]]:
        """Each key's distinct values."""
        return {key: list({item.value: item for item in group}.values()) for key, group in by_key(self.items).items()}

    @cached_property
    def _named(self) -> dict[str, Selected]:
        return {selected.page.name: selected for selected in self.pages}

    @cached_property
    def _nearby(self) -> Nearby:
        return Nearby([name for name, selected in self._named.items() if selected.items] or self._named)

    def hint(self, closest: Item | None, item: Item) -> Item | None:
        """A near miss on the right page in the wrong language is none, unless the right page has it too."""
        if closest is None or (name := self._nearby.edition(closest.page.name, item.page.name)) == closest.page.name:
            return closest
        return self._on_pages.get((name, closest.key, closest.value))

    @cached_property
    def _on_pages(self) -> dict[tuple[str, tuple[str, ...], str], Item]:
        return {(item.page.name, item.key, item.value): item for item in reversed(self.items)}

    def place(self, item: Item) -> Related:
        """Where a missing item was expected: on the page that its key names, or else on the nearest."""
        keyed = (name for part in item.typed_key if (name := part.partition("#")[0]) in self._named)
        name = next(keyed, None) or self._nearby.page(item.page.name)
        if name not in self._places:
            self._places[name] = self._place(self._named[name])
        return self._places[name]

    def _place(self, selected: Selected) -> Related:
        note = "expected here"
        if selected.emptied_by:
            note = f"expected here, where `{selected.emptied_by}` finds nothing"
        elif self.selection.column or self.selection.section:
            note = "expected in this table" if self.selection.column else "expected in this section"
        elif len(self.pages) > 1:
            note = f"expected here, or in another of {len(self.pages)} pages"
        return Related(selected.page.locate(*selected.place), note)


def quoted(text: str) -> str:
    if len(text) > _LONGEST_QUOTE:
        text = text[: _LONGEST_QUOTE - 1] + "…"
    return f'"{text}"' if any(character.isspace() for character in text) else text


def key_text(item: Item) -> str:
    return " / ".join(item.typed_key)


def finding(constraint: Constraint, match: Match, other: Side, note: str = "") -> Finding:
    """The finding for an orphaned item, or for one that `not_in` forbids."""
    item, closest, location = match.item, match.closest, match.item.location
    if match.message:
        return constraint.finding(match.kind, match.message, item.location, (), item.value, related=match.related)
    subject = f"{key_text(item)}: " if item.key else ""
    if constraint.forbidden:
        kind = "forbidden"
        message = f"{subject}{quoted(item.shown)} is also in {other.description}, where it must not be"
        related = [Related(closest.location, "also here")] if closest else [other.place(item)]
    elif match.close and closest:
        kind = "differs"
        subject = "" if item.typed_key == (closest.page.name,) else subject  # the page is named anyway
        message = f"{subject}says {quoted(item.shown)}, but {closest.page.name} has {quoted(closest.shown)}"
        message = f"{quoted(item.shown)} {match.complaint}" if match.complaint else message
        related = [Related(closest.location, "counted here" if other.selection.count else "the other side")]
    else:
        kind, (message, closest) = "missing", _missing(match, other, constraint)
        related = [other.place(item)]
        if closest:
            there = closest.location
            if closest.key != item.key and item.key not in other.values:
                location, there = replace(location, compared=key_text(item)), replace(there, compared=key_text(closest))
            related = [Related(there, "the closest"), *(each for each in related if each.location != there)]
    if details := "; ".join(filter(None, (_as_compared(item, constraint), match.detail, note))):
        message += f" ({details})"
    return constraint.finding(
        kind, message, location, item.key, item.value, related=related, remedy=match.help, named_as=match.named_as
    )


def no_partner(constraint: Constraint, page: Page, partner: str) -> Finding:
    message, place = f"{page.name} has no partner: there is no {partner}", Location(page.file, page=page.name)
    return constraint.finding("missing", message, place, ("partner",), page.name)


def _as_compared(item: Item, constraint: Constraint) -> str:
    """What `replace` made of an item, since a message quotes it as it was typed."""
    replaced = constraint.every.rewriting.replace or constraint.other.rewriting.replace
    changed = replaced and constraint.compare == "items" and fold(item.shown).casefold() != item.value.casefold()
    return f"compared as {quoted(item.value)}" if changed else ""


def also_against(first: Finding, more: Sequence[tuple[Finding, Match, Side]]) -> Finding:
    """Under `in_each`, an item that fails against several pages is still one finding."""
    message, pages = first.message, []
    for _, match, other in more:
        name = other.pages[0].page.name
        if match.close and match.closest:
            message += f"; {name} has {quoted(match.closest.shown)}"
        else:
            pages.append(name)
    if pages:
        message += f"; {'and it is' if first.kind == 'forbidden' else 'nor is it'} in {', '.join(pages)}"
    return replace(first, message=message, related=(*first.related, *(each.related[0] for each, _, _ in more)))


def _missing(match: Match, other: Side, constraint: Constraint) -> tuple[str, Item | None]:
    """The message, and the item of the other side that it names as the closest."""
    item, values = match.item, other.values.get(match.item.key, [])
    subject = f"{key_text(item)}: " if item.key else ""
    if item.key and not values:
        message = f"{subject}says {quoted(item.shown)}, but {other.description} has no value for it"
        key = nearest(key_text(item), other.keys, _NEAR_KEY)
        if key is None or are_siblings(key, key_text(item)) or not (closest := other.hint(other.keys[key], item)):
            return message, None
        return f"{message}; the closest key is {quoted(key)}", closest
    message = f"{subject}{quoted(item.shown)} is not in {other.description}"
    if closest := other.hint(match.closest, item):
        return f"{message}; the closest is {quoted(closest.shown)}", closest
    if constraint.compare == "items" and 0 < len(values) <= (_MOST_LISTED if item.key else 1):
        message += f", which has only {', '.join(quoted(value.shown) for value in values)}"
    return message, None
