"""What a check covered, so that a pass can be told from a check of nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ikkan.constraints.checking import Outcome


@dataclass(frozen=True)
class Summary:
    constraints: int = 0
    items: int = 0
    pages: int = 0
    """Pages and outside files that were read."""
    unpaired_pages: int = 0
    unkeyed_items: int = 0
    excused: int = 0
    turned_off: int = 0


def summarise(outcomes: Sequence["Outcome"], turned_off: int = 0) -> Summary:
    selected = [each for outcome in outcomes for side in (outcome.every, outcome.other) for each in side.values()]
    return Summary(
        constraints=len(outcomes),
        items=sum(outcome.items_checked for outcome in outcomes),
        pages=len({page for outcome in outcomes for page in (*outcome.every, *outcome.other)}),
        unpaired_pages=len({page for outcome in outcomes for page in outcome.unpaired}),
        unkeyed_items=sum(each.unkeyed for each in selected),
        excused=sum(outcome.excused for outcome in outcomes),
        turned_off=turned_off,
    )
