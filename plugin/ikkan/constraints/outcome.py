"""What checking one constraint gave."""

from dataclasses import dataclass, field

from ikkan.constraints.exemptions import entries_for
from ikkan.constraints.model import Constraint, Match
from ikkan.constraints.wording import Side
from ikkan.document.page import Page
from ikkan.findings import Finding
from ikkan.selection.model import Item
from ikkan.selection.selecting import Selected


@dataclass
class Comparison:
    """One side against the other: for the whole constraint, one pair of pages, or one page of `in_each`."""

    every: Side
    other: Side
    forward: list[Match] = field(default_factory=list)
    backward: list[Match] = field(default_factory=list)


@dataclass
class Outcome:
    constraint: Constraint
    findings: list[Finding] = field(default_factory=list)
    comparisons: list[Comparison] = field(default_factory=list)
    every: dict[Page, Selected] = field(default_factory=dict)
    other: dict[Page, Selected] = field(default_factory=dict)
    unpaired: list[Page] = field(default_factory=list)
    excused_items: list[Item] = field(default_factory=list)
    failures: list[tuple[Match, Side]] = field(default_factory=list)
    """What the findings on items were made from, each with the side that it failed against."""

    @property
    def known_differences(self) -> list[dict[str, object]]:
        """The narrowest entries of `except` that would excuse these failures."""
        return entries_for(self.constraint, self.failures)

    @property
    def shared(self) -> list[str]:
        """For `compare: passages`: the value of `shared` that states what the sides share now."""
        from ikkan.constraints.passages import record

        return record([(each.every.items, each.other.items) for each in self.comparisons])

    @property
    def notes(self) -> list[str]:
        if not self.constraint.shared:
            return []
        from ikkan.constraints.passages import unrecorded

        name = self.constraint.name
        new = unrecorded([(each.every.items, each.other.items) for each in self.comparisons], self.constraint)
        note = f"{name}: `shared` lacks {new} of the shared passages; `ikkan explain {name}` gives today's list"
        return [note] if new else []

    @property
    def excused(self) -> int:
        return len(self.excused_items)

    @property
    def items_checked(self) -> int:
        return sum(len(comparison.forward) + len(comparison.backward) for comparison in self.comparisons)
