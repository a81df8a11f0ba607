"""What trying constraints needs from a project."""

from collections.abc import Mapping
from typing import Protocol

from ikkan.constraints.outcome import Outcome
from ikkan.discovery.diff.statements import Statement
from ikkan.discovery.suggest.model import Steps
from ikkan.findings import Location
from ikkan.selection.model import Item

Texts = Mapping[str, str]
"""What some files would say, in place of what they do."""


class Bench(Protocol):
    """Files are named as findings name them."""

    def source(self, file: str) -> Steps:
        """`page` or `file`, with its name there."""

    def text(self, file: str) -> str: ...

    def check(self, constraint: Steps, texts: Texts) -> Outcome | None:
        """None if the settings can't say it, or a file can't be read."""

    def items(self, side: Steps) -> list[Item]: ...


def is_within(place: Location, statement: Statement) -> bool:
    """By lines. A link's target may be written elsewhere, in a definition."""
    own = [statement.file.locate(statement)]
    own += [statement.file.page.target_location(address.element) for address in statement.addresses]
    last = place.end_line or place.line
    return any(
        each.file == place.file and each.line <= last and place.line <= (each.end_line or each.line) for each in own
    )
