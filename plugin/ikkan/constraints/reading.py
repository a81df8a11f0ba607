"""Running many selections page by page, so that a large site needs one parsed page at a time."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ikkan.constraints.model import Context
from ikkan.document.page import Page
from ikkan.errors import UnreadableError
from ikkan.selection.model import Selection
from ikkan.selection.selecting import Selected

MOST_PAGES_KEPT = 400
"""A parsed page takes some twenty times its size. Up to this many stay parsed, as their findings will need them."""


@dataclass
class Reading:
    """One side's work, and then its results."""

    selection: Selection
    pages: Sequence[Page]
    titled: frozenset[str]
    selected: dict[Page, Selected] = field(default_factory=dict)
    unreadable: list[UnreadableError] = field(default_factory=list)


def read(readings: Iterable[Reading], context: Context, *, may_let_go: bool) -> None:
    by_page: dict[Page, list[Reading]] = defaultdict(list)
    for reading in readings:
        for page in reading.pages:
            by_page[page].append(reading)
    for page in sorted(by_page, key=lambda page: page.name):
        results = []
        for reading in by_page[page]:
            try:
                selected = context.select(reading.selection, page, context.site, reading.titled, context.learned)
            except UnreadableError as error:
                reading.unreadable.append(error.with_traceback(None))
            else:
                reading.selected[page] = selected
                results.append(selected)
        # A warm host gives back what it selected earlier; that page was let go then.
        if may_let_go and len(by_page) > MOST_PAGES_KEPT and any(selected.regions for selected in results):
            for selected in results:
                selected.let_go()
            page.release()
