"""The `links` section."""

from dataclasses import dataclass

from ikkan.findings import Severity
from ikkan.settings.kinds import Key, Section, choice, record
from ikkan.settings.selections import GLOBS
from ikkan.text.globs import Glob


@dataclass(frozen=True)
class LinksSettings:
    exclude: tuple[Glob, ...] = ()
    severity: Severity = "warning"


_KEYS = {
    "exclude": Key(GLOBS, "Pages whose own links are left alone, such as old release notes."),
    "severity": Key(choice("warning", "error"), "Of every finding on a link."),
}

SECTION = Section(
    "links",
    "What `ikkan links` reports.",
    record(_KEYS, lambda found, _: LinksSettings(**found.values), "{exclude: [about/release-notes.md]}"),
    LinksSettings(),
)
