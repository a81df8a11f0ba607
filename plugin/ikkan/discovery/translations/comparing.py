"""One page against one of its translations."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ikkan.discovery.translations import wording
from ikkan.discovery.translations.behind import Behind, sections_behind
from ikkan.discovery.translations.model import Row
from ikkan.discovery.translations.trail import Trail
from ikkan.findings import Finding
from ikkan.pairing.translation.aligning import Alignment, Pair
from ikkan.pairing.translation.differences import Difference, differences
from ikkan.pairing.translation.outline import Part, Unit
from ikkan.selection.code import plain


class Compared(NamedTuple):
    alignment: Alignment
    differences: list[tuple[Difference, Finding]]
    behind: list[tuple[Behind, Finding]]

    @property
    def findings(self) -> list[Finding]:
        return [finding for _, finding in (*self.differences, *self.behind)]

    def side_by_side(self) -> list[list[Row]]:
        """The sections that have a finding."""
        at: dict[tuple[Pair[Part], Unit | None], list[Finding]] = defaultdict(list)
        for difference, finding in self.differences:
            at[difference.parts, difference.units.original or difference.units.translation].append(finding)
        for found, finding in self.behind:
            at[found.parts, next(filter(None, self.alignment.units(found.parts)[0]))].append(finding)
        wanted, behind = {parts for parts, _ in at}, {found.parts: found for found, _ in self.behind}
        return [list(self._rows(parts, at, behind.get(parts))) for parts in self.alignment.parts if parts in wanted]

    def _rows(
        self, parts: Pair[Part], at: dict[tuple[Pair[Part], Unit | None], list[Finding]], found: Behind | None
    ) -> Iterator[Row]:
        changes = found.changes if found else []
        former = {change.new: _shown(change.old) or "" for change in changes if change.new}
        for one, other in self.alignment.units(parts):
            kind = next(unit.kind for unit in (one, other) if unit)
            findings = tuple(at.get((parts, one or other), ()))
            yield Row(kind, _shown(one), _shown(other), former.get(one) if one else None, findings)
        for change in (each for each in changes if each.new and each.new.kind == "markup"):
            copy = found.counterparts.get(change.new) if found and change.new else None
            yield Row("markup", _shown(change.new), _shown(copy), _shown(change.old) or "", ())
        yield from (Row(each.old.kind, "", None, _shown(each.old), ()) for each in changes if each.old and not each.new)


def compare(original: Trail, translation: Trail, language: str) -> Compared:
    """Trails with no revisions give only what the two pages show by themselves."""
    alignment = Alignment(original.outline, translation.outline)
    behind = sections_behind(alignment, original, translation) if original.revisions and translation.revisions else ()
    return Compared(
        alignment,
        [(each, wording.differing(each, language)) for each in differences(alignment)],
        [(each, wording.behind(each, alignment, language)) for each in behind],
    )


def _shown(unit: Unit | None) -> str | None:
    if unit is None:
        return None
    if unit.code:
        return plain(unit.code).text.strip("\n")
    return " | ".join(cell.text for cell in unit.cells) or unit.text or "".join(link.href for link in unit.links[:1])
