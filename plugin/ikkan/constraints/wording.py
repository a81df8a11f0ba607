"""Saying what a constraint found, in the words of the pages."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ikkan.constraints.model import Constraint, Match
from ikkan.constraints.sides import globs_of
from ikkan.findings import Finding, Related, Severity, fingerprint
from ikkan.selection.data.nodes import path_text
from ikkan.selection.model import Item, Selection
from ikkan.selection.selecting import Selected

_LONGEST_QUOTE = 240


@dataclass
class Side:
    """One side of one comparison."""

    selection: Selection
    pages: Sequence[Selected]
    items: list[Item]

    @cached_property
    def description(self) -> str:
        selection = self.selection
        names = [self.pages[0].page.name] if len(self.pages) == 1 else [glob.text for glob in globs_of(selection)]
        text = "any page" if names == ["**"] else " or ".join(names or selection.url)
        if selection.path:
            return f"{path_text(selection.path)} of {text}"
        for step in ("section", "column", "field"):
            if wanted := getattr(selection, step):
                text = (
                    f"column {wanted[0]} of {text}"
                    if step == "column" and wanted[0].isdecimal() and len(wanted) == 1
                    else f"the {' or '.join(wanted)} {step} of {text}"
                )
        if selection.select and not (selection.section or selection.column or selection.field):
            return f"{text} ({selection.select})"
        return text

    @cached_property
    def place(self) -> Related:
        """Where a missing item was expected."""
        selected = next((page for page in self.pages if page.items), self.pages[0])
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
    item, closest = match.item, match.closest
    subject = f"{key_text(item)}: " if item.key else ""
    if constraint.forbidden:
        kind, message = (
            "forbidden",
            f"{subject}{quoted(item.typed)} is also in {other.description}, where it must not be",
        )
        related = [Related(closest.location, "also here")] if closest else [other.place]
    elif match.close and closest:
        kind, message = (
            "differs",
            f"{subject}says {quoted(item.typed)}, but {closest.page.name} has {quoted(closest.typed)}",
        )
        related = [Related(closest.location, "counted here" if other.selection.count else "the other side")]
    else:
        kind, message = "missing", _missing(item, other)
        related = [other.place]
        if closest:
            message += f"; the closest is {quoted(closest.typed)}"
            elsewhere = [other.place] if other.place.location != closest.location else []
            related = [Related(closest.location, "the closest"), *elsewhere]
    if details := "; ".join(filter(None, (match.detail, note))):
        message += f" ({details})"
    name = fingerprint(constraint.name, kind, item.location.file, item.key, item.value)
    severity: Severity = "error" if constraint.severity == "error" else "warning"
    return Finding(constraint.name, severity, kind, message, item.location, tuple(related), name, constraint.why)


def also_against(first: Finding, others: Sequence[Side]) -> Finding:
    """Under `in_each`, an item that several pages lack is still one finding."""
    if not others:
        return first
    message = f"{first.message}; nor is it in {', '.join(other.pages[0].page.name for other in others)}"
    return replace(first, message=message, related=(*first.related, *(other.place for other in others)))


def _missing(item: Item, other: Side) -> str:
    if not item.key:
        return f"{quoted(item.typed)} is not in {other.description}"
    if any(candidate.key == item.key for candidate in other.items):
        return f"{key_text(item)}: {quoted(item.typed)} is not in {other.description}"
    return f"{key_text(item)}: says {quoted(item.typed)}, but has no entry in {other.description}"
