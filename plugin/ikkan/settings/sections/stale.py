"""The `stale` section."""

from dataclasses import dataclass

from ikkan.findings import Severity
from ikkan.settings.kinds import Key, Section, choice, record
from ikkan.settings.selections import GLOBS
from ikkan.text.globs import Glob


@dataclass(frozen=True)
class StaleSettings:
    exclude: tuple[Glob, ...] = ()
    severity: Severity = "warning"


_KEYS = {
    "exclude": Key(GLOBS, "Pages that are meant to be old."),
    "severity": Key(choice("warning", "error"), "Of an overdue page, if a page tied to it has changed since."),
}

SECTION = Section(
    "stale",
    "What `ikkan stale` reports.",
    record(_KEYS, lambda found, _: StaleSettings(**found.values), "{exclude: [about/license.md]}"),
    StaleSettings(),
)
