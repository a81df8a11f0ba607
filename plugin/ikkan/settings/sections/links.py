"""The `links` section."""

from dataclasses import dataclass

from ikkan.findings import Severity
from ikkan.settings.kinds import FLAG, Key, Section, choice, record
from ikkan.settings.selections import GLOBS
from ikkan.text.globs import Glob


@dataclass(frozen=True)
class LinksSettings:
    exclude: tuple[Glob, ...] = ()
    severity: Severity = "warning"
    prose: bool = False


_KEYS = {
    "exclude": Key(GLOBS, "Pages whose own links are left alone, such as old release notes."),
    "severity": Key(choice("warning", "error"), "Of every finding on a link."),
    "prose": Key(FLAG, "Whether to report words that the prose spells in two ways, as --prose does."),
}

SECTION = Section(
    "links",
    "What `ikkan links` reports.",
    record(_KEYS, lambda found, _: LinksSettings(**found.values), "{exclude: [about/release-notes.md]}"),
    LinksSettings(),
)
