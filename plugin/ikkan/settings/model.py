"""All of a project's settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from ikkan.findings import Location
from ikkan.readers.generators import Generator
from ikkan.readers.html.content import ContentRules
from ikkan.text.globs import Glob
from ikkan.text.words import Japanese

if TYPE_CHECKING:
    from ikkan.constraints.model import Constraint
    from ikkan.settings.kinds import Section

Value = TypeVar("Value")


@dataclass(frozen=True)
class SourceFolder:
    """An entry of `sources`."""

    folder: str
    generator: Generator | None
    place: Location


@dataclass(frozen=True)
class Settings:
    constraints: tuple["Constraint", ...] = ()
    """Those turned off too."""
    site: str | None = None
    sources: tuple[SourceFolder, ...] = ()
    build: bool = True
    content_rules: ContentRules = field(default_factory=ContentRules)
    exclude: tuple[Glob, ...] = ()
    japanese: Japanese | None = None
    synonyms: tuple[tuple[str, ...], ...] = ()
    sections: Mapping[str, Any] = field(default_factory=dict)
    places: Mapping[str, Location] = field(default_factory=dict)
    """Where each top-level key stands."""

    @property
    def active(self) -> list["Constraint"]:
        return [constraint for constraint in self.constraints if constraint.severity != "off"]

    def section(self, section: "Section[Value]") -> Value:
        value: Value = self.sections.get(section.name, section.default)
        return value
