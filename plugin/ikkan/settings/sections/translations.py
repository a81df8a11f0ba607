"""The `translations` section."""

from dataclasses import dataclass

from ikkan.findings import Severity
from ikkan.settings.kinds import TEXT, Key, Section, choice, record
from ikkan.settings.selections import GLOBS
from ikkan.text.globs import Glob


@dataclass(frozen=True)
class TranslationsSettings:
    original: str | None = None
    exclude: tuple[Glob, ...] = ()
    severity: Severity = "warning"


_KEYS = {
    "original": Key(TEXT, "The language that every page is written in first, such as en. By default, history tells."),
    "exclude": Key(GLOBS, "Pages that are left alone. Naming an original covers its translations."),
    "severity": Key(choice("warning", "error"), "Of every finding on a translation."),
}

SECTION = Section(
    "translations",
    "What `ikkan translations` reports.",
    record(_KEYS, lambda found, _: TranslationsSettings(**found.values), "{original: en}"),
    TranslationsSettings(),
)
