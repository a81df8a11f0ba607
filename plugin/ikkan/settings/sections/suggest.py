"""The `suggest` section."""

from dataclasses import dataclass

from ikkan.settings.kinds import Key, Section, record
from ikkan.settings.selections import GLOBS
from ikkan.text.globs import Glob


@dataclass(frozen=True)
class SuggestSettings:
    exclude: tuple[Glob, ...] = ()
    include: tuple[Glob, ...] = ()


_KEYS = {
    "exclude": Key(GLOBS, "Pages to suggest nothing about."),
    "include": Key(GLOBS, "Pages to search even though they look like changelogs, archives or generated indexes."),
}

SECTION = Section(
    "suggest",
    "Where `ikkan suggest` looks.",
    record(_KEYS, lambda found, _: SuggestSettings(**found.values), "{exclude: [drafts/**]}"),
    SuggestSettings(),
)
