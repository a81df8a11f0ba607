"""The `history` section."""

from dataclasses import dataclass
from typing import Literal

from ikkan.settings.kinds import Key, Section, choice, record


@dataclass(frozen=True)
class HistorySettings:
    gaps: Literal["resampled", "normal", "exponential"] = "resampled"


_KEYS = {
    "gaps": Key(
        choice("resampled", "normal", "exponential"),
        "What the bootstrap draws from: a page's own gaps between updates, or a distribution fitted to them.",
    ),
}

SECTION = Section(
    "history",
    "How `ikkan history` and `ikkan stale` estimate update intervals.",
    record(_KEYS, lambda found, _: HistorySettings(**found.values), "{gaps: exponential}"),
    HistorySettings(),
)
